//! Says why a try has lost and where, and from which generation an outcome is certain.

use super::{Judge, Verdict};
use crate::{
    analysis::{Cluster, Sorter},
    count::readable,
    engine::{Control, Error, Pattern},
    game::{
        Goal,
        aim::{MAX_CELLS, MAX_PERIOD, STEADY_PERIOD, first_when, later},
        words::{counted, departures, list},
    },
    workspace::Area,
};

const MAX_PLACES: usize = 12;
const MAX_PERIOD_ERROR: u64 = 200;

impl Judge {
    pub(super) fn explain_loss(
        &self,
        board: &Pattern,
        control: &Control,
    ) -> Result<Verdict, Error> {
        let (goal, limit) = (&self.puzzle.goal, self.puzzle.generations);
        if *goal == Goal::Holds {
            return changes(board, control);
        }
        let ending = later(board, limit, control)?;
        if let Goal::Oscillates(wanted) = *goal
            && let Some(period) =
                period_near(&ending, wanted, control)?.filter(|&period| period != wanted)
        {
            let reason = format!(
                "It comes back after {}, and not {}.",
                counted(period, "generation"),
                readable(&wanted)
            );
            let at = first_when(board, limit, control, |now| {
                Ok(later(now, period, control)?.has_same_cells(now))
            })?;
            return Ok(Verdict::lost(at.unwrap_or(limit) + period, reason, Vec::new()));
        }
        let failure = match goal {
            Goal::Reaches(_) => "Nothing reaches the target. ",
            Goal::Builds(_) => "That is not what is marked. ",
            Goal::Lasts(_) => "It settles too soon. ",
            Goal::Grows => "It does not keep firing. ",
            _ => "",
        };
        let Some((at, objects)) = settling(board, &ending, limit, control)? else {
            let reason = match goal {
                Goal::Reaches(_) => format!(
                    "Nothing has reached the target after {}.",
                    counted(limit, "generation")
                ),
                _ => format!("It has not settled after {}.", counted(limit, "generation")),
            };
            return Ok(Verdict::lost(limit, reason, Vec::new()));
        };
        let staying = Vec::from_iter(objects.iter().filter(|object| !object.is_ship()));
        let is_shown = !matches!(goal, Goal::Reaches(_));
        let left = list(staying.iter().copied()).filter(|_| is_shown);
        let leaving = departures(&objects);
        let story = match (left, leaving) {
            (Some(left), Some(leaving)) => format!("{left} will stay, and {leaving}"),
            (Some(left), None) => format!("{left} will stay"),
            (None, Some(leaving)) => leaving,
            (None, None) if staying.is_empty() => "no cell is left".into(),
            (None, None) => "nothing travels".into(),
        };
        let when = match at {
            0 if objects.iter().any(Cluster::is_ship) && objects.len() > 1 => {
                "Nothing collides:".into()
            }
            0 => "From the start,".into(),
            _ => format!("From generation {},", readable(&at)),
        };
        let places = match goal {
            Goal::Reaches(target) => vec![*target],
            _ => staying
                .iter()
                .filter_map(|object| Area::around(object.cells.clone()))
                .take(MAX_PLACES)
                .collect(),
        };
        Ok(Verdict::lost(at, format!("{failure}{when} {story}."), places))
    }
}

/// The generation from which nothing new can happen to a board, or else `limit`.
pub(super) fn safe_from(board: &Pattern, limit: u64, control: &Control) -> Result<u64, Error> {
    let repeats = |now: &Pattern| Ok(later(now, STEADY_PERIOD, control)?.has_same_cells(now));
    let steady = match settling(board, &later(board, limit, control)?, limit, control)? {
        Some((at, _)) => Some(at),
        None => first_when(board, limit, control, repeats)?.map(|at| at + STEADY_PERIOD),
    };
    Ok(steady.map_or(limit, |at| at.min(limit)))
}

/// The objects that a board ends as, and the first generation that is nothing but those.
fn settling(
    board: &Pattern,
    ending: &Pattern,
    limit: u64,
    control: &Control,
) -> Result<Option<(u64, Vec<Cluster>)>, Error> {
    let sorter = Sorter::new(board.rule(), MAX_PERIOD);
    let Some((mut sorter, cells)) = sorter.zip(Sorter::cells_of(ending, MAX_CELLS)) else {
        return Ok(None);
    };
    let objects = sorter.sort(&cells, control)?;
    if objects.iter().any(|object| object.kind.is_none()) {
        return Ok(None);
    }
    let is_only_objects = |now: &Pattern| {
        let back = u64::try_from(ending.generation() - now.generation()).unwrap_or(0) as i64;
        let cells =
            objects.iter().filter_map(|object| object.cells_at(-back, board.rule())).flatten();
        Ok(Pattern::from_cells(board.universe(), cells)?.has_same_cells(now))
    };
    Ok(first_when(board, limit, control, is_only_objects)?.map(|at| (at, objects)))
}

/// A time within `MAX_PERIOD_ERROR` of `wanted` after which the board is back, if it changes at all.
fn period_near(board: &Pattern, wanted: u64, control: &Control) -> Result<Option<u64>, Error> {
    if later(board, 2, control)?.has_same_cells(board) {
        return Ok(None);
    }
    let first = wanted.saturating_sub(MAX_PERIOD_ERROR).max(1);
    let mut now = later(board, first, control)?;
    for period in first..=wanted + MAX_PERIOD_ERROR {
        if now.has_same_cells(board) {
            return Ok(Some(period));
        }
        now = later(&now, 1, control)?;
    }
    Ok(None)
}

/// For a board that was to hold still.
fn changes(board: &Pattern, control: &Control) -> Result<Verdict, Error> {
    let next = later(board, 1, control)?;
    let [dying, born] = [board.difference(&next)?, next.difference(board)?];
    let cells = |pattern: &Pattern| Sorter::cells_of(pattern, MAX_CELLS).unwrap_or_default();
    let (dying, born) = (cells(&dying), cells(&born));
    let reason = match [dying.len(), born.len()].map(|count| (count, counted(count as u64, "cell")))
    {
        [(0, _), (0, _)] => "It does not hold still.".into(),
        [(0, _), (_, born)] => format!("In generation 1, {born} would be born."),
        [(_, dying), (0, _)] => format!("In generation 1, {dying} would die."),
        [(_, dying), (born, _)] => {
            format!("In generation 1, {dying} would die and {born} be born.")
        }
    };
    Ok(Verdict::lost(
        1,
        reason,
        dying.into_iter().chain(born).map(Area::of).take(MAX_PLACES).collect(),
    ))
}
