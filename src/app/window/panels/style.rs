//! The look of the panels, from the theme.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle};

use crate::picture::{Rgb, THEME};

pub(super) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn bar() -> Frame {
    Frame::new().fill(colour(THEME.panel)).inner_margin(Margin::symmetric(12, 6))
}

pub(super) fn side() -> Frame {
    bar().inner_margin(12)
}

pub(super) fn card() -> Frame {
    Frame::new().fill(colour(THEME.inset)).corner_radius(8).inner_margin(Margin::symmetric(12, 8))
}

/// Something that floats over the board.
pub(super) fn bubble(edge: Rgb) -> Frame {
    card().fill(colour(THEME.panel)).stroke(Stroke::new(1.0, colour(edge)))
}

/// The font of the generation and the population.
pub(super) const FIGURES: FontId = FontId::monospace(19.0);

/// A new glyph reaches the screen a frame late, which would make a running count flicker. So every
/// digit is laid out at the start, at enough offsets to meet each sub-pixel variant.
fn prepare_digits(context: &egui::Context) {
    let digits: String =
        (0..12).map(|offset| format!("{}0123456789", ",".repeat(offset))).collect();
    for font in [FIGURES, FontId::proportional(14.0)] {
        context.fonts_mut(|fonts| fonts.layout_no_wrap(digits.clone(), font, Color32::WHITE));
    }
}

pub(super) fn apply(context: &egui::Context) {
    prepare_digits(context);
    context.set_theme(egui::Theme::Dark);
    // Ctrl with + or - would scale the panels, and the board would no longer line up with them.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 11.5),
            (TextStyle::Heading, 17.0),
        ];
        style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.icon_width = 16.0;
        style.spacing.window_margin = Margin::same(12);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.window_fill = colour(THEME.panel);
        visuals.panel_fill = colour(THEME.panel);
        visuals.extreme_bg_color = colour(THEME.inset);
        visuals.faint_bg_color = colour(THEME.inset);
        visuals.weak_text_color = Some(colour(THEME.faint_text));
        visuals.window_stroke = Stroke::new(1.0, colour(THEME.outline));
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.selection.bg_fill = colour(THEME.selection).gamma_multiply(0.45);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep the window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, colour(THEME.widget));
        for (state, fill) in [
            (&mut widgets.noninteractive, THEME.panel),
            (&mut widgets.inactive, THEME.widget),
            (&mut widgets.open, THEME.widget),
            (&mut widgets.hovered, THEME.hovered),
            (&mut widgets.active, THEME.hovered),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (colour(fill), colour(fill));
            state.fg_stroke.color = colour(THEME.text);
            state.corner_radius = CornerRadius::same(4);
        }
    });
}
