//! The files of unsaved work.
//!
//! Each piece of work is a Macrocell file of the cells as they were drawn, `OWNER-WORK.mc`, with
//! `OWNER-WORK.json` for its file and the generation that it has run to. A running window holds a
//! lock on its `OWNER.lock`, so that another window does not offer work that is still being done.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
use hashbrown::HashMap;
use web_time::{Instant, SystemTime};

use crate::{
    app::{simulation::Simulation, window::shell::Notices},
    engine::Pattern,
    format::Document,
    platform::files::{self, Lock},
    workspace::{Backup, BackupNotes, Board, Edition, Event, Task, Ticket, WorkId},
};

const EXIT_TIMEOUT: Duration = Duration::from_secs(60);
/// How often the generation of a run is written down.
const NOTES_INTERVAL: Duration = Duration::from_secs(2);
/// A backup that has been discarded has this suffix until its window has gone, for Undo.
const DISCARDED: &str = "discarded";

pub(crate) struct Offer {
    pub path: PathBuf,
    pub saved: SystemTime,
    pub state: OfferState,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum OfferState {
    Open,
    Restoring(Ticket),
    /// With where its file now is.
    Discarded(PathBuf),
}

enum Change {
    Remove,
    /// With no document, only the notes have changed.
    Write(Option<Box<Document>>, BackupNotes),
}

#[derive(Resource)]
pub(crate) struct Recovery {
    folder: Option<PathBuf>,
    owner: String,
    /// Taken when there is first something to keep.
    lock: Option<Lock>,
    /// The latest first.
    pub offers: Vec<Offer>,
    /// What each piece of work's files are to hold; `None` if it needs none.
    wanted: HashMap<WorkId, Option<(Edition, BackupNotes)>>,
    /// The next to be made is the last.
    changes: Vec<(WorkId, Change)>,
    /// Notes of a run, which wait for their turn or for the exit.
    deferred: Option<(WorkId, BackupNotes)>,
    last_write: Instant,
    task: Option<Task<()>>,
    has_complained: bool,
}

fn notes_of(backup: &Path) -> PathBuf {
    backup.with_extension("json")
}

/// The notes go first, since a backup with none is taken for one of the first release.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let _ = files::rename(notes_of(from), notes_of(to));
    files::rename(from, to)
}

impl Offer {
    pub fn backup(&self) -> Backup {
        let notes = files::read(notes_of(&self.path)).ok();
        let notes = notes.map(|bytes| serde_json::from_slice(&bytes).unwrap_or_default());
        Backup { file: self.path.clone(), notes }
    }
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
            changes: Vec::new(),
            deferred: None,
            last_write: Instant::now(),
            task: None,
            has_complained: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some() || !self.changes.is_empty()
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.folder.as_deref() == path.parent()
    }

    pub(super) fn discard(&mut self, offer: usize) -> io::Result<()> {
        self.claim_owner()?;
        let Offer { path, state, .. } = &mut self.offers[offer];
        let number = RandomState::new().hash_one(&path);
        let aside = path.with_file_name(format!("{}-{number}.{DISCARDED}", self.owner));
        rename(path, &aside).map(|()| *state = OfferState::Discarded(aside))
    }

    pub(super) fn undo_discard(&mut self, offer: usize) -> io::Result<()> {
        let Offer { path, state, .. } = &mut self.offers[offer];
        let OfferState::Discarded(aside) = state else { return Ok(()) };
        rename(aside, path).map(|()| *state = OfferState::Open)
    }

    fn path_of(&self, work: WorkId) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}-{}.mc", self.owner, work.0)))
    }

    fn notice(&mut self, board: &Board, is_running: bool) {
        let Some(work) = board.work else { return };
        let is_safe =
            board.origin.is_blank() || (board.is_origin_saved() && files::SAVES_ARE_CERTAIN);
        let wanted = (!is_safe).then(|| (board.edition, BackupNotes::of(board)));
        let known = self.wanted.get(&work);
        let change = match (known, &wanted) {
            _ if known == Some(&wanted) => return,
            (_, None) => Change::Remove,
            (Some(Some((kept, _))), Some((edition, notes))) if kept == edition => {
                if is_running && self.last_write.elapsed() < NOTES_INTERVAL {
                    self.deferred = Some((work, notes.clone()));
                    return;
                }
                Change::Write(None, notes.clone())
            }
            (_, Some((_, notes))) => {
                let mut document =
                    Document { pattern: Pattern::clone(&board.origin), ..board.document() };
                // The offer then says which file it was.
                document.notes.name = document.notes.name.or_else(|| board.title());
                Change::Write(Some(document.into()), notes.clone())
            }
        };
        self.wanted.insert(work, wanted);
        self.queue(work, change);
    }

    fn queue(&mut self, work: WorkId, mut change: Change) {
        let earlier = self.changes.extract_if(.., |(other, _)| *other == work).last();
        if let (Change::Write(document @ None, _), Some((_, Change::Write(unwritten, _)))) =
            (&mut change, earlier)
        {
            *document = unwritten;
        }
        self.deferred.take_if(|(other, _)| *other == work);
        self.changes.insert(0, (work, change));
        self.last_write = Instant::now();
    }

    fn claim_owner(&mut self) -> io::Result<()> {
        if let (None, Some(folder)) = (&self.lock, &self.folder) {
            files::create_dir_all(folder)?;
            self.lock = Some(Lock::take(&folder.join(format!("{}.lock", self.owner)))?);
        }
        Ok(())
    }

    fn start_writing(&mut self) {
        let Some((work, change)) = self.changes.pop() else { return };
        let (claimed, Some(path)) = (self.claim_owner(), self.path_of(work)) else { return };
        self.task = Some(Task::spawn(move |_| {
            claimed?;
            let Change::Write(document, notes) = change else {
                // The files may never have been written.
                let _ = [files::remove_file(&path), files::remove_file(notes_of(&path))];
                return Ok(());
            };
            let notes = serde_json::to_vec(&notes)?;
            files::write_atomically(&notes_of(&path), |out| out.write_all(&notes))?;
            document.map_or(Ok(()), |document| Ok(document.save_for_recovery(&path)?))
        }));
    }
}

