//! The tree as a numbered list of squares down to 8x8, which is how Macrocell files hold it.

mod build;
mod list;

pub(crate) use build::MacrocellBuilder;

use super::Level;

/// Squares are numbered from 1 in the order given; 0 is an empty square of any level.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Macrocell {
    /// At most 8x8 cells: bit `8 * y + x`.
    Block {
        level: Level,
        cells: u64,
    },
    Branch {
        level: Level,
        children: [u32; 4],
    },
}
