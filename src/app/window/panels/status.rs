//! The bar along the bottom.

use bevy_egui::egui::{Align, Layout, Ui};
use bytesize::ByteSize;

use super::Model;
use crate::count::{readable, rounded};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let (board, clock) = (model.simulation.board(), model.simulation.clock());
    let universe = board.pattern.universe();
    let rule: String = board.pattern.rule().to_string().chars().take(24).collect();
    let cell = model.pointer.on_board().map(|position| model.view.cell_at(position));
    let selected = model
        .editor
        .selection
        .as_ref()
        .map(|rect| format!("{} x {}", readable(&rect.width()), readable(&rect.height())));
    let left = [
        ("Generation", Some(readable(board.generation()))),
        ("Population", Some(readable(&board.population))),
        ("Rule", Some(rule)),
        ("Selection", selected),
        ("Cell", cell.map(|cell| format!("{}; {}", readable(&cell.x), readable(&cell.y)))),
    ];
    let right = [
        (
            "Memory",
            Some(format!(
                "{} of {}",
                ByteSize(universe.memory_used() as u64),
                ByteSize(universe.memory_budget() as u64)
            )),
        ),
        ("Scale", Some(scale(model.view.aim().zoom))),
        ("Speed", clock.is_running.then(|| format!("{} gen/s", rounded(clock.rate)))),
    ];
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (name, value) in right.into_iter().filter_map(|(name, value)| Some((name, value?)))
            {
                ui.label(value);
                ui.weak(name);
                ui.add_space(12.0);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.shrink_clip_rect(ui.max_rect());
                for (name, value) in
                    left.into_iter().filter_map(|(name, value)| Some((name, value?)))
                {
                    ui.weak(name);
                    ui.label(value);
                    ui.add_space(12.0);
                }
            });
        });
    });
}

fn scale(zoom: f64) -> String {
    match zoom {
        0.0.. => format!("{} px a cell", rounded(zoom.exp2())),
        -30.0.. => format!("{} cells a px", rounded((-zoom).exp2())),
        _ => format!("2^{:.1} cells a px", -zoom),
    }
}
