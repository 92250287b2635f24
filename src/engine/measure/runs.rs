//! The cells that are not 0, in reading order.

use std::convert::Infallible;

use num_traits::ToPrimitive;

use super::low_bits;
use crate::engine::{
    Level, MAX_COORDINATE, Pattern, Point, Rect,
    leaf::{Leaf, MAX_PLANES},
    store::Node,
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
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        self.bands(corner).try_for_each(|band| {
            (0..Leaf::SIDE).try_for_each(|row| band.visit_row(row, &mut visit))
        })
    }

    /// The same runs, for a caller that cannot be called back.
    pub(in crate::engine) fn runs_from(
        &self,
        corner: &Point,
    ) -> impl Iterator<Item = Run> + use<'_> {
        self.bands(corner).flat_map(move |band| {
            (0..Leaf::SIDE).flat_map(move |row| {
                let mut runs = Vec::new();
                let mut visit = |run| {
                    runs.push(run);
                    Ok::<(), Infallible>(())
                };
                let Ok(()) = band.visit_row(row, &mut visit);
                runs
            })
        })
    }

    /// The rows of leaves, from the top.
    fn bands(&self, corner: &Point) -> impl Iterator<Item = Band<'_>> + use<'_> {
        let level = self.tree().level;
        // Positions wrap modulo 2^64 on the way down. Those of live cells fit, so they end up right.
        let start = &level.root_corner() - corner;
        let (nodes, top) = (vec![(low_bits(&start.x), self.root())], low_bits(&start.y));
        let mut pending = vec![Band { nodes, top, level }];
        std::iter::from_fn(move || {
            while let Some(band) = pending.pop_if(|band| band.level != Level::LEAF) {
                let halves = [1, 0].map(|row| band.half(row));
                pending.extend(halves.into_iter().filter(|half| !half.nodes.is_empty()));
            }
            pending.pop()
        })
    }
}

/// A row of nodes of one level.
struct Band<'a> {
    /// The nodes that are not empty, each with its left edge.
    nodes: Vec<(u64, Node<'a>)>,
    top: u64,
    level: Level,
}

impl<'a> Band<'a> {
    /// Row 0 or 1 of its nodes' children.
    fn half(&self, row: usize) -> Self {
        let level = self.level.below();
        let side = 1u64.unbounded_shl(level.get());
        let split = |&(left, node): &(u64, Node<'a>)| {
            let children = node.children();
            [(left, children[2 * row]), (left.wrapping_add(side), children[2 * row + 1])]
        };
        let nodes =
            self.nodes.iter().flat_map(split).filter(|(_, node)| !node.is_empty()).collect();
        Self { nodes, top: self.top.wrapping_add(row as u64 * side), level }
    }

    /// For a band of leaves.
    fn visit_row<E>(
        &self,
        row: usize,
        visit: &mut impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let y = self.top.wrapping_add(row as u64);
        let mut open: Option<Run> = None;
        for &(left, node) in &self.nodes {
            let mut rows = [0; MAX_PLANES];
            let rows = &mut rows[..if node.id().is_stack() { MAX_PLANES } else { 1 }];
            rows.iter_mut()
                .zip(node.planes())
                .for_each(|(bits, plane)| *bits = plane.leaf().row(row));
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
                    _ => open.replace(Run { x, y, length, state }).map_or(Ok(()), &mut *visit)?,
                }
            }
        }
        open.map_or(Ok(()), &mut *visit)
    }
}
