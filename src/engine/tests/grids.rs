//! Bounded grids and live backgrounds, against their definitions.

use num_bigint::BigUint;

use super::{
    Dice,
    naive::Naive,
    naive_states::{Board, FAMILIES, Family, Square, board_of},
    sized, universe,
};
use crate::{
    engine::{Control, Pattern, Point, Rect, Runner, Soup},
    rule::Rule,
};

/// The suffixes, with letters for the width, the height and the shift.
const SHAPES: [&str; 11] = [
    "Pw,h", "Tw,h", "Tw+s,h", "Tw-s,h", "Tw,h+s", "Kw*,h", "Kw*+1,h", "Kw,h*", "Kw,h*+1", "Cw,h",
    "Sw",
];

struct NaiveGrid {
    shape: &'static str,
    width: i64,
    height: i64,
    shift: i64,
}

impl NaiveGrid {
    fn random(shape: &'static str, dice: &mut Dice, most: usize) -> Self {
        // A Klein bottle has a shift on an even side only.
        let mut side = || (1 + dice.below(most) as i64 + 1) & !i64::from(shape.contains("+1"));
        let (width, height) = (side(), side());
        let height = if shape == "Sw" { width } else { height };
        Self { shape, width, height, shift: dice.below(most) as i64 }
    }

    fn under(&self, rule: &Rule) -> Rule {
        let numbers = [('w', self.width), ('h', self.height), ('s', self.shift)];
        let spell = |text: String, (letter, n): (char, i64)| text.replace(letter, &n.to_string());
        rule.on_grid(numbers.into_iter().fold(self.shape.into(), spell).parse().unwrap()).unwrap()
    }

    /// The cell that a neighbour is, counted from the top left.
    fn cell_at(&self, u: i64, v: i64) -> Option<(i64, i64)> {
        let Self { width: w, height: h, shift, .. } = *self;
        let (across, down) = (u.div_euclid(w), v.div_euclid(h));
        let (u, v) = match (self.shape, across != 0, down != 0) {
            (_, false, false) | ("Tw,h", ..) => (u, v),
            ("Pw,h", ..) => return None,
            ("Tw+s,h", ..) => (u + down * shift, v),
            ("Tw-s,h", ..) => (u - down * shift, v),
            ("Tw,h+s", ..) => (u, v + across * shift),
            ("Cw,h" | "Sw", true, true) => (u.clamp(0, w - 1), v.clamp(0, h - 1)),
            ("Kw*,h" | "Cw,h", _, true) => (w - 1 - u, v),
            ("Kw,h*" | "Cw,h", true, _) => (u, h - 1 - v),
            ("Kw*+1,h", _, true) => (w - 2 - u, v),
            ("Kw,h*+1", true, _) => (u, h - 2 - v),
            ("Sw", false, true) => (v.clamp(0, w - 1), u),
            ("Sw", true, false) => (v, u.clamp(0, h - 1)),
            _ => (u, v),
        };
        Some((u.rem_euclid(w), v.rem_euclid(h)))
    }

    fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        (0..self.width).flat_map(|u| (0..self.height).map(move |v| (u, v)))
    }

    fn place(&self, (u, v): (i64, i64)) -> (i64, i64) {
        (u - self.width / 2, v - self.height / 2)
    }

    fn step(&self, board: &Board, next: impl Fn(Square) -> u8) -> Board {
        let rows = Vec::from_iter(self.cells().map(|cell| board.get(&self.place(cell)).copied()));
        let state =
            |u, v| self.cell_at(u, v).and_then(|(u, v)| rows[(u * self.height + v) as usize]);
        let square =
            |u, v| std::array::from_fn(|i| state(u + i as i64 % 3 - 1, v + i as i64 / 3 - 1));
        let cells = self
            .cells()
            .map(|(u, v)| (self.place((u, v)), next(square(u, v).map(Option::unwrap_or_default))));
        cells.filter(|&(_, state)| state != 0).collect()
    }

    fn soup(&self, states: u16, dice: &mut Dice) -> Board {
        let state = |dice: &mut Dice| match dice.below(6) {
            0 => Some(1 + dice.below(usize::from(states) - 1) as u8),
            1 | 2 => Some(1),
            _ => None,
        };
        self.cells().filter_map(|cell| Some((self.place(cell), state(dice)?))).collect()
    }
}

