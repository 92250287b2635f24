//! Carries out requests in order, and takes in what their jobs give.

use std::time::Duration;

use bevy::prelude::*;
use num_bigint::BigUint;
use web_time::Instant;

use super::{
    Board, Edit, Request, Simulation, SimulationEvent,
    history::Gesture,
    job::{Done, Work},
};
use crate::{app::task::TaskError, count::readable, source::Source};

/// Requests that are each quick could otherwise fill a frame together.
const TIME_PER_FRAME: Duration = Duration::from_millis(12);

pub(super) fn carry_out(
    mut simulation: ResMut<Simulation>,
    mut events: MessageWriter<SimulationEvent>,
) {
    let (simulation, start) = (&mut *simulation, Instant::now());
    let mut tell = |event| _ = events.write(event);
    while start.elapsed() < TIME_PER_FRAME {
        if let Some(job) = simulation.job.take() {
            match job.task.wait(job.task.grace()) {
                Some(outcome) => simulation.conclude(&job.work, outcome, &mut tell),
                None if simulation.queue.front().is_some_and(|next| job.gives_way_to(next)) => {
                    continue;
                }
                None => simulation.job = Some(job),
            }
            // A run shows every step that it takes.
            if simulation.job.is_some()
                || (simulation.queue.is_empty() && !simulation.has_just_edited)
            {
                return;
            }
        } else if let Some(step) = simulation.take_due_step() {
            simulation.start(Work::Tick(step));
        } else if let Some(request) = simulation.queue.pop_front() {
            simulation.begin(request, &mut tell);
        } else {
            return;
        }
    }
}

impl Simulation {
    /// Requests come first, but the parts of a long stroke take turns with the steps of a run.
    fn take_due_step(&mut self) -> Option<BigUint> {
        let is_turn = match self.queue.front() {
            Some(Request::Edit(Edit::Stroke { .. })) => self.has_just_edited,
            next => next.is_none(),
        };
        is_turn.then(|| self.clock.take_step(self.board.pattern.generation()))?
    }

    fn begin(&mut self, request: Request, tell: &mut impl FnMut(SimulationEvent)) {
        let was_running = self.clock.is_running;
        if !matches!(request, Request::Edit(_) | Request::SetNotes(_) | Request::Run) {
            self.clock.pause();
        }
        let (now, first) = (self.board.generation(), self.board.origin.generation());
        match request {
            Request::Run | Request::RunOrPause | Request::PauseOrNudge if was_running => {}
            Request::Run | Request::RunOrPause | Request::RunFor(_)
                if self.board.has_died_out() =>
            {
                tell(SimulationEvent::DiedOut)
            }
            Request::Run | Request::RunOrPause => self.clock.start(None),
            Request::RunFor(generations) if generations.bits() > 0 => {
                self.clock.start(Some(now + generations))
            }
            Request::PauseOrNudge => self.start(Work::Step(1u8.into())),
            Request::Next => self.start(Work::Step(self.clock.step.clone())),
            Request::Back if now > first => {
                self.start(Work::Seek(now - (now - first).min(self.clock.step.clone())))
            }
            Request::Seek(target) if target < *first => {
                tell(SimulationEvent::Failed(format!(
                    "the timeline starts at generation {}, the last load or edit",
                    readable(first)
                )));
            }
            Request::Seek(target) if target != *now => self.start(Work::Seek(target)),
            Request::Load(source) => self.start(Work::Load { source, is_handmade: false }),
            Request::Restore(source) => self.start(Work::Load { source, is_handmade: true }),
            Request::Edit(edit) => self.start(Work::Edit(edit)),
            Request::SetNotes(notes) if notes != *self.board.notes => {
                self.history.record(&self.board, None);
                self.show(self.board.with_notes(notes));
            }
            Request::Tab(request) => self.change_tabs(request, tell),
            Request::Clear | Request::Reset | Request::Undo | Request::Redo => {
                if let Some(board) = self.recall(&request) {
                    self.show(board);
                    let is_new = matches!(request, Request::Clear);
                    tell(if is_new { SimulationEvent::Cleared } else { SimulationEvent::Recalled });
                }
            }
            _ => {}
        }
    }

