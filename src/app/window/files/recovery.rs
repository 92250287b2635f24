//! Hand-made work is saved in the background, and offered again after a quit or a crash.
//!
//! Each piece of work is a Macrocell file, `OWNER-WORK.mc`. A running window holds a lock on its
//! `OWNER.lock`, so that another window does not offer work that is still being done.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use bevy::prelude::*;

use crate::{
    app::{
        simulation::{Board, SimulationEvent, WorkId},
        task::{Task, TaskError},
        window::{notices::Notices, screens::OwnBoard},
    },
    engine::Pattern,
    format::Document,
    source::Source,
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
    lock: Option<File>,
    /// The latest first.
    pub offers: Vec<Offer>,
    /// The last origin that was noticed.
    seen: Option<Arc<Pattern>>,
    /// The latest state of each piece of work that is not on disk yet.
    unsaved: Vec<(WorkId, Document)>,
    task: Option<Task<()>>,
    has_complained: bool,
}

impl Recovery {
    pub(super) fn new(folder: Option<&Path>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        Self {
            folder: folder.map(PathBuf::from),
            owner: format!("{started}_{}", std::process::id()),
            lock: None,
            offers: folder.map(abandoned).unwrap_or_default(),
            seen: None,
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
        let _ = fs::remove_file(path);
        self.offers.retain(|offer| offer.path != path);
    }

    /// The user has saved this board. If that is the work as it was drawn, its copy can go.
    pub(super) fn note_saved(&mut self, board: &Board) {
        let is_latest = self.seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, &board.origin));
        let is_as_drawn = board.generation() == board.origin.generation();
        if let Some(path) = board
            .work
            .and_then(|work| self.path_of(work))
            .filter(|_| is_latest && is_as_drawn && !self.is_busy())
        {
            self.discard(&path);
        }
    }

    fn path_of(&self, work: WorkId) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}-{}.mc", self.owner, work.0)))
    }

    fn notice(&mut self, board: &Board) {
        let is_new = self
            .seen
            .replace(Arc::clone(&board.origin))
            .is_none_or(|seen| !Arc::ptr_eq(&seen, &board.origin));
        if let (true, Some(work)) = (is_new, board.work) {
            self.unsaved.retain(|(other, _)| *other != work);
            self.unsaved.push((
                work,
                Document { pattern: Pattern::clone(&board.origin), ..board.document() },
            ));
        }
    }

    fn claim_owner(&mut self) -> io::Result<()> {
        if let (None, Some(folder)) = (&self.lock, &self.folder) {
            fs::create_dir_all(folder)?;
            let lock = File::create(folder.join(format!("{}.lock", self.owner)))?;
            // Where locks do not work, another window may offer this work early. That loses nothing.
            let _ = lock.try_lock();
            self.lock = Some(lock);
        }
        Ok(())
    }

    fn start_saving(&mut self) {
        let Some((work, document)) = self.unsaved.pop() else { return };
        let (claimed, path) = (self.claim_owner(), self.path_of(work));
        self.task = path.map(|path| {
            Task::spawn(move |_| {
                claimed?;
                if document.pattern.is_blank() {
                    // It may never have been written.
                    let _ = fs::remove_file(path);
                    return Ok(());
                }
                document.save_for_recovery(&path).map_err(TaskError::from)
            })
        });
    }
}

/// The work of windows that are no longer running.
fn abandoned(folder: &Path) -> Vec<Offer> {
    let paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let with_suffix = |suffix: &'static str| {
        paths.iter().filter(move |path| path.extension().is_some_and(|found| found == suffix))
    };
    for lock in with_suffix("lock")
        .filter(|lock| File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()))
    {
        let _ = fs::remove_file(lock);
    }
    let offer = |path: &PathBuf| {
        let (owner, _) = path.file_stem()?.to_str()?.rsplit_once('-')?;
        let is_running = folder.join(format!("{owner}.lock")).exists();
        Some(Offer { path: path.clone(), saved: path.metadata().ok()?.modified().ok()? })
            .filter(|_| !is_running)
    };
    let mut offers: Vec<Offer> = with_suffix("mc").filter_map(offer).collect();
    offers.sort_by_key(|offer| std::cmp::Reverse(offer.saved));
    offers
}

pub(super) fn keep(
    mut events: MessageReader<SimulationEvent>,
    own: OwnBoard,
    mut recovery: ResMut<Recovery>,
    mut notices: ResMut<Notices>,
) {
    let board = own.get();
    for event in events.read() {
        // Restored work becomes this window's, so its old file is not offered a second time.
        if let SimulationEvent::Loaded { source: Source::File(old), .. } = event
            && let Some(new) =
                board.work.and_then(|work| recovery.path_of(work)).filter(|_| recovery.holds(old))
        {
            let _ = recovery.claim_owner().and_then(|()| fs::rename(old, new));
            recovery.offers.retain(|offer| offer.path != *old);
        }
    }
    recovery.notice(board);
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

pub(super) fn keep_before_exit(mut recovery: ResMut<Recovery>) {
    while recovery.is_busy() {
        recovery.task.take().map(|task| task.wait(EXIT_TIMEOUT));
        recovery.start_saving();
    }
}
