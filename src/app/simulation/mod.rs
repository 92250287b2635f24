//! The simulation, as a plugin that both front-ends share. They send [`Request`]s, and read the
//! [`Simulation`] resource and its [`SimulationEvent`]s.

mod board;
mod clock;
mod dab;
mod dispatch;
mod edit;
mod governor;
mod history;
mod job;
mod request;
mod tabs;
#[cfg(test)]
pub(super) mod tests;
mod timeline;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use bevy::prelude::*;
pub(super) use board::{Board, WorkId};
pub(super) use clock::Clock;
pub(super) use dab::Dab;
pub(super) use edit::{Edit, Ink};
use history::History;
use job::Job;
use num_bigint::BigUint;
pub(super) use request::Request;
use tabs::Tabs;
use timeline::Timeline;
#[cfg(feature = "window")]
pub(super) use {
    board::{Bookmark, Edition},
    edit::PasteMode,
    tabs::{TabId, TabRequest},
    timeline::{distance, magnitude},
};

use crate::{
    engine::{Pattern, Runner},
    format::{Document, LoadOptions},
    source::Source,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Request>().add_message::<SimulationEvent>();
    app.configure_sets(Update, (Stage::Input, Stage::Simulate, Stage::Present).chain());
    app.add_systems(
        Update,
        (request::receive, clock::tick, dispatch::carry_out).chain().in_set(Stage::Simulate),
    );
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Stage {
    /// Front-ends turn input into requests.
    Input,
    Simulate,
    /// Front-ends show the board.
    Present,
}

#[derive(Message, Clone, PartialEq, Debug)]
pub(super) enum SimulationEvent {
    Loaded {
        source: Source,
        warnings: Vec<String>,
    },
    /// After the `Loaded` of a recovery file, whose contents are now this piece of work.
    Restored {
        file: PathBuf,
        work: WorkId,
    },
    /// The tab that held it was closed.
    Discarded(WorkId),
    TabShown,
    Edited,
    /// An earlier board is back, by an undo, a redo or a reset.
    Recalled,
    Cleared,
    /// A front-end has put another `Simulation` in this one's place.
    Swapped,
    Advanced,
    DiedOut,
    /// Before the `Failed` of a load.
    RuleMissing {
        rule: String,
        source: Source,
    },
    /// A zip was not loaded, since one of its patterns has to be chosen.
    SeveralPatterns {
        zip: PathBuf,
        entries: Vec<String>,
    },
    /// An edit did not do all that it was meant to.
    Warned(String),
    Failed(String),
}

impl SimulationEvent {
    /// Whether a pattern was loaded. It reads them all, so that none is left for the next frame.
    pub fn any_load(events: &mut MessageReader<Self>) -> bool {
        events.read().filter(|event| matches!(event, Self::Loaded { .. })).count() > 0
    }
}

#[derive(Resource)]
pub(super) struct Simulation {
    board: Board,
    /// Counts changes of the board.
    revision: u64,
    clock: Clock,
    history: History,
    timeline: Timeline,
    tabs: Tabs,
    /// Requests that wait for the job before them.
    queue: VecDeque<Request>,
    job: Option<Job>,
    /// Stands at the board, and knows how best to advance it.
    runner: Option<Runner>,
    /// The current stroke, and whether it draws or erases.
    ink: Option<(u64, u8)>,
    has_just_edited: bool,
    /// Searched first for rule files.
    pub rule_folders: Vec<PathBuf>,
}

impl Simulation {
    pub fn new(document: Document, interval: Duration, step: BigUint) -> Self {
        let board = Board::new(document);
        Self {
            timeline: Timeline::new(&board),
            board,
            revision: 0,
            clock: Clock::new(interval, step),
            history: History::default(),
            tabs: Tabs::default(),
            queue: VecDeque::new(),
            job: None,
            runner: None,
            ink: None,
            has_just_edited: false,
            rule_folders: Vec::new(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn load_options(&self) -> LoadOptions {
        LoadOptions { rule_folders: self.rule_folders.clone(), ..LoadOptions::default() }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Whether everything asked for has been done, apart from the steps of a run.
    pub fn is_settled(&self) -> bool {
        self.queue.is_empty() && self.job.as_ref().is_none_or(Job::is_tick)
    }

    /// How long a front-end may sleep before the simulation needs a frame.
    pub fn until_next_frame(&self) -> Option<Duration> {
        const POLL: Duration = Duration::from_millis(15);
        const SLOWEST_POLL: Duration = Duration::from_millis(200);
        match self.job.as_ref().map(Job::elapsed) {
            // Frames take the processor from a long job, and have only its progress to show.
            Some(elapsed) => Some((elapsed / 8).clamp(POLL, SLOWEST_POLL).min(elapsed)),
            None if !self.queue.is_empty() => Some(Duration::ZERO),
            None => self.clock.until_due(),
        }
    }

    /// Pauses, and drops whatever is in progress or waiting.
    fn cancel(&mut self) {
        self.clock.pause();
        self.queue.clear();
        self.job = None;
    }

    /// Pauses, and gives up any step. Edits and loads go on when it is next updated.
    pub fn suspend(&mut self) {
        self.clock.pause();
        self.job.take_if(|job| job.progress().is_some());
    }

    /// Under the present rule.
    fn empty_board(&self) -> Board {
        let pattern = &self.board.pattern;
        Board::new(Document::new(
            Pattern::empty(pattern.universe()).with_rule(pattern.rule().clone()),
        ))
    }

    fn show(&mut self, board: Board) {
        self.timeline.record(&board);
        self.board = board;
        self.revision += 1;
        self.runner = None;
    }
}