    /// The board for a request that needs no computing.
    fn recall(&mut self, request: &Request) -> Option<Board> {
        let board = &self.board;
        let next = match request {
            Request::Undo => return self.history.undo(board),
            Request::Redo => return self.history.redo(board),
            Request::Reset if board.generation() == board.origin.generation() => return None,
            Request::Reset => board.at_origin(),
            _ => self.empty_board(),
        };
        self.history.record(board, None);
        Some(next)
    }

    fn conclude(
        &mut self,
        work: &Work,
        outcome: Result<Done, TaskError>,
        tell: &mut impl FnMut(SimulationEvent),
    ) {
        let done = match outcome {
            Ok(done) => done,
            Err(error) if error.is_out_of_memory && self.shed() => return self.start(work.clone()),
            Err(error) => {
                self.clock.pause();
                if let (Work::Load { source: Source::File(zip), .. }, [_, ..]) =
                    (work, &error.entries[..])
                {
                    return tell(SimulationEvent::SeveralPatterns {
                        zip: zip.clone(),
                        entries: error.entries,
                    });
                }
                if let (Work::Load { source, .. }, Some(rule)) = (work, error.missing_rule) {
                    tell(SimulationEvent::RuleMissing { rule, source: source.clone() });
                }
                return tell(SimulationEvent::Failed(error.message));
            }
        };
        let (before, after) = (&self.board.pattern, &done.board.pattern);
        let run = self.clock.is_running.then_some(self.clock.run);
        if matches!(work, Work::Edit(_)) {
            done.warnings.iter().cloned().map(SimulationEvent::Warned).for_each(&mut *tell);
        }
        let (gesture, event) = match work {
            Work::Edit(edit)
                if after.has_same_cells(before)
                    && after.generation() == before.generation()
                    && !edit.changes_rule_from(before.rule()) =>
            {
                return;
            }
            Work::Edit(
                Edit::Stroke { stroke, .. } | Edit::Replace { stroke: Some(stroke), .. },
            ) => (Some(Gesture::Edit { stroke: Some(*stroke), run }), SimulationEvent::Edited),
            Work::Edit(_) => (Some(Gesture::Edit { stroke: None, run }), SimulationEvent::Edited),
            Work::Load { source, .. } => return self.take_in(source, done, tell),
            Work::Step(_) => (None, SimulationEvent::Advanced),
            Work::Seek(_) => (Some(Gesture::Seeking), SimulationEvent::Advanced),
            Work::Tick(step) => {
                self.clock.stepped(step);
                (Some(Gesture::Run(self.clock.run)), SimulationEvent::Advanced)
            }
        };
        let died = event == SimulationEvent::Advanced
            && done.board.has_died_out()
            && (!self.board.has_died_out() || self.clock.is_running);
        if died || self.clock.stop_at.as_ref().is_some_and(|stop| after.generation() >= stop) {
            self.clock.pause();
        }
        self.history.record(&self.board, gesture);
        done.waypoints.iter().for_each(|waypoint| self.timeline.record(waypoint));
        self.show(done.board);
        self.runner = done.runner;
        tell(event);
        if died {
            tell(SimulationEvent::DiedOut);
        }
    }

    fn take_in(&mut self, source: &Source, done: Done, tell: &mut impl FnMut(SimulationEvent)) {
        if self.board.is_unsaved() {
            self.open_tab(done.board);
        } else {
            self.history.record(&self.board, None);
            self.show(done.board);
        }
        tell(SimulationEvent::Loaded { source: source.clone(), warnings: done.warnings });
        if let (Some(file), Some(work)) = (source.path(), self.board.work) {
            tell(SimulationEvent::Restored { file: file.into(), work });
        }
    }
}
