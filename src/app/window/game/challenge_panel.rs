//! The panel beside a challenge's board.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::challenge::Attempt;
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, View},
            running::{RESET, RUN_OR_STOP},
            shell::{
                Buttons, Screen, Settings, side_panel,
                style::{bold, colour},
                widgets::{callout, choice, main_button, prose, title_row},
            },
        },
    },
    game::{Budget, Goal, Outcome, challenges},
};

#[derive(SystemParam)]
pub(super) struct ChallengePanel<'w> {
    attempt: ResMut<'w, Attempt>,
    buttons: ResMut<'w, Buttons>,
    next_screen: ResMut<'w, NextState<Screen>>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: ChallengePanel) {
    if matches!(panel.screen.get(), Screen::Challenge(_)) {
        side_panel(ui, 300.0, |ui| contents(ui, &mut panel));
    }
}

/// The zones, and what is to be reached or protected.
pub(super) fn mark(InMut(ui): InMut<Ui>, view: Res<View>, panel: ChallengePanel) {
    if !matches!(panel.screen.get(), Screen::Challenge(_)) {
        return;
    }
    let marker = Marker::new(ui, &view);
    let (challenge, theme) = (panel.attempt.challenge(), panel.settings.theme);
    let is_at_start = panel.simulation.board().generation().bits() == 0;
    for zone in &challenge.zones {
        let (strength, label) = if is_at_start { (1.0, "Your zone") } else { (0.3, "") };
        marker.zone(&zone.rect(), colour(theme.selection).gamma_multiply(strength), label);
    }
    match challenge.goal {
        Goal::Reaches(target) => marker.zone(&target.rect(), panel.settings.accent(), "Target"),
        Goal::Guards(area) => marker.zone(&area.rect(), colour(theme.death), "Protect this"),
        _ => {}
    }
}

fn contents(ui: &mut Ui, panel: &mut ChallengePanel) {
    let (challenge, theme) = (panel.attempt.challenge(), panel.settings.theme);
    if title_row(ui, &challenge.title) {
        panel.next_screen.set(Screen::Challenges);
    }
    let place = format!("Challenge {} of {}", panel.attempt.number + 1, challenges().len());
    let best = panel
        .settings
        .bests
        .get(&challenge.key)
        .map(|&best| format!("  ·  Best: {}", challenge.score.describe(best)));
    ui.label(RichText::new(place + &best.unwrap_or_default()).small().weak());
    Panel::bottom("challenge buttons")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show_inside(ui, |ui| buttons(ui, panel));
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(prose(&challenge.brief));
        ui.add_space(4.0);
        budget(ui, panel);
        ui.add_space(4.0);
        match &panel.attempt.outcome {
            Some(Outcome::Won { .. }) if panel.attempt.is_assisted => {
                callout(
                    ui,
                    colour(theme.birth),
                    "That is one way",
                    "Start over and place it yourself to score.",
                );
            }
            Some(Outcome::Won { score }) => {
                let title =
                    if panel.attempt.is_new_best { "Solved: your best yet!" } else { "Solved!" };
                callout(
                    ui,
                    colour(theme.birth),
                    title,
                    &format!(
                        "Score: {}. {}",
                        challenge.score.describe(*score),
                        challenge.score.aim()
                    ),
                );
            }
            Some(Outcome::Lost(reason)) => callout(ui, colour(theme.death), "Not yet", reason),
            None if panel.attempt.shows_hint => {
                callout(ui, colour(theme.selection), "Hint", &challenge.hint)
            }
            None => {}
        }
    });
}

fn budget(ui: &mut Ui, panel: &ChallengePanel) {
    let (budget, spent) = (&panel.attempt.challenge().budget, panel.attempt.spent);
    let ink =
        if spent > budget.limit() { ui.visuals().error_fg_color } else { panel.settings.accent() };
    ui.label(
        RichText::new(format!("{spent} of {} placed", budget.describe(budget.limit())))
            .font(bold(15.0))
            .color(ink),
    );
    ui.weak(match budget {
        Budget::Cells(_) => "Click in the zone to add a cell, and again to remove it.",
        Budget::Stamps { .. } => {
            "Click in the zone to stamp. R turns it, X and Y flip it, and Z takes it back."
        }
    });
}

fn buttons(ui: &mut Ui, panel: &mut ChallengePanel) {
    let (size, accent) = (vec2(ui.available_width(), 36.0), panel.settings.accent());
    let next = panel.attempt.number + 1;
    let has_started = panel.simulation.board().generation().bits() > 0;
    let mut is_clicked = |icon, label| ui.add(main_button(icon, label, accent, size)).clicked();
    match panel.attempt.outcome {
        Some(Outcome::Won { .. }) if !panel.attempt.is_assisted => {
            let (label, screen) = if next < challenges().len() {
                ("Next challenge", Screen::Challenge(next))
            } else {
                ("All challenges", Screen::Challenges)
            };
            if is_clicked(icon::CARET_RIGHT, label) {
                panel.next_screen.set(screen);
            }
        }
        _ if has_started => {
            if is_clicked(icon::REWIND, "Change my try") {
                panel.buttons.press(&RESET);
            }
        }
        _ => {
            if is_clicked(icon::PLAY, "Try it") {
                panel.buttons.press(&RUN_OR_STOP);
            }
        }
    }
    match choice(
        ui,
        &["Start over", if panel.attempt.shows_hint { "Show a solution" } else { "Hint" }],
    ) {
        Some("Start over") => panel.attempt.start_over(false),
        Some("Hint") => {
            panel.attempt.shows_hint = true;
            panel.buttons.press(&RESET);
        }
        Some(_) => panel.attempt.start_over(true),
        None => {}
    }
}
