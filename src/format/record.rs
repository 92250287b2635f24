//! What a format has no place for, kept in comments that start `hashlife:`. Other programs show
//! them or pass over them.
//!
//! ```text
//! hashlife: rule = Sprout
//! hashlife: position = -4,10
//! hashlife: generation = 30
//! hashlife: | @RULE Sprout
//! ```
//!
//! `|` starts a line of the rule's file, and `+` continues a record that is too long for one line.

use std::io::{self, Write};

use super::notes::write_field;
use crate::rule::Rule;

pub(super) const LABEL: &str = "hashlife:";
const MAX_CHARACTERS: usize = 1900;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Rule,
    Position,
    Generation,
    RuleLine,
    Continuation,
}

impl Key {
    const ALL: [Self; 5] =
        [Self::Rule, Self::Position, Self::Generation, Self::RuleLine, Self::Continuation];

    fn text(self) -> &'static str {
        match self {
            Self::Rule => "rule =",
            Self::Position => "position =",
            Self::Generation => "generation =",
            Self::RuleLine => "|",
            Self::Continuation => "+",
        }
    }
}

/// `None` for an ordinary comment.
pub(super) fn parse(comment: &str) -> Option<(Key, &str)> {
    let rest = comment.strip_prefix(LABEL)?.trim_start();
    let value = |key: Key| rest.strip_prefix(key.text());
    let (key, value) = Key::ALL.into_iter().find_map(|key| Some((key, value(key)?)))?;
    Some((key, value.strip_prefix(' ').unwrap_or(value)))
}

/// `prefix` starts a comment.
pub(super) fn write(
    prefix: &str,
    mut key: Key,
    mut value: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    loop {
        let end = value.char_indices().nth(MAX_CHARACTERS).map_or(value.len(), |(at, _)| at);
        // Blanks at the end of a line are not kept, so they start the next.
        let length = Some(value[..end].trim_end().len()).filter(|&length| length > 0);
        let piece;
        (piece, value) = value.split_at(length.unwrap_or(end));
        write_field(&format!("{prefix}{LABEL} {} ", key.text()), piece, out)?;
        if value.trim_end().is_empty() {
            return Ok(());
        }
        key = Key::Continuation;
    }
}

/// The rule's file, if the pattern could not be opened without it.
pub(super) fn write_rule_file(prefix: &str, rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    let text = rule.travelling_file().map_or("", |file| file.text.trim_end());
    let mut lines = text.lines().flat_map(|line| line.split('\r'));
    lines.try_for_each(|line| write(prefix, Key::RuleLine, line, out))
}
