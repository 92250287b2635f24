//! The control panel.

use std::time::Duration;

use bevy_egui::egui::{self, Button, ComboBox, RichText, Slider, Ui};
use num_bigint::BigUint;

use super::{
    Desk, fields,
    style::{FIGURES, card, colour},
    widgets::heading,
};
use crate::{
    app::{
        simulation::Request,
        window::{Intent, command::Command, settings::FollowMode},
    },
    count::readable,
    picture::{Colour, THEME},
    source::Source,
};

pub(super) const WIDTH: f32 = 272.0;
const MAX_STEP_EXPONENT: u64 = 40;
const PATTERNS: [(&str, Option<&str>); 4] = [
    ("Glider", Some("glider")),
    ("Glider Gun", Some("gun")),
    ("R-Pentomino", Some("r-pentomino")),
    ("Empty", None),
];

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    scoreboard(ui, desk);
    run_button(ui, desk);
    desk.button_row(ui, &[Command::Back, Command::Next, Command::Reset, Command::Clear]);

    heading(ui, "Speed");
    update_slider(ui, desk);
    step_slider(ui, desk);
    desk.switch(ui, Command::MaxSpeed, desk.simulation.clock().max_speed);

    heading(ui, "Board");
    pattern_dropdown(ui, desk);
    desk.button_row(ui, &[Command::Library, Command::Open, Command::Notes]);
    fields::rule(ui, desk);
    row(ui, "Fill", |ui, label| {
        let slider = Slider::new(&mut desk.settings.fill_percent, 1..=100).suffix("%");
        ui.add(slider).labelled_by(label).on_hover_text("The share of live cells in a random fill");
    });

    heading(ui, "View");
    desk.button_row(ui, &[Command::ZoomIn, Command::ZoomOut, Command::Fit]);
    colour_dropdown(ui, desk);
    follow(ui, desk);
    ui.horizontal(|ui| {
        desk.switch(ui, Command::Preview, desk.preview.is_on);
        fields::preview(ui, desk);
    });
}

/// A label and its control, lined up with the other rows.
pub(super) fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        let label = ui.label(label).id;
        ui.add_space(left + 58.0 - ui.cursor().left());
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        ui.spacing_mut().interact_size.x = 68.0;
        control(ui, label);
    });
}

fn scoreboard(ui: &mut Ui, desk: &Desk) {
    let board = desk.simulation.board();
    card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (label, number) in
            [("GENERATION", board.generation()), ("POPULATION", &board.population)]
        {
            ui.label(RichText::new(label).small().weak().extra_letter_spacing(1.0));
            let figure = RichText::new(readable(number))
                .font(FIGURES)
                .color(colour(desk.settings.colour.rgb()));
            ui.label(figure).on_hover_text(number.to_string());
            ui.add_space(4.0);
        }
    });
}

fn run_button(ui: &mut Ui, desk: &mut Desk) {
    let (label, fill, ink) = match desk.simulation.clock().is_running {
        true => ("Stop", THEME.hovered, THEME.text),
        false => ("Simulate", desk.settings.colour.rgb(), THEME.board),
    };
    let button =
        Button::new(RichText::new(label).size(17.0).strong().color(colour(ink))).fill(colour(fill));
    let response = ui.add_sized([ui.available_width(), 36.0], button);
    desk.bind(Command::RunOrStop, response);
}

fn update_slider(ui: &mut Ui, desk: &mut Desk) {
    row(ui, "Update", |ui, label| {
        let mut seconds = desk.simulation.clock().interval().as_secs_f64();
        let slider = Slider::new(&mut seconds, 0.0..=3.0)
            .logarithmic(true)
            .smallest_positive(0.01)
            .clamping(egui::SliderClamping::Edits);
        let response = ui.add(slider.fixed_decimals(2).suffix(" s")).labelled_by(label);
        if response.on_hover_text("The time between steps").changed() {
            desk.requests.write(Request::SetInterval(
                Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            ));
        }
    });
}

fn step_slider(ui: &mut Ui, desk: &mut Desk) {
    row(ui, "Step", |ui, label| {
        let mut exponent = (desk.simulation.clock().step.bits() - 1).min(MAX_STEP_EXPONENT);
        let response = ui
            .add(Slider::new(&mut exponent, 0..=MAX_STEP_EXPONENT).show_value(false))
            .labelled_by(label);
        if response.on_hover_text("The generations in a step, in powers of two").changed() {
            desk.requests.write(Request::SetStep(BigUint::from(1u8) << exponent));
        }
        fields::step(ui, desk, label);
    });
}

fn pattern_dropdown(ui: &mut Ui, desk: &mut Desk) {
    let board = desk.simulation.board();
    let file = desk
        .files
        .current
        .as_ref()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let name = board.notes.name.clone().or(file).filter(|_| !board.origin.is_empty());
    let name =
        name.unwrap_or_else(|| if board.origin.is_empty() { "Empty" } else { "Untitled" }.into());
    row(ui, "Pattern", |ui, label| {
        let dropdown = ComboBox::from_id_salt("pattern")
            .selected_text(name)
            .width(ui.available_width())
            .truncate();
        let shown = dropdown.show_ui(ui, |ui| {
            match PATTERNS
                .into_iter()
                .filter(|(title, _)| ui.selectable_label(false, *title).clicked())
                .last()
            {
                Some((_, Some(name))) => {
                    _ = desk.requests.write(Request::Load(Source::Library(name.into())))
                }
                Some((_, None)) => _ = desk.intents.write(Intent::Command(Command::Clear)),
                None => {}
            }
        });
        shown
            .response
            .labelled_by(label)
            .on_hover_text("Load a starting pattern; the library has many more");
    });
}

fn colour_dropdown(ui: &mut Ui, desk: &mut Desk) {
    let name = |choice: Colour| {
        let (initial, rest) = choice.name().split_at(1);
        RichText::new(initial.to_uppercase() + rest).color(colour(choice.rgb()))
    };
    row(ui, "Colour", |ui, label| {
        let dropdown = ComboBox::from_id_salt("colour")
            .selected_text(name(desk.settings.colour))
            .width(ui.available_width())
            .height(400.0);
        let shown = dropdown.show_ui(ui, |ui| {
            for choice in Colour::all() {
                ui.selectable_value(&mut desk.settings.colour, choice, name(choice));
            }
        });
        shown.response.labelled_by(label).on_hover_text("The colour of live cells");
    });
}

fn follow(ui: &mut Ui, desk: &mut Desk) {
    const MODES: [(FollowMode, &str); 2] =
        [(FollowMode::Subject, "the subject"), (FollowMode::BoundingBox, "the bounding box")];
    ui.horizontal(|ui| {
        desk.switch(ui, Command::Follow, desk.follow.is_on);
        let current = MODES
            .iter()
            .find(|(mode, _)| *mode == desk.settings.follow_mode)
            .map_or("", |(_, name)| name);
        let shown = ComboBox::from_id_salt("follow")
            .selected_text(current)
            .width(ui.available_width())
            .show_ui(ui, |ui| {
                for (mode, name) in MODES {
                    ui.selectable_value(&mut desk.settings.follow_mode, mode, name);
                }
            });
        shown.response.on_hover_text(
            "The subject is the main body: a gun stays in view, and a spaceship flies in place",
        );
    });
    ui.checkbox(&mut desk.settings.zoom_out_to_follow, "Zoom out as it grows")
        .on_hover_text("While following, keep the whole pattern in view");
}
