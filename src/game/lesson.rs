//! The lessons of `assets/lessons.json`.

use std::{sync::LazyLock, time::Duration};

use serde::Deserialize;

use super::scene::{Area, Piece};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    /// It names the lesson in the settings, so it never changes.
    pub key: String,
    pub title: String,
    pub summary: String,
    pub steps: Vec<Step>,
}

/// Each step has a board of its own, so nothing that the player did before can spoil it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub text: String,
    /// What to do.
    pub task: String,
    /// What to notice once it is done.
    pub after: String,
    #[serde(default)]
    pub scene: Vec<Piece>,
    pub view: Area,
    /// The view once the board runs, if it needs more room.
    pub widens_to: Option<Area>,
    /// Cells for the player to add.
    #[serde(default)]
    pub wanted: Vec<Piece>,
    /// The cells are handed over as one piece, and not drawn.
    #[serde(default)]
    pub by_stamp: bool,
    /// How far the board must then run.
    pub generations: u64,
    /// The label of a button that goes there at once.
    pub leap: Option<String>,
    /// Whether the view then shows the whole pattern.
    #[serde(default)]
    pub fits: bool,
    #[serde(default)]
    pub preview: bool,
    milliseconds: u64,
    pub step: u64,
}

impl Step {
    pub fn interval(&self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }
}

pub(crate) fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/lessons.json"))
            .expect("the embedded lessons are valid")
    });
    &LESSONS
}
