//! Text fields that are checked as they are typed.

use bevy_egui::egui::{self, Context, Event, Response, RichText, TextEdit, Ui};
use num_bigint::BigUint;

use super::notices::Notices;
use crate::count;

/// A field takes about 800 bytes to show a character, and the renderer never gives half of them back.
const MAX_PASTED_BYTES: usize = 16_000;

/// Keeps a large pattern on the clipboard out of every field, the toolkit's own too.
pub(super) fn refuse_long_pastes(context: &Context, notices: &mut Notices) {
    let is_too_long = |event: &mut Event| match event {
        Event::Text(text) | Event::Paste(text) => text.len() > MAX_PASTED_BYTES,
        _ => false,
    };
    if context.text_edit_focused()
        && context.input_mut(|input| input.events.extract_if(.., is_too_long).count()) > 0
    {
        notices.complain("That is too long for a field. To paste a pattern, leave the field first");
    }
}

fn places_id() -> egui::Id {
    "places of fields".into()
}

/// Every text field calls this. It stays in sight as a phone's keyboard comes up, and the page learns
/// where it is, since only a tap's own handler may bring that keyboard up.
pub(crate) fn note_field(field: &Response) {
    if field.has_focus() && !field.interact_rect.is_positive() {
        field.scroll_to_me(None);
    }
    if crate::platform::IS_BROWSER {
        field.ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Vec<egui::Rect>>(places_id()).push(field.interact_rect)
        });
    }
}

/// Where the fields were drawn since the last call.
#[cfg(target_family = "wasm")]
pub(crate) fn take_field_places(context: &Context) -> Vec<egui::Rect> {
    context.data_mut(|data| data.remove_temp(places_id())).unwrap_or_default()
}

/// A text field that shows a live value until it is given the keyboard.
#[derive(Default)]
pub(crate) struct Field {
    draft: Option<String>,
    /// Something else is shown below it, which a fault would cover.
    pub hides_faults: bool,
}

pub(crate) struct Typed<T> {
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
        note_field(&response);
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
            Some(fault) if response.has_focus() && !self.hides_faults => {
                egui::Tooltip::for_widget(&response)
                    .show(|ui| ui.label(RichText::new(fault).color(ui.visuals().error_fg_color)));
            }
            _ => {}
        }
        let value = parse(text.trim()).ok().filter(|_| is_entered);
        self.draft = response.has_focus().then(|| text.clone());
        Typed { response, text: value.is_some().then_some(text), value }
    }

    /// How a field spells a number of generations.
    pub fn spell(count: &BigUint) -> String {
        let digits = count.to_string();
        let significant = digits.trim_end_matches('0');
        match digits.len() - significant.len() {
            _ if count.count_ones() == 1 && count.bits() > 14 => format!("2^{}", count.bits() - 1),
            zeros @ 6.. => format!("{significant}e{zeros}"),
            _ => digits,
        }
    }

    /// The width that shows all of a count, unless that is astronomically long.
    pub fn width_for(count: &BigUint) -> f32 {
        (14.0 + 9.0 * Self::spell(count).len() as f32).clamp(60.0, 190.0)
    }

    /// For a number of generations, at least 1.
    pub fn show_count(&mut self, ui: &mut Ui, current: &BigUint) -> Typed<BigUint> {
        let (spelled, width) = (Self::spell(current), Self::width_for(current));
        self.show(ui, &spelled, "", width, |text| match count::parse(text) {
            Ok(zero) if zero.bits() == 0 => Err("it must be at least 1".into()),
            parsed => parsed.map_err(|error| error.to_string()),
        })
    }
}
