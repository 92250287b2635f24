//! The window. Input and the panels record [`UserAction`]s; the other plugins act on them.

mod activity;
mod board;
mod camera;
mod command;
mod editor;
mod escape;
mod files;
mod frame;
mod hover;
mod input;
mod insight;
mod keys;
mod notices;
mod panels;
mod pointer;
mod preflight;
mod rules;
mod sampler;
mod screens;
mod settings;
#[cfg(test)]
mod tests;
mod wake;

use std::path::PathBuf;

use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    log::LogPlugin,
    prelude::*,
    render::RenderPlugin,
};
use command::UserAction;
use directories::ProjectDirs;
pub(crate) use preflight::has_display;

use super::{
    Abort, Launch,
    simulation::{self, Request, Simulation, SimulationEvent, Stage},
};
use crate::source::Source;

pub(crate) fn run(launch: Launch) -> Result<(), Abort> {
    preflight::check()?;
    let mut app = preflight::guard(|| {
        let mut app = App::new();
        app.add_plugins(bevy_plugins(launch.size));
        app
    })?;
    let interrupt = launch.interrupt.clone();
    let folders = ProjectDirs::from("", "", "hashlife");
    let folders = folders
        .map(|all| Folders { config: all.config_dir().into(), data: all.data_local_dir().into() });
    add_logic(&mut app, launch, folders);
    app.add_plugins((
        frame::plugin,
        camera::pancam::plugin,
        board::plugin,
        panels::plugin,
        wake::plugin(interrupt.clone()),
    ));
    match app.run() {
        _ if interrupt.is_cancelled() => Err(Abort::Interrupted),
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Abort::Failed(
            "the renderer failed; RUST_LOG=warn shows why, and --console needs none".into(),
        )),
    }
}

fn bevy_plugins(size: Option<[u16; 2]>) -> impl PluginGroup {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(frame::window(size)), ..default() })
        .set(ImagePlugin::default_nearest())
        // The window sleeps when idle, and would not wake for a pipeline that came late.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>();
    if std::env::var_os("RUST_LOG").is_some() { plugins } else { plugins.disable::<LogPlugin>() }
}

/// Where settings and recovery files go.
struct Folders {
    config: PathBuf,
    data: PathBuf,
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
