//! Notices when a few tiles of cells come back to an earlier state, as a closed machine's do.

use crate::engine::{CycleFinder, store::mix_rows};

/// More tiles would take too long to copy, and seldom repeat.
const MOST_TILES: usize = 16;
/// Most trials of the tiles end sooner, and so copy nothing.
const FIRST_LANDMARK: u64 = 512;

pub(super) struct Recurrence<T> {
    finder: CycleFinder<Landmark<T>>,
    /// Each cell's weight times the change in its state since the start, summed.
    hash: u64,
    generations: u64,
    period: Option<u64>,
}

struct Landmark<T> {
    tiles: Vec<Box<T>>,
    hash: u64,
    generations: u64,
}

impl<T: Clone + PartialEq> Recurrence<T> {
    pub fn new() -> Self {
        let finder = CycleFinder::from_step(FIRST_LANDMARK);
        Self { finder, hash: 0, generations: 0, period: None }
    }

    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Takes in the tiles after each generation, with the place, the old state and the new state of
    /// each cell that changed. Tiles are only ever added.
    #[inline(always)]
    pub fn visit(&mut self, tiles: &[Box<T>], changes: impl Iterator<Item = (u32, u8, u8)>) {
        if tiles.len() > MOST_TILES || self.period.is_some() {
            return;
        }
        for (place, old_state, state) in changes {
            let spread = mix_rows(place.into(), 0);
            let change = u64::from(state).wrapping_sub(old_state.into());
            self.hash = self.hash.wrapping_add((spread ^ spread >> 32).wrapping_mul(change));
        }
        self.generations += 1;
        let Self { finder, hash, generations, period } = self;
        if let Some(landmark) = finder.landmark()
            && landmark.hash == *hash
            && landmark.tiles == tiles
        {
            *period = Some(*generations - landmark.generations);
        }
        finder.step(|| Landmark { tiles: tiles.to_vec(), hash: *hash, generations: *generations });
    }
}
