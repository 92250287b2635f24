//! The window: a shell, and a folder for each feature. A feature has its own state, systems and
//! panels, and registers those, its commands and its Esc with the shell.

mod aiming;
mod board;
mod book;
mod camera;
mod controls;
mod editor;
mod embed;
mod export;
mod files;
mod gallery;
pub(crate) mod host;
mod input;
mod insight;
mod lessons;
mod library;
mod links;
mod maker;
mod notes;
mod preview;
mod puzzles;
mod recovery;
mod rules;
mod running;
mod scripts;
mod shell;
mod show;
mod soups;
mod tabs;
#[cfg(test)]
mod tests;
mod timeline;
mod title;

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
};

use super::{
    Launch,
    simulation::{self, Simulation},
};
use crate::{
    platform::{self, Folders},
    source::Source,
    workspace::{Event, Request, Workspace},
};

/// One small buffer keeps a whole block of graphics memory for good, so blocks are the smallest that wgpu allows.
const SMALL_BLOCKS: MemoryHints =
    MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 };

fn bevy_plugins(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin {
            // The window sleeps when idle, and would not wake for a pipeline that came late.
            synchronous_pipeline_compilation: true,
            render_creation: WgpuSettings { memory_hints: SMALL_BLOCKS, ..default() }.into(),
            ..default()
        })
        .disable::<PanicHandlerPlugin>()
}

/// All that the desktop and the browser share.
fn add_game(app: &mut App, launch: Launch) {
    let folders = platform::files::own_folders().filter(|_| !launch.is_embedded);
    add_logic(app, launch, folders);
    app.add_plugins((
        shell::display_plugin,
        camera::pancam::plugin,
        editor::clipboard::plugin,
        board::plugin,
    ));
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
        to_open,
        is_embedded,
        ..
    } = launch;
    let given = show::Given {
        speed: interval != Launch::DEFAULT_INTERVAL || step != 1u8.into(),
        theme: theme.is_some(),
        length: frames.is_some(),
    };
    let in_data = |name| folders.as_ref().map(|folders| folders.data.join(name));
    let settings = folders.as_ref().map(|folders| folders.config.join("settings.toml"));

    let warnings = std::mem::take(&mut document.warnings);
    let mut workspace =
        Workspace::new(document, source.as_ref().and_then(Source::path), interval, step);
    workspace.rule_copies = in_data("rules");
    workspace.send_any(to_open.map(Request::Load));
    workspace.send_any(frames.map(Request::RunFor));
    app.add_plugins(simulation::plugin).insert_resource(Simulation::new(workspace));
    app.world_mut().write_message_batch(source.map(|source| Event::Loaded { source, warnings }));

    app.add_plugins(shell::plugin(shell::Start { settings, colour, theme, shows_title }));
    // Panels of one kind are drawn in this order, and Esc goes by it within a layer.
    app.add_plugins((
        camera::plugin,
        running::plugin,
        recovery::plugin(in_data("recovery")),
        files::plugin,
        rules::plugin(rule_folders),
        export::plugin,
        notes::plugin,
        insight::plugin,
        editor::plugin(in_data("stamps")),
    ));
    app.add_plugins((
        preview::plugin,
        timeline::plugin,
        tabs::plugin,
        library::plugin,
        controls::plugin,
        links::plugin,
        show::plugin(given),
        aiming::plugin,
    ));
    app.add_plugins((
        title::plugin,
        lessons::plugin,
        puzzles::plugin,
        maker::plugin,
        gallery::plugin,
        book::plugin,
        soups::plugin,
        input::plugin,
        scripts::plugin(folders.map(|folders| folders.data)),
    ));
    if is_embedded {
        app.add_plugins(embed::plugin);
    }
}
