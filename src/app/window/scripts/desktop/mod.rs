//! Running a script on the user's own tabs.

mod catalogue;
mod dialogs;
mod events;
mod exchange;
mod keys;
mod run;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiClipboard, egui::Ui};
use catalogue::Shelf;
use egui_phosphor::regular as icon;
use run::Run;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            files::Dialogs,
            shell::{
                Activity, Command, Escape, Host, Menu, Notices, Phase, Reach, ReportActivity,
                Shell, Slot, Submenu, Wanted, commands, on_own_board, simulation_of,
            },
        },
    },
    script::{Preferences, Program},
    source::Source,
    workspace::{Event, Request, Ticket},
};

/// `data` is the program's own folder.
pub(crate) fn plugin(data: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Scripts {
            preferences: Preferences::new(data.clone()),
            own_folder: data.as_ref().map(|data| data.join("scripts")),
            state: State::Idle,
            last: None,
            status: None,
            offer: None,
            failure: None,
        });
        app.add_commands(COMMANDS).add_plugins(keys::plugin);
        app.add_in(Phase::Read, run::attend).add_in(Phase::React, react);
        app.add_panel(Slot::AboveNotices, dialogs::show_status)
            .add_panel(Slot::Window, dialogs::show);
        app.report_activity(|scripts: &Scripts| Activity::Working.when(scripts.is_busy()));
        app.on_escape(Escape::Script, |world| world.resource_mut::<Scripts>().stop());
        app.on_escape(Escape::Window, |world| {
            let mut scripts = world.resource_mut::<Scripts>();
            scripts.offer.take().is_some() || scripts.failure.take().is_some()
        });
        app.on_escape(Escape::Report, |world| {
            world.resource_mut::<Scripts>().status.take().is_some()
        });
    }
}

commands! {
    RUN_SCRIPT = Command::new(Menu::Scripts, 0, "Run Script…", "Ctrl+J", ask_for_script)
        .tooltip("Run a Lua script written for Golly. It is a program, and can do all that you can")
        .icon(icon::CODE)
        .only_on(Host::Desktop)
        .reach(Reach::LeadsToOwnBoard);
    RUN_CLIPBOARD = Command::new(Menu::Scripts, 1, "Run Clipboard", "Ctrl+Shift+J", run_clipboard)
        .tooltip("Run the text on the clipboard as a Lua script")
        .only_on(Host::Desktop)
        .reach(Reach::LeadsToOwnBoard);
    RUN_AGAIN = Command::new(Menu::Scripts, 2, "Run Again", "Ctrl+U", run_again)
        .tooltip("Run the last script again, as its file now is")
        .only_on(Host::Desktop)
        .available_when(|world| world.resource::<Scripts>().last.is_some())
        .followed_by(&[
            Submenu { title: "Yours", has_entries: |_| true, entries: |ui, world| menu(ui, world, Shelf::Own) },
            Submenu { title: "Examples", has_entries: |_| true, entries: |ui, world| menu(ui, world, Shelf::Examples) },
            Submenu { title: "Golly's", has_entries: |_| true, entries: |ui, world| menu(ui, world, Shelf::Golly) },
        ]);
}

/// Where a script is to be got from.
#[derive(Clone, PartialEq, Debug)]
enum Script {
    File(PathBuf),
    Example(&'static str),
    Text(String),
}

impl Script {
    fn load(&self) -> Result<Program, String> {
        match self {
            Self::File(path) => Program::load(path),
            Self::Example(name) => {
                Program::example(name).ok_or_else(|| format!("there is no {name}"))
            }
            Self::Text(text) => Ok(Program::of_text("the clipboard", text)),
        }
    }
}

enum State {
    Idle,
    /// For the workspace to lend its tabs.
    Waiting(Program, Ticket),
    Running(Box<Run>),
}

#[derive(Resource)]
pub(crate) struct Scripts {
    preferences: Preferences,
    /// Where the user keeps scripts for the menu.
    own_folder: Option<PathBuf>,
    state: State,
    last: Option<Script>,
    /// What the script last showed. That stays after its end, until the board changes.
    status: Option<String>,
    /// One that was opened, dropped or pasted, and is run only if the user says so.
    offer: Option<Script>,
    /// An error, with its traceback.
    failure: Option<String>,
}

impl Scripts {
    pub fn is_busy(&self) -> bool {
        !matches!(self.state, State::Idle)
    }

    /// False if no script is running.
    fn stop(&mut self) -> bool {
        let State::Running(run) = &mut self.state else { return false };
        run.stop();
        true
    }
}

fn start(world: &mut World, script: Script) {
    on_own_board(world, |world| {
        if world.resource::<Scripts>().is_busy() {
            return world
                .resource_mut::<Notices>()
                .tell("A script is already running: Esc stops it");
        }
        match script.load() {
            Ok(program) => {
                let ticket = world.resource_mut::<Simulation>().send(Request::Lend);
                let mut scripts = world.resource_mut::<Scripts>();
                (scripts.state, scripts.last) = (State::Waiting(program, ticket), Some(script));
                (scripts.status, scripts.failure, scripts.offer) = (None, None, None);
            }
            Err(problem) => world.resource_mut::<Notices>().complain(problem),
        }
    });
}

fn ask_for_script(world: &mut World) {
    let mut question =
        Dialogs::question("Run a script", Wanted::File, simulation_of(world).board());
    if let Some(Script::File(last)) = &world.resource::<Scripts>().last {
        question.folder = last.parent().map(PathBuf::from);
    }
    world.resource_mut::<Dialogs>().ask(question, |path, world| start(world, Script::File(path)));
}

fn clipboard_text(world: &mut World) -> Option<String> {
    world.get_resource_mut::<EguiClipboard>()?.get_text()
}

fn run_clipboard(world: &mut World) {
    match clipboard_text(world).filter(|text| !text.trim().is_empty()) {
        Some(text) => start(world, Script::Text(text)),
        None => world.resource_mut::<Notices>().complain("The clipboard holds no text"),
    }
}

fn run_again(world: &mut World) {
    match world.resource::<Scripts>().last.clone() {
        Some(script) => start(world, script),
        None => world.resource_mut::<Notices>().tell("No script has been run yet"),
    }
}

fn menu(ui: &mut Ui, world: &mut World, shelf: Shelf) {
    if let Some(script) = catalogue::menu(ui, world, shelf) {
        start(world, script);
        ui.close();
    }
}

fn react(
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    mut scripts: ResMut<Scripts>,
    mut was_busy: Local<bool>,
) {
    let is_users = !std::mem::replace(&mut *was_busy, scripts.is_busy()) && !scripts.is_busy();
    for event in events.read() {
        match event {
            Event::ScriptOpened(Source::File(path)) => {
                scripts.offer = Some(Script::File(path.clone()))
            }
            Event::ScriptOpened(Source::Text { text, .. }) => {
                scripts.offer = Some(Script::Text(text.to_string()))
            }
            // Cancel has dropped the request.
            Event::Replied(replied, _)
                if matches!(&scripts.state, State::Waiting(_, ticket) if ticket == replied)
                    && simulation.lent_tabs().is_none() =>
            {
                scripts.state = State::Idle
            }
            Event::Edited
            | Event::Advanced
            | Event::Loaded { .. }
            | Event::Recalled
            | Event::Cleared
            | Event::TabShown
                if is_users =>
            {
                scripts.status = None
            }
            _ => {}
        }
    }
}
