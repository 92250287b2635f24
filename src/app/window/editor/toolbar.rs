//! The strip of tools.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    Align2, Popup, RectAlign, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
    scroll_area::ScrollBarVisibility::AlwaysHidden, vec2,
};

use super::commands::{
    CLEAR, DRAW_TOOL, ERASE_TOOL, LINE_TOOL, MIRROR, PAN_TOOL, RANDOM_FILL, RECTANGLE_TOOL,
    SELECT_TOOL, SPRAY_TOOL,
};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Layout, Screen,
            widgets::{ICON_SIDE, MARGIN, hotbar_height, icon_button, pinned, strip},
        },
    },
    workspace::{Brush, Mirror},
};

#[derive(SystemParam)]
pub(super) struct Toolbar<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    screen: Res<'w, State<Screen>>,
    simulation: ResMut<'w, Simulation>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Toolbar) {
    let panel = &mut panel;
    let board = panel.layout.board;
    let inside = board.shrink(MARGIN);
    if *panel.screen == Screen::Board {
        let room = (inside.height() - hotbar_height(board) - 2.0 * MARGIN).max(ICON_SIDE);
        let scroller = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        strip(ui, pinned("tools", Align2::LEFT_TOP, inside.left_top()), |ui| {
            scroller.scroll_bar_visibility(AlwaysHidden).show(ui, |ui| tools(ui, panel));
        });
    }
}

fn tools(ui: &mut Ui, panel: &mut Toolbar) {
    ui.set_width(ICON_SIDE);
    for command in
        [&DRAW_TOOL, &ERASE_TOOL, &SPRAY_TOOL, &LINE_TOOL, &RECTANGLE_TOOL, &SELECT_TOOL, &PAN_TOOL]
    {
        panel.buttons.icon(ui, command);
    }
    ui.separator();
    brush_size(ui, panel);
    let mirror = ui
        .add(icon_button(MIRROR.icon, "Mirror", panel.buttons.is_on(&MIRROR)))
        .on_hover_text("Mirror what you draw  (K)");
    Popup::menu(&mirror).align(RectAlign::RIGHT_START).gap(10.0).show(|ui| {
        for choice in Mirror::ALL {
            if ui
                .selectable_label(panel.simulation.editor().brush.mirror == choice, choice.name())
                .clicked()
            {
                panel.simulation.editor_mut().set_mirror(choice);
            }
        }
    });
    ui.separator();
    panel.buttons.icon(ui, &RANDOM_FILL);
    panel.buttons.icon(ui, &CLEAR);
}

fn brush_size(ui: &mut Ui, panel: &mut Toolbar) {
    let (rect, response) = ui.allocate_exact_size(vec2(ICON_SIDE, ICON_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Brush size"));
    let (radius, visuals) =
        (&mut panel.simulation.editor_mut().brush.radius, *ui.style().interact(&response));
    if response.hovered() {
        ui.painter().rect_filled(rect, 7, visuals.weak_bg_fill);
    }
    ui.painter().circle_stroke(rect.center(), 9.0, (1.0, ui.visuals().weak_text_color()));
    ui.painter().circle_filled(
        rect.center(),
        2.0 + 2.4 * (*radius as f32).sqrt(),
        visuals.text_color(),
    );
    let response = response.on_hover_text("Brush size  (, and .)");
    Popup::menu(&response).align(RectAlign::RIGHT_START).gap(10.0).show(|ui| {
        for choice in Brush::RADII {
            let name = if choice == 0 {
                "1 cell".into()
            } else {
                format!("{} cells wide", 2 * choice + 1)
            };
            ui.selectable_value(radius, choice, name);
        }
    });
}
