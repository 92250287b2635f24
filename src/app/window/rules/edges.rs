//! The edges of a bounded grid. Those that are joined share a colour and a number of arrows, and
//! meet with their arrows in line, as topologists draw them.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, Ui};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, View},
            shell::{Settings, style::colour},
        },
    },
    engine::Rect,
    rule::Topology,
};

/// In pixels.
const ARROW: f32 = 6.0;

#[derive(Clone, Copy)]
struct Join {
    /// Which of the two pairs of edges it is in.
    pair: usize,
    /// The edge's arrows point west or north.
    is_reversed: bool,
}

/// For the top, left, bottom and right edges.
fn joins(topology: Topology) -> Option<[Join; 4]> {
    let (pairs, reversed) = match topology {
        Topology::Plane => return None,
        Topology::Torus { .. } => ([0, 1, 0, 1], [false; 2]),
        Topology::KleinBottle { twisted, .. } => ([0, 1, 0, 1], [twisted == 0, twisted == 1]),
        Topology::CrossSurface => ([0, 1, 0, 1], [true; 2]),
        Topology::Sphere => ([0, 0, 1, 1], [false; 2]),
    };
    Some(std::array::from_fn(|i| Join { pair: pairs[i], is_reversed: i >= 2 && reversed[i - 2] }))
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    view: Res<View>,
) {
    let Some(grid) = simulation.board().pattern.rule().bounded_grid() else { return };
    let painter = &Marker::new(ui, &view).painter;
    let theme = settings.theme;
    // Cut down to near the board, where positions are exact.
    let visible = view.visible_cells();
    let near = visible.grown(&(visible.width() / 64u8 + 2u8));
    let whole = grid.along(&near);
    let corners = |cells: &Rect| view.corners_of(cells).map(|at| Pos2::from(at.to_array()));
    let shade = colour(theme.outline).gamma_multiply(0.45);
    let Some(shown) = whole.intersection(&near) else {
        painter.rect_filled(painter.clip_rect(), 0, shade);
        return;
    };
    let (inner, outer) = (corners(&shown), corners(&near));
    let mut beyond = bevy_egui::egui::Mesh::default();
    inner.into_iter().chain(outer).for_each(|corner| beyond.colored_vertex(corner, shade));
    for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        beyond.add_triangle(this, next, 4 + next);
        beyond.add_triangle(this, 4 + next, 4 + this);
    }
    painter.add(beyond);

    let edges = [
        (grid.size[1].is_some() && shown.min().y == whole.min().y, [inner[0], inner[1]]),
        (grid.size[0].is_some() && shown.min().x == whole.min().x, [inner[0], inner[3]]),
        (grid.size[1].is_some() && shown.max().y == whole.max().y, [inner[3], inner[2]]),
        (grid.size[0].is_some() && shown.max().x == whole.max().x, [inner[1], inner[2]]),
    ];
    for (i, (_, ends)) in edges.into_iter().enumerate().filter(|(_, (is_near, _))| *is_near) {
        match joins(grid.topology) {
            None => _ = painter.line_segment(ends, (3.0, colour(theme.faint_text))),
            Some(joins) => {
                let ink = colour([theme.selection, theme.birth][joins[i].pair]);
                joined_edge(painter, ends, joins[i], ink);
            }
        }
    }
}

fn joined_edge(painter: &Painter, [from, to]: [Pos2; 2], join: Join, ink: Color32) {
    painter.line_segment([from, to], (1.5, ink));
    if from.distance(to) < 6.0 * ARROW {
        return;
    }
    let along = (to - from).normalized() * if join.is_reversed { -ARROW } else { ARROW };
    for arrow in 0..=join.pair {
        let tip =
            from.lerp(to, 0.5) + along * (0.5 + 1.3 * (arrow as f32 - 0.5 * join.pair as f32));
        let points = vec![tip - along + along.rot90(), tip, tip - along - along.rot90()];
        painter.add(Shape::line(points, Stroke::new(2.0, ink)));
    }
}
