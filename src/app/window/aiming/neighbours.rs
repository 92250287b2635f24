//! One cell's neighbours, and what the rule makes of them.

use bevy_egui::egui::{Align2, Color32, StrokeKind};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{CellPainter, Pointer, View},
            shell::style::{bold, colour},
        },
    },
    engine::{Pattern, Point},
    picture::Theme,
    workspace::{Area, Cell, cell_of},
};

/// Smaller cells have no room for a number.
const LEAST_ZOOM: f64 = 3.5;

/// The cell under the pointer, where a paused board of Life is shown close enough to count on.
pub(crate) fn pointed_cell(
    simulation: &Simulation,
    view: &View,
    pointer: &Pointer,
) -> Option<Cell> {
    let is_idle =
        !simulation.clock().is_running && !simulation.has_piece() && pointer.grip.is_none();
    let is_legible = view.aim().zoom >= LEAST_ZOOM && simulation.board().pattern.rule().is_life();
    cell_of(&view.cell_at(pointer.on_board().filter(|_| is_idle && is_legible)?))
}

/// Under Conway's rule.
pub(crate) struct Neighbourhood {
    cell: Cell,
    pub is_alive: bool,
    live: Vec<Cell>,
}

impl Neighbourhood {
    pub fn of(cell: Cell, board: &Pattern) -> Self {
        let is_alive = |&(x, y): &Cell| board.is_alive(&Point::new(x, y));
        let around = Area::of(cell).grown(1).cells().filter(|&other| other != cell);
        Self { cell, is_alive: is_alive(&cell), live: around.filter(is_alive).collect() }
    }

    pub fn will_live(&self) -> bool {
        self.live.len() == 3 || (self.is_alive && self.live.len() == 2)
    }

    /// Such as "3 neighbours: it is born".
    pub fn fate(&self) -> String {
        let fate = match (self.is_alive, self.will_live(), self.live.len()) {
            (true, true, _) => "it lives on",
            (true, false, ..2) => "it dies of loneliness",
            (true, false, _) => "it dies of crowding",
            (false, true, _) => "a cell is born here",
            (false, false, _) => "it stays empty",
        };
        format!("{}: {fate}", crate::game::counted(self.live.len() as u64, "live neighbour"))
    }

    /// Frames the eight neighbours, and rings the cell itself in `ink`.
    pub fn frame(&self, painter: &CellPainter, ink: Color32, theme: Theme) {
        let (own, text) = (Area::of(self.cell), colour(theme.text));
        painter.painter.rect_stroke(
            painter.rect(own.grown(1)),
            3,
            (1.5, text.gamma_multiply(0.7)),
            StrokeKind::Outside,
        );
        painter.painter.rect_stroke(painter.rect(own), 2, (3.0, ink), StrokeKind::Inside);
    }

    /// As `frame`, with the live neighbours numbered.
    pub fn draw(&self, painter: &CellPainter, ink: Color32, theme: Theme) {
        self.frame(painter, ink, theme);
        for (square, number) in painter.squares(self.live.iter().copied()).zip(1..) {
            painter.painter.text(
                square.center(),
                Align2::CENTER_CENTER,
                number,
                bold((0.55 * painter.scale).round().min(18.0)),
                colour(theme.board),
            );
        }
    }

    pub fn ink(&self, theme: Theme) -> Color32 {
        colour(match (self.will_live(), self.is_alive) {
            (true, _) => theme.birth,
            (false, true) => theme.death,
            (false, false) => theme.faint_text,
        })
    }
}
