//! The subcommands, which need no display and no Bevy.

pub(crate) mod census;
mod failure;
pub(crate) mod identify;
pub(crate) mod patterns;
mod progress;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod script;

pub(crate) use failure::{Failure, printable, warn};

/// How a subcommand prints its result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Style {
    Text,
    /// One object a line. Numbers that can pass 2^53 are strings.
    Json,
}

/// Prints one JSON object as a line.
fn print_json(out: &mut impl std::io::Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}
