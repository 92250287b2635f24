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

use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{clock, files, memory, page, tasks};
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{clock, files, memory, tasks};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Where the program keeps its own files.
pub(crate) struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}
