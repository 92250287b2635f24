//! The exact view. An `f32` transform loses a pixel at 2^19 cells from the origin, so the view is
//! kept as big integers, and only offsets within the window are ever floats.

use bevy::{math::DVec2, prelude::*};
use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::{
    engine::{Level, Point, Rect as CellRect, Viewport},
    format::viewer::place_of,
    picture::{Lens, Shape, Shot},
    workspace::{Area, Bookmark, magnitude},
};

/// Offsets beyond this many pixels are all just far away.
const FAR: f64 = 1e7;
const GLIDE_SECONDS: f64 = 0.45;
/// A zoom covers all but 1/e of what is left in this long.
const ZOOM_SECONDS: f64 = 0.08;

/// A centre, in fractions of a cell, and the binary logarithm of the pixels across a cell.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Aim {
    pub centre: Point,
    pub zoom: f64,
}

#[derive(Clone)]
enum Motion {
    /// `pivot` stays at `offset` from the middle of the board.
    Zoom {
        to: f64,
        pivot: Point,
        offset: DVec2,
    },
    Glide {
        from: Aim,
        to: Aim,
        progress: f64,
    },
}

#[derive(Resource, Clone)]
pub(crate) struct View {
    /// The part of the window that the panels leave to the board.
    pub area: Rect,
    pub is_laid_out: bool,
    /// Of the rule's cells, when they are close.
    pub shape: Shape,
    /// A pattern's script is steering it, so it does not follow the pattern.
    pub is_steered: bool,
    /// The screen's pixels across one of the window's.
    pub scale_factor: f32,
    /// Cells that are kept fitted as the area changes, until the user moves the view.
    pub pinned: Option<CellRect>,
    /// How to show the pattern that is being opened, if not as a whole.
    pub opening_aim: Option<Aim>,
    aim: Aim,
    motion: Option<Motion>,
}

/// A viewport that covers the board, and where its pixels lie in the window.
#[derive(Clone, PartialEq)]
pub(crate) struct Covering {
    pub viewport: Viewport,
    pub top_left: Vec2,
    pub pixel_side: f32,
    /// Counted from the viewport's corner.
    pub shape: Shape,
}

impl Default for View {
    fn default() -> Self {
        let aim = Aim { centre: Point::default(), zoom: Self::HOME_ZOOM };
        Self {
            area: Rect::new(0.0, 0.0, 1.0, 1.0),
            is_laid_out: false,
            shape: Shape::Square,
            is_steered: false,
            scale_factor: 1.0,
            pinned: None,
            opening_aim: None,
            aim,
            motion: None,
        }
    }
}

/// `value * 2^exponent`, for exponents far beyond an `f64`'s.
fn scaled_up(value: f64, exponent: f64) -> BigInt {
    let whole = (exponent.floor() - 32.0).max(0.0);
    BigInt::from_f64((value * (exponent - whole).exp2()).round()).unwrap_or_default()
        << whole as u64
}

/// `value / 2^exponent`.
fn scaled_down(value: &BigInt, exponent: f64) -> f64 {
    let whole = (exponent.floor() - 32.0).max(0.0);
    ((value >> whole as u64).to_f64().unwrap_or(FAR) / (exponent - whole).exp2()).clamp(-FAR, FAR)
}

impl Aim {
    /// Centred on a cell's top left corner. `None` if no view can be that.
    pub fn at_corner(cell: &Point, zoom: f64) -> Option<Self> {
        let is_on_plane = cell.x.bits().max(cell.y.bits()) < Level::MAX.get().into();
        let centre = Point::new(&cell.x << View::FRACTION_BITS, &cell.y << View::FRACTION_BITS);
        (is_on_plane && (View::MIN_ZOOM..=View::MAX_ZOOM).contains(&zoom))
            .then_some(Self { centre, zoom })
    }

    /// A shot whose places are counted from `origin`.
    pub fn of_shot(Shot { centre, zoom }: Shot, origin: &Point) -> Self {
        let line = |origin: &BigInt, place| {
            (origin << View::FRACTION_BITS) + scaled_up(place, View::FRACTION_BITS.into())
        };
        let centre = Point { x: line(&origin.x, centre[0]), y: line(&origin.y, centre[1]) };
        Self { centre, zoom: zoom.log2().clamp(View::MIN_ZOOM, View::MAX_ZOOM) }
    }

