//! A small pattern by itself, advanced a generation at a time, so that every phase is seen.
//!
//! Its frame is cut into upright strips, each a word wide. A word's first and last bits are copies
//! of the cells beside it, so each strip is advanced without the others.

mod history;
mod step;

use std::ops::Range;

pub(in crate::engine) use step::Stepper;

use crate::engine::{area::Area, leaf::Leaf};

const STRIP_WIDTH: usize = 62;
/// The bits of a word that are not copies.
const OWN: u64 = u64::MAX >> 2 << 1;
/// The empty cells around those that a frame is made for.
const MARGIN: i64 = 4;

#[derive(Clone)]
pub(in crate::engine) struct Bitmap {
    planes: usize,
    /// The top left cell of the frame.
    corner: [i64; 2],
    strips: usize,
    height: usize,
    /// By strip, then plane, then row.
    words: Vec<u64>,
    /// The last generation, once it has been advanced in this frame.
    previous: Vec<u64>,
    /// The rows of `previous` that may have a cell.
    previous_rows: Range<usize>,
    /// Around the cells of every state but 0.
    bounds: Area,
    /// The set bits of all planes.
    weight: u32,
}

impl Bitmap {
    /// A bitmap of a square that is not empty, given a leaf for each plane.
    pub fn of_leaves(corner: [i64; 2], leaves: &[Leaf]) -> Self {
        let any = leaves.iter().fold(Leaf::EMPTY, |any, leaf| any.zip_with(leaf, |a, b| a | b));
        let lines = [any.live_columns(), any.live_rows()];
        let [min, max] = [lines.map(u32::trailing_zeros), lines.map(u32::ilog2)];
        let within = Area { min: min.map(i64::from), end: max.map(|last| i64::from(last) + 1) };
        let mut bitmap = Self::blank(leaves.len(), within.moved(corner));
        for (plane, leaf) in leaves.iter().enumerate() {
            for y in min[1]..=max[1] {
                let place = [bitmap.bounds.min[0], corner[1] + i64::from(y)];
                bitmap.lay(plane, place, leaf.row(y as usize) >> min[0]);
            }
        }
        bitmap.copy_edges(0..bitmap.height);
        bitmap
    }

    /// The union of bitmaps that have no cell in common, in a new frame.
    pub fn union(first: &Self, others: &[&Self]) -> Self {
        let bounds = others.iter().fold(first.bounds, |bounds, other| bounds.joined(&other.bounds));
        let mut union = Self::blank(first.planes, bounds);
        for part in others.iter().chain([&first]) {
            for (plane, place) in part.places() {
                union.lay(plane, place, part.row(plane, place));
            }
        }
        union.copy_edges(0..union.height);
        union
    }

    fn blank(planes: usize, bounds: Area) -> Self {
        let [width, height] = bounds.grown([MARGIN; 2]).size();
        let strips = width.div_ceil(STRIP_WIDTH);
        let spare = [strips * STRIP_WIDTH - width, height / 2];
        let corner = [0, 1].map(|axis| bounds.min[axis] - MARGIN - spare[axis] as i64 / 2);
        let height = height + spare[1];
        let (words, previous_rows) = (vec![0; strips * planes * height], height..0);
        let previous = Vec::new();
        Self { planes, corner, strips, height, words, previous, previous_rows, bounds, weight: 0 }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// The number of cells in any state but 0.
    pub fn cell_count(&self) -> u32 {
        if self.planes == 1 {
            return self.weight;
        }
        let in_any_plane = |strip: &[u64], y: usize| {
            strip[y..].iter().step_by(self.height).fold(0, |any, word| any | word) & OWN
        };
        let strips = self.words.chunks(self.strip_words());
        strips
            .flat_map(|strip| (0..self.height).map(move |y| in_any_plane(strip, y).count_ones()))
            .sum()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.words[..])
    }

