//! The stamps on the keys 1 to 9.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Button, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::stamps::StampFolder;
use crate::{
    app::{
        simulation::Simulation,
        window::camera::View,
        window::shell::{
            DEFAULT_STAMPS, Layout, Notices, Screen, Settings, Thumbnails,
            style::{bold, colour},
            widgets::{self, MARGIN, SLOT_GAP, pinned, strip},
        },
    },
    library,
    source::Source,
    workspace::{EditorRequest, PieceKind},
};

const SLOTS: usize = DEFAULT_STAMPS.len();
#[derive(SystemParam)]
pub(super) struct Hotbar<'w> {
    layout: Res<'w, Layout>,
    notices: ResMut<'w, Notices>,
    screen: Res<'w, State<Screen>>,
    settings: ResMut<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    stamps: Res<'w, StampFolder>,
    thumbnails: ResMut<'w, Thumbnails>,
    view: Res<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Hotbar) {
    let panel = &mut panel;
    let board = panel.layout.board;
    if *panel.screen == Screen::Board {
        strip(
            ui,
            pinned("hotbar", Align2::CENTER_BOTTOM, board.shrink(MARGIN).center_bottom()),
            |ui| {
                ui.spacing_mut().item_spacing.x = SLOT_GAP;
                ui.horizontal(|ui| {
                    (0..SLOTS).for_each(|number| slot(ui, panel, number, widgets::slot_side(board)))
                });
            },
        );
    }
}

fn name_of(source: &Source) -> &'static str {
    let entry = if let Source::Library(name) = source { library::find(name) } else { None };
    entry.map_or("Your own stamp", |entry| entry.title)
}

fn slot(ui: &mut Ui, panel: &mut Hotbar, slot: usize, side: f32) {
    let (theme, accent) = (panel.settings.theme, panel.settings.accent());
    let Some((name, source)) =
        panel.settings.stamp_under(panel.simulation.board().pattern.rule(), slot)
    else {
        return;
    };
    let name = name.unwrap_or_else(|| name_of(&source));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Stamp {}: {name}", slot + 1))
    });
    let is_held = panel
        .simulation
        .editor()
        .floating
        .as_ref()
        .is_some_and(|piece| piece.kind == PieceKind::Stamp(Some(slot)));
    let is_target = response.dnd_hover_payload::<Source>().is_some();
    ui.painter().rect_filled(
        rect,
        7,
        colour(if response.hovered() { theme.widget } else { theme.board }),
    );
    panel.thumbnails.paint(ui, &source, rect.shrink(0.14 * side).translate(vec2(2.0, 2.0)), accent);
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
        panel.settings.set_stamp(slot, &dropped);
    } else if response.clicked() || (response.drag_started() && !is_held) {
        panel.simulation.send(EditorRequest::ToggleStamp(slot, source.clone()));
    }
    super::carry_from(&response, &panel.view, &mut panel.simulation);
    response.context_menu(|ui| {
        let has_cells =
            panel.simulation.selection().is_some() || panel.simulation.editor().is_floating();
        if ui.add_enabled(has_cells, Button::new("Put the selection here")).clicked() {
            panel.simulation.send_any(panel.stamps.keep_in(slot, &mut panel.notices));
        }
        if ui.button("Restore the first stamp").clicked() {
            panel.settings.set_stamp(slot, &Source::Library(DEFAULT_STAMPS[slot].into()));
        }
    });
    response.on_hover_ui(|ui| {
        ui.strong(name);
        ui.weak("Click, then click on the board. R turns it, and X and Y flip it. Drag a library pattern here to replace it.");
    });
}

/// A menu of the slots.
pub(crate) fn choose_slot(ui: &mut Ui) -> Option<usize> {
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
