//! The look of the panels, from the theme.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, Ui,
};

use crate::picture::{Look, Rgb, mix};

const BODY_SIZE: f32 = 14.0;
pub(crate) const FIGURE_SIZE: f32 = 16.0;

pub(crate) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A bold font whose digits are all of one width, so a running count holds still.
pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(8, 5))
}

pub(crate) fn side(ui: &Ui) -> Frame {
    bar(ui).inner_margin(14)
}

pub(crate) fn card(ui: &Ui) -> Frame {
    Frame::new()
        .fill(ui.visuals().extreme_bg_color)
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 10))
}

/// Something that floats over the board.
pub(crate) fn bubble(ui: &Ui) -> Frame {
    card(ui).fill(ui.visuals().panel_fill).stroke(ui.visuals().window_stroke).corner_radius(10)
}

/// The fonts can be used from the next frame on.
pub(crate) fn load_fonts(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let mut add = |name: &str, data| fonts.font_data.insert(name.into(), Arc::new(data));
    add("inter", FontData::from_static(crate::picture::FONT));
    add(
        "inter bold",
        FontData::from_static(include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf")),
    );
    add("icons", egui_phosphor::Variant::Regular.font_data());
    add("filled icons", egui_phosphor::Variant::Fill.font_data());
    // A page lacks egui's defaults, whose emoji would add half a megabyte to its download.
    for (family, name, bytes) in [
        (FontFamily::Proportional, "Ubuntu-Light", epaint_default_fonts::UBUNTU_LIGHT),
        (FontFamily::Monospace, "Hack", epaint_default_fonts::HACK_REGULAR),
    ] {
        if fonts.font_data.insert(name.into(), FontData::from_static(bytes).into()).is_none() {
            fonts.families.insert(family, vec![name.into()]);
        }
    }
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, own) in [
        (FontFamily::Proportional, ["inter", "icons"]),
        (bold(0.0).family, ["inter bold", "filled icons"]),
    ] {
        fonts.families.insert(family, [&own.map(String::from)[..], &fallbacks].concat());
    }
    context.set_fonts(fonts);
}

/// A new glyph reaches the screen a frame late, which would make a running count flicker. So every
/// digit is laid out at the start, at enough offsets to meet each sub-pixel variant.
fn prepare_digits(context: &egui::Context) {
    let digits: String =
        (0..12).map(|offset| format!("{}0123456789", ",".repeat(offset))).collect();
    for font in [bold(FIGURE_SIZE), FontId::proportional(BODY_SIZE)] {
        context.fonts_mut(|fonts| fonts.layout_no_wrap(digits.clone(), font, Color32::WHITE));
    }
}

pub(crate) fn apply(context: &egui::Context, look: Look) {
    let theme = look.theme;
    prepare_digits(context);
    context.set_theme(if theme.text[1] > theme.panel[1] {
        egui::Theme::Dark
    } else {
        egui::Theme::Light
    });
    // Ctrl with + or - would scale the panels, and the board would no longer line up with them.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, BODY_SIZE),
            (TextStyle::Button, BODY_SIZE),
            (TextStyle::Small, 12.0),
        ];
        style.text_styles.extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Heading, bold(16.0));
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(8.0, 4.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.icon_width = 17.0;
        style.spacing.icon_width_inner = 10.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.tooltip_width = 300.0;
        style.spacing.window_margin = Margin::symmetric(14, 10);
        style.spacing.menu_margin = Margin::same(8);
        style.spacing.scroll = egui::style::ScrollStyle {
            dormant_handle_opacity: 0.35,
            ..egui::style::ScrollStyle::thin()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.animation_time = if look.is_plain { 0.0 } else { 0.08 };

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill) = (colour(theme.panel), colour(theme.panel));
        (visuals.extreme_bg_color, visuals.faint_bg_color) =
            (colour(theme.inset), colour(theme.inset));
        visuals.weak_text_color = Some(colour(theme.faint_text));
        visuals.error_fg_color = colour(theme.death);
        visuals.window_stroke = Stroke::new(1.0, colour(theme.outline));
        visuals.window_highlight_topmost = false;
        (visuals.window_corner_radius, visuals.menu_corner_radius) =
            (CornerRadius::same(12), CornerRadius::same(8));
        let shadow =
            Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(60) };
        (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
        visuals.selection.bg_fill = colour(mix(theme.widget, theme.selection, 0.35));
        visuals.selection.stroke = Stroke::new(1.0, colour(theme.text));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        // A blinking cursor would keep the window awake.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.noninteractive, theme.panel),
            (&mut widgets.inactive, theme.widget),
            (&mut widgets.open, theme.widget),
            (&mut widgets.hovered, theme.hovered),
            (&mut widgets.active, theme.hovered),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (colour(fill), colour(fill));
            (state.fg_stroke.color, state.bg_stroke) = (colour(theme.text), Stroke::NONE);
            (state.corner_radius, state.expansion) = (CornerRadius::same(6), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, colour(theme.outline));
    });
}
