//! Paints cells and lines that are given in machine words, on the board or in a small picture.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Ui, vec2};

use super::{Marker, View};
use crate::{
    engine::Point,
    workspace::{Area, Cell, cell_of},
};

/// Beyond this many pixels everything is just far away.
const FAR: f64 = 1e6;

pub(crate) struct CellPainter {
    pub painter: Painter,
    /// The pixels across a cell.
    pub scale: f32,
    /// A cell in sight, and where its corner is. Only offsets from it are ever `f32`s.
    anchor: (Cell, Pos2),
}

impl CellPainter {
    /// For cells that are counted from `origin`. `None` if the view is nowhere near, or shows other shapes than squares.
    pub fn on_board(ui: &Ui, view: &View, origin: &Point) -> Option<Self> {
        let middle = view.cell_at(view.area.center());
        let cell = cell_of(&(&middle - origin)).filter(|_| !view.shows_shapes())?;
        let anchor = (cell, view.position_of(&middle).to_array().into());
        Some(Self {
            painter: Marker::new(ui, view).painter,
            scale: view.aim().zoom.exp2() as f32,
            anchor,
        })
    }

    /// Shows an area as large as fits in a rectangle.
    pub fn fitting(ui: &Ui, rect: Rect, Area([x, y, width, height]): Area) -> Self {
        let size = vec2(width as f32, height as f32);
        let scale = (rect.size() / size).min_elem();
        Self {
            painter: ui.painter_at(rect),
            scale,
            anchor: ((x, y), rect.center() - scale * size / 2.0),
        }
    }

    pub fn position(&self, [x, y]: [f64; 2]) -> Pos2 {
        let ((left, top), corner) = self.anchor;
        let pixels = |cells: f64| (cells * f64::from(self.scale)).clamp(-FAR, FAR) as f32;
        corner + vec2(pixels(x - left as f64), pixels(y - top as f64))
    }

    /// The least and the greatest coordinates in sight.
    pub fn visible(&self) -> [[f64; 2]; 2] {
        let (((left, top), corner), clip) = (self.anchor, self.painter.clip_rect());
        [clip.min, clip.max].map(|edge| {
            let cells = (edge - corner) / self.scale;
            [left as f64 + f64::from(cells.x), top as f64 + f64::from(cells.y)]
        })
    }

    pub fn rect(&self, Area([x, y, width, height]): Area) -> Rect {
        let [min, max] = [[x, y], [x + width, y + height]]
            .map(|corner| self.position(corner.map(|it| it as f64)));
        Rect::from_min_max(min, max)
    }

    /// The squares of those cells that are in sight, each at least a pixel wide.
    pub fn squares(&self, cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Rect> {
        let inset = if self.scale >= 4.0 { 0.5 } else { -(1.0 - self.scale).max(0.0) / 2.0 };
        let squares = cells.into_iter().map(move |cell| self.rect(Area::of(cell)).shrink(inset));
        squares.filter(|square| self.painter.clip_rect().intersects(*square))
    }

    pub fn fill(&self, cells: impl IntoIterator<Item = Cell>, ink: Color32) {
        let mut mesh = bevy_egui::egui::Mesh::default();
        self.squares(cells).for_each(|square| mesh.add_colored_rect(square, ink));
        self.painter.add(mesh);
    }
}
