//! The file system.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};
pub(crate) use std::{
    fs::{File, create_dir_all, read, remove_file, rename},
    path::absolute,
};

use directories::ProjectDirs;

pub(crate) use super::atomic::{check_destination, write_atomically};
use crate::platform::{Folders, Stamp};

/// Whether a save that returns has replaced its file.
pub(crate) const SAVES_ARE_CERTAIN: bool = true;

pub(crate) fn own_folders() -> Option<Folders> {
    let all = ProjectDirs::from("", "", "hashlife")?;
    Some(Folders { config: all.config_dir().into(), data: all.data_local_dir().into() })
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// `None` if there is no such file.
pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let about = fs::metadata(path).ok()?;
    let changed =
        about.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    Some(Stamp { changed: changed.unwrap_or_default(), bytes: about.len() })
}

/// Keeps other copies of the program from doing the same for this file, where locks work.
pub(crate) fn exclusively<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let _lock = File::create(path.with_added_extension("lock")).inspect(|file| _ = file.lock());
    work()
}

/// `None` for a pipe or a device, which cannot be rewound either.
pub(crate) fn length(file: &File) -> io::Result<Option<u64>> {
    file.metadata().map(|about| about.is_file().then_some(about.len()))
}

/// What a folder holds, each with the time of its last change.
pub(crate) fn list(folder: &Path) -> Vec<(PathBuf, SystemTime)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
        .collect()
}

/// Shows other copies of the program that this one is running.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        // Where locks do not work, `is_held` goes by the file alone.
        let _ = file.try_lock();
        Ok(Self { _file: file })
    }

    pub fn is_held(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| file.try_lock().is_err())
    }
}
