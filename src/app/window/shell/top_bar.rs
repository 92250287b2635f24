//! The bar along the top: the menus, and the board's figures.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Align2, AtomExt, Button, Color32, FontId, Popup, PopupCloseBehavior, Response,
    Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use super::{
    Shell,
    buttons::Buttons,
    command::{Command, CommandTable, Submenu, TopBarPlace},
    layout::Slot,
    settings::Settings,
    simulation_of,
    style::{self, FIGURE_SIZE, bold},
    widgets::{ICON_SIDE, icon_button, is_narrow},
};
use crate::{count::readable, platform::IS_BROWSER, workspace::Board};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::TopBar, show);
}

/// `open_menu` is the one that a narrow window shows.
fn show(InMut(ui): InMut<Ui>, world: &mut World, mut open_menu: Local<usize>) {
    let is_narrow = is_narrow(ui);
    let placed = world
        .resource::<CommandTable>()
        .all()
        .iter()
        .filter_map(|&command| Some((command.top_bar?, command)));
    let mut icons = Vec::from_iter(placed.filter(|(place, _)| {
        !is_narrow || matches!(place, TopBarPlace::Right { fits_narrow: true, .. })
    }));
    icons.sort_by_key(|&(place, _)| place);
    let (left, right) =
        icons.split_at(icons.partition_point(|&(place, _)| place == TopBarPlace::Left));
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        left.iter().for_each(|(_, command)| world.resource_mut::<Buttons>().icon(ui, command));
        match is_narrow {
            true => one_menu(ui, world, &mut open_menu),
            false => _ = ui.scope(|ui| menus(ui, world)),
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            right.iter().for_each(|(_, command)| world.resource_mut::<Buttons>().icon(ui, command));
            figures(ui, simulation_of(world).board(), world.resource::<Settings>().accent());
        });
    };
    egui::Panel::top("top").frame(style::bar(ui)).show_inside(ui, |ui| ui.horizontal(contents));
}

fn menus(ui: &mut Ui, world: &mut World) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    ui.spacing_mut().button_padding.x = 7.0;
    let titles = Vec::from_iter(world.resource::<CommandTable>().menus().into_iter().map(
        |(title, commands)| {
            ui.menu_button(title, |ui| scrolled(ui, |ui| entries(ui, world, &commands))).response
        },
    ));
    // An open menu follows the pointer along the bar.
    let is_open = |title: &Response| Popup::is_id_open(ui.ctx(), Popup::default_response_id(title));
    let pointed = titles.iter().find(|title| title.contains_pointer() && !is_open(title));
    if let Some(title) = pointed.filter(|_| titles.iter().any(is_open)) {
        Popup::open_id(ui.ctx(), Popup::default_response_id(title));
    }
}

/// The menus' titles are then a row within it.
fn one_menu(ui: &mut Ui, world: &mut World, open: &mut usize) {
    let button = ui.add(icon_button(icon::LIST, "Menu", false));
    let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        let menus = world.resource::<CommandTable>().menus();
        ui.set_width(280.0);
        ui.horizontal_wrapped(|ui| {
            for (number, (title, _)) in menus.iter().enumerate() {
                ui.selectable_value(open, number, title);
            }
        });
        ui.separator();
        scrolled(ui, |ui| entries(ui, world, &menus[*open].1));
    });
}

fn scrolled(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - if is_narrow(ui) { 150.0 } else { 70.0 };
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, entries);
}

/// In the middle of the window, or as near it as the menus allow.
fn figures(ui: &mut Ui, board: &Board, accent: Color32) {
    let free = ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0));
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
        painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, &text, bold(size), accent);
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

fn entries(ui: &mut Ui, world: &mut World, commands: &[&'static Command]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_min_width(250.0);
    for (number, group) in commands.chunk_by(|a, b| a.place / 10 == b.place / 10).enumerate() {
        if number > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| entry(ui, world, command));
    }
}

fn entry(ui: &mut Ui, world: &mut World, command: &'static Command) {
    let mut buttons = world.resource_mut::<Buttons>();
    let button = menu_item(command.label, buttons.is_on(command)).shortcut_text(command.key());
    let response = ui.add_enabled(buttons.is_available(command), button);
    if buttons.bind(command, response).clicked() {
        ui.close();
    }
    // They all list files, which a browser forgets.
    for Submenu { title, has_entries, entries } in command.submenus.iter().filter(|_| !IS_BROWSER) {
        ui.add_enabled_ui(has_entries(world), |ui| {
            let button = menu_item(title, false).right_text(icon::CARET_RIGHT);
            egui::containers::menu::SubMenuButton::from_button(button)
                .ui(ui, |ui| entries(ui, world));
        });
    }
}
