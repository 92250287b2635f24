//! What the window remembers from one start to the next.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Phase, notices::Notices};
use crate::{format::write_atomically, picture::Colour};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 10;

/// `colour` is from the command line, and is not remembered.
pub(super) fn plugin(path: Option<PathBuf>, colour: Option<Colour>) -> impl Plugin {
    move |app: &mut App| {
        let (mut settings, complaint) =
            path.as_deref().map_or_else(Default::default, Settings::load);
        if let Some(complaint) = complaint {
            app.world_mut().resource_mut::<Notices>().complain(complaint);
        }
        // A later release's file is read as far as it is understood, but not written over.
        let path = path.clone().filter(|_| settings.version <= VERSION);
        let chosen_colour = settings.colour;
        settings.colour = colour.unwrap_or(chosen_colour);
        app.insert_resource(Stored { path, settings: settings.clone(), chosen_colour });
        app.insert_resource(settings);
        app.add_systems(Update, store.in_set(Phase::Persist));
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FollowMode {
    #[default]
    Subject,
    BoundingBox,
}

#[derive(Resource, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    version: u32,
    pub colour: Colour,
    pub grid: bool,
    pub follow_mode: FollowMode,
    pub zoom_out_to_follow: bool,
    pub logarithmic_plot: bool,
    pub fill_percent: u8,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub library_folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            colour: Colour::default(),
            grid: true,
            follow_mode: FollowMode::default(),
            zoom_out_to_follow: false,
            logarithmic_plot: false,
            fill_percent: 50,
            recent_files: Vec::new(),
            library_folders: Vec::new(),
        }
    }
}

impl Settings {
    /// A damaged file is set aside, and gives the defaults and a complaint.
    fn load(path: &Path) -> (Self, Option<String>) {
        let Ok(bytes) = fs::read(path) else { return Default::default() };
        toml::from_slice(&bytes).map(|settings| (settings, None)).unwrap_or_else(|_| {
            let aside = path.with_extension("toml.damaged");
            let kept = fs::rename(path, &aside)
                .map(|()| format!(" The old file is now {}.", aside.display()));
            (
                Self::default(),
                Some(format!(
                    "The settings could not be read, so these are the defaults.{}",
                    kept.unwrap_or_default()
                )),
            )
        })
    }

    pub fn note_recent(&mut self, path: &Path) {
        // The file holds text, so a name that is not text cannot go in it.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT);
    }
}

#[derive(Resource)]
pub(super) struct Stored {
    path: Option<PathBuf>,
    settings: Settings,
    /// The colour last picked in the window.
    chosen_colour: Colour,
}

pub(super) fn store(
    settings: Res<Settings>,
    mut stored: ResMut<Stored>,
    mut notices: ResMut<Notices>,
) {
    if *settings == stored.settings {
        return;
    }
    if settings.colour != stored.settings.colour {
        stored.chosen_colour = settings.colour;
    }
    stored.settings = settings.clone();
    let kept = Settings { colour: stored.chosen_colour, ..settings.clone() };
    let Some(path) = &stored.path else { return };
    let written = toml::to_string(&kept).map_err(io::Error::other).and_then(|text| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        write_atomically(path, |out| out.write_all(text.as_bytes()))
    });
    if let Err(error) = written {
        notices.complain(format!(
            "Settings will not be kept: cannot write {}: {error}",
            path.display()
        ));
        stored.path = None;
    }
}
