//! One board with all that belongs to it, and the desk that the user's tabs share.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    Board, Clock, Editor, Guest, History, Timeline,
    editor::Adjustment,
    history::{Gesture, Moment},
    loan::{LoanId, Standing},
};
use crate::engine::{Point, Rect};

/// In the order of their opening.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct TabId(pub(super) u64);

impl TabId {
    /// Shared by the tabs that are not listed, so that they use up none of the user's numbers.
    pub(super) const GUEST: Self = Self(u64::MAX - 1);
    /// Tabs are numbered from 1, and no number is used again.
    pub fn number(self) -> u64 {
        self.0 + 1
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Where a view stood: its centre, in fractions of a cell, and the binary logarithm of the pixels
/// across a cell.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Bookmark {
    pub centre: Point,
    pub zoom: f64,
}

impl Bookmark {
    /// Positions are kept to this many binary places of a cell.
    pub const FRACTION_BITS: u32 = 16;
}

pub(crate) struct Tab {
    pub id: TabId,
    /// Tabs are listed in this order. `None` for one that is kept only to undo or redo a script.
    pub(super) place: Option<u64>,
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
            place: Some(id.0),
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

    /// A script is about to change it. Only the first such change is recorded.
    pub(super) fn record_for(&mut self, loan: LoanId, first_shown: TabId) {
        if !self.history.is_from(loan, false) {
            let (place, selection) = (self.place, self.selection.clone());
            let standing = Standing { loan, place, selection, was_shown: self.id == first_shown };
            self.history.record(Moment { standing: Some(standing), ..self.moment() }, None);
        }
    }

    /// Undoes a stroke for good, if it was the last change. False if it was not.
    pub(super) fn take_back_stroke(&mut self, stroke: u64) -> bool {
        let moment = self.history.take_back_stroke(stroke);
        moment.map(|moment| self.show(moment.board)).is_some()
    }

    /// `None` if there was nothing to undo, or with `forwards` to redo. Across a script's change,
    /// it takes the tab's present standing and gives the one to return to.
    pub(super) fn travel_from(
        &mut self,
        standing: Option<Standing>,
        forwards: bool,
    ) -> Option<Option<Standing>> {
        let now = Moment { standing, ..self.moment() };
        let then = if forwards { self.history.redo(now) } else { self.history.undo(now) };
        let Moment { board, view, origin_view, standing } = then?;
        self.show(board);
        (self.view, self.origin_view) = (view, origin_view);
        self.follow_adjustment();
        Some(standing)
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
        Moment { board: self.board.clone(), view, origin_view, standing: None }
    }
}
