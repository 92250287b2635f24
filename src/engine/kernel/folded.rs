//! Conway's rule for processors whose registers cannot hold a whole square.
//!
//! The square is folded along its middle, and a row of the north half shares a register with its
//! mirror image in the south. The rule is symmetric, so both go the same way. Each generation then
//! runs outwards from the fold with three rows at hand, and stops a row sooner than the last, since
//! those further out can no longer reach the result. That saves a third in AVX2.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::lanes::{Gates, RowSum};
use crate::engine::leaf::Leaf;

/// The rows at one distance from the fold, in each of so many squares.
pub(super) trait Folded<const SQUARES: usize>: Gates {
    /// The rows at `index`, `index + 8`, `index + 16` and `index + 24`.
    fn gather(quads: &[[&Leaf; 4]; SQUARES], index: usize) -> [Self; 4];
    /// Rows `index`, `index + 8` and so on of each middle. The first two are the northern rows of
    /// their registers, and the others the southern.
    fn middles(rows: [Self; 4]) -> [[u32; 4]; SQUARES];
    /// North and south change places.
    fn across_fold(self) -> Self;
}

#[inline(always)]
pub(super) fn life<V: Folded<SQUARES>, const SQUARES: usize>(
    quads: &[[&Leaf; 4]; SQUARES],
    generations: u32,
    middles: &mut [Leaf; SQUARES],
) {
    const KEPT: usize = Leaf::SIDE / 2;
    let mut rows = [V::gather(quads, 0)[0]; Leaf::SIDE];
    for index in 0..8 {
        [rows[index], rows[index + 8], rows[index + 16], rows[index + 24]] =
            V::gather(quads, index);
    }
    for end in (KEPT..Leaf::SIDE.min(KEPT + generations as usize)).rev() {
        let (mut row, mut level) = (rows[0], RowSum::of(rows[0]));
        let mut inner = RowSum { ones: level.ones.across_fold(), twos: level.twos.across_fold() };
        // Two rows at a time, so that the sums change roles without being moved.
        for y in (0..end - 1).step_by(2) {
            let (outer, next_row) = (RowSum::of(rows[y + 1]), rows[y + 1]);
            rows[y] = V::life(row, [inner, level, outer]);
            (row, inner) = (rows[y + 2], outer);
            let further = RowSum::of(row);
            rows[y + 1] = V::life(next_row, [level, outer, further]);
            level = further;
        }
        if end % 2 == 1 {
            rows[end - 1] = V::life(row, [inner, level, RowSum::of(rows[end])]);
        }
    }
    for index in 0..8 {
        let kept = V::middles([rows[15 - index], rows[7 - index], rows[index], rows[8 + index]]);
        for square in 0..SQUARES {
            middles[square].interleaved.as_chunks_mut().0[index] = kept[square];
        }
    }
}
