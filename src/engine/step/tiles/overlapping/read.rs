//! Measuring tiles, and turning them back into a pattern.

use super::OverlappingTiles;
use crate::engine::{
    Point, Rect,
    leaf::Leaf,
    store::{Halt, Worker},
    tree::PlacedLeaf,
};

impl OverlappingTiles {
    pub(super) fn two_state_population(&mut self) -> u64 {
        let grid = &mut self.grids[self.current];
        self.template.universe().backend.vectorise(
            #[inline(always)]
            || {
                let mut sum = 0;
                for (state, leaf) in grid.states.iter_mut().zip(&grid.leaves) {
                    if state.occupied && state.population == 0 {
                        state.population = leaf.population() as u16;
                    }
                    sum += u64::from(state.population);
                }
                sum
            },
        )
    }

    pub(super) fn two_state_bounds(&self) -> Option<Rect> {
        let grid = &self.grids[self.current];
        let occupied = || {
            let tiles = self.positions.iter().zip(&grid.leaves).zip(&grid.states);
            tiles.filter(|(_, state)| state.occupied).map(|(tile, _)| tile)
        };
        let (mut min, mut max) = ([i64::MAX; 2], [i64::MIN; 2]);
        for (position, _) in occupied() {
            min = [0, 1].map(|axis| min[axis].min(position[axis]));
            max = [0, 1].map(|axis| max[axis].max(position[axis]));
        }
        // For each axis, the tiles at either end laid over each other.
        let mut ends = [[Leaf::EMPTY; 2]; 2];
        for (position, leaf) in occupied() {
            for (axis, ends) in ends.iter_mut().enumerate() {
                for (end, at) in ends.iter_mut().zip([min[axis], max[axis]]) {
                    if position[axis] == at {
                        *end = end.zip_with(leaf, |a, b| a | b);
                    }
                }
            }
        }
        let [first, last] =
            [0, 1].map(|end| [ends[0][end].live_columns(), ends[1][end].live_rows()]);
        let corner = |tile: [i64; 2], lines: [u32; 2]| {
            let [x, y] = [0, 1]
                .map(|axis| 32 * tile[axis] + 16 * self.current as i64 + i64::from(lines[axis]));
            Point::new(x, y + 1)
        };
        (first[0] != 0).then(|| {
            Rect::spanning(
                corner(min, first.map(u32::trailing_zeros)),
                corner(max, last.map(u32::ilog2)),
            )
        })
    }

    pub(super) fn aligned_leaves(&self, worker: &mut Worker<'_>) -> Result<Vec<PlacedLeaf>, Halt> {
        let ([aligned, offset], planes) = (&self.grids, self.planes);
        let (mut placed, mut middles) = (Vec::new(), vec![Leaf::EMPTY; planes]);
        for (tile, &position) in self.positions.iter().enumerate().skip(1) {
            let id = match self.current {
                0 => worker.stack_of(&aligned.leaves[tile * planes..][..planes])?,
                _ => {
                    for (plane, middle) in middles.iter_mut().enumerate() {
                        *middle = Leaf::middle(offset.quad(aligned.overlaps[tile], plane, planes));
                    }
                    worker.stack_of(&middles)?
                }
            };
            placed.extend((!id.is_empty()).then_some(PlacedLeaf { position, id }));
        }
        Ok(placed)
    }
}
