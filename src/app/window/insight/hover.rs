//! While paused and close, finds the name of the object under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Ui};

use crate::{
    analysis::{Sighting, sighting_at},
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, Pointer, View},
            shell::{
                Activity, Phase, ReportActivity, Shell, Slot,
                style::{bold, bubble},
                widgets::{pinned, sentence},
            },
        },
    },
    engine::Point,
    workspace::Task,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hover>();
    app.report_activity(|hover: &Hover| Activity::Working.when(hover.is_busy()));
    app.add_in(Phase::Inspect, look).add_panel(Slot::Markings, name_tag);
}

#[derive(Resource, Default)]
pub(crate) struct Hover {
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

    mut hover: ResMut<Hover>,
) {
    // A finger that is held on a running board has asked for a name, as a passing mouse has not.
    let is_still = (!simulation.clock().is_running || pointer.is_finger)
        && pointer.grip.is_none()
        && !simulation.editor().is_floating()
        && simulation
            .assembler()
            .is_none_or(|assembler| assembler.in_hand().is_none() && assembler.kit.cells == 0);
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

fn name_tag(InMut(ui): InMut<Ui>, hover: Res<Hover>, view: Res<View>) {
    let marker = Marker::new(ui, &view);
    let Some(sighting) = &hover.sighting else { return };
    let area = marker.area_of(&sighting.bounds).expand(3.0);
    marker.painter.rect_stroke(
        area,
        4,
        (1.0, ui.visuals().weak_text_color()),
        egui::StrokeKind::Outside,
    );
    let place = area.center_top() - egui::vec2(0.0, 6.0);
    let tag = pinned("name", Align2::CENTER_BOTTOM, place)
        .order(egui::Order::Background)
        .interactable(false);
    tag.constrain_to(marker.painter.clip_rect()).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().interact_size.y = 0.0;
        bubble(ui).inner_margin(egui::vec2(9.0, 5.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(sentence(sighting.name)).font(bold(14.0)));
                ui.weak(&sighting.kind);
            });
        });
    });
}
