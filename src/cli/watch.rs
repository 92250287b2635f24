//! Watching a pattern: its arguments, and the choice of front-end.

use std::time::Duration;

use clap::{Args, ValueEnum};

use super::{
    input::{EngineArgs, PatternArgs},
    values::{self, Count},
};
use crate::{
    batch::Failure,
    picture::{Colour, Theme},
};

#[derive(Args)]
pub(super) struct WatchArgs {
    /// Console: frames to draw (default 120). Window: generations to run before pausing
    #[arg(long, value_name = "N", value_parser = values::count)]
    frames: Option<Count>,
    /// Milliseconds between frames [default: 80]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds)]
    sleep: Option<Duration>,
    /// Generations a frame [default: 1]
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    step: Option<Count>,
    /// The view, in characters for the console and in pixels for the window
    #[arg(long, value_name = "WxH", value_parser = values::view_size)]
    size: Option<[u16; 2]>,
    /// Shows the pattern in the terminal, or as plain text when piped
    #[arg(long, visible_alias = "headless", conflicts_with = "window")]
    console: bool,
    /// Shows the pattern in a window
    #[arg(long)]
    window: bool,
    /// How a terminal draws cells; piped output is always ASCII
    #[arg(long, value_enum, default_value_t)]
    style: StyleName,
    /// The colour of live cells
    #[arg(long, alias = "color", value_name = "NAME")]
    colour: Option<Colour>,
    /// neon, classic, ember, ocean, aurora, paper or clear [default: neon, or the window's setting]
    #[arg(long, value_name = "NAME")]
    theme: Option<Theme>,
    #[command(flatten)]
    pattern: PatternArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum StyleName {
    #[default]
    Ascii,
    #[value(aliases = ["half", "halfblock", "half-blocks", "blocks"])]
    HalfBlock,
    Braille,
}

#[cfg(not(feature = "window"))]
fn not_built(front_end: &str, flags: &str) -> Failure {
    Failure::new(format!(
        "this build has no {front_end}: to get it, install again with `cargo install --locked --path .{flags}`. `hashlife run` needs none"
    ))
}

impl WatchArgs {
    #[cfg(not(feature = "console"))]
    pub fn execute(self, _: &EngineArgs) -> Result<(), Failure> {
        self.pattern.source()?;
        Err(match self.console {
            true => not_built("console", " --no-default-features --features console"),
            false => not_built("window", ""),
        })
    }

    #[cfg(feature = "console")]
    pub fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        use crate::{
            app::{self, Launch, console::Glyphs},
            batch::warn,
            source::Source,
        };

        let source = self.pattern.source()?;
        #[cfg(feature = "window")]
        let has_window = self.window || (!self.console && app::window::host::has_display());
        #[cfg(not(feature = "window"))]
        let has_window = false;
        let is_no_pattern = |source: &Source| source.is_puzzle_file() || source.is_script();
        let to_open = source.clone().filter(|source| has_window && is_no_pattern(source));
        let source = source.filter(|_| to_open.is_none());
        let is_default = source.is_none();
        let source = source.unwrap_or_else(|| Source::Library("glider".into()));
        let has_run_flag = self.frames.is_some()
            || self.sleep.is_some()
            || self.step.is_some()
            || self.pattern.has_rule()
            || self.pattern.arrangement.is_given();
        let launch = Launch {
            frames: self.frames.as_ref().map(Count::get).transpose()?,
            step: self.step.as_ref().map_or(Ok(1u8.into()), Count::get)?,
            document: self.pattern.load_from(&source, engine)?,
            // Save must not put an arrangement in the place of its file.
            source: (!is_default && !self.pattern.arrangement.is_given()).then_some(source),
            rule_folders: self.pattern.rules.clone(),
            interval: self.sleep.unwrap_or(Launch::DEFAULT_INTERVAL),
            size: self.size,
            colour: self.colour,
            theme: self.theme,
            shows_title: is_default && !has_run_flag && to_open.is_none(),
            to_open,
            is_embedded: false,
            interrupt: super::interrupt::graceful().clone(),
        };
        #[cfg(feature = "window")]
        if has_window {
            return ending(app::window::host::run(launch));
        }
        #[cfg(not(feature = "window"))]
        if self.window {
            return Err(not_built("window", ""));
        }
        if !self.console {
            let reason = if cfg!(feature = "window") {
                "there is no display"
            } else {
                "this build has no window"
            };
            warn(format!("{reason}, so this runs in the console"));
        }
        let glyphs = match self.style {
            StyleName::Ascii => Glyphs::Ascii,
            StyleName::HalfBlock => Glyphs::HalfBlock,
            StyleName::Braille => Glyphs::Braille,
        };
        ending(app::console::run(launch, glyphs))
    }
}

#[cfg(feature = "console")]
fn ending(outcome: Result<(), crate::app::Abort>) -> Result<(), Failure> {
    use crate::app::Abort;

    outcome.map_err(|abort| match abort {
        Abort::Interrupted => Failure::Interrupted,
        Abort::Output(error) => error.into(),
        Abort::Failed(message) => Failure::Message(message),
    })
}
