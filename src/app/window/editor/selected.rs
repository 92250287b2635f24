//! Counts the selected cells, off the main thread.

use bevy::prelude::*;
use num_bigint::BigUint;

use crate::{app::simulation::Simulation, engine::Rect, workspace::Task};

#[derive(Resource, Default)]
pub(crate) struct SelectedCells {
    /// The selection's live cells. The count may be a moment behind the board.
    pub population: Option<BigUint>,
    /// The board's revision, and the selection.
    asked: Option<(u64, Rect)>,
    task: Option<Task<BigUint>>,
}

impl SelectedCells {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

pub(super) fn count(simulation: Res<Simulation>, mut selected: ResMut<SelectedCells>) {
    let Some(rect) = simulation.selection().cloned() else {
        *selected = default();
        return;
    };
    if let Some(outcome) = Task::finish(&mut selected.task) {
        selected.population = outcome.ok();
    }
    let question = Some((simulation.revision(), rect.clone()));
    if selected.asked != question && !selected.is_busy() {
        let board = simulation.board();
        let piece = simulation.tab().adjustment().map(|adjustment| adjustment.piece.clone());
        let cells = piece.unwrap_or_else(|| board.pattern.clone());
        selected.task = Some(Task::spawn(move |_| Ok(cells.crop(&rect)?.population())));
        selected.asked = question;
    }
}
