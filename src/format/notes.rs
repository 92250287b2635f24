//! The words in a pattern file.

use std::io::{self, Write};

/// Golly splits a much longer line, and would read the rest of it as cells.
const MAX_WRITTEN_CHARACTERS: usize = 2000;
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
            // Indented, a comment cannot be taken for a label that is absent.
            let poses_as = |label, field: &Option<_>| field.is_none() && line.starts_with(label);
            let escape = poses_as(NAME_LABEL, &self.name) || poses_as(AUTHOR_LABEL, &self.author);
            write_field(prefix, &format!("{}{line}", if escape { " " } else { "" }), out)?;
        }
        Ok(())
    }

    /// The comments, with none holding a line break or too long to write.
    pub(super) fn comment_lines(&self) -> impl Iterator<Item = String> {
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

/// Writes exactly one line, whatever `text` holds.
pub(super) fn write_field(prefix: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    let harmless = |c: char| if c.is_control() && c != '\t' { ' ' } else { c };
    let line: String =
        prefix.chars().chain(text.chars().take(MAX_WRITTEN_CHARACTERS + 1).map(harmless)).collect();
    writeln!(out, "{}", line.trim_end())
}
