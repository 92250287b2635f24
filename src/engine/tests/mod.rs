//! Seeded comparisons of the engine with a naive simulator.

mod budget;
mod editing;
pub(crate) mod naive;
mod stepping;

use std::num::NonZeroUsize;

use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

use super::{Kernel, Options, Pattern, Universe};
use naive::Cells;

pub(crate) struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// From `-reach` to `reach`.
    pub fn within(&mut self, reach: i64) -> i64 {
        self.below(2 * reach as usize + 1) as i64 - reach
    }

    /// A few random blobs, some of them across the edges of leaves.
    pub fn cells(&mut self, blobs: usize, reach: i64) -> Cells {
        let mut cells = Cells::new();
        for _ in 0..blobs {
            let (x, y, radius) = (self.within(reach), self.within(reach), 1 + self.below(9) as i64);
            cells.extend(
                (0..2 * radius * radius)
                    .map(|_| (x + self.within(radius), y + self.within(radius))),
            );
        }
        cells
    }
}

pub(crate) fn universe_with(memory: usize, threads: usize) -> Universe {
    let options =
        Options { memory: Some(memory), threads: NonZeroUsize::new(threads), kernel: Kernel::Auto };
    Universe::with_options(&options).unwrap()
}

pub(crate) fn universe() -> Universe {
    universe_with(32 << 20, 2)
}

pub(crate) fn pattern_of(universe: &Universe, cells: &Cells) -> Pattern {
    Pattern::from_cells(universe, cells.iter().copied()).unwrap()
}

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    let mut cells = Cells::new();
    if let Some(bounds) = pattern.bounds() {
        let [left, top] =
            [&bounds.min().x, &bounds.min().y].map(|edge| i64::try_from(edge).unwrap());
        let listed = pattern.try_for_each_run(bounds.min(), |run| {
            cells
                .extend((run.x..run.x + run.length).map(|x| (left + x as i64, top + run.y as i64)));
            Ok::<_, ()>(())
        });
        listed.unwrap();
    }
    cells
}
