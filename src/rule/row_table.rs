//! A two-state rule as 64 bytes, for the kernels' byte shuffles.

use std::array::from_fn;

use super::table::{Table, bit_of};

/// A *triple* is three cells of a row, with the western one lowest. The triples above and level
/// with a cell pick a byte, as `above + 8 * level`, and the one below picks its bit.
#[derive(Clone)]
pub(crate) struct RowTable(pub [u8; 64]);

impl RowTable {
    pub(super) fn new(table: &Table) -> Self {
        let square = |triples: usize| {
            let live = (0..9).filter(|i| triples >> i & 1 == 1);
            live.map(|i| bit_of((i % 3 - 1, i / 3 - 1))).sum()
        };
        let bit =
            |byte: usize, below: usize| u8::from(table.get(square(byte + 64 * below))) << below;
        Self(from_fn(|byte| (0..8).map(|below| bit(byte, below)).sum()))
    }

    #[inline(always)]
    pub fn next_state(&self, [above, level, below]: [usize; 3]) -> bool {
        self.0[above + 8 * level] >> below & 1 == 1
    }
}
