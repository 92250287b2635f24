//! What can be done with the selection as a whole.

use std::hash::{BuildHasher, RandomState};

use super::{Clipping, Fetched, PieceKind};
use crate::{
    engine::{Point, Rect, SoupSymmetry},
    format::{Document, Notes},
    rule::Symmetry,
    source::link::LinkTarget,
    workspace::{Edit, Event, TaskError, Workspace},
};

impl Workspace {
    /// Asks for a selection, if there is none.
    pub(super) fn require_selection(&mut self) -> Option<Rect> {
        self.events.extend(self.selection().is_none().then_some(Event::SelectionNeeded));
        self.selection().cloned()
    }

    pub(super) fn shrink_selection(&mut self) {
        let Some(rect) = self.require_selection() else { return };
        let board = self.board().pattern.clone();
        self.fetch(move |_| {
            let bounds = board.crop(&rect)?.full_bounds();
            bounds
                .map(Fetched::Selection)
                .ok_or_else(|| TaskError::new("the selection has no cells"))
        });
    }

    pub(super) fn delete(&mut self, edit: fn(Rect) -> Edit) {
        if let Some(rect) = self.require_selection() {
            self.edit(edit(rect));
        }
    }

    pub(super) fn turn(&mut self, symmetry: Symmetry) {
        if let Some(piece) =
            self.editor().floating.clone().filter(|piece| piece.kind != PieceKind::Lifted)
        {
            self.fetch(move |_| Ok(Fetched::Floating(piece.turned(symmetry)?, Vec::new())));
        } else if let Some(rect) = self.require_selection() {
            self.tabs.shown.selection = Some(Edit::turned_rect(&rect, symmetry));
            self.edit(Edit::Transform(rect, symmetry));
        }
    }

    /// Fills the selection, or else a bounded grid, or else a patch in the middle of the view.
    pub(super) fn fill_at_random(&mut self, density: f64, symmetry: SoupSymmetry) {
        const MAX_FILLED_SIDE: u16 = 4096;
        let middle = self.editor().middle.clone();
        let patch = Rect::spanning(middle.clone(), middle).grown(&24u8.into());
        let whole = self.board().pattern.rule().bounded_grid().and_then(|grid| grid.whole());
        let whole =
            whole.filter(|cells| cells.width().max(cells.height()) <= MAX_FILLED_SIDE.into());
        self.edit(Edit::RandomFill {
            rect: self.selection().cloned().or(whole).unwrap_or(patch),
            density,
            symmetry,
            state: self.editor().brush.state.max(1),
            seed: RandomState::new().hash_one(web_time::SystemTime::now()),
        });
    }

    pub(super) fn copy(&mut self, is_cut: bool) {
        let Some(rect) = self.require_selection() else { return };
        let board = self.board().pattern.clone();
        self.fetch(move |_| {
            Ok(Fetched::Clipping(Clipping::of(&board.crop(&rect)?)?, is_cut.then_some(rect)))
        });
    }

    pub(super) fn copy_link(&mut self, target: LinkTarget, middle: Point, zoom: f64) {
        let document = self.board().document();
        self.fetch(move |_| {
            let text = target.text_for(document, &middle, zoom).map_err(TaskError::new)?;
            Ok(Fetched::Clipping(Clipping::of_short_text(&text), None))
        });
    }

    pub(super) fn copy_post(&mut self, notes: Notes) {
        let document = Document { notes, ..self.board().document() };
        self.fetch(move |_| Ok(Fetched::Clipping(Clipping::of_post(document)?, None)));
    }
}
