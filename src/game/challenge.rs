//! The challenges of `assets/challenges.json`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::scene::{Area, Piece, Shape};
use crate::count::readable;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Challenge {
    /// It names the challenge in the settings, so it never changes.
    pub key: String,
    pub title: String,
    /// From 1 to 5.
    pub difficulty: usize,
    pub brief: String,
    pub hint: String,
    pub scene: Vec<Piece>,
    pub view: Area,
    /// The view once the board runs, if it needs more room.
    pub widens_to: Option<Area>,
    /// Where the player may put cells.
    pub zones: Vec<Area>,
    pub budget: Budget,
    pub goal: Goal,
    /// How long the goal has to be reached in, or to hold for.
    pub generations: u64,
    /// The generations in a step as the try is shown.
    pub step: u64,
    pub score: Score,
    pub solution: Vec<Piece>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Budget {
    Cells(u64),
    Stamps { count: u64, of: Shape },
}

impl Budget {
    pub fn limit(&self) -> u64 {
        let (Self::Cells(count) | Self::Stamps { count, .. }) = self;
        *count
    }

    /// Such as "2 gliders".
    pub fn describe(&self, count: u64) -> String {
        let unit = match self {
            Self::Cells(_) => "cell",
            Self::Stamps { of, .. } => &of.0,
        };
        format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    /// The whole board ends as the object with this apgcode.
    Becomes(String),
    /// The whole board ends as an oscillator of this period.
    Oscillates(u64),
    Vanishes,
    /// A cell is live here at some time.
    Reaches(Area),
    /// Nothing here ever changes.
    Guards(Area),
    /// The board takes at least this long to settle.
    Lasts(u64),
    Grows,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Score {
    FewestCells,
    Soonest,
    Longest,
}

impl Score {
    pub fn is_better(self, score: u64, than: u64) -> bool {
        if matches!(self, Self::Longest) { score > than } else { score < than }
    }

    pub fn describe(self, score: u64) -> String {
        let unit = if matches!(self, Self::FewestCells) { "cell" } else { "generation" };
        format!("{} {unit}{}", readable(&score), if score == 1 { "" } else { "s" })
    }

    pub fn aim(self) -> &'static str {
        match self {
            Self::FewestCells => "Fewer cells score better.",
            Self::Soonest => "Sooner scores better.",
            Self::Longest => "Longer scores better.",
        }
    }
}

pub(crate) fn challenges() -> &'static [Challenge] {
    static CHALLENGES: LazyLock<Vec<Challenge>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/challenges.json"))
            .expect("the embedded challenges are valid")
    });
    &CHALLENGES
}
