//! The tree as a numbered list of squares, which is how Macrocell files hold it.

mod build;
mod list;

pub(crate) use build::MacrocellBuilder;

use super::Level;

/// Squares are numbered from 1 in the order given; 0 is an empty square of any level.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Macrocell {
    /// 8x8 cells of two states: bit `8 * y + x`.
    Block(u64),
    /// 2x2 cells, in reading order.
    States([u8; 4]),
    Branch {
        level: Level,
        children: [u32; 4],
    },
}