pub(super) fn pattern_of(rule: &Rule, board: &Board) -> Pattern {
    let universe = universe();
    let layer = |state: u8| {
        let cells = board.iter().filter(|cell| *cell.1 == state).map(|cell| *cell.0);
        Pattern::from_cells(&universe, cells).unwrap().renumbered(|_| state).unwrap()
    };
    let states = std::collections::BTreeSet::from_iter(board.values().copied());
    let empty = Pattern::empty(&universe).with_rule(rule.clone()).unwrap();
    let laid = |all: Pattern, state| all.union(&layer(state).numbered_for(rule.clone())).unwrap();
    states.into_iter().fold(empty, laid)
}

/// Compares after steps of several lengths, taken by one runner, and after one jump.
pub(super) fn assert_follows(
    start: &Pattern,
    steps: &[usize],
    mut naive_step: impl FnMut(&Board, usize) -> Board,
) {
    let (mut runner, mut board, mut generation) = (Runner::new(start.clone()), board_of(start), 0);
    for &step in steps {
        board = (generation..generation + step).fold(board, |board, now| naive_step(&board, now));
        generation += step;
        runner.advance(&step.into(), &Control::default()).unwrap();
        assert!(board_of(&runner.pattern().unwrap()) == board, "{} at {generation}", start.rule());
    }
    assert!(board_of(&start.advance(generation).unwrap()) == board, "{} at once", start.rule());
}

fn index_of(square: Square) -> usize {
    square.into_iter().fold(0, |bits, state| bits << 1 | usize::from(state))
}

#[test]
fn every_topology_joins_its_edges_under_two_states() {
    for seed in 0..sized(132, 11) {
        let mut dice = Dice::new(seed);
        let naive = Naive::of_kind(seed, &mut dice);
        let most = [3, 12, 40, 90][seed as usize / 33];
        let grid = NaiveGrid::random(SHAPES[seed as usize % 11], &mut dice, most);
        let start = pattern_of(&grid.under(&naive.rule()), &grid.soup(2, &mut dice));
        assert_follows(&start, sized(&[1, 1, 7, 70, 2, 60], &[1, 7]), |board, _| {
            grid.step(board, |square| naive.outcomes[index_of(square)].into())
        });
    }
}

#[test]
fn every_topology_joins_its_edges_under_every_family() {
    for seed in 0..sized(11 * FAMILIES, FAMILIES) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let grid = NaiveGrid::random(SHAPES[seed as usize % 11], &mut dice, 24);
        let board = grid.soup(family.rule.states(), &mut dice);
        let start = pattern_of(&grid.under(&family.rule), &board);
        assert_follows(&start, sized(&[1, 5, 35], &[1, 3]), |board, _| {
            grid.step(board, &family.next)
        });
    }
}

/// The table of what differs from the background, from a generation.
fn differences(naive: &Naive, generation: usize, square: Square) -> u8 {
    let [is_live, will_be_live] = match naive.outcomes[511] {
        true => [true, true],
        false => [!generation.is_multiple_of(2), generation.is_multiple_of(2)],
    };
    let actual = index_of(square.map(|state| state ^ u8::from(is_live)));
    (naive.outcomes[actual] != will_be_live).into()
}

#[test]
fn b0_rules_show_what_differs_from_the_background() {
    for seed in 0..sized(48, 4) {
        let mut dice = Dice::new(seed);
        let mut counts = |most| Vec::from_iter((1..=most).filter(|_| dice.below(2) == 0));
        let (births, survivals) = ([vec![0], counts(8)].concat(), counts(7 + seed as u32 % 2));
        let naive = Naive::totalistic(&births, &survivals);
        let (grid, start) = match SHAPES.get(seed as usize / 2 % 12) {
            Some(shape) => {
                let grid = NaiveGrid::random(shape, &mut dice, 40);
                let start = pattern_of(&grid.under(&naive.rule()), &grid.soup(2, &mut dice));
                (grid, start)
            }
            // Too large for anything to reach its edge.
            None => {
                let board = NaiveGrid::random("Pw,h", &mut dice, 16).soup(2, &mut dice);
                let grid = NaiveGrid { shape: "Pw,h", width: 140, height: 140, shift: 0 };
                (grid, pattern_of(&naive.rule(), &board))
            }
        };
        let first = dice.below(2);
        let start = start.with_generation(first).unwrap();
        assert_follows(&start, sized(&[1, 2, 17, 37], &[1, 4]), |board, generation| {
            grid.step(board, |square| differences(&naive, first + generation, square))
        });
    }
}

