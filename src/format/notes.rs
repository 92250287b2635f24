//! The words in a pattern file.

use std::{
    fmt,
    io::{self, Write},
    sync::Arc,
};

use super::{record, viewer::Anchor};
use crate::engine::Reservation;

/// Golly splits a much longer line, and would read the rest of it as cells.
pub(super) const MAX_WRITTEN_CHARACTERS: usize = 2000;
/// The most memory that a file's comments may take.
pub(super) const MAX_COMMENT_BYTES: usize = 32 << 20;
pub(super) const NAME_LABEL: &str = "Name: ";
pub(super) const AUTHOR_LABEL: &str = "Author: ";

/// What a file says about its pattern.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Notes {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// A line each.
    pub comments: Vec<String>,
    /// `None` if any script in the comments is only a comment.
    pub(crate) anchor: Option<Anchor>,
    pub(crate) charge: Charge,
}

/// The share of the memory budget that pays for a file's comments, while any copy of them is kept.
#[derive(Clone, Default)]
pub(crate) struct Charge {
    pub(super) _reservation: Option<Arc<Reservation>>,
}

impl PartialEq for Charge {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Charge {}

impl fmt::Debug for Charge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Notes {
    /// For formats that have only comments, where the name and the author are labelled ones.
    pub(super) fn write_labelled(&self, prefix: &str, out: &mut impl Write) -> io::Result<()> {
        for (label, text) in [(NAME_LABEL, &self.name), (AUTHOR_LABEL, &self.author)] {
            if let Some(text) = text {
                write_field(&format!("{prefix}{label}"), text, out)?;
            }
        }
        for line in self.comment_lines() {
            // Indented, a comment cannot be taken for a label that is absent, or for a record.
            let poses_as = |label, field: &Option<_>| field.is_none() && line.starts_with(label);
            let escape = poses_as(NAME_LABEL, &self.name)
                || poses_as(AUTHOR_LABEL, &self.author)
                || line.starts_with(record::LABEL);
            write_field(prefix, &format!("{}{line}", if escape { " " } else { "" }), out)?;
        }
        Ok(())
    }

    /// The comments as they are written, as far as they can be read back.
    pub(super) fn comment_lines(&self) -> impl Iterator<Item = String> {
        let mut bytes = 0;
        self.split_comments().take_while(move |line| {
            bytes += cost_of_comment(line);
            bytes <= MAX_COMMENT_BYTES
        })
    }

    pub(super) fn passes_limit(&self) -> bool {
        self.split_comments().map(|line| cost_of_comment(&line)).sum::<usize>() > MAX_COMMENT_BYTES
    }

    /// The comments, with none holding a line break or too long to write.
    fn split_comments(&self) -> impl Iterator<Item = String> {
        let lines = self.comments.iter().flat_map(|comment| comment.split('\n'));
        lines.flat_map(|line| {
            let characters: Vec<char> = line.chars().collect();
            let mut pieces: Vec<String> =
                characters.chunks(MAX_WRITTEN_CHARACTERS).map(String::from_iter).collect();
            pieces.resize(pieces.len().max(1), String::new());
            pieces
        })
    }
}

/// What a comment counts towards the limit. Writing it in several lines, or indenting it so that it
/// is not taken for a label, adds nothing.
pub(super) fn cost_of_comment(text: &str) -> usize {
    let text = text.strip_prefix(' ').unwrap_or(text);
    let lines = text.chars().count().div_ceil(MAX_WRITTEN_CHARACTERS).max(1);
    text.len() + lines * 2 * size_of::<String>()
}

/// Writes exactly one line, whatever `text` holds.
pub(super) fn write_field(prefix: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    let harmless = |c: char| if c.is_control() && c != '\t' { ' ' } else { c };
    let line: String =
        prefix.chars().chain(text.chars().take(MAX_WRITTEN_CHARACTERS + 1).map(harmless)).collect();
    writeln!(out, "{}", line.trim_end())
}
