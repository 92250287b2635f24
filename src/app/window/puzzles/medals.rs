//! The three medals, as a row of discs.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, vec2};
use egui_phosphor::fill;

use crate::{app::window::shell::style::bold, game::Medal};

pub(super) fn ink(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => Color32::from_rgb(214, 140, 80),
        Medal::Silver => Color32::from_rgb(178, 190, 208),
        Medal::Gold => Color32::from_rgb(250, 196, 40),
    }
}

/// Each medal includes the lesser ones. Those not earned are hollow, so colour is not the only sign.
pub(super) fn paint(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    earned: Option<Medal>,
    faint: Color32,
) {
    for (medal, place) in [(Medal::Bronze, -1.0), (Medal::Silver, 0.0), (Medal::Gold, 1.0)] {
        let centre = centre + vec2(2.4 * radius * place, 0.0);
        if earned >= Some(medal) {
            painter.circle_filled(centre, radius, ink(medal));
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                fill::STAR,
                bold((1.25 * radius).round()),
                Color32::from_black_alpha(140),
            );
        } else {
            painter.circle_stroke(centre, radius - 0.5, (1.0, faint));
        }
    }
}
