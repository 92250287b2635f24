//! LifeViewer's families of rules by their definitions, sharing no code with the rule parser.

use std::rc::Rc;

use super::{Dice, naive_states::Board};

/// A cell's next state, from its place, the generation, and the states at offsets from it.
type Next = dyn Fn((i64, i64), usize, &dyn Fn(i64, i64) -> u8) -> u8;

#[derive(Clone)]
pub(super) struct Definition {
    pub spelling: String,
    pub states: u8,
    /// Whether empty space is live in this generation.
    is_lit: Rc<dyn Fn(usize) -> bool>,
    next: Rc<Next>,
}

pub(super) const KINDS: u64 = 12;

const RING: [(i64, i64); 6] = [(-1, -1), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0)];
const MOORE: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Each class of arrangement on the ring, with one member.
const HEXAGONAL: [(&str, &str); 13] = [
    ("0", "000000"),
    ("1", "100000"),
    ("2o", "110000"),
    ("2m", "101000"),
    ("2p", "100100"),
    ("3o", "111000"),
    ("3m", "110100"),
    ("3p", "101010"),
    ("4o", "001111"),
    ("4m", "010111"),
    ("4p", "011011"),
    ("5", "011111"),
    ("6", "111111"),
];

impl Definition {
    pub fn of_kind(kind: u64, dice: &mut Dice) -> Self {
        match kind % KINDS {
            0 => Self::hexagonal(dice),
            1 => Self::counting(dice, 2, false, "HT", |_| vec![(0, -1), (-1, 0), (1, 1)]),
            2 => Self::triangular(dice, 2, false),
            3 => Self::triangular(dice, 4, false),
            4 => Self::triangular(dice, 2, true),
            5 => Self::margolus(dice, false),
            6 => Self::margolus(dice, true),
            7 => Self::margolus(dice, false).then(Self::margolus(dice, false)),
            8 | 9 => {
                let states = if kind % KINDS == 8 { 2 } else { 5 };
                let mut part = || Self::counting(dice, states, false, "", |_| MOORE.into());
                part().then(part())
            }
            10 => {
                let seed = dice.below(1000) as u64;
                let mut part = || Self::triangular_in(seed as usize, dice, 2, false);
                part().then(part())
            }
            _ => {
                let (first, second) = (Self::long_range(dice), Self::long_range(dice));
                let spelling = format!("{}|{}", first.spelling, second.spelling);
                Self { spelling, ..second.then(first) }
            }
        }
    }

    fn new(
        spelling: String,
        states: u8,
        next: impl Fn((i64, i64), usize, &dyn Fn(i64, i64) -> u8) -> u8 + 'static,
    ) -> Self {
        Self { spelling, states, is_lit: Rc::new(|_| false), next: Rc::new(next) }
    }

    fn then(self, other: Self) -> Self {
        let (spelling, nexts) =
            (format!("{}|{}", self.spelling, other.spelling), [self.next, other.next]);
        Self::new(spelling, self.states, move |cell, now, at| nexts[now % 2](cell, now, at))
    }

    fn hexagonal(dice: &mut Dice) -> Self {
        let [births, survivals] =
            [2, 0].map(|first| Vec::from_iter((first..13).filter(|_| dice.below(3) == 0)));
        let spelled =
            |classes: &[usize]| String::from_iter(classes.iter().map(|&class| HEXAGONAL[class].0));
        Self::new(format!("B{}/S{}H", spelled(&births), spelled(&survivals)), 2, move |_, _, at| {
            let ring = String::from_iter(RING.map(|(x, y)| char::from(b'0' + at(x, y))));
            let is_in = |&class: &usize| {
                let twice = HEXAGONAL[class].1.repeat(2);
                twice.contains(&ring) || twice.contains(&String::from_iter(ring.chars().rev()))
            };
            u8::from(if at(0, 0) == 1 { &survivals } else { &births }.iter().any(is_in))
        })
    }

    fn triangular(dice: &mut Dice, states: u8, strobes: bool) -> Self {
        Self::triangular_in(dice.below(7), dice, states, strobes)
    }

    fn triangular_in(neighbourhood: usize, dice: &mut Dice, states: u8, strobes: bool) -> Self {
        let (suffix, groups) = [
            ("L", "efs"),
            ("LE", "e"),
            ("LV", "fs"),
            ("LI", "ef"),
            ("LO", "s"),
            ("LB", "es"),
            ("LR", "f"),
        ][neighbourhood % 7];
        Self::counting(dice, states, strobes, suffix, move |(x, y)| {
            let s = if (x + y) % 2 == 0 { -1 } else { 1 };
            let of_group = |group| match group {
                'e' => vec![(1, 0), (-1, 0), (0, s)],
                'f' => vec![(2, s), (-2, s), (0, -s)],
                _ => vec![(2, 0), (-2, 0), (1, s), (-1, s), (1, -s), (-1, -s)],
            };
            groups.chars().flat_map(of_group).collect()
        })
    }

