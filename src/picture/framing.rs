//! Fitting a rectangle of cells into a picture.

use num_traits::ToPrimitive;

use super::{
    Shape,
    lens::{Lens, Shot, extent_of},
};
use crate::engine::{Pattern, Point, Rect, Viewport};

const MAX_CELL_PIXELS: usize = 64;
/// From this size up, cells are parted by a line.
const RULED_FROM_PIXELS: usize = 6;

#[derive(Clone)]
pub(crate) struct Framing {
    pub(super) viewport: Viewport,
    /// The side, in picture pixels, of each of the viewport's.
    pub(super) zoom: usize,
    pub size: [u16; 2],
    /// In place of `zoom`. Its places are counted from the viewport's first cell.
    lens: Option<Lens>,
    pub(super) is_ruled: bool,
}

/// What a pixel of the picture shows.
pub(super) struct Source {
    /// The viewport's pixel.
    pub index: usize,
    /// Among the viewport's pixels.
    pub position: [f32; 2],
    pub is_on_line: bool,
}

impl Framing {
    /// The rasteriser never gives this shade.
    pub const GRID_SHADE: u8 = 1;

    /// Centres `rect`, as large as fits in whole pixels.
    pub fn new(rect: &Rect, size: [u16; 2]) -> Self {
        let pixels_across = |shift| {
            let span =
                &Viewport::pixel_of(rect.max(), shift) - &Viewport::pixel_of(rect.min(), shift);
            [span.x, span.y]
                .map(|span| span.to_usize().map_or(usize::MAX, |span| span.saturating_add(1)))
        };
        let longest = rect.width().max(rect.height()).bits() as u32;
        // A rectangle across the origin never shrinks below two pixels.
        let fits =
            |&shift: &u32| (0..2).all(|axis| pixels_across(shift)[axis] <= size[axis].into());
        let shift = (longest.saturating_sub(u16::BITS + 1)..=longest).find(fits).unwrap_or(longest);
        let needed = pixels_across(shift);
        let zoom = (usize::from(size[0]) / needed[0])
            .min(usize::from(size[1]) / needed[1])
            .clamp(1, MAX_CELL_PIXELS);
        let [width, height] = size.map(|pixels| pixels.div_ceil(zoom as u16));
        let spare =
            [0, 1].map(|axis| (usize::from(size[axis]) / zoom).saturating_sub(needed[axis]) / 2);
        let corner = &Viewport::pixel_of(rect.min(), shift) - &Point::new(spare[0], spare[1]);
        Self {
            viewport: Viewport { corner, shift, width, height },
            zoom,
            size,
            lens: None,
            is_ruled: true,
        }
    }

    /// The lens counts its places from `origin`.
    pub(super) fn through(lens: &Lens, origin: &Point) -> Self {
        let (viewport, lens) = lens.covering(origin);
        Self {
            viewport,
            zoom: 1,
            size: lens.size.map(|side| side as u16),
            lens: Some(lens),
            is_ruled: true,
        }
    }

    /// As `new` or, with no size, `snug`, but in the cells' own shape if they are large enough for that.
    pub(super) fn shaped(rect: &Rect, size: Option<[u16; 2]>, longest: u16, shape: Shape) -> Self {
        let [_, [columns, rows]] = extent_of(rect, rect.min());
        let needed = [columns + rows * shape.slant(), rows * shape.row_pitch()];
        let room = size.unwrap_or([longest; 2]).map(f64::from);
        let zoom = (room[0] / needed[0]).min(room[1] / needed[1]).min(MAX_CELL_PIXELS as f64);
        if shape.seen_at(zoom) == Shape::Square {
            return size.map_or_else(|| Self::snug(rect, longest), |size| Self::new(rect, size));
        }
        let size = size.map_or(needed.map(|cells| (cells * zoom).round().max(1.0)), |_| room);
        Self::through(
            &Lens::new(Shot { centre: [columns / 2.0, rows / 2.0], zoom }, size, shape),
            rect.min(),
        )
    }

