//! What a lesson marks on the board: the cells to draw, the fates to come, and the cell in question.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{StrokeKind, Ui};

use super::progress::Progress;
use crate::{
    app::{
        simulation::Simulation,
        window::{
            aiming::{Neighbourhood, caption, cross_out, pointed_cell},
            camera::{CellPainter, Pointer, View},
            shell::{Layout, Screen, Settings, style::colour},
        },
    },
    engine::Point,
    workspace::cell_of,
};

#[derive(SystemParam)]
pub(super) struct Markings<'w> {
    layout: Res<'w, Layout>,
    pointer: Res<'w, Pointer>,
    progress: Res<'w, Progress>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, panel: Markings) {
    let painter = CellPainter::on_board(ui, &panel.view, &Point::default());
    let Some(painter) = painter.filter(|_| matches!(panel.screen.get(), Screen::Lesson(_))) else {
        return;
    };
    let (board, theme, (_, step)) =
        (panel.simulation.board(), panel.settings.theme, panel.progress.current());
    if board.generation().bits() == 0 {
        let marks = panel.progress.marks.iter().filter(|cell| !board.pattern.is_alive(cell));
        let ink = colour(theme.selection);
        for square in painter.squares(marks.filter_map(cell_of)) {
            painter.painter.rect(
                square,
                0,
                ink.gamma_multiply(0.16),
                (1.0, ink),
                StrokeKind::Inside,
            );
        }
    }
    for cell in step.view.cells().filter(|_| step.preview && !panel.progress.is_done) {
        let fate = Neighbourhood::of(cell, &board.pattern);
        painter.squares([cell]).for_each(|square| match (fate.is_alive, fate.will_live()) {
            (true, false) => cross_out(&painter, square, colour(theme.board)),
            (false, true) => {
                _ = painter.painter.circle_stroke(
                    square.center(),
                    0.25 * painter.scale,
                    (2.0, colour(theme.birth)),
                )
            }
            _ => {}
        });
    }
    if let Some((cell, guess)) = panel.progress.question() {
        let fate = Neighbourhood::of(cell, &board.origin);
        return match guess {
            Some(_) => fate.draw(&painter, fate.ink(theme), theme),
            None => fate.frame(&painter, colour(theme.selection), theme),
        };
    }
    if let Some(cell) = pointed_cell(&panel.simulation, &panel.view, &panel.pointer) {
        let fate = Neighbourhood::of(cell, &board.pattern);
        fate.draw(&painter, fate.ink(theme), theme);
        caption(ui, panel.layout.board, 0.0, &fate.fate());
    }
}
