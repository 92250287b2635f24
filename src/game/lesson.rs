//! The lessons of `assets/lessons.json`.

use std::{sync::LazyLock, time::Duration};

use serde::Deserialize;

use super::scene::Figure;
use crate::workspace::{Area, Cell};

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
    pub scene: Vec<Figure>,
    pub view: Area,
    /// The view once the board runs, if it needs more room.
    pub widens_to: Option<Area>,
    /// Cells for the player to add.
    #[serde(default)]
    pub wanted: Vec<Figure>,
    /// The cells are handed over as one piece, and not drawn.
    #[serde(default)]
    pub by_stamp: bool,
    /// How far the board must then run.
    pub generations: u64,
    /// The label of a button that goes there at once.
    pub leap: Option<String>,
    /// The view then flies out from one cell to the whole pattern. Squares of at least this many
    /// pixels are lit, which must be small enough for several of a kind to be in sight.
    pub flight: Option<u8>,
    /// Whether each coming birth and death is marked.
    #[serde(default)]
    pub preview: bool,
    /// Cells whose fate the player is asked for, in turn, before the task.
    #[serde(default)]
    pub questions: Vec<Cell>,
    milliseconds: u64,
    pub step: u64,
}

/// What a text may have in braces, with its words for a mouse and keys, and for a finger. With a
/// capital in the braces, the words have one too.
const CONTROLS: [[&str; 3]; 5] = [
    ["step", "press Space or the ringed button", "tap the ringed button"],
    ["run", "press Enter or Simulate", "tap Simulate"],
    ["click", "click", "tap"],
    ["point", "point at", "hold a finger on"],
    ["drop", "click to drop it", "drag it and let go"],
];

/// A lesson's text, naming the controls that this device has.
pub(crate) fn for_device(text: &str, is_finger: bool) -> String {
    let capital = |words: &str| words[..1].to_uppercase() + &words[1..];
    CONTROLS.into_iter().fold(text.into(), |text: String, [name, keys, finger]| {
        let words = if is_finger { finger } else { keys };
        text.replace(&format!("{{{name}}}"), words)
            .replace(&format!("{{{}}}", capital(name)), &capital(words))
    })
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
