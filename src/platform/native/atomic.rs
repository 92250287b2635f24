//! Replacing a file so that a failure or a kill leaves the old one whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IntoInnerError, Write},
    path::{Path, PathBuf},
};

/// Writes beside the file, then renames over it.
pub(crate) fn write_atomically<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T, E>,
) -> Result<T, E> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        let written = write(&mut out)?;
        out.into_inner().map_err(IntoInnerError::into_error)?.flush()?;
        Ok(written)
    };
    let path = &match destination(path)? {
        Destination::Descriptor(file) => return fill(&file),
        Destination::Path(path) => path,
    };
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe is written to, never replaced.
        Some(old) if !old.is_file() => return fill(&File::create(path)?),
        Some(old) if old.permissions().readonly() => {
            return Err(
                io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into()
            );
        }
        _ => {}
    }
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new()
        .prefix(".hashlife-")
        .suffix(".part")
        .make_in(folder, |draft| File::create_new(draft))
        .map_err(|error| no_draft_in(folder, &error))?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let written = fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|refusal| refusal.error)?;
    Ok(written)
}

/// Fails as a save would for want of a folder to write in, so that it is known before long work.
pub(crate) fn check_destination(path: &Path) -> io::Result<()> {
    let Destination::Path(path) = destination(path)? else { return Ok(()) };
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
    }
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(&path);
    tempfile::tempfile_in(folder).map(drop).map_err(|error| no_draft_in(folder, &error))
}

/// The error itself names the draft, which means nothing to the user.
fn no_draft_in(folder: &Path, error: &io::Error) -> io::Error {
    let kind = error.kind();
    io::Error::new(kind, format!("no file can be made in the folder {}: {kind}", folder.display()))
}

enum Destination {
    /// With every link followed, so that a link stays one and what it points to is replaced.
    Path(PathBuf),
    /// A file that the process has open, such as `/dev/stdout`. Whoever opened it chose whether
    /// to empty it.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix names its descriptors"))]
    Descriptor(File),
}

fn destination(path: &Path) -> io::Result<Destination> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = if folder == "" { Path::new(".") } else { folder };
        let folder = fs::canonicalize(folder).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                io::Error::new(error.kind(), format!("there is no folder {}", folder.display()))
            }
            _ => error,
        })?;
        let here = folder.join(name);
        #[cfg(unix)]
        if fs::canonicalize("/dev/fd").is_ok_and(|descriptors| descriptors == folder) {
            use std::os::fd::AsFd;
            // A copy of the descriptor shares its position, which opening the name anew would not.
            return Ok(Destination::Descriptor(match name.to_str() {
                Some("1") => io::stdout().as_fd().try_clone_to_owned()?.into(),
                Some("2") => io::stderr().as_fd().try_clone_to_owned()?.into(),
                _ => File::options().append(true).open(here)?,
            }));
        }
        match fs::read_link(&here) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Destination::Path(here)),
        }
    }
    Err(io::Error::other("it is a link that leads round in a circle"))
}
