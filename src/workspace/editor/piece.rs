//! Phasing and nudging one piece, floating or selected, while the rest of the board holds still.

use super::{Fetched, PieceKind};
use crate::{
    engine::{Control, Pattern, Point, Rect, Runner},
    workspace::{Edit, Tab, TaskError, Workspace},
};

/// Selected cells that have been moved or phased. They are remembered apart from the rest, so
/// they can pass over other cells without taking those along.
#[derive(Clone)]
pub(crate) struct Adjustment {
    /// The board and the selection before it.
    start: (Pattern, Rect),
    /// The board and the selection that it gives.
    result: (Pattern, Rect),
    pub piece: Pattern,
    pub offset: Point,
    pub phase: u64,
    stroke: u64,
}

impl Adjustment {
    fn new(board: &Pattern, rect: &Rect, stroke: u64) -> Self {
        let start = (board.clone(), rect.clone());
        let piece = Pattern::empty(board.universe());
        Self { result: start.clone(), start, piece, offset: Point::default(), phase: 0, stroke }
    }

    fn worked_out(self, control: &Control) -> Result<Self, TaskError> {
        let (board, rect) = &self.start;
        let lifted = board.crop(rect)?;
        let piece =
            advanced(&lifted.clone().unbounded(), self.phase, control)?.translate(&self.offset)?;
        let moved = rect.moved(&self.offset);
        let rect = piece.full_bounds().filter(|bounds| !moved.encloses(bounds)).unwrap_or(moved);
        Ok(Self { result: (board.difference(&lifted)?.union(&piece)?, rect), piece, ..self })
    }
}

pub(super) fn advanced(
    cells: &Pattern,
    generations: u64,
    control: &Control,
) -> Result<Pattern, TaskError> {
    if generations > 0 && cells.rule().has_phases() {
        return Err(TaskError::new(
            "this rule's odd and even steps differ, so a part cannot be advanced alone",
        ));
    }
    let mut runner = Runner::new(cells.clone());
    runner.advance(&generations.into(), control)?;
    Ok(runner.pattern()?)
}

impl Tab {
    /// `None` once the board or the selection has been changed in any other way.
    pub fn adjustment(&self) -> Option<&Adjustment> {
        self.adjustment.as_ref().filter(|Adjustment { result: (cells, rect), .. }| {
            self.selection.as_ref() == Some(rect)
                && cells.has_same_cells(&self.board.pattern)
                && cells.rule() == self.board.pattern.rule()
        })
    }

    /// The selection goes back and forth with its cells, through Undo and Redo.
    pub(in crate::workspace) fn follow_adjustment(&mut self) {
        let Some(Adjustment { start, result, .. }) = &self.adjustment else { return };
        for ((_, from), (cells, to)) in [(result, start), (start, result)] {
            if self.selection.as_ref() == Some(from) && cells.has_same_cells(&self.board.pattern) {
                self.selection = Some(to.clone());
                return;
            }
        }
    }

    pub(super) fn take_up(&mut self, adjustment: Adjustment) {
        (self.selection, self.adjustment) = (Some(adjustment.result.1.clone()), Some(adjustment));
    }
}

impl Workspace {
    pub(super) fn move_piece(&mut self, offset: &Point) {
        match &mut self.desk.editor.floating {
            Some(floating) if floating.kind == PieceKind::Lifted => {}
            Some(floating) => floating.nudge = &floating.nudge + offset,
            // The arrows pan meanwhile.
            None if self.desk.clock.is_running => {}
            None => self.adjust(|adjustment| adjustment.offset = &adjustment.offset + offset),
        }
    }

    pub(super) fn phase_piece(&mut self, generations: i64) {
        let Some(floating) = self.editor().floating.clone() else {
            if self.require_paused_selection().is_some() {
                self.adjust(|adjustment| {
                    adjustment.phase = adjustment.phase.saturating_add_signed(generations)
                });
            }
            return;
        };
        if floating.kind != PieceKind::Lifted {
            let board = &self.board().pattern;
            // An empty board will take the piece's rule.
            let keeps_rule = board.is_blank() && floating.kind == PieceKind::Paste;
            let rule =
                if keeps_rule { floating.pattern.rule().clone() } else { board.rule().unbounded() };
            let phase = floating.phase.saturating_add_signed(generations);
            self.fetch(move |control| {
                Ok(Fetched::Floating(floating.in_phase(phase, &rule, control)?, Vec::new()))
            });
        }
    }

    pub(super) fn advance_outside(&mut self) {
        let Some(rect) = self.require_paused_selection() else { return };
        let old = self.board().pattern.clone();
        self.fetch(move |control| {
            let cells = advanced(&old.clear(&rect)?, 1, control)?.union(&old.crop(&rect)?)?;
            Ok(Fetched::Edit(Edit::Replace { stroke: None, cells: cells.into() }))
        });
    }

    fn require_paused_selection(&mut self) -> Option<Rect> {
        if self.clock().is_running {
            self.say("Stop the run first");
            return None;
        }
        self.require_selection()
    }

    fn adjust(&mut self, change: impl FnOnce(&mut Adjustment)) {
        let (tab, editor) = (&self.tabs.shown, &mut self.desk.editor);
        let Some(rect) = &tab.selection else { return };
        editor.strokes += 1;
        let known = tab.adjustment().cloned();
        let mut adjustment =
            known.unwrap_or_else(|| Adjustment::new(&tab.board.pattern, rect, editor.strokes));
        change(&mut adjustment);
        self.fetch(move |control| {
            let adjustment = adjustment.worked_out(control)?;
            let (stroke, cells) = (Some(adjustment.stroke), adjustment.result.0.clone().into());
            Ok(Fetched::Adjustment(adjustment, Edit::Replace { stroke, cells }))
        });
    }
}
