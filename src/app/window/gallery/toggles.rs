//! Switches for the counts of neighbours on which a cell is born, and survives.

use bevy_egui::egui::{Button, RichText, Ui, WidgetInfo, WidgetType, vec2};

use crate::rule::Rule;

/// The rule with one count switched, if one was. It shows nothing for a rule that is not just counts.
pub(super) fn toggles(ui: &mut Ui, rule: &Rule) -> Option<Rule> {
    let spelled = rule.unbounded().to_string();
    let (birth, survival) = spelled.strip_prefix('B')?.split_once("/S")?;
    let mut counts = [birth, survival].map(String::from);
    counts.iter().all(|digits| digits.bytes().all(|digit| digit.is_ascii_digit())).then_some(())?;
    let mut is_changed = false;
    for (title, digits) in ["Born", "Survives"].into_iter().zip(&mut counts) {
        ui.horizontal(|ui| {
            let left = ui.cursor().left();
            ui.label(title).on_hover_text("With how many live neighbours");
            ui.add_space(left + 64.0 - ui.cursor().left());
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 0.0);
            let size = vec2((ui.available_width() / 9.0 - 3.0).clamp(10.0, 32.0), 28.0);
            for digit in '0'..='8' {
                let is_on = digits.contains(digit);
                let response =
                    ui.add(Button::new(RichText::new(digit)).selected(is_on).min_size(size));
                response.widget_info(|| {
                    WidgetInfo::selected(
                        WidgetType::Checkbox,
                        true,
                        is_on,
                        format!("{title} on {digit}"),
                    )
                });
                if response.clicked() {
                    *digits = ('0'..='8')
                        .filter(|&other| digits.contains(other) != (other == digit))
                        .collect();
                    is_changed = true;
                }
            }
        });
    }
    let changed = is_changed.then(|| format!("B{}/S{}", counts[0], counts[1]).parse::<Rule>())?;
    changed.ok().map(|changed| changed.on_grid_of(rule))
}