#[test]
fn wolframs_rules_draw_their_history_downwards() {
    for number in [30u8, 90, 110, 184] {
        let start = pattern_of(&format!("W{number}").parse().unwrap(), &Board::from([((0, 0), 1)]));
        let mut board = board_of(&start);
        for y in 1..=sized(50, 9) {
            for x in -y..=y {
                let above = |dx| u8::from(board.contains_key(&(x + dx, y - 1)));
                if number >> (4 * above(-1) + 2 * above(0) + above(1)) & 1 == 1 {
                    board.insert((x, y), 1);
                }
            }
        }
        assert_eq!(board_of(&start.advance(sized(50u8, 9)).unwrap()), board, "W{number}");
    }
}

#[test]
fn a_soup_on_a_small_torus_reaches_any_generation() {
    let grid = NaiveGrid { shape: "Tw,h", width: sized(64, 8), height: sized(64, 8), shift: 0 };
    let (life, mut dice) = (Naive::life(), Dice::new(5));
    let start = pattern_of(&grid.under(&life.rule()), &grid.soup(2, &mut dice));
    let (mut seen, mut boards) = (hashbrown::HashMap::new(), vec![board_of(&start)]);
    let since = loop {
        let last = &boards[boards.len() - 1];
        if let Some(earlier) = seen.insert(last.clone(), boards.len() - 1) {
            break earlier as u64;
        }
        boards.push(grid.step(last, |square| life.outcomes[index_of(square)].into()));
    };
    let period = boards.len() as u64 - 1 - since;
    for far in [1_000_000_000_000, 1_000_000_000_001] {
        let expected = &boards[(since + (far - since) % period) as usize];
        assert_eq!(&board_of(&start.advance(far).unwrap()), expected);
    }
}

#[test]
fn a_glider_circles_a_vast_torus_and_leaves_along_a_tube() {
    let glider = Board::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|cell| (cell, 1)));
    let on = |suffix: &str| pattern_of(&format!("Life:{suffix}").parse().unwrap(), &glider);
    let side = sized(2_000_000_000u64, 40);
    assert_eq!(board_of(&on(&format!("T{side}")).advance(4 * side).unwrap()), glider);
    let laps = sized(1_000_000_000, 2);
    let moved = Board::from_iter(glider.keys().map(|&(x, y)| ((x + 20 * laps, y), 1)));
    assert_eq!(board_of(&on("T0,20").advance(80 * laps as u64).unwrap()), moved);
    // In a corner it becomes a block.
    let stopped = on(&format!("P{side}")).advance(4 * side).unwrap();
    assert_eq!(stopped.population(), 4u8.into());
}

#[test]
fn a_region_is_the_same_as_that_part_of_the_whole() {
    let rules = ["Life:T90,70", "Life:K60*,60", "Life:P300,300", "B017/S1", "R3,C2,S8-14,B9-11"];
    for (seed, rule) in (0..).zip(rules) {
        let soup = Soup { width: 28, height: 28, density: 0.4, seed }.generate(&universe());
        let start = soup.unwrap().with_rule(rule.parse().unwrap()).unwrap();
        let region = Rect::spanning(Point::new(-20, 3), Point::new(12, 25));
        for generations in sized([3u8, 61], [1, 3]).map(BigUint::from) {
            let mut runner = Runner::for_region(start.clone(), region.clone(), &generations);
            runner.advance(&generations, &Control::default()).unwrap();
            let whole = start.advance(generations).unwrap();
            let part = runner.pattern().unwrap();
            assert!(part.has_same_cells(&whole.crop(&region).unwrap()), "{rule}");
            assert_eq!(part.rule(), start.rule());
        }
    }
}
