//! Something that the user can ask for. Its menu entry, button, tooltip, keys, line of help and
//! effect are all in the one place where its feature declares it.

use std::fmt;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    Shell,
    buttons::Buttons,
    keymap::Keymap,
    screen::{Reach, Screen, on_own_board},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Buttons>().add_commands(COMMANDS);
}

/// Declares commands as statics, and lists them in `COMMANDS` for `Shell::add_commands`.
macro_rules! declare {
    ($($name:ident = $command:expr;)*) => {
        $(pub(crate) static $name: Command = $command;)*
        const COMMANDS: &[&Command] = &[$(&$name),*];
    };
}
pub(crate) use declare as commands;

commands! {
    QUIT = Command::new(Menu::File, 30, "Quit", "Ctrl+Q", |world| _ = world.write_message(AppExit::Success))
        .tooltip("Unsaved drawings are offered again at the next start")
        .reach(Reach::Everywhere)
        .only_on(Host::Desktop);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Menu {
    File,
    Edit,
    Tools,
    Run,
    View,
    Tabs,
    Scripts,
    Game,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Host {
    Desktop,
    Browser,
}

type Test = fn(&World) -> bool;

pub(crate) struct Submenu {
    pub title: &'static str,
    pub has_entries: Test,
    pub entries: fn(&mut Ui, &mut World),
}

pub(crate) struct Command {
    pub menu: Menu,
    /// Its order within the menu. A separator comes wherever the tens change.
    pub place: u8,
    pub label: &'static str,
    pub tooltip: &'static str,
    pub icon: &'static str,
    /// On Linux and Windows. `Keymap` knows the others.
    pub(super) key: &'static str,
    pub(super) other_keys: &'static [&'static str],
    pub(super) browser_key: Option<&'static str>,
    pub(super) host: Option<Host>,
    pub reach: Reach,
    pub repeats: bool,
    pub(super) top_bar: Option<TopBarPlace>,
    pub(super) submenus: &'static [Submenu],
    run: fn(&mut World),
    pub(super) is_on: Test,
    pub(super) is_available: Test,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TopBarPlace {
    Left,
    /// Counted from the right. A narrow window has room only for those that say so.
    Right {
        order: u8,
        fits_narrow: bool,
    },
}

impl Command {
    pub const fn new(
        menu: Menu,
        place: u8,
        label: &'static str,
        key: &'static str,
        run: fn(&mut World),
    ) -> Self {
        Self {
            menu,
            place,
            label,
            tooltip: "",
            icon: egui_phosphor::regular::DOTS_THREE,
            key,
            other_keys: &[],
            browser_key: None,
            host: None,
            reach: Reach::OwnBoard,
            repeats: false,
            top_bar: None,
            submenus: &[],
            run,
            is_on: |_| false,
            is_available: |_| true,
        }
    }

    pub const fn tooltip(self, tooltip: &'static str) -> Self {
        Self { tooltip, ..self }
    }

    pub const fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    /// Other keys that a hand expects to do the same, most of them Golly's.
    pub const fn also(self, other_keys: &'static [&'static str]) -> Self {
        Self { other_keys, ..self }
    }

    /// For a command whose key a browser keeps, or its users expect it to.
    pub const fn in_browser(self, key: &'static str) -> Self {
        Self { browser_key: Some(key), ..self }
    }

    pub const fn only_on(self, host: Host) -> Self {
        Self { host: Some(host), ..self }
    }

    pub const fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Holding its key does it again and again.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn in_top_bar(self, place: TopBarPlace) -> Self {
        Self { top_bar: Some(place), ..self }
    }

    /// Puts further menus below its entry.
    pub const fn followed_by(self, submenus: &'static [Submenu]) -> Self {
        Self { submenus, ..self }
    }

    /// For a switch or a choice.
    pub const fn on_when(self, is_on: Test) -> Self {
        Self { is_on, ..self }
    }

    /// An unavailable command's buttons are dimmed. Its key still works, to say what is missing.
    pub const fn available_when(self, is_available: Test) -> Self {
        Self { is_available, ..self }
    }

    /// Without the dots that announce a dialog.
    pub fn name(&self) -> &'static str {
        self.label.trim_end_matches('…')
    }

    /// The name of its key on this system.
    pub fn key(&self) -> String {
        Keymap::current().label(self)
    }

    /// Does it, if the present screen allows that.
    pub fn perform(&self, world: &mut World) {
        match self.reach {
            _ if world.get_resource().is_some_and(|Embedded(allowed)| !allowed.contains(&self)) => {
            }
            Reach::LeadsToOwnBoard => on_own_board(world, self.run),
            reach if Screen::of(world).allows(reach) => (self.run)(world),
            _ => {}
        }
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

/// Present in a frame on another page, where nothing is edited and only these commands work.
#[derive(Resource)]
pub(crate) struct Embedded(pub Vec<&'static Command>);

/// Every command, in the order of the menus.
#[derive(Resource, Default)]
pub(crate) struct CommandTable(Vec<&'static Command>);

impl CommandTable {
    pub(super) fn add(&mut self, commands: &[&'static Command]) {
        self.0.extend(commands);
        self.0.sort_by_key(|command| (command.menu, command.place));
    }

    pub fn all(&self) -> &[&'static Command] {
        &self.0
    }

    /// Each menu's title, with those of its commands that exist on this system.
    pub fn menus(&self) -> Vec<(String, Vec<&'static Command>)> {
        let existing =
            Vec::from_iter(self.0.iter().copied().filter(|command| Keymap::current().has(command)));
        let menus = existing.chunk_by(|a, b| a.menu == b.menu);
        menus.map(|commands| (format!("{:?}", commands[0].menu), commands.into())).collect()
    }
}
