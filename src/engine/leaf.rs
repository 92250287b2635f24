//! The 32x32 bitmaps at the bottom of the tree.

use std::{array, hint::black_box};

use crate::rule::Symmetry;

/// A state has at most this many bits.
pub(super) const MAX_PLANES: usize = 8;

/// One bit for each cell of a square. In each row, bit `x` is column `x`.
///
/// Rows are stored in the order 0, 8, 16, 24, 1, 9 and so on. The kernels keep rows that are
/// eight apart in one vector, so that a row's neighbours are simply the adjacent vectors.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    pub interleaved: [u32; Self::SIDE],
}

impl Leaf {
    pub const SIDE: usize = 32;
    pub const EMPTY: Self = Self { interleaved: [0; Self::SIDE] };

    pub fn from_rows(mut row: impl FnMut(usize) -> u32) -> Self {
        Self { interleaved: array::from_fn(|slot| row(Self::row_in(slot))) }
    }

    /// The row that is stored in a slot of `interleaved`.
    #[inline(always)]
    pub fn row_in(slot: usize) -> usize {
        slot % 4 * 8 + slot / 4
    }

    /// A bit for each slot that has a live cell.
    #[inline(always)]
    pub fn live_slots(&self) -> u32 {
        (0..Self::SIDE)
            .fold(0, |slots, slot| slots | u32::from(self.interleaved[slot] != 0) << slot)
    }

    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.interleaved[y % 8 * 4 + y / 8]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.interleaved[y % 8 * 4 + y / 8]
    }

    /// A bit for each column that has a live cell.
    #[inline]
    pub fn live_columns(&self) -> u32 {
        self.interleaved.iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that has a live cell.
    pub fn live_rows(&self) -> u32 {
        (0..Self::SIDE).fold(0, |rows, y| rows | u32::from(self.row(y) != 0) << y)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live_columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        let pairs = self.interleaved.as_chunks().0.iter();
        pairs.map(|&[a, b]| (u64::from(a) | u64::from(b) << 32).count_ones()).sum()
    }

    pub fn zip_with(&self, other: &Self, merge: impl Fn(u32, u32) -> u32) -> Self {
        Self { interleaved: array::from_fn(|i| merge(self.interleaved[i], other.interleaved[i])) }
    }

    /// The leaf whose corner is at `(x, y)` within four leaves in reading order.
    pub fn window(quad: [&Self; 4], x: usize, y: usize) -> Self {
        Self::from_rows(|row| {
            let (west, row) = ((y + row) / Self::SIDE * 2, (y + row) % Self::SIDE);
            ((u64::from(quad[west].row(row)) | u64::from(quad[west + 1].row(row)) << 32) >> x)
                as u32
        })
    }

    /// The window in the middle of four leaves.
    #[inline(always)]
    pub fn middle(quad: [&Self; 4]) -> Self {
        let interleaved = array::from_fn(|slot| {
            let (west, source) = (slot & 2, slot ^ 2);
            quad[west].interleaved[source] >> 16 | quad[west + 1].interleaved[source] << 16
        });
        Self { interleaved }
    }

    pub fn oriented(&self, symmetry: Symmetry) -> Self {
        let source = if symmetry.swap_axes { self.transposed() } else { *self };
        Self::from_rows(|y| {
            let row = source.row(if symmetry.flip_y { Self::SIDE - 1 - y } else { y });
            if symmetry.flip_x { row.reverse_bits() } else { row }
        })
    }

    fn transposed(&self) -> Self {
        Self::from_rows(|y| (0..Self::SIDE).fold(0, |row, x| row | (self.row(x) >> y & 1) << x))
    }
}

/// A derived comparison calls `memcmp`, which takes longer than a generation of the kernel.
impl PartialEq for Leaf {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.interleaved.iter().zip(&other.interleaved);
        let differences = pairs.fold(0, |differences, (a, b)| differences | a ^ b);
        // Rust 1.95 fails to compile the whole comparison to WebAssembly's vectors.
        0 == if cfg!(target_family = "wasm") { black_box(differences) } else { differences }
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
