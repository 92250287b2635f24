//! What Golly keeps from one script to the next: its options, colours, cursor and folders.

use std::{collections::BTreeMap, ops::RangeInclusive, path::PathBuf};

use super::{
    fault::{Result, refuse},
    folders::Folders,
};
use crate::picture::Rgb;

/// Those that are 0 or 1, and start at 0.
const SWITCHES_OFF: [&str; 16] = [
    "autofit",
    "fullscreen",
    "hyperspeed",
    "showallstates",
    "showcellborders",
    "showexact",
    "showhashinfo",
    "showicons",
    "showlayerbar",
    "showoverlay",
    "showtimeline",
    "smartscale",
    "swapcolors",
    "switchlayers",
    "syncviews",
    "tilelayers",
];
const SWITCHES_ON: [&str; 11] = [
    "restoreview",
    "savexrle",
    "showboldlines",
    "showeditbar",
    "showfiles",
    "showpopulation",
    "showprogress",
    "showscrollbars",
    "showstatusbar",
    "showtoolbar",
    "synccursors",
];
const AMOUNTS: [(&str, i64, RangeInclusive<i64>); 5] = [
    ("boldspacing", 10, 2..=1000),
    ("maxdelay", 2000, 0..=5000),
    ("mindelay", 250, 0..=5000),
    ("opacity", 50, 1..=100),
    ("showbuttons", 1, 0..=4),
];

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Cursor {
    #[default]
    Draw,
    Pick,
    Select,
    Move,
    ZoomIn,
    ZoomOut,
}

impl Cursor {
    pub(super) const NAMES: [(Self, &str); 6] = [
        (Self::Draw, "Draw"),
        (Self::Pick, "Pick"),
        (Self::Select, "Select"),
        (Self::Move, "Move"),
        (Self::ZoomIn, "Zoom In"),
        (Self::ZoomOut, "Zoom Out"),
    ];
}

#[derive(Clone)]
pub(crate) struct Preferences {
    /// These three are the window's own too.
    pub drawing_state: u8,
    pub shows_grid: bool,
    pub cursor: Cursor,
    /// Those that a script has set, and that are only remembered.
    options: BTreeMap<&'static str, i64>,
    pub(super) colours: BTreeMap<String, Rgb>,
    pub(super) folders: Folders,
}

impl Preferences {
    /// `data` is the program's own folder.
    pub fn new(data: Option<PathBuf>) -> Self {
        let (cursor, options, colours) = Default::default();
        let folders = Folders::new(data);
        Self { drawing_state: 1, shows_grid: true, cursor, options, colours, folders }
    }

    /// Names the folder that holds Golly's `Scripts`, in place of any that would be found.
    pub fn point_to_golly(&mut self, folder: Option<PathBuf>) {
        self.folders.chosen_golly = folder;
    }

    pub(super) fn option(&self, name: &str) -> Result<i64> {
        let (name, default, _) = definition(name)?;
        Ok(self.options.get(name).copied().unwrap_or(default))
    }

    pub(super) fn set_option(&mut self, name: &str, value: i64) -> Result<()> {
        let (name, _, range) = definition(name)?;
        let value = if range == (0..=1) { (value != 0).into() } else { value };
        self.options.insert(name, value.clamp(*range.start(), *range.end()));
        Ok(())
    }
}

fn definition(name: &str) -> Result<(&'static str, i64, RangeInclusive<i64>)> {
    let off = SWITCHES_OFF.into_iter().map(|name| (name, 0, 0..=1));
    let mut all = off.chain(SWITCHES_ON.map(|name| (name, 1, 0..=1))).chain(AMOUNTS);
    match all.find(|(known, ..)| *known == name) {
        Some(definition) => Ok(definition),
        None => refuse(format!("there is no option {name:?}")),
    }
}
