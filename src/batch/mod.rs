//! The subcommands, which need no display and no Bevy.

pub(crate) mod census;
mod failure;
pub(crate) mod identify;
pub(crate) mod patterns;
mod progress;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod script;
pub(crate) mod search;

pub(crate) use failure::{Failure, printable, warn};

/// How a subcommand prints its result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Style {
    Text,
    /// One object a line. Numbers that can pass 2^53 are strings.
    Json,
}

/// Which of several patterns a report is about. With only one it is nothing.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Heading<'a>(pub Option<&'a str>);

impl Heading<'_> {
    fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// What a line of text starts with.
    fn prefix(self) -> String {
        self.0.map(|name| format!("{}: ", printable(name))).unwrap_or_default()
    }
}

/// Prints one JSON object as a line.
fn print_json(out: &mut impl std::io::Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(value)?)
}
