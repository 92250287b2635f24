//! The shape and the size of the grid.

use bevy_egui::egui::{ComboBox, Ui};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{Field, widgets::row},
    },
    count,
    engine::Rect,
    rule::{BoundedGrid, Rule, Topology},
    workspace::Edit,
};

const SHAPES: [(&str, &str, Option<Topology>); 6] = [
    ("Endless plane", "No edges at all", None),
    (
        "Torus",
        "What leaves at one edge comes back at the opposite one",
        Some(Topology::Torus { shift: [0, 0] }),
    ),
    ("Walled plane", "Nothing lives beyond the edges", Some(Topology::Plane)),
    (
        "Klein bottle",
        "A torus whose top and bottom edges are joined in reverse",
        Some(Topology::KleinBottle { twisted: 0, is_shifted: false }),
    ),
    (
        "Cross-surface",
        "Both pairs of opposite edges are joined in reverse",
        Some(Topology::CrossSurface),
    ),
    (
        "Sphere",
        "The top edge is joined to the left, and the bottom to the right",
        Some(Topology::Sphere),
    ),
];
const LEAST_NEW_SIDE: i64 = 64;

#[derive(Default)]
pub(super) struct Sides([Field; 2]);

pub(super) fn show(ui: &mut Ui, simulation: &mut Simulation, sides: &mut Sides) {
    let rule = simulation.board().pattern.rule().clone();
    let mut chosen = shape(ui, &rule, simulation.board().bounds.as_ref());
    if let Some(grid) = rule.bounded_grid() {
        chosen = chosen.or(size(ui, &rule, grid, sides));
    }
    simulation.send_any(chosen.map(Edit::SetRule));
}

fn shape(ui: &mut Ui, rule: &Rule, bounds: Option<&Rect>) -> Option<Rule> {
    let (grid, mut chosen) = (rule.bounded_grid(), None);
    let kind = |topology: Option<Topology>| topology.as_ref().map(std::mem::discriminant);
    let is_current = |topology| kind(topology) == kind(grid.map(|grid| grid.topology));
    let current = SHAPES.iter().find(|shape| is_current(shape.2)).map_or("", |shape| shape.0);
    row(ui, "World", |ui, label| {
        let dropdown = ComboBox::from_id_salt("world").selected_text(current).height(400.0);
        let shown = dropdown.width(ui.available_width()).show_ui(ui, |ui| {
            for (name, explanation, topology) in SHAPES {
                let new = topology.map_or(Ok(rule.unbounded()), |topology| {
                    rule.on_grid(reshaped(grid, topology, bounds))
                });
                let button = bevy_egui::egui::Button::selectable(is_current(topology), name);
                let response = ui
                    .add_enabled(new.is_ok(), button)
                    .on_hover_text(explanation)
                    .on_disabled_hover_text(*new.as_ref().err().unwrap_or(&""));
                if response.clicked() && !is_current(topology) {
                    chosen = new.ok();
                }
            }
        });
        shown.response.labelled_by(label).on_hover_text("Give the board edges, and join them");
    });
    chosen
}

/// A side that the grid did not have is made long enough to hold the cells where they are.
fn reshaped(old: Option<BoundedGrid>, topology: Topology, bounds: Option<&Rect>) -> BoundedGrid {
    let edges = bounds.into_iter().flat_map(|rect| [rect.min(), rect.max()]);
    let furthest = edges.flat_map(|corner| [&corner.x, &corner.y]).map(BigInt::magnitude).max();
    let needed = furthest
        .map_or(Some(0), ToPrimitive::to_u32)
        .map_or(i64::MAX, |furthest| (2 * u64::from(furthest) + 2).next_power_of_two() as i64);
    let new_side = needed.clamp(LEAST_NEW_SIDE, BoundedGrid::MAX_SIDE);
    let size = old.map_or([None; 2], |grid| grid.size).map(|side| side.or(Some(new_side)));
    let size = if topology == Topology::Sphere { [size[0].max(size[1]); 2] } else { size };
    BoundedGrid { topology, size }
}

fn size(ui: &mut Ui, rule: &Rule, grid: BoundedGrid, sides: &mut Sides) -> Option<Rule> {
    let mut chosen = None;
    row(ui, "Size", |ui, _| {
        let axes = if grid.topology == Topology::Sphere { 1 } else { 2 };
        for (axis, field) in sides.0.iter_mut().enumerate().take(axes) {
            let parse = |text: &str| {
                let length = count::parse(text).map_err(|error| error.to_string())?;
                let resized = grid.with_side(axis, length.to_i64().unwrap_or(i64::MAX))?;
                rule.on_grid(resized).map_err(String::from)
            };
            let typed = field.show(ui, &grid.size[axis].unwrap_or(0).to_string(), "", 56.0, parse);
            let label = ui.weak(if axes == 1 { "a side" } else { ["wide", "high"][axis] }).id;
            typed
                .response
                .labelled_by(label)
                .on_hover_text("In cells. On a torus or a walled plane, 0 is endless");
            chosen = chosen.take().or(typed.value);
        }
    });
    chosen
}
