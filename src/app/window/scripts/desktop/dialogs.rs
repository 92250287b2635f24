//! What the user sees of a script: its status, its questions, its errors, and the offer to run it.

use std::task::Poll;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Key, Label, RichText, ScrollArea, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::{Script, Scripts, State, start};
use crate::{
    app::window::shell::{
        self, FileChooser, Layout, PanelClaims, Wanted, note_field,
        style::{bold, bubble},
        widgets::{fit_width, window},
    },
    script::{FileWanted, Question},
};

const WIDTH: f32 = 460.0;
/// Laying out more would make every frame slow.
const MAX_CHARACTERS: usize = 20_000;

/// A question on show.
pub(super) enum Asking {
    /// With what has been typed, and whether its field has had the keyboard.
    Words(Question, String, bool),
    File(Box<FileChooser>),
}

impl Asking {
    pub fn new(question: Question) -> Self {
        match question {
            Question::File { title, folder, wanted } => {
                let wanted = match wanted {
                    FileWanted::Existing => Wanted::File,
                    FileWanted::Folder => Wanted::Folder,
                    FileWanted::New(name) => Wanted::NewName(name),
                };
                let folder = Some(folder).filter(|folder| folder.is_dir());
                Self::File(FileChooser::new(shell::Question { title, folder, wanted }).into())
            }
            Question::Text { ref initial, .. } => {
                let typed = initial.chars().take(MAX_CHARACTERS).collect();
                Self::Words(question, typed, false)
            }
            _ => Self::Words(question, String::new(), false),
        }
    }
}

pub(super) fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn show_status(InMut(ui): InMut<Ui>, mut scripts: ResMut<Scripts>) {
    if !matches!(scripts.state, State::Running(_)) && scripts.status.is_none() {
        return;
    }
    bubble(ui).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            let Scripts { state, status, .. } = &mut *scripts;
            if let State::Running(run) = state {
                ui.label(RichText::new(format!("{}  {}", icon::CODE, run.title)).font(bold(14.0)));
            }
            status.iter().for_each(|status| _ = ui.add(Label::new(shortened(status, 400)).wrap()));
            match state {
                State::Running(run) => {
                    let label = if run.is_stopping() { "Stop now" } else { "Stop script" };
                    if ui.button(label).on_hover_text("Esc").clicked() {
                        run.stop();
                    }
                }
                _ => {
                    _ = status
                        .take_if(|_| ui.small_button(icon::X).on_hover_text("Dismiss").clicked())
                }
            }
        });
    });
}

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let board = world.resource::<Layout>().board;
    let mut scripts = world.resource_mut::<Scripts>();
    let is_failure_read = scripts.failure.as_ref().is_some_and(|it| show_failure(ui, board, it));
    scripts.failure.take_if(|_| is_failure_read);
    let choice = scripts.offer.as_ref().and_then(|script| show_offer(ui, board, script));
    let wanted = scripts.offer.take_if(|_| choice.is_some()).filter(|_| choice == Some(true));
    if let State::Running(run) = &mut scripts.state
        && let Some(asking) = &mut run.asking
    {
        let answer = match asking {
            _ if ui.input(|input| input.key_pressed(Key::Escape)) => Poll::Ready(None),
            Asking::File(chooser) => {
                chooser.show(ui.ctx()).map(|path| Some(path?.to_string_lossy().into()))
            }
            Asking::Words(question, typed, has_had_focus) => {
                show_question(ui, board, &run.title, question, typed, has_had_focus)
            }
        };
        if let Poll::Ready(answer) = answer {
            run.answer(answer);
        }
        world.resource_mut::<PanelClaims>().keyboard = true;
    }
    wanted.into_iter().for_each(|script| start(world, script));
}

/// A window in the middle of the board, with text that scrolls and can be selected.
fn dialog<T>(
    ui: &Ui,
    board: egui::Rect,
    title: &str,
    text: impl FnOnce(&mut Ui),
    controls: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let place = board.center() - ui.ctx().content_rect().center();
    let window = window(title, board, Align2::CENTER_CENTER).anchor(Align2::CENTER_CENTER, place);
    let shown = window.show(ui.ctx(), |ui| {
        fit_width(ui, WIDTH);
        ui.style_mut().interaction.selectable_labels = true;
        let height = (board.height() - 160.0).clamp(40.0, 420.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, text);
        ui.add_space(6.0);
        controls(ui)
    });
    shown?.inner?
}