    pub fn shot(&self, origin: &Point) -> Shot {
        let origin = Point::new(&origin.x << View::FRACTION_BITS, &origin.y << View::FRACTION_BITS);
        let centre = place_of(&(&self.centre - &origin))
            .map(|line| line / f64::from(View::FRACTION_BITS).exp2());
        Shot { centre, zoom: self.zoom.exp2().max(f64::MIN_POSITIVE) }
    }

    pub fn nearest_corner(&self) -> Point {
        let round = |fractions: &BigInt| ((fractions >> (View::FRACTION_BITS - 1)) + 1) >> 1;
        Point { x: round(&self.centre.x), y: round(&self.centre.y) }
    }

    /// The point at an offset, in pixels, from the centre.
    fn point_at(&self, offset: DVec2) -> Point {
        let exponent = f64::from(View::FRACTION_BITS) - self.zoom;
        &self.centre + &Point::new(scaled_up(offset.x, exponent), scaled_up(offset.y, exponent))
    }

    fn offset_of(&self, point: &Point) -> DVec2 {
        let (delta, exponent) = (point - &self.centre, f64::from(View::FRACTION_BITS) - self.zoom);
        DVec2::new(scaled_down(&delta.x, exponent), scaled_down(&delta.y, exponent))
    }

    /// At another zoom, with `point` in the same place in the window.
    pub fn zoomed_about(&self, point: &Point, zoom: f64) -> Self {
        Self::pinning(point, self.offset_of(point), zoom)
    }

    /// The aim that shows `point` at `offset`.
    fn pinning(point: &Point, offset: DVec2, zoom: f64) -> Self {
        Self { centre: Self { centre: point.clone(), zoom }.point_at(-offset), zoom }
    }
}

