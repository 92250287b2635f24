//! Listing a pattern's cells, and making a pattern from such a list.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::{Builder, Error, MAX_COORDINATE, Pattern, Point, Universe, leaf::Leaf};
use crate::rule::Rule;

/// Consecutive cells of one state in a row.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct CellRun {
    /// The leftmost cell.
    pub start: Point,
    /// How many cells there are.
    pub length: u64,
    /// The state of each.
    pub state: u8,
}

impl Pattern {
    /// Each longest run of cells that are not in state 0, in reading order. They are found a row
    /// at a time, so a pattern may have more than memory would hold.
    ///
    /// Fails if the pattern is 2^62 cells across, or one row of it would pass the memory budget.
    pub fn runs(&self) -> Result<impl Iterator<Item = CellRun> + '_, Error> {
        /// A listed leaf takes 16 bytes at each level above it, and may hold 32 runs in a row.
        const BYTES_PER_LEAF: usize = 1024;
        let bounds = self.full_bounds();
        if let Some(bounds) = &bounds {
            let [width, _] = bounds.flat_size().ok_or(Error::TooWideToList)?;
            let (budget, across) = (self.universe().memory_budget(), width / Leaf::SIDE as u64);
            let most = (budget / BYTES_PER_LEAF) as u64;
            if across > most && self.state_counts().into_values().sum::<BigUint>() > most.into() {
                return Err(Error::OutOfMemory { budget });
            }
        }
        let corner = bounds.map(|bounds| bounds.min().clone()).unwrap_or_default();
        Ok(self.runs_from(&corner).map(move |run| CellRun {
            start: &corner + &Point::new(run.x, run.y),
            length: run.length,
            state: run.state,
        }))
    }

    /// Each cell that is not in state 0, with its state. Otherwise as [`runs`](Self::runs).
    ///
    /// ```
    /// use hashlife::{Pattern, Point, Universe};
    ///
    /// let universe = Universe::new()?;
    /// let upright = Pattern::from_cells(&universe, [(0, 0), (1, 0), (2, 0)])?.advance(1u8)?;
    /// let cells = Vec::from_iter(upright.cells()?);
    /// assert_eq!(cells, [-1, 0, 1].map(|y| (Point::new(1, y), 1)));
    /// assert!(Pattern::from_states(&universe, "Life".parse()?, cells)?.has_same_cells(&upright));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cells(&self) -> Result<impl Iterator<Item = (Point, u8)> + '_, Error> {
        Ok(self.runs()?.flat_map(|CellRun { start, length, state }| {
            (0..length).map(move |x| (Point::new(&start.x + x, start.y.clone()), state))
        }))
    }

    /// These `(x, y)` cells, under Conway's rule, at generation 0.
    pub fn from_cells(
        universe: &Universe,
        cells: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(universe);
        cells.into_iter().try_for_each(|(x, y)| builder.add_run(x, y, 1))?;
        builder.finish()
    }

    /// These cells in these states. Otherwise as [`from_runs`](Self::from_runs).
    pub fn from_states(
        universe: &Universe,
        rule: Rule,
        cells: impl IntoIterator<Item = (Point, u8)>,
    ) -> Result<Self, Error> {
        let runs = cells.into_iter().map(|(start, state)| CellRun { start, length: 1, state });
        Self::from_runs(universe, rule, runs)
    }

    /// These runs, in any order, at generation 0. Runs of state 0 are left out, and where two
    /// others overlap, the later one stays.
    ///
    /// Fails if the rule lacks a state, or a run is 2^62 cells from the first.
    pub fn from_runs(
        universe: &Universe,
        rule: Rule,
        runs: impl IntoIterator<Item = CellRun>,
    ) -> Result<Self, Error> {
        let near = |offset: BigInt| {
            let offset =
                offset.to_i64().filter(|offset| offset.unsigned_abs() < MAX_COORDINATE as u64);
            offset.ok_or(Error::TooWideToList)
        };
        let (mut builder, mut origin, states) = (Builder::new(universe), None, rule.states());
        for CellRun { start, length, state } in runs.into_iter().filter(|run| run.state != 0) {
            if u16::from(state) >= states {
                return Err(Error::NoSuchState { state, states });
            }
            let offset = &start - origin.get_or_insert_with(|| start.clone());
            builder.overwrite_run(near(offset.x)?, near(offset.y)?, length, state)?;
        }
        universe.admit(&rule)?;
        builder.finish()?.numbered_for(rule).translate(&origin.unwrap_or_default())
    }
}
