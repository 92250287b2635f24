//! The bar along the top: the menus, and the board's figures.

use bevy_egui::egui::{
    self, Align, Align2, AtomExt, Button, FontId, Layout, Popup, PopupCloseBehavior, Sense, Ui,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use super::{
    Model,
    style::{FIGURE_SIZE, bold},
    widgets::{ICON_SIDE, icon_button, is_narrow},
};
use crate::{
    app::window::{UserAction, command::Command},
    count::readable,
    platform::IS_BROWSER,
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
        let icons = [Command::Controls, Command::Library, Command::Redo, Command::Undo];
        let is_narrow = is_narrow(ui);
        if is_narrow {
            one_menu(ui, model);
        } else {
            model.icon(ui, Command::Title);
            ui.scope(|ui| menus(ui, model));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in icons.into_iter().filter(|&icon| !is_narrow || icon != Command::Redo) {
                model.icon(ui, command);
            }
            figures(ui, model);
        });
    });
}

fn menus(ui: &mut Ui, model: &mut Model) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    ui.spacing_mut().button_padding.x = 7.0;
    for (title, commands) in Command::menus() {
        ui.menu_button(title, |ui| {
            scrolled(ui, |ui| commands.into_iter().for_each(|command| entry(ui, model, command)))
        });
    }
}

/// The menus' titles are then a row within it.
fn one_menu(ui: &mut Ui, model: &mut Model) {
    let button = ui.add(icon_button(icon::LIST, "Menu", false));
    let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        ui.set_width(280.0);
        ui.horizontal_wrapped(|ui| {
            for (number, (title, _)) in Command::menus().enumerate() {
                ui.selectable_value(&mut model.panels.menu, number, title);
            }
        });
        ui.separator();
        let commands = Command::menus().nth(model.panels.menu).into_iter().flat_map(|(_, all)| all);
        scrolled(ui, |ui| commands.for_each(|command| entry(ui, model, command)));
    });
}

fn scrolled(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - if is_narrow(ui) { 150.0 } else { 70.0 };
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, entries);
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
        menu_item(command.entry().label, model.is_on(command)).shortcut_text(command.key());
    let response = ui.add_enabled(model.is_available(command), button);
    if model.bind(command, response).clicked() {
        ui.close();
    }
    if command == Command::Open && !IS_BROWSER {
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
            ui.close();
        }
    }
}