    fn counting(
        dice: &mut Dice,
        states: u8,
        strobes: bool,
        suffix: &str,
        neighbours: impl Fn((i64, i64)) -> Vec<(i64, i64)> + 'static,
    ) -> Self {
        let most = neighbours((0, 0)).len();
        let mut births = Vec::from_iter((1 + most / 4..=most).filter(|_| dice.below(5) < 2));
        let survivals =
            Vec::from_iter((0..=most - usize::from(strobes)).filter(|_| dice.below(2) == 0));
        births.extend(strobes.then_some(0));
        let digits = |counts: &[usize]| {
            String::from_iter(counts.iter().map(|&count| char::from(b"0123456789XYZ"[count])))
        };
        let spelling = match states {
            2 => format!("B{}/S{}{suffix}", digits(&births), digits(&survivals)),
            _ => format!("{}/{}/{states}{suffix}", digits(&survivals), digits(&births)),
        };
        let rule = Self::new(spelling, states, move |cell, _, at| {
            let count = neighbours(cell).into_iter().filter(|&(x, y)| at(x, y) == 1).count();
            match at(0, 0) {
                0 => u8::from(births.contains(&count)),
                1 if survivals.contains(&count) => 1,
                state => (state + 1) % states,
            }
        });
        Self { is_lit: Rc::new(move |now| strobes && now % 2 == 1), ..rule }
    }

    /// Half are permutations.
    fn margolus(dice: &mut Dice, strobes: bool) -> Self {
        let mut table: [u8; 16] = std::array::from_fn(|block| block as u8);
        let is_permutation = dice.below(2) == 0;
        for block in 1..15 {
            match is_permutation {
                true => table.swap(block, 1 + dice.below(block)),
                false => table[block] = dice.below(16) as u8,
            }
        }
        if strobes {
            table.swap(0, 15);
        }
        let spelling = format!("M{}", table.map(|block| block.to_string()).join(","));
        let rule = Self::new(spelling, 2, move |(x, y), now, at| {
            let [east, south] = [x, y].map(|line| (line + now as i64).rem_euclid(2));
            let block: u8 = (0..4).map(|i| at(i % 2 - east, i / 2 - south) << i).sum();
            table[usize::from(block)] >> (east + 2 * south) & 1
        });
        Self { is_lit: Rc::new(move |now| strobes && now % 2 == 1), ..rule }
    }

    fn long_range(dice: &mut Dice) -> Self {
        let [birth, survival] = [6 + dice.below(3), 4 + dice.below(4)];
        let spelling = format!("R2,C2,S{survival}-{},B{birth}-{}", survival + 4, birth + 1);
        Self::new(spelling, 2, move |_, _, at| {
            let count = (0..25).filter(|&i| i != 12 && at(i % 5 - 2, i / 5 - 2) == 1).count();
            u8::from(
                if at(0, 0) == 1 { survival..=survival + 4 } else { birth..=birth + 1 }
                    .contains(&count),
            )
        })
    }

    /// A board holds what differs from the background. `grid` is a side, and whether edges are joined.
    pub fn step(&self, board: &Board, now: usize, grid: Option<(i64, bool)>) -> Board {
        let on_grid = |line: i64| match grid {
            Some((side, true)) => Some((line + side / 2).rem_euclid(side) - side / 2),
            Some((side, false)) => (-side / 2..side / 2).contains(&line).then_some(line),
            None => Some(line),
        };
        let cell_at = |x: i64, y: i64| on_grid(x).zip(on_grid(y));
        let near = board
            .keys()
            .flat_map(|&(x, y)| (0..25).filter_map(move |i| cell_at(x + i % 5 - 2, y + i / 5 - 2)));
        let states: hashbrown::HashMap<_, _> = board.iter().collect();
        let [before, after] = [now, now + 1].map(|now| u8::from((self.is_lit)(now)));
        let next = |(x, y): (i64, i64)| {
            let at = |dx, dy| {
                cell_at(x + dx, y + dy).and_then(|cell| states.get(&cell)).map_or(0, |it| **it)
                    ^ before
            };
            ((x, y), (self.next)((x, y), now, &at) ^ after)
        };
        hashbrown::HashSet::<_>::from_iter(near)
            .into_iter()
            .map(next)
            .filter(|&(_, state)| state != 0)
            .collect()
    }

    pub fn board(&self, dice: &mut Dice, blobs: usize, reach: i64) -> Board {
        let cells = dice.cells(blobs, reach);
        cells
            .into_iter()
            .map(|cell| {
                (cell, 1 + (dice.below(3) / 2 * dice.below(usize::from(self.states) - 1)) as u8)
            })
            .collect()
    }
}
