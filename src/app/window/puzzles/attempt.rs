//! The puzzle that is being played, and how it is going.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use crate::{
    app::window::{aiming::Latest, shell::Activity},
    game::{Forecast, Judge, Level, Outcome, Puzzle, Verdict},
    workspace::{Assembly, Task},
};

pub(super) const CELEBRATION: Duration = Duration::from_millis(1800);

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Playing(pub Option<Attempt>);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Origin {
    Campaign,
    /// With its number.
    Daily(u64),
    Shared,
    /// Its maker is trying it out, and their best becomes its par.
    Draft,
}

pub(crate) struct Attempt {
    /// What the settings know it by.
    pub key: String,
    pub origin: Origin,
    /// A daily puzzle is `None` until it has been made.
    pub puzzle: Option<Arc<Puzzle>>,
    /// With whether the stored solution scores par.
    pub(super) preparing: Option<Task<(Judge, bool)>>,
    pub judge: Option<Arc<Judge>>,
    /// These two are of the try as it would be if the piece in hand were dropped. A verdict can take
    /// much longer, so a forecast does not wait for it.
    pub readings: Latest<Assembly, Reading>,
    pub(super) forecasts: Latest<(usize, Assembly, Option<usize>), Forecast>,
    /// Which of the judge's scenes is on the board.
    pub(super) scene: usize,
    /// Once the player has seen it happen.
    pub seen: Option<Seen>,
    pub hints_shown: usize,
    pub(super) hinted_at: Duration,
    pub(super) is_offering_solution: bool,
    /// While the stored solution is on the board, the try that it replaced.
    pub(super) replaced: Option<Assembly>,
    pub(super) has_started: bool,
    pub(super) is_celebrating: bool,
}

pub(crate) struct Reading {
    pub assembly: Assembly,
    pub verdict: Verdict,
}

pub(crate) struct Seen {
    pub outcome: Outcome,
    pub(super) at: Duration,
    pub(super) is_new_best: bool,
    /// The run has been stopped for it, and is not to be again.
    pub(super) has_stopped: bool,
}

impl Playing {
    pub fn activity(&self) -> Activity {
        match &self.0 {
            Some(attempt) if attempt.is_celebrating => Activity::Moving,
            Some(attempt) if attempt.preparing.is_some() => Activity::Working,
            Some(attempt) => attempt.activity(),
            None => Activity::Idle,
        }
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.preparing.is_some() || it.activity() != Activity::Idle)
    }

    /// Once its board is there.
    pub(super) fn ready(&mut self) -> Option<(&mut Attempt, Arc<Judge>)> {
        let attempt = self.0.as_mut()?;
        attempt.judge.clone().map(|judge| (attempt, judge))
    }
}

impl Attempt {
    pub fn level(level: &Level) -> Self {
        Self::new(level.key.clone(), Origin::Campaign, Some(level.puzzle.clone()))
    }

    pub fn daily(number: u64) -> Self {
        Self::new(format!("daily-{number}"), Origin::Daily(number), None)
    }

    /// Known by its contents, so that a changed puzzle does not inherit a score.
    pub fn other(puzzle: Puzzle, origin: Origin) -> Self {
        let key = format!("other-{:016x}", xxhash_rust::xxh3::xxh3_64(puzzle.text().as_bytes()));
        Self::new(key, origin, Some(puzzle.into()))
    }

    fn new(key: String, origin: Origin, puzzle: Option<Arc<Puzzle>>) -> Self {
        let (preparing, judge, readings, forecasts, scene, seen, hints_shown, hinted_at) =
            Default::default();
        let (is_offering_solution, replaced, has_started, is_celebrating) = Default::default();
        Self {
            key,
            origin,
            puzzle,
            preparing,
            judge,
            readings,
            forecasts,
            scene,
            seen,
            hints_shown,
            hinted_at,
            is_offering_solution,
            replaced,
            has_started,
            is_celebrating,
        }
    }

    fn activity(&self) -> Activity {
        self.readings.activity().most_pressing(self.forecasts.activity())
    }

    /// The score of a win that has been seen, and is the player's own.
    pub(super) fn own_win(&self) -> Option<u64> {
        match self.seen.as_ref()?.outcome {
            Outcome::Won { score } if self.replaced.is_none() => Some(score),
            _ => None,
        }
    }

    pub(super) fn verdict_on(&self, assembly: &Assembly) -> Option<&Verdict> {
        self.readings
            .answer()
            .filter(|reading| reading.assembly == *assembly)
            .map(|reading| &reading.verdict)
    }
}
