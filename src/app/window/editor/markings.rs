//! What the editor marks on the board: the selection, the brush, the mirrors and the piece in hand.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Shape, Stroke, Ui, vec2};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, Pointer, View},
            shell::{Settings, style::colour},
        },
    },
    engine::{Point, Rect as CellRect},
    workspace::{Mirror, Tool},
};

fn one(cell: &Point) -> CellRect {
    CellRect::spanning(cell.clone(), cell.clone())
}

#[derive(SystemParam)]
pub(super) struct Markings<'w> {
    pointer: Res<'w, Pointer>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, panel: Markings) {
    let (marker, panel) = (Marker::new(ui, &panel.view), &panel);
    let (theme, editor) = (panel.settings.theme, panel.simulation.editor());
    if let Some(cells) = panel.simulation.selection() {
        marker.outline(cells, colour(theme.selection), 0.14);
    }
    let draws = editor.tool.uses_brush() && panel.view.can_draw();
    if draws && !editor.is_floating() {
        mirrors(&marker, panel);
    }
    let pointer = panel.pointer.on_board();
    match (&editor.floating, pointer) {
        (Some(floating), _) => marker.outline(
            &floating.outline(),
            colour(panel.settings.look().floating()).gamma_multiply(0.6),
            0.08,
        ),
        (None, Some(position)) if draws && !panel.pointer.is_finger => {
            brush(&marker, panel, &panel.view.cell_at(position))
        }
        _ => {}
    }
    if pointer.is_some() {
        let aims =
            draws || matches!(editor.tool, Tool::Select | Tool::Pick) || editor.is_floating();
        ui.ctx().set_cursor_icon(if aims { CursorIcon::Crosshair } else { CursorIcon::Grab });
    }
}

fn brush(marker: &Marker<'_>, panel: &Markings, cell: &Point) {
    let (editor, ink) = (panel.simulation.editor(), colour(panel.settings.theme.faint_text));
    let radius =
        if editor.tool == Tool::Spray { editor.brush.spray_radius() } else { editor.brush.radius };
    if radius == 0 && !panel.view.shows_shapes() {
        return marker.outline(&one(cell), ink, 0.15);
    }
    let pixels = (radius as f32 + 0.5) * panel.view.aim().zoom.exp2() as f32;
    marker.painter.circle(
        marker.area_of(&one(cell)).center(),
        pixels,
        ink.gamma_multiply(0.08),
        (1.0, ink),
    );
}

fn mirrors(marker: &Marker<'_>, panel: &Markings) {
    let directions: &[egui::Vec2] = match panel.simulation.editor().brush.mirror {
        Mirror::Off => &[],
        Mirror::LeftRight => &[egui::Vec2::Y],
        Mirror::TopBottom => &[egui::Vec2::X],
        Mirror::Four => &[egui::Vec2::X, egui::Vec2::Y],
        Mirror::Eight => {
            &[egui::Vec2::X, egui::Vec2::Y, const { vec2(1.0, 1.0) }, const { vec2(1.0, -1.0) }]
        }
    };
    let centre = marker.area_of(&one(&panel.simulation.editor().brush.axis)).center();
    let stroke = Stroke::new(1.0, colour(panel.settings.theme.selection).gamma_multiply(0.4));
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
