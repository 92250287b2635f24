//! Asks the user for a file or a folder. A desktop and a browser each have their own way.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{FileChooser, answer_picker};
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::FileChooser;

pub(crate) struct Question {
    pub title: String,
    /// Where to start.
    pub folder: Option<PathBuf>,
    pub wanted: Wanted,
}

pub(crate) enum Wanted {
    File,
    Folder,
    /// With a suggestion.
    NewName(String),
}