    /// The same view, with its places counted from `origin`.
    pub(super) fn lens(&self, origin: &Point) -> Lens {
        let Viewport { corner, shift, .. } = &self.viewport;
        let first = Point::new(&corner.x << shift, ((&corner.y - 1) << shift) + 1);
        let (size, zoom) = (self.size.map(f64::from), self.zoom as f64 / f64::from(*shift).exp2());
        let own = Shot { centre: size.map(|pixels| pixels / zoom / 2.0), zoom };
        let mut lens = self.lens.clone().unwrap_or(Lens::new(own, size, Shape::Square));
        let [offset, _] = extent_of(&Rect::spanning(first.clone(), first), origin);
        lens.shot.centre = [0, 1].map(|axis| lens.shot.centre[axis] + offset[axis]);
        lens
    }

    /// Whether each of the viewport's pixels is a square of whole pixels, as `paint` needs.
    pub(super) fn is_whole(&self) -> bool {
        self.lens.is_none()
    }

    pub(super) fn shape(&self) -> Shape {
        self.lens.as_ref().map_or(Shape::Square, |lens| lens.shape)
    }

    /// The picture's pixels across one of the viewport's.
    pub(super) fn pixel_side(&self) -> f32 {
        let of_lens = |lens: &Lens| lens.shot.zoom * f64::from(self.viewport.shift).exp2();
        self.lens.as_ref().map_or(self.zoom as f64, of_lens) as f32
    }

    #[inline]
    pub(super) fn source_of(&self, x: usize, y: usize) -> Source {
        let Viewport { width, height, shift, .. } = self.viewport;
        let Some(lens) = &self.lens else {
            return Source {
                index: y / self.zoom * usize::from(width) + x / self.zoom,
                position: [x, y].map(|line| (line as f32 + 0.5) / self.zoom as f32),
                is_on_line: self.is_on_line(x) || self.is_on_line(y),
            };
        };
        let side = 2f64.powi(shift as i32);
        let position = lens.place_at([x, y].map(|line| line as f64 + 0.5)).map(|line| line / side);
        let ([column, row], from_edge) = lens.shape.cell_at(position);
        let within = |line: i64, count: u16| line.clamp(0, i64::from(count) - 1) as usize;
        Source {
            index: within(row, height) * usize::from(width) + within(column, width),
            position: position.map(|line| line as f32),
            is_on_line: self.is_ruled
                && lens.shot.zoom >= RULED_FROM_PIXELS as f64
                && from_edge * lens.shot.zoom <= 0.5,
        }
    }

    /// A picture of `rect`'s own shape, at most `longest` pixels a side.
    pub fn snug(rect: &Rect, longest: u16) -> Self {
        let Self { viewport: Viewport { shift, .. }, zoom, .. } = Self::new(rect, [longest; 2]);
        let span = &Viewport::pixel_of(rect.max(), shift) - &Viewport::pixel_of(rect.min(), shift);
        let pixels = |span: num_bigint::BigInt| ((span + 1u8) * zoom).to_u16().unwrap_or(longest);
        Self::new(rect, [pixels(span.x), pixels(span.y)])
    }

    /// Whether a column or a row of the picture is a line between cells.
    fn is_on_line(&self, position: usize) -> bool {
        self.is_ruled
            && self.zoom >= RULED_FROM_PIXELS
            && self.viewport.shift == 0
            && position % self.zoom == self.zoom - 1
    }

    /// A shade for each pixel of the picture, in reading order.
    pub fn paint(&self, pattern: &Pattern) -> Vec<u8> {
        let raster = pattern.rasterise(&self.viewport);
        let [width, height] = self.size.map(usize::from);
        let rows = raster.rows().flat_map(|row| std::iter::repeat_n(row, self.zoom)).take(height);
        let mut shades = Vec::with_capacity(width * height);
        for (y, row) in rows.enumerate() {
            shades.extend((0..width).map(|x| {
                if self.is_on_line(x) || self.is_on_line(y) {
                    Self::GRID_SHADE
                } else {
                    row[x / self.zoom]
                }
            }));
        }
        shades
    }
}
