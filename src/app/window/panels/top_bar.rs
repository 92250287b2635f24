//! The bar along the top: the menus, and the board's figures.

use bevy_egui::egui::{
    self, Align, Align2, AtomExt, Button, FontId, Layout, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use super::{
    Model,
    style::{FIGURE_SIZE, bold},
    widgets::ICON_SIDE,
};
use crate::{
    app::window::{UserAction, command::Command},
    count::readable,
};

/// Each of these starts a group within its menu.
const AFTER_SEPARATOR: [Command; 19] = {
    use self::Command::*;
    [
        Save,
        AdvancePiece,
        NextTab,
        CloseTab,
        Quit,
        Cut,
        RotateRight,
        PickTool,
        NextState,
        History,
        LargerBrush,
        Back,
        Faster,
        Follow,
        Identify,
        Timeline,
        NextTheme,
        Help,
        Cancel,
    ]
};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        model.icon(ui, Command::Title);
        ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            ui.spacing_mut().button_padding.x = 7.0;
            for (title, commands) in Command::MENUS {
                ui.menu_button(*title, |ui| {
                    let height = ui.ctx().content_rect().height() - 70.0;
                    egui::ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| {
                            commands.iter().for_each(|&command| entry(ui, model, command))
                        });
                });
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Controls, Command::Library, Command::Redo, Command::Undo] {
                model.icon(ui, command);
            }
            figures(ui, model);
        });
    });
}

/// In the middle of the window, or as near it as the menus allow.
fn figures(ui: &mut Ui, model: &Model) {
    let (board, free) =
        (model.simulation.board(), ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0)));
    let width = (free.width() / 2.0).clamp(8.0, 180.0);
    let left = (ui.ctx().content_rect().center().x - width)
        .min(free.right() - 2.0 * width)
        .max(free.left());
    let figure = |label: &str, number: &BigUint, left: f32| {
        let rect = egui::Rect::from_min_size(
            egui::pos2(left, free.center().y - ICON_SIDE / 2.0),
            vec2(width, ICON_SIDE),
        );
        let text = readable(number);
        let size = FIGURE_SIZE.min(width * 1.6 / text.len() as f32);
        let painter = ui.painter_at(rect);
        painter.text(
            rect.center_top(),
            Align2::CENTER_TOP,
            label,
            FontId::proportional(11.0),
            ui.visuals().weak_text_color(),
        );
        painter.text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            &text,
            bold(size),
            model.accent(),
        );
        let response = ui.interact(rect, label.to_owned().into(), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Label, true, format!("{label} {text}"))
        });
        response.on_hover_ui(|ui| _ = ui.label(number.to_string()));
    };
    figure("Generation", board.generation(), left);
    figure("Population", &board.population, left + width);
}

fn menu_item<'a>(label: &'a str, is_ticked: bool) -> Button<'a> {
    Button::new((if is_ticked { icon::CHECK } else { "" }.atom_size(vec2(16.0, 16.0)), label))
}

fn entry(ui: &mut Ui, model: &mut Model, command: Command) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if AFTER_SEPARATOR.contains(&command) {
        ui.separator();
    }
    ui.set_min_width(250.0);
    let button =
        menu_item(command.entry().label, model.is_on(command)).shortcut_text(command.entry().key);
    let response = ui.add_enabled(model.is_available(command), button);
    model.bind(command, response);
    if command == Command::Open {
        ui.add_enabled_ui(!model.settings.recent_files.is_empty(), |ui| {
            let button = menu_item("Recent", false).right_text(icon::CARET_RIGHT);
            egui::containers::menu::SubMenuButton::from_button(button)
                .ui(ui, |ui| recent(ui, model));
        });
    }
}

fn recent(ui: &mut Ui, model: &mut Model) {
    for path in model.settings.recent_files.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            model.act(UserAction::Open(path));
        }
    }
}
