//! The title screen, what runs behind it, and the hint that follows it for a newcomer.

mod backdrop;
mod newcomer;
mod page;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::app::window::shell::{Command, Menu, Reach, Screen, Shell, Slot, TopBarPlace, commands};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_plugins(backdrop::plugin);
    app.add_panel(Slot::Page, page::show).add_panel(Slot::AboveNotices, newcomer::show);
}

commands! {
    TITLE = Command::new(Menu::Game, 0, "Title Screen", "Home", |world| Screen::Title.open(world))
        .tooltip("Your board is kept as it is")
        .icon(icon::HOUSE)
        .reach(Reach::AllButTitle)
        .in_top_bar(TopBarPlace::Left);
}
