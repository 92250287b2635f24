//! Draws outlines around cells, for the features' markings.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};

use super::view::View;
use crate::{app::window::shell::style::bold, engine::Rect as CellRect};

pub(crate) struct Marker<'a> {
    pub painter: Painter,
    pub view: &'a View,
}

impl<'a> Marker<'a> {
    pub fn new(ui: &Ui, view: &'a View) -> Self {
        let [min, max] = [view.area.min, view.area.max].map(|corner| corner.to_array().into());
        Self { painter: ui.painter_at(Rect::from_min_max(min, max)), view }
    }

    /// Cut down to near the board, since the cells may be astronomically far.
    pub fn area_of(&self, cells: &CellRect) -> Rect {
        let area = self.view.area_of(cells);
        let area = Rect::from_min_max(area.min.to_array().into(), area.max.to_array().into());
        area.intersect(self.painter.clip_rect().expand(4.0))
    }

    pub fn outline(&self, cells: &CellRect, ink: Color32, fill: f32) {
        if self.view.shows_shapes() {
            let corners = self.view.corners_of(cells).map(|corner| Pos2::from(corner.to_array()));
            self.painter.add(Shape::convex_polygon(
                corners.into(),
                ink.gamma_multiply(fill),
                (1.0, ink),
            ));
            return;
        }
        self.painter.rect(
            self.area_of(cells),
            0,
            ink.gamma_multiply(fill),
            Stroke::new(1.0, ink),
            StrokeKind::Outside,
        );
    }

    pub fn zone(&self, cells: &CellRect, ink: Color32, label: &str) {
        let area = self.area_of(cells);
        self.painter.rect(
            area,
            2,
            ink.gamma_multiply(0.08),
            Stroke::new(1.5, ink),
            StrokeKind::Outside,
        );
        if area.is_positive() {
            self.painter.text(
                area.center_top() - vec2(0.0, 5.0),
                Align2::CENTER_BOTTOM,
                label,
                bold(12.0),
                ink,
            );
        }
    }
}
