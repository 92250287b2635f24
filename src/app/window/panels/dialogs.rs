//! The dialogs that choose a file or a folder.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use bevy_egui::egui::{Align2, Context, Key, Rect};

use super::{
    Model,
    widgets::{fit_width, window},
};
use crate::{
    app::{
        simulation::{Board, Request},
        window::{
            UserAction,
            files::Files,
            host::{FileChooser, Question, Wanted},
        },
    },
    format::{Format, is_gzipped},
    picture::{Export, ImageFormat},
    rule::file_stem,
    source::Source,
};

pub(super) enum Purpose {
    Open,
    Save(Box<Board>),
    Export(Box<Export>),
    AddFolder,
    /// The file of a rule, and then the pattern that needs it.
    FindRule(String, Source),
}

#[derive(Default)]
pub(super) struct Dialogs {
    choosing: Option<(Purpose, FileChooser)>,
    /// A save that would lose states, until the user agrees to it.
    lossy_save: Option<(Board, PathBuf)>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.choosing.is_some() || self.lossy_save.is_some()
    }

    /// To the board's own file, if it has one that can be written.
    pub fn save(&mut self, board: &Board, files: &mut Files) {
        match board.file().filter(|path| Format::of_path(path).is_some()) {
            Some(path) => self.save_to(path, board, files),
            None => self.save_as(board),
        }
    }

    pub fn save_as(&mut self, board: &Board) {
        self.ask(Purpose::Save(board.clone().into()), board);
    }

    fn save_to(&mut self, path: PathBuf, board: &Board, files: &mut Files) {
        if Format::of_path(&path).is_some_and(Format::has_states)
            || board.pattern.rule().states() == 2
        {
            files.save(board, path);
        } else {
            self.lossy_save = Some((board.clone(), path));
        }
    }

    pub fn ask(&mut self, purpose: Purpose, board: &Board) {
        let current = board.file();
        let current = current.as_deref();
        let folder = current.and_then(Path::parent).map(PathBuf::from);
        let file_name = current.and_then(|path| path.file_name()?.to_str());
        let title = board
            .notes
            .name
            .as_deref()
            .map(|name| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-"));
        let stem = current.and_then(stem_of).or(title.as_deref()).unwrap_or("pattern");
        let (title, wanted) = match &purpose {
            Purpose::Save(_) => {
                let kept = file_name.filter(|name| Format::of_path(name).is_some());
                let name = kept.map_or_else(|| format!("{stem}.rle"), String::from);
                ("Save as .rle, .mc, .cells or .lif".into(), Wanted::NewName(name))
            }
            Purpose::Export(export) => {
                ("Export".into(), Wanted::NewName(format!("{stem}.{}", suffix(export))))
            }
            Purpose::FindRule(name, _) => (format!("Find {}.rule", file_stem(name)), Wanted::File),
            Purpose::Open => ("Open a pattern".into(), Wanted::File),
            Purpose::AddFolder => ("Add a folder to the library".into(), Wanted::Folder),
        };
        self.choosing = Some((purpose, FileChooser::new(Question { title, folder, wanted })));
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

fn confirm_loss(context: &Context, area: Rect, model: &mut Model) {
    let Some((board, path)) = model.panels.dialogs.lossy_save.take() else { return };
    let mut is_open = !context.input(|input| input.key_pressed(Key::Escape));
    window("Save without the states?", area, Align2::CENTER_CENTER).show(context, |ui| {
        fit_width(ui, 340.0);
        ui.label("This format has only two states, so it would keep only which cells are live. RLE (.rle) and Macrocell (.mc) keep them all.");
        ui.horizontal(|ui| {
            if ui.button("Choose another name…").clicked() {
                model.panels.dialogs.save_as(&board);
                is_open = false;
            }
            if ui.button("Save anyway").clicked() {
                model.files.save(&board, path.clone());
                is_open = false;
            }
        });
    });
    model.panels.dialogs.lossy_save = is_open.then_some((board, path));
}

pub(super) fn show(context: &Context, area: Rect, model: &mut Model) {
    confirm_loss(context, area, model);
    let Some((purpose, mut dialog)) = model.panels.dialogs.choosing.take() else { return };
    if context.input(|input| input.key_pressed(Key::Escape)) {
        return;
    }
    match dialog.show(context) {
        Poll::Ready(Some(path)) => chosen(purpose, path, model),
        Poll::Ready(None) => {}
        Poll::Pending => model.panels.dialogs.choosing = Some((purpose, dialog)),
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
        Purpose::Save(board) => {
            let format = board.file().and_then(Format::of_path).unwrap_or(Format::Rle);
            if let Some(path) = complete(with_format_suffix(&path, format)) {
                model.panels.dialogs.save_to(path, &board, &mut model.files);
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
        Purpose::AddFolder | Purpose::FindRule(..) if path.to_str().is_none() => {
            model.notices.complain("That folder's name is not text, so it cannot be remembered")
        }
        Purpose::FindRule(_, source) => {
            let folders = &mut model.settings.rule_folders;
            folders.retain(|known| Some(known.as_path()) != path.parent());
            folders.extend(path.parent().map(PathBuf::from));
            model.notices.0.clear();
            model.requests.write(Request::Load(source));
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
