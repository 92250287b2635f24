//! While paused and close, finds the name of the object under the pointer.

use bevy::prelude::*;

use super::{
    Phase,
    activity::{Activity, ReportActivity},
    camera::View,
    editor::Editor,
    pointer::Pointer,
};
use crate::{
    analysis::{Sighting, sighting_at},
    app::{simulation::Simulation, task::Task},
    engine::Point,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hover>();
    app.report_activity(|hover: &Hover| Activity::Working.when(hover.is_busy()));
    app.add_systems(Update, look.in_set(Phase::Preview));
}

#[derive(Resource, Default)]
pub(super) struct Hover {
    pub sighting: Option<Sighting>,
    /// The board's revision, and the cell.
    asked: Option<(u64, Point)>,
    task: Option<Task<Option<Sighting>>>,
}

impl Hover {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

fn look(
    simulation: Res<Simulation>,
    view: Res<View>,
    pointer: Res<Pointer>,
    editor: Res<Editor>,
    mut hover: ResMut<Hover>,
) {
    let is_still =
        !simulation.clock().is_running && pointer.grip.is_none() && !editor.is_floating();
    let position =
        pointer.on_board().filter(|_| is_still && view.aim().zoom >= View::COMFORTABLE_ZOOM);
    let question = position.map(|position| (simulation.revision(), view.cell_at(position)));
    if question != hover.asked {
        let is_same_board =
            question.as_ref().zip(hover.asked.as_ref()).is_some_and(|(new, old)| new.0 == old.0);
        hover.sighting.take_if(|_| !is_same_board);
        let pattern = simulation.board().pattern.clone();
        hover.task = question.clone().map(|(_, cell)| {
            Task::spawn(move |control| Ok(sighting_at(&pattern, &cell, control)?))
        });
        hover.asked = question;
    }
    if let Some(outcome) = Task::finish(&mut hover.task) {
        hover.sighting = outcome.ok().flatten();
    }
}
