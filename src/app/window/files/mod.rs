//! Opening and saving.

mod choices;
mod dialogs;
mod saving;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use crate::{
    app::window::{
        recovery::Recovery,
        shell::{
            Command, Menu, Notices, Phase, Reach, Settings, Shell, Slot, Submenu, Wanted, commands,
            on_own_board, send, simulation_of,
        },
    },
    count::readable,
    platform::IS_BROWSER,
    source::Source,
    workspace::{Event, Request, SaveRequest},
};

pub(crate) use dialogs::Dialogs;
pub(crate) use saving::LossyQuestion;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>().add_commands(COMMANDS).add_in(Phase::React, note_files);
    app.add_plugins((choices::plugin, saving::plugin)).add_panel(Slot::Window, dialogs::show);
}

commands! {
    OPEN = Command::new(Menu::File, 1, "Open…", "Ctrl+O", ask_for_pattern)
        .tooltip("Open a pattern, a zip, a rule file or a puzzle")
        .icon(icon::FOLDER_OPEN)
        .reach(Reach::LeadsToOwnBoard)
        .followed_by(&[Submenu { title: "Recent", has_entries: |world| !world.resource::<Settings>().recent_files.is_empty(), entries: recent }]);
    SAVE = Command::new(Menu::File, 10, "Save", "Ctrl+S", |world| send(world, SaveRequest::ToOwnFile))
        .tooltip("Save this generation to the board's file, or ask for one");
    SAVE_AS = Command::new(Menu::File, 11, "Save As…", "Ctrl+Shift+S", |world| send(world, SaveRequest::ToNewFile))
        .tooltip("Save this generation as .rle, .mc, .cells or .lif");
}

/// Opens it on the user's own board, from any screen.
pub(crate) fn open(world: &mut World, source: Source) {
    on_own_board(world, |world| send(world, Request::Load(source)));
}

fn ask_for_pattern(world: &mut World) {
    let question = Dialogs::question("Open a pattern", Wanted::File, simulation_of(world).board());
    world.resource_mut::<Dialogs>().ask(question, |path, world| open(world, Source::File(path)));
}

fn recent(ui: &mut Ui, world: &mut World) {
    for path in world.resource::<Settings>().recent_files.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            open(world, Source::File(path));
            ui.close();
        }
    }
}

fn note_files(
    mut events: MessageReader<Event>,
    recovery: Res<Recovery>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    for event in events.read() {
        match event {
            Event::Loaded { source, .. } => {
                source
                    .path()
                    .filter(|path| !recovery.holds(path))
                    .inspect(|path| settings.note_recent(path));
            }
            Event::Saved { path, generation, warnings } => {
                let when = generation
                    .as_ref()
                    .map(|generation| format!(", at generation {}", readable(generation)));
                let verb = if IS_BROWSER { "Downloading" } else { "Saved" };
                notices.tell(format!("{verb} {}{}", path.display(), when.unwrap_or_default()));
                warnings.iter().for_each(|warning| notices.complain(warning));
                settings.note_recent(path);
            }
            _ => {}
        }
    }
}
