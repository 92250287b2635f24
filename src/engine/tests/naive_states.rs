//! Each family of rules with many states, by its definition and a cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::{Dice, naive::Naive, universe};
use crate::{
    engine::{Pattern, Point, Universe},
    format::{Document, LoadOptions},
    rule::Rule,
};

pub(crate) type Board = BTreeMap<(i64, i64), u8>;
/// The 3x3 square in reading order.
pub(crate) type Square = [u8; 9];

pub(crate) struct Family {
    pub rule: Rule,
    pub next: Box<dyn Fn(Square) -> u8>,
}

pub(crate) const FAMILIES: u64 = 7;

/// Positions in a square, clockwise from the north.
const RINGS: [(&str, &[usize]); 3] = [
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("vonNeumann", &[1, 5, 7, 3]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
];

fn beside(square: Square) -> impl Iterator<Item = u8> {
    RINGS[0].1.iter().map(move |&i| square[i])
}

fn embedded(text: &str) -> Rule {
    let file = format!("x = 0, y = 0, rule = Test\n!\n@RULE Test\n{text}");
    Document::read(&universe(), file.as_bytes(), "test", &LoadOptions::default())
        .unwrap()
        .pattern
        .rule()
        .clone()
}

impl Family {
    pub fn of_kind(kind: u64, dice: &mut Dice) -> Self {
        let base = Naive::of_kind(kind / FAMILIES, dice);
        let spelled = |suffix: &str| format!("{}{suffix}", base.spelling).parse().unwrap();
        let states = [3, 4, 5, 9, 16, 21, 256][dice.below(7)];
        let (rule, next): (_, Box<dyn Fn(Square) -> u8>) = match kind % FAMILIES {
            0 => (
                spelled(&format!("/{states}")),
                Box::new(move |square| generations(&base, states, square)),
            ),
            1 => (spelled("History"), Box::new(move |square| super_rule(&base, square))),
            2 => (spelled("Super"), Box::new(move |square| super_rule(&base, square))),
            3 => (spelled("Investigator"), Box::new(move |square| investigator(&base, square))),
            4 => ("WireWorld".parse().unwrap(), Box::new(wireworld)),
            5 => return Self::table(dice),
            _ => return Self::tree(dice),
        };
        Self { rule, next }
    }

    fn table(dice: &mut Dice) -> Self {
        let (states, (name, ring)) = (3 + dice.below(3), RINGS[dice.below(3)]);
        let symmetries =
            ["none", "permute", if ring.len() == 6 { "rotate2" } else { "rotate4" }][dice.below(3)];
        let mut text =
            format!("@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetries}\n");
        let mut lines = Vec::new();
        for line in 0..12 {
            let mut sets = Vec::from_iter((0..=ring.len()).map(|_| {
                let is_any = dice.below(3) > 0;
                Vec::from_iter(
                    (0..states as u8).filter(|&state| is_any || state == 1 || dice.below(2) == 0),
                )
            }));
            // Empty space must stay empty.
            sets[dice.below(2)].retain(|&state| state != 0);
            for (i, set) in sets.iter().enumerate() {
                text += &format!(
                    "var v{line}_{i}={}\n",
                    format!("{set:?}").replace('[', "{").replace(']', "}")
                );
            }
            let output = dice.below(states) as u8;
            text += &format!(
                "{}{output}\n",
                String::from_iter((0..sets.len()).map(|i| format!("v{line}_{i},")))
            );
            lines.push((sets, output));
        }
        let next = move |square: Square| {
            let around = Vec::from_iter(ring.iter().map(|&i| square[i]));
            let fits = |sets: &[Vec<u8>]| match symmetries {
                "permute" => can_pair(sets, &around),
                _ => (0..around.len())
                    .step_by(
                        around.len()
                            / symmetries
                                .strip_prefix("rotate")
                                .map_or(1, |turns| turns.parse().unwrap()),
                    )
                    .any(|turn| {
                        (0..around.len())
                            .all(|i| sets[i].contains(&around[(i + turn) % around.len()]))
                    }),
            };
            let first =
                lines.iter().find(|(sets, _)| sets[0].contains(&square[4]) && fits(&sets[1..]));
            first.map_or(square[4], |(_, output)| *output)
        };
        Self { rule: embedded(&text), next: Box::new(next) }
    }

    /// Four nodes a level. The first of each is for nothing but empty cells so far.
    fn tree(dice: &mut Dice) -> Self {
        let (states, order) =
            (3 + dice.below(20), &[0, 2, 6, 8, 1, 3, 5, 7, 4][4 * dice.below(2)..]);
        let mut nodes: Vec<Vec<usize>> = Vec::new();
        let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors={}\n", order.len() - 1);
        for node in 0..4 * order.len() - 3 {
            let (first, choices) = if node < 4 { (0, states) } else { (node / 4 * 4 - 4, 4) };
            let entry =
                |state| first + if node % 4 == 0 && state == 0 { 0 } else { dice.below(choices) };
            nodes.push((0..states).map(entry).collect());
            text += &format!(
                "{} {}\n",
                node / 4 + 1,
                format!("{:?}", nodes[node]).replace(['[', ']', ','], "")
            );
        }
        let next = move |square: Square| {
            order.iter().fold(nodes.len() - 1, |node, &i| nodes[node][usize::from(square[i])]) as u8
        };
        Self { rule: embedded(&text), next: Box::new(next) }
    }

    /// Half of the blobs have only the first few states, which take other paths.
    pub fn board(&self, dice: &mut Dice, blobs: usize, reach: i64) -> Board {
        let mut board = Board::new();
        for blob in 0..blobs {
            let states = usize::from(self.rule.states()).min(if blob % 2 == 0 { 256 } else { 7 });
            for cell in dice.cells(1, reach) {
                board.insert(
                    cell,
                    if dice.below(2) == 0 { 1 } else { 1 + dice.below(states - 1) as u8 },
                );
            }
        }
        board
    }

    pub fn pattern(&self, universe: &Universe, board: &Board) -> Pattern {
        let empty = Pattern::empty(universe).with_rule(self.rule.clone()).unwrap();
        board.iter().fold(empty, |pattern, (&(x, y), &state)| {
            pattern.set_state(&Point::new(x, y), state).unwrap()
        })
    }

    pub fn advance(&self, board: &Board, generations: usize) -> Board {
        let mut known = hashbrown::HashMap::new();
        (0..generations).fold(board.clone(), |board, _| {
            let mut squares: hashbrown::HashMap<_, Square> = Default::default();
            for ((x, y), state) in board {
                (0..9).for_each(|i| {
                    squares.entry((x + 1 - i % 3, y + 1 - i / 3)).or_default()[i as usize] = state
                });
            }
            let next = squares.into_iter().map(|(cell, square)| {
                (cell, *known.entry(square).or_insert_with(|| (self.next)(square)))
            });
            next.filter(|&(_, state)| state != 0).collect()
        })
    }
}

pub(crate) fn board_of(pattern: &Pattern) -> Board {
    let (corner, mut board) = (
        pattern.full_bounds().map(|bounds| bounds.min().clone()).unwrap_or_default(),
        Board::new(),
    );
    let [left, top] = [&corner.x, &corner.y].map(|edge| i64::try_from(edge).unwrap());
    let listed = pattern.try_for_each_run(&corner, |run| {
        board.extend(
            (run.x..run.x + run.length).map(|x| ((left + x as i64, top + run.y as i64), run.state)),
        );
        Ok::<_, ()>(())
    });
    listed.map(|()| board).unwrap()
}

/// Hall's condition: whichever states are taken, enough sets hold one of them.
fn can_pair(sets: &[Vec<u8>], states: &[u8]) -> bool {
    (0..32u8).all(|taken| {
        let is_taken = |state: &&u8| taken >> **state & 1 == 1;
        states.iter().filter(is_taken).count()
            <= sets.iter().filter(|set| set.iter().any(|state| is_taken(&state))).count()
    })
}

fn is_on(base: &Naive, square: Square, is_live: impl Fn(u8) -> bool) -> bool {
    base.outcomes[square.into_iter().fold(0, |bits, state| bits << 1 | usize::from(is_live(state)))]
}

fn generations(base: &Naive, states: usize, square: Square) -> u8 {
    match (square[4], is_on(base, square, |state| state == 1)) {
        (0 | 1, true) => 1,
        (0, false) => 0,
        (state, _) => ((usize::from(state) + 1) % states) as u8,
    }
}

fn wireworld(square: Square) -> u8 {
    match (square[4], beside(square).filter(|&state| state == 1).count()) {
        (3, 1 | 2) => 1,
        (state, _) => [0, 2, 3, 3][usize::from(state)],
    }
}

fn super_rule(base: &Naive, square: Square) -> u8 {
    let (state, has) = (square[4], |wanted| beside(square).any(|state| state == wanted));
    let parents =
        Vec::from_iter(BTreeSet::from_iter(beside(square).filter(|state| state % 2 == 1)));
    let newborn = match parents[..] {
        [last @ (9..)] | [3, last @ (13..)] | [7, last @ (9 | 11)] => last,
        [_, ..] if parents.iter().all(|&parent| parent == 7 || parent >= 13) => 13,
        _ => 1,
    };
    let [on, off] = match state {
        0 | 2 | 10 | 12 => [newborn, state],
        1 | 9 | 11 => [state, state + 1],
        3 | 5 => [state, 4],
        4 => [3, 4],
        6 => [6, 6],
        7 | 8 => [7, 8],
        14 => [newborn, 0],
        16 if has(14) || !parents.is_empty() => [newborn, 14],
        18 if has(22) => [newborn, 22],
        20 | 22 if has(state - 2) => [newborn, state - 2],
        24 if has(14) || has(18) || !parents.is_empty() => [newborn, 18],
        16 | 18 | 20 | 22 | 24 => [newborn, state],
        _ => [state, 0],
    };
    match state {
        1 | 3 | 5 | 9 | 11 if has(6) => off,
        7 | 8 | 13.. if has(6) => 0,
        _ if is_on(base, square, |state| state % 2 == 1) => on,
        _ => off,
    }
}

fn investigator(base: &Naive, square: Square) -> u8 {
    let has = |wanted: &[u8]| beside(square).any(|state| wanted.contains(&state));
    let with = |more: [u8; 2]| {
        is_on(base, square, |state| {
            [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || more.contains(&state)
        })
    };
    match square[4] {
        1 => u8::from(!has(&[2, 3, 6, 7, 14, 16]) && with([18, 20])),
        0 => u8::from(has(&[8, 9, 12, 13, 14]) || (has(&[1]) || !has(&[15, 16])) && with([17, 19])),
        state @ (6 | 7 | 10..=13) => state ^ 1,
        state @ (19 | 20) => 39 - state,
        state => state,
    }
}