fn buttons<'a>(ui: &mut Ui, labels: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let row = |ui: &mut Ui| labels.into_iter().filter(|label| ui.button(*label).clicked()).last();
    ui.horizontal_wrapped(row).inner
}

fn paragraph(ui: &mut Ui, text: &str) {
    ui.add(Label::new(shortened(text, MAX_CHARACTERS)).wrap());
}

fn listing(ui: &mut Ui, text: &str) {
    let text = shortened(text, MAX_CHARACTERS).replace('\t', "    ");
    ui.add(Label::new(RichText::new(text).monospace()).wrap());
}

/// True once it is closed.
fn show_failure(ui: &Ui, board: egui::Rect, problem: &str) -> bool {
    let controls = |ui: &mut Ui| buttons(ui, ["Copy", "Close"]);
    let choice = dialog(ui, board, "The script failed", |ui| listing(ui, problem), controls);
    if choice == Some("Copy") {
        ui.ctx().copy_text(problem.into());
    }
    choice == Some("Close")
}

/// Whether to run it, once the user has said. No key says yes, since one may be on its way.
fn show_offer(ui: &Ui, board: egui::Rect, script: &Script) -> Option<bool> {
    let text = |ui: &mut Ui| {
        paragraph(
            ui,
            "A script is a program. It can read, change and delete all that you can, so run it only if you trust where it came from.",
        );
        match script {
            Script::File(path) => listing(ui, &path.display().to_string()),
            Script::Text(text) => listing(ui, text),
            Script::Example(name) => listing(ui, name),
        }
    };
    let controls = |ui: &mut Ui| buttons(ui, ["Run it", "Cancel"]);
    dialog(ui, board, "Run this script?", text, controls).map(|label| label == "Run it")
}

fn show_question(
    ui: &Ui,
    board: egui::Rect,
    script: &str,
    question: &Question,
    typed: &mut String,
    has_had_focus: &mut bool,
) -> Poll<Option<String>> {
    let (title, words, labels) = match question {
        Question::Text { title, prompt, .. } => {
            (title.as_str(), prompt.clone(), vec!["OK", "Cancel"])
        }
        Question::Note { text, is_warning, can_cancel } => {
            let labels = ["OK", "Cancel"][..1 + usize::from(*can_cancel)].into();
            (if *is_warning { "Warning" } else { "" }, text.clone(), labels)
        }
        Question::Choice { question, detail, labels } => {
            ("", format!("{question}\n\n{detail}"), labels.iter().map(String::as_str).collect())
        }
        Question::File { .. } => return Poll::Ready(None),
    };
    // The key that started the script must not answer it too.
    let is_entered = *has_had_focus && ui.input(|input| input.key_pressed(Key::Enter));
    let controls = |ui: &mut Ui| {
        if let Question::Text { .. } = question {
            text_field(ui, typed, !*has_had_focus);
        }
        buttons(ui, labels.iter().copied()).or(labels.first().copied().filter(|_| is_entered))
    };
    let title = shortened(if title.is_empty() { script } else { title }, 60);
    let choice = dialog(ui, board, &title, |ui| paragraph(ui, words.trim()), controls);
    *has_had_focus = true;
    match (question, choice) {
        (_, None) => Poll::Pending,
        (Question::Choice { .. }, Some(label)) => Poll::Ready(Some(label.into())),
        (_, Some(label)) => Poll::Ready((label == "OK").then(|| typed.clone())),
    }
}

fn text_field(ui: &mut Ui, typed: &mut String, is_new: bool) {
    use egui::text::{CCursor, CCursorRange};
    let field =
        TextEdit::singleline(typed).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0));
    let mut output = field.show(ui);
    let response = output.response.response.clone();
    note_field(&response);
    if is_new || response.gained_focus() {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), response.id);
    }
    // A window's first frame only measures it, and takes no focus.
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
}