    pub fn translate(&mut self, offset: [i64; 2]) {
        self.corner = [0, 1].map(|axis| self.corner[axis] + offset[axis]);
        self.bounds = self.bounds.moved(offset);
    }

    /// How far it lies from `other`, if that has the same cells.
    #[inline(always)]
    pub fn offset_from(&self, other: &Self) -> Option<[i64; 2]> {
        if self.weight != other.weight || self.bounds.size() != other.bounds.size() {
            return None;
        }
        let [dx, dy] = [0, 1].map(|axis| self.bounds.min[axis] - other.bounds.min[axis]);
        self.places()
            .all(|(plane, [x, y])| self.row(plane, [x, y]) == other.row(plane, [x - dx, y - dy]))
            .then_some([dx, dy])
    }

    /// The planes and first cells of rows of a leaf's width that together cover the bounds.
    #[inline(always)]
    fn places(&self) -> impl Iterator<Item = (usize, [i64; 2])> + use<> {
        let Area { min: [left, top], end: [right, bottom] } = self.bounds;
        let (planes, mut next) = (self.planes, (0, [left, top]));
        std::iter::from_fn(move || {
            let place @ (plane, [x, y]) = next;
            next = match () {
                () if y + 1 < bottom => (plane, [x, y + 1]),
                () if x + (Leaf::SIDE as i64) < right => (plane, [x + Leaf::SIDE as i64, top]),
                () => (plane + 1, [left, top]),
            };
            (plane < planes).then_some(place)
        })
    }

    /// Adds its cells to each plane of the square with this corner.
    pub fn draw(&self, [left, top]: [i64; 2], leaves: &mut [Leaf]) {
        let Area { min, end } = self.bounds;
        let first = left.max(min[0]);
        for (plane, leaf) in leaves.iter_mut().enumerate() {
            for y in top.max(min[1])..end[1].min(top + Leaf::SIDE as i64) {
                *leaf.row_mut((y - top) as usize) |= self.row(plane, [first, y]) << (first - left);
            }
        }
    }

    /// The word that holds a cell of the frame, and how many of its own cells come before that.
    #[inline(always)]
    fn locate(&self, plane: usize, [x, y]: [i64; 2]) -> (usize, usize) {
        let (x, y) = ((x - self.corner[0]) as usize, (y - self.corner[1]) as usize);
        ((x / STRIP_WIDTH * self.planes + plane) * self.height + y, x % STRIP_WIDTH)
    }

    /// The distance from one strip's words to the next strip's.
    #[inline(always)]
    fn strip_words(&self) -> usize {
        self.planes * self.height
    }

    #[inline(always)]
    fn row(&self, plane: usize, first: [i64; 2]) -> u32 {
        let (word, before) = self.locate(plane, first);
        let east = self.words.get(word + self.strip_words()).unwrap_or(&0);
        ((self.words[word] & OWN) >> 1 >> before | east >> 1 << (STRIP_WIDTH - before)) as u32
    }

    fn lay(&mut self, plane: usize, first: [i64; 2], row: u32) {
        let ((word, before), cells) = (self.locate(plane, first), u64::from(row));
        self.words[word] |= cells << 1 << before & OWN;
        if let rest @ 1.. = cells >> (STRIP_WIDTH - before) {
            let east = word + self.strip_words();
            self.words[east] |= rest << 1;
        }
        self.weight += row.count_ones();
    }

    /// Gives each word of these rows its copies of the cells beside it. It must have none.
    #[inline(always)]
    fn copy_edges(&mut self, rows: Range<usize>) {
        let (height, strip_words) = (self.height, self.strip_words());
        for column in 0..(self.strips - 1) * self.planes {
            let (west, east) = self.words[column * height..].split_at_mut(strip_words);
            for (west, east) in west[rows.clone()].iter_mut().zip(&mut east[rows.clone()]) {
                (*west, *east) = (*west | *east >> 1 << 63, *east | *west << 1 >> 63);
            }
        }
    }
}
