//! Names the object at a cell, if it is a known one.

use hashbrown::HashSet;

use super::{
    cells::{Cell, cells_of, normalised},
    names::name_of,
    object::Object,
};
use crate::engine::{Control, Error, Pattern, Point, Rect};

/// No named object reaches further than this from any of its cells.
const MAX_SIDE: u8 = 32;
const MAX_CELLS: usize = 128;
const MAX_PERIOD: u64 = 64;
/// The gaps that are tried between an object's cells. A shuttle's parts lie far apart, and a block
/// may be a neighbour's part or just a neighbour, so the widest reading that has a name wins.
const REACHES: [i64; 4] = [13, 4, 2, 1];

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Sighting {
    pub name: &'static str,
    /// Such as "oscillator, period 3".
    pub kind: String,
    pub bounds: Rect,
}

/// The cell may also be a dead one beside the object.
pub(crate) fn sighting_at(
    pattern: &Pattern,
    cell: &Point,
    control: &Control,
) -> Result<Option<Sighting>, Error> {
    let near = pattern.crop(&Rect::spanning(cell.clone(), cell.clone()).grown(&MAX_SIDE.into()))?;
    let near = if near.rule().is_annotated() { near.flattened()? } else { near };
    let near = near.unbounded();
    let cells = cells_of(&near).filter(|_| near.rule().is_life_like());
    let (Some(bounds), Some(cells)) = (near.bounds(), cells) else { return Ok(None) };
    let place = |&(x, y): &Cell| bounds.min() + &Point::new(x, y);
    let distance = |other: &Cell| {
        let Point { x, y } = &place(other) - cell;
        &x * &x + &y * &y
    };
    let Some(&start) =
        cells.iter().min_by_key(|cell| distance(cell)).filter(|cell| distance(cell) <= 2.into())
    else {
        return Ok(None);
    };
    for group in REACHES.into_iter().filter_map(|reach| connected(&cells, start, reach)) {
        let object = Object::of(&normalised(&group).0, near.rule(), MAX_PERIOD, control)?;
        let Some(Object { apgcode: Some(code), period, shift, .. }) = object else { continue };
        let Some(name) = name_of(&code, near.rule()) else { continue };
        let kind = match (shift, period) {
            ([0, 0], 1) => "still life".into(),
            ([0, 0], _) => format!("oscillator, period {period}"),
            _ => format!("spaceship, period {period}"),
        };
        let cells = group.iter().map(|cell| Rect::spanning(place(cell), place(cell)));
        return Ok(cells.reduce(|all, one| all.joined(&one)).map(|bounds| Sighting {
            name,
            kind,
            bounds,
        }));
    }
    Ok(None)
}

/// The cells linked to `start` by gaps of at most `reach`; `None` if they are too many.
fn connected(cells: &[Cell], start: Cell, reach: i64) -> Option<Vec<Cell>> {
    let mut left: HashSet<Cell> = cells.iter().copied().filter(|&cell| cell != start).collect();
    let (mut group, mut next) = (vec![start], 0);
    while let Some(&(x, y)) = group.get(next).filter(|_| group.len() <= MAX_CELLS) {
        group
            .extend(left.extract_if(|other| (other.0 - x).abs().max((other.1 - y).abs()) <= reach));
        next += 1;
    }
    (group.len() <= MAX_CELLS).then_some(group)
}
