//! A view as Golly describes it: a middle cell, and a whole magnification.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::{
    engine::{Level, Point, Rect},
    workspace::{Bookmark, magnitude},
};

const MAX_MAGNIFICATION: i64 = 5;
const BITS: u32 = Bookmark::FRACTION_BITS;

pub(super) fn home() -> Bookmark {
    Bookmark { centre: Point::default(), zoom: 4.0 }
}

pub(super) fn middle_cell(view: &Bookmark) -> Point {
    Point::new(&view.centre.x >> BITS, &view.centre.y >> BITS)
}

pub(super) fn centred_on(cell: &Point, zoom: f64) -> Bookmark {
    Bookmark { centre: Point::new(&cell.x << BITS, &cell.y << BITS), zoom }
}

pub(super) fn magnification(view: &Bookmark) -> i64 {
    (view.zoom.round() as i64).min(MAX_MAGNIFICATION)
}

pub(super) fn zoom_of(magnification: i64) -> f64 {
    magnification.clamp(-i64::from(Level::MAX.get()), MAX_MAGNIFICATION) as f64
}

/// Whether all of `cells` lie within a view of `size` pixels.
pub(super) fn shows(view: &Bookmark, size: [u32; 2], cells: &Rect) -> bool {
    let is_within = |edge: &BigInt, centre: &BigInt, pixels: u32| {
        let offset = (edge << BITS) - centre;
        let dropped = offset.bits().saturating_sub(64);
        let top = (offset.magnitude() >> dropped).to_f64().unwrap_or(f64::MAX);
        top.log2() + dropped as f64 - f64::from(BITS) + view.zoom <= f64::from(pixels / 2).log2()
    };
    [cells.min(), &(cells.max() + &Point::new(1, 1))].into_iter().all(|corner| {
        is_within(&corner.x, &view.centre.x, size[0])
            && is_within(&corner.y, &view.centre.y, size[1])
    })
}

/// The closest view that shows all of `cells`.
pub(super) fn fitting(cells: Option<&Rect>, size: [u32; 2]) -> Bookmark {
    let Some(cells) = cells else { return Bookmark { zoom: zoom_of(MAX_MAGNIFICATION), ..home() } };
    let room = |pixels: u32, length| f64::from(pixels).log2() - magnitude(&length);
    let guess = room(size[0], cells.width()).min(room(size[1], cells.height())).floor() as i64;
    let at = |magnification| centred_on(&cells.centre(), zoom_of(magnification));
    let mut closest_first = [guess + 1, guess].into_iter().map(at);
    closest_first.find(|view| shows(view, size, cells)).unwrap_or_else(|| at(guess - 1))
}
