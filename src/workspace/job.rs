//! The engine's share of a request, done on another thread.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    Backup, Board, Dab, Edit, Ink, Request, Task, TaskError, Workspace,
    load::{self, Opened},
    queue::Tickets,
};
use crate::{
    count::{readable, share},
    engine::{Control, Pattern, Runner},
    format::LoadOptions,
    platform::files,
    rule::Rule,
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
    Load(Source),
    Restore(Box<Backup>),
    ReloadRule {
        is_asked_for: bool,
    },
}

pub(crate) struct Job {
    pub(super) work: Work,
    pub(super) task: Task<Done>,
    pub(super) tickets: Tickets,
    /// The generations that it goes from and to.
    span: Option<[BigUint; 2]>,
}

pub(super) enum Done {
    Advanced {
        board: Board,
        runner: Box<Runner>,
        waypoints: Vec<Board>,
    },
    /// With warnings.
    Board(Board, Vec<String>),
    /// What was opened was a rule file.
    Rule(Rule),
    Puzzle(String),
    Script(Source),
    Nothing,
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
            (Work::Load(_) | Work::Restore(_) | Work::ReloadRule { .. }, _) => "Loading".into(),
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

    /// Whether `next` may be carried out while this goes on.
    pub(super) fn leaves_room_for(&self, next: &Request) -> bool {
        match (&self.work, next) {
            (Work::Tick(_), next) => next.is_beside_a_run(),
            (Work::Step(_) | Work::Seek(_), Request::Editor(request)) => !request.reads_board(),
            _ => false,
        }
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
        ) || next.is_beside_a_run();
        let is_slow = self.elapsed() > Duration::from_millis(100);
        match self.work {
            // Giving up a quick step for every touch of a brush would make a run stutter.
            Work::Tick(_) => is_slow || !matches!(next, Request::Edit(_)),
            Work::Step(_) | Work::Seek(_) => is_slow && !builds_on_it,
            Work::Edit(_) | Work::Load(_) | Work::Restore(_) | Work::ReloadRule { .. } => false,
        }
    }
}

impl Workspace {
    pub(super) fn start(&mut self, work: Work) {
        self.has_just_edited = matches!(work, Work::Edit(_));
        let board = self.board().clone();
        let span = match &work {
            Work::Tick(step) | Work::Step(step) => {
                Some([board.generation().clone(), board.generation() + step])
            }
            Work::Seek(target) => {
                Some([self.timeline().before(target).generation().clone(), target.clone()])
            }
            _ => None,
        };
        let options = self.load_options();
        let options = move |control: &Control| LoadOptions { control: control.clone(), ..options };
        let task = match work.clone() {
            Work::Tick(step) | Work::Step(step) => {
                let runner = self.runner.take();
                Task::spawn(move |control| {
                    let runner = runner.unwrap_or_else(|| Runner::new(board.pattern.clone()));
                    advance(runner, &board, &[board.generation() + step], control)
                })
            }
            Work::Seek(target) => {
                let from = self.timeline().before(&target).clone();
                let stops = stops_between(from.generation(), target);
                Task::spawn(move |control| advance(Runner::new(from), &board, &stops, control))
            }
            Work::Edit(edit) => {
                let ink = self.ink_for(&edit);
                Task::spawn(move |control| apply(&edit, &board, ink, control))
            }
            Work::Load(source) => {
                Task::spawn(move |control| open(&source, &board, &options(control)))
            }
            Work::Restore(backup) => Task::spawn(move |control| {
                let (board, warnings) =
                    load::restore(&backup, board.pattern.universe(), options(control))?;
                Ok(Done::Board(board, warnings))
            }),
            Work::ReloadRule { .. } => Task::spawn(move |control| {
                let Some(rule) = load::changed_rule(&board, &options(control))? else {
                    return Ok(Done::Nothing);
                };
                Ok(Done::Board(board.reloaded(board.pattern.with_rule(rule)?), Vec::new()))
            }),
        };
        self.job = Some(Job { work, task, tickets: std::mem::take(&mut self.queue.in_hand), span });
    }

    /// The state that a stroke gives its cells.
    fn ink_for(&mut self, edit: &Edit) -> u8 {
        if let Edit::Stroke { stroke, ink, cells } = edit
            && self.ink.is_none_or(|(current, _)| current != *stroke)
        {
            let state = |first| match *ink {
                Ink::Toggle(state) if self.board().pattern.state(&first) == state => 0,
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
    Ok(Done::Advanced { board: last, runner: runner.into(), waypoints })
}

/// What an edit puts beyond the edge of a bounded grid is left out.
fn apply(edit: &Edit, board: &Board, ink: u8, control: &Control) -> Result<Done, TaskError> {
    let edited = board.pattern.edit(control, |pattern| edit.apply(pattern, ink))?;
    let kept = edited.within_grid()?;
    let count = |pattern: &Pattern| pattern.state_counts().into_values().sum::<BigUint>();
    let is_by_hand = matches!(edit, Edit::Stroke { .. } | Edit::RandomFill { .. });
    let warning = (!is_by_hand && !kept.has_same_cells(&edited)).then(|| {
        let lost = count(&edited) - count(&kept);
        let cells = if lost.bits() == 1 { "1 cell".into() } else { readable(&lost) + " cells" };
        match edit {
            Edit::Paste { .. } => format!("Left out {cells} beyond the edge of the grid"),
            _ => format!("Dropped {cells} beyond the edge of the grid. Undo brings that back"),
        }
    });
    let is_new_rule = !kept.rule().is_written_as(board.pattern.rule());
    let warnings =
        warning.into_iter().chain(kept.rule().caveat().filter(|_| is_new_rule)).collect();
    Ok(Done::Board(board.edited(kept), warnings))
}

fn open(source: &Source, old: &Board, options: &LoadOptions) -> Result<Done, TaskError> {
    // Taken first, so that a change during the reading shows as a change afterwards.
    let stamp = source.path().and_then(files::stamp);
    Ok(match load::open(source, old.pattern.universe(), options)? {
        Opened::Rule(rule) => Done::Rule(rule),
        Opened::Puzzle(text) => Done::Puzzle(text),
        Opened::Script => Done::Script(source.clone()),
        Opened::Pattern(mut document) => {
            let warnings = std::mem::take(&mut document.warnings);
            Done::Board(Board::loaded(*document, source.path(), stamp), warnings)
        }
    })
}
