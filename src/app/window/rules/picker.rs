//! The controls for the rule: a field, the way to the gallery, and the grid.

use bevy_egui::egui::{self, Key, Ui};

use super::world::{self, Sides};
use crate::{
    app::{
        simulation::Simulation,
        window::gallery::GALLERY,
        window::shell::{Buttons, Field, Notices, widgets::row},
    },
    rule::{Rule, spelling_warning},
    workspace::{Edit, Request},
};

#[derive(Default)]
pub(crate) struct RulePicker {
    field: Field,
    /// The text last typed, and what it finds. A file is too slow to read in every frame.
    found: Option<(String, Result<Rule, String>)>,
    sides: Sides,
}

impl RulePicker {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        simulation: &mut Simulation,
        notices: &mut Notices,
        buttons: &mut Buttons,
    ) {
        row(ui, "Rule", |ui, label| {
            self.show_field(ui, label, simulation, notices);
            let gallery = ui.add_sized([80.0, 26.0], egui::Button::new("Gallery…"));
            buttons.bind(&GALLERY, gallery);
        });
        world::show(ui, simulation, &mut self.sides);
    }

    fn show_field(
        &mut self,
        ui: &mut Ui,
        label: egui::Id,
        simulation: &mut Simulation,
        notices: &mut Notices,
    ) {
        let rule = simulation.board().pattern.rule().clone();
        let current = rule.to_string();
        let typed = self.field.show(ui, &current, "B3/S23", ui.available_width() - 96.0, |text| {
            self.found.take_if(|(known, _)| known != text);
            let find = || match text == current {
                true => Ok(rule.clone()),
                false => simulation.find_rule(text).map_err(|error| error.to_string()),
            };
            self.found.get_or_insert_with(|| (text.into(), find())).1.clone()
        });
        let is_entered =
            typed.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        typed.response.labelled_by(label).on_hover_text(
            "B3/S23, B2-a/S12, 345/2/4, R5,C2,S33-57,B34-45, W30, a MAP rule, or the name of a rule or its file",
        );
        typed
            .text
            .as_deref()
            .and_then(spelling_warning)
            .inspect(|&warning| notices.complain(warning));
        match typed.value {
            Some(rule) => _ = simulation.send(Edit::SetRule(rule)),
            // The name has been typed again, which asks for its file as that now is.
            None if is_entered
                && rule.file().is_some()
                && self.found.as_ref().is_some_and(|(text, _)| *text == current) =>
            {
                simulation.send(Request::ReloadRule);
            }
            None => {}
        }
    }
}
