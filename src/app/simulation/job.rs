//! The engine's share of a request, done on another thread.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Board, Dab, Edit, Ink, Request, Simulation};
use crate::{
    app::task::{Task, TaskError},
    count::{readable, share},
    engine::{Control, Pattern, Runner},
    format::LoadOptions,
    source::Source,
};

/// A seek also stops this many bits short of its target, to leave checkpoints for stepping back.
const WAYPOINT_BITS: [u32; 3] = [16, 10, 5];

#[derive(Clone)]
pub(super) enum Work {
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
    pub(super) work: Work,
    pub(super) task: Task<Done>,
    /// The generations that it goes from and to.
    span: Option<[BigUint; 2]>,
}

pub(super) struct Done {
    pub board: Board,
    pub runner: Option<Runner>,
    pub waypoints: Vec<Board>,
    pub warnings: Vec<String>,
}

impl Job {
    pub fn elapsed(&self) -> Duration {
        self.task.elapsed()
    }

    /// Whether it has gone on long enough for the user to be waiting for it.
    pub fn is_noticeable(&self) -> bool {
        self.elapsed() > Duration::from_millis(400)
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
    pub(super) fn gives_way_to(&self, next: &Request) -> bool {
        let builds_on_it = matches!(
            next,
            Request::Next
                | Request::Back
                | Request::PauseOrNudge
                | Request::Run
                | Request::RunOrPause
        );
        let is_slow = self.elapsed() > Duration::from_millis(100);
        match self.work {
            // Giving up a quick step for every touch of a brush would make a run stutter.
            Work::Tick(_) => is_slow || !matches!(next, Request::Edit(_)),
            Work::Step(_) | Work::Seek(_) => is_slow && !builds_on_it,
            Work::Edit(_) | Work::Load { .. } => false,
        }
    }
}

impl Simulation {
    pub(super) fn start(&mut self, work: Work) {
        self.has_just_edited = matches!(work, Work::Edit(_));
        let board = self.board.clone();
        let span = match &work {
            Work::Tick(step) | Work::Step(step) => {
                Some([board.generation().clone(), board.generation() + step])
            }
            Work::Seek(target) => {
                Some([self.timeline.before(target).generation().clone(), target.clone()])
            }
            Work::Edit(_) | Work::Load { .. } => None,
        };
        let task = match work.clone() {
            Work::Tick(step) | Work::Step(step) => {
                let runner = self.runner.take();
                Task::spawn(move |control| {
                    let runner = runner.unwrap_or_else(|| Runner::new(board.pattern.clone()));
                    advance(runner, &board, &[board.generation() + step], control)
                })
            }
            Work::Seek(target) => {
                let from = self.timeline.before(&target).clone();
                let stops = stops_between(from.generation(), target);
                Task::spawn(move |control| advance(Runner::new(from), &board, &stops, control))
            }
            Work::Edit(edit) => {
                let ink = self.ink_for(&edit);
                Task::spawn(move |_| apply(&edit, &board, ink))
            }
            Work::Load { source, is_handmade } => {
                let options = self.load_options();
                Task::spawn(move |control| {
                    load(
                        &source,
                        &board,
                        is_handmade,
                        &LoadOptions { control: control.clone(), ..options },
                    )
                })
            }
        };
        self.job = Some(Job { work, task, span });
    }

    /// The state that a stroke gives its cells.
    fn ink_for(&mut self, edit: &Edit) -> u8 {
        if let Edit::Stroke { stroke, ink, cells } = edit
            && self.ink.is_none_or(|(current, _)| current != *stroke)
        {
            let state = |first| match *ink {
                Ink::Toggle(state) if self.board.pattern.state(&first) == state => 0,
                Ink::Toggle(state) | Ink::Draw(state) => state,
            };
            self.ink =
                cells.iter().flat_map(Dab::cells).next().map(|first| (*stroke, state(first)));
        }
        self.ink.map_or(0, |(_, state)| state)
    }
}

fn stops_between(start: &BigUint, target: BigUint) -> Vec<BigUint> {
    let distance = &target - start;
    let mut stops = Vec::from(WAYPOINT_BITS.map(|bits| start + (&distance >> bits << bits)));
    stops.push(target);
    stops.dedup();
    stops
}

impl Done {
    fn new(board: Board) -> Self {
        Self { board, runner: None, waypoints: Vec::new(), warnings: Vec::new() }
    }
}

/// Advances to each of `stops` in turn. The last is the result.
fn advance(
    mut runner: Runner,
    board: &Board,
    stops: &[BigUint],
    control: &Control,
) -> Result<Done, TaskError> {
    let mut waypoints = Vec::new();
    for stop in stops {
        runner.advance(&(stop - runner.generation()), control)?;
        waypoints.push(board.at(runner.pattern()?));
    }
    let last = waypoints.pop().unwrap_or_else(|| board.clone());
    Ok(Done { runner: Some(runner), waypoints, ..Done::new(last) })
}

/// What an edit puts beyond the edge of a bounded grid is left out.
fn apply(edit: &Edit, board: &Board, ink: u8) -> Result<Done, TaskError> {
    let edited = edit.apply(&board.pattern, ink)?;
    let kept = edited.within_grid()?;
    let count = |pattern: &Pattern| pattern.state_counts().into_values().sum::<BigUint>();
    let is_by_hand = matches!(edit, Edit::Stroke { .. } | Edit::RandomFill { .. });
    let warning = (!is_by_hand && !kept.has_same_cells(&edited)).then(|| {
        let lost = count(&edited) - count(&kept);
        let cells = if lost.bits() == 1 { "1 cell".into() } else { readable(&lost) + " cells" };
        match edit {
            Edit::Paste(..) => format!("Left out {cells} beyond the edge of the grid"),
            _ => format!("Dropped {cells} beyond the edge of the grid. Undo brings that back"),
        }
    });
    Ok(Done { warnings: warning.into_iter().collect(), ..Done::new(board.edited(kept)) })
}

fn load(
    source: &Source,
    old: &Board,
    is_handmade: bool,
    options: &LoadOptions,
) -> Result<Done, TaskError> {
    let mut document = source.load(old.pattern.universe(), options)?;
    let warnings = std::mem::take(&mut document.warnings);
    let board = Board::new(document);
    board.set_file(source.path().filter(|_| !is_handmade));
    Ok(Done {
        warnings,
        ..Done::new(if is_handmade { board.edited(board.pattern.clone()) } else { board })
    })
}
