//! Carries out requests in order, with the engine's share of each on another thread.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use num_bigint::BigUint;

use super::{Board, Edit, Happening, Request, Simulation, history::Gesture};
use crate::{
    app::task::{Task, Trouble},
    count::{readable, share},
    engine::{Control, Pattern, Runner},
    format::{Document, LoadOptions},
    source::Source,
};

/// Requests that are each quick could otherwise fill a frame together.
const FRAME_ALLOWANCE: Duration = Duration::from_millis(12);
/// A seek also stops this many bits short of its target, to leave checkpoints for stepping back.
const WAYPOINT_BITS: [u32; 3] = [16, 10, 5];

#[derive(Clone)]
enum Work {
    /// A step of a run.
    Tick(BigUint),
    Step(BigUint),
    Seek(BigUint),
    Edit(Edit),
    Load {
        source: Source,
        is_handmade: bool,
    },
}

pub(in crate::app) struct Job {
    work: Work,
    task: Task<Done>,
    /// The generations that it goes from and to.
    span: Option<[BigUint; 2]>,
}

struct Done {
    board: Board,
    took: Duration,
    runner: Option<Runner>,
    waypoints: Vec<Board>,
    warnings: Vec<String>,
}

impl Job {
    pub fn elapsed(&self) -> Duration {
        self.task.elapsed()
    }

    pub fn description(&self) -> String {
        match (&self.work, &self.span) {
            (_, Some([_, to])) => format!("Computing generation {}", readable(to)),
            (Work::Load { .. }, _) => "Loading".into(),
            _ => "Editing".into(),
        }
    }

    /// From 0 to 1, where that can be known.
    pub fn progress(&self) -> Option<f64> {
        let [from, to] = self.span.as_ref()?;
        let reached = self.task.control.generation().unwrap_or_default().max(from.clone());
        Some(share(&(reached - from), &(to - from)))
    }

    pub(super) fn is_tick(&self) -> bool {
        matches!(self.work, Work::Tick(_))
    }

    /// Whether `next` makes this pointless. Edits and loads are always seen through.
    fn gives_way_to(&self, next: &Request) -> bool {
        let builds_on_it = matches!(
            next,
            Request::Next
                | Request::Back
                | Request::PauseOrNudge
                | Request::Run
                | Request::RunOrPause
        );
        match self.work {
            Work::Tick(_) => true,
            Work::Step(_) | Work::Seek(_) => {
                !builds_on_it && self.elapsed() > Duration::from_millis(100)
            }
            Work::Edit(_) | Work::Load { .. } => false,
        }
    }
}

pub(super) fn carry_out(
    mut simulation: ResMut<Simulation>,
    mut happenings: MessageWriter<Happening>,
) {
    let (simulation, start) = (&mut *simulation, Instant::now());
    let mut tell = |happening| _ = happenings.write(happening);
    while start.elapsed() < FRAME_ALLOWANCE {
        if let Some(job) = simulation.job.take() {
            match job.task.wait(job.task.grace()) {
                Some(outcome) => simulation.conclude(&job.work, outcome, &mut tell),
                None if simulation.queue.front().is_some_and(|next| job.gives_way_to(next)) => {
                    continue;
                }
                None => simulation.job = Some(job),
            }
            // A run shows every step that it takes.
            if simulation.job.is_some() || simulation.queue.is_empty() {
                return;
            }
        } else if let Some(request) = simulation.queue.pop_front() {
            simulation.begin(request, &mut tell);
        } else if let Some(step) = simulation.clock.take_step(simulation.board.pattern.generation())
        {
            simulation.start(Work::Tick(step));
        } else {
            return;
        }
    }
}

impl Simulation {
    fn begin(&mut self, request: Request, tell: &mut impl FnMut(Happening)) {
        let was_running = self.clock.is_running;
        if !matches!(request, Request::Edit(_) | Request::Run) {
            self.clock.pause();
        }
        let (now, first) = (self.board.generation(), self.board.origin.generation());
        match request {
            Request::Run | Request::RunOrPause | Request::PauseOrNudge if was_running => {}
            Request::Run | Request::RunOrPause | Request::RunFor(_)
                if self.board.pattern.is_empty() =>
            {
                tell(Happening::DiedOut)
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
                tell(Happening::Failed(format!(
                    "the timeline starts at generation {}, the last load or edit",
                    readable(first)
                )));
            }
            Request::Seek(target) if target != *now => self.start(Work::Seek(target)),
            Request::Load(source) => self.start(Work::Load { source, is_handmade: false }),
            Request::Restore(source) => self.start(Work::Load { source, is_handmade: true }),
            Request::Edit(edit) => self.start(Work::Edit(edit)),
            Request::Clear | Request::Reset | Request::Undo | Request::Redo => {
                if let Some(board) = self.recall(&request) {
                    self.show(board);
                    tell(Happening::Changed);
                }
            }
            _ => {}
        }
    }

    /// The board for a request that needs no computing.
    fn recall(&mut self, request: &Request) -> Option<Board> {
        let (board, pattern) = (&self.board, &self.board.pattern);
        let next = match request {
            Request::Undo => return self.history.undo(board),
            Request::Redo => return self.history.redo(board),
            Request::Reset if board.generation() == board.origin.generation() => return None,
            Request::Reset => board.at(Pattern::clone(&board.origin)),
            _ => Board::new(Document::new(
                Pattern::empty(pattern.universe()).with_rule(pattern.rule().clone()),
            )),
        };
        self.history.record(board, None);
        Some(next)
    }

