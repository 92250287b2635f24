//! Aiming: the lanes that ships fly on, and what one piece is going to do.

mod forecast;
mod lanes;

pub(crate) use forecast::{Forecast, Outlook};
pub(super) use lanes::trace;
pub(crate) use lanes::{Lane, LaneKind};

use crate::engine::{Control, Error, Pattern, Runner};

/// A board with more cells than this is not taken apart.
pub(super) const MAX_CELLS: usize = 6000;
/// Enough for the pentadecathlon and the queen bee.
pub(super) const MAX_PERIOD: u64 = 30;

/// A multiple of the common periods, and of the guns'.
pub(super) const STEADY_PERIOD: u64 = 120;

const FIRST_JUMP: u64 = 1024;

pub(super) fn later(
    board: &Pattern,
    generations: u64,
    control: &Control,
) -> Result<Pattern, Error> {
    let mut runner = Runner::new(board.clone());
    runner.advance(&generations.into(), control)?;
    runner.pattern()
}

/// The first generation, up to `limit`, of something that holds for good once it holds.
pub(super) fn first_when(
    board: &Pattern,
    limit: u64,
    control: &Control,
    mut holds: impl FnMut(&Pattern) -> Result<bool, Error>,
) -> Result<Option<u64>, Error> {
    // It holds at `high` and not before `low`. `from` is the latest board that is known before that.
    let (mut low, mut high, mut from) = (0, limit.min(FIRST_JUMP), (0, board.clone()));
    // A long run is not finished if the answer comes early, since its chaos may cost much.
    loop {
        let now = later(&from.1, high - from.0, control)?;
        match (holds(&now)?, high == limit) {
            (true, _) => break,
            (false, true) => return Ok(None),
            (false, false) => {
                (low, from, high) = (high + 1, (high, now), limit.min(high.saturating_mul(high)))
            }
        }
    }
    while low < high {
        let middle = low.midpoint(high);
        let now = later(&from.1, middle - from.0, control)?;
        if holds(&now)? { high = middle } else { (low, from) = (middle + 1, (middle, now)) }
    }
    Ok(Some(low))
}
