//! The control panel.

use std::time::Duration;

use bevy_egui::egui::{self, Button, ComboBox, RichText, Slider, Ui};
use num_bigint::BigUint;

use super::{
    Model, fields,
    style::{FIGURES, card, colour},
    widgets::{heading, row},
};
use crate::{
    app::{
        simulation::Request,
        window::{UserAction, command::Command, settings::FollowMode},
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

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    scoreboard(ui, model);
    run_button(ui, model);
    model.button_row(ui, &[Command::Back, Command::Next, Command::Reset, Command::Clear]);

    heading(ui, "Speed");
    update_slider(ui, model);
    step_slider(ui, model);
    model.switch(ui, Command::MaxSpeed, model.simulation.clock().max_speed);

    heading(ui, "Board");
    pattern_dropdown(ui, model);
    model.button_row(ui, &[Command::Library, Command::Open, Command::Notes]);
    fields::rule(ui, model);
    row(ui, "Fill", |ui, label| {
        let slider = Slider::new(&mut model.settings.fill_percent, 1..=100).suffix("%");
        ui.add(slider).labelled_by(label).on_hover_text("The share of live cells in a random fill");
    });

    heading(ui, "View");
    model.button_row(ui, &[Command::ZoomIn, Command::ZoomOut, Command::Fit]);
    colour_dropdown(ui, model);
    follow(ui, model);
    ui.horizontal(|ui| {
        model.switch(ui, Command::Preview, model.preview.is_on);
        fields::preview(ui, model);
    });
}

fn scoreboard(ui: &mut Ui, model: &Model) {
    let board = model.simulation.board();
    card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (label, number) in
            [("GENERATION", board.generation()), ("POPULATION", &board.population)]
        {
            ui.label(RichText::new(label).small().weak().extra_letter_spacing(1.0));
            let figure = RichText::new(readable(number))
                .font(FIGURES)
                .color(colour(model.settings.colour.rgb()));
            ui.label(figure).on_hover_text(number.to_string());
            ui.add_space(4.0);
        }
    });
}

fn run_button(ui: &mut Ui, model: &mut Model) {
    let (label, fill, ink) = match model.simulation.clock().is_running {
        true => ("Stop", THEME.hovered, THEME.text),
        false => ("Simulate", model.settings.colour.rgb(), THEME.board),
    };
    let button =
        Button::new(RichText::new(label).size(17.0).strong().color(colour(ink))).fill(colour(fill));
    let response = ui.add_sized([ui.available_width(), 36.0], button);
    model.bind(Command::RunOrStop, response);
}

fn update_slider(ui: &mut Ui, model: &mut Model) {
    row(ui, "Update", |ui, label| {
        let mut seconds = model.simulation.clock().interval().as_secs_f64();
        let slider = Slider::new(&mut seconds, 0.0..=3.0)
            .logarithmic(true)
            .smallest_positive(0.01)
            .clamping(egui::SliderClamping::Edits);
        let response = ui.add(slider.fixed_decimals(2).suffix(" s")).labelled_by(label);
        if response.on_hover_text("The time between steps").changed() {
            model.requests.write(Request::SetInterval(
                Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            ));
        }
    });
}

fn step_slider(ui: &mut Ui, model: &mut Model) {
    row(ui, "Step", |ui, label| {
        let mut exponent = (model.simulation.clock().step.bits() - 1).min(MAX_STEP_EXPONENT);
        let response = ui
            .add(Slider::new(&mut exponent, 0..=MAX_STEP_EXPONENT).show_value(false))
            .labelled_by(label);
        if response.on_hover_text("The generations in a step, in powers of two").changed() {
            model.requests.write(Request::SetStep(BigUint::from(1u8) << exponent));
        }
        fields::step(ui, model, label);
    });
}

fn pattern_dropdown(ui: &mut Ui, model: &mut Model) {
    let board = model.simulation.board();
    let file = board.file().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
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
                    _ = model.requests.write(Request::Load(Source::Library(name.into())))
                }
                Some((_, None)) => _ = model.actions.write(UserAction::Command(Command::Clear)),
                None => {}
            }
        });
        shown
            .response
            .labelled_by(label)
            .on_hover_text("Load a starting pattern; the library has many more");
    });
}

fn colour_dropdown(ui: &mut Ui, model: &mut Model) {
    let name = |choice: Colour| {
        let (initial, rest) = choice.name().split_at(1);
        RichText::new(initial.to_uppercase() + rest).color(colour(choice.rgb()))
    };
    row(ui, "Colour", |ui, label| {
        let dropdown = ComboBox::from_id_salt("colour")
            .selected_text(name(model.settings.colour))
            .width(ui.available_width())
            .height(400.0);
        let shown = dropdown.show_ui(ui, |ui| {
            for choice in Colour::all() {
                ui.selectable_value(&mut model.settings.colour, choice, name(choice));
            }
        });
        shown.response.labelled_by(label).on_hover_text("The colour of live cells");
    });
}

fn follow(ui: &mut Ui, model: &mut Model) {
    const MODES: [(FollowMode, &str); 2] =
        [(FollowMode::Subject, "the subject"), (FollowMode::BoundingBox, "the bounding box")];
    ui.horizontal(|ui| {
        model.switch(ui, Command::Follow, model.follow.is_on);
        let current = MODES
            .iter()
            .find(|(mode, _)| *mode == model.settings.follow_mode)
            .map_or("", |(_, name)| name);
        let shown = ComboBox::from_id_salt("follow")
            .selected_text(current)
            .width(ui.available_width())
            .show_ui(ui, |ui| {
                for (mode, name) in MODES {
                    ui.selectable_value(&mut model.settings.follow_mode, mode, name);
                }
            });
        shown.response.on_hover_text(
            "The subject is the main body: a gun stays in view, and a spaceship flies in place",
        );
    });
    ui.checkbox(&mut model.settings.zoom_out_to_follow, "Zoom out as it grows")
        .on_hover_text("While following, keep the whole pattern in view");
}
