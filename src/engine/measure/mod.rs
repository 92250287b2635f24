//! Reading a pattern. Nothing here takes a lock or makes a node, so it never waits for a step or
//! a collection.

mod blend;
mod bounds;
mod contents;
mod population;
mod raster;
mod runs;

pub(crate) use blend::Ink;
use num_bigint::BigInt;
pub use raster::{Raster, Viewport};
pub(crate) use runs::Run;

use super::{Level, Pattern, Point, store::Node};

impl Pattern {
    /// Whether a cell is live.
    pub fn is_alive(&self, cell: &Point) -> bool {
        self.rule().is_live(self.state(cell))
    }

    /// A cell's state.
    pub fn state(&self, cell: &Point) -> u8 {
        let position = [cell.x.clone(), &cell.y - 1];
        let [x, y] = position.each_ref().map(|value| low_bits(value) as usize % 32);
        let leaf = self.node_at(Level::LEAF, &position.map(|value| value >> Level::LEAF.get()));
        let planes = leaf.planes().rev();
        planes.fold(0, |state, plane| state << 1 | (plane.leaf().row(y) >> x & 1) as u8)
    }

    /// The leaf at a position counted in leaves from the middle of the tree.
    pub(super) fn leaf_at(&self, position: [i64; 2]) -> Node<'_> {
        match self.is_blank() {
            true => self.root(),
            false => self.node_at(Level::LEAF, &position.map(BigInt::from)),
        }
    }

    /// The node at a position counted in nodes of its level from the middle of the tree. The
    /// level must be below the root's.
    fn node_at(&self, level: Level, position: &[BigInt; 2]) -> Node<'_> {
        let tree = self.tree();
        let depth = u64::from(tree.level.get() - level.get());
        let path = position
            .each_ref()
            .map(|value| (value + (BigInt::from(1) << (depth - 1))).to_biguint());
        let [Some(x), Some(y)] = path else { return self.root().emptied() };
        if x.bits().max(y.bits()) > depth {
            return self.root().emptied();
        }
        (0..depth).rev().fold(self.root(), |node, bit| {
            node.children()[2 * usize::from(y.bit(bit)) + usize::from(x.bit(bit))]
        })
    }
}

/// The value modulo 2^64.
fn low_bits(value: &BigInt) -> u64 {
    let magnitude = value.iter_u64_digits().next().unwrap_or(0);
    if *value < BigInt::ZERO { magnitude.wrapping_neg() } else { magnitude }
}
