//! Small patterns as plain lists of cells, for following single objects.

use hashbrown::HashMap;

use crate::{
    engine::{Area, Spot},
    rule::Rule,
};

pub(super) type Cell = (i64, i64);

/// The 3x3 square around a cell, each with its bit in the sense of `Rule::next_state`.
pub(super) fn square_around((x, y): Cell) -> impl Iterator<Item = (Cell, u16)> {
    (0..9).map(move |i| ((x + i % 3 - 1, y + i / 3 - 1), 1 << (8 - i)))
}

/// Each neighbour, with this cell's bit in that neighbour's 3x3 mask.
pub(super) fn squares_holding(cell: Cell) -> impl Iterator<Item = (Cell, u16)> {
    square_around(cell).map(|(other, bit)| (other, bit.reverse_bits() >> 7))
}

/// Each cell that may not be empty in the next generation, with its state and its 3x3 mask.
pub(super) fn squares_of(spots: &[Spot]) -> HashMap<Cell, (u8, u16)> {
    let mut squares: HashMap<Cell, (u8, u16)> = HashMap::with_capacity(5 * spots.len());
    for spot in spots {
        squares.entry(spot.cell()).or_default().0 = spot.state;
        for (cell, bit) in squares_holding(spot.cell()).filter(|_| spot.state == 1) {
            squares.entry(cell).or_default().1 |= bit;
        }
    }
    squares
}

pub(super) fn step(spots: &[Spot], rule: &Rule) -> Vec<Spot> {
    let next = |((x, y), (state, square))| Spot { x, y, state: rule.state_after(state, square) };
    squares_of(spots).into_iter().map(next).filter(|spot| spot.state != 0).collect()
}

pub(super) fn extent(spots: &[Spot]) -> Area {
    let areas = spots.iter().map(|spot| Area::square([spot.x, spot.y], 1));
    areas.reduce(|all, area| all.joined(&area)).unwrap_or(Area::square([0, 0], 1))
}

/// Cells in reading order with their corner at the origin, and where that corner was.
pub(super) fn normalised(spots: &[Spot]) -> (Vec<Spot>, [i64; 2]) {
    let corner @ [left, top] = extent(spots).min;
    let mut shape = Vec::from_iter(spots.iter().map(|spot| spot.moved([-left, -top])));
    shape.sort_unstable();
    (shape, corner)
}

/// Why a rule's objects cannot be followed one by one, and so have no apgcodes.
pub(crate) fn obstacle(rule: &Rule) -> Option<&'static str> {
    Some(match () {
        () if rule.has_objects() => return None,
        () if rule.is_long_range() => "a long-range rule",
        () if rule.strobes() => "a background that strobes",
        () if rule.is_margolus() => "a Margolus rule",
        () if rule.has_phases() => "an alternating rule",
        () if rule.depends_on_place() => "a triangular rule",
        () if rule.unbounded().has_objects() => "a bounded grid",
        () => "more than two states, except under Generations",
    })
}
