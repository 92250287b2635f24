//! The scripts that the menu offers.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Button, ScrollArea, Ui};

use super::{Script, Scripts};
use crate::{
    app::window::shell::Settings,
    script::{EXAMPLES, find_golly},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    Own,
    Examples,
    Golly,
}

impl Shelf {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Own, "Yours"), (Self::Examples, "Examples"), (Self::Golly, "Golly's")];

    pub fn folder(self, world: &World) -> Option<PathBuf> {
        let settings = world.resource::<Settings>();
        match self {
            Self::Own => {
                settings.script_folder.clone().or(world.resource::<Scripts>().own_folder.clone())
            }
            Self::Examples => None,
            Self::Golly => {
                Some(find_golly(settings.golly_folder.as_deref(), None)?.join("Scripts/Lua"))
            }
        }
    }

    /// In order of name.
    pub fn scripts(self, world: &World) -> Vec<Script> {
        if self == Self::Examples {
            return EXAMPLES.map(|(name, _)| Script::Example(name)).into();
        }
        let entries =
            self.folder(world).into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let is_lua =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lua"));
        let mut scripts =
            Vec::from_iter(entries.map(|it| it.path()).filter(is_lua).map(Script::File));
        scripts.sort_by_cached_key(|script| script.name().to_lowercase());
        scripts
    }
}

impl Script {
    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Self::Example(name) => name.to_string(),
            Self::Text(_) => "the clipboard".into(),
        }
    }

    /// How the settings name it. `None` if its path is not text.
    pub(super) fn lasting_name(&self) -> Option<&str> {
        match self {
            Self::File(path) => path.to_str(),
            Self::Example(name) => Some(name),
            Self::Text(_) => None,
        }
    }

    pub(super) fn of_lasting_name(name: &str) -> Self {
        let example = EXAMPLES.iter().find(|(known, _)| *known == name);
        example.map_or_else(|| Self::File(Path::new(name).into()), |(name, _)| Self::Example(name))
    }

    pub(super) fn tooltip(&self) -> String {
        let example = EXAMPLES.iter().find(|(name, _)| *self == Self::Example(name));
        let first_line = example.and_then(|(_, text)| text.lines().next()?.strip_prefix("-- "));
        first_line.or(self.lasting_name()).unwrap_or_default().into()
    }
}

/// Why a shelf has nothing.
pub(super) fn excuse(world: &World, shelf: Shelf) -> String {
    match (shelf, shelf.folder(world)) {
        (Shelf::Golly, None) => {
            "Golly was not found. Keys and Folders takes its place on your disk".into()
        }
        (_, Some(folder)) => format!("Scripts that you put in {} appear here", folder.display()),
        (_, None) => "Keys and Folders takes the folder of your scripts".into(),
    }
}

/// Gives the script that was clicked.
pub(super) fn menu(ui: &mut Ui, world: &World, shelf: Shelf) -> Option<Script> {
    let (scripts, settings) = (shelf.scripts(world), world.resource::<Settings>());
    ui.set_width(240.0);
    if scripts.is_empty() {
        ui.add(bevy_egui::egui::Label::new(excuse(world, shelf)).wrap());
    }
    let height = ui.ctx().content_rect().height() - 180.0;
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let entries = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let is_clicked = |script: &Script| {
            let key = super::keys::key_of(settings, script).unwrap_or_default();
            let button = Button::new(script.name()).shortcut_text(key);
            ui.add(button).on_hover_text(script.tooltip()).clicked()
        };
        scripts.into_iter().filter(is_clicked).last()
    };
    list.show(ui, entries).inner
}
