//! The page's files. A path with a root is the program's own, and is kept in the browser's
//! storage. A bare name is the user's: it was picked or dropped, or is written as a download.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_time::SystemTime;

use crate::platform::{Folders, Stamp};

/// A save is a download, and a page cannot learn whether that was kept.
pub(crate) const SAVES_ARE_CERTAIN: bool = false;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = contentsOf)]
    fn contents_of(path: &str) -> Option<Uint8Array>;
    /// In milliseconds since 1970.
    #[wasm_bindgen(js_name = timeOf)]
    fn time_of(path: &str) -> f64;
    fn paths() -> Vec<String>;
    fn remove(path: &str);
    /// False if there is no such file.
    #[wasm_bindgen(js_name = rename)]
    fn rename_kept(from: &str, to: &str) -> bool;
    #[wasm_bindgen(js_name = takeLock)]
    fn take_lock(name: &str);
    #[wasm_bindgen(js_name = isLocked)]
    fn is_locked(name: &str) -> bool;

    /// A file being written, outside the module's own memory.
    pub(crate) type Draft;
    #[wasm_bindgen(constructor)]
    fn new() -> Draft;
    #[wasm_bindgen(method, catch)]
    fn append(draft: &Draft, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = saveAs)]
    fn save_as(draft: &Draft, path: &str) -> Result<(), JsValue>;
}

fn text(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into()
}

pub(crate) struct File {
    contents: Uint8Array,
    position: u32,
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { contents: contents_of(&text(path)).ok_or(io::ErrorKind::NotFound)?, position: 0 })
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let part = self
            .contents
            .subarray(self.position, self.position.saturating_add(buffer.len() as u32));
        part.copy_to(&mut buffer[..part.length() as usize]);
        self.position += part.length();
        Ok(part.length() as usize)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => u64::from(self.contents.length()).checked_add_signed(offset),
            SeekFrom::Current(offset) => u64::from(self.position).checked_add_signed(offset),
        };
        let position = position.and_then(|position| position.try_into().ok());
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position.into())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn write_atomically<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut io::BufWriter<Draft>) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = io::BufWriter::with_capacity(1 << 16, Draft::new());
    let written = write(&mut out)?;
    out.flush()?;
    out.get_ref().save_as(&text(path)).map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
    Ok(written)
}

pub(crate) fn own_folders() -> Option<Folders> {
    Some(Folders { config: "/config".into(), data: "/data".into() })
}

pub(crate) fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(path.into())
}

pub(crate) fn is_file(path: &Path) -> bool {
    contents_of(&text(path)).is_some()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    !list(path).is_empty()
}

pub(crate) fn length(file: &File) -> io::Result<Option<u64>> {
    Ok(Some(file.contents.length().into()))
}

pub(crate) fn list(folder: &Path) -> Vec<(PathBuf, SystemTime)> {
    let time = |path: &str| SystemTime::UNIX_EPOCH + Duration::from_millis(time_of(path) as u64);
    let inside = paths().into_iter().filter(|path| Path::new(path).parent() == Some(folder));
    inside.map(|path| (PathBuf::from(&path), time(&path))).collect()
}

pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    Ok(File::open(path)?.contents.to_vec())
}

/// A folder is only a part of its files' paths.
pub(crate) fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    remove(&text(path));
    Ok(())
}

pub(crate) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    rename_kept(&text(from), &text(to)).then_some(()).ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let bytes = contents_of(&text(path))?.length().into();
    Some(Stamp { changed: Duration::from_millis(time_of(&text(path)) as u64), bytes })
}

/// Other tabs send their changes, which arrive between frames.
pub(crate) fn exclusively<T>(_: &Path, work: impl FnOnce() -> T) -> T {
    work()
}

/// A lock is held until the page closes.
pub(crate) struct Lock;

impl Lock {
    pub fn take(path: &Path) -> io::Result<Self> {
        take_lock(&text(path));
        Ok(Self)
    }

    pub fn is_held(path: &Path) -> bool {
        is_locked(&text(path))
    }
}
