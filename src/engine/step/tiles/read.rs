//! Measuring tiles, and turning them back into a pattern.

use num_bigint::BigUint;

use super::{State, Tiles};
use crate::engine::{Error, Pattern, Point, Rect, leaf::Leaf, tree::PlacedLeaf};

impl Tiles {
    /// Only then can they be measured as they are.
    pub fn has_two_states(&self) -> bool {
        self.planes == 1
    }

    pub fn population(&mut self) -> u64 {
        let grid = &mut self.grids[self.current];
        let count = |(state, leaf): (&mut State, &Leaf)| {
            if state.occupied && state.population == 0 {
                state.population = leaf.population() as u16;
            }
            u64::from(state.population)
        };
        grid.states.iter_mut().zip(&grid.leaves).map(count).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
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
        let (mut first, mut last) = ([0; 2], [0; 2]);
        for (position, leaf) in occupied() {
            for axis in (0..2).filter(|&axis| [min[axis], max[axis]].contains(&position[axis])) {
                let lines = if axis == 0 { leaf.live_columns() } else { leaf.live_rows() };
                first[axis] |= if position[axis] == min[axis] { lines } else { 0 };
                last[axis] |= if position[axis] == max[axis] { lines } else { 0 };
            }
        }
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

    pub fn store(&mut self, generation: &BigUint) -> Result<Pattern, Error> {
        let ([aligned, offset], planes) = (&self.grids, self.planes);
        let pattern = self.template.derive(|worker| {
            let (mut placed, mut middles) = (Vec::new(), vec![Leaf::EMPTY; planes]);
            for (tile, &position) in self.positions.iter().enumerate().skip(1) {
                let id = match self.current {
                    0 => worker.stack_of(&aligned.leaves[tile * planes..][..planes])?,
                    _ => {
                        for (plane, middle) in middles.iter_mut().enumerate() {
                            *middle =
                                Leaf::middle(offset.quad(aligned.overlaps[tile], plane, planes));
                        }
                        worker.stack_of(&middles)?
                    }
                };
                placed.extend((!id.is_empty()).then_some(PlacedLeaf { position, id }));
            }
            worker.assemble(&mut placed)
        });
        pattern?.with_generation(generation.clone())
    }
}
