//! The dialog that chooses a file or a folder, for any feature.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    app::window::shell::{FileChooser, Notices, PanelClaims, Question, Wanted},
    format::is_gzipped,
    workspace::Board,
};

type Chosen = Box<dyn FnOnce(PathBuf, &mut World) + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Dialogs(Option<(FileChooser, Chosen)>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// The chooser starts in the folder of the board's file.
    pub fn question(title: &str, wanted: Wanted, board: &Board) -> Question {
        let folder = board.file().and_then(|path| Some(path.parent()?.into()));
        Question { title: title.into(), folder, wanted }
    }

    pub fn ask(
        &mut self,
        question: Question,
        chosen: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static,
    ) {
        self.0 = Some((FileChooser::new(question), Box::new(chosen)));
    }

    /// Asks for the name of a new file, to which `complete` adds any suffix that is missing.
    pub fn ask_for_name(
        &mut self,
        question: Question,
        complete: impl FnOnce(&Path) -> PathBuf + Send + Sync + 'static,
        chosen: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static,
    ) {
        self.ask(question, |typed, world| match complete(&typed) {
            // The dialog asked before replacing only the name as it was typed.
            full if full != typed && full.exists() => {
                let complaint =
                    format!("{} exists: give its full name to replace it", full.display());
                world.resource_mut::<Notices>().complain(complaint);
            }
            full => chosen(full, world),
        });
    }

    /// Asks for a path that the settings are to remember.
    pub fn ask_to_remember(
        &mut self,
        question: Question,
        chosen: impl FnOnce(PathBuf, &mut World) + Send + Sync + 'static,
    ) {
        self.ask(question, |path, world| match path.to_str() {
            Some(_) => chosen(path, world),
            None => world
                .resource_mut::<Notices>()
                .complain("That folder's name is not text, so it cannot be remembered"),
        });
    }

    pub fn stem_of_title(title: &str) -> String {
        title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")
    }

    /// What to call a file that is made of a board, before its suffix.
    pub fn stem_for(board: &Board) -> String {
        let title = board.notes.name.as_deref().map(Self::stem_of_title);
        board.file().as_deref().and_then(stem_of).or(title.as_deref()).unwrap_or("pattern").into()
    }
}

/// A file's name without its format's suffix or any `.gz`.
pub(super) fn stem_of(path: &Path) -> Option<&str> {
    let plain = if is_gzipped(path) { Path::new(path.file_stem()?) } else { path };
    plain.file_stem()?.to_str()
}

pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let Some((mut chooser, chosen)) = world.resource_mut::<Dialogs>().0.take() else { return };
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        return;
    }
    match chooser.show(ui.ctx()) {
        Poll::Ready(Some(path)) => chosen(path, world),
        Poll::Ready(None) => {}
        Poll::Pending => {
            world.resource_mut::<Dialogs>().0 = Some((chooser, chosen));
            world.resource_mut::<PanelClaims>().keyboard = true;
        }
    }
}
