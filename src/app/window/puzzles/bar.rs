//! The bar below a puzzle: the tray, what can be done to a piece, and the one button that runs.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align, Align2, Button, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::{fill, regular as icon};

use super::{
    attempt::{Attempt, Origin, Playing},
    markings::ink_of,
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{CellPainter, View},
            editor::{
                ADVANCE_PIECE, DELETE_INSIDE, FLIP_X, REWIND_PIECE, ROTATE_RIGHT, UNDO, carry_from,
            },
            running::{BACK, NEXT, RESET, RUN_OR_STOP},
            shell::{
                Buttons, Screen, Settings,
                style::{self, bold, colour},
                widgets::{ICON_SIDE, icon_button, main_button, sentence},
            },
        },
    },
    engine::Point,
    game::{Judge, chapters, counted, levels, part_entry},
    workspace::{Assembler, EditorRequest, Guest, Pose, Request},
};

const DOUBLE_CLICK: Duration = Duration::from_millis(250);
const SLOT_SIDE: f32 = 38.0;
/// A narrower bar has the piece's buttons in a row of their own.
const ONE_ROW_WIDTH: f32 = 760.0;

#[derive(SystemParam)]
pub(super) struct Bar<'w> {
    buttons: ResMut<'w, Buttons>,
    next_screen: ResMut<'w, NextState<Screen>>,
    playing: ResMut<'w, Playing>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    time: Res<'w, Time<Real>>,
    view: Res<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut bar: Bar) {
    let assembler = bar
        .simulation
        .assembler()
        .filter(|_| bar.simulation.tab().guest == Some(Guest::Puzzle))
        .cloned();
    let Some(assembler) = assembler else { return };
    let judge = bar.playing.ready().map(|(_, judge)| judge);
    let (bar, is_wide) = (&mut bar, ui.available_width() >= ONE_ROW_WIDTH);
    egui::Panel::bottom("puzzle bar").frame(style::bar(ui)).show_inside(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 3.0);
        let has_parts = !assembler.kit.parts.is_empty();
        if has_parts && !is_wide {
            ui.horizontal(|ui| piece_buttons(ui, bar, &assembler));
        }
        ui.horizontal(|ui| {
            ui.set_height(SLOT_SIDE);
            (0..assembler.kit.parts.len()).for_each(|part| slot(ui, bar, &assembler, part));
            if has_parts && is_wide {
                ui.add_space(8.0);
                piece_buttons(ui, bar, &assembler);
            }
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                judge.into_iter().for_each(|judge| run_buttons(ui, bar, &assembler, &judge));
                cells_left(ui, bar, &assembler);
            });
        });
    });
}

fn cells_left(ui: &mut Ui, bar: &Bar, assembler: &Assembler) {
    let left = assembler.kit.cells.saturating_sub(assembler.prospect().0.drawn.len());
    if assembler.kit.cells > 0 {
        let text = if ui.available_width() < 100.0 {
            left.to_string()
        } else {
            counted(left as u64, "cell") + " left"
        };
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new(text).font(bold(14.0)).color(bar.settings.accent()))
        });
    }
}

/// A click takes the part in hand, and a drag carries it to the board.
fn slot(ui: &mut Ui, bar: &mut Bar, assembler: &Assembler, number: usize) {
    let ((part, count), theme) = (&assembler.kit.parts[number], bar.settings.theme);
    let left = count.saturating_sub(assembler.prospect().0.count_of(number));
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(SLOT_SIDE), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Tray: {}", part.name))
    });
    ui.painter().rect_filled(
        rect,
        7,
        colour(if response.hovered() { theme.widget } else { theme.board }),
    );
    let pose = Pose::upright((0, 0));
    let painter = CellPainter::fitting(ui, rect.shrink(3.0), part.bounds(pose).grown(1));
    let ink = ink_of(assembler.kit.ink, &bar.simulation.board().pattern, &bar.settings);
    painter.fill(
        part.cells(pose).map(|(cell, _)| cell),
        ink.gamma_multiply(if left > 0 { 1.0 } else { 0.3 }),
    );
    ui.painter().text(
        rect.right_bottom() - vec2(3.0, 1.0),
        Align2::RIGHT_BOTTOM,
        left,
        bold(11.0),
        colour(theme.text),
    );
    let is_held = assembler.in_hand().is_some_and(|piece| piece.part == number);
    if is_held {
        ui.painter().rect_stroke(rect, 7, (2.0, colour(theme.selection)), StrokeKind::Inside);
    }
    if response.clicked() || (response.drag_started() && !is_held) {
        bar.simulation.send(EditorRequest::Take(number));
    }
    carry_from(&response, &bar.view, &mut bar.simulation);
    response.on_hover_ui(|ui| {
        ui.strong(format!("{}  ({})", sentence(&part.name), number + 1));
        ui.label(part_entry(&part.name).map_or("", |entry| &entry.about));
    });
}

