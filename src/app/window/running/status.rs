//! A line in the corner of the board, with whichever figures apply now.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Order, RichText, TextWrapMode, Ui, vec2};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Pointer, View},
            shell::{
                Layout, Screen,
                style::bubble,
                widgets::{ICON_SIDE, MARGIN, pinned},
            },
        },
    },
    count::{readable, rounded},
    game::name_of_rule,
};

#[derive(SystemParam)]
pub(super) struct StatusLine<'w> {
    layout: Res<'w, Layout>,
    pointer: Res<'w, Pointer>,
    screen: Res<'w, State<Screen>>,
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: StatusLine) {
    let panel = &mut panel;
    let board = panel.layout.board;
    if *panel.screen != Screen::Board {
        return;
    }
    let (rule, clock) = (panel.simulation.board().pattern.rule(), panel.simulation.clock());
    let cell = panel.pointer.on_board().map(|position| panel.view.cell_at(position));
    let parts = [
        panel.simulation.board().is_unsaved().then(|| "Unsaved".into()),
        (!rule.is_life()).then(|| format!("{:.24}", name_of_rule(rule))),
        Some(scale(panel.view.aim().zoom)),
        (clock.rate > 0.0).then(|| format!("{} gen/s", rounded(clock.rate))),
        cell.as_ref().map(|cell| format!("x {}  y {}", readable(&cell.x), readable(&cell.y))),
        cell.filter(|_| rule.states() > 2 && panel.view.can_draw()).map(|cell| {
            let state = panel.simulation.board().pattern.state(&cell);
            let name = rule.state_name(state).map(|name| format!(": {name}"));
            format!("state {state}{}", name.unwrap_or_default())
        }),
    ];
    let text = Vec::from_iter(parts.into_iter().flatten()).join("   ·   ");
    let corner = board.left_top() + vec2(ICON_SIDE + 2.5 * MARGIN, MARGIN);
    let area =
        pinned("status", Align2::LEFT_TOP, corner).order(Order::Background).interactable(false);
    area.show(ui.ctx(), |ui| {
        ui.set_max_width(board.right() - corner.x - ICON_SIDE - 3.0 * MARGIN);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let frame = bubble(ui).inner_margin(vec2(8.0, 3.0));
        frame.show(ui, |ui| ui.label(RichText::new(text).small().weak()));
    });
}

fn scale(zoom: f64) -> String {
    match zoom {
        0.0.. => format!("{} px a cell", (10.0 * zoom.exp2()).round() / 10.0),
        -30.0.. => format!("{} cells a px", rounded((-zoom).exp2())),
        _ => format!("2^{:.1} cells a px", -zoom),
    }
}
