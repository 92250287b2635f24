//! Phasing and nudging one piece, floating or selected, while the rest of the board holds still.

use super::{EditContext, Editor, TaskOutput, floating::Kind};
use crate::{
    app::{
        simulation::{Board, Edit},
        task::{Task, TaskError},
    },
    engine::{Control, Pattern, Point, Rect, Runner},
};

/// Selected cells that have been moved or phased. They are remembered apart from the rest, so
/// they can pass over other cells without taking those along.
#[derive(Clone)]
pub(in crate::app::window) struct Adjustment {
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
    if generations > 0 && cells.rule().strobes() {
        return Err(TaskError::new(
            "this rule's background strobes, so a part cannot be advanced alone",
        ));
    }
    let mut runner = Runner::new(cells.clone());
    runner.advance(&generations.into(), control)?;
    Ok(runner.pattern()?)
}

impl Editor {
    /// `None` once the board or the selection has been changed in any other way.
    pub fn adjustment_of(&self, board: &Board) -> Option<&Adjustment> {
        self.adjustment.as_ref().filter(|Adjustment { result: (cells, rect), .. }| {
            self.selection.as_ref() == Some(rect)
                && cells.has_same_cells(&board.pattern)
                && cells.rule() == board.pattern.rule()
        })
    }

    /// The selection goes back and forth with its cells, through Undo and Redo.
    pub(super) fn follow_recall(&mut self, board: &Board) {
        let Some(Adjustment { start, result, .. }) = &self.adjustment else { return };
        for ((_, from), (cells, to)) in [(result, start), (start, result)] {
            if self.selection.as_ref() == Some(from) && cells.has_same_cells(&board.pattern) {
                self.selection = Some(to.clone());
                return;
            }
        }
    }

    pub(super) fn move_piece(&mut self, offset: &Point, context: &EditContext) {
        match &mut self.floating {
            Some(floating) if floating.kind == Kind::Lifted => {}
            Some(floating) => floating.nudge = &floating.nudge + offset,
            // The arrows pan meanwhile.
            None if context.simulation.clock().is_running => {}
            None => {
                self.adjust(context, |adjustment| adjustment.offset = &adjustment.offset + offset)
            }
        }
    }

    pub(super) fn phase_piece(&mut self, generations: i64, context: &mut EditContext) {
        let board = &context.simulation.board().pattern;
        let Some(floating) = self.floating.clone() else {
            if self.require_paused_selection(context).is_some() {
                self.adjust(context, |adjustment| {
                    adjustment.phase = adjustment.phase.saturating_add_signed(generations)
                });
            }
            return;
        };
        if floating.kind != Kind::Lifted {
            // An empty board will take the piece's rule.
            let keeps_rule = board.is_blank() && floating.kind == Kind::Paste;
            let rule =
                if keeps_rule { floating.pattern.rule().clone() } else { board.rule().unbounded() };
            let phase = floating.phase.saturating_add_signed(generations);
            self.task = Some(Task::spawn(move |control| {
                floating.in_phase(phase, &rule, control).map(TaskOutput::Floating)
            }));
        }
    }

    pub(super) fn advance_outside(&mut self, context: &mut EditContext) {
        let Some(rect) = self.require_paused_selection(context) else { return };
        let old = context.simulation.board().pattern.clone();
        self.task = Some(Task::spawn(move |control| {
            let new = advanced(&old.clear(&rect)?, 1, control)?.union(&old.crop(&rect)?)?;
            Ok(TaskOutput::Edit(Edit::Replace { stroke: None, old: old.into(), new: new.into() }))
        }));
    }

    pub(super) fn shrink_selection(&mut self, context: &mut EditContext) {
        let Some(rect) = self.require_selection(context) else { return };
        let board = context.simulation.board().pattern.clone();
        self.task = Some(Task::spawn(move |_| {
            let bounds = board.crop(&rect)?.full_bounds();
            bounds
                .map(TaskOutput::Selection)
                .ok_or_else(|| TaskError::new("the selection has no cells"))
        }));
    }

    fn require_paused_selection(&self, context: &mut EditContext) -> Option<Rect> {
        if context.simulation.clock().is_running {
            context.notices.tell("Stop the run first");
            return None;
        }
        self.require_selection(context)
    }

    fn adjust(&mut self, context: &EditContext, change: impl FnOnce(&mut Adjustment)) {
        let (Some(rect), board) = (&self.selection, context.simulation.board()) else { return };
        self.strokes += 1;
        let known = self.adjustment_of(board).cloned();
        let mut adjustment =
            known.unwrap_or_else(|| Adjustment::new(&board.pattern, rect, self.strokes));
        change(&mut adjustment);
        let old = board.pattern.clone();
        self.task = Some(Task::spawn(move |control| {
            Ok(TaskOutput::Adjustment(adjustment.worked_out(control)?, old))
        }));
    }

    pub(super) fn take_up(
        &mut self,
        adjustment: Adjustment,
        old: Pattern,
        context: &mut EditContext,
    ) {
        let (new, rect) = adjustment.result.clone();
        context.edit(Edit::Replace {
            stroke: Some(adjustment.stroke),
            old: old.into(),
            new: new.into(),
        });
        (self.selection, self.adjustment) = (Some(rect), Some(adjustment));
    }
}
