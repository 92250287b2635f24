//! The hint for a newcomer who has not touched the board yet.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::app::{
    simulation::Simulation,
    window::{
        camera::Pointer,
        gallery::Gallery,
        recovery::Recovery,
        shell::{Layout, Screen, Settings, style::bubble, widgets::is_narrow},
    },
};

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    (simulation, settings, recovery): (Res<Simulation>, Res<Settings>, Res<Recovery>),
    (layout, screen): (Res<Layout>, Res<State<Screen>>),
    (gallery, pointer): (Res<Gallery>, Res<Pointer>),
    mut has_played: Local<bool>,
) {
    if *screen != Screen::Board || simulation.is_visiting() {
        return;
    }
    *has_played |=
        simulation.history().can_undo() || simulation.tabs().len() > 1 || gallery.is_inviting;
    let is_new = settings.lessons_done.is_empty() && settings.recent_files.is_empty();
    if is_new
        && !*has_played
        && simulation.board().pattern.rule().states() == 2
        && !layout.is_hidden
        && recovery.offers.is_empty()
    {
        let start = if pointer.is_finger || is_narrow(ui) { "Tap Simulate" } else { "Press Enter" };
        let text = format!("{start} to run. Drag to draw, or pick a stamp below.");
        bubble(ui).show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
    }
}
