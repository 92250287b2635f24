//! What the panels read and set, and the widgets that stand for commands.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Button, Color32, Response, RichText, Ui};

use super::{
    Drawer, Panels, icons,
    style::{bold, colour},
    widgets::icon_button,
};
use crate::app::{
    simulation::{Request, Simulation},
    window::{
        UserAction,
        camera::{Follow, View},
        command::Command,
        editor::{Editor, Mirror, Preview, SelectedCells, Tool},
        files::{Files, Recovery},
        hover::Hover,
        input::PanelClaims,
        insight::Insight,
        notices::Notices,
        pointer::Pointer,
        rules::Rules,
        screens::{Attempt, Progress, Screen},
        settings::Settings,
    },
};

#[derive(SystemParam)]
pub(in crate::app::window) struct Model<'w> {
    pub(super) simulation: Res<'w, Simulation>,
    pub(super) pointer: Res<'w, Pointer>,
    pub(super) selected: Res<'w, SelectedCells>,
    pub(super) hover: Res<'w, Hover>,
    pub(super) screen: Res<'w, State<Screen>>,
    pub(super) next_screen: ResMut<'w, NextState<Screen>>,
    pub(super) progress: ResMut<'w, Progress>,
    pub(super) attempt: ResMut<'w, Attempt>,
    pub(super) editor: ResMut<'w, Editor>,
    pub(super) view: ResMut<'w, View>,
    pub(super) follow: ResMut<'w, Follow>,
    pub(super) preview: ResMut<'w, Preview>,
    pub(super) insight: ResMut<'w, Insight>,
    pub(super) files: ResMut<'w, Files>,
    pub(super) recovery: ResMut<'w, Recovery>,
    pub(super) rules: ResMut<'w, Rules>,
    pub(super) settings: ResMut<'w, Settings>,
    pub(super) notices: ResMut<'w, Notices>,
    pub(super) panels: ResMut<'w, Panels>,
    pub(super) claims: ResMut<'w, PanelClaims>,
    pub(super) actions: MessageWriter<'w, UserAction>,
    pub(super) requests: MessageWriter<'w, Request>,
}

impl Model<'_> {
    pub(super) fn act(&mut self, action: UserAction) {
        self.actions.write_batch(self.screen.admit(action));
    }

    /// The colour of live cells.
    pub(super) fn accent(&self) -> Color32 {
        colour(self.settings.look().live())
    }

    /// Makes a widget stand for a command.
    pub(super) fn bind(&mut self, command: Command, response: Response) -> Response {
        let entry = command.entry();
        if response.clicked() {
            self.act(UserAction::Command(command));
        }
        let tooltip = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new(entry.label.trim_end_matches('…')).font(bold(14.0)));
                ui.weak(command.key());
            });
            ui.label(entry.tooltip);
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }

    pub(super) fn is_available(&self, command: Command) -> bool {
        use self::Command::*;
        let board = self.simulation.board();
        let has_selection = self.editor.selection.is_some();
        self.screen.admit(UserAction::Command(command)).is_some()
            && match command {
                PickTool | NextState | PreviousState => board.pattern.rule().states() > 2,
                History => board.pattern.rule().is_plain() || board.pattern.rule().is_annotated(),
                ClearHistory => board.pattern.rule().is_annotated(),
                Undo => self.simulation.history().can_undo(),
                Redo => self.simulation.history().can_redo(),
                Back | Reset => board.generation() > board.origin.generation(),
                Cut | Copy | DeleteInside | DeleteOutside | Shrink | FitSelection
                | AdvanceOutside => has_selection,
                NextTab | PreviousTab | GhostTab => self.simulation.tabs().len() > 1,
                RewindPiece => match &self.editor.floating {
                    Some(floating) => floating.phase > 0,
                    None => self.editor.adjustment_of(board).is_some_and(|done| done.phase > 0),
                },
                RotateRight | RotateLeft | FlipX | FlipY | AdvancePiece => {
                    has_selection || self.editor.is_floating()
                }
                _ => true,
            }
    }

    /// Whether a command is a switch or a choice that is in force.
    pub(super) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::MaxSpeed => self.simulation.clock().max_speed,
            Command::Follow => self.follow.is_on,
            Command::History => self.simulation.board().pattern.rule().is_annotated(),
            Command::Grid => self.settings.grid,
            Command::Minimap => self.settings.minimap,
            Command::GhostTab => self.editor.ghost_tab().is_some(),
            Command::Preview => self.preview.is_on,
            Command::Timeline => self.settings.timeline,
            Command::ReduceMotion => self.settings.reduce_motion,
            Command::Mirror => self.editor.brush.mirror != Mirror::Off,
            Command::Library => self.panels.drawer == Some(Drawer::Library),
            Command::Controls => self.panels.drawer == Some(Drawer::Controls),
            Command::Notes => self.panels.shows_notes,
            Command::Help => self.panels.shows_help,
            tool => Tool::chosen_by(tool) == Some(self.editor.tool) && !self.editor.is_floating(),
        }
    }

    pub(super) fn icon(&mut self, ui: &mut Ui, command: Command) {
        let label = command.entry().label.trim_end_matches('…');
        let button = icon_button(icons::of(command), label, self.is_on(command));
        let response = ui.add_enabled(self.is_available(command), button);
        self.bind(command, response);
    }

    /// Buttons with words, which share the width equally.
    pub(super) fn button_row(&mut self, ui: &mut Ui, commands: &[Command]) {
        ui.columns(commands.len(), |columns| {
            for (ui, &command) in columns.iter_mut().zip(commands) {
                ui.vertical_centered_justified(|ui| {
                    let button = Button::new(command.entry().label.trim_end_matches('…'));
                    let response = ui.add_enabled(
                        self.is_available(command),
                        button.wrap_mode(egui::TextWrapMode::Extend),
                    );
                    self.bind(command, response);
                });
            }
        });
    }

    pub(super) fn switch(&mut self, ui: &mut Ui, command: Command) {
        let response = ui.checkbox(&mut self.is_on(command), command.entry().label);
        self.bind(command, response);
    }
}
