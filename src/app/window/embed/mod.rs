//! The window as a frame on someone else's page: a board that cannot be edited, and a small transport.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::fill as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{FIT, ZOOM_IN, ZOOM_OUT},
            running::{BACK, FASTER, NEXT, ONE_GENERATION, RESET, RUN_OR_STOP, SLOWER},
            shell::{Buttons, Embedded, Phase, Shell, Slot, style, widgets::icon_button},
            show::{FOLLOW_SCRIPT, NEXT_BOOKMARK, PREVIOUS_BOOKMARK},
        },
    },
    count::readable,
    workspace::Request,
};

/// The page's own link to the whole game lies over the right end of the bar.
const LINK_WIDTH: f32 = 70.0;

pub(super) fn plugin(app: &mut App) {
    let running = [&RUN_OR_STOP, &ONE_GENERATION, &NEXT, &BACK, &RESET, &FASTER, &SLOWER];
    let viewing = [&FIT, &ZOOM_IN, &ZOOM_OUT, &FOLLOW_SCRIPT, &NEXT_BOOKMARK, &PREVIOUS_BOOKMARK];
    app.insert_resource(Embedded([&running[..], &viewing].concat())).init_resource::<Sighting>();
    app.add_in(Phase::Persist, rest_out_of_sight).add_panel(Slot::EmbeddedBar, bar);
}

/// Whether the frame has been scrolled out of its page's view.
#[derive(Resource, Default)]
pub(crate) struct Sighting {
    pub is_out_of_sight: bool,
    /// A run was stopped for that reason.
    is_resting: bool,
}

fn rest_out_of_sight(mut sighting: ResMut<Sighting>, mut simulation: ResMut<Simulation>) {
    if sighting.is_out_of_sight && simulation.clock().is_running && simulation.is_settled() {
        sighting.is_resting = true;
        simulation.send(Request::RunOrPause);
    } else if !sighting.is_out_of_sight && std::mem::take(&mut sighting.is_resting) {
        simulation.send(Request::Run);
    }
}

fn bar(InMut(ui): InMut<Ui>, simulation: Res<Simulation>, mut buttons: ResMut<Buttons>) {
    let contents = |ui: &mut Ui| {
        ui.set_max_width(ui.available_width() - LINK_WIDTH);
        ui.spacing_mut().item_spacing.x = 2.0;
        buttons.icon(ui, &RESET);
        let (icon, label) = if simulation.clock().is_running {
            (icon::PAUSE, "Stop")
        } else {
            (icon::PLAY, "Simulate")
        };
        buttons.bind(&RUN_OR_STOP, ui.add(icon_button(icon, label, true)));
        buttons.icon(ui, &NEXT);
        buttons.icon(ui, &FIT);
        let board = simulation.board();
        let figures = format!(
            "Generation {}   Population {}",
            readable(board.generation()),
            readable(&board.population)
        );
        ui.add_space(6.0);
        ui.add(egui::Label::new(RichText::new(figures).weak()).truncate());
    };
    egui::Panel::bottom("embedded")
        .frame(style::bar(ui))
        .show_inside(ui, |ui| ui.horizontal(contents));
}
