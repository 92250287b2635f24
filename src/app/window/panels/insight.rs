//! The window for Identify and Census.

use bevy_egui::egui::{Align2, Context, Label, Rect, RichText, ScrollArea, Ui};

use super::{Desk, shelf::Shelf, widgets::window};
use crate::{
    analysis::Census,
    app::{simulation::Request, window::insight::Finding},
    count::readable,
    source::Source,
};

const ROW_HEIGHT: f32 = 40.0;

pub(super) fn show(context: &Context, board: Rect, desk: &mut Desk) {
    let Some(inquiry) = &desk.insight.0 else { return };
    let title = format!(
        "{}: the {}",
        inquiry.command.entry().label,
        if inquiry.is_of_selection { "selection" } else { "board" }
    );
    let (mut is_open, mut is_stopped) = (true, false);
    window(&title, board, Align2::RIGHT_TOP).id("insight".into()).open(&mut is_open).show(
        context,
        |ui| {
            ui.set_width(320.0);
            let since = match &inquiry.finding {
                None => {
                    let reached = inquiry
                        .task
                        .as_ref()
                        .and_then(|task| task.control.generation())
                        .unwrap_or_default();
                    ui.label(format!("Watching generation {}", readable(&reached)));
                    is_stopped = ui
                        .button("Stop looking")
                        .on_hover_text("Give up the search  (Esc)")
                        .clicked();
                    None
                }
                Some(Err(trouble)) => {
                    ui.label(sentence(&trouble.message));
                    None
                }
                Some(Ok(Finding::Identity(identity))) => {
                    ui.label(RichText::new(sentence(&identity.to_string())).size(16.0));
                    identity.apgcode.iter().for_each(|code| {
                        let shown: String = code.chars().take(400).collect();
                        ui.add(Label::new(RichText::new(shown).monospace().weak()).wrap());
                        if ui
                            .button("Copy apgcode")
                            .on_hover_text("Put the code on the clipboard")
                            .clicked()
                        {
                            context.copy_text(code.clone());
                        }
                    });
                    identity.since.as_ref()
                }
                Some(Ok(Finding::Census(census))) => {
                    objects(ui, census, &mut desk.panels.shelf);
                    Some(&census.generation)
                }
            };
            if let Some(since) = since.filter(|&since| since > desk.simulation.board().generation())
                && ui
                    .button(format!("Go to generation {}", readable(since)))
                    .on_hover_text("Show the board then")
                    .clicked()
            {
                desk.requests.write(Request::Seek(since.clone()));
            }
        },
    );
    if !is_open || is_stopped {
        desk.insight.0 = None;
    }
}

fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn objects(ui: &mut Ui, census: &Census, shelf: &mut Shelf) {
    ui.label(sentence(&census.to_string()));
    ScrollArea::vertical()
        .max_height(9.0 * (ROW_HEIGHT + 6.0))
        .auto_shrink([false, true])
        .show_rows(ui, ROW_HEIGHT, census.objects.len(), |ui, rows| {
            for tally in &census.objects[rows] {
                ui.horizontal(|ui| {
                    shelf.thumbnail(
                        ui,
                        &Source::Text { origin: "apgcode".into(), text: tally.apgcode.clone() },
                        ROW_HEIGHT,
                    );
                    ui.label(
                        RichText::new(format!("{:>5}", readable(&tally.count)))
                            .monospace()
                            .strong(),
                    );
                    tally.name.iter().for_each(|name| drop(ui.label(*name)));
                    ui.add(Label::new(RichText::new(&tally.apgcode).small().weak()).truncate());
                });
            }
        });
}
