//! The chapters of `assets/campaign.toml`, and their puzzles in `assets/puzzles`.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::Puzzle;
use crate::source::puzzle::SUFFIX;

pub(super) static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/puzzles");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub title: String,
    pub summary: String,
    /// Its levels are off the main path.
    #[serde(default)]
    pub extra: bool,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Level {
    /// Its file's name. The settings know it by that, so it never changes.
    pub key: String,
    pub puzzle: Arc<Puzzle>,
}

impl TryFrom<String> for Level {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let file = FILES.get_file(format!("{key}.{SUFFIX}"));
        let text =
            file.and_then(|file| file.contents_utf8()).ok_or(format!("no file for {key}"))?;
        let puzzle = Puzzle::parse(text).map_err(|fault| format!("{key}: {fault}"))?.into();
        Ok(Self { key, puzzle })
    }
}

impl Level {
    /// The first part in its tray that is still to be won, with the level that gives it.
    pub fn missing_part(&self, is_won: impl Fn(&str) -> bool) -> Option<(&str, &'static Level)> {
        let mut parts = self.puzzle.tray.keys().filter(|_| !is_won(&self.key));
        parts.find_map(|part| {
            let giver = levels().find(|level| level.puzzle.reward.as_ref() == Some(part))?;
            (!is_won(&giver.key)).then_some((part.as_str(), giver))
        })
    }
}

pub(crate) fn chapters() -> &'static [Chapter] {
    #[derive(Deserialize)]
    struct Campaign {
        chapter: Vec<Chapter>,
    }
    static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/campaign.toml"))
            .expect("the embedded campaign is valid")
    });
    &CAMPAIGN.chapter
}

/// In order.
pub(crate) fn levels() -> impl Iterator<Item = &'static Level> + Clone {
    chapters().iter().flat_map(|chapter| &chapter.levels)
}

pub(crate) fn level(key: &str) -> Option<&'static Level> {
    levels().find(|level| level.key == key)
}
