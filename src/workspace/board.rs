//! What is on show.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use num_bigint::BigUint;
use parking_lot::Mutex;

use super::stored::Stored;
use crate::{
    engine::{Pattern, Rect},
    format::{Document, Notes, viewer::Show},
    library,
    picture::{Rgb, state_colours},
    platform::{Stamp, files},
};

/// Names one piece of hand-made work, through all its edits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct WorkId(pub u64);

/// Tells one edit's result from another's. The default is the pattern as it was loaded.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Edition(u64);

/// A pattern with its measures, which are taken off the main thread. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Board {
    pub pattern: Pattern,
    pub population: BigUint,
    /// Around every state but 0.
    pub bounds: Option<Rect>,
    pub live_bounds: Option<Rect>,
    pub notes: Arc<Notes>,
    /// What the script in its notes says.
    pub show: Option<Arc<Show>>,
    /// The pattern as it was last loaded or edited. The pointer tells one such from another.
    pub origin: Arc<Pattern>,
    /// `None` until it is edited.
    pub work: Option<WorkId>,
    pub edition: Edition,
    pub label: Label,
    /// Shared by every state of one document, so that a save holds through Undo.
    stored: Arc<Mutex<Stored>>,
}

/// How a script has asked for a board to be shown. It is not saved.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Label {
    /// With the board's file at the time, since a save under another name replaces it.
    pub name: Option<(Arc<str>, Option<PathBuf>)>,
    /// One for each state of the rule.
    pub colours: Option<Arc<[Rgb]>>,
}

impl Label {
    /// `None` unless the script has changed it from the grey that every rule has by default.
    pub fn background(&self) -> Option<Rgb> {
        self.colours.as_ref()?.first().copied().filter(|&rgb| rgb != [0x30; 3])
    }
}

impl Board {
    pub fn new(document: Document) -> Self {
        let Document { pattern, notes, .. } = document;
        let board = Self {
            population: pattern.population(),
            bounds: pattern.full_bounds(),
            live_bounds: pattern.bounds(),
            origin: Arc::new(pattern.clone()),
            pattern,
            notes: Arc::default(),
            show: None,
            work: None,
            edition: Edition::default(),
            label: Label::default(),
            stored: Arc::default(),
        };
        board.annotated(notes)
    }

    fn annotated(self, notes: Notes) -> Self {
        let show = notes.show().map(Arc::new);
        let colours_of =
            |show: &Option<Arc<Show>>| state_colours(show.as_ref()?, self.pattern.rule());
        let (old, new) = (colours_of(&self.show), colours_of(&show));
        let label = if old == new { self.label } else { Label { colours: new, ..self.label } };
        Self { notes: Arc::new(notes), show, label, ..self }
    }

    /// `stamp` is that of the file before it was read.
    pub fn loaded(mut document: Document, file: Option<&Path>, stamp: Option<Stamp>) -> Self {
        let stored = Stored {
            path: file.and_then(|path| files::absolute(path).ok()),
            stamp,
            edition: Edition::default(),
            generation: document.pattern.generation().clone(),
            left_out: std::mem::take(&mut document.left_out),
        };
        Self::new(document).stored_as(stored)
    }

    pub(super) fn stored_as(self, stored: Stored) -> Self {
        Self { stored: Arc::new(Mutex::new(stored)), ..self }
    }

    pub(super) fn stored(&self) -> Stored {
        self.stored.lock().clone()
    }

    pub fn is_at_origin(&self) -> bool {
        self.generation() == self.origin.generation()
    }

    pub fn generation(&self) -> &BigUint {
        self.pattern.generation()
    }

    /// Whether its rule can compute generations from before the origin.
    pub fn can_rewind(&self) -> bool {
        self.generation().bits() > 0 && self.pattern.rule().inverse().is_some()
    }

    pub fn has_died_out(&self) -> bool {
        self.live_bounds.is_none() && self.pattern.has_died_out()
    }

    /// The file that it came from, or was last saved to.
    pub fn file(&self) -> Option<PathBuf> {
        self.stored.lock().path.clone()
    }

