//! Puzzles: the map of the campaign, and the playing of a level in a guest tab.

mod attempt;
mod bar;
mod celebration;
mod chart;
mod map;
mod markings;
mod medals;
mod pace;
mod panel;
mod referee;
mod sharing;

pub(crate) use attempt::{Attempt, Origin, Playing};
use bevy::prelude::*;
use egui_phosphor::regular as icon;
#[cfg(test)]
pub(crate) use map::Pictures;

use crate::{
    app::window::shell::{
        Command, Escape, Menu, Phase, Reach, ReportActivity, Screen, Shell, Slot, commands,
    },
    game::today,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playing>().add_commands(COMMANDS).add_plugins(map::plugin);
    app.report_activity(Playing::activity);
    app.add_in(Phase::Game, (referee::prepare, pace::pace));
    app.add_in(Phase::React, sharing::open_shared).add_in(Phase::Inspect, referee::referee);
    app.add_panel(Slot::Transport, bar::show).add_panel(Slot::Side, panel::show);
    app.add_panel(Slot::Markings, markings::show).add_panel(Slot::Markings, celebration::show);
    app.on_escape(Escape::Selection, |world| {
        let is_draft = world
            .resource::<Playing>()
            .0
            .as_ref()
            .is_some_and(|attempt| attempt.origin == Origin::Draft);
        (is_draft && Screen::of(world) == Screen::Puzzle)
            .then(|| Screen::Board.open(world))
            .is_some()
    });
}

commands! {
    CAMPAIGN = Command::new(Menu::Game, 2, "Campaign", "Ctrl+K", |world| Screen::Campaign.open(world))
        .tooltip("Puzzles, from three cells to a machine that adds")
        .icon(icon::TROPHY)
        .reach(Reach::Everywhere);
    DAILY = Command::new(Menu::Game, 3, "Daily Puzzle", "Shift+D", |world| play(world, Attempt::daily(today())))
        .tooltip("A new one each day, the same for everyone")
        .icon(icon::CALENDAR_STAR)
        .reach(Reach::AllButTitle);
}

pub(crate) fn play(world: &mut World, attempt: Attempt) {
    world.insert_resource(Playing(Some(attempt)));
    Screen::Puzzle.open(world);
}
