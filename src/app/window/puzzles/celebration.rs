//! A win, on the board: a burst of cells, and the medals.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Order, RichText, Sense, Ui, vec2};

use super::{
    attempt::{CELEBRATION, Origin, Playing},
    medals,
};
use crate::{
    app::window::{
        camera::{Marker, View},
        shell::{
            Layout, Settings,
            style::{bold, bubble, colour},
            widgets::{MARGIN, pinned},
        },
    },
    game::Medal,
};

const SPARKS: u16 = 150;
/// Successive sparks are this many radians apart, which spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut playing: ResMut<Playing>,
    (view, layout, settings, time): (Res<View>, Res<Layout>, Res<Settings>, Res<Time<Real>>),
) {
    let Some((attempt, judge)) = playing.ready() else { return };
    let Some((score, seen)) = attempt.own_win().zip(attempt.seen.as_ref()) else { return };
    let (puzzle, theme, board) = (&judge.puzzle, settings.theme, layout.board);
    let medal = if attempt.origin == Origin::Draft { Medal::Gold } else { puzzle.medal(score) };
    if attempt.is_celebrating {
        let progress = (time.elapsed() - seen.at).div_duration_f32(CELEBRATION).min(1.0);
        let inks =
            [settings.accent(), colour(theme.birth), medals::ink(medal), colour(theme.selection)];
        burst(&Marker::new(ui, &view).painter, board, progress, inks);
    }
    let title = match medal {
        _ if attempt.origin == Origin::Draft => "It can be won!",
        Medal::Gold if puzzle.score.is_better(score, puzzle.par) => "Better than par!",
        Medal::Gold => "Gold!",
        Medal::Silver => "Silver!",
        Medal::Bronze => "Solved!",
    };
    let radius = if board.height() < 400.0 { 11.0 } else { 20.0 };
    let banner = pinned("win", Align2::CENTER_BOTTOM, board.center_bottom() - vec2(0.0, MARGIN));
    banner.order(Order::Background).interactable(false).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        bubble(ui).stroke((2.0, medals::ink(medal))).inner_margin(radius / 2.0).show(ui, |ui| {
            ui.horizontal(|ui| {
                let (rect, _) =
                    ui.allocate_exact_size(vec2(7.2 * radius, 2.0 * radius), Sense::hover());
                medals::paint(
                    ui.painter(),
                    rect.center(),
                    radius,
                    Some(medal),
                    colour(theme.faint_text),
                );
                ui.label(RichText::new(title).font(bold(1.3 * radius)).color(medals::ink(medal)));
                ui.label(RichText::new(puzzle.score.describe(score)).size(0.45 * radius + 7.0));
            });
        });
    });
}

/// One mesh, which costs a software renderer little.
fn burst(painter: &egui::Painter, board: egui::Rect, progress: f32, inks: [egui::Color32; 4]) {
    let (mut mesh, flown) = (egui::Mesh::default(), 1.0 - (1.0 - progress).powi(3));
    for number in 0..SPARKS {
        let reach =
            0.6 * board.size().length() * (0.08 + f32::from(number) / f32::from(SPARKS)).sqrt();
        let fall = vec2(0.0, 0.15 * board.height() * progress * progress);
        let centre = board.center()
            + egui::Vec2::angled(GOLDEN_ANGLE * f32::from(number)) * reach * flown
            + fall;
        let square = egui::Rect::from_center_size(
            centre,
            egui::Vec2::splat(5.0 + f32::from(number % 3) * 3.0),
        );
        mesh.add_colored_rect(
            square,
            inks[usize::from(number) % inks.len()].gamma_multiply(1.0 - progress * progress),
        );
    }
    painter.add(mesh);
}
