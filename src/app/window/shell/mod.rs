//! What every feature of the window stands on: the commands, Esc, the screens, the layout of the
//! panels, widgets, notices and settings. It knows no feature.

mod activity;
mod buttons;
mod chooser;
mod command;
mod escape;
mod field;
mod film;
pub(super) mod frame;
mod help;
mod keymap;
mod layout;
mod notices;
pub(super) mod page;
mod prompt;
mod screen;
mod settings;
pub(super) mod style;
mod thumbnails;
mod top_bar;
mod typing;
mod wake;
pub(super) mod widgets;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use escape::EscapeHandlers;
use hashbrown::HashMap;
use layout::Panels;

use crate::{
    app::simulation::{Simulation, Stage},
    workspace::Request,
};

pub(crate) use activity::{Activity, ReportActivity};
pub(crate) use buttons::Buttons;
pub(crate) use command::{Command, CommandTable, Embedded, Host, Menu, Submenu, TopBarPlace};
pub(crate) use escape::{CANCEL, Escape};
pub(crate) use field::{Field, note_field};
pub(crate) use film::mask;
pub(crate) use keymap::Keymap;
pub(crate) use layout::{Layout, PanelClaims, Slot, guide_panel, side_panel};
pub(crate) use notices::Notices;
pub(crate) use prompt::Prompt;
pub(crate) use screen::{Reach, Screen, on_own_board};
pub(crate) use settings::{DEFAULT_STAMPS, FollowMode, ScriptKey, Settings};
pub(crate) use thumbnails::Thumbnails;

pub(crate) use chooser::{FileChooser, Question, Wanted};
pub(crate) use command::commands;
#[cfg(target_family = "wasm")]
pub(crate) use {chooser::answer_picker, field::take_field_places};

/// What the command line chose, and where the settings are.
pub(crate) struct Start {
    pub settings: Option<PathBuf>,
    pub colour: Option<crate::picture::Colour>,
    pub theme: Option<crate::picture::Theme>,
    pub shows_title: bool,
}

/// The part that needs no display.
pub(super) fn plugin(start: Start) -> impl Plugin {
    move |app: &mut App| {
        use Phase::*;
        app.configure_sets(Update, (Screens, Game, Prepare, Read).chain().in_set(Stage::Input));
        let present = (React, Pointer, Camera, Inspect, Persist, Draw);
        app.configure_sets(Update, present.chain().in_set(Stage::Present));
        app.add_plugins((
            command::plugin,
            escape::plugin,
            layout::plugin,
            activity::plugin,
            notices::plugin,
        ));
        app.add_plugins(settings::plugin(start.settings.clone(), start.colour, start.theme));
        app.add_plugins((screen::plugin(start.shows_title), top_bar::plugin, help::plugin));
        app.add_plugins((prompt::plugin, thumbnails::plugin));
    }
}

pub(super) fn display_plugin(app: &mut App) {
    app.add_plugins((layout::display_plugin, typing::plugin, frame::plugin, wake::plugin));
}

/// The parts of `Stage::Input` and `Stage::Present`, in order. Within one, each feature's systems
/// run after those of the features that were added before it.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Phase {
    /// The screen has just changed.
    Screens,
    /// Lessons and puzzles set their boards.
    Game,
    /// The workspace is told what the requests to come depend on.
    Prepare,
    /// Input becomes commands and requests.
    Read,
    /// Features take in the workspace's events.
    React,
    /// The piece in hand moves to the pointer.
    Pointer,
    Camera,
    /// Background work on what is now in view.
    Inspect,
    Persist,
    Draw,
}

/// One call of `add_in`.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
struct OrderedSet(Phase, usize);

#[derive(Resource, Default)]
struct SetCounts(HashMap<Phase, usize>);

/// How a feature joins the shell.
pub(crate) trait Shell {
    /// Runs systems in a phase, in the order given.
    fn add_in<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
    ) -> &mut Self;

    fn add_commands(&mut self, commands: &[&'static Command]) -> &mut Self;

    fn add_panel<M>(
        &mut self,
        slot: Slot,
        panel: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;

    /// `let_go` says whether it had anything to let go of.
    fn on_escape(&mut self, layer: Escape, let_go: fn(&mut World) -> bool) -> &mut Self;
}

impl Shell for App {
    fn add_in<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
    ) -> &mut Self {
        let mut counts = self.world_mut().get_resource_or_init::<SetCounts>();
        let turn = *counts.0.entry(phase).and_modify(|turn| *turn += 1).or_insert(1);
        self.configure_sets(
            Update,
            OrderedSet(phase, turn).in_set(phase).after(OrderedSet(phase, turn - 1)),
        );
        self.add_systems(Update, systems.chain().in_set(OrderedSet(phase, turn)))
    }

    fn add_commands(&mut self, commands: &[&'static Command]) -> &mut Self {
        self.world_mut().get_resource_or_init::<CommandTable>().add(commands);
        self
    }

    fn add_panel<M>(
        &mut self,
        slot: Slot,
        panel: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        let panel = self.world_mut().register_system(panel);
        self.world_mut().get_resource_or_init::<Panels>().0.push((slot, panel));
        self
    }

    fn on_escape(&mut self, layer: Escape, let_go: fn(&mut World) -> bool) -> &mut Self {
        self.world_mut().get_resource_or_init::<EscapeHandlers>().add(layer, let_go);
        self
    }
}

pub(crate) fn simulation_of(world: &World) -> &Simulation {
    world.resource()
}

pub(crate) fn send(world: &mut World, request: impl Into<Request>) {
    world.resource_mut::<Simulation>().send(request);
}
