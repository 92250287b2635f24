//! Small patterns as plain lists of cells, for following single objects.

use hashbrown::HashMap;
use num_traits::ToPrimitive;

use crate::{
    engine::{Pattern, Run},
    rule::Rule,
};

pub(super) type Cell = (i64, i64);

/// A pattern with more cells than this is not taken apart.
const MAX_CELLS: usize = 1 << 19;

/// Relative to the corner of the pattern's bounds. `None` if it is too large to list, or its rule
/// has more than two states.
pub(super) fn cells_of(pattern: &Pattern) -> Option<Vec<Cell>> {
    if pattern.rule().states() > 2 {
        return None;
    }
    let Some(bounds) = pattern.bounds() else { return Some(Vec::new()) };
    bounds.flat_size().filter(|size| size.iter().all(|&side| side < 1 << 48))?;
    let mut cells =
        Vec::with_capacity(pattern.population().to_usize().filter(|&count| count <= MAX_CELLS)?);
    let listed = pattern.try_for_each_run(bounds.min(), |Run { x, y, length, .. }| {
        cells.extend((x..x + length).map(|x| (x as i64, y as i64)));
        Ok::<_, ()>(())
    });
    listed.ok().map(|()| cells)
}

/// The 3x3 square around a cell, each with its bit in the sense of `Rule::next_state`.
pub(super) fn square_around((x, y): Cell) -> impl Iterator<Item = (Cell, u16)> {
    (0..9).map(move |i| ((x + i % 3 - 1, y + i / 3 - 1), 1 << (8 - i)))
}

/// Each neighbour, with this cell's bit in that neighbour's 3x3 mask.
pub(super) fn squares_holding(cell: Cell) -> impl Iterator<Item = (Cell, u16)> {
    square_around(cell).map(|(other, bit)| (other, bit.reverse_bits() >> 7))
}

pub(super) fn step(cells: &[Cell], rule: &Rule) -> Vec<Cell> {
    let mut squares: HashMap<Cell, u16> = HashMap::with_capacity(4 * cells.len());
    for (cell, bit) in cells.iter().copied().flat_map(squares_holding) {
        *squares.entry(cell).or_default() |= bit;
    }
    squares
        .into_iter()
        .filter(|&(_, square)| rule.next_state(square))
        .map(|(cell, _)| cell)
        .collect()
}

/// Cells in a standard order with their corner at the origin, and where that corner was.
pub(super) fn normalised(cells: &[Cell]) -> (Vec<Cell>, Cell) {
    let corner =
        cells.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let mut shape: Vec<Cell> = cells.iter().map(|&(x, y)| (x - corner.0, y - corner.1)).collect();
    shape.sort_unstable();
    (shape, corner)
}

/// Why a rule's objects cannot be followed one by one, and so have no apgcodes.
pub(super) fn obstacle(rule: &Rule) -> Option<&'static str> {
    Some(match () {
        () if rule.is_life_like() => return None,
        () if rule.states() > 2 => "more than two states",
        () if rule.is_long_range() => "a long-range rule",
        () if rule.strobes() => "a background that strobes",
        () => "a bounded grid",
    })
}
