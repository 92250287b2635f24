//! Replacing a file so that a failure or a kill leaves the old one whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IntoInnerError, Write},
    path::Path,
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
    // A link stays a link, and what it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let draft = tempfile::Builder::new()
        .prefix(".hashlife-")
        .suffix(".part")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let written = fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|refusal| refusal.error)?;
    Ok(written)
}
