//! Pieces that several panels use.

use bevy_egui::egui::{self, Button, Response, RichText, Ui};

use super::Model;
use crate::app::window::{UserAction, command::Command};

impl Model<'_> {
    /// Makes a widget stand for a command.
    pub(super) fn bind(&mut self, command: Command, response: Response) -> Response {
        let entry = command.entry();
        let tooltip = format!("{}  ({})", entry.tooltip, entry.key);
        if response.clicked() {
            self.actions.write(UserAction::Command(command));
        }
        response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip)
    }

    pub(super) fn is_available(&self, command: Command) -> bool {
        use self::Command::*;
        let board = self.simulation.board();
        match command {
            Undo => self.simulation.history().can_undo(),
            Redo => self.simulation.history().can_redo(),
            Back | Reset => board.generation() > board.origin.generation(),
            Cut | Copy | DeleteInside | DeleteOutside => self.editor.selection.is_some(),
            RotateRight | RotateLeft | FlipX | FlipY => {
                self.editor.selection.is_some() || self.editor.is_floating()
            }
            _ => true,
        }
    }

    pub(super) fn button(&mut self, ui: &mut Ui, command: Command) {
        let button = Button::new(command.entry().label.trim_end_matches('…'));
        let response = ui.add_enabled(self.is_available(command), button);
        self.bind(command, response);
    }

    /// Buttons that share the width equally.
    pub(super) fn button_row(&mut self, ui: &mut Ui, commands: &[Command]) {
        ui.columns(commands.len(), |columns| {
            for (ui, &command) in columns.iter_mut().zip(commands) {
                ui.vertical_centered_justified(|ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.spacing_mut().button_padding.x = 2.0;
                    self.button(ui, command);
                });
            }
        });
    }

    pub(super) fn switch(&mut self, ui: &mut Ui, command: Command, mut is_on: bool) {
        let response = ui.checkbox(&mut is_on, command.entry().label);
        self.bind(command, response);
    }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(1.0));
}

/// A window that starts in a corner of the board.
pub(super) fn window<'a>(title: &str, board: egui::Rect, corner: egui::Align2) -> egui::Window<'a> {
    egui::Window::new(title)
        .collapsible(false)
        .resizable(false)
        .pivot(corner)
        .default_pos(corner.pos_in_rect(&board.shrink(12.0)))
}

pub(super) fn progress(ui: &mut Ui, share: f64) {
    ui.add(egui::ProgressBar::new(share as f32).desired_width(160.0).desired_height(8.0));
}

/// A label and its control, lined up with the other rows.
pub(super) fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        let label = ui.label(label).id;
        ui.add_space(left + 58.0 - ui.cursor().left());
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        ui.spacing_mut().interact_size.x = 68.0;
        control(ui, label);
    });
}
