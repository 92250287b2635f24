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
};

/// Names one piece of hand-made work, through all its edits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::app) struct WorkId(pub u64);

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
    /// Shared by every state of one document, so that a save holds through Undo.
    file: Arc<Mutex<Option<PathBuf>>>,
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
            file: Arc::default(),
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
        self.file.lock().clone()
    }

    pub fn set_file(&self, path: Option<&Path>) {
        *self.file.lock() = path.and_then(|path| std::path::absolute(path).ok());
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
        static NEXT_WORK: AtomicU64 = AtomicU64::new(1);
        let work = self.work.or_else(|| Some(WorkId(NEXT_WORK.fetch_add(1, Relaxed))));
        let board = self.at(pattern.clone());
        Self {
            origin: Arc::new(pattern),
            origin_bookmark: Arc::clone(&board.bookmark),
            work,
            ..board
        }
    }
}
