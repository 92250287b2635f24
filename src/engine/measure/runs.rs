//! The cells that are not 0, in reading order.

use num_traits::ToPrimitive;

use super::low_bits;
use crate::engine::{
    Level, MAX_COORDINATE, Pattern, Point, Rect,
    leaf::{Leaf, MAX_PLANES},
    store::{Id, Nodes},
};

/// Consecutive cells of one state in a row, counted from the corner of the pattern's full bounds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
    pub state: u8,
}

impl Rect {
    /// The width and height, if the rectangle is small enough to be listed as runs.
    pub(crate) fn flat_size(&self) -> Option<[u64; 2]> {
        let fit =
            |length: num_bigint::BigUint| length.to_u64().filter(|&n| n < MAX_COORDINATE as u64);
        Some([fit(self.width())?, fit(self.height())?])
    }
}

impl Pattern {
    /// Visits each longest run, top row first. `corner` is that of the full bounds, which must have a
    /// `flat_size`.
    pub(crate) fn try_for_each_run<E>(
        &self,
        corner: &Point,
        visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let tree = self.tree();
        // Positions wrap modulo 2^64 on the way down. Those of live cells fit, so they end up right.
        let start = &tree.level.root_corner() - corner;
        let mut lister = Lister { nodes: self.nodes(), visit };
        lister.band(&[(low_bits(&start.x), tree.id)], low_bits(&start.y), tree.level)
    }
}

struct Lister<'a, F> {
    nodes: &'a Nodes,
    visit: F,
}

impl<E, F: FnMut(Run) -> Result<(), E>> Lister<'_, F> {
    /// `band` is a row of nodes, each with its left edge.
    fn band(&mut self, band: &[(u64, Id)], top: u64, level: Level) -> Result<(), E> {
        if level == Level::LEAF {
            return (0..Leaf::SIDE).try_for_each(|row| self.row(band, top, row));
        }
        let half = 1u64.unbounded_shl(level.below().get());
        for (first, top) in [(0, top), (2, top.wrapping_add(half))] {
            let split = |&(left, id): &(u64, Id)| {
                let children = self.nodes.children(id);
                [(left, children[first]), (left.wrapping_add(half), children[first + 1])]
            };
            let halves: Vec<_> =
                band.iter().flat_map(split).filter(|(_, id)| !id.is_empty()).collect();
            if !halves.is_empty() {
                self.band(&halves, top, level.below())?;
            }
        }
        Ok(())
    }

    fn row(&mut self, band: &[(u64, Id)], top: u64, row: usize) -> Result<(), E> {
        let y = top.wrapping_add(row as u64);
        let mut open: Option<Run> = None;
        for &(left, id) in band {
            let planes = self.nodes.planes(id);
            let planes = &planes[..if id.is_stack() { planes.len() } else { 1 }];
            let mut rows = [0; MAX_PLANES];
            rows.iter_mut()
                .zip(planes)
                .for_each(|(bits, &plane)| *bits = self.nodes.leaf(plane).row(row));
            let rows = &rows[..planes.len()];
            let mut bits = u64::from(rows.iter().fold(0, |all, plane| all | plane));
            while bits != 0 {
                let start = bits.trailing_zeros();
                let (mut state, mut alike) = (0, bits >> start);
                for &plane in rows.iter().rev() {
                    let (plane, bit) = (u64::from(plane >> start), plane >> start & 1);
                    (state, alike) =
                        (state << 1 | bit as u8, alike & if bit == 1 { plane } else { !plane });
                }
                let length = alike.trailing_ones();
                bits &= u64::MAX << (start + length);
                let (x, length) = (left.wrapping_add(start.into()), length.into());
                match &mut open {
                    Some(run) if run.x + run.length == x && run.state == state => {
                        run.length += length
                    }
                    _ => {
                        open.replace(Run { x, y, length, state }).map_or(Ok(()), &mut self.visit)?
                    }
                }
            }
        }
        open.map_or(Ok(()), &mut self.visit)
    }
}
