//! The questions that the workspace asks before a save: the file's name, and whether a loss is agreed.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Label, RichText, Ui, vec2};
use egui_phosphor::fill as icon;

use super::dialogs::{self, Dialogs};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Layout, PanelClaims, Phase, Settings, Shell, Slot, Wanted, send,
            widgets::{choice, fit_width, main_button, sentence, window},
        },
    },
    format::{Format, is_gzipped},
    workspace::{Board, Event, SaveRequest},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LossyQuestion>()
        .add_in(Phase::React, take_questions)
        .add_panel(Slot::Window, show);
}

/// A save that waits for the user to agree to its losses.
#[derive(Resource, Default)]
pub(crate) struct LossyQuestion(Option<(Box<Board>, PathBuf, Vec<String>)>);

impl LossyQuestion {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }
}

fn take_questions(
    mut events: MessageReader<Event>,
    mut dialogs: ResMut<Dialogs>,
    mut question: ResMut<LossyQuestion>,
) {
    for event in events.read().cloned() {
        match event {
            Event::NameNeeded(board) => {
                let own = board.file().filter(|path| Format::of_path(path).is_some());
                let own = own.and_then(|path| Some(path.file_name()?.to_str()?.to_owned()));
                let name = own.unwrap_or_else(|| format!("{}.rle", Dialogs::stem_for(&board)));
                ask_for_name(&mut dialogs, board, name);
            }
            Event::SaveQuestioned { board, path, losses } => {
                question.0 = Some((board, path, losses))
            }
            _ => {}
        }
    }
}

fn ask_for_name(dialogs: &mut Dialogs, board: Box<Board>, suggestion: String) {
    let format = Format::of_path(&suggestion).unwrap_or(Format::Rle);
    let question =
        Dialogs::question("Save as .rle, .mc, .cells or .lif", Wanted::NewName(suggestion), &board);
    let save = |path, world: &mut World| send(world, SaveRequest::To(board, path));
    dialogs.ask_for_name(question, move |typed| with_format_suffix(typed, format), save);
}

/// The dialog selects all but the last suffix, so typing `mine` over `b.mc.gz` gives `mine.gz`.
fn with_format_suffix(path: &Path, format: Format) -> PathBuf {
    match Format::of_path(path) {
        Some(_) => path.into(),
        None if is_gzipped(path) => path.with_extension(format.suffix()).with_added_extension("gz"),
        None => path.with_added_extension(format.suffix()),
    }
}

/// A name beside `path` that no file has, in a format that keeps everything.
fn spare_name(path: &Path) -> String {
    let suffix =
        Format::of_path(path).filter(|format| format.has_states()).unwrap_or(Format::Rle).suffix();
    let stem = dialogs::stem_of(path).unwrap_or("pattern");
    let numbered = (2..1000).map(|number| format!("{stem}-{number}.{suffix}"));
    let mut names = [format!("{stem}.{suffix}")].into_iter().chain(numbered);
    names.find(|name| !path.with_file_name(name).exists()).unwrap_or_default()
}

fn show(
    InMut(ui): InMut<Ui>,
    (layout, settings): (Res<Layout>, Res<Settings>),
    mut question: ResMut<LossyQuestion>,
    mut dialogs: ResMut<Dialogs>,
    mut simulation: ResMut<Simulation>,
    mut claims: ResMut<PanelClaims>,
) {
    let Some((board, path, losses)) = question.0.take() else { return };
    // Enter is taken from the input, or it would also accept the name in the next dialog.
    let [mut renames, is_cancelled] = [Key::Enter, Key::Escape]
        .map(|key| ui.input_mut(|input| input.consume_key(default(), key)));
    let mut answer = None;
    window("This save would lose something", layout.board, Align2::CENTER_CENTER).show(
        ui.ctx(),
        |ui| {
            fit_width(ui, 380.0);
            ui.add(
                Label::new(
                    RichText::new(path.file_name().unwrap_or_default().to_string_lossy()).strong(),
                )
                .truncate(),
            );
            losses
                .iter()
                .for_each(|loss| _ = ui.add(Label::new(format!("{}.", sentence(loss))).wrap()));
            ui.add_space(4.0);
            let size = vec2(ui.available_width(), 34.0);
            renames |= ui
                .add(main_button(
                    icon::FLOPPY_DISK,
                    "Save under another name…",
                    settings.accent(),
                    size,
                ))
                .clicked();
            answer = choice(ui, &["Save anyway", "Cancel"]);
        },
    );
    match answer {
        _ if renames => ask_for_name(&mut dialogs, board, spare_name(&path)),
        Some("Save anyway") => _ = simulation.send(SaveRequest::Regardless(board, path)),
        None if !is_cancelled => {
            (question.0, claims.keyboard) = (Some((board, path, losses)), true)
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_gets_its_suffix_before_any_gz() {
        for (typed, saved) in
            [("mine.gz", "mine.mc.gz"), ("v1.2", "v1.2.mc"), ("a.rle.gz", "a.rle.gz")]
        {
            assert_eq!(with_format_suffix(typed.as_ref(), Format::Macrocell), Path::new(saved));
        }
        assert_eq!(dialogs::stem_of("gun.v2.mc.gz".as_ref()), Some("gun.v2"));
    }
}
