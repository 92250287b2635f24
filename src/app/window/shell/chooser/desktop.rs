//! The dialog that chooses a file or a folder.

use std::{path::PathBuf, task::Poll};

use bevy_egui::egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Question, Wanted};

pub(crate) struct FileChooser(FileDialog);

impl FileChooser {
    pub fn new(Question { title, folder, wanted }: Question) -> Self {
        let mut dialog = FileDialog::new()
            .title(&title)
            .initial_directory(folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([700.0, 420.0]);
        match wanted {
            Wanted::File => dialog.pick_file(),
            Wanted::Folder => dialog.pick_directory(),
            Wanted::NewName(name) => {
                dialog = dialog.default_file_name(&name);
                dialog.save_file();
            }
        }
        Self(dialog)
    }

    /// Draws the chooser. The answer is `None` if the user gives up.
    pub fn show(&mut self, context: &Context) -> Poll<Option<PathBuf>> {
        self.0.update(context);
        match self.0.take_picked() {
            None if *self.0.state() == DialogState::Open => Poll::Pending,
            answer => Poll::Ready(answer),
        }
    }
}
