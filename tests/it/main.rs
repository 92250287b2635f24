//! Tests of the program from outside. They share one binary, since each would link Bevy again.

mod collection;
mod commands;
#[cfg(feature = "console")]
mod console;
mod defaults;
mod faults;
mod golly;
mod layers;
mod program;
#[path = "../released/api.rs"]
mod released;
mod scripts;
mod search;
#[cfg(feature = "window")]
mod window;
