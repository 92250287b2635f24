//! Cells in and out, logic on two patterns, equality, and cancelling an edit.

use super::{
    Dice,
    naive_states::{Board, board_of},
    sized, universe,
};
use crate::{
    engine::{CellRun, Control, Error, Pattern, Point, Rect},
    rule::Rule,
};

fn rule() -> Rule {
    "/2/7".parse().unwrap()
}

/// Runs that overlap, a few of them long, and the cells that they leave.
fn random_runs(dice: &mut Dice) -> (Vec<CellRun>, Board) {
    let (mut runs, mut board) = (Vec::new(), Board::new());
    for _ in 0..sized(60, 6) {
        let [x, y] = [90, 5].map(|range| dice.below(range) as i64 - 40);
        let length = if dice.below(20) == 0 { 2100 } else { dice.below(40) as i64 };
        let state = 1 + dice.below(6) as u8;
        board.extend((x..x + length).map(|x| ((x, y), state)));
        runs.push(CellRun { start: Point::new(x, y), length: length as u64, state });
    }
    (runs, board)
}

#[test]
fn cells_come_out_in_reading_order_as_they_went_in() {
    let universe = universe();
    for seed in 0..sized(20, 2) {
        let (runs, board) = random_runs(&mut Dice::new(seed));
        let pattern = Pattern::from_runs(&universe, rule(), runs).unwrap();
        let mut expected = Vec::from_iter(board);
        expected.sort_by_key(|&((x, y), _)| (y, x));
        let expected = expected.into_iter().map(|((x, y), state)| (Point::new(x, y), state));
        assert!(pattern.cells().unwrap().eq(expected), "seed {seed}");

        let far = pattern.translate(&Point::new(1u128 << 100, -7)).unwrap();
        assert_eq!(Pattern::from_runs(&universe, rule(), far.runs().unwrap()).as_ref(), Ok(&far));
        assert_eq!(far.union(&pattern).unwrap().runs().err(), Some(Error::TooWideToList));
    }
    assert_eq!(Pattern::empty(&universe).cells().unwrap().count(), 0);
    let refused = Pattern::from_states(&universe, rule(), [(Point::default(), 7)]);
    assert_eq!(refused, Err(Error::NoSuchState { state: 7, states: 7 }));
}

#[test]
fn a_vast_pattern_is_listed_lazily_or_refused() {
    let fill = |width: u64| {
        let rect = Rect::spanning(Point::new(1, 0), Point::new(width, 1u64 << 50));
        Pattern::empty(&universe()).fill(&rect).unwrap()
    };
    let first = CellRun { start: Point::new(1, 0), length: 99, state: 1 };
    assert_eq!(fill(99).runs().unwrap().next(), Some(first));
    assert!(matches!(fill(1 << 50).runs().err(), Some(Error::OutOfMemory { .. })));
}

#[test]
fn intersection_and_xor_go_cell_by_cell() {
    let (universe, mut dice) = (universe(), Dice::new(3));
    let [(a, mut both), (b, other)] = [(); 2].map(|()| {
        let (runs, board) = random_runs(&mut dice);
        (Pattern::from_runs(&universe, rule(), runs).unwrap(), board)
    });
    let mut mixed = both.clone();
    other.iter().for_each(|(&cell, state)| *mixed.entry(cell).or_default() ^= state);
    mixed.retain(|_, state| (1..7).contains(state));
    both.retain(|cell, _| other.contains_key(cell));
    assert_eq!(board_of(&a.intersection(&b).unwrap()), both);
    assert_eq!(board_of(&a.xor(&b).unwrap()), mixed);
}

#[test]
fn equality_and_the_hash_follow_the_contents_in_any_universe() {
    let (runs, _) = random_runs(&mut Dice::new(1));
    let [a, b] = [(); 2].map(|()| Pattern::from_runs(&universe(), rule(), runs.clone()).unwrap());
    let there_and_back = [1 << 40, -(1i64 << 40)]
        .into_iter()
        .fold(b.clone(), |pattern, x| pattern.translate(&Point::new(x, 3 * x)).unwrap());
    assert_eq!((&a, a.content_hash()), (&there_and_back, there_and_back.content_hash()));
    let (cell, state) = b.cells().unwrap().next().unwrap();
    for other in [b.set_state(&cell, state % 6 + 1), b.translate(&Point::new(64, 0))] {
        assert!(other.is_ok_and(|other| other != a && other.content_hash() != a.content_hash()));
    }
    let later = b.with_generation(1u8).unwrap();
    assert!(later != a && later.content_hash() == a.content_hash());
}

#[test]
fn an_edit_can_be_cancelled_and_its_result_outlives_the_control() {
    let (control, offset) = (Control::default(), Point::new(1, 1));
    let cell = Pattern::from_cells(&universe(), [(0, 0)]).unwrap();
    let moved = cell.edit(&control, |cell| cell.translate(&offset)).unwrap();
    let stopped = cell.edit(&control, |cell| {
        let moved = cell.translate(&offset)?;
        control.cancel();
        moved.translate(&offset)
    });
    assert_eq!(stopped, Err(Error::Cancelled));
    assert!(moved.translate(&offset).unwrap().is_alive(&Point::new(2, 2)));
}
