//! Hand-made work is saved in the background, and offered again after a quit or a crash.
//!
//! Each piece of work is a Macrocell file, `OWNER-WORK.mc`. A running window holds a lock on its
//! `OWNER.lock`, so that another window does not offer work that is still being done.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use hashbrown::HashMap;
use web_time::{Instant, SystemTime};

use crate::{
    app::{
        simulation::{Board, Edition, SimulationEvent, WorkId},
        task::{Task, TaskError},
        window::{notices::Notices, screens::OwnBoard},
    },
    engine::Pattern,
    format::Document,
    platform::files::{self, Lock},
};

pub(super) const EXIT_TIMEOUT: Duration = Duration::from_secs(60);

pub(in crate::app::window) struct Offer {
    pub path: PathBuf,
    pub saved: SystemTime,
}

#[derive(Resource)]
pub(in crate::app::window) struct Recovery {
    folder: Option<PathBuf>,
    owner: String,
    /// Taken when there is first something to keep.
    lock: Option<Lock>,
    /// The latest first.
    pub offers: Vec<Offer>,
    /// The edition of each piece of work that its file is to hold; `None` if it needs no file.
    wanted: HashMap<WorkId, Option<Edition>>,
    /// The files that are still to be written, or with `None` removed.
    unsaved: Vec<(WorkId, Option<Document>)>,
    task: Option<Task<()>>,
    has_complained: bool,
}

impl Recovery {
    pub(super) fn new(folder: Option<&Path>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        Self {
            folder: folder.map(PathBuf::from),
            owner: format!("{started}_{}", RandomState::new().hash_one(Instant::now())),
            lock: None,
            offers: folder.map(abandoned).unwrap_or_default(),
            wanted: HashMap::new(),
            unsaved: Vec::new(),
            task: None,
            has_complained: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some() || !self.unsaved.is_empty()
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        self.folder.as_deref() == path.parent()
    }

    pub fn discard(&mut self, path: &Path) {
        // A file that cannot be removed is merely offered again.
        let _ = files::remove_file(path);
        self.offers.retain(|offer| offer.path != path);
    }

    fn path_of(&self, work: WorkId) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}-{}.mc", self.owner, work.0)))
    }

    fn notice(&mut self, board: &Board) {
        let Some(work) = board.work else { return };
        let edition =
            (!board.is_origin_saved() && !board.origin.is_blank()).then_some(board.edition);
        if self.wanted.insert(work, edition) != Some(edition) {
            let document = edition.map(|_| {
                let mut document =
                    Document { pattern: Pattern::clone(&board.origin), ..board.document() };
                // The offer then says which file it was.
                document.notes.name = document.notes.name.or_else(|| board.title());
                document
            });
            self.queue(work, document);
        }
    }

    fn queue(&mut self, work: WorkId, document: Option<Document>) {
        self.unsaved.retain(|(other, _)| *other != work);
        self.unsaved.insert(0, (work, document));
    }

    fn claim_owner(&mut self) -> io::Result<()> {
        if let (None, Some(folder)) = (&self.lock, &self.folder) {
            files::create_dir_all(folder)?;
            self.lock = Some(Lock::take(&folder.join(format!("{}.lock", self.owner)))?);
        }
        Ok(())
    }

    fn start_saving(&mut self) {
        let Some((work, document)) = self.unsaved.pop() else { return };
        let (claimed, path) = (self.claim_owner(), self.path_of(work));
        self.task = path.map(|path| {
            Task::spawn(move |_| {
                claimed?;
                let Some(document) = document else {
                    // It may never have been written.
                    let _ = files::remove_file(path);
                    return Ok(());
                };
                document.save_for_recovery(&path).map_err(TaskError::from)
            })
        });
    }
}

/// The work of windows that are no longer running.
fn abandoned(folder: &Path) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (path, saved) in files::list(folder) {
        let owner = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
        match (path.extension().and_then(|suffix| suffix.to_str()), owner) {
            (Some("lock"), _) if !Lock::is_held(&path) => _ = files::remove_file(path),
            (Some("mc"), Some((owner, _)))
                if !Lock::is_held(&folder.join(format!("{owner}.lock"))) =>
            {
                offers.push(Offer { path, saved })
            }
            _ => {}
        }
    }
    offers.sort_by_key(|offer| std::cmp::Reverse(offer.saved));
    offers
}

pub(super) fn keep(
    mut events: MessageReader<SimulationEvent>,
    own: OwnBoard,
    mut recovery: ResMut<Recovery>,
    mut notices: ResMut<Notices>,
) {
    for event in events.read() {
        match event {
            // Restored work becomes this window's, so its old file is not offered a second time.
            SimulationEvent::Restored { file, work } => {
                if let Some(new) = recovery.path_of(*work) {
                    let _ = recovery.claim_owner().and_then(|()| files::rename(file, new));
                }
                recovery.offers.retain(|offer| offer.path != *file);
            }
            SimulationEvent::Discarded(work) => recovery.queue(*work, None),
            _ => {}
        }
    }
    own.simulation().tabs().into_iter().for_each(|(_, board)| recovery.notice(board));
    if let Some(Err(error)) = Task::finish(&mut recovery.task)
        && !std::mem::replace(&mut recovery.has_complained, true)
    {
        notices.complain(format!(
            "Your work is not being backed up, so do save it: {}",
            error.message
        ));
    }
    if recovery.task.is_none() {
        recovery.start_saving();
    }
}

/// Cmd+Q on macOS ends the event loop with no `AppExit`, but resources are dropped however it ends.
impl Drop for Recovery {
    fn drop(&mut self) {
        while self.is_busy() {
            self.task.take().map(|task| task.wait(EXIT_TIMEOUT));
            self.start_saving();
        }
    }
}