fn piece_buttons(ui: &mut Ui, bar: &mut Bar, assembler: &Assembler) {
    bar.buttons.icon(ui, &ROTATE_RIGHT);
    bar.buttons.icon(ui, &FLIP_X);
    ui.add_enabled_ui(assembler.active().is_some(), |ui| {
        for (icon, label, x, y) in [
            (icon::ARROW_LEFT, "Nudge left", -1, 0),
            (icon::ARROW_UP, "Nudge up", 0, -1),
            (icon::ARROW_DOWN, "Nudge down", 0, 1),
            (icon::ARROW_RIGHT, "Nudge right", 1, 0),
        ] {
            if ui
                .add(icon_button(icon, label, false))
                .on_hover_text(format!("{label}  (arrow key)"))
                .clicked()
            {
                bar.simulation.send(EditorRequest::MovePiece(Point::new(x, y)));
            }
        }
    });
    if assembler.kit.parts.iter().any(|(part, _)| part.phases.len() > 1) {
        let has_phases =
            assembler.active().is_some_and(|piece| assembler.kit.part(piece).phases.len() > 1);
        ui.spacing_mut().button_padding.x = 4.0;
        for (label, command) in [("Sooner", &ADVANCE_PIECE), ("Later", &REWIND_PIECE)] {
            let button =
                Button::new(RichText::new(label).size(13.0)).min_size(vec2(0.0, ICON_SIDE));
            let response = ui.add_enabled(has_phases, button);
            bar.buttons.bind(command, response);
        }
    }
    bar.buttons.icon(ui, &DELETE_INSIDE);
}

/// From the right.
fn run_buttons(ui: &mut Ui, bar: &mut Bar, assembler: &Assembler, judge: &Judge) {
    let Some(attempt) = bar.playing.0.as_ref() else { return };
    let (is_running, has_run) =
        (bar.simulation.clock().is_running, !bar.simulation.board().is_at_origin());
    let (accent, quiet) = (bar.settings.accent(), ui.visuals().widgets.hovered.bg_fill);
    let button = |icon, label, fill| main_button(icon, label, fill, vec2(92.0, ICON_SIDE + 2.0));
    let decided_at = attempt.verdict_on(assembler.assembly()).map(|verdict| verdict.at.max(1));
    let (is_won, is_decided) = (attempt.own_win().is_some(), attempt.seen.is_some());
    // A win may come within a double click on Run.
    let is_rested =
        attempt.seen.as_ref().is_some_and(|seen| bar.time.elapsed() >= seen.at + DOUBLE_CLICK);
    if is_won && attempt.origin == Origin::Campaign {
        if ui
            .add(button(fill::CARET_RIGHT, "Onward", accent))
            .on_hover_text("To the next level")
            .clicked()
            && is_rested
        {
            go_onward(bar);
        }
    } else {
        let (command, button) = match () {
            () if is_decided => (&RESET, button(fill::PENCIL_SIMPLE, "Edit", accent)),
            () if is_running => (&RUN_OR_STOP, button(fill::PAUSE, "Stop", quiet)),
            () => (&RUN_OR_STOP, button(fill::PLAY, "Run", accent)),
        };
        let response = ui.add(button);
        bar.buttons.bind(command, response);
    }
    ui.add_space(2.0);
    match decided_at.filter(|_| is_running && !is_decided) {
        Some(at) => {
            if ui
                .add(icon_button(icon::FAST_FORWARD, "Skip to the end", false))
                .on_hover_text("Skip to the end")
                .clicked()
            {
                bar.simulation.send(Request::Seek(at.into()));
                bar.playing.iter_mut().for_each(|attempt| attempt.has_started = false);
            }
        }
        None => bar.buttons.icon(ui, &NEXT),
    }
    if has_run && judge.puzzle.far.is_none() {
        bar.buttons.icon(ui, &BACK);
    }
    bar.buttons.icon(ui, if has_run { &RESET } else { &UNDO });
}

/// To the next level that is open, or back to the map.
fn go_onward(bar: &mut Bar) {
    let key = bar.playing.0.as_ref().map(|attempt| attempt.key.clone()).unwrap_or_default();
    let is_won = |key: &str| bar.settings.bests.contains_key(key);
    let main_path = chapters()
        .iter()
        .filter(|chapter| !chapter.extra)
        .map(|chapter| chapter.levels.len())
        .sum();
    let position = levels().position(|level| level.key == key).unwrap_or(0);
    let mut later =
        levels().take(if position < main_path { main_path } else { usize::MAX }).skip(position + 1);
    match later.find(|level| level.missing_part(is_won).is_none()) {
        Some(level) => bar.playing.0 = Some(Attempt::level(level)),
        None => bar.next_screen.set(Screen::Campaign),
    }
}
