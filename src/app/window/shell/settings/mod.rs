//! What the window remembers from one start to the next.

mod merge;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use serde::{Deserialize, Serialize};

use super::{Phase, Shell, notices::Notices, style};
use crate::{
    engine::SoupSymmetry,
    game::{StoredTry, card_for},
    picture::{Colour, Look, Theme},
    platform::files::{self, write_atomically},
    rule::Rule,
    source::Source,
};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 10;
pub(crate) const DEFAULT_STAMPS: [&str; 9] = [
    "glider",
    "lwss",
    "gosper-glider-gun",
    "r-pentomino",
    "acorn",
    "pulsar",
    "eater",
    "copperhead",
    "space-rake",
];

/// `colour` and `theme` are from the command line, and are not remembered.
pub(super) fn plugin(
    path: Option<PathBuf>,
    colour: Option<Colour>,
    theme: Option<Theme>,
) -> impl Plugin {
    move |app: &mut App| {
        let (mut settings, complaint) =
            path.as_deref().map_or_else(Default::default, Settings::load);
        if let Some(complaint) = complaint {
            app.world_mut().resource_mut::<Notices>().complain(complaint);
        }
        // A later release's file is read as far as it is understood, but not written over.
        let path = path.clone().filter(|_| settings.version <= VERSION);
        let chosen = settings.look();
        (settings.colour, settings.theme) =
            (colour.unwrap_or(chosen.colour), theme.unwrap_or(chosen.theme));
        app.insert_resource(SettingsFile {
            stamp: path.as_deref().and_then(files::stamp),
            path,
            settings: settings.clone(),
            chosen,
        });
        app.insert_resource(settings);
        app.add_in(Phase::Persist, store);
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FollowMode {
    #[default]
    Subject,
    BoundingBox,
}

#[derive(Resource, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub colour: Colour,
    pub theme: Theme,
    pub reduce_motion: bool,
    pub title_screen: bool,
    pub timeline: bool,
    pub grid: bool,
    pub icons: bool,
    pub minimap: bool,
    pub aiming: bool,
    pub follow_mode: FollowMode,
    pub zoom_out_to_follow: bool,
    pub logarithmic_plot: bool,
    pub fill_percent: u8,
    pub fill_symmetry: SoupSymmetry,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub library_folders: Vec<PathBuf>,
    /// Where the user has found missing rules.
    pub rule_folders: Vec<PathBuf>,
    /// For each slot of the hotbar, a library name or an absolute path.
    pub stamps: Vec<String>,
    pub lessons_done: BTreeSet<String>,
    /// The best score in each puzzle that has been won.
    pub bests: BTreeMap<String, u64>,
    /// The tries that made those scores. The first release kept none.
    pub solutions: BTreeMap<String, StoredTry>,
    /// What was last on each puzzle's board.
    pub tries: BTreeMap<String, StoredTry>,
    /// The apgcodes of the objects in the collection.
    pub discoveries: BTreeSet<String>,
    /// Those of the objects that a search found first. One may have settled on the board since.
    pub search_finds: BTreeSet<String>,
    /// The folder of the user's scripts, and the one that holds Golly's `Scripts`.
    pub script_folder: Option<PathBuf>,
    pub golly_folder: Option<PathBuf>,
    pub script_keys: Vec<ScriptKey>,
    /// What a pattern's script has put in the place of the user's own.
    #[serde(skip)]
    lent_theme: Option<Lent<Theme>>,
    #[serde(skip)]
    lent_grid: Option<Lent<bool>>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
struct Lent<T> {
    own: T,
    lent: T,
}

impl<T: Copy + PartialEq> Lent<T> {
    /// Changes what is lent for a setting. A choice that the user has made since is kept.
    fn change(loan: &mut Option<Self>, setting: &mut T, wanted: Option<T>) {
        if loan.map(|loan| loan.lent) != wanted {
            let own = loan.filter(|loan| loan.lent == *setting).map_or(*setting, |loan| loan.own);
            (*loan, *setting) = (wanted.map(|lent| Self { own, lent }), wanted.unwrap_or(own));
        }
    }
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub(crate) struct ScriptKey {
    /// As the table of commands would spell it.
    pub key: String,
    /// An example's name, or an absolute path.
    pub script: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            colour: Colour::default(),
            theme: Theme::default(),
            reduce_motion: false,
            title_screen: true,
            timeline: false,
            grid: true,
            icons: true,
            minimap: true,
            aiming: true,
            follow_mode: FollowMode::default(),
            zoom_out_to_follow: false,
            logarithmic_plot: false,
            fill_percent: 50,
            fill_symmetry: SoupSymmetry::default(),
            recent_files: Vec::new(),
            library_folders: Vec::new(),
            rule_folders: Vec::new(),
            stamps: DEFAULT_STAMPS.map(String::from).into(),
            lessons_done: BTreeSet::new(),
            bests: BTreeMap::new(),
            solutions: BTreeMap::new(),
            tries: BTreeMap::new(),
            discoveries: BTreeSet::new(),
            search_finds: BTreeSet::new(),
            script_folder: None,
            golly_folder: None,
            script_keys: Vec::new(),
            lent_theme: None,
            lent_grid: None,
        }
    }
}

impl Settings {
    /// Of each kind. This keeps the file small, whatever is run.
    pub const MAX_DISCOVERIES: usize = 1000;

    /// Whether an object is in the collection.
    pub fn has_found(&self, apgcode: &str) -> bool {
        self.discoveries.contains(apgcode) || self.search_finds.contains(apgcode)
    }

    /// A damaged file is set aside, and gives the defaults and a complaint.
    fn load(path: &Path) -> (Self, Option<String>) {
        let Ok(bytes) = files::read(path) else { return Default::default() };
        toml::from_slice(&bytes).map(|settings| (settings, None)).unwrap_or_else(|_| {
            let aside = path.with_extension("toml.damaged");
            let kept = files::rename(path, &aside)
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

    pub fn look(&self) -> Look {
        Look { theme: self.theme, colour: self.colour, is_plain: self.reduce_motion }
    }

    /// Shows another theme or grid until this is called again, without remembering them. The theme
    /// for colour blindness is never replaced.
    pub fn lend(&mut self, theme: Option<Theme>, grid: Option<bool>) {
        let theme = theme.filter(|_| self.theme != Theme::CLEAR);
        Lent::change(&mut self.lent_theme, &mut self.theme, theme);
        Lent::change(&mut self.lent_grid, &mut self.grid, grid);
    }

    fn as_chosen(&self) -> Cow<'_, Self> {
        let mut chosen = Cow::Borrowed(self);
        if self.lent_theme.is_some() || self.lent_grid.is_some() {
            chosen.to_mut().lend(None, None);
        }
        chosen
    }

    /// The colour of live cells.
    pub fn accent(&self) -> Color32 {
        style::colour(self.look().live())
    }

    pub fn stamp(&self, slot: usize) -> Source {
        match self.stamps.get(slot).map_or(DEFAULT_STAMPS[slot], String::as_str) {
            path if Path::new(path).has_root() => Source::File(path.into()),
            name => Source::Library(name.into()),
        }
    }

    /// A slot's stamp on a board of this rule, with its name if it is the rule's own. Those take the
    /// place of the first stamps, which are Life's, but never of one that the user has chosen.
    pub fn stamp_under(&self, rule: &Rule, slot: usize) -> Option<(Option<&'static str>, Source)> {
        let is_first = self.stamps.get(slot).is_none_or(|name| name == DEFAULT_STAMPS[slot]);
        match card_for(rule).filter(|card| is_first && !card.stamps.is_empty()) {
            Some(card) => card.stamp(slot).map(|(name, source)| (Some(name), source)),
            None => Some((None, self.stamp(slot))),
        }
    }

    /// Only a library pattern or a file can be remembered.
    pub fn set_stamp(&mut self, slot: usize, source: &Source) {
        let name = match source {
            Source::Library(name) => Some(name.clone()),
            other => other.path().and_then(lasting_name),
        };
        let missing = DEFAULT_STAMPS.iter().skip(self.stamps.len());
        self.stamps.extend(missing.map(ToString::to_string));
        if let Some(name) = name {
            self.stamps[slot] = name;
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        let Some(path) = lasting_name(path).map(PathBuf::from) else { return };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT);
    }
}

/// The settings are text, and a browser forgets the user's files, which have no root there.
fn lasting_name(path: &Path) -> Option<String> {
    files::absolute(path).ok().filter(|path| path.has_root())?.to_str().map(String::from)
}

#[derive(Resource)]
struct SettingsFile {
    path: Option<PathBuf>,
    /// The file's stamp, and this window's settings, as they were at the last merge.
    stamp: Option<crate::platform::Stamp>,
    settings: Settings,
    /// The colour and the theme last picked in the window.
    chosen: Look,
}

impl SettingsFile {
    /// Without what the command line chose.
    fn as_kept(&self, settings: &Settings) -> io::Result<toml::Table> {
        let kept =
            Settings { colour: self.chosen.colour, theme: self.chosen.theme, ..settings.clone() };
        toml::Table::try_from(kept).map_err(io::Error::other)
    }

    /// Writes what has changed here into the file, and gives what the file then holds.
    fn merge(&mut self, path: &Path, settings: &Settings) -> io::Result<Settings> {
        let base = self.as_kept(&self.settings)?;
        if settings.colour != self.settings.colour {
            self.chosen.colour = settings.colour;
        }
        if settings.theme != self.settings.theme {
            self.chosen.theme = settings.theme;
        }
        let ours = self.as_kept(settings)?;
        files::create_dir_all(path.parent().unwrap_or(path))?;
        files::exclusively(path, || {
            let stored = files::read(path)
                .ok()
                .and_then(|bytes| toml::from_slice::<toml::Table>(&bytes).ok());
            let stored = stored.filter(|stored| stored.clone().try_into::<Settings>().is_ok());
            let merged = merge::merge(&base, &ours, stored.unwrap_or_default());
            let joint: Settings = merged.clone().try_into().map_err(io::Error::other)?;
            if ours != base && joint.version <= VERSION {
                write_atomically(path, |out| out.write_all(merged.to_string().as_bytes()))?;
            }
            self.stamp = files::stamp(path);
            Ok(joint)
        })
    }
}

/// What other windows have collected is taken over. How they look is their own affair.
fn store(
    mut settings: ResMut<Settings>,
    mut file: ResMut<SettingsFile>,
    mut notices: ResMut<Notices>,
) {
    let Some(path) = file.path.clone() else { return };
    if *settings.as_chosen() == file.settings && files::stamp(&path) == file.stamp {
        return;
    }
    match file.merge(&path, &settings.as_chosen()) {
        Ok(Settings {
            mut recent_files,
            library_folders,
            rule_folders,
            stamps,
            lessons_done,
            bests,
            solutions,
            tries,
            discoveries,
            search_finds,
            script_keys,
            ..
        }) => {
            recent_files.truncate(MAX_RECENT);
            *settings = Settings {
                recent_files,
                library_folders,
                rule_folders,
                stamps,
                lessons_done,
                bests,
                solutions,
                tries,
                discoveries,
                search_finds,
                script_keys,
                ..settings.clone()
            };
            file.settings = settings.as_chosen().into_owned();
        }
        Err(error) => {
            notices.complain(format!(
                "Settings will not be kept: cannot write {}: {error}",
                path.display()
            ));
            file.path = None;
        }
    }
}