/// The work of windows that are no longer running. What those had discarded is deleted.
fn abandoned(folder: &Path) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (path, saved) in files::list(folder) {
        let owner = path.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-'));
        let is_gone =
            owner.is_some_and(|(owner, _)| !Lock::is_held(&folder.join(format!("{owner}.lock"))));
        match path.extension().and_then(|suffix| suffix.to_str()) {
            Some("lock") if !Lock::is_held(&path) => _ = files::remove_file(path),
            Some(DISCARDED) if is_gone => {
                _ = [files::remove_file(&path), files::remove_file(notes_of(&path))]
            }
            Some("mc") if is_gone => offers.push(Offer { path, saved, state: OfferState::Open }),
            _ => {}
        }
    }
    offers.sort_by_key(|offer| std::cmp::Reverse(offer.saved));
    offers
}

pub(super) fn keep(
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    mut recovery: ResMut<Recovery>,
    mut notices: ResMut<Notices>,
) {
    for event in events.read() {
        match event {
            // Restored work becomes this window's, so its old file is not offered a second time.
            Event::Restored { file, work } => {
                if let Some(new) = recovery.path_of(*work) {
                    let _ = recovery.claim_owner().and_then(|()| rename(file, &new));
                }
                recovery.offers.retain(|offer| offer.path != *file);
            }
            // One that could not be restored is on offer again.
            Event::Replied(ticket, _) => {
                let asked = OfferState::Restoring(*ticket);
                let offers = recovery.offers.iter_mut();
                offers
                    .filter(|offer| offer.state == asked)
                    .for_each(|offer| offer.state = OfferState::Open);
            }
            Event::Discarded(work) => {
                recovery.wanted.remove(work);
                recovery.queue(*work, Change::Remove);
            }
            _ => {}
        }
    }
    for tab in simulation.tabs() {
        recovery.notice(&tab.board, simulation.clock().is_running && tab.id == simulation.tab().id);
    }
    if let Some(Err(error)) = Task::finish(&mut recovery.task)
        && !std::mem::replace(&mut recovery.has_complained, true)
    {
        notices.complain(format!(
            "Your work is not being backed up, so do save it: {}",
            error.message
        ));
    }
    if recovery.task.is_none() {
        recovery.start_writing();
    }
}

/// Cmd+Q on macOS ends the event loop with no `AppExit`, but resources are dropped however it ends.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((work, notes)) = self.deferred.take() {
            self.queue(work, Change::Write(None, notes));
        }
        while self.is_busy() {
            self.task.take().map(|task| task.wait(EXIT_TIMEOUT));
            self.start_writing();
        }
    }
}
