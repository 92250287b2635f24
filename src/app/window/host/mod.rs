//! What the window runs in: a desktop or a browser. Each starts it, and chooses files its own way.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub use browser::main;
#[cfg(target_family = "wasm")]
pub(super) use browser::{FileChooser, is_apple};
#[cfg(not(target_family = "wasm"))]
pub(super) use desktop::{FileChooser, is_apple};
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{has_display, run};

/// What a `FileChooser` asks the user for.
pub(super) struct Question {
    pub title: String,
    /// Where to start.
    pub folder: Option<PathBuf>,
    pub wanted: Wanted,
}

pub(super) enum Wanted {
    File,
    Folder,
    /// With a suggestion.
    NewName(String),
}
