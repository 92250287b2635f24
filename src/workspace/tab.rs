//! One board with all that belongs to it, and the desk that the user's tabs share.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    Board, Clock, Editor, Guest, History, Timeline,
    editor::Adjustment,
    history::{Gesture, Moment},
};
use crate::engine::{Point, Rect};

/// Tabs are listed in this order, which is that of their opening.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct TabId(pub(super) u64);

impl TabId {
    /// Shared by the tabs that are not listed, so that they use up none of the user's numbers.
    pub(super) const GUEST: Self = Self(u64::MAX - 1);
    /// Tabs are numbered from 1, and no number is used again.
    pub fn number(self) -> u64 {
        self.0 + 1
    }
}

/// Where a front-end's view stood, in its own units.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Bookmark {
    pub centre: Point,
    pub zoom: f64,
}

pub(crate) struct Tab {
    pub id: TabId,
    /// `None` for one of the user's own, which alone are listed.
    pub guest: Option<Guest>,
    pub board: Board,
    pub selection: Option<Rect>,
    pub view: Option<Bookmark>,
    /// Cells that a guest is to be shown with, whatever the size of the window.
    pub frame: Option<Rect>,
    /// The last view of the board's origin, which Reset brings back.
    origin_view: Option<Bookmark>,
    pub(super) adjustment: Option<Adjustment>,
    pub(super) history: History,
    pub(super) timeline: Timeline,
    /// A guest's own while it is not on show, and the user's while it is.
    pub(super) spare_desk: Option<Desk>,
}

/// What stays the same as the user goes from tab to tab. A guest has its own.
pub(crate) struct Desk {
    pub(super) clock: Clock,
    pub(super) editor: Editor,
    pub following: Following,
    pub shows_preview: bool,
    pub preview_generations: BigUint,
}

/// Whether the view keeps up with a pattern that moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Following {
    On,
    Off,
    /// Off until the next pattern, since the user drew on a run or looked elsewhere.
    Interrupted,
}

impl Desk {
    pub(super) fn new(interval: Duration, step: BigUint) -> Self {
        Self {
            clock: Clock::new(interval, step),
            editor: Editor::default(),
            following: Following::On,
            shows_preview: false,
            preview_generations: 1u8.into(),
        }
    }

    /// The board must hold still under a hand that is drawing on it, or has chosen a place.
    pub fn interrupt_following(&mut self) {
        if self.following == Following::On {
            self.following = Following::Interrupted;
        }
    }
}

impl Tab {
    pub(super) fn new(id: TabId, board: Board) -> Self {
        Self {
            id,
            guest: None,
            timeline: Timeline::new(&board),
            board,
            selection: None,
            view: None,
            frame: None,
            origin_view: None,
            adjustment: None,
            history: History::default(),

            spare_desk: None,
        }
    }

    /// With the same cells and view, and no file.
    pub(super) fn duplicate(&self, id: TabId) -> Self {
        let (view, origin_view) = (self.view.clone(), self.origin_view.clone());
        Self { view, origin_view, ..Self::new(id, self.board.duplicate()) }
    }

    pub(super) fn set_view(&mut self, view: Bookmark) {
        if self.board.is_at_origin() {
            self.origin_view = Some(view.clone());
        }
        self.view = Some(view);
    }

    pub(super) fn show(&mut self, board: Board) {
        self.timeline.record(&board);
        self.origin_view =
            if board.is_at_origin() { &self.view } else { &self.origin_view }.clone();
        self.board = board;
    }

    /// The board is about to be replaced. Changes of one `gesture` are undone together.
    pub(super) fn record(&mut self, gesture: Option<Gesture>) {
        self.history.record(self.moment(), gesture);
    }

    /// Undoes a stroke for good, if it was the last change. False if it was not.
    pub(super) fn take_back_stroke(&mut self, stroke: u64) -> bool {
        let moment = self.history.take_back_stroke(stroke);
        moment.map(|moment| self.show(moment.board)).is_some()
    }

    /// False if there was nothing to undo, or with `forwards` to redo.
    pub(super) fn travel(&mut self, forwards: bool) -> bool {
        let now = self.moment();
        let then = if forwards { self.history.redo(now) } else { self.history.undo(now) };
        let Some(Moment { board, view, origin_view }) = then else { return false };
        self.show(board);
        (self.view, self.origin_view) = (view, origin_view);
        self.follow_adjustment();
        true
    }

    /// `board` is at its origin.
    pub(super) fn reset(&mut self, board: Board) {
        self.record(None);
        self.view.clone_from(&self.origin_view);
        self.show(board);
        self.follow_adjustment();
    }

    fn moment(&self) -> Moment {
        let (view, origin_view) = (self.view.clone(), self.origin_view.clone());
        Moment { board: self.board.clone(), view, origin_view }
    }
}
