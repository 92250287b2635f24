//! The stamps on the keys 1 to 9.

use bevy_egui::egui::{
    Align2, Button, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{
    Model,
    style::{bold, colour},
    widgets::{MARGIN, pinned, strip},
};
use crate::{
    app::window::{UserAction, editor::Kind, screens::Screen, settings::DEFAULT_STAMPS},
    library,
    source::Source,
};

const SLOTS: usize = DEFAULT_STAMPS.len();
const GAP: f32 = 4.0;

fn slot_side(board: Rect) -> f32 {
    ((board.width() - 4.0 * MARGIN) / SLOTS as f32 - GAP).clamp(24.0, 50.0).floor()
}

pub(super) fn height(board: Rect) -> f32 {
    slot_side(board) + 10.0
}

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    if *model.screen == Screen::Board {
        strip(
            ui,
            pinned("hotbar", Align2::CENTER_BOTTOM, board.shrink(MARGIN).center_bottom()),
            |ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                ui.horizontal(|ui| {
                    (0..SLOTS).for_each(|number| slot(ui, model, number, slot_side(board)))
                });
            },
        );
    }
}

fn name_of(source: &Source) -> &'static str {
    let entry = if let Source::Library(name) = source { library::find(name) } else { None };
    entry.map_or("Your own stamp", |entry| entry.title)
}

fn slot(ui: &mut Ui, model: &mut Model, slot: usize, side: f32) {
    let (source, theme, accent) =
        (model.settings.stamp(slot), model.settings.theme, model.accent());
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            format!("Stamp {}: {}", slot + 1, name_of(&source)),
        )
    });
    let is_held =
        model.editor.floating.as_ref().is_some_and(|piece| piece.kind == Kind::Stamp(Some(slot)));
    let is_target = response.dnd_hover_payload::<Source>().is_some();
    ui.painter().rect_filled(
        rect,
        7,
        colour(if response.hovered() { theme.widget } else { theme.board }),
    );
    model.panels.thumbnails.paint(
        ui,
        &source,
        rect.shrink(0.14 * side).translate(vec2(2.0, 2.0)),
        accent,
    );
    ui.painter().text(
        rect.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        slot + 1,
        bold(10.5),
        colour(theme.faint_text),
    );
    if is_held || is_target {
        ui.painter().rect_stroke(rect, 7, (2.0, colour(theme.selection)), StrokeKind::Inside);
    }
    if let Some(dropped) = response.dnd_release_payload::<Source>() {
        model.settings.set_stamp(slot, &dropped);
    } else if response.clicked() {
        model.act(UserAction::Slot(slot));
    }
    response.context_menu(|ui| {
        let has_cells = model.editor.selection.is_some() || model.editor.is_floating();
        if ui.add_enabled(has_cells, Button::new("Put the selection here")).clicked() {
            model.act(UserAction::KeepInSlot(slot));
        }
        if ui.button("Restore the first stamp").clicked() {
            model.settings.set_stamp(slot, &Source::Library(DEFAULT_STAMPS[slot].into()));
        }
    });
    response.on_hover_ui(|ui| {
        ui.strong(name_of(&source));
        ui.weak("Click, then click on the board. R turns it, and X and Y flip it. Drag a library pattern here to replace it.");
    });
}

/// A menu of the slots.
pub(super) fn choose_slot(ui: &mut Ui) -> Option<usize> {
    ui.weak("On which key?");
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        (0..SLOTS)
            .filter(|slot| {
                ui.add_sized([26.0, 26.0], Button::new((slot + 1).to_string())).clicked()
            })
            .last()
    });
    row.inner
}
