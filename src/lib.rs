//! Conway's Game of Life on an unbounded plane, at any size and any generation.
//!
//! A [`Universe`] holds patterns within a memory budget. A [`Pattern`] is an immutable handle that
//! can be edited, advanced and measured. A [`Document`] reads and writes pattern files.
//! [`identify`] says what a pattern does, and [`census`] what it leaves.
//!
//! ```
//! use hashlife::{Document, Format, Point, Universe};
//!
//! let universe = Universe::new()?;
//! let mut document = Document::from_library(&universe, "r-pentomino")?;
//! document.pattern = document.pattern.translate(&Point::new(100, 0))?.advance(1103u32)?;
//! assert_eq!(document.pattern.population(), 116u32.into());
//!
//! let mut rle = Vec::new();
//! document.write(Format::Rle, &mut rle)?;
//! assert!(rle.starts_with(b"#CXRLE Pos=-140,-258 Gen=1103"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Depend on the crate with `default-features = false` to leave Bevy out.

#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        reason = "a browser has no use for what only the commands need"
    )
)]

mod analysis;
#[cfg(feature = "console")]
mod app;
#[cfg(not(target_family = "wasm"))]
mod batch;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod count;
mod engine;
mod format;
#[cfg(any(feature = "window", test))]
mod game;
mod library;
mod picture;
mod platform;
mod rule;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "only the window shows a script's work")
)]
mod script;
mod search;
mod source;
mod workspace;

pub use analysis::{
    Anatomy, Behaviour, Census, CensusError, Cycle, Emitter, Identity, Tally, census, identify,
};
#[cfg(all(target_family = "wasm", feature = "window"))]
#[doc(hidden)]
pub use app::window::host::main;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;
pub use engine::{
    CellRun, Control, Error, Kernel, Method, Options, Pattern, Point, Raster, Rect, Runner, Soup,
    Universe, Viewport,
};
pub use format::{Document, Format, LoadError, LoadOptions, Notes, SaveError};
pub use num_bigint::{BigInt, BigUint};
pub use rule::{Rule, RuleError, Symmetry};
