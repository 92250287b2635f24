//! The panel beside a challenge's board.

use bevy_egui::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{
    Model,
    style::{bold, colour},
    widgets::{callout, choice, main_button, prose, title_row},
};
use crate::{
    app::window::{UserAction, command::Command, screens::Screen},
    game::{Budget, Outcome, challenges},
};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let (challenge, theme) = (model.attempt.challenge(), model.settings.theme);
    if title_row(ui, &challenge.title) {
        model.next_screen.set(Screen::Challenges);
    }
    let place = format!("Challenge {} of {}", model.attempt.number + 1, challenges().len());
    let best = model
        .settings
        .bests
        .get(&challenge.key)
        .map(|&best| format!("  ·  Best: {}", challenge.score.describe(best)));
    ui.label(RichText::new(place + &best.unwrap_or_default()).small().weak());
    Panel::bottom("challenge buttons")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show_inside(ui, |ui| buttons(ui, model));
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(prose(&challenge.brief));
        ui.add_space(4.0);
        budget(ui, model);
        ui.add_space(4.0);
        match &model.attempt.outcome {
            Some(Outcome::Won { .. }) if model.attempt.is_assisted => {
                callout(
                    ui,
                    colour(theme.birth),
                    "That is one way",
                    "Start over and place it yourself to score.",
                );
            }
            Some(Outcome::Won { score }) => {
                let title =
                    if model.attempt.is_new_best { "Solved: your best yet!" } else { "Solved!" };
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
            None if model.attempt.shows_hint => {
                callout(ui, colour(theme.selection), "Hint", &challenge.hint)
            }
            None => {}
        }
    });
}

fn budget(ui: &mut Ui, model: &Model) {
    let (budget, spent) = (&model.attempt.challenge().budget, model.attempt.spent);
    let ink = if spent > budget.limit() { ui.visuals().error_fg_color } else { model.accent() };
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

fn buttons(ui: &mut Ui, model: &mut Model) {
    let (size, accent) = (vec2(ui.available_width(), 36.0), model.accent());
    let next = model.attempt.number + 1;
    let has_started = model.simulation.board().generation().bits() > 0;
    let mut is_clicked = |icon, label| ui.add(main_button(icon, label, accent, size)).clicked();
    match model.attempt.outcome {
        Some(Outcome::Won { .. }) if !model.attempt.is_assisted => {
            let (label, screen) = if next < challenges().len() {
                ("Next challenge", Screen::Challenge(next))
            } else {
                ("All challenges", Screen::Challenges)
            };
            if is_clicked(icon::CARET_RIGHT, label) {
                model.next_screen.set(screen);
            }
        }
        _ if has_started => {
            if is_clicked(icon::REWIND, "Change my try") {
                model.act(UserAction::Command(Command::Reset));
            }
        }
        _ => {
            if is_clicked(icon::PLAY, "Try it") {
                model.act(UserAction::Command(Command::RunOrStop));
            }
        }
    }
    match choice(
        ui,
        &["Start over", if model.attempt.shows_hint { "Show a solution" } else { "Hint" }],
    ) {
        Some("Start over") => model.attempt.start_over(false),
        Some("Hint") => {
            model.attempt.shows_hint = true;
            model.act(UserAction::Command(Command::Reset));
        }
        Some(_) => model.attempt.start_over(true),
        None => {}
    }
}