    fn start(&mut self, work: Work) {
        let board = self.board.clone();
        let (task, span) = match work.clone() {
            Work::Tick(step) | Work::Step(step) => {
                let (runner, target) = (self.runner.take(), board.generation() + step);
                let span = [board.generation().clone(), target.clone()];
                let runner = move |board: &Board| {
                    runner.unwrap_or_else(|| Runner::new(board.pattern.clone()))
                };
                (
                    Task::spawn(move |control| advance(runner(&board), &board, &[target], control)),
                    Some(span),
                )
            }
            Work::Seek(target) => {
                let from = self.timeline.before(&target).clone();
                let distance = &target - from.generation();
                let mut stops = Vec::from(
                    WAYPOINT_BITS.map(|bits| from.generation() + (&distance >> bits << bits)),
                );
                stops.push(target.clone());
                stops.dedup();
                let span = [from.generation().clone(), target];
                (
                    Task::spawn(move |control| advance(Runner::new(from), &board, &stops, control)),
                    Some(span),
                )
            }
            Work::Edit(edit) => {
                if let Edit::Stroke { stroke, cells } = &edit
                    && self.ink.is_none_or(|(current, _)| current != *stroke)
                {
                    self.ink = cells.first().map(|first| (*stroke, !board.pattern.is_alive(first)));
                }
                let ink = self.ink.is_some_and(|(_, ink)| ink);
                (
                    Task::spawn(move |_| {
                        Ok(Done::new(board.edited(edit.apply(&board.pattern, ink)?)))
                    }),
                    None,
                )
            }
            Work::Load { source, is_handmade } => {
                (Task::spawn(move |control| load(&source, &board, is_handmade, control)), None)
            }
        };
        self.job = Some(Job { work, task, span });
    }

    fn conclude(
        &mut self,
        work: &Work,
        outcome: Result<Done, Trouble>,
        tell: &mut impl FnMut(Happening),
    ) {
        let done = match outcome {
            Ok(done) => done,
            Err(trouble)
                if trouble.is_out_of_memory && (self.timeline.shed() || self.history.shed()) =>
            {
                return self.start(work.clone());
            }
            Err(trouble) => {
                self.clock.pause();
                return tell(Happening::Failed(trouble.message));
            }
        };
        let (before, after) = (&self.board.pattern, &done.board.pattern);
        let (gesture, happening) = match work {
            Work::Edit(_) if after.has_same_cells(before) && after.rule() == before.rule() => {
                return;
            }
            Work::Edit(Edit::Stroke { stroke, .. }) => {
                (Some(Gesture::Stroke(*stroke)), Happening::Changed)
            }
            Work::Edit(_) => (None, Happening::Changed),
            Work::Load { source, .. } => {
                (None, Happening::Loaded { source: source.clone(), warnings: done.warnings })
            }
            Work::Step(_) => (None, Happening::Advanced),
            Work::Seek(_) => (Some(Gesture::Seeking), Happening::Advanced),
            Work::Tick(step) => {
                self.clock.stepped(step, done.took);
                (Some(Gesture::Run(self.clock.run)), Happening::Advanced)
            }
        };
        let died = happening == Happening::Advanced
            && after.is_empty()
            && (!before.is_empty() || self.clock.is_running);
        if died || self.clock.stop_at.as_ref().is_some_and(|stop| after.generation() >= stop) {
            self.clock.pause();
        }
        self.history.record(&self.board, gesture);
        done.waypoints.iter().for_each(|waypoint| self.timeline.record(waypoint));
        self.show(done.board);
        self.runner = done.runner;
        tell(happening);
        if died {
            tell(Happening::DiedOut);
        }
    }
}

impl Done {
    fn new(board: Board) -> Self {
        Self {
            board,
            took: Duration::ZERO,
            runner: None,
            waypoints: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// Advances to each of `stops` in turn. The last is the result.
fn advance(
    mut runner: Runner,
    board: &Board,
    stops: &[BigUint],
    control: &Control,
) -> Result<Done, Trouble> {
    let (start, mut waypoints) = (Instant::now(), Vec::new());
    for stop in stops {
        runner.advance(&(stop - runner.generation()), control)?;
        waypoints.push(board.at(runner.pattern()?));
    }
    let last = waypoints.pop().unwrap_or_else(|| board.clone());
    Ok(Done { took: start.elapsed(), runner: Some(runner), waypoints, ..Done::new(last) })
}

fn load(
    source: &Source,
    old: &Board,
    is_handmade: bool,
    control: &Control,
) -> Result<Done, Trouble> {
    let options = LoadOptions { control: control.clone(), ..LoadOptions::default() };
    let mut document = source.load(old.pattern.universe(), &options)?;
    let warnings = std::mem::take(&mut document.warnings);
    let board = Board::new(document);
    Ok(Done {
        warnings,
        ..Done::new(if is_handmade { board.edited(board.pattern.clone()) } else { board })
    })
}
