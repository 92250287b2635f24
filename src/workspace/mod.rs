//! Everything that a user is working on, with no display: the tabs, the edits, the clipboard and
//! the rules for saving. A front-end sends [`Request`]s, calls [`Workspace::update`], and reads the
//! workspace and its [`Event`]s.

#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, unused_imports, reason = "only the window edits")
)]

mod assembly;
mod board;
mod clipboard;
mod clock;
mod dab;
mod dispatch;
mod edit;
mod editor;
mod event;
mod governor;
mod history;
mod job;
mod load;
mod loan;
mod queue;
mod request;
mod saving;
mod stored;
mod tab;
mod tabs;
mod task;
#[cfg(test)]
mod tests;
mod timeline;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clipboard::Clipboard;
use history::History;
use job::Job;
use num_bigint::BigUint;
use queue::Queue;
use tab::Desk;
use tabs::Tabs;
use timeline::Timeline;
pub(crate) use {
    assembly::{Area, Assembler, Assembly, Cell, Kit, Part, Placement, Pose, cell_of},
    board::{Board, Edition, WorkId},
    clipboard::{ClipboardAnswer, ClipboardQuestion},
    clock::Clock,
    dab::Dab,
    edit::{Edit, IRREVERSIBLE, Ink, PasteMode},
    editor::{Brush, Editor, EditorRequest, Floating, MAX_SHARED_BYTES, Mirror, PieceKind, Tool},
    event::{Event, Outcome},
    load::{Backup, BackupNotes},
    loan::{LentTab, LentTabs},
    queue::Ticket,
    request::Request,
    saving::SaveRequest,
    tab::{Bookmark, Following, Tab, TabId},
    tabs::{Guest, Scene, TabRequest},
    task::{Task, TaskError},
    timeline::{distance, magnitude},
};

use crate::{
    engine::{Pattern, Rect, Runner},
    format::{Document, LoadOptions},
    platform::files,
    rule::{Rule, RuleError},
};

pub(crate) struct Workspace {
    tabs: Tabs,
    desk: Desk,
    /// Counts changes of the board on show.
    revision: u64,
    queue: Queue,
    job: Option<Job>,
    /// Stands at the board, and knows how best to advance it.
    runner: Option<Runner>,
    /// The current stroke, and the state that it draws.
    ink: Option<(u64, u8)>,
    has_just_edited: bool,
    clipboard: Clipboard,
    saves: Vec<saving::Save>,
    /// While a script has the tabs.
    loan: Option<loan::Loan>,
    last_loan: loan::LoanId,
    events: Vec<Event>,
    /// Searched first for rule files.
    pub rule_folders: Vec<PathBuf>,
    /// Where copies of rule files are kept, if not in the usual place.
    pub rule_copies: Option<PathBuf>,
}

impl Workspace {
    /// `file` is where the document came from.
    pub fn new(document: Document, file: Option<&Path>, interval: Duration, step: BigUint) -> Self {
        Self {
            tabs: Tabs::new(Board::loaded(document, file, file.and_then(files::stamp))),
            desk: Desk::new(interval, step),
            revision: 0,
            queue: Queue::default(),
            job: None,
            runner: None,
            ink: None,
            has_just_edited: false,
            clipboard: Clipboard::default(),
            saves: Vec::new(),
            loan: None,
            last_loan: loan::LoanId::default(),
            events: Vec::new(),
            rule_folders: Vec::new(),
            rule_copies: None,
        }
    }

    /// The tab on show.
    pub fn tab(&self) -> &Tab {
        &self.tabs.shown
    }

    pub fn board(&self) -> &Board {
        &self.tab().board
    }

    pub fn selection(&self) -> Option<&Rect> {
        self.tab().selection.as_ref()
    }

    pub fn history(&self) -> &History {
        &self.tab().history
    }

    pub fn timeline(&self) -> &Timeline {
        &self.tab().timeline
    }

    pub fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.tabs.shown.timeline
    }

    /// Tells the tab on show where a front-end's view stands, for Undo and Reset to bring back.
    pub fn set_view(&mut self, view: Bookmark) {
        self.tabs.shown.set_view(view);
    }

    pub fn desk(&self) -> &Desk {
        &self.desk
    }

    /// For choices that take effect at once. What must keep its order with edits is a request.
    pub fn desk_mut(&mut self) -> &mut Desk {
        &mut self.desk
    }

    pub fn clock(&self) -> &Clock {
        &self.desk.clock
    }

    pub fn editor(&self) -> &Editor {
        &self.desk.editor
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.desk.editor
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// Whether everything asked for has been done, apart from the steps of a run and saves.
    pub fn is_settled(&self) -> bool {
        self.queue.is_empty() && !self.is_held_up() && self.job.as_ref().is_none_or(Job::is_tick)
    }

    /// Whether Undo would do anything, or with `forwards` Redo.
    pub fn can_travel(&self, forwards: bool) -> bool {
        match self.assembler() {
            _ if self.loan.is_some() => false,
            Some(assembler) => assembler.can_travel(forwards),
            None if forwards => self.history().can_redo(),
            None => self.history().can_undo(),
        }
    }

    /// Whether Reset would do anything.
    pub fn can_reset(&self) -> bool {
        !self.board().is_at_origin() || load::has_rule_on_disk(self.board())
    }

    pub fn load_options(&self) -> LoadOptions {
        let (rule_folders, rule_copies) = (self.rule_folders.clone(), self.rule_copies.clone());
        LoadOptions { rule_folders, rule_copies, ..LoadOptions::default() }
    }

    /// As a pattern beside the board's file would find it. A rule that came with the board's
    /// pattern is found too.
    pub fn find_rule(&self, name: &str) -> Result<Rule, RuleError> {
        load::find_rule(name, self.board(), &self.load_options())
    }

    fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Under the present rule.
    fn empty_board(&self) -> Board {
        let pattern = &self.board().pattern;
        let empty = Pattern::empty(pattern.universe()).numbered_for(pattern.rule().clone());
        Board::new(Document::new(empty))
    }

    fn show(&mut self, board: Board) {
        self.tabs.shown.show(board);
        self.note_new_board();
    }

    fn note_new_board(&mut self) {
        self.revision += 1;
        self.runner = None;
        self.desk.editor.suit(self.tabs.shown.board.pattern.rule());
    }
}
