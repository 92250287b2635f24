//! The bar along the top: the menus and the tools.

use bevy_egui::egui::{self, Button, Ui};

use super::Model;
use crate::app::window::{UserAction, command::Command, editor::Tool};

/// Each of these starts a group within its menu.
const AFTER_SEPARATOR: [Command; 10] = {
    use self::Command::*;
    [SaveAs, Quit, DrawTool, Cut, RotateRight, Back, Faster, Follow, Identify, Help]
};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(super::controls::WIDTH - 6.0, 24.0), |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                for (title, commands) in Command::MENUS {
                    ui.menu_button(*title, |ui| {
                        commands.iter().for_each(|&command| entry(ui, model, command))
                    });
                }
            });
        });
        for command in [Command::DrawTool, Command::SelectTool, Command::PanTool] {
            let is_chosen = Tool::chosen_by(command) == Some(model.editor.tool);
            let response = ui.add(Button::new(command.entry().label).selected(is_chosen));
            model.bind(command, response);
        }
        ui.separator();
        let at_hand: &[Command] = {
            use self::Command::*;
            match (model.editor.is_floating(), model.editor.selection.is_some()) {
                (true, _) => &[RotateLeft, RotateRight, FlipX, FlipY, Cancel],
                (_, true) => {
                    &[Undo, Redo, Cut, Copy, RotateRight, FlipX, FlipY, RandomFill, Identify]
                }
                _ => &[Undo, Redo, Paste, RandomFill, Identify, Census, Help],
            }
        };
        at_hand.iter().for_each(|&command| model.button(ui, command));
    });
}

fn entry(ui: &mut Ui, model: &mut Model, command: Command) {
    if AFTER_SEPARATOR.contains(&command) {
        ui.separator();
    }
    ui.set_min_width(230.0);
    let button = Button::new(command.entry().label).shortcut_text(command.entry().key);
    let response = ui.add_enabled(model.is_available(command), button);
    model.bind(command, response);
    if command == Command::Open {
        ui.add_enabled_ui(!model.settings.recent_files.is_empty(), |ui| {
            ui.menu_button("Recent", |ui| recent(ui, model))
        });
    }
}

fn recent(ui: &mut Ui, model: &mut Model) {
    for path in &model.settings.recent_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            model.actions.write(UserAction::Open(path.clone()));
        }
    }
}
