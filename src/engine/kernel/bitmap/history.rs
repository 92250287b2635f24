//! One generation of a bitmap under a History rule, or a Super rule that has no labels.
//!
//! There are no closures in the work: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{Bitmap, OWN};
use crate::engine::kernel::rows::{RowLookup, RowWork};

/// The planes of states 0 to 6.
const PLANES: usize = 3;

pub(super) struct WithHistory<'a> {
    pub bitmap: &'a mut Bitmap,
    /// The places in a 3x3 square from which a wall kills.
    pub neighbours: u16,
    pub effort: &'a mut usize,
}

impl RowWork for WithHistory<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: RowLookup>(self, lookup: &L) -> bool {
        let Self { bitmap, neighbours, effort } = self;
        let (rows, height, planes) = (bitmap.begin_step(), bitmap.height, bitmap.planes);
        for strip in 0..bitmap.strips {
            let source = &bitmap.previous[strip * planes * height..][..planes * height];
            let target = &mut bitmap.words[strip * planes * height..][..planes * height];
            // The first row to be written is empty now, as is the one above it.
            let (mut above, mut level, mut walls) = (lookup.triples(0), lookup.triples(0), [0; 3]);
            for y in rows.clone() {
                let below = lookup.triples(source[y + 1]);
                walls = [source[height + y + 1] & source[2 * height + y + 1], walls[0], walls[1]];
                let [odd, twos, fours] = [source[y], source[height + y], source[2 * height + y]];
                let live = lookup.next([above, level, below])
                    & !(walls[1] | odd & beside(walls, neighbours));
                let (marked, five) = ((fours | twos & odd) & !walls[1], fours & odd);
                let next = [
                    live,
                    live & marked & !five | !live & (odd | twos) & !marked,
                    live & five | !live & (marked | walls[1]),
                ];
                for plane in 0..planes {
                    target[plane * height + y] = if plane < PLANES { next[plane] & OWN } else { 0 };
                }
                (above, level) = (level, below);
            }
        }
        bitmap.end_step(rows, planes, effort)
    }
}

/// The cells of the middle row that have a neighbour in these rows, which are given from below.
#[inline(always)]
fn beside(rows: [u64; 3], neighbours: u16) -> u64 {
    let mut found = 0;
    if rows != [0; 3] {
        for bit in 0..9 {
            let row = rows[bit / 3];
            if neighbours >> bit & 1 == 1 {
                found |= [row >> 1, row, row << 1][bit % 3];
            }
        }
    }
    found
}

impl Bitmap {
    /// It must have more than three planes.
    pub(super) fn has_state_past_six(&self) -> bool {
        let height = self.height;
        self.words.chunks(self.strip_words()).any(|strip| {
            let is_seven = |y: usize| strip[y] & strip[height + y] & strip[2 * height + y] != 0;
            strip[PLANES * height..].iter().any(|&word| word != 0) || (0..height).any(is_seven)
        })
    }
}
