//! The strips of icons that float over the board: the tools and the view.

use bevy_egui::egui::{
    Align2, Popup, Rect, RectAlign, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
    scroll_area::ScrollBarVisibility::AlwaysHidden, vec2,
};

use super::{
    Model, hotbar, icons,
    widgets::{ICON_SIDE, MARGIN, icon_button, pinned, strip},
};
use crate::app::window::{
    command::Command::*,
    editor::{self, Brush},
    screens::Screen,
};

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    let inside = board.shrink(MARGIN);
    let is_own = *model.screen == Screen::Board;
    if is_own {
        let room = (inside.height() - hotbar::height(board) - 2.0 * MARGIN).max(ICON_SIDE);
        let scroller = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        strip(ui, pinned("tools", Align2::LEFT_TOP, inside.left_top()), |ui| {
            scroller.scroll_bar_visibility(AlwaysHidden).show(ui, |ui| tools(ui, model));
        });
    }
    strip(ui, pinned("view", Align2::RIGHT_TOP, inside.right_top()), |ui| {
        [ZoomIn, ZoomOut, Fit, Follow][..3 + usize::from(is_own)]
            .iter()
            .for_each(|&command| model.icon(ui, command));
    });
}

fn tools(ui: &mut Ui, model: &mut Model) {
    ui.set_width(ICON_SIDE);
    for command in [DrawTool, EraseTool, SprayTool, LineTool, RectangleTool, SelectTool, PanTool] {
        model.icon(ui, command);
    }
    ui.separator();
    brush_size(ui, model);
    let mirror = ui
        .add(icon_button(icons::of(Mirror), "Mirror", model.is_on(Mirror)))
        .on_hover_text("Mirror what you draw  (K)");
    Popup::menu(&mirror).align(RectAlign::RIGHT_START).gap(10.0).show(|ui| {
        for choice in editor::Mirror::ALL {
            if ui.selectable_label(model.editor.brush.mirror == choice, choice.name()).clicked() {
                model.editor.set_mirror(choice, &model.view);
            }
        }
    });
    ui.separator();
    model.icon(ui, RandomFill);
    model.icon(ui, Clear);
}

fn brush_size(ui: &mut Ui, model: &mut Model) {
    let (rect, response) = ui.allocate_exact_size(vec2(ICON_SIDE, ICON_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Brush size"));
    let (radius, visuals) = (&mut model.editor.brush.radius, *ui.style().interact(&response));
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
