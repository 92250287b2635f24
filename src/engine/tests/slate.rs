//! A slate, in each of its forms, against the naive simulator.

use num_bigint::BigUint;

use super::{
    Dice,
    naive_states::{Board, FAMILIES, Family, board_of},
    sized, universe,
};
use crate::engine::{Area, Control, Error, Pattern, Point, Slate};

fn listed(slate: &mut Slate, area: Area) -> Vec<((i64, i64), u8)> {
    let mut cells = Vec::new();
    let visit = |[x, y]: [i64; 2], state| {
        cells.push(((x, y), state));
        Ok::<_, Error>(())
    };
    slate.list(area, |_| Ok(()), visit).unwrap();
    cells
}

#[test]
fn any_order_of_calls_agrees_with_the_naive_simulator() {
    let (universe, control) = (universe(), Control::default());
    for seed in 0..sized(3 * FAMILIES, 2) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        // The widest are too large to be flat.
        let reach = [20, 70, 400][dice.below(3)];
        let mut board: Board = family.board(&mut dice, 2, reach);
        let (mut slate, mut generation) = (Slate::new(family.pattern(&universe, &board)), 0);
        for _ in 0..sized(40, 8) {
            let (x, y) = (dice.within(reach), dice.within(reach));
            match dice.below(8) {
                0 | 1 => {
                    let state = dice.below(family.rule.states().into()) as u8;
                    slate.set_state([x, y], state).unwrap();
                    board.insert((x, y), state);
                    board.retain(|_, state| *state != 0);
                }
                2 | 3 => {
                    let step = 1 + dice.below(2);
                    slate.advance(&step.into(), &control).unwrap();
                    (board, generation) = (family.advance(&board, step), generation + step);
                }
                4 => {
                    let side = [5, 90, 2000][dice.below(3)];
                    let area = Area { min: [x - side, y - side], end: [x + side, y + side] };
                    let is_in = |&((x, y), _): &_| area.contains(&Area::square([x, y], 1));
                    let mut expected = Vec::from_iter(board.clone().into_iter().filter(is_in));
                    expected.sort_by_key(|&((x, y), _)| (y, x));
                    assert_eq!(listed(&mut slate, area), expected, "seed {seed}");
                }
                5 => {
                    for (&(x, y), &state) in board.iter().take(9) {
                        assert_eq!(slate.state([x, y]), Ok(state), "seed {seed}");
                    }
                }
                6 => slate = slate.duplicate().unwrap(),
                _ => {
                    let cells = board.keys().map(|&(x, y)| Area::square([x, y], 1));
                    let bounds = cells.reduce(|all, cell| all.joined(&cell)).map(|it| it.rect());
                    assert_eq!(slate.bounds(), Ok(bounds), "seed {seed}");
                    assert_eq!(slate.is_blank(), Ok(board.is_empty()), "seed {seed}");
                    assert_eq!(slate.cell_count(), Ok(board.len().into()), "seed {seed}");
                }
            }
        }
        assert_eq!(slate.generation(), generation.into());
        assert_eq!(board_of(&slate.pattern().unwrap()), board, "seed {seed}");
    }
}

#[test]
fn a_pattern_that_outgrows_the_flat_form_or_strobes_runs_as_on_the_tree() {
    let (universe, control) = (universe(), Control::default());
    let pentomino =
        Pattern::from_cells(&universe, [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]).unwrap();
    for (rule, step) in [("B3/S23", sized(701u32, 3)), ("B026/S1", 7)] {
        let start = pentomino.with_rule(rule.parse().unwrap()).unwrap();
        let mut slate = Slate::new(start.with_generation(1u8).unwrap());
        (0..3).for_each(|_| slate.advance(&step.into(), &control).unwrap());
        assert_eq!(
            slate.pattern(),
            start.with_generation(1u8).unwrap().advance(3 * step),
            "{rule}"
        );
    }
}

#[test]
fn more_edits_than_are_gathered_at_once_all_arrive() {
    let count = sized(40_000, 40);
    let mut slate = Slate::new(Pattern::empty(&universe()));
    (0..count).for_each(|i| slate.set_state([40 * (i % 200), 40 * (i / 200)], 1).unwrap());
    slate.set_state([0, 0], 0).unwrap();
    slate.set_state([Slate::REACH, -Slate::REACH], 1).unwrap();
    assert_eq!(slate.cell_count(), Ok(BigUint::from(count as u64)));
    assert!(slate.pattern().unwrap().is_alive(&Point::new(Slate::REACH, -Slate::REACH)));
}
