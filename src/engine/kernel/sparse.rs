//! The base case by table, looking only where cells have just changed. A rule that is not decided
//! by counts makes a circuit of about a hundred gates, and this is quicker where little is alive.

use std::array::from_fn;

use crate::{
    engine::leaf::{Leaf, set_bits},
    rule::Flips,
};

/// Above this population the circuit wins.
const MOST_CELLS: u32 = 400;

pub(super) fn suits(quad: [&Leaf; 4]) -> bool {
    quad.iter().map(|leaf| leaf.population()).sum::<u32>() <= MOST_CELLS
}

pub(super) fn evolve(quad: [&Leaf; 4], generations: u32, flips: &Flips) -> Leaf {
    let mut cells: [u64; 64] = from_fn(|y| {
        let [west, east] = [0, 1].map(|side| u64::from(quad[y / 32 * 2 + side].row(y % 32)));
        west | east << 32
    });
    // Empty space is stable, so at first the live cells are the ones that matter.
    let mut changed = cells;
    let mut changed_rows = (0..64).fold(0, |rows, y| rows | u64::from(cells[y] != 0) << y);
    for later in (0..generations).rev() {
        // The 4x4 squares, by their first line, whose middles can still reach the result.
        let useful = (u64::MAX << (14 - later.min(14))) & (u64::MAX >> (17 - later));
        let mut flipped = [0; 64];
        for y in squares_over(std::mem::take(&mut changed_rows), useful) {
            let columns = changed[y..y + 4].iter().fold(0, |columns, row| columns | row);
            let rows: [u64; 4] = from_fn(|row| cells[y + row]);
            let (mut upper, mut lower) = (0, 0);
            for x in squares_over(columns, useful) {
                let square =
                    (0..4).fold(0, |square, row| square | (rows[row] >> x & 15) << (4 * row));
                upper |= flips.of(square) << x;
                lower |= flips.of(square >> 4) << x;
            }
            (flipped[y + 1], flipped[y + 2]) = (upper, lower);
            changed_rows |= (u64::from(upper != 0) << 1 | u64::from(lower != 0) << 2) << y;
        }
        cells = from_fn(|y| cells[y] ^ flipped[y]);
        changed = flipped;
    }
    Leaf::from_rows(|y| (cells[y + 16] >> 16) as u32)
}

/// Squares start on even lines. These are the useful ones that cover any of `lines`.
#[inline]
fn squares_over(lines: u64, useful: u64) -> impl Iterator<Item = usize> {
    let pairs = lines | lines >> 1;
    set_bits((pairs | pairs >> 2) & useful & 0x5555_5555_5555_5555)
}
