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
    engine::{Pattern, Rect},
    format::{Document, Notes},
};

/// Names one piece of hand-made work, through all its edits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::app) struct WorkId(pub u64);

/// A pattern with its measures, which are taken off the main thread. It is cheap to clone.
#[derive(Clone)]
pub(in crate::app) struct Board {
    pub pattern: Pattern,
    pub population: BigUint,
    pub bounds: Option<Rect>,
    pub notes: Arc<Notes>,
    /// The pattern as it was last loaded or edited. The pointer tells one such from another.
    pub origin: Arc<Pattern>,
    /// `None` until it is edited.
    pub work: Option<WorkId>,
    /// Shared by every state of one document, so that a save holds through Undo.
    file: Arc<Mutex<Option<PathBuf>>>,
}

impl Board {
    pub(super) fn new(document: Document) -> Self {
        let Document { pattern, notes, .. } = document;
        let (population, bounds, origin) =
            (pattern.population(), pattern.bounds(), Arc::new(pattern.clone()));
        Self {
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
        Self { population: pattern.population(), bounds: pattern.bounds(), pattern, ..self.clone() }
    }

    pub(super) fn edited(&self, pattern: Pattern) -> Self {
        static NEXT_WORK: AtomicU64 = AtomicU64::new(1);
        let work = self.work.or_else(|| Some(WorkId(NEXT_WORK.fetch_add(1, Relaxed))));
        Self { origin: Arc::new(pattern.clone()), work, ..self.at(pattern) }
    }
}
