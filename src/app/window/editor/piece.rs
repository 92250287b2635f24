//! The strip for a floating piece or a selection: its figures, and what can be done to it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Label, Popup, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use super::{
    commands::{
        ADVANCE_PIECE, COPY, CUT, DELETE_INSIDE, FLIP_X, FLIP_Y, REWIND_PIECE, ROTATE_LEFT,
        ROTATE_RIGHT, SHRINK,
    },
    hotbar,
    selected::SelectedCells,
    stamps::StampFolder,
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            insight::IDENTIFY,
            shell::{
                Buttons, CANCEL, Layout, Notices, Screen,
                widgets::{MARGIN, hotbar_height, icon_button, pinned, strip},
            },
        },
    },
    count::readable,
    engine::{Point, Rect as CellRect},
    workspace::PasteMode,
};

const MODES: [(PasteMode, &str, &str); 3] = [
    (PasteMode::Or, "Or", "Add its cells to the board's"),
    (PasteMode::Xor, "Xor", "Where it meets a cell, both vanish"),
    (PasteMode::Copy, "Copy", "Replace everything in its box"),
];

#[derive(SystemParam)]
pub(super) struct PieceStrip<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    notices: ResMut<'w, Notices>,
    screen: Res<'w, State<Screen>>,
    selected: Res<'w, SelectedCells>,
    simulation: ResMut<'w, Simulation>,
    stamps: Res<'w, StampFolder>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: PieceStrip) {
    let panel = &mut panel;
    let board = panel.layout.board;
    let (is_own, is_floating) =
        (*panel.screen == Screen::Board, panel.simulation.editor().is_floating());
    let Some(figures) = figures(panel) else { return };
    let lift = MARGIN + if is_own { hotbar_height(board) + 6.0 } else { 0.0 };
    strip(
        ui,
        pinned("piece", Align2::CENTER_BOTTOM, board.center_bottom() - vec2(0.0, lift)),
        |ui| {
            let buttons = ui.horizontal(|ui| {
                for command in [&ROTATE_LEFT, &ROTATE_RIGHT, &FLIP_X, &FLIP_Y] {
                    panel.buttons.icon(ui, command);
                }
                if is_own {
                    own_buttons(ui, is_floating, panel);
                }
            });
            if is_own {
                ui.set_max_width(buttons.response.rect.width());
                let text = Label::new(RichText::new(figures).small().weak()).truncate();
                ui.vertical_centered(|ui| ui.add(text));
            }
        },
    );
}

fn own_buttons(ui: &mut Ui, is_floating: bool, panel: &mut PieceStrip) {
    ui.separator();
    panel.buttons.icon(ui, &REWIND_PIECE);
    panel.buttons.icon(ui, &ADVANCE_PIECE);
    ui.separator();
    if is_floating {
        let mode = &mut panel.simulation.editor_mut().paste_mode;
        let button = ui.add(icon_button(icon::UNITE_SQUARE, "Paste mode", *mode != PasteMode::Or));
        Popup::menu(&button.on_hover_text("How it meets the board's cells  (Shift+M)")).show(
            |ui| {
                MODES.into_iter().for_each(|(choice, name, meaning)| {
                    _ = ui.selectable_value(mode, choice, name).on_hover_text(meaning)
                });
            },
        );
        ui.separator();
    } else {
        for command in [&SHRINK, &CUT, &COPY, &DELETE_INSIDE, &IDENTIFY] {
            panel.buttons.icon(ui, command);
        }
    }
    let keep =
        ui.add(icon_button(icon::STAMP, "Keep as a stamp", false)).on_hover_text("Keep as a stamp");
    let slot = Popup::menu(&keep).show(hotbar::choose_slot).and_then(|menu| menu.inner);
    panel.simulation.send_any(slot.and_then(|slot| panel.stamps.keep_in(slot, &mut panel.notices)));
    if is_floating {
        panel.buttons.icon(ui, &CANCEL);
    }
}

fn figures(panel: &PieceStrip) -> Option<String> {
    if let Some(piece) = &panel.simulation.editor().floating {
        return Some(describe(
            &piece.outline(),
            Some(&piece.population),
            &piece.nudge,
            piece.phase,
        ));
    }
    let adjustment = panel.simulation.tab().adjustment();
    let (offset, phase) =
        adjustment.map(|done| (done.offset.clone(), done.phase)).unwrap_or_default();
    Some(describe(
        panel.simulation.selection()?,
        panel.selected.population.as_ref(),
        &offset,
        phase,
    ))
}

fn describe(rect: &CellRect, population: Option<&BigUint>, offset: &Point, phase: u64) -> String {
    let [width, height] = [rect.width(), rect.height()].map(|side| readable(&side));
    let [x, y] = [&rect.min().x, &rect.min().y].map(readable);
    let cells = match population {
        Some(one) if one.bits() == 1 => "1 cell".into(),
        _ => format!("{} cells", population.map_or("…".into(), readable)),
    };
    format!(
        "{width} × {height} at {x}, {y}  ·  {cells}  ·  moved {}, {}  ·  phase {phase}",
        offset.x, offset.y
    )
}
