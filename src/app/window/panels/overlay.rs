//! The messages that float over the board: progress, notices and recovered work.

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};

use super::{
    Model,
    dialogs::Purpose,
    recovered,
    style::{bubble, colour},
    widgets::{ICON_SIDE, MARGIN, is_narrow, pinned, progress},
};
use crate::app::{
    simulation::Request,
    window::{notices::Tone, screens::Screen},
};

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    // Clear of the strips on either side.
    let margins = if is_narrow(ui) { 4.0 } else { 8.0 } * MARGIN;
    let width = (board.width() - 2.0 * ICON_SIDE - margins).clamp(100.0, 620.0);
    let top = board.center_top() + vec2(0.0, 4.0 * MARGIN);
    pinned("messages", Align2::CENTER_TOP, top).show(ui.ctx(), |ui| {
        ui.set_max_width(width);
        busy(ui, model);
        if *model.screen == Screen::Board {
            recovered::show(ui, model);
            prompt(ui, model);
        }
        let problem = colour(model.settings.theme.death);
        model.notices.0.retain(|notice| {
            let frame = if notice.tone == Tone::Problem {
                bubble(ui).stroke((1.0, problem))
            } else {
                bubble(ui)
            };
            let label = egui::Label::new(&notice.text).wrap().sense(egui::Sense::click());
            !frame.show(ui, |ui| ui.add(label).on_hover_text("Click to dismiss").clicked()).inner
        });
        missing_rule(ui, model);
    });
}

fn missing_rule(ui: &mut Ui, model: &mut Model) {
    let Some((name, source)) = model.rules.missing.clone() else { return };
    bubble(ui).show(ui, |ui| {
        ui.horizontal(|ui| {
            let is_declined = ui.button("Not now").clicked();
            let is_wanted =
                ui.add(egui::Button::new(format!("Find {name}.rule…")).truncate()).clicked();
            if is_wanted {
                model.panels.dialogs.ask(Purpose::FindRule(name, source), model.simulation.board());
            }
            model.rules.missing.take_if(|_| is_wanted || is_declined);
        });
    });
}

/// For a newcomer who has not touched the board yet.
fn prompt(ui: &mut Ui, model: &Model) {
    let is_new = model.settings.lessons_done.is_empty() && model.settings.recent_files.is_empty();
    if is_new
        && !model.panels.has_played
        && model.simulation.board().pattern.rule().states() == 2
        && !model.panels.are_hidden
        && model.recovery.offers.is_empty()
    {
        let start = if is_narrow(ui) { "Simulate" } else { "Enter" };
        let text = format!("Press {start} to run. Drag to draw, or pick a stamp below.");
        bubble(ui).show(ui, |ui| ui.add(egui::Label::new(text).wrap()));
    }
}

fn busy(ui: &mut Ui, model: &mut Model) {
    let Some(job) = model.simulation.job().filter(|job| job.is_noticeable()) else { return };
    bubble(ui).show(ui, |ui| {
        ui.add(egui::Label::new(job.description()).wrap());
        ui.horizontal(|ui| {
            if let Some(share) = job.progress() {
                progress(ui, share, 140.0);
            }
            ui.weak(format!("{} s", job.elapsed().as_secs()));
            if ui.button("Cancel").on_hover_text("Keep the board as it was  (Esc)").clicked() {
                model.requests.write(Request::Cancel);
            }
        });
    });
}
