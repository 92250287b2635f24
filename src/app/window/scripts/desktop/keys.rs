//! Keys that run scripts, and the window in which those and the folders are chosen.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{
    Script, Scripts,
    catalogue::{Shelf, excuse},
    start,
};
use crate::{
    app::window::{
        files::Dialogs,
        input::{Diversion, Diverted, SpareKey},
        shell::{
            Command, CommandTable, Escape, Host, Keymap, Layout, Menu, Notices, Phase, Question,
            ScriptKey, Settings, Shell, Slot, Wanted, commands,
            widgets::{fit_width, heading, window},
        },
    },
    script::find_golly,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeysWindow>().add_commands(COMMANDS).add_panel(Slot::Window, show);
    app.add_in(Phase::Read, (run_bound, bind));
    app.on_escape(Escape::Window, |world| {
        let is_binding = world.resource::<KeysWindow>().binding.is_some();
        stop_binding(world);
        is_binding || std::mem::take(&mut world.resource_mut::<KeysWindow>().is_open)
    });
}

commands! {
    SCRIPT_KEYS = Command::new(Menu::Scripts, 10, "Keys and Folders…", "Ctrl+Shift+U", |world| world.resource_mut::<KeysWindow>().is_open ^= true)
        .tooltip("Give scripts keys, and say where your scripts and Golly are")
        .only_on(Host::Desktop);
}

#[derive(Resource, Default)]
struct KeysWindow {
    is_open: bool,
    /// The script that the next key is for.
    binding: Option<Script>,
}

pub(super) fn key_of<'a>(settings: &'a Settings, script: &Script) -> Option<&'a str> {
    let bound =
        settings.script_keys.iter().find(|it| Some(it.script.as_str()) == script.lasting_name());
    bound.map(|it| it.key.as_str())
}

fn run_bound(mut keys: MessageReader<SpareKey>, settings: Res<Settings>, mut commands: Commands) {
    for SpareKey(key) in keys.read() {
        if let Some(bound) = settings.script_keys.iter().find(|bound| bound.key == *key) {
            let script = Script::of_lasting_name(&bound.script);
            commands.queue(|world: &mut World| start(world, script));
        }
    }
}

fn stop_binding(world: &mut World) {
    if world.resource_mut::<KeysWindow>().binding.take().is_some() {
        *world.resource_mut::<Diversion>() = Diversion::default();
    }
}

fn bind(world: &mut World) {
    let window = world.resource::<KeysWindow>();
    let Some(script) = window.binding.clone() else { return };
    if !window.is_open || world.resource::<Scripts>().is_busy() {
        return stop_binding(world);
    }
    let taken = std::mem::take(&mut world.resource_mut::<Diversion>().taken);
    let pressed = taken.into_iter().find_map(|event| match event {
        Diverted::Key(.., spelled) => Some(spelled),
        _ => None,
    });
    let Some(spelled) = pressed else { return };
    let command = spelled
        .as_ref()
        .and_then(|key| Keymap::current().command(key, world.resource::<CommandTable>()));
    let refusal = match (spelled, command, script.lasting_name()) {
        (Some(key), Some(command), _) => format!("{key} is for {}: try another", command.name()),
        (Some(key), ..) if key.parse::<u8>().is_ok() || key.contains("Arrow") => {
            format!("{key} has a use already: try another")
        }
        (Some(key), None, Some(name)) => {
            let keys = &mut world.resource_mut::<Settings>().script_keys;
            keys.retain(|bound| bound.key != key && bound.script != name);
            keys.push(ScriptKey { key, script: name.into() });
            return stop_binding(world);
        }
        (None, ..) => "Keys with Alt are left to the desktop: try another".into(),
        (.., None) => "That script's name is not text, so it cannot be remembered".into(),
    };
    world.resource_mut::<Notices>().tell(refusal);
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let (mut is_open, board) =
        (world.resource::<KeysWindow>().is_open, world.resource::<Layout>().board);
    window("Keys and folders", board, Align2::CENTER_CENTER).open(&mut is_open).show(
        ui.ctx(),
        |ui| {
            fit_width(ui, 400.0);
            let height = (board.height() - 110.0).clamp(60.0, 520.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                Shelf::ALL
                    .into_iter()
                    .for_each(|(shelf, title)| show_shelf(ui, world, shelf, title));
            });
        },
    );
    world.resource_mut::<KeysWindow>().is_open = is_open;
}

fn show_shelf(ui: &mut Ui, world: &mut World, shelf: Shelf, title: &str) {
    heading(ui, title);
    let (scripts, folder) = (shelf.scripts(world), shelf.folder(world));
    if shelf != Shelf::Examples {
        let place = folder.filter(|_| !scripts.is_empty()).map(|it| it.display().to_string());
        ui.add(
            egui::Label::new(
                egui::RichText::new(place.unwrap_or_else(|| excuse(world, shelf))).weak(),
            )
            .wrap(),
        );
        let label =
            if shelf == Shelf::Own { "Choose your folder…" } else { "Choose Golly's folder…" };
        if ui.button(label).clicked() {
            let question = Question {
                title: label.trim_end_matches('…').into(),
                folder: None,
                wanted: Wanted::Folder,
            };
            world
                .resource_mut::<Dialogs>()
                .ask_to_remember(question, move |path, world| choose_folder(world, shelf, path));
        }
    }
    scripts.into_iter().for_each(|script| _ = ui.horizontal(|ui| show_script(ui, world, script)));
}

fn choose_folder(world: &mut World, shelf: Shelf, path: PathBuf) {
    match (shelf, path.ancestors().take(3).find_map(|folder| find_golly(Some(folder), None))) {
        (Shelf::Golly, None) => world
            .resource_mut::<Notices>()
            .complain("That is not Golly's folder: it has no Scripts/Lua"),
        (Shelf::Golly, golly) => world.resource_mut::<Settings>().golly_folder = golly,
        _ => world.resource_mut::<Settings>().script_folder = Some(path),
    }
}

fn show_script(ui: &mut Ui, world: &mut World, script: Script) {
    ui.label(script.name()).on_hover_text(script.tooltip());
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.add_space(10.0);
        let key = key_of(world.resource(), &script).map(String::from);
        if key.is_some() && ui.small_button(icon::X).on_hover_text("Take its key away").clicked() {
            world
                .resource_mut::<Settings>()
                .script_keys
                .retain(|bound| Some(&bound.key) != key.as_ref());
        }
        let is_binding = world.resource::<KeysWindow>().binding.as_ref() == Some(&script);
        let label = if is_binding {
            "Press a key, such as Ctrl+1"
        } else {
            key.as_deref().unwrap_or("Set key")
        };
        let button = ui.add_enabled(
            !world.resource::<Scripts>().is_busy(),
            egui::Button::new(label).selected(is_binding),
        );
        let name = format!("Key for {}", script.name());
        button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
        if button.clicked() {
            world.resource_mut::<KeysWindow>().binding = Some(script);
            world.resource_mut::<Diversion>().is_on = true;
        }
    });
}
