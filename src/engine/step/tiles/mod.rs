//! A pattern as a flat set of tiles, stepped directly where hashing would not save time.
//!
//! The rule decides the [`Layout`]. In each, what does not change is not computed.

mod atlas;
mod cells;
mod evolution;
mod extent;
mod lockstep;
mod overlapping;
mod recurrence;
mod staggered;
#[cfg(test)]
pub(super) mod tests;

use std::time::Duration;

use cells::CellTiles;
pub(super) use evolution::TileEvolution;
pub(super) use extent::Extent;
use overlapping::OverlappingTiles;
use staggered::StaggeredTiles;

use crate::{
    engine::{
        Error, Pattern, Rect,
        kernel::StaggeredKernel,
        store::{Halt, Worker},
        tree::PlacedLeaf,
    },
    rule::{Program, Rule, Transition},
};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Layout {
    /// Leaves on two grids, for the base case.
    Overlapping,
    /// Blocks of 16x16 cells, for two states under any rule but Conway's and Margolus rules.
    Staggered,
    /// A byte for each cell, for a decision diagram.
    Cells,
}

impl Layout {
    pub fn of(rule: &Rule) -> Self {
        match rule.program(|| false) {
            Program::Diagram(_) if !rule.has_walls() => Self::Cells,
            // Its gates are so few that keeping a square in registers is worth computing it thrice.
            Program::TwoState(Transition::Life) => Self::Overlapping,
            _ if StaggeredKernel::can_run(rule) => Self::Staggered,
            _ => Self::Overlapping,
        }
    }

    pub fn cut(self, pattern: &Pattern, extent: Extent) -> Result<Box<dyn Tiles>, NoRoom> {
        Ok(match self {
            Self::Overlapping => Box::new(OverlappingTiles::new(pattern, extent)?),
            Self::Staggered => Box::new(StaggeredTiles::new(pattern)?),
            Self::Cells => Box::new(CellTiles::new(pattern)?),
        })
    }

    /// The seconds that a generation takes on one thread, once what is still has gone to sleep.
    pub fn try_out(self, pattern: &Pattern, extent: Extent) -> Option<f64> {
        /// A shorter trial would mostly time the clock, and the loading of code.
        const SHORTEST: Duration = Duration::from_micros(12);
        const GENERATIONS: [u32; 5] = [1, 4, 16, 64, 256];
        /// A coarse clock can make the tiles look free.
        const LEAST_PER_UNIT: f64 = 4e-9;
        let clock = &pattern.universe().clock;
        let (began, mut tiles) = (clock.now(), self.cut(pattern, extent).ok()?);
        let mut time = |generations| {
            let start = clock.now();
            (tiles.advance(generations, 1) == generations).then(|| clock.since(start))
        };
        time(if self == Self::Cells { 1 } else { 3 })?;
        let (enough, mut seconds) = (SHORTEST.max(clock.since(began) / 8), 0.0);
        for generations in GENERATIONS {
            let took = time(generations)?;
            seconds = took.as_secs_f64() / f64::from(generations);
            if took >= enough {
                // The first time may have gone to loading code and making tiles.
                seconds = seconds.min(time(generations)?.as_secs_f64() / f64::from(generations));
                break;
            }
        }
        Some(seconds.max(LEAST_PER_UNIT * (tiles.activity() + 1) as f64))
    }
}

/// The tiles would take too much of the budget.
#[derive(Debug)]
pub(super) struct NoRoom;

pub(super) trait Tiles: Send + Sync {
    /// Gives the generations done. They fall short only for want of memory, and then only
    /// reading the cells is left.
    fn advance(&mut self, generations: u32, threads: usize) -> u32;

    /// The leaves that are not empty.
    fn leaves(&self, worker: &mut Worker<'_>) -> Result<Vec<PlacedLeaf>, Halt>;

    /// Roughly, in tiles the size of a leaf.
    fn number(&self) -> usize;

    /// How many of its smallest units the next generation is likely to compute.
    fn activity(&self) -> usize;

    /// Whether so many tiles are empty, mostly behind spaceships, that it pays to cut them afresh.
    fn has_many_spare(&mut self) -> bool;

    /// After how many generations the cells repeat, if that has been seen.
    fn period(&self) -> Option<u64> {
        None
    }

    /// The population, if it is known without storing the cells.
    fn population(&mut self) -> Option<u64> {
        None
    }

    /// The bounds, if they are known without storing the cells.
    fn bounds(&mut self) -> Option<Option<Rect>> {
        None
    }

    /// The cells, with the rule and the generation of `like`.
    fn store(&self, like: &Pattern) -> Result<Pattern, Error> {
        like.derive(|worker| {
            self.leaves(worker).and_then(|mut leaves| worker.assemble(&mut leaves))
        })
    }
}
