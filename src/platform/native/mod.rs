//! Linux, Windows and macOS.

mod atomic;
pub(crate) mod clock;
pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod tasks;
