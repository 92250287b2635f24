//! Text fields that are checked as they are typed.

use bevy_egui::egui::{self, ComboBox, Context, Event, Response, RichText, TextEdit, Ui};
use num_bigint::BigUint;

use super::{Model, widgets::row};
use crate::{
    app::{
        simulation::{Edit, Request},
        window::rules,
    },
    count,
    rule::{NAMED_RULES, Rule, spelling_warning, without_grid},
};

const TABLES: [(&str, &str); 3] =
    [("WireWorld", "WireWorld"), ("Langton's ant", "Langtons-Ant"), ("von Neumann's", "JvN29")];

/// A field takes about 800 bytes to show a character, and the renderer never gives half of them back.
const MAX_PASTED_BYTES: usize = 16_000;

/// Keeps a large pattern on the clipboard out of every field, the toolkit's own too.
pub(super) fn refuse_long_pastes(context: &Context, model: &mut Model) {
    let is_too_long = |event: &mut Event| match event {
        Event::Text(text) | Event::Paste(text) => text.len() > MAX_PASTED_BYTES,
        _ => false,
    };
    if context.text_edit_focused()
        && context.input_mut(|input| input.events.extract_if(.., is_too_long).count()) > 0
    {
        model
            .notices
            .complain("That is too long for a field. To paste a pattern, leave the field first");
    }
}

#[derive(Default)]
pub(super) struct Fields {
    step: Field,
    rule: Field,
    preview: Field,
    /// The last text that was looked up as a rule. A file is too slow to read in every frame.
    found_rule: Option<(String, Result<Rule, String>)>,
}

/// It shows a live value until it is given the keyboard.
#[derive(Default)]
pub(super) struct Field {
    draft: Option<String>,
}

pub(super) struct Typed<T> {
    pub response: Response,
    /// Set on the frame in which a good value is entered.
    pub value: Option<T>,
    /// The value as it was spelled.
    pub text: Option<String>,
}

impl Field {
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        current: &str,
        hint: &str,
        width: f32,
        mut parse: impl FnMut(&str) -> Result<T, String>,
    ) -> Typed<T> {
        let mut text = self.draft.clone().unwrap_or_else(|| current.into());
        let mut fault = |text: &str| parse(text.trim()).err().filter(|_| !text.is_empty());
        let ink = if self.draft.as_deref().and_then(&mut fault).is_some() {
            ui.visuals().error_fg_color
        } else {
            ui.visuals().text_color()
        };
        let mut output = TextEdit::singleline(&mut text)
            .hint_text(hint)
            .desired_width(width)
            .margin(egui::vec2(6.0, 4.0))
            .text_color(ink)
            .show(ui);
        let response = output.response.response.clone();
        if response.gained_focus() {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(text.chars().count()),
            );
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
        let is_entered = response.lost_focus()
            && !ui.input(|input| input.key_pressed(egui::Key::Escape))
            && text != current;
        match fault(&text) {
            // A bad entry stays, to be mended.
            Some(_) if is_entered && ui.input(|input| input.key_pressed(egui::Key::Enter)) => {
                response.request_focus()
            }
            Some(fault) if response.has_focus() => {
                egui::Tooltip::for_widget(&response)
                    .show(|ui| ui.label(RichText::new(fault).color(ui.visuals().error_fg_color)));
            }
            _ => {}
        }
        let value = parse(text.trim()).ok().filter(|_| is_entered);
        self.draft = response.has_focus().then(|| text.clone());
        Typed { response, text: value.is_some().then_some(text), value }
    }

    /// For a number of generations, at least 1.
    pub fn show_count(&mut self, ui: &mut Ui, current: &BigUint, width: f32) -> Typed<BigUint> {
        let is_round = current.count_ones() == 1 && current.bits() > 14;
        let spelled =
            if is_round { format!("2^{}", current.bits() - 1) } else { current.to_string() };
        self.show(ui, &spelled, "", width, |text| match count::parse(text) {
            Ok(zero) if zero.bits() == 0 => Err("it must be at least 1".into()),
            parsed => parsed.map_err(|error| error.to_string()),
        })
    }
}

pub(super) fn step(ui: &mut Ui, model: &mut Model, label: egui::Id) {
    let typed =
        model.panels.fields.step.show_count(ui, &model.simulation.clock().current_step(), 60.0);
    typed.response.labelled_by(label).on_hover_text("Any exact number: 30, 1e6 or 2^50");
    model.requests.write_batch(typed.value.map(Request::SetStep));
}

pub(super) fn preview(ui: &mut Ui, model: &mut Model) {
    let typed = model.panels.fields.preview.show_count(ui, &model.preview.generations, 56.0);
    let label = ui.weak("generations on").id;
    typed.response.labelled_by(label).on_hover_text("At 1, births are marked green and deaths red");
    if let Some(generations) = typed.value {
        (model.preview.generations, model.preview.is_on) = (generations, true);
    }
}

pub(super) fn rule(ui: &mut Ui, model: &mut Model) {
    let rule = model.simulation.board().pattern.rule().clone();
    let current = rule.to_string();
    row(ui, "Rule", |ui, label| {
        let Fields { rule: field, found_rule: found, .. } = &mut model.panels.fields;
        let parse = |text: &str| {
            found.take_if(|(known, _)| known != text);
            let find = || match text == current {
                true => Ok(rule.clone()),
                false => rules::find(text, &model.simulation).map_err(|error| error.to_string()),
            };
            found.get_or_insert_with(|| (text.into(), find())).1.clone()
        };
        let typed = field.show(ui, &current, "B3/S23", ui.available_width() - 96.0, parse);

        typed.response.labelled_by(label).on_hover_text(
            "B3/S23, B2-a/S12, 345/2/4, R5,C2,S33-57,B34-45, W30, a MAP rule, or the name of a rule or its file",
        );
        if let Some(warning) = typed.text.as_deref().and_then(spelling_warning) {
            model.notices.complain(warning);
        }
        let mut chosen = typed.value;
        let presets = ComboBox::from_id_salt("rules")
            .selected_text("Presets")
            .width(88.0)
            .height(400.0)
            .show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (name, spelled) in NAMED_RULES.into_iter().chain(TABLES) {
                    if ui
                        .selectable_label(spelled == without_grid(&current), name)
                        .on_hover_text(spelled)
                        .clicked()
                    {
                        chosen = spelled.parse().ok().map(|new: Rule| new.on_grid_of(&rule));
                    }
                }
            });
        presets.response.on_hover_text("Well-known rules");
        model.requests.write_batch(chosen.map(|rule| Request::Edit(Edit::SetRule(rule))));
    });
}
