//! The message that shows how far a long step or load has got.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{style::bubble, widgets::progress},
    },
    workspace::Request,
};

pub(super) fn show(InMut(ui): InMut<Ui>, mut simulation: ResMut<Simulation>) {
    let Some(job) = simulation.job().filter(|job| job.is_noticeable()) else { return };
    let shown = bubble(ui).show(ui, |ui| {
        ui.add(egui::Label::new(job.description()).wrap());
        let row = ui.horizontal(|ui| {
            if let Some(share) = job.progress() {
                progress(ui, share, 140.0);
            }
            ui.weak(format!("{} s", job.elapsed().as_secs()));
            ui.button("Cancel").on_hover_text("Keep the board as it was  (Esc)").clicked()
        });
        row.inner
    });
    simulation.send_any(shown.inner.then_some(Request::Cancel));
}
