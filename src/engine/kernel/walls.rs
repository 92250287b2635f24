//! The base case at the edge of a bounded plane, where a last plane marks cells that stay empty.

use std::array::from_fn;

use super::Evolver;
use crate::engine::leaf::{Leaf, MAX_PLANES};

/// Up to three by three leaves, with an empty border.
type Patch = [[Leaf; 5]; 5];

impl Evolver {
    pub(super) fn evolve_within_walls(
        &mut self,
        all: &[[&Leaf; 4]],
        generations: u32,
        middles: &mut [Leaf],
    ) {
        let planes = all.len() - 1;
        let (quads, walls) = (&all[..planes], all[planes]);
        let is_empty = |leaves: &[&Leaf]| leaves.iter().all(|leaf| leaf.is_empty());
        middles[planes] = Leaf::middle(walls);
        match quads {
            _ if is_empty(quads.as_flattened()) => middles[..planes].fill(Leaf::EMPTY),
            _ if is_empty(&walls) => self.evolve_states(quads, generations, &mut middles[..planes]),
            [quad] => middles[0] = self.evolve_other(*quad, Some(walls), generations),
            _ => self.evolve_singly(quads, Some(walls), generations, &mut middles[..planes]),
        }
    }

    /// The kernels give only the middle of four leaves. So the square goes, a generation at a
    /// time, from two leaves a side to the three that overlap them, and back.
    pub(super) fn evolve_singly(
        &mut self,
        quads: &[[&Leaf; 4]],
        walls: Option<[&Leaf; 4]>,
        generations: u32,
        middles: &mut [Leaf],
    ) {
        let (planes, first_phase) = (quads.len(), self.phase);
        let all = quads.iter().copied().chain([walls.unwrap_or([&Leaf::EMPTY; 4])]);
        let mut patches = [0, 1].map(|_| vec![[[Leaf::EMPTY; 5]; 5]; planes + 1]);
        for (patch, quad) in patches[0].iter_mut().zip(all) {
            (0..4).for_each(|i| patch[1 + i / 2][1 + i % 2] = *quad[i]);
        }
        for generation in 0..generations as usize {
            let ([source, target], is_odd) = (&mut patches, generation % 2);
            let side = 3 - is_odd;
            for (row, column) in (0..side * side).map(|i| (i / side, i % side)) {
                let quads: [_; MAX_PLANES] = from_fn(|plane| {
                    quad_of(&source[plane.min(planes)], row + is_odd, column + is_odd)
                });
                let wall = Leaf::middle(quads[planes]);
                self.evolve_states(&quads[..planes], 1, &mut middles[..planes]);
                for (patch, next) in target.iter_mut().zip(&middles[..planes]) {
                    patch[1 + row][1 + column] = next.zip_with(&wall, |cells, wall| cells & !wall);
                }
                target[planes][1 + row][1 + column] = wall;
            }
            patches.swap(0, 1);
            self.phase = self.rule.phase_after(self.phase, 1);
        }
        self.phase = first_phase;
        for (middle, patch) in middles.iter_mut().zip(&patches[0]) {
            *middle = match generations % 2 {
                0 => Leaf::middle(quad_of(patch, 1, 1)),
                _ => patch[2][2],
            };
        }
    }
}

fn quad_of(patch: &Patch, row: usize, column: usize) -> [&Leaf; 4] {
    from_fn(|i| &patch[row + i / 2][column + i % 2])
}
