//! The controls for the rule: a field, the way to the gallery, and the grid.

use bevy_egui::egui::{self, Key, Ui};

use super::world::{self, Sides};
use crate::{
    app::{
        simulation::Simulation,
        window::gallery::GALLERY,
        window::shell::{Buttons, Field, Notices, widgets::row},
    },
    rule::{Rule, names_like, spelling_warning},
    workspace::{Edit, Request},
};

const MAX_SUGGESTIONS: usize = 6;

#[derive(Default)]
pub(crate) struct RulePicker {
    field: Field,
    /// The text last typed, and what it finds. A file is too slow to read in every frame.
    found: Option<(String, Result<Rule, String>)>,
    /// The names that what is being typed may mean, each with its rule.
    suggestions: Vec<(&'static str, &'static str)>,
    is_typing: bool,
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
        self.show_suggestions(ui, simulation);
        world::show(ui, simulation, &mut self.sides);
    }

    /// They stay while they are pointed at, since a click on one takes the keyboard from the field.
    fn show_suggestions(&mut self, ui: &mut Ui, simulation: &mut Simulation) {
        if self.suggestions.is_empty() {
            return;
        }
        let list = ui.vertical_centered_justified(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let is_clicked = |&(name, rule): &(&str, &str)| {
                let button =
                    egui::Button::new(name).shortcut_text(format!("{rule:.18}")).truncate();
                ui.add(button).on_hover_text(rule).clicked()
            };
            self.suggestions.iter().copied().filter(is_clicked).last()
        });
        if let Some(rule) = list.inner.and_then(|(_, spelling)| spelling.parse::<Rule>().ok()) {
            let rule = rule.on_grid_of(simulation.board().pattern.rule());
            simulation.send(Edit::SetRule(rule));
        }
        let is_entered =
            ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape));
        if list.inner.is_some()
            || !self.is_typing && (is_entered || !ui.rect_contains_pointer(list.response.rect))
        {
            self.suggestions.clear();
        }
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
        self.field.hides_faults = !self.suggestions.is_empty();
        let typed = self.field.show(ui, &current, "B3/S23", ui.available_width() - 96.0, |text| {
            self.found.take_if(|(known, _)| known != text);
            let find = || match text == current {
                true => Ok(rule.clone()),
                false => simulation.find_rule(text).map_err(|error| error.to_string()),
            };
            self.found.get_or_insert_with(|| (text.into(), find())).1.clone()
        });
        self.is_typing = typed.response.has_focus();
        if let Some((text, _)) = self.found.as_ref().filter(|_| typed.response.changed()) {
            let runs = |(_, rule): &(&str, &str)| rule.parse::<Rule>().is_ok();
            self.suggestions =
                names_like(text).into_iter().filter(runs).take(MAX_SUGGESTIONS).collect();
        }
        let is_entered =
            typed.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        typed.response.labelled_by(label).on_hover_text(
            "B3/S23, B2-a/S12, 345/2/4, R5,C2,S33-57,B34-45, B2o/S2m34H, B45/S34L, Critters, B3/S23|B2/S, or the name of a rule or its file",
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
