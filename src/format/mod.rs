//! Pattern files. Every reader streams, and tells the format by content.

mod alphabet;
pub(crate) mod apgcode;
mod below;
mod bundle;
mod clip;
mod decode;
mod enclosed;
mod error;
mod find;
mod frame;
mod header;
mod life;
mod lines;
mod macrocell;
mod markup;
mod mcell;
mod notes;
mod placement;
mod plaintext;
mod prose;
mod record;
mod rle;
mod rule_choice;
mod save;
mod shape;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod viewer;

use std::{
    io::{BufReader, Cursor, Read, Seek},
    path::{Path, PathBuf},
};

pub(crate) use clip::Bounding;
use error::Fault;
pub use error::{LoadError, SaveError};
pub use frame::Format;
#[cfg(feature = "window")]
pub(crate) use frame::is_gzipped;
use header::Header;
use lines::Lines;
pub use notes::Notes;
pub(crate) use placement::place_soup;
use shape::Kind;

use crate::{
    engine::{Control, Pattern, Universe},
    platform::files,
    rule::{Rule, RuleFile, RuleSearch},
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
    /// What that file holds, and a save over it would drop, in words.
    pub(crate) left_out: Vec<String>,
    pub(crate) bounding: Bounding,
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
    /// Which pattern of a zip to open. [`LoadError::entries`] lists those that there are.
    pub entry: Option<String>,
    /// A LifeViewer script, between `[[` and `]]`, is only a comment.
    pub ignores_viewer_script: bool,
    /// Can stop the reading.
    pub control: Control,
    /// Rule files, each with its name, that serve a pattern which does not hold its own.
    pub(crate) rule_files: Vec<(String, RuleFile)>,
    /// Where the window's copies of rule files are, if not in the usual place.
    pub(crate) rule_copies: Option<PathBuf>,
    pub(crate) prefers_rule_copies: bool,
    /// Cells that a bounded grid has no room for are kept, for a caller that is about to move them.
    pub(crate) keeps_overflow: bool,
}

impl LoadOptions {
    /// Where a rule is looked for, if the file at `path` names it.
    pub(crate) fn search(&self, path: Option<&Path>, universe: &Universe) -> RuleSearch {
        let mut search = RuleSearch::new(&self.rule_folders, path, universe.memory_budget())
            .with_copies_in(self.rule_copies.as_deref());
        (search.enclosed, search.prefers_copies) =
            (self.rule_files.clone(), self.prefers_rule_copies);
        search
    }
}

impl Document {
    /// A pattern with no notes.
    pub fn new(pattern: Pattern) -> Self {
        let (notes, warnings, left_out, bounding) = Default::default();
        Self { pattern, notes, warnings, left_out, bounding }
    }

    /// Reads a file in any supported format, gzipped or not, or the pattern in a zip.
    pub fn load(
        universe: &Universe,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, LoadError> {
        let path = path.as_ref();
        load(universe, path, options).map_err(|fault| fault.in_file(&path.display().to_string()))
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

fn load(universe: &Universe, path: &Path, options: &LoadOptions) -> Result<Document, Fault> {
    let mut file = decode::open(path)?;
    if files::length(&file)?.is_some() {
        let is_zip = bundle::is_zip(&decode::peek(&mut file)?.0);
        file.rewind()?;
        if is_zip {
            return bundle::read(universe, BufReader::new(file), Some(path), options);
        }
    }
    read(universe, file, Some(path), options)
}

fn read(
    universe: &Universe,
    input: impl Read,
    path: Option<&Path>,
    options: &LoadOptions,
) -> Result<Document, Fault> {
    let (start, input) = decode::peek(input)?;
    if bundle::is_zip(&start) {
        return bundle::read(universe, Cursor::new(decode::zip_of(input)?), path, options);
    }
    if options.entry.is_some() {
        return Err(Fault::new("it is not a zip, so it has no entries to choose from"));
    }
    Draft::read(universe, decode::text_of(input)?, options)?.finish(path, options)
}

/// A file that has been read, but whose rule has not been looked for.
struct Draft {
    kind: Kind,
    cells: Pattern,
    header: Header,
}

impl Draft {
    fn read(
        universe: &Universe,
        text: Box<dyn Read + '_>,
        options: &LoadOptions,
    ) -> Result<Self, Fault> {
        let mut lines = Lines::new(text, &options.control);
        let mut header = Header::new(universe, options);
        let kind = find::find(&mut lines, &mut header)?;
        header.expect_rule()?;
        let cells = match kind {
            Kind::Rle => rle::read(universe, &mut lines, &mut header),
            Kind::Macrocell => macrocell::read(universe, &options.control, &mut lines, &mut header),
            Kind::Plaintext => plaintext::read(universe, &mut lines, &mut header),
            Kind::Life105 => life::read_105(universe, &mut lines, &mut header),
            Kind::Life106 => life::read_106(universe, &mut lines, &mut header),
            Kind::MCell => mcell::read(universe, &mut lines, &mut header),
            Kind::Apgcode => apgcode::read(universe, &mut lines, options.rule.as_ref()),
        };
        let cells = cells
            .and_then(|cells| below::read(kind, &mut lines, &mut header).map(|()| cells))
            .map_err(|fault| fault.on_line(lines.number()))?;
        header.conclude()?;
        Ok(Self { kind, cells, header })
    }

    /// `path` is that of the file, or of its zip.
    fn finish(self, path: Option<&Path>, options: &LoadOptions) -> Result<Document, Fault> {
        let Self { kind, cells, mut header } = self;
        let rule = std::mem::take(&mut header.rule);
        header.left_out.extend(rule.unused_files());
        let mut cells = rule.apply(cells, path, options, &mut header.warnings)?;
        if kind == Kind::Rle {
            let rule = cells.rule().as_in_rle_of(&header.generation);
            cells = cells.numbered_for(rule);
        }
        let format = path.and_then(Format::of_path).filter(|&format| !kind.is_written_as(format));
        header.left_out.extend(
            format.map(|format| format!("its format: it is {kind}, and would become {format}")),
        );
        let script = viewer::Opening::of(&header.notes, options)?;
        if let Some((soup, size)) = script.as_ref().map(|it| it.soup(&cells)).transpose()?.flatten()
        {
            (cells, header.claimed_size, header.written_size) = (soup, size.clone(), size);
        }
        let offset = script.as_ref().map(viewer::Opening::offset).unwrap_or_default();
        let (pattern, layout) = placement::place(cells, kind, &offset, &mut header, options)?;
        let mut pattern = pattern.with_generation(header.generation.clone())?;
        if let Some(script) = script {
            pattern = script.finish(pattern, &layout, &mut header, options)?;
        }
        Ok(Document {
            notes: header.notes,
            warnings: header.warnings,
            left_out: header.left_out,
            ..Document::new(pattern)
        })
    }
}
