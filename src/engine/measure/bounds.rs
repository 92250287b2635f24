//! The bounding box of the live cells.

use num_bigint::{BigInt, BigUint};

use crate::engine::{Level, Pattern, Point, Rect};

impl Pattern {
    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let corner = self.tree().level.root_corner();
        let extreme = |side| &corner + &Point::new(self.edge(0, side), self.edge(1, side));
        Some(Rect::spanning(extreme(0), extreme(1)))
    }

    /// The first (`side` 0) or last (1) live line on an axis, from the root's corner. It descends
    /// with the distinct nodes of the outermost occupied strip, so repetition costs nothing.
    fn edge(&self, axis: usize, side: usize) -> BigInt {
        let (nodes, tree) = (self.nodes(), self.tree());
        let (mut strip, mut next) = (vec![tree.id], Vec::new());
        let mut offset = BigUint::ZERO;
        for bit in (Level::LEAF.get()..tree.level.get()).rev() {
            for half in [side, 1 - side] {
                let quadrants = [0, 1].map(|along| half << axis | along << (1 - axis));
                let children =
                    strip.iter().flat_map(|&id| quadrants.map(|i| nodes.children(id)[i]));
                next.extend(children.filter(|child| !child.is_empty()));
                if !next.is_empty() {
                    offset.set_bit(bit.into(), half == 1);
                    break;
                }
            }
            next.sort_unstable();
            next.dedup();
            strip.clear();
            strip.append(&mut next);
        }
        let leaves = strip.iter().map(|&id| nodes.leaf(id));
        let lines = leaves.fold(0, |lines, leaf| {
            lines | if axis == 0 { leaf.live_columns() } else { leaf.live_rows() }
        });
        (offset + if side == 0 { lines.trailing_zeros() } else { lines.ilog2() }).into()
    }
}
