//! Undo and redo. A board is a handle, so keeping one costs only the nodes that it alone has.

use std::collections::VecDeque;

use super::{
    Board, Bookmark,
    loan::{LoanId, Standing},
};

const MAX_UNDOS: usize = 500;

/// Consecutive changes of one gesture are undone together.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Gesture {
    Run(u64),
    /// The steps that follow an edit during a run are undone with it.
    Edit {
        stroke: Option<u64>,
        run: Option<u64>,
    },
    Seeking,
}

impl Gesture {
    fn continues(self, last: Self) -> bool {
        match (self, last) {
            (Self::Edit { stroke, .. }, Self::Edit { stroke: last, .. }) => {
                stroke.is_some() && stroke == last
            }
            (Self::Run(run), Self::Edit { run: last, .. }) => Some(run) == last,
            _ => self == last,
        }
    }
}

/// A board, with the views that come back with it.
pub(super) struct Moment {
    pub board: Board,
    pub view: Option<Bookmark>,
    pub origin_view: Option<Bookmark>,
    /// If the change beside it was a script's.
    pub standing: Option<Standing>,
}

#[derive(Default)]
pub(crate) struct History {
    past: VecDeque<Moment>,
    future: Vec<Moment>,
    gesture: Option<Gesture>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The script that Undo would take back, or with `forwards` that Redo would bring back.
    pub(super) fn next_loan(&self, forwards: bool) -> Option<LoanId> {
        let next = if forwards { self.future.last() } else { self.past.back() };
        Some(next?.standing.as_ref()?.loan)
    }

    pub(super) fn is_from(&self, loan: LoanId, forwards: bool) -> bool {
        self.next_loan(forwards) == Some(loan)
    }

    pub(super) fn loans(&self) -> impl Iterator<Item = LoanId> {
        self.past.iter().chain(&self.future).filter_map(|it| Some(it.standing.as_ref()?.loan))
    }

    /// `before` is about to be replaced.
    pub(super) fn record(&mut self, before: Moment, gesture: Option<Gesture>) {
        if !gesture.zip(self.gesture).is_some_and(|(gesture, last)| gesture.continues(last)) {
            self.gesture = gesture;
            self.past.push_back(before);
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
        }
        self.future.clear();
    }

    pub(super) fn undo(&mut self, current: Moment) -> Option<Moment> {
        self.gesture = None;
        self.past.pop_back().inspect(|_| self.future.push(current))
    }

    pub(super) fn redo(&mut self, current: Moment) -> Option<Moment> {
        self.gesture = None;
        self.future.pop().inspect(|_| self.past.push_back(current))
    }

    /// The moment before a stroke, if that was the last change. Redo will not bring it back.
    pub(super) fn take_back_stroke(&mut self, stroke: u64) -> Option<Moment> {
        let is_it = |last: &mut Gesture| matches!(*last, Gesture::Edit { stroke: last, .. } if last == Some(stroke));
        self.gesture.take_if(is_it).and_then(|_| self.past.pop_back())
    }

    /// Forgets the older half, to free memory. False if there was nothing to forget.
    pub(super) fn shed(&mut self) -> bool {
        let had_any = self.can_undo() || self.can_redo();
        self.past.drain(..self.past.len().div_ceil(2));
        self.future.drain(..self.future.len().div_ceil(2));
        had_any
    }
}
