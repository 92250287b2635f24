//! The window. Input and the panels record [`UserAction`]s; the other plugins act on them.

mod activity;
mod board;
mod camera;
mod command;
mod editor;
mod escape;
mod files;
mod frame;
pub(crate) mod host;
mod hover;
mod input;
mod insight;
mod keymap;
mod keys;
mod link;
mod notices;
mod panels;
mod pointer;
mod rules;
mod sampler;
mod screens;
mod settings;
#[cfg(test)]
mod tests;
mod touch;
mod wake;

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
};
use command::UserAction;

use super::{
    Launch,
    simulation::{self, Request, Simulation, SimulationEvent, Stage},
};
use crate::{
    platform::{self, Folders},
    source::Source,
};

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin {
            // The window sleeps when idle, and would not wake for a pipeline that came late.
            synchronous_pipeline_compilation: true,
            // The default takes blocks of 128 MB, and one small buffer keeps such a block for good.
            render_creation: WgpuSettings { memory_hints: MemoryHints::MemoryUsage, ..default() }
                .into(),
            ..default()
        })
        .disable::<PanicHandlerPlugin>()
}

/// All that the desktop and the browser share.
fn add_game(app: &mut App, launch: Launch) {
    add_logic(app, launch, platform::files::own_folders());
    app.add_plugins((
        frame::plugin,
        camera::pancam::plugin,
        board::plugin,
        panels::plugin,
        wake::plugin,
    ));
}

/// The parts of `Stage::Input` and `Stage::Present`, in order.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Phase {
    Screens,
    Read,
    Escape,
    Commands,
    Edit,
    Files,
    Rules,
    Sample,
    Inspect,
    Camera,
    Preview,
    Persist,
    Draw,
}

/// All of the window that needs no display.
fn add_logic(app: &mut App, launch: Launch, folders: Option<Folders>) {
    let Launch {
        mut document,
        source,
        rule_folders,
        frames,
        interval,
        step,
        colour,
        theme,
        shows_title,
        ..
    } = launch;
    app.add_message::<UserAction>();
    app.configure_sets(
        Update,
        (
            Phase::Screens,
            Phase::Read,
            Phase::Escape,
            Phase::Commands,
            Phase::Edit,
            Phase::Files,
            Phase::Rules,
        )
            .chain()
            .in_set(Stage::Input),
    );
    app.configure_sets(
        Update,
        (Phase::Sample, Phase::Inspect, Phase::Camera, Phase::Preview, Phase::Persist, Phase::Draw)
            .chain()
            .in_set(Stage::Present),
    );
    app.add_plugins((
        simulation::plugin,
        activity::plugin,
        notices::plugin,
        input::plugin,
        command::plugin,
        camera::plugin,
    ));
    app.add_plugins((
        escape::plugin,
        hover::plugin,
        insight::plugin,
        link::plugin,
        sampler::plugin,
        panels::state_plugin,
    ));
    app.add_plugins(editor::plugin(folders.as_ref().map(|folders| folders.data.join("stamps"))));
    app.add_plugins(settings::plugin(
        folders.as_ref().map(|folders| folders.config.join("settings.toml")),
        colour,
        theme,
    ));
    app.add_plugins(screens::plugin(shows_title));
    app.add_plugins(rules::plugin(
        rule_folders,
        folders.as_ref().map(|folders| folders.data.join("rules")),
    ));
    app.add_plugins(files::plugin(folders.map(|folders| folders.data.join("recovery"))));

    let world = app.world_mut();
    let warnings = std::mem::take(&mut document.warnings);
    let simulation = Simulation::new(document, interval, step);
    simulation.board().set_file(source.as_ref().and_then(Source::path));
    world.insert_resource(simulation);
    world.write_message_batch(source.map(|source| SimulationEvent::Loaded { source, warnings }));
    world.write_message_batch(frames.map(Request::RunFor));
}
