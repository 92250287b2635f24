//! The board's rule and grid: their controls, where rule files are looked for, and the copies that
//! are kept of them.

mod edges;
mod picker;
mod world;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            files::Dialogs,
            shell::{
                Command, Menu, Notices, Phase, Settings, Shell, Slot, Wanted, commands, send,
                simulation_of, style::bubble,
            },
        },
    },
    platform::files::{self, write_atomically},
    rule::{Origin, Rule, RuleFile, file_stem},
    source::Source,
    workspace::{Edit, EditorRequest, Event, Request},
};

pub(crate) use picker::RulePicker;

/// `given` are the folders from the command line.
pub(super) fn plugin(given: Vec<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(GivenFolders(given.clone()))
            .init_resource::<MissingRule>()
            .add_commands(COMMANDS);
        app.add_in(Phase::Prepare, list_folders).add_in(Phase::React, (note_missing, keep_copy));
        app.add_panel(Slot::Markings, edges::show).add_panel(Slot::BelowNotices, offer_to_find);
    }
}

commands! {
    KEEP_HISTORY = Command::new(Menu::Run, 40, "Keep History", "Ctrl+H", |world| send(world, EditorRequest::ToggleHistory))
        .tooltip("Mark every cell that has been live, as the rule LifeHistory does")
        .on_when(|world| rule_of(world).is_annotated())
        .available_when(|world| rule_of(world).is_plain() || rule_of(world).is_annotated());
    CLEAR_HISTORY = Command::new(Menu::Run, 41, "Clear History", "Ctrl+Shift+H", |world| send(world, Edit::ClearHistory))
        .tooltip("Forget which cells have been live; marks and walls stay")
        .icon(icon::PAINT_BRUSH_HOUSEHOLD)
        .available_when(|world| rule_of(world).is_annotated());
    RELOAD_RULE = Command::new(Menu::Run, 42, "Reload Rule", "Ctrl+Shift+R", |world| send(world, Request::ReloadRule))
        .tooltip("Read the rule's file again, and keep the cells as they are")
        .in_browser("Shift+U")
        .available_when(|world| rule_of(world).file().is_some());
}

fn rule_of(world: &World) -> &Rule {
    simulation_of(world).board().pattern.rule()
}

#[derive(Resource)]
struct GivenFolders(Vec<PathBuf>);

/// The rule's name, and the pattern that could not be opened without it.
#[derive(Resource, Default)]
struct MissingRule(Option<(String, Source)>);

fn list_folders(
    given: Res<GivenFolders>,
    settings: Res<Settings>,
    mut simulation: ResMut<Simulation>,
) {
    let folders = || given.0.iter().chain(&settings.rule_folders);
    if !folders().eq(&simulation.rule_folders) {
        simulation.rule_folders = folders().cloned().collect();
    }
}

fn note_missing(mut events: MessageReader<Event>, mut missing: ResMut<MissingRule>) {
    for event in events.read() {
        match event {
            Event::RuleMissing { rule, source } => missing.0 = Some((rule.clone(), source.clone())),
            Event::Loaded { .. } => missing.0 = None,
            _ => {}
        }
    }
}

fn offer_to_find(
    InMut(ui): InMut<Ui>,
    simulation: Res<Simulation>,
    mut missing: ResMut<MissingRule>,
    mut dialogs: ResMut<Dialogs>,
) {
    let Some((name, source)) = missing.0.clone() else { return };
    bubble(ui).show(ui, |ui| {
        ui.horizontal(|ui| {
            let is_declined = ui.button("Not now").clicked();
            let is_wanted =
                ui.add(egui::Button::new(format!("Find {name}.rule…")).truncate()).clicked();
            if is_wanted {
                let title = format!("Find {}.rule", file_stem(&name));
                let question = Dialogs::question(&title, Wanted::File, simulation.board());
                dialogs.ask_to_remember(question, |path, world| {
                    open_with_rule_at(&path, source, world)
                });
            }
            missing.0.take_if(|_| is_wanted || is_declined);
        });
    });
}

fn open_with_rule_at(path: &Path, pattern: Source, world: &mut World) {
    let folders = &mut world.resource_mut::<Settings>().into_inner().rule_folders;
    folders.retain(|known| Some(known.as_path()) != path.parent());
    folders.extend(path.parent().map(PathBuf::from));
    world.resource_mut::<Notices>().0.clear();
    send(world, Request::Load(pattern));
}

/// A saved board then opens even if its rule's file has moved.
fn keep_copy(
    simulation: Res<Simulation>,
    mut notices: ResMut<Notices>,
    mut copied: Local<Option<Rule>>,
) {
    let rule = simulation.board().pattern.rule().unbounded();
    // Nothing of a zip is written out. Its rule goes into the files that are saved instead.
    let is_copied = |file: &&RuleFile| matches!(file.origin, Origin::File(_) | Origin::Embedded);
    let Some(file) = rule.file().filter(is_copied) else { return };
    let is_new = copied.replace(rule.clone()).is_none_or(|last| !last.is_written_as(&rule));
    let Some(folder) = simulation.rule_copies.as_ref().filter(|_| is_new) else { return };
    let path = folder.join(format!("{}.rule", file_stem(&rule.to_string())));
    let written: io::Result<()> = files::create_dir_all(folder)
        .and_then(|()| write_atomically(&path, |out| out.write_all(file.text.as_bytes())));
    if let Err(error) = written {
        notices.complain(format!(
            "No copy of the rule was kept: cannot write {}: {error}",
            path.display()
        ));
    }
}
