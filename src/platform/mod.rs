//! What differs between a native program and a page in a browser. Both halves have the same
//! modules, with the same items.

#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, unused_imports, reason = "much is the window's")
)]

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::{path::PathBuf, time::Duration};

#[cfg(target_family = "wasm")]
pub(crate) use browser::{clock, files, memory, page, tasks};
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{clock, files, memory, tasks};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether Cmd stands for Ctrl.
pub(crate) fn is_apple() -> bool {
    #[cfg(target_family = "wasm")]
    return page::is_apple();
    #[cfg(not(target_family = "wasm"))]
    cfg!(target_os = "macos")
}

/// Tells one content of a file from another, without reading it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stamp {
    /// When it was last changed, since 1970.
    changed: Duration,
    bytes: u64,
}

/// Where the program keeps its own files.
pub(crate) struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}
