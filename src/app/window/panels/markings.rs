//! Lines and labels that belong to places on the board: the selection, the brush, the mirrors, a
//! challenge's zones, a lesson's marks and the name of the object under the pointer.

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Painter, Pos2, Rect, RichText, Shape, Stroke, StrokeKind,
    Ui, vec2,
};

use super::{
    Model, edges,
    style::{bold, bubble, colour},
    widgets::{pinned, sentence},
};
use crate::{
    app::window::{
        camera::View,
        editor::{Mirror, Tool},
        screens::Screen,
    },
    engine::{Point, Rect as CellRect},
    game::Goal,
};

struct Marker<'a> {
    painter: Painter,
    view: &'a View,
}

impl Marker<'_> {
    /// Cut down to near the board, since the cells may be astronomically far.
    fn area_of(&self, cells: &CellRect) -> Rect {
        let area = self.view.area_of(cells);
        let area = Rect::from_min_max(area.min.to_array().into(), area.max.to_array().into());
        area.intersect(self.painter.clip_rect().expand(4.0))
    }

    fn outline(&self, cells: &CellRect, ink: Color32, fill: f32) {
        if self.view.shows_hexagons() {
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

    fn zone(&self, cells: &CellRect, ink: Color32, label: &str) {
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

fn one(cell: &Point) -> CellRect {
    CellRect::spanning(cell.clone(), cell.clone())
}

pub(super) fn show(ui: &mut Ui, board: Rect, model: &Model) {
    let marker = Marker { painter: ui.painter_at(board), view: &model.view };
    let (theme, editor) = (model.settings.theme, &model.editor);
    if let Some(grid) = model.simulation.board().pattern.rule().bounded_grid() {
        edges::show(&marker.painter, grid, model);
    }
    match *model.screen.get() {
        Screen::Challenge(_) => challenge(&marker, model),
        Screen::Lesson(_) if model.simulation.board().generation().bits() == 0 => {
            model
                .progress
                .marks
                .iter()
                .filter(|cell| !model.simulation.board().pattern.is_alive(cell))
                .for_each(|cell| marker.outline(&one(cell), colour(theme.selection), 0.16));
        }
        _ => {}
    }
    if let Some(cells) = &editor.selection {
        marker.outline(cells, colour(theme.selection), 0.14);
    }
    let draws = editor.tool.uses_brush() && model.view.can_draw();
    if draws && !editor.is_floating() {
        mirrors(&marker, model);
    }
    let pointer = model.pointer.on_board();
    match (&editor.floating, pointer) {
        (Some(floating), _) => marker.outline(
            &floating.outline(),
            colour(model.settings.look().floating()).gamma_multiply(0.6),
            0.08,
        ),
        (None, Some(position)) if draws => brush(&marker, model, &model.view.cell_at(position)),
        _ => {}
    }
    if pointer.is_some() {
        let aims =
            draws || matches!(editor.tool, Tool::Select | Tool::Pick) || editor.is_floating();
        ui.ctx().set_cursor_icon(if aims { CursorIcon::Crosshair } else { CursorIcon::Grab });
    }
    name_tag(ui, &marker, model);
}

fn challenge(marker: &Marker<'_>, model: &Model) {
    let (challenge, theme) = (model.attempt.challenge(), model.settings.theme);
    let is_at_start = model.simulation.board().generation().bits() == 0;
    for zone in &challenge.zones {
        let (strength, label) = if is_at_start { (1.0, "Your zone") } else { (0.3, "") };
        marker.zone(&zone.rect(), colour(theme.selection).gamma_multiply(strength), label);
    }
    match challenge.goal {
        Goal::Reaches(target) => marker.zone(&target.rect(), model.accent(), "Target"),
        Goal::Guards(area) => marker.zone(&area.rect(), colour(theme.death), "Protect this"),
        _ => {}
    }
}

fn brush(marker: &Marker<'_>, model: &Model, cell: &Point) {
    let (editor, ink) = (&model.editor, colour(model.settings.theme.faint_text));
    let radius =
        if editor.tool == Tool::Spray { editor.brush.spray_radius() } else { editor.brush.radius };
    if radius == 0 && !model.view.shows_hexagons() {
        return marker.outline(&one(cell), ink, 0.15);
    }
    let pixels = (radius as f32 + 0.5) * model.view.aim().zoom.exp2() as f32;
    marker.painter.circle(
        marker.area_of(&one(cell)).center(),
        pixels,
        ink.gamma_multiply(0.08),
        (1.0, ink),
    );
}

fn mirrors(marker: &Marker<'_>, model: &Model) {
    let directions: &[egui::Vec2] = match model.editor.brush.mirror {
        Mirror::Off => &[],
        Mirror::LeftRight => &[egui::Vec2::Y],
        Mirror::TopBottom => &[egui::Vec2::X],
        Mirror::Four => &[egui::Vec2::X, egui::Vec2::Y],
        Mirror::Eight => {
            &[egui::Vec2::X, egui::Vec2::Y, const { vec2(1.0, 1.0) }, const { vec2(1.0, -1.0) }]
        }
    };
    let centre = marker.area_of(&one(&model.editor.brush.axis)).center();
    let stroke = Stroke::new(1.0, colour(model.settings.theme.selection).gamma_multiply(0.4));
    for &direction in directions {
        let reach = direction * marker.painter.clip_rect().size().max_elem();
        marker.painter.extend(Shape::dashed_line(
            &[centre - reach, centre + reach],
            stroke,
            6.0,
            6.0,
        ));
    }
}

fn name_tag(ui: &Ui, marker: &Marker<'_>, model: &Model) {
    let Some(sighting) = &model.hover.sighting else { return };
    let area = marker.area_of(&sighting.bounds).expand(3.0);
    marker.painter.rect_stroke(area, 4, (1.0, ui.visuals().weak_text_color()), StrokeKind::Outside);
    let place: Pos2 = area.center_top() - vec2(0.0, 6.0);
    let tag = pinned("name", Align2::CENTER_BOTTOM, place)
        .order(egui::Order::Background)
        .interactable(false);
    tag.constrain_to(marker.painter.clip_rect()).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().interact_size.y = 0.0;
        bubble(ui).inner_margin(vec2(9.0, 5.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(sentence(sighting.name)).font(bold(14.0)));
                ui.weak(&sighting.kind);
            });
        });
    });
}
