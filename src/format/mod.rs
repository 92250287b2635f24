//! Pattern files. Every reader streams, and tells the format by content.

pub(crate) mod apgcode;
mod atomic;
mod below;
mod decode;
mod error;
mod find;
mod frame;
mod header;
mod life;
mod lines;
mod macrocell;
mod markup;
mod notes;
mod plaintext;
mod rle;
mod rule_choice;
mod save;
mod shape;
#[cfg(test)]
mod tests;

use std::{
    io::Read,
    path::{Path, PathBuf},
};

pub(crate) use atomic::{check_destination, write_atomically};
use error::Fault;
pub use error::{LoadError, SaveError};
pub use frame::Format;
#[cfg(feature = "window")]
pub(crate) use frame::is_gzipped;
use header::Header;
use lines::Lines;
pub use notes::Notes;
use shape::Kind;

use crate::{
    engine::{Control, Pattern, Point, Universe},
    rule::Rule,
};

/// The most bytes that a file may hold once decompressed.
const MAX_BYTES: u64 = 1 << 30;
/// The most digits that a number may have.
pub(crate) const MAX_DIGITS: usize = 400;

/// A pattern with the words that go with it in a file.
///
/// ```
/// use hashlife::{Document, Format, LoadOptions, Universe};
///
/// let text = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";
/// let glider = Document::read(&Universe::new()?, text.as_bytes(), "a post", &LoadOptions::default())?;
/// let mut cells = Vec::new();
/// glider.write(Format::Plaintext, &mut cells)?;
/// assert_eq!(cells, b"!Name: Glider\n.O\n..O\nOOO\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// The cells, rule and generation.
    pub pattern: Pattern,
    /// The name, author and comments.
    pub notes: Notes,
    /// What was doubtful about the file that this was read from.
    pub warnings: Vec<String>,
}

/// How to read a pattern.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Overrides the file's rule.
    pub rule: Option<Rule>,
    /// The name that `rule` was asked for by, or would have been, in case the file embeds it.
    pub(crate) rule_name: Option<String>,
    /// Searched for `.rule` files before the pattern's own folder and the usual ones.
    pub rule_folders: Vec<PathBuf>,
    /// A Life 1.05 file keeps its coordinates, and its corner does not move to (16, 16).
    pub keep_position: bool,
    /// Can stop the reading.
    pub control: Control,
}

impl Document {
    /// A pattern with no notes.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, notes: Notes::default(), warnings: Vec::new() }
    }

    /// Reads a file in any supported format, gzipped or not.
    pub fn load(
        universe: &Universe,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, LoadError> {
        let origin = path.as_ref().display().to_string();
        let file =
            decode::open(path.as_ref()).map_err(|error| Fault::from(error).in_file(&origin))?;
        read(universe, file, Some(path.as_ref()), options).map_err(|fault| fault.in_file(&origin))
    }

    /// As [`load`](Self::load), from any reader. `origin` names it in errors.
    pub fn read(
        universe: &Universe,
        input: impl Read,
        origin: &str,
        options: &LoadOptions,
    ) -> Result<Self, LoadError> {
        read(universe, input, None, options).map_err(|fault| fault.in_file(origin))
    }
}

fn read(
    universe: &Universe,
    input: impl Read,
    path: Option<&Path>,
    options: &LoadOptions,
) -> Result<Document, Fault> {
    let mut lines = Lines::new(decode::text_of(input)?, &options.control);
    let mut header = Header::new(options);
    let kind = find::find(&mut lines, &mut header)?;
    let pattern = match kind {
        Kind::Rle => rle::read(universe, &mut lines, &mut header),
        Kind::Macrocell => macrocell::read(universe, &options.control, &mut lines, &mut header),
        Kind::Plaintext => plaintext::read(universe, &mut lines, &mut header),
        Kind::Life105 => life::read_105(universe, &mut lines, &mut header),
        Kind::Life106 => life::read_106(universe, &mut lines, &mut header),
        Kind::Apgcode => apgcode::read(universe, &mut lines),
    };
    let pattern = pattern
        .and_then(|pattern| below::read(kind, &mut lines, &mut header).map(|()| pattern))
        .map_err(|fault| fault.on_line(lines.number()))?;
    header.warn_of_unstated_rule();
    let offset = match (kind, pattern.bounds()) {
        (Kind::Life105, Some(bounds)) if !options.keep_position => {
            &Point::new(16, 16) - bounds.min()
        }
        (Kind::Rle | Kind::Plaintext | Kind::Apgcode, _) => {
            header.corner.take().unwrap_or_default()
        }
        _ => Point::default(),
    };
    let rule = header.rule.resolve(universe, path, options)?;
    let pattern =
        pattern.translate(&offset)?.numbered_for(rule).with_generation(header.generation)?;
    Ok(Document { pattern, notes: header.notes, warnings: header.warnings })
}
