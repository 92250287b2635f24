//! LifeViewer's scripts, which stand between `[[` and `]]` in a pattern's comments. They are data,
//! and run nothing.
//!
//! The commands that change cells are carried out, or handed to the pattern, as a file is opened,
//! and leave its comments. The rest stay there, and are read as a [`Show`] when one is wanted. A save
//! writes both afresh for its own corner and generation, unless the comments still hold as they are.

mod cells;
mod parse;
mod show;
mod soup;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::{borrow::Cow, io};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
#[cfg(feature = "window")]
pub(crate) use parse::{MAX_ITEMS, MAX_TEXT_CHARACTERS};
pub(crate) use show::{Alignment, Annotation, Arrival, Figure, Place, Scene, Show, Speed, Style};
use write::ScriptWriter;

use super::{Fault, LoadOptions, Notes, notes::MAX_WRITTEN_CHARACTERS};
use crate::{
    engine::{Pattern, Point},
    rule::Rule,
};

/// A script of more words is refused before it is parsed.
const MAX_TOKENS: usize = 2_000_000;

/// Where and when on the plane a script's numbers start.
#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct Anchor {
    /// Of annotations.
    origin: Point,
    /// Of the view, counted from `origin`.
    centre: Place,
    paste_origin: Point,
    start: BigUint,
}

// `centre` is a whole number of cells.
impl Eq for Anchor {}

/// How a file lays out its cells.
#[derive(Default)]
pub(super) struct Layout {
    /// Where on the plane its first cell is.
    pub corner: Point,
    /// Where the file says that cell is.
    pub position: Point,
    /// Of its rectangle, as it is written.
    pub size: Point,
    /// LifeViewer moves an RLE pattern to suit its rule's blocks or triangles.
    pub is_rle: bool,
}

pub(crate) fn place_of(point: &Point) -> Place {
    [&point.x, &point.y].map(|line| line.to_f64().unwrap_or(0.0).clamp(-1e300, 1e300))
}

impl Anchor {
    fn new(layout: &Layout, rule: &Rule, generation: &BigUint) -> Self {
        let (half, start) =
            (Point::new(&layout.size.x / 2, &layout.size.y / 2), generation.clone());
        if rule.bounded_grid().is_some() {
            // LifeViewer's Margolus grid lies a cell left of Golly's, and a cell above.
            let origin = Point::new(u8::from(rule.is_margolus()), u8::from(rule.is_margolus()));
            return Self { paste_origin: &origin - &half, origin, centre: [0.0; 2], start };
        }
        let nudge = |line: BigInt| match (layout.is_rle && rule.depends_on_place(), line.is_even())
        {
            (true, true) if rule.is_margolus() => -1,
            (true, false) if !rule.is_margolus() => 1,
            _ => 0,
        };
        let Point { x, y } = &layout.position - &half;
        let origin = &(&layout.corner - &layout.position) - &Point::new(nudge(x), nudge(y));
        Self { paste_origin: origin.clone(), origin, centre: place_of(&half), start }
    }
}

/// The script of a file that is being opened.
pub(super) struct Opening {
    cells: cells::CellScript,
    changes_cells: bool,
}

impl Opening {
    /// `None` if there is no script, or it is not wanted.
    pub fn of(notes: &Notes, options: &LoadOptions) -> Result<Option<Self>, Fault> {
        if options.ignores_viewer_script || !tokens::has_script(&notes.comments) {
            return Ok(None);
        }
        let words = notes.comments.iter().flat_map(|line| line.split_whitespace());
        if words.take(MAX_TOKENS + 1).count() > MAX_TOKENS {
            return Err(Fault::script(format!("it passes the limit of {MAX_TOKENS} words")));
        }
        let script = parse::parse(&tokens::part(&notes.comments).tokens, [0.0; 2]);
        let changes_cells = !script.show.cell_commands.is_empty();
        match script.fault {
            Some(cause) => Err(Fault::script(cause)),
            None => Ok(Some(Self { cells: script.cells, changes_cells })),
        }
    }

    /// The soup that takes the place of the file's cells, and its size.
    pub fn soup(&self, cells: &Pattern) -> Result<Option<(Pattern, Point)>, Fault> {
        self.cells.soup(cells)
    }

