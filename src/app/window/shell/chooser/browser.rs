//! The browser's own picker chooses a file to open. One to save needs only a name.

use std::{path::PathBuf, task::Poll};

use bevy_egui::egui::{
    Align2, Context, Key, TextEdit,
    text::{CCursor, CCursorRange},
};
use parking_lot::Mutex;

use super::{Question, Wanted};
use crate::app::window::shell::note_field;
use crate::{
    app::window::shell::widgets::{choice, fit_width, window},
    platform::page,
};

static PICKED: Mutex<Poll<Option<PathBuf>>> = Mutex::new(Poll::Pending);

pub(crate) fn answer_picker(name: Option<String>) {
    *PICKED.lock() = Poll::Ready(name.map(PathBuf::from));
}

pub(crate) struct FileChooser(Question);

impl FileChooser {
    pub fn new(question: Question) -> Self {
        if !matches!(question.wanted, Wanted::NewName(_)) {
            *PICKED.lock() = Poll::Pending;
            page::pick_file();
        }
        Self(question)
    }

    /// Draws the chooser. The answer is `None` if the user gives up.
    pub fn show(&mut self, context: &Context) -> Poll<Option<PathBuf>> {
        let Wanted::NewName(name) = &mut self.0.wanted else { return PICKED.lock().clone() };
        let mut button = None;
        window(&self.0.title, context.content_rect(), Align2::CENTER_CENTER).show(context, |ui| {
            fit_width(ui, 300.0);
            let stem = name.split('.').next().unwrap_or_default().chars().count();
            let mut field = TextEdit::singleline(name).desired_width(f32::INFINITY).show(ui);
            note_field(&field.response);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.response.request_focus();
                // Typing then replaces the name, and keeps its suffix.
                field
                    .state
                    .cursor
                    .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(stem))));
                field.state.store(context, field.response.id);
            }
            button = choice(ui, &["Cancel", "Download"]);
        });
        let is_entered = context.input(|input| input.key_pressed(Key::Enter));
        match button {
            Some("Cancel") => Poll::Ready(None),
            _ if name.trim().is_empty() || (button.is_none() && !is_entered) => Poll::Pending,
            _ => Poll::Ready(Some(name.trim().replace('/', "-").into())),
        }
    }
}
