//! The timeline: a plot of the population, on which one drags to any generation.

mod plot;
mod sampler;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use plot::TimelineState;
#[cfg(test)]
pub(crate) use sampler::Sampler;

use crate::app::window::shell::{Command, Layout, Menu, Reach, Settings, Shell, Slot, commands};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TimelineState>().add_commands(COMMANDS).add_plugins(sampler::plugin);
    app.add_panel(Slot::Timeline, plot::show);
}

commands! {
    GO_TO_GENERATION = Command::new(Menu::Run, 21, "Go to Generation…", "G", focus_field)
        .tooltip("Jump to a generation: 1e12, +100 or -1")
        .reach(Reach::AnyBoard);
    TIMELINE = Command::new(Menu::View, 30, "Timeline", "Ctrl+T", |world| world.resource_mut::<Settings>().timeline ^= true)
        .tooltip("Plot the population, and drag to any generation")
        .icon(icon::CHART_LINE)
        .in_browser("Shift+T")
        .reach(Reach::AnyBoard)
        .on_when(|world| world.resource::<Settings>().timeline);
}

fn focus_field(world: &mut World) {
    world.resource_mut::<Settings>().timeline = true;
    world.resource_mut::<Layout>().is_hidden = false;
    world.resource_mut::<TimelineState>().wants_focus = true;
}