    /// Records that the board was written to a file. With `is_whole`, the format lost nothing.
    pub(super) fn note_saved(&self, path: &Path, stamp: Option<Stamp>, is_whole: bool) {
        let mut stored = self.stored.lock();
        *stored = Stored {
            path: files::absolute(path).ok(),
            stamp,
            edition: if is_whole { self.edition } else { stored.edition },
            generation: self.generation().clone(),
            left_out: Vec::new(),
        };
    }

    /// What its file holds that a save would drop, in words.
    pub(super) fn losses_from_file(&self) -> Vec<String> {
        self.stored().losses(self.generation())
    }

    /// Whether it could not be got again by running what was loaded or saved.
    pub fn is_unsaved(&self) -> bool {
        let stored = self.stored.lock();
        let is_nothing = stored.path.is_none() && self.origin.is_blank();
        !is_nothing && (stored.edition != self.edition || stored.generation > *self.generation())
    }

    /// Whether its file holds the origin itself, and not some later generation.
    pub fn is_origin_saved(&self) -> bool {
        let stored = self.stored.lock();
        stored.edition == self.edition && stored.generation <= *self.origin.generation()
    }

    /// The name that a script gave it, its file's, or else the pattern's, as one short line.
    pub fn title(&self) -> Option<String> {
        let file = self.file().and_then(|path| Some(path.file_name()?.to_string_lossy().into()));
        let given = self.label.name.as_ref().filter(|(_, file)| *file == self.file());
        let name: String =
            given.map(|(name, _)| name.to_string()).or(file).or_else(|| self.notes.name.clone())?;
        Some(name.chars().filter(|c| !c.is_control()).take(60).collect())
    }

    pub fn document(&self) -> Document {
        Document { notes: Notes::clone(&self.notes), ..Document::new(self.pattern.clone()) }
    }

    /// Another generation of the same origin.
    pub fn at(&self, pattern: Pattern) -> Self {
        let colours = self.label.colours.clone().filter(|_| pattern.rule() == self.pattern.rule());
        Self {
            population: pattern.population(),
            bounds: pattern.full_bounds(),
            live_bounds: pattern.bounds(),
            pattern,
            label: Label { colours, ..self.label.clone() },
            ..self.clone()
        }
    }

    pub(super) fn at_origin(&self) -> Self {
        self.at(Pattern::clone(&self.origin))
    }

    /// The same cells under their rule's file as it now is, which is no edit of the pattern.
    pub(super) fn reloaded(&self, pattern: Pattern) -> Self {
        match self.is_at_origin() && pattern.has_same_cells(&self.pattern) {
            true => Self { origin: Arc::new(pattern.clone()), ..self.at(pattern) },
            false => self.edited(pattern),
        }
    }

    pub fn edited(&self, pattern: Pattern) -> Self {
        let is_same =
            pattern.has_same_cells(&self.pattern) && pattern.rule() == self.pattern.rule();
        let is_disowned = !is_same && library::owns(&self.notes);
        let board = Self { origin: Arc::new(pattern.clone()), ..self.at(pattern).in_new_edition() };
        if is_disowned { board.annotated(Notes::default()) } else { board }
    }

    pub(super) fn with_notes(&self, mut notes: Notes) -> Self {
        if !self.notes.has_script() && notes.has_script() {
            notes.anchor_at(self.origin.generation());
        }
        self.clone().in_new_edition().annotated(notes)
    }

    /// A document of its own with the same cells, and no file.
    pub fn duplicate(&self) -> Self {
        let copy = Self {
            work: None,
            edition: Edition::default(),
            stored: Arc::default(),
            ..self.clone()
        };
        if self.work.is_some() { copy.in_new_edition() } else { copy }
    }

    /// Another document in its place, which takes over its backup.
    pub fn replaced_by(&self, other: Self) -> Self {
        Self { work: self.work, ..other }
    }

    fn in_new_edition(self) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let number = NEXT.fetch_add(1, Relaxed);
        Self { work: self.work.or(Some(WorkId(number))), edition: Edition(number), ..self }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
            && (self.edition, self.generation()) == (other.edition, other.generation())
            && self.label == other.label
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}
