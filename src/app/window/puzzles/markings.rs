//! What a puzzle marks on the board: its zones and goal, the pieces and their lanes, and what went wrong.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Color32, CursorIcon, StrokeKind, Ui, vec2};

use super::attempt::{Attempt, Playing};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            aiming::{Neighbourhood, caption, draw_forecast, draw_lane, pointed_cell},
            camera::{CellPainter, Pointer, View},
            shell::{
                Layout, Settings,
                style::{bold, colour},
                widgets::sentence,
            },
        },
    },
    engine::{Pattern, Point},
    game::{Goal, Judge, LaneKind, Outcome},
    workspace::{Area, Assembler, Guest, Placement, cell_of},
};

#[derive(SystemParam)]
pub(super) struct Markings<'w> {
    layout: Res<'w, Layout>,
    playing: Res<'w, Playing>,
    pointer: Res<'w, Pointer>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
}

/// The colour of a state on the board.
pub(super) fn ink_of(state: u8, board: &Pattern, settings: &Settings) -> Color32 {
    settings
        .look()
        .inks(board.rule())
        .get(usize::from(state))
        .map_or(settings.accent(), |ink| colour(ink.rgb))
}

pub(super) fn show(InMut(ui): InMut<Ui>, panel: Markings) {
    let attempt = panel.playing.0.as_ref().filter(|_| panel.simulation.shows(Guest::Puzzle));
    let Some((attempt, assembler)) = attempt.zip(panel.simulation.assembler()) else { return };
    let Some((judge, painter)) =
        attempt.judge.as_ref().zip(CellPainter::on_board(ui, &panel.view, &Point::default()))
    else {
        return;
    };
    let (board, theme) = (panel.simulation.board(), panel.settings.theme);
    let is_editing = board.is_at_origin() && !panel.simulation.clock().is_running;
    draw_goal(&painter, judge, &panel.settings, is_editing, true);
    if let Some(Outcome::Lost { reason, places }) = attempt.seen.as_ref().map(|seen| &seen.outcome)
    {
        for &place in places {
            painter.painter.rect_stroke(
                painter.rect(place).expand(4.0),
                6,
                (2.5, colour(theme.death)),
                StrokeKind::Outside,
            );
        }
        caption(ui, panel.layout.board, 0.0, reason);
    }
    if !is_editing {
        return;
    }
    // The pieces come first, so that they hide nothing of the forecast.
    draw_pieces(&painter, assembler, judge, &panel.settings);
    if let Some(forecast) = attempt.forecasts.answer().filter(|_| judge.puzzle.goal != Goal::Holds)
    {
        draw_forecast(&painter, forecast, theme);
    }
    let pointed = pointed_cell(&panel.simulation, &panel.view, &panel.pointer)
        .filter(|_| judge.kit.cells > 0);
    let counted = pointed.filter(|_| {
        judge.puzzle.goal == Goal::Holds || assembler.assembly().drawn.len() == judge.kit.cells
    });
    let counted = counted.map(|cell| Neighbourhood::of(cell, &board.pattern));
    counted.iter().for_each(|cell| cell.draw(&painter, cell.ink(theme), theme));
    let words = words(attempt, assembler, judge);
    let words =
        [counted.map(|cell| cell.fate()), Some(sentence(&words)).filter(|words| !words.is_empty())];
    caption(ui, panel.layout.board, 0.0, &Vec::from_iter(words.into_iter().flatten()).join("\n"));

    let Some(cell) = panel.pointer.on_board().and_then(|at| cell_of(&panel.view.cell_at(at)))
    else {
        return;
    };
    if assembler.draws_at(cell) {
        painter.fill([cell], colour(theme.text).gamma_multiply(0.15));
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    } else if assembler.acts_at(cell) {
        ui.ctx().set_cursor_icon(CursorIcon::Move);
    }
}

/// What is said of the try before it is run.
fn words(attempt: &Attempt, assembler: &Assembler, judge: &Judge) -> String {
    let prospect = assembler.prospect().0;
    let outcome = attempt
        .readings
        .answer()
        .map(|reading| &reading.verdict.outcome)
        .filter(|_| !prospect.is_empty());
    match (judge.fault_in(&prospect), outcome) {
        (Some(fault), _) => fault,
        _ if !judge.is_wired() && judge.puzzle.goal != Goal::Holds => {
            attempt.forecasts.answer().map(|it| it.words.clone()).unwrap_or_default()
        }
        (_, Some(Outcome::Lost { reason, .. })) => reason.clone(),
        (_, Some(_)) => {
            if judge.is_wired() { "Every test passes" } else { "Nothing will change" }.into()
        }
        (_, None) => String::new(),
    }
}

