//! The small windows that ask for one value: Go to Cell and Set Generation.

use bevy_egui::egui::{Align2, Context, Rect};

use super::{Model, fields::Field, widgets::window};
use crate::{
    app::{
        simulation::{Edit, Request},
        window::{UserAction, camera::View, command::Command},
    },
    count,
    engine::Point,
};

const WIDTH: f32 = 260.0;

pub(super) struct Prompt {
    command: Command,
    field: Field,
    has_had_focus: bool,
}

impl Prompt {
    pub fn new(command: Command) -> Self {
        Self { command, field: Field::default(), has_had_focus: false }
    }
}

/// The two may be parted by blanks, as the status line has them, and then hold commas themselves.
fn cell(text: &str) -> Result<Point, String> {
    let words = text.split_whitespace().filter(|word| !matches!(*word, "x" | "y"));
    let words = Vec::from_iter(words.map(|word| word.trim_end_matches(',').replace(',', "")));
    let list = if words.len() == 2 { words.join(",") } else { text.into() };
    match count::parse_signed_list(&list).as_deref() {
        Some([x, y]) => Ok(Point::new(x.clone(), y.clone())),
        _ => Err("expected x and y, such as 1200, -45".into()),
    }
}

pub(super) fn show(context: &Context, area: Rect, model: &mut Model) {
    let Some(mut prompt) = model.panels.prompt.take() else { return };
    let (title, mut is_open) = (prompt.command.entry().label.trim_end_matches('…'), true);
    window(title, area, Align2::CENTER_CENTER).show(context, |ui| {
        let response = if prompt.command == Command::GoToCell {
            let typed = prompt.field.show(ui, "", "x, y", WIDTH, cell);
            let zoom = Some(View::COMFORTABLE_ZOOM);
            model.actions.write_batch(typed.value.map(|cell| UserAction::LookAt(cell, zoom)));
            typed.response
        } else {
            let parse = |text: &str| count::parse(text).map_err(|error| error.to_string());
            let typed = prompt.field.show(ui, "", "0, 1e6 or 2^20", WIDTH, parse);
            model.requests.write_batch(typed.value.map(Edit::SetGeneration).map(Request::Edit));
            typed.response
        };
        if !prompt.has_had_focus {
            prompt.has_had_focus = response.has_focus();
            response.request_focus();
        }
        is_open = response.has_focus();
    });
    model.panels.prompt = is_open.then_some(prompt);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_as_people_type_or_copy_it() {
        for text in
            ["1200,-45", "1200, -45", "1200 , -45", "1,200 -45", "x 1,200  y -45", "12e2 -45"]
        {
            assert_eq!(cell(text), Ok(Point::new(1200, -45)), "{text}");
        }
        assert!(["", "5", "1,200,45", "a b"].iter().all(|text| cell(text).is_err()));
    }
}
