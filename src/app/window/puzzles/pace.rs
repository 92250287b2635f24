//! How a try is shown: where the view goes, how fast it runs, and when it stops.

use bevy::prelude::*;
use num_traits::ToPrimitive;

use super::attempt::Playing;
use crate::{
    app::{simulation::Simulation, window::camera::View},
    game::{Outcome, Puzzle},
    workspace::{Area, Guest, Request},
};

/// A run that is longer than this is shown as a flight.
const LONGEST_PLAIN_RUN: u64 = 100_000;
/// The steps that are shown after a win, and after a loss.
const STEPS_AFTER: [u64; 2] = [50, 14];
/// A flight goes at a walking pace for this long on either side of each event.
const GENERATIONS_IN_SIGHT: u64 = 60;

pub(super) fn pace(
    mut playing: ResMut<Playing>,
    mut simulation: ResMut<Simulation>,
    mut view: ResMut<View>,
    mut last_generation: Local<u64>,
) {
    let assembly =
        simulation.assembler().filter(|_| simulation.shows(Guest::Puzzle)).map(|it| it.assembly());
    let Some(((attempt, judge), assembly)) = playing.ready().zip(assembly) else { return };
    let (puzzle, decided_at) =
        (&judge.puzzle, attempt.verdict_on(assembly).map(|verdict| verdict.at));
    let generation = simulation.board().generation().to_u64().unwrap_or(u64::MAX);
    let is_flight = puzzle.generations > LONGEST_PLAIN_RUN;
    let has_moved = std::mem::replace(&mut *last_generation, generation) != generation;
    if is_flight || puzzle.widens_to.is_some() {
        view.widen_on_start(
            generation > 0,
            &mut attempt.has_started,
            puzzle.view,
            puzzle.widens_to,
        );
    }
    if is_flight && (simulation.clock().is_running || has_moved && generation > 0) {
        let (step, frame) = flight(puzzle, generation, decided_at.unwrap_or(puzzle.generations));
        view.pinned = Some(frame.rect());
        if simulation.clock().step != step.into() {
            simulation.send(Request::SetStep(step.into()));
        }
    }
    let Some((seen, at)) = attempt.seen.as_mut().zip(decided_at) else { return };
    let steps = STEPS_AFTER[usize::from(matches!(seen.outcome, Outcome::Lost { .. }))];
    if !seen.has_stopped && generation >= at + steps * puzzle.step {
        seen.has_stopped = true;
        simulation.send(Request::Cancel);
    }
}

/// The step and the view at a generation. Both grow with the time to the nearest event, so each
/// event is seen close up and the emptiness between them from far off.
fn flight(puzzle: &Puzzle, generation: u64, decided_at: u64) -> (u64, Area) {
    let far = puzzle.far.map(|far| (far.generation, far.view));
    let is_decided_far = far.filter(|far| far.0.abs_diff(decided_at) < LONGEST_PLAIN_RUN);
    let end = (decided_at, is_decided_far.map_or(puzzle.view, |far| far.1));
    let events = [(0, puzzle.view), end].into_iter().chain(far);
    let distances = events
        .map(|(when, area)| (when.abs_diff(generation).saturating_sub(GENERATIONS_IN_SIGHT), area));
    let (distance, area) =
        distances.min_by_key(|&(distance, _)| distance).unwrap_or((0, puzzle.view));
    // A glider flies a cell in four generations, and so stays in sight.
    (2 + distance / 3, area.grown(distance.min(1 << 44) as i64 / 3))
}