/// The zones, and what is to be reached, built or protected.
pub(super) fn draw_goal(
    painter: &CellPainter,
    judge: &Judge,
    settings: &Settings,
    is_editing: bool,
    is_labelled: bool,
) {
    let (puzzle, theme) = (&judge.puzzle, settings.theme);
    let mark = |area: Area, ink: Color32, label: &str| {
        let rect = painter.rect(area);
        painter.painter.rect(
            rect,
            2,
            ink.gamma_multiply(0.09),
            (if is_labelled { 1.5 } else { 1.0 }, ink),
            StrokeKind::Outside,
        );
        if is_labelled {
            painter.painter.text(
                rect.center_top() - vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                label,
                bold(12.0),
                ink,
            );
        }
    };
    for (number, &zone) in puzzle.zones.iter().enumerate() {
        let ink = colour(theme.selection).gamma_multiply(if is_editing { 0.75 } else { 0.25 });
        mark(zone, ink, if is_editing && number == 0 { "Your zone" } else { "" });
    }
    for (number, &area) in puzzle.protected.iter().enumerate() {
        mark(area, colour(theme.death), if number == 0 { "Protect" } else { "" });
    }
    let goal = colour(theme.birth);
    match &puzzle.goal {
        Goal::Reaches(target) => mark(*target, goal, "Target"),
        Goal::Builds(_) => {
            for square in painter.squares(judge.wanted_cells.iter().copied()) {
                painter.painter.rect(
                    square,
                    1,
                    goal.gamma_multiply(0.12),
                    (1.5, goal),
                    StrokeKind::Inside,
                );
            }
        }
        Goal::Signals(signals) => {
            for output in &signals.outputs {
                // A tap that hangs below the zone has its wire above it.
                let is_below =
                    judge.is_wired() && output.area.centre().1 > puzzle.zones[0].corners()[1].1;
                mark(output.area, goal, if is_below { "" } else { &output.name });
                let foot = painter.rect(output.area).center_bottom() + vec2(0.0, 4.0);
                if is_below && is_labelled {
                    painter.painter.text(foot, Align2::CENTER_TOP, &output.name, bold(12.0), goal);
                }
            }
            for input in signals.inputs.iter().filter(|_| is_labelled) {
                let above = painter
                    .rect(Area::of(input.at.0).grown(i64::from(!judge.is_wired())))
                    .center_top();
                painter.painter.text(
                    above - vec2(0.0, 4.0),
                    Align2::CENTER_BOTTOM,
                    &input.name,
                    bold(13.0),
                    colour(theme.text),
                );
            }
        }
        _ => {}
    }
}

fn draw_pieces(painter: &CellPainter, assembler: &Assembler, judge: &Judge, settings: &Settings) {
    let (kit, held) = (&assembler.kit, colour(settings.look().floating()));
    if let Some(piece) = assembler.in_hand() {
        painter.fill(kit.part(piece).cells(piece.pose).map(|(cell, _)| cell), held);
    }
    for piece in &assembler.prospect().0.pieces {
        let is_active = assembler.active() == Some(piece);
        let ink =
            if is_active { held } else { colour(settings.theme.faint_text).gamma_multiply(0.6) };
        painter.painter.rect_stroke(
            painter.rect(kit.bounds_of(piece)).expand(2.0),
            4,
            (1.0, ink),
            StrokeKind::Outside,
        );
        draw_ports(painter, piece, judge, ink, is_active);
    }
}

/// A ship's own lane is in the forecast, so only a part that stays shows any.
fn draw_ports(
    painter: &CellPainter,
    piece: &Placement,
    judge: &Judge,
    ink: Color32,
    is_active: bool,
) {
    let ports = &judge.ports[piece.part];
    let has_entry = ports.lanes.iter().any(|lane| lane.kind == LaneKind::Entry);
    for lane in ports.lanes.iter().filter(|_| is_active && has_entry) {
        draw_lane(painter, &lane.posed(piece.pose), ink);
    }
    for &(name, cell) in &ports.terminals {
        let square = painter.rect(Area::of(piece.pose.place(cell)));
        painter.painter.circle_stroke(square.center(), 0.42 * painter.scale, (1.2, ink));
        painter.painter.text(
            square.center(),
            Align2::CENTER_CENTER,
            name,
            bold((0.36 * painter.scale).round().clamp(8.0, 12.0)),
            ink,
        );
    }
}
