//! The dialogs that choose a file or a folder.

use std::path::PathBuf;

use bevy_egui::egui::{Align2, Context, Key, Rect};
use egui_file_dialog::{DialogState, FileDialog};

use super::Desk;
use crate::{
    app::{
        simulation::Board,
        window::{Intent, files::Files},
    },
    format::Format,
    picture::{Export, ImageFormat},
};

pub(super) enum Purpose {
    Open,
    Save,
    Export(Box<Export>),
    AddFolder,
}

#[derive(Default)]
pub(super) struct Dialogs(Option<(Purpose, FileDialog)>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn ask(&mut self, purpose: Purpose, board: &Board, files: &Files) {
        let current = files.current.as_deref();
        let folder = current
            .and_then(|path| Some(path.parent()?.to_owned()))
            .or_else(|| std::env::current_dir().ok());
        let file_name = current.and_then(|path| path.file_name()?.to_str());
        let title = board
            .notes
            .name
            .as_deref()
            .map(|name| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-"));
        let stem = file_name
            .and_then(|name| name.split('.').next())
            .or(title.as_deref())
            .unwrap_or("pattern");
        let dialog = FileDialog::new()
            .initial_directory(folder.unwrap_or_default())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([760.0, 460.0]);
        let mut dialog = match &purpose {
            Purpose::Save => {
                let kept = file_name.filter(|name| Format::of_path(name).is_some());
                dialog
                    .title("Save as .rle, .mc, .cells or .lif")
                    .default_file_name(kept.unwrap_or(&format!("{stem}.rle")))
            }
            Purpose::Export(export) => {
                dialog.title("Export").default_file_name(&format!("{stem}.{}", suffix(export)))
            }
            Purpose::Open => dialog.title("Open a pattern"),
            Purpose::AddFolder => dialog.title("Add a folder to the library"),
        };
        match purpose {
            Purpose::Open => dialog.pick_file(),
            Purpose::Save | Purpose::Export(_) => dialog.save_file(),
            Purpose::AddFolder => dialog.pick_directory(),
        }
        self.0 = Some((purpose, dialog));
    }
}

fn suffix(export: &Export) -> &'static str {
    if export.animation.is_some() { "gif" } else { "png" }
}

pub(super) fn show(context: &Context, _: Rect, desk: &mut Desk) {
    let Some((purpose, mut dialog)) = desk.panels.dialogs.0.take() else { return };
    if context.input(|input| input.key_pressed(Key::Escape)) {
        return;
    }
    dialog.update(context);
    match dialog.take_picked() {
        Some(path) => chosen(purpose, path, desk),
        None if *dialog.state() == DialogState::Open => {
            desk.panels.dialogs.0 = Some((purpose, dialog))
        }
        None => {}
    }
}

fn chosen(purpose: Purpose, path: PathBuf, desk: &mut Desk) {
    // The dialog asked before replacing only the name as it was typed.
    let mut complete = |mut path: PathBuf, has_suffix: bool, suffix: &str| {
        if !has_suffix && path.add_extension(suffix) && path.exists() {
            desk.notices
                .complain(format!("{} exists: give its full name to replace it", path.display()));
            return None;
        }
        Some(path)
    };
    match purpose {
        Purpose::Open => _ = desk.intents.write(Intent::Open(path)),
        Purpose::Save => {
            let has_suffix = Format::of_path(&path).is_some();
            if let Some(path) = complete(path, has_suffix, "rle") {
                desk.files.save(desk.simulation.board(), path);
            }
        }
        Purpose::Export(export) => {
            let has_suffix = ImageFormat::of_path(&path)
                .is_some_and(|format| (format == ImageFormat::Gif) == export.animation.is_some());
            if let Some(path) = complete(path, has_suffix, suffix(&export)) {
                desk.files.start_export(*export, path);
            }
        }
        Purpose::AddFolder if path.to_str().is_none() => {
            desk.notices.complain("That folder's name is not text, so it cannot be remembered")
        }
        Purpose::AddFolder if desk.settings.library_folders.contains(&path) => {}
        Purpose::AddFolder => desk.settings.library_folders.push(path),
    }
}
