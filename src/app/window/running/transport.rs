//! The bar along the bottom: running, stepping and speed.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Slider, Ui, vec2};
use egui_phosphor::fill as icon;
use num_bigint::BigUint;

use super::{BACK, MAX_SPEED, NEXT, RESET, RUN_OR_STOP};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            shell::{
                Buttons, Field, Settings, style,
                widgets::{ICON_SIDE, is_narrow, main_button},
            },
            timeline::TIMELINE,
        },
    },
    workspace::Request,
};

const MAX_STEP_EXPONENT: u64 = 40;
/// The width of the bar without the two sliders' rails.
const FIXED_WIDTH: f32 = 610.0;
const BUTTONS_WIDTH: f32 = 300.0;
const SLIDER_LABELS_WIDTH: f32 = 250.0;

#[derive(SystemParam)]
pub(super) struct Transport<'w, 's> {
    buttons: ResMut<'w, Buttons>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    step: Local<'s, Field>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Transport) {
    // A puzzle has a bar of its own.
    if panel.simulation.assembler().is_some() {
        return;
    }
    egui::Panel::bottom("transport")
        .frame(style::bar(ui))
        .show_inside(ui, |ui| contents(ui, &mut panel));
}

/// How much wider than usual the Step field is.
fn extra_width(panel: &Transport) -> f32 {
    Field::width_for(&panel.simulation.clock().current_step()) - Field::width_for(&1u8.into())
}

fn contents(ui: &mut Ui, panel: &mut Transport) {
    if is_narrow(ui) {
        return in_rows(ui, panel);
    }
    ui.horizontal(|ui| {
        let spare = (ui.available_width() - FIXED_WIDTH - extra_width(panel)) / 2.0;
        let rail = spare.clamp(40.0, 140.0);
        ui.add_space((spare - rail).max(0.0));
        ui.spacing_mut().slider_width = rail;
        step_buttons(ui, panel);
        ui.add_space(14.0);
        update_slider(ui, panel);
        ui.add_space(14.0);
        step_slider(ui, panel);
        switches(ui, panel);
    });
}

fn in_rows(ui: &mut Ui, panel: &mut Transport) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal(|ui| {
        ui.add_space(((ui.available_width() - BUTTONS_WIDTH) / 2.0).max(0.0));
        step_buttons(ui, panel);
        switches(ui, panel);
    });
    // A lesson sets its own speed, and needs the room.
    if panel.simulation.is_visiting() {
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width =
            ((ui.available_width() - SLIDER_LABELS_WIDTH - extra_width(panel)) / 2.0).max(20.0);
        update_slider(ui, panel);
        step_slider(ui, panel);
    });
}

fn step_buttons(ui: &mut Ui, panel: &mut Transport) {
    panel.buttons.icon(ui, &RESET);
    panel.buttons.icon(ui, &BACK);
    run_button(ui, panel);
    panel.buttons.icon(ui, &NEXT);
}

fn switches(ui: &mut Ui, panel: &mut Transport) {
    panel.buttons.icon(ui, &MAX_SPEED);
    panel.buttons.icon(ui, &TIMELINE);
}

fn run_button(ui: &mut Ui, panel: &mut Transport) {
    let (icon, label, fill) = match panel.simulation.clock().is_running {
        true => (icon::PAUSE, "Stop", ui.visuals().widgets.hovered.bg_fill),
        false => (icon::PLAY, "Simulate", panel.settings.accent()),
    };
    let response = ui.add(main_button(icon, label, fill, vec2(120.0, ICON_SIDE)));
    panel.buttons.bind(&RUN_OR_STOP, response);
}

fn update_slider(ui: &mut Ui, panel: &mut Transport) {
    let label = ui.weak("Update").id;
    let mut seconds = panel.simulation.clock().interval.as_secs_f64();
    let slider = Slider::new(&mut seconds, 0.0..=3.0)
        .logarithmic(true)
        .smallest_positive(0.01)
        .clamping(egui::SliderClamping::Edits);
    ui.spacing_mut().interact_size = vec2(58.0, 22.0);
    let response = ui.add(slider.fixed_decimals(2).suffix(" s")).labelled_by(label);
    if response.on_hover_text("The time between steps").changed() {
        panel
            .simulation
            .send(Request::SetInterval(Duration::try_from_secs_f64(seconds).unwrap_or_default()));
    }
}

fn step_slider(ui: &mut Ui, panel: &mut Transport) {
    let label = ui.weak("Step").id;
    let mut exponent = (panel.simulation.clock().current_step().bits() - 1).min(MAX_STEP_EXPONENT);
    let response = ui
        .add(Slider::new(&mut exponent, 0..=MAX_STEP_EXPONENT).show_value(false))
        .labelled_by(label);
    if response.on_hover_text("The generations in a step, in powers of two").changed() {
        panel.simulation.send(Request::SetStep(BigUint::from(1u8) << exponent));
    }
    let typed = panel.step.show_count(ui, &panel.simulation.clock().current_step());
    typed.response.labelled_by(label).on_hover_text("Any exact number: 30, 1e6 or 2^50");
    panel.simulation.send_any(typed.value.map(Request::SetStep));
}
