//! What is on show.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use num_bigint::BigUint;
use parking_lot::Mutex;

use crate::{
    engine::{Pattern, Point, Rect},
    format::{Document, Notes},
    library,
};

/// Names one piece of hand-made work, through all its edits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(in crate::app) struct WorkId(pub u64);

/// Tells one edit's result from another's. The default is the pattern as it was loaded.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(in crate::app) struct Edition(u64);

/// The file that a board came from or was last saved to, and what that holds.
#[derive(Default)]
struct Stored {
    path: Option<PathBuf>,
    edition: Edition,
    generation: BigUint,
}

/// Where a front-end's view stood, in its own units.
#[derive(Clone, PartialEq, Debug)]
pub(in crate::app) struct Bookmark {
    pub centre: Point,
    pub zoom: f64,
}

/// A pattern with its measures, which are taken off the main thread. It is cheap to clone.
#[derive(Clone)]
pub(in crate::app) struct Board {
    pub pattern: Pattern,
    pub population: BigUint,
    /// Around every state but 0.
    pub bounds: Option<Rect>,
    pub live_bounds: Option<Rect>,
    pub notes: Arc<Notes>,
    /// The pattern as it was last loaded or edited. The pointer tells one such from another.
    pub origin: Arc<Pattern>,
    /// `None` until it is edited.
    pub work: Option<WorkId>,
    pub edition: Edition,
    /// Shared by every state of one document, so that a save holds through Undo.
    stored: Arc<Mutex<Stored>>,
    /// The last view of this state, which an undo brings back.
    pub bookmark: Arc<Mutex<Option<Bookmark>>>,
    origin_bookmark: Arc<Mutex<Option<Bookmark>>>,
}

impl Board {
    pub(super) fn new(document: Document) -> Self {
        let Document { pattern, notes, .. } = document;
        let (population, bounds, origin) =
            (pattern.population(), pattern.full_bounds(), Arc::new(pattern.clone()));
        let bookmark = Arc::default();
        Self {
            origin_bookmark: Arc::clone(&bookmark),
            bookmark,
            live_bounds: pattern.bounds(),
            pattern,
            population,
            bounds,
            notes: Arc::new(notes),
            origin,
            work: None,
            edition: Edition::default(),
            stored: Arc::default(),
        }
    }

    pub fn generation(&self) -> &BigUint {
        self.pattern.generation()
    }

    pub fn has_died_out(&self) -> bool {
        self.live_bounds.is_none() && self.pattern.has_died_out()
    }

    /// The file that it came from, or was last saved to.
    pub fn file(&self) -> Option<PathBuf> {
        self.stored.lock().path.clone()
    }

    pub fn set_file(&self, path: Option<&Path>) {
        self.stored.lock().path = path.and_then(|path| crate::platform::files::absolute(path).ok());
    }

    /// Its file now holds all of this state.
    pub fn note_saved(&self) {
        let mut stored = self.stored.lock();
        (stored.edition, stored.generation) = (self.edition, self.generation().clone());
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

    /// Its file's name, or else the pattern's, as one short line.
    pub fn title(&self) -> Option<String> {
        let file = self.file().and_then(|path| Some(path.file_name()?.to_string_lossy().into()));
        let name: String = file.or_else(|| self.notes.name.clone())?;
        Some(name.chars().filter(|c| !c.is_control()).take(60).collect())
    }

    pub fn document(&self) -> Document {
        Document { notes: Notes::clone(&self.notes), ..Document::new(self.pattern.clone()) }
    }

    /// Another generation of the same origin.
    pub(super) fn at(&self, pattern: Pattern) -> Self {
        Self {
            population: pattern.population(),
            bounds: pattern.full_bounds(),
            live_bounds: pattern.bounds(),
            pattern,
            bookmark: Arc::default(),
            ..self.clone()
        }
    }

    pub(super) fn at_origin(&self) -> Self {
        Self {
            bookmark: Arc::clone(&self.origin_bookmark),
            ..self.at(Pattern::clone(&self.origin))
        }
    }

    pub(super) fn edited(&self, pattern: Pattern) -> Self {
        let is_same =
            pattern.has_same_cells(&self.pattern) && pattern.rule() == self.pattern.rule();
        let is_disowned = !is_same && library::owns(&self.notes);
        let board = self.at(pattern.clone()).in_new_edition();
        Self {
            origin: Arc::new(pattern),
            origin_bookmark: Arc::clone(&board.bookmark),
            notes: if is_disowned { Arc::default() } else { Arc::clone(&self.notes) },
            ..board
        }
    }

    pub(super) fn with_notes(&self, notes: Notes) -> Self {
        Self { notes: Arc::new(notes), ..self.clone().in_new_edition() }
    }

    /// A document of its own with the same cells and view, and no file.
    pub(super) fn duplicate(&self) -> Self {
        let own_copy = |view: &Mutex<Option<Bookmark>>| Arc::new(Mutex::new(view.lock().clone()));
        let copy = Self {
            work: None,
            edition: Edition::default(),
            stored: Arc::default(),
            bookmark: own_copy(&self.bookmark),
            origin_bookmark: own_copy(&self.origin_bookmark),
            ..self.clone()
        };
        if self.work.is_some() { copy.in_new_edition() } else { copy }
    }

    fn in_new_edition(self) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let number = NEXT.fetch_add(1, Relaxed);
        Self { work: self.work.or(Some(WorkId(number))), edition: Edition(number), ..self }
    }
}