    /// How much further the file's cells are moved.
    pub fn offset(&self) -> Point {
        Point::new(self.cells.offset[0], self.cells.offset[1])
    }

    /// Gives the pattern its pastes, and the notes their anchor.
    pub fn finish(
        self,
        pattern: Pattern,
        layout: &Layout,
        header: &mut super::Header,
        options: &LoadOptions,
    ) -> Result<Pattern, Fault> {
        let anchor = Anchor::new(layout, pattern.rule(), pattern.generation());
        header.notes.anchor = Some(anchor.clone());
        if !self.changes_cells {
            return Ok(pattern);
        }
        let show = header.notes.show().unwrap_or_default();
        header.notes.set_show(&Show { cell_commands: Vec::new(), ..show });
        header.left_out.push(
            "its script as it was written, with any pastes and soups that are now cells".into(),
        );
        let blank = Pattern::empty(pattern.universe()).numbered_for(pattern.rule().clone());
        let pastes = self.cells.pastes(&blank, options.rule.is_some(), &options.control)?;
        let pattern =
            pattern.edit(&options.control, |it| it.with_pastes(pastes, &anchor.paste_origin))?;
        Ok(if pattern.has_pastes() { pattern } else { pattern.without_pastes() })
    }
}

impl Notes {
    /// What its script says, unless it has none or that is only a comment.
    pub(crate) fn show(&self) -> Option<Show> {
        let anchor = self.anchor.as_ref().filter(|_| tokens::has_script(&self.comments))?;
        let show = parse::parse(&tokens::part(&self.comments).tokens, anchor.centre).show;
        Some(Show { origin: anchor.origin.clone(), start: anchor.start.clone(), ..show })
    }

    /// Whether its comments hold a script, followed or not.
    pub(crate) fn has_script(&self) -> bool {
        tokens::has_script(&self.comments)
    }

    /// The comments without any script.
    pub(crate) fn prose(&self) -> Cow<'_, [String]> {
        match self.has_script() {
            true => tokens::part(&self.comments).prose.into(),
            false => (&self.comments).into(),
        }
    }

    /// Replaces its script.
    pub(crate) fn set_show(&mut self, show: &Show) {
        let Show { origin, start, .. } = show.clone();
        let anchor = Anchor { paste_origin: origin.clone(), origin, centre: [0.0; 2], start };
        let mut writer = ScriptWriter::default();
        writer.show(show, &anchor);
        self.comments = [&self.prose()[..], &writer.lines].concat();
        self.anchor = Some(anchor);
    }

    /// Follows a script that has been typed into notes that had none.
    pub(crate) fn anchor_at(&mut self, generation: &BigUint) {
        self.anchor
            .get_or_insert_with(|| Anchor { start: generation.clone(), ..Anchor::default() });
    }

    /// With the script that a file of this pattern and layout needs.
    pub(super) fn for_file(&self, pattern: &Pattern, layout: &Layout) -> io::Result<Cow<'_, Self>> {
        let anchor = Anchor::new(layout, pattern.rule(), pattern.generation());
        let (show, pastes) = (self.show(), pattern.pastes().map_err(io::Error::other)?);
        let written = |show: &Show, anchor: &Anchor| {
            let mut writer = ScriptWriter::default();
            writer.show(show, anchor);
            writer.lines
        };
        let lines =
            show.clone().map(|show| written(&show.resumed_at(pattern.generation()), &anchor));
        // A long line is broken when it is written, perhaps within a word.
        let still_holds = show.zip(self.anchor.as_ref()).map(|(show, old)| written(&show, old))
            == lines
            && (lines.is_none()
                || self.comments.iter().all(|line| line.len() <= MAX_WRITTEN_CHARACTERS));
        if still_holds && pastes.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let mut writer = ScriptWriter::default();
        writer.pastes(&pastes, &anchor)?;
        let kept = if still_holds { Cow::from(&self.comments) } else { self.prose() };
        let rewritten = lines.filter(|_| !still_holds).unwrap_or_default();
        Ok(Cow::Owned(Self {
            comments: [&kept[..], &rewritten, &writer.lines].concat(),
            ..self.clone()
        }))
    }
}
