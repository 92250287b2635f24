//! The strip for a floating piece or a selection: its figures, and what can be done to it.

use bevy_egui::egui::{Align2, Label, Popup, Rect, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use super::{
    Model, hotbar,
    widgets::{MARGIN, icon_button, pinned, strip},
};
use crate::{
    app::{
        simulation::PasteMode,
        window::{UserAction, command::Command::*, screens::Screen},
    },
    count::readable,
    engine::{Point, Rect as CellRect},
};

const MODES: [(PasteMode, &str, &str); 3] = [
    (PasteMode::Or, "Or", "Add its cells to the board's  (Shift+M)"),
    (PasteMode::Xor, "Xor", "Where it meets a cell, both vanish  (Shift+M)"),
    (PasteMode::Copy, "Copy", "Replace everything in its box  (Shift+M)"),
];

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    let (is_own, is_floating) = (*model.screen == Screen::Board, model.editor.is_floating());
    let Some(figures) = figures(model) else { return };
    let lift = MARGIN + if is_own { hotbar::height(board) + 6.0 } else { 0.0 };
    strip(
        ui,
        pinned("piece", Align2::CENTER_BOTTOM, board.center_bottom() - vec2(0.0, lift)),
        |ui| {
            let buttons = ui.horizontal(|ui| {
                for command in [RotateLeft, RotateRight, FlipX, FlipY] {
                    model.icon(ui, command);
                }
                if is_own {
                    own_buttons(ui, is_floating, model);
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

fn own_buttons(ui: &mut Ui, is_floating: bool, model: &mut Model) {
    ui.separator();
    model.icon(ui, RewindPiece);
    model.icon(ui, AdvancePiece);
    ui.separator();
    if is_floating {
        for (mode, name, tooltip) in MODES {
            ui.selectable_value(&mut model.editor.paste_mode, mode, name).on_hover_text(tooltip);
        }
        ui.separator();
    } else {
        for command in [Shrink, Cut, Copy, DeleteInside, Identify] {
            model.icon(ui, command);
        }
    }
    let keep =
        ui.add(icon_button(icon::STAMP, "Keep as a stamp", false)).on_hover_text("Keep as a stamp");
    let slot = Popup::menu(&keep).show(hotbar::choose_slot).and_then(|menu| menu.inner);
    model.actions.write_batch(slot.map(UserAction::KeepInSlot));
    if is_floating {
        model.icon(ui, Cancel);
    }
}

fn figures(model: &Model) -> Option<String> {
    if let Some(piece) = &model.editor.floating {
        return Some(describe(
            &piece.outline(),
            Some(&piece.population),
            &piece.nudge,
            piece.phase,
        ));
    }
    let adjustment = model.editor.adjustment_of(model.simulation.board());
    let (offset, phase) =
        adjustment.map(|done| (done.offset.clone(), done.phase)).unwrap_or_default();
    Some(describe(
        model.editor.selection.as_ref()?,
        model.selected.population.as_ref(),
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
