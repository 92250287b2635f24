//! Fitting a rectangle of cells into a picture.

use num_traits::ToPrimitive;

use crate::engine::{Pattern, Point, Rect, Viewport};

const MAX_CELL_PIXELS: usize = 64;
/// From this size up, cells are parted by a line.
const RULED_FROM_PIXELS: usize = 6;

pub(crate) struct Framing {
    pub(super) viewport: Viewport,
    /// The side, in picture pixels, of each of the viewport's.
    pub(super) zoom: usize,
    pub size: [u16; 2],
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
        Self { viewport: Viewport { corner, shift, width, height }, zoom, size }
    }

    /// A picture of `rect`'s own shape, at most `longest` pixels a side.
    pub fn snug(rect: &Rect, longest: u16) -> Self {
        let Self { viewport: Viewport { shift, .. }, zoom, .. } = Self::new(rect, [longest; 2]);
        let span = &Viewport::pixel_of(rect.max(), shift) - &Viewport::pixel_of(rect.min(), shift);
        let pixels = |span: num_bigint::BigInt| ((span + 1u8) * zoom).to_u16().unwrap_or(longest);
        Self::new(rect, [pixels(span.x), pixels(span.y)])
    }

    /// Whether a column or a row of the picture is a line between cells.
    pub(super) fn is_on_line(&self, position: usize) -> bool {
        self.zoom >= RULED_FROM_PIXELS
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
