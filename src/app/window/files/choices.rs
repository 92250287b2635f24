//! The list from which one picks a pattern of a zip, or the rule of a pattern whose text names several.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, ScrollArea, TextEdit, Ui};

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Escape, Layout, Phase, Settings, Shell, Slot, Thumbnails, note_field,
            widgets::{fit_width, window},
        },
    },
    library::matches_words,
    source::Source,
    workspace::{EditorRequest, Event, PieceKind, Request},
};

const ROW_HEIGHT: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Choosing>()
        .add_in(Phase::React, take_choices)
        .add_panel(Slot::Window, show);
    app.on_escape(Escape::Window, |world| world.resource_mut::<Choosing>().0.take().is_some());
}

#[derive(Resource, Default)]
struct Choosing(Option<Choices>);

struct Choices {
    question: String,
    choices: Vec<(String, Source)>,
    is_paste: bool,
    query: String,
}

fn take_choices(mut events: MessageReader<Event>, mut choosing: ResMut<Choosing>) {
    for event in events.read() {
        if let Event::Ambiguous { question, choices, is_paste } = event.clone() {
            choosing.0 = Some(Choices { question, choices, is_paste, query: String::new() });
        }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    (layout, settings): (Res<Layout>, Res<Settings>),
    mut choosing: ResMut<Choosing>,
    mut thumbnails: ResMut<Thumbnails>,
    mut simulation: ResMut<Simulation>,
) {
    let Some(Choices { question, choices, is_paste, query }) = &mut choosing.0 else { return };
    let (mut is_open, mut picked) = (true, None);
    let is_of_rules = matches!(choices[..], [(_, Source::Under { .. }), ..]);
    let title = if is_of_rules { "Choose a rule" } else { "Choose a pattern" };
    window(title, layout.board, Align2::CENTER_CENTER).open(&mut is_open).show(ui.ctx(), |ui| {
        fit_width(ui, 420.0);
        ui.add(egui::Label::new(&*question).wrap());
        if !is_of_rules {
            let search = TextEdit::singleline(query).hint_text("Search");
            note_field(&ui.add(search.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0))));
        }
        let matches =
            Vec::from_iter(choices.iter().filter(|(name, _)| matches_words(query, &[name])));
        let list = ScrollArea::vertical().max_height((layout.board.height() - 160.0).min(400.0));
        list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, matches.len(), |ui, visible| {
            for (name, source) in &matches[visible] {
                ui.horizontal(|ui| {
                    thumbnails.thumbnail(ui, source, ROW_HEIGHT, settings.accent());
                    let button = Button::selectable(false, name).truncate();
                    if ui
                        .add(button.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)))
                        .clicked()
                    {
                        picked = Some(source.clone());
                    }
                });
            }
        });
    });
    let request = picked.map(|source| match is_paste {
        true => EditorRequest::Float(source, PieceKind::Paste).into(),
        false => Request::Load(source),
    });
    choosing.0.take_if(|_| !is_open || request.is_some());
    simulation.send_any(request);
}
