//! The window for Identify and Census.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Color32, Label, RichText, ScrollArea, Ui};

use super::{Finding, Insight, anatomy::AnatomyPicture};
use crate::{
    analysis::{Census, Identity},
    app::{
        simulation::Simulation,
        window::shell::{
            Layout, Settings, Thumbnails,
            style::colour,
            widgets::{fit_width, sentence, window},
        },
    },
    count::readable,
    rule::Rule,
    source::Source,
    workspace::Request,
};

const ROW_HEIGHT: f32 = 40.0;

#[derive(SystemParam)]
pub(super) struct ReportPanel<'w, 's> {
    anatomy: Local<'s, AnatomyPicture>,
    insight: ResMut<'w, Insight>,
    layout: Res<'w, Layout>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: ReportPanel) {
    let panel = &mut panel;
    let (context, board) = (ui.ctx(), panel.layout.board);
    let Some(inquiry) = &panel.insight.inquiry else { return };
    let title = format!(
        "{}: the {}",
        inquiry.command.label,
        if inquiry.selection.is_some() { "selection" } else { "board" }
    );
    let accent = panel.settings.accent();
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
                        let stator = colour(panel.settings.theme.selection);
                        panel.anatomy.show(ui, anatomy, [accent, stator]);
                    }
                    identity.lifespan.as_ref().or(identity.since.as_ref())
                }
                Some(Ok(Finding::Census(census))) => {
                    objects(
                        ui,
                        census,
                        panel.simulation.board().pattern.rule(),
                        &mut panel.thumbnails,
                        accent,
                    );
                    Some(&census.generation)
                }
            };
            if let Some(since) =
                since.filter(|&since| since > panel.simulation.board().generation())
                && ui
                    .button(format!("Go to generation {}", readable(since)))
                    .on_hover_text("Show the board then")
                    .clicked()
            {
                panel.simulation.send(Request::Seek(since.clone()));
            }
        },
    );
    if !is_open || is_stopped {
        panel.insight.inquiry = None;
    }
}

fn describe(ui: &mut Ui, identity: &Identity) {
    ui.label(RichText::new(sentence(&identity.to_string())).size(16.0));
    identity.figures().into_iter().for_each(|figures| _ = ui.label(sentence(&figures)));
    identity.rules().into_iter().for_each(|rules| _ = ui.weak(sentence(&rules)));
    identity.caveat().into_iter().for_each(|caveat| _ = ui.weak(sentence(&caveat)));
    let Some(code) = &identity.apgcode else { return };
    let shown: String = code.chars().take(400).collect();
    let shown = Label::new(RichText::new(shown).monospace().weak()).wrap();
    // A code is shown only for want of a name, or on pointing.
    let copy = match identity.name {
        Some(_) => ui.button("Copy its code").on_hover_ui(|ui| _ = ui.add(shown)),
        None => ui.add(shown) | ui.button("Copy its code"),
    };
    if copy.on_hover_text("Its apgcode, by which Catagolue knows it").clicked() {
        ui.ctx().copy_text(code.clone());
    }
}

fn objects(
    ui: &mut Ui,
    census: &Census,
    rule: &Rule,
    thumbnails: &mut Thumbnails,
    accent: Color32,
) {
    ui.label(sentence(&census.to_string()));
    let list =
        ScrollArea::vertical().max_height(8.0 * (ROW_HEIGHT + 6.0)).auto_shrink([false, true]);
    list.show_rows(ui, ROW_HEIGHT, census.objects.len(), |ui, rows| {
        for tally in &census.objects[rows] {
            let source =
                Source::Text { origin: "apgcode".into(), text: tally.apgcode.as_str().into() };
            // Only its rule can say what the layers of a Generations code mean.
            let source = match rule.states() > 2 && rule.has_objects() {
                true => Source::Under { rule: rule.name_in_hauls(), source: source.into() },
                false => source,
            };
            ui.horizontal(|ui| {
                thumbnails.thumbnail(ui, &source, ROW_HEIGHT, accent);
                let count = format!("{:>5}", readable(&tally.count));
                ui.label(RichText::new(count).monospace().strong());
                // A code is shown only for want of a name, or on pointing.
                let label =
                    tally.name.map_or(RichText::new(&tally.apgcode).small().weak(), RichText::new);
                ui.add(Label::new(label).truncate()).on_hover_text(&tally.apgcode);
            });
        }
    });
}