impl View {
    pub const FRACTION_BITS: u32 = Bookmark::FRACTION_BITS;
    pub const HOME_ZOOM: f64 = 4.0;
    /// From this zoom inwards, single cells are easy to see and to hit.
    pub const COMFORTABLE_ZOOM: f64 = 2.0;
    pub const MAX_FIT_ZOOM: f64 = 5.0;
    const MAX_ZOOM: f64 = 6.0;
    const MIN_ZOOM: f64 = -(Level::MAX.get() as f64);

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    /// Where the present motion ends.
    pub fn destination(&self) -> Aim {
        match &self.motion {
            Some(Motion::Zoom { to, pivot, offset }) => {
                Aim::pinning(pivot, self.on_plane(*offset, *to), *to)
            }
            Some(Motion::Glide { to, .. }) => to.clone(),
            None => self.aim.clone(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// Below a pixel a cell, a click cannot say which cell it means.
    pub fn can_draw(&self) -> bool {
        self.aim.zoom >= 0.0
    }

    /// Whether cells are shown as hexagons or triangles.
    pub fn shows_shapes(&self) -> bool {
        self.shape_at(self.aim.zoom) != Shape::Square
    }

    fn shape_at(&self, zoom: f64) -> Shape {
        self.shape.seen_at(zoom.exp2())
    }

    /// Its places are counted from `origin`, and its positions from the corner of the board.
    pub fn lens(&self, origin: &Point) -> Lens {
        Lens::new(
            self.aim.shot(origin),
            self.area.size().as_dvec2().into(),
            self.shape.counted_from(origin),
        )
    }

    /// An offset on the screen, as it would be if cells were shown as squares.
    fn on_plane(&self, offset: DVec2, zoom: f64) -> DVec2 {
        self.shape_at(zoom).to_plane(offset.into()).into()
    }

    pub fn cell_at(&self, position: Vec2) -> Point {
        let offset = self.on_plane((position - self.area.center()).as_dvec2(), self.aim.zoom);
        let point = self.aim.point_at(offset);
        let square = Point::new(&point.x >> Self::FRACTION_BITS, &point.y >> Self::FRACTION_BITS);
        let within = Aim { centre: point, zoom: 0.0 }.shot(&square).centre;
        let ([x, y], _) = self.shape_at(self.aim.zoom).counted_from(&square).cell_at(within);
        &square + &Point::new(x, y)
    }

    /// Where the top left corner of a cell is in the window.
    pub fn position_of(&self, cell: &Point) -> Vec2 {
        let corner = Point::new(&cell.x << Self::FRACTION_BITS, &cell.y << Self::FRACTION_BITS);
        let offset = self.aim.offset_of(&corner);
        let offset = DVec2::from(self.shape_at(self.aim.zoom).to_screen(offset.into()));
        (self.area.center().as_dvec2() + offset).as_vec2()
    }

    /// Clockwise from the top left. Among hexagons they make a parallelogram.
    pub fn corners_of(&self, cells: &CellRect) -> [Vec2; 4] {
        let (min, max) = (cells.min(), &(cells.max() + &Point::new(1, 1)));
        [(min, min), (max, min), (max, max), (min, max)]
            .map(|(x, y)| self.position_of(&Point::new(x.x.clone(), y.y.clone())))
    }

    pub fn area_of(&self, cells: &CellRect) -> Rect {
        self.corners_of(cells)
            .into_iter()
            .fold(Rect::EMPTY, |area, corner| area.union_point(corner))
    }

    pub fn visible_cells(&self) -> CellRect {
        let corners = CellRect::spanning(self.cell_at(self.area.min), self.cell_at(self.area.max));
        corners.grown(&u8::from(self.shows_shapes()).into())
    }

    /// For drawing a pattern as if it were moved by `offset`. No pixel of the viewport is smaller
    /// than one of the screen, so none is lost in scaling.
    pub fn covering(&self, offset: &Point) -> Covering {
        let shift = (-self.aim.zoom - f64::from(self.scale_factor).log2()).ceil().max(0.0) as u32;
        let (visible, has_shapes) = (self.visible_cells(), self.shows_shapes());
        let corner = Viewport::pixel_of(&(visible.min() - offset), shift);
        let first_cell = Point::new(&corner.x << shift, ((&corner.y - 1) << shift) + 1);
        let (top_left, pixel_side) = (
            self.position_of(&(&first_cell + offset)),
            (self.aim.zoom + f64::from(shift)).exp2() as f32,
        );
        let size = self.on_plane((self.area.max - top_left).as_dvec2(), self.aim.zoom).as_vec2()
            / pixel_side;
        let size = (size.ceil() + f32::from(has_shapes)).clamp(Vec2::ONE, Vec2::splat(8192.0));
        Covering {
            shape: self.shape_at(self.aim.zoom).counted_from(&(&corner + offset)),
            viewport: Viewport { corner, shift, width: size.x as u16, height: size.y as u16 },
            top_left,
            pixel_side,
        }
    }

    /// The exact middle of some cells.
    pub fn middle_of(cells: &CellRect) -> Point {
        let sum = cells.min() + cells.max();
        Point::new(
            (sum.x + 1) << (Self::FRACTION_BITS - 1),
            (sum.y + 1) << (Self::FRACTION_BITS - 1),
        )
    }

    /// The aim that shows all of `cells` with a margin, but no closer than `max_zoom`.
    pub fn fitting(&self, cells: Option<&CellRect>, max_zoom: f64) -> Aim {
        let Some(cells) = cells else {
            return Aim { centre: Point::default(), zoom: Self::HOME_ZOOM };
        };
        let fit =
            |pixels: f32, length| f64::from(pixels.max(1.0) * 0.86).log2() - magnitude(&length);
        let width = cells.width() + cells.height() * u8::from(self.shape == Shape::Hexagon) / 2u8;
        let height = self.area.height() / self.shape.row_pitch().max(1.0) as f32;
        let zoom = fit(self.area.width(), width).min(fit(height, cells.height()));
        // Whole pixels a cell look cleanest.
        let scale = f64::from(self.scale_factor);
        let zoom = if zoom > 1.0 {
            ((zoom.min(max_zoom).exp2() * scale).floor() / scale).log2()
        } else {
            zoom
        };
        Aim { centre: Self::middle_of(cells), zoom: zoom.max(Self::MIN_ZOOM) }
    }

    pub fn jump_to(&mut self, aim: Aim) {
        (self.aim, self.motion, self.pinned) = (aim, None, None);
    }

    /// Puts a cell in the middle, at the same zoom.
    pub fn look_at(&mut self, cell: &Point) {
        let centre = Self::middle_of(&CellRect::spanning(cell.clone(), cell.clone()));
        self.jump_to(Aim { centre, ..self.destination() });
    }

    pub fn glide_to(&mut self, to: Aim) {
        self.pinned = None;
        self.motion = Some(Motion::Glide { from: self.aim.clone(), to, progress: 0.0 });
    }

    /// Glides out to any `wide` view when a board starts, and comes back to `close` when it is reset.
    pub fn widen_on_start(
        &mut self,
        has_started: bool,
        had_started: &mut bool,
        close: Area,
        wide: Option<Area>,
    ) {
        match (std::mem::replace(had_started, has_started), has_started, wide) {
            (false, true, Some(wide)) => {
                self.glide_to(self.fitting(Some(&wide.rect()), Self::HOME_ZOOM))
            }
            (true, false, _) => self.pinned = Some(close.rect()),
            _ => {}
        }
    }

    /// Moves the board by some pixels, as a hand does.
    pub fn pan(&mut self, pixels: Vec2) {
        self.pinned = None;
        self.motion.take_if(|motion| matches!(motion, Motion::Glide { .. }));
        self.carry(
            &(&self.aim.point_at(self.on_plane(-pixels.as_dvec2(), self.aim.zoom))
                - &self.aim.centre),
        );
    }

    /// Moves the view, and any motion with it, by some fractions of a cell.
    pub fn carry(&mut self, by: &Point) {
        let mut points = vec![&mut self.aim.centre];
        match &mut self.motion {
            Some(Motion::Zoom { pivot, .. }) => points.push(pivot),
            Some(Motion::Glide { from, to, .. }) => {
                points.extend([&mut from.centre, &mut to.centre])
            }
            None => {}
        }
        points.into_iter().for_each(|point| *point = &*point + by);
    }

    pub fn zoom_by(&mut self, doublings: f64, about: Vec2) {
        let from = if let Some(Motion::Zoom { to, .. }) = self.motion { to } else { self.aim.zoom };
        let offset = (about - self.area.center()).as_dvec2();
        let to = (from + doublings).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        if to.is_finite() {
            self.pinned = None;
            self.motion = Some(Motion::Zoom {
                to,
                pivot: self.aim.point_at(self.on_plane(offset, self.aim.zoom)),
                offset,
            });
        }
    }

    pub fn animate(&mut self, seconds: f64) {
        if let Some(cells) = &self.pinned {
            (self.aim, self.motion) = (self.fitting(Some(cells), Self::MAX_ZOOM), None);
        }
        match &mut self.motion {
            Some(Motion::Zoom { to, pivot, offset }) => {
                let left = (*to - self.aim.zoom) * (-seconds / ZOOM_SECONDS).exp();
                let (pivot, offset, zoom) = (pivot.clone(), *offset, *to - left);
                self.aim = Aim::pinning(&pivot, self.on_plane(offset, zoom), zoom);
                if left.abs() < 0.004 {
                    self.jump_to(self.destination());
                }
            }
            Some(Motion::Glide { from, to, progress }) => {
                *progress += seconds / GLIDE_SECONDS;
                let eased = *progress * *progress * (3.0 - 2.0 * *progress);
                let zoom = from.zoom + (to.zoom - from.zoom) * eased;
                // The closer end's centre slides across the wider end's picture, so it stays in sight.
                let (near, wide, share) = if to.zoom > from.zoom {
                    (&*to, &*from, 1.0 - eased)
                } else {
                    (&*from, &*to, eased)
                };
                self.aim = Aim::pinning(&near.centre, wide.offset_of(&near.centre) * share, zoom);
                if *progress >= 1.0 {
                    self.jump_to(self.destination());
                }
            }
            None => {}
        }
    }
}
