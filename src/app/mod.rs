//! The Bevy applications: one simulation plugin, and the two front-ends that share it.

// Bevy's systems take their parameters by value, and as many as they need.
#![allow(clippy::too_many_arguments)]

#[cfg(not(target_family = "wasm"))]
pub(crate) mod console;

mod simulation;

#[cfg(feature = "window")]
pub(crate) mod window;

use std::{io, path::PathBuf, time::Duration};

use num_bigint::BigUint;

use crate::{
    engine::Control,
    format::Document,
    picture::{Colour, Theme},
    source::Source,
};

/// What the command line asked a front-end to show.
pub(crate) struct Launch {
    pub document: Document,
    /// `None` for the default pattern.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "it is for the recent files"))]
    pub source: Option<Source>,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "the console opens no more files")
    )]
    pub rule_folders: Vec<PathBuf>,
    pub frames: Option<BigUint>,
    pub interval: Duration,
    pub step: BigUint,
    pub size: Option<[u16; 2]>,
    pub colour: Option<Colour>,
    pub theme: Option<Theme>,
    /// No pattern or run was asked for.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "the console has no title"))]
    pub shows_title: bool,
    /// A puzzle's file, to be played at once, or a script's, to be offered.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "the console has no puzzles"))]
    pub to_open: Option<Source>,
    /// It is a frame on someone else's page.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "the console is on no page"))]
    pub is_embedded: bool,
    /// Cancelled when a signal asks the program to end.
    pub interrupt: Control,
}

impl Launch {
    pub const DEFAULT_INTERVAL: Duration = Duration::from_millis(80);
}

/// Why a front-end ended early.
#[derive(Debug)]
pub(crate) enum Abort {
    Interrupted,
    Output(io::Error),
    Failed(String),
}
