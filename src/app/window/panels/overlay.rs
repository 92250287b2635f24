//! What floats over the board: outlines, progress, notices and recovered work.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, Area, Rect, Stroke, StrokeKind, Ui};

use super::{
    Model,
    style::{bubble, colour},
    widgets::progress,
};
use crate::{
    app::{
        simulation::Request,
        window::{command::Command, editor::Tool, notices::Tone},
    },
    engine::Rect as CellRect,
    picture::THEME,
    source::Source,
};

/// Work that is quicker than this shows no progress.
const NOTICEABLE: Duration = Duration::from_millis(400);
const MAX_OFFERS: usize = 5;

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    outlines(ui, board, model);
    let area = |name: &'static str, anchor: Align2| {
        Area::new(name.into())
            .pivot(anchor)
            .fixed_pos(anchor.pos_in_rect(&board.shrink(12.0)))
            .fade_in(false)
    };
    area("work", Align2::CENTER_TOP).show(ui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        busy(ui, model);
        recovered(ui, model);
    });
    area("notices", Align2::LEFT_BOTTOM).show(ui.ctx(), |ui| {
        ui.set_max_width((board.width() - 48.0).clamp(100.0, 620.0));
        model.notices.0.retain(|notice| {
            let edge = if notice.tone == Tone::Problem { THEME.death } else { THEME.outline };
            let label = egui::Label::new(&notice.text).wrap().sense(egui::Sense::click());
            !bubble(edge)
                .show(ui, |ui| ui.add(label).on_hover_text("Click to dismiss").clicked())
                .inner
        });
    });
}

fn outlines(ui: &mut Ui, board: Rect, model: &Model) {
    let painter = ui.painter_at(board);
    let outline = |cells: &CellRect, ink: egui::Color32, fill: f32| {
        let area = model.view.area_of(cells);
        let rect = Rect::from_min_max(area.min.to_array().into(), area.max.to_array().into());
        painter.rect(
            rect.intersect(board.expand(4.0)),
            0,
            ink.gamma_multiply(fill),
            Stroke::new(1.0, ink),
            StrokeKind::Outside,
        );
    };
    if let Some(cells) = &model.editor.selection {
        outline(cells, colour(THEME.selection), 0.14);
    }
    let draws = model.editor.tool == Tool::Draw
        && model.view.can_draw()
        && !model.simulation.clock().is_running;
    let pointer = model.pointer.on_board();
    match (model.editor.floating(), pointer) {
        (Some(floating), _) => outline(&floating.outline(), colour(THEME.selection), 0.05),
        (None, Some(position)) if draws => {
            let cell = model.view.cell_at(position);
            outline(&CellRect::spanning(cell.clone(), cell), colour(THEME.faint_text), 0.15);
        }
        _ => {}
    }
    if pointer.is_some() {
        let aims = draws || model.editor.tool == Tool::Select || model.editor.is_floating();
        ui.ctx().set_cursor_icon(if aims {
            egui::CursorIcon::Crosshair
        } else {
            egui::CursorIcon::Grab
        });
    }
}

fn busy(ui: &mut Ui, model: &mut Model) {
    let slow = model.simulation.job().filter(|job| job.elapsed() > NOTICEABLE);
    let Some((description, share, seconds)) =
        slow.map(|job| (job.description(), job.progress(), job.elapsed().as_secs()))
    else {
        return;
    };
    bubble(THEME.outline).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(description);
            if let Some(share) = share {
                progress(ui, share);
            }
            ui.weak(format!("{seconds} s"));
            model.button(ui, Command::Cancel);
        });
    });
}

fn recovered(ui: &mut Ui, model: &mut Model) {
    if model.recovery.offers.is_empty() || model.panels.hides_recovery {
        return;
    }
    bubble(THEME.selection).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.strong("Your unsaved work was kept");
            model.panels.hides_recovery =
                ui.button("Later").on_hover_text("Ask again at the next start").clicked();
        });
        let offers: Vec<_> = model
            .recovery
            .offers
            .iter()
            .take(MAX_OFFERS)
            .map(|offer| (offer.path.clone(), offer.saved))
            .collect();
        for (path, saved) in offers {
            ui.horizontal(|ui| {
                model.panels.thumbnails.thumbnail(ui, &Source::File(path.clone()), 44.0);
                if ui.button("Restore").on_hover_text("Put it on the board").clicked() {
                    model.requests.write(Request::Restore(Source::File(path.clone())));
                    model.panels.hides_recovery = true;
                }
                if ui.button("Discard").on_hover_text("Delete it for good").clicked() {
                    model.recovery.discard(&path);
                }
                ui.weak(format!(
                    "{} ago",
                    indicatif::HumanDuration(saved.elapsed().unwrap_or_default())
                ));
            });
        }
    });
}
