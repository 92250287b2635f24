//! The bar along the bottom: running, stepping and speed.

use std::time::Duration;

use bevy_egui::egui::{self, Slider, Ui, vec2};
use egui_phosphor::fill as icon;
use num_bigint::BigUint;

use super::{
    Model, fields,
    widgets::{ICON_SIDE, is_narrow, main_button},
};
use crate::app::{simulation::Request, window::command::Command};

const MAX_STEP_EXPONENT: u64 = 40;
/// Of all but the two sliders' rails.
const FIXED_WIDTH: f32 = 610.0;
const BUTTONS_WIDTH: f32 = 300.0;
const SLIDER_LABELS_WIDTH: f32 = 250.0;

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    if is_narrow(ui) {
        return in_rows(ui, model);
    }
    ui.horizontal(|ui| {
        let rail = ((ui.available_width() - FIXED_WIDTH) / 2.0).clamp(40.0, 140.0);
        ui.add_space(((ui.available_width() - FIXED_WIDTH) / 2.0 - rail).max(0.0));
        ui.spacing_mut().slider_width = rail;
        step_buttons(ui, model);
        ui.add_space(14.0);
        update_slider(ui, model);
        ui.add_space(14.0);
        step_slider(ui, model);
        switches(ui, model);
    });
}

fn in_rows(ui: &mut Ui, model: &mut Model) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal(|ui| {
        ui.add_space(((ui.available_width() - BUTTONS_WIDTH) / 2.0).max(0.0));
        step_buttons(ui, model);
        switches(ui, model);
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width =
            ((ui.available_width() - SLIDER_LABELS_WIDTH) / 2.0).max(20.0);
        update_slider(ui, model);
        step_slider(ui, model);
    });
}

fn step_buttons(ui: &mut Ui, model: &mut Model) {
    model.icon(ui, Command::Reset);
    model.icon(ui, Command::Back);
    run_button(ui, model);
    model.icon(ui, Command::Next);
}

fn switches(ui: &mut Ui, model: &mut Model) {
    model.icon(ui, Command::MaxSpeed);
    model.icon(ui, Command::Timeline);
}

fn run_button(ui: &mut Ui, model: &mut Model) {
    let (icon, label, fill) = match model.simulation.clock().is_running {
        true => (icon::PAUSE, "Stop", ui.visuals().widgets.hovered.bg_fill),
        false => (icon::PLAY, "Simulate", model.accent()),
    };
    let response = ui.add(main_button(icon, label, fill, vec2(120.0, ICON_SIDE)));
    model.bind(Command::RunOrStop, response);
}

fn update_slider(ui: &mut Ui, model: &mut Model) {
    let label = ui.weak("Update").id;
    let mut seconds = model.simulation.clock().interval().as_secs_f64();
    let slider = Slider::new(&mut seconds, 0.0..=3.0)
        .logarithmic(true)
        .smallest_positive(0.01)
        .clamping(egui::SliderClamping::Edits);
    ui.spacing_mut().interact_size = vec2(58.0, 22.0);
    let response = ui.add(slider.fixed_decimals(2).suffix(" s")).labelled_by(label);
    if response.on_hover_text("The time between steps").changed() {
        model
            .requests
            .write(Request::SetInterval(Duration::try_from_secs_f64(seconds).unwrap_or_default()));
    }
}

fn step_slider(ui: &mut Ui, model: &mut Model) {
    let label = ui.weak("Step").id;
    let mut exponent = (model.simulation.clock().current_step().bits() - 1).min(MAX_STEP_EXPONENT);
    let response = ui
        .add(Slider::new(&mut exponent, 0..=MAX_STEP_EXPONENT).show_value(false))
        .labelled_by(label);
    if response.on_hover_text("The generations in a step, in powers of two").changed() {
        model.requests.write(Request::SetStep(BigUint::from(1u8) << exponent));
    }
    fields::step(ui, model, label);
}
