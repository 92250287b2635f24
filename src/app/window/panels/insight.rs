//! The window for Identify and Census.

use bevy_egui::egui::{Align2, Color32, Context, Label, Rect, RichText, ScrollArea, Ui};

use super::{
    Model,
    style::colour,
    thumbnails::ThumbnailCache,
    widgets::{fit_width, sentence, window},
};
use crate::{
    analysis::{Census, Identity},
    app::{simulation::Request, window::insight::Finding},
    count::readable,
    source::Source,
};

const ROW_HEIGHT: f32 = 40.0;

pub(super) fn show(context: &Context, board: Rect, model: &mut Model) {
    let Some(inquiry) = &model.insight.0 else { return };
    let title = format!(
        "{}: the {}",
        inquiry.command.entry().label,
        if inquiry.selection.is_some() { "selection" } else { "board" }
    );
    let accent = model.accent();
    let (mut is_open, mut is_stopped) = (true, false);
    window(&title, board, Align2::RIGHT_TOP).id("insight".into()).open(&mut is_open).show(
        context,
        |ui| {
            fit_width(ui, 320.0);
            let since = match &inquiry.finding {
                None if inquiry.task.is_none() => {
                    ui.weak("Waiting for the board to hold still");
                    None
                }
                None => {
                    let reached = inquiry.task.as_ref().and_then(|task| task.control.generation());
                    ui.label(format!(
                        "Watching generation {}",
                        readable(&reached.unwrap_or_default())
                    ));
                    let stop = ui.button("Stop looking").on_hover_text("Give up the search  (Esc)");
                    is_stopped = stop.clicked();
                    None
                }
                Some(Err(error)) => {
                    ui.label(sentence(&error.message));
                    None
                }
                Some(Ok(Finding::Identity(identity))) => {
                    describe(ui, identity);
                    if let Some(anatomy) =
                        identity.cycle.as_ref().and_then(|cycle| cycle.anatomy.as_ref())
                    {
                        let stator = colour(model.settings.theme.selection);
                        model.panels.anatomy.show(ui, anatomy, [accent, stator]);
                    }
                    identity.lifespan.as_ref().or(identity.since.as_ref())
                }
                Some(Ok(Finding::Census(census))) => {
                    objects(ui, census, &mut model.panels.thumbnails, accent);
                    Some(&census.generation)
                }
            };
            if let Some(since) =
                since.filter(|&since| since > model.simulation.board().generation())
                && ui
                    .button(format!("Go to generation {}", readable(since)))
                    .on_hover_text("Show the board then")
                    .clicked()
            {
                model.requests.write(Request::Seek(since.clone()));
            }
        },
    );
    if !is_open || is_stopped {
        model.insight.0 = None;
    }
}

fn describe(ui: &mut Ui, identity: &Identity) {
    ui.label(RichText::new(sentence(&identity.to_string())).size(16.0));
    identity.figures().into_iter().for_each(|figures| _ = ui.label(sentence(&figures)));
    identity.caveat().into_iter().for_each(|caveat| _ = ui.weak(sentence(&caveat)));
    let Some(code) = &identity.apgcode else { return };
    let shown: String = code.chars().take(400).collect();
    ui.add(Label::new(RichText::new(shown).monospace().weak()).wrap());
    if ui.button("Copy apgcode").on_hover_text("Put the code on the clipboard").clicked() {
        ui.ctx().copy_text(code.clone());
    }
}

fn objects(ui: &mut Ui, census: &Census, thumbnails: &mut ThumbnailCache, accent: Color32) {
    ui.label(sentence(&census.to_string()));
    let list =
        ScrollArea::vertical().max_height(8.0 * (ROW_HEIGHT + 6.0)).auto_shrink([false, true]);
    list.show_rows(ui, ROW_HEIGHT, census.objects.len(), |ui, rows| {
        for tally in &census.objects[rows] {
            let source =
                Source::Text { origin: "apgcode".into(), text: tally.apgcode.as_str().into() };
            ui.horizontal(|ui| {
                thumbnails.thumbnail(ui, &source, ROW_HEIGHT, accent);
                let count = format!("{:>5}", readable(&tally.count));
                ui.label(RichText::new(count).monospace().strong());
                if let Some(name) = tally.name {
                    ui.label(name);
                }
                ui.add(Label::new(RichText::new(&tally.apgcode).small().weak()).truncate());
            });
        }
    });
}
