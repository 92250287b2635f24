//! Names the object at a cell, if it is a known one.

use super::{
    cells::{Cell, normalised},
    clusters::linked,
    names::name_of,
    object::Object,
};
use crate::engine::{Control, Error, Pattern, Point, Rect, Spot};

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
    let spots = near.spots().filter(|_| near.rule().is_life_like());
    let cells = spots.map(|spots| Vec::from_iter(spots.into_iter().map(Spot::cell)));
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
    let groups = REACHES.into_iter().flat_map(|reach| linked(&cells, reach));
    for group in groups.filter(|group| group.len() <= MAX_CELLS && group.contains(&start)) {
        let spots = Vec::from_iter(group.iter().copied().map(Spot::live));
        let object = Object::of(&normalised(&spots).0, near.rule(), MAX_PERIOD, control)?;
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
