//! Draws a show's labels, arrows, polygons and captions, as plain text and shapes.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Align2, Color32, FontId, Order, Painter, Pos2, RichText, Ui, emath::Rot2,
    epaint::TextShape, text::LayoutJob, vec2,
};

use super::{editing::LabelEditor, player::Player};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, View},
            shell::{
                Embedded, Layout, Settings, Shell, Slot,
                style::{bubble, colour},
                widgets::{MARGIN, hotbar_height, pinned},
            },
        },
    },
    format::viewer::Alignment,
    picture::{Mark, Outline, Sight, marks_of},
};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Markings, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    (player, mut editor): (Res<Player>, ResMut<LabelEditor>),
    (simulation, view, settings): (Res<Simulation>, Res<View>, Res<Settings>),
    (layout, embedded): (Res<Layout>, Option<Res<Embedded>>),
) {
    editor.places.clear();
    let Some(director) = &player.director else { return };
    let (board, show) = (simulation.board(), editor.draft.as_ref().unwrap_or(&director.show));
    let sight = Sight {
        lens: &view.lens(&show.origin),
        time: show.time_at(board.generation()),
        generation: board.generation(),
        population: &board.population,
        board: board.label.background().unwrap_or(settings.theme.board),
    };
    let painter = Marker::new(ui, &view).painter;
    let marks = marks_of(show, &sight);
    let place =
        |mark: &Mark| Some((mark.index, draw(&painter, mark, view.area.min.to_array().into())?));
    let places = marks.iter().filter_map(place).collect();
    let caption = match player.bookmark.and_then(|at| show.bookmarks.get(at)) {
        Some(bookmark) => bookmark.caption.as_deref(),
        None => director.caption_at(player.moment),
    };
    if let Some(caption) = caption.filter(|text| !text.is_empty()) {
        let has_hotbar = embedded.is_none() && !layout.is_hidden;
        let rise = MARGIN + if has_hotbar { hotbar_height(layout.board) + MARGIN } else { 0.0 };
        let area = pinned(
            "caption",
            Align2::CENTER_BOTTOM,
            layout.board.center_bottom() - vec2(0.0, rise),
        );
        area.order(Order::Background).interactable(false).show(ui.ctx(), |ui| {
            ui.set_max_width((layout.board.width() - 6.0 * MARGIN).clamp(100.0, 640.0));
            let size = if layout.board.width() < 500.0 { 14.0 } else { 17.0 };
            let text = RichText::new(sight.filled_in(caption)).size(size);
            bubble(ui).show(ui, |ui| {
                ui.add(egui::Label::new(text).selectable(false).halign(Align::Center))
            });
        });
    }
    editor.places = places;
}

/// Gives the rectangle of a label. `corner` is that of the board.
fn draw(painter: &Painter, mark: &Mark, corner: Pos2) -> Option<egui::Rect> {
    let ink = colour(mark.colour).gamma_multiply(mark.opacity);
    let position = |&at: &[f32; 2]| corner + at.into();
    match &mark.outline {
        Outline::Text { text, at, size, angle, alignment } => {
            // Each size of a font takes room in a texture, so a zoom passes through only some.
            let size = if *size < 24.0 {
                size.round()
            } else {
                ((size.log2() * 12.0).round() / 12.0).exp2().round()
            };
            let mut job = LayoutJob::simple(
                text.clone(),
                FontId::proportional(size),
                Color32::PLACEHOLDER,
                f32::INFINITY,
            );
            job.halign = match alignment {
                Alignment::Left => Align::LEFT,
                Alignment::Centre => Align::Center,
                Alignment::Right => Align::RIGHT,
            };
            let galley = painter.layout_job(job);
            let start = position(at) + Rot2::from_angle(*angle) * vec2(0.0, -galley.size().y / 2.0);
            for (offset, ink) in
                [(1.0, colour(mark.shadow()).gamma_multiply(mark.opacity)), (0.0, ink)]
            {
                painter.add(
                    TextShape::new(start + vec2(offset, offset), galley.clone(), ink)
                        .with_angle(*angle),
                );
            }
            return Some(galley.rect.translate(start.to_vec2()));
        }
        Outline::Lines { lines, width } => {
            lines.iter().for_each(|line| {
                _ = painter.line(line.iter().map(position).collect(), (*width, ink))
            });
        }
        // egui fills only convex shapes.
        Outline::Polygon(corners) => {
            let mut mesh = egui::Mesh::default();
            corners.iter().for_each(|at| mesh.colored_vertex(position(at), ink));
            let triangles = earcutr::earcut(corners.as_flattened(), &[], 2).unwrap_or_default();
            mesh.indices = triangles.into_iter().map(|corner| corner as u32).collect();
            painter.add(mesh);
        }
    }
    None
}
