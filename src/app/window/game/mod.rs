//! The game: the title screen, the lessons and the challenges. Each has a guest tab of its own.

mod backdrop;
mod challenge;
mod challenge_panel;
mod lesson;
mod lesson_panel;
mod lists;
mod newcomer;
mod title;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
#[cfg(test)]
pub(crate) use {challenge::Attempt, lesson::Progress};

use crate::{
    app::window::{
        camera::View,
        shell::{Command, Menu, Reach, Screen, Shell, Slot, TopBarPlace, commands},
    },
    game::Area,
    workspace::Board,
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_plugins((backdrop::plugin, lesson::plugin, challenge::plugin));
    app.add_panel(Slot::Page, title::show).add_panel(Slot::Page, lists::show);
    app.add_panel(Slot::Side, lesson_panel::show).add_panel(Slot::Side, challenge_panel::show);
    app.add_panel(Slot::Markings, lesson_panel::mark)
        .add_panel(Slot::Markings, challenge_panel::mark);
    app.add_panel(Slot::AboveNotices, newcomer::show);
}

commands! {
    TITLE = Command::new(Menu::Game, 0, "Title Screen", "Home", |world| Screen::Title.open(world))
        .tooltip("Your board is kept as it is")
        .icon(icon::HOUSE)
        .reach(Reach::AllButTitle)
        .in_top_bar(TopBarPlace::Left);
    LESSONS = Command::new(Menu::Game, 1, "Learn", "Ctrl+L", |world| Screen::Lessons.open(world))
        .tooltip("Six short lessons on the real board")
        .icon(icon::GRADUATION_CAP)
        .in_browser("Shift+L")
        .reach(Reach::Everywhere);
    CHALLENGES = Command::new(Menu::Game, 2, "Challenges", "Ctrl+K", |world| Screen::Challenges.open(world))
        .tooltip("Puzzles that the engine judges")
        .icon(icon::TROPHY)
        .reach(Reach::Everywhere);
}

/// Glides out to `wide` when the board starts, and comes back to `close` when it is reset.
fn widen_view(
    view: &mut View,
    board: &Board,
    close: Area,
    wide: Option<Area>,
    had_started: &mut bool,
) {
    let has_started = board.generation().bits() > 0;
    match (wide, std::mem::replace(had_started, has_started), has_started) {
        (Some(wide), false, true) => {
            view.glide_to(view.fitting(Some(&wide.rect()), View::HOME_ZOOM))
        }
        (Some(_), true, false) => view.pinned = Some(close.rect()),
        _ => {}
    }
}
