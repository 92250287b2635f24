//! A view with any centre and any zoom, for pictures that whole pixels a cell would not serve.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::shape::Shape;
use crate::{
    engine::{Point, Rect, Viewport},
    format::viewer::{Place, place_of},
};

/// LifeViewer fits no closer.
const MAX_FIT_ZOOM: f64 = 32.0;
/// The share of a view that fitted cells take up.
const FILL: f64 = 0.86;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Shot {
    pub centre: Place,
    /// Pixels across a cell.
    pub zoom: f64,
}

/// The top left and the bottom right corner of some cells.
pub(crate) type Extent = [Place; 2];

pub(crate) fn extent_of(cells: &Rect, origin: &Point) -> Extent {
    [place_of(&(cells.min() - origin)), place_of(&(cells.max() - origin)).map(|line| line + 1.0)]
}

impl Shot {
    /// Shows all of an extent in a view of `size` pixels.
    pub fn fitting([min, max]: Extent, size: [f64; 2], shape: Shape) -> Self {
        let [width, height] = [0, 1].map(|axis| (max[axis] - min[axis]).max(1.0));
        let zoom_as = |shape: Shape| {
            let needed = [width + height * shape.slant(), height * shape.row_pitch()];
            (FILL * (size[0] / needed[0]).min(size[1] / needed[1])).min(MAX_FIT_ZOOM)
        };
        // Cells that are too small for their shape are squares, which may then need less room or more.
        let zoom = match shape.seen_at(zoom_as(shape)) {
            Shape::Square => zoom_as(shape).min(zoom_as(Shape::Square)),
            _ => zoom_as(shape),
        };
        Self { centre: [0, 1].map(|axis| min[axis].midpoint(max[axis])), zoom }
    }

    /// Part of the way to another. The zoom goes by its logarithm.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            centre: [0, 1]
                .map(|axis| self.centre[axis] + (other.centre[axis] - self.centre[axis]) * share),
            zoom: self.zoom * (other.zoom / self.zoom).powf(share),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Lens {
    pub shot: Shot,
    /// In pixels.
    pub size: [f64; 2],
    /// As it is seen at this zoom.
    pub shape: Shape,
}

impl Lens {
    pub fn new(shot: Shot, size: [f64; 2], shape: Shape) -> Self {
        Self { shot, size, shape: shape.seen_at(shot.zoom) }
    }

    /// In pixels from the top left.
    pub fn position_of(&self, place: Place) -> [f64; 2] {
        let Shot { centre, zoom } = self.shot;
        let offset = self.shape.to_screen([0, 1].map(|axis| place[axis] - centre[axis]));
        [0, 1].map(|axis| self.size[axis] / 2.0 + offset[axis] * zoom)
    }

    pub fn place_at(&self, position: [f64; 2]) -> Place {
        let Shot { centre, zoom } = self.shot;
        let offset =
            self.shape.to_plane([0, 1].map(|axis| (position[axis] - self.size[axis] / 2.0) / zoom));
        [0, 1].map(|axis| centre[axis] + offset[axis])
    }

    /// A viewport that covers the view, and this lens with its places counted from that viewport's
    /// first cell. Its own are counted from `origin`.
    pub fn covering(&self, origin: &Point) -> (Viewport, Self) {
        let shift = (-self.shot.zoom.log2()).ceil().max(0.0) as u32;
        let side = f64::from(shift).exp2();
        let [min, max] = [[0.0; 2], self.size].map(|corner| self.place_at(corner));
        let [x, y] = min.map(|line| BigInt::from_f64((line - 1.0).floor()).unwrap_or_default());
        let corner = Viewport::pixel_of(&(origin + &Point { x, y }), shift);
        let first = Point::new(&corner.x << shift, ((&corner.y - 1) << shift) + 1);
        let start = place_of(&(&first - origin));
        let [width, height] =
            [0, 1].map(|axis| ((max[axis] - start[axis]) / side + 2.0).min(16_384.0) as u16);
        let shot =
            Shot { centre: [0, 1].map(|axis| self.shot.centre[axis] - start[axis]), ..self.shot };
        let lens = Self { shot, shape: self.shape.counted_from(&first), ..*self };
        (Viewport { corner, shift, width: width.max(1), height: height.max(1) }, lens)
    }
}
