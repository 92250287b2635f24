//! The lessons, each in a guest tab of its own.

mod flight;
mod list;
mod markings;
mod panel;
mod progress;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
#[cfg(test)]
pub(crate) use {flight::Flight, progress::Progress};

use crate::app::window::shell::{Command, Menu, Reach, Screen, Shell, Slot, commands};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_plugins((progress::plugin, flight::plugin));
    app.add_panel(Slot::Page, list::show).add_panel(Slot::Side, panel::show);
    app.add_panel(Slot::Markings, markings::show);
}

commands! {
    LESSONS = Command::new(Menu::Game, 1, "Learn", "Ctrl+L", |world| Screen::Lessons.open(world))
        .tooltip("Six short lessons on the real board")
        .icon(icon::GRADUATION_CAP)
        .in_browser("Shift+L")
        .reach(Reach::Everywhere);
}
