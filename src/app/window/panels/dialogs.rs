//! The dialogs that choose a file or a folder.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Key, Rect};
use egui_file_dialog::{DialogState, FileDialog};

use super::Model;
use crate::{
    app::{simulation::Board, window::UserAction},
    format::{Format, is_gzipped},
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

    pub fn ask(&mut self, purpose: Purpose, board: &Board) {
        let current = board.file();
        let current = current.as_deref();
        let folder = current
            .and_then(|path| Some(path.parent()?.to_owned()))
            .or_else(|| std::env::current_dir().ok());
        let file_name = current.and_then(|path| path.file_name()?.to_str());
        let title = board
            .notes
            .name
            .as_deref()
            .map(|name| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-"));
        let stem = current.and_then(stem_of).or(title.as_deref()).unwrap_or("pattern");
        let dialog = FileDialog::new()
            .initial_directory(folder.unwrap_or_default())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([700.0, 420.0]);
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

/// A file's name without its format's suffix or any `.gz`.
fn stem_of(path: &Path) -> Option<&str> {
    let plain = if is_gzipped(path) { Path::new(path.file_stem()?) } else { path };
    plain.file_stem()?.to_str()
}

/// The dialog selects all but the last suffix, so typing `mine` over `b.mc.gz` gives `mine.gz`.
fn with_format_suffix(path: &Path, format: Format) -> PathBuf {
    match Format::of_path(path) {
        Some(_) => path.into(),
        None if is_gzipped(path) => path.with_extension(format.suffix()).with_added_extension("gz"),
        None => path.with_added_extension(format.suffix()),
    }
}

fn suffix(export: &Export) -> &'static str {
    if export.animation.is_some() { "gif" } else { "png" }
}

pub(super) fn show(context: &Context, _: Rect, model: &mut Model) {
    let Some((purpose, mut dialog)) = model.panels.dialogs.0.take() else { return };
    if context.input(|input| input.key_pressed(Key::Escape)) {
        return;
    }
    dialog.update(context);
    match dialog.take_picked() {
        Some(path) => chosen(purpose, path, model),
        None if *dialog.state() == DialogState::Open => {
            model.panels.dialogs.0 = Some((purpose, dialog))
        }
        None => {}
    }
}

fn chosen(purpose: Purpose, path: PathBuf, model: &mut Model) {
    // The dialog asked before replacing only the name as it was typed.
    let mut complete = |full: PathBuf| {
        if full != path && full.exists() {
            model
                .notices
                .complain(format!("{} exists: give its full name to replace it", full.display()));
            return None;
        }
        Some(full)
    };
    match purpose {
        Purpose::Open => _ = model.actions.write(UserAction::Open(path)),
        Purpose::Save => {
            let current = model.simulation.board().file().and_then(Format::of_path);
            if let Some(path) = complete(with_format_suffix(&path, current.unwrap_or(Format::Rle)))
            {
                model.files.save(model.simulation.board(), path);
            }
        }
        Purpose::Export(export) => {
            let has_suffix = ImageFormat::of_path(&path)
                .is_some_and(|format| (format == ImageFormat::Gif) == export.animation.is_some());
            let full =
                if has_suffix { path.clone() } else { path.with_added_extension(suffix(&export)) };
            if let Some(path) = complete(full) {
                model.files.start_export(*export, path);
            }
        }
        Purpose::AddFolder if path.to_str().is_none() => {
            model.notices.complain("That folder's name is not text, so it cannot be remembered")
        }
        Purpose::AddFolder if model.settings.library_folders.contains(&path) => {}
        Purpose::AddFolder => model.settings.library_folders.push(path),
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
        assert_eq!(stem_of("gun.v2.mc.gz".as_ref()), Some("gun.v2"));
    }
}
