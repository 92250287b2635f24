//! Answers the workspace's questions to the system clipboard.

use bevy::prelude::*;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{Phase, Shell},
    },
    workspace::{ClipboardAnswer, ClipboardQuestion},
};

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<Simulation>().use_system_clipboard();
    app.add_in(Phase::React, answer);
}

#[cfg(not(target_family = "wasm"))]
fn answer(mut simulation: ResMut<Simulation>, mut system: ResMut<bevy_egui::EguiClipboard>) {
    let answer = match simulation.take_clipboard_question() {
        Some(ClipboardQuestion::Write(text)) => {
            system.set_text(&text);
            ClipboardAnswer::Written
        }
        Some(ClipboardQuestion::Read) => ClipboardAnswer::Holds(system.get_text()),
        None => return,
    };
    simulation.answer_clipboard(answer);
}

/// The page gives its answer later, as an event.
#[cfg(target_family = "wasm")]
fn answer(mut simulation: ResMut<Simulation>) {
    match simulation.take_clipboard_question() {
        Some(ClipboardQuestion::Write(text)) => crate::platform::page::write_clipboard(&text),
        Some(ClipboardQuestion::Read) => crate::platform::page::read_clipboard(),
        None => {}
    }
}
