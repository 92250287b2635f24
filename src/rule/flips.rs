//! A rule as a table for two cells at a time.

use std::array::from_fn;

use super::table::{CENTRE, Table};

pub(crate) struct Flips(Box<[u8; 1 << 12]>);

impl Flips {
    pub(super) fn new(table: &Table) -> Self {
        let flip = |rows: usize, column: usize| {
            let cell = |i: usize| (rows >> (i / 3 * 4 + i % 3 + column - 1) & 1) as u16;
            let square = (0..9).fold(0, |square, i| square << 1 | cell(i));
            u8::from(table.get(square) != (square & CENTRE != 0)) << column
        };
        Self(Box::new(from_fn(|rows| flip(rows, 1) | flip(rows, 2))))
    }

    /// Which of the middle two cells change, as bits 1 and 2. The low 12 bits of `rows` are three
    /// rows of four cells in reading order.
    #[inline]
    pub fn of(&self, rows: u64) -> u64 {
        self.0[rows as usize % self.0.len()].into()
    }
}
