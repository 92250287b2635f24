//! Writing a document in a given format, and saying what that could not keep.

use std::{
    borrow::Cow,
    io::{self, BufWriter, IntoInnerError, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};

use super::{
    Document, Format, MAX_BYTES, SaveError,
    frame::{Frame, is_gzipped},
    life, macrocell,
    notes::MAX_COMMENT_BYTES,
    plaintext, rle,
};
use crate::{
    engine::Error,
    platform::{files::write_atomically, tasks},
    rule::Phase,
};

impl Document {
    /// Saves in the format that the suffix names, compressed if that ends in `.gz`. A failure, or
    /// a kill, leaves any old file whole. Returns warnings of what the format could not keep,
    /// or Golly could not read.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, SaveError> {
        self.save_as(&path, Format::of_path(&path).ok_or(SaveError::UnknownSuffix)?)
    }

    /// As [`save`](Self::save), in a given format.
    pub fn save_as(
        &self,
        path: impl AsRef<Path>,
        format: Format,
    ) -> Result<Vec<String>, SaveError> {
        write_atomically(path.as_ref(), |out| {
            if !is_gzipped(path.as_ref()) {
                return self.write(format, out);
            }
            let mut compressor = GzEncoder::new(out, Compression::default());
            let mut warnings = self.write(format, &mut compressor)?;
            compressor.finish()?;
            let rule = self.pattern.rule();
            warnings
                .extend((format == Format::Rle && rule.travelling_file().is_some()).then(|| {
                format!(
                    "Golly cannot read the rule {rule} from a compressed file: save as .rle for it"
                )
            }));
            Ok(warnings)
        })
    }

    /// Macrocell that holds any rule file, so that it opens wherever that file has gone.
    #[cfg(feature = "window")]
    pub(crate) fn save_for_recovery(&self, path: &Path) -> Result<(), SaveError> {
        write_atomically(path, |out| {
            self.write(Format::Macrocell, &mut *out)?;
            let rule = self.pattern.rule();
            match rule.unshared_file().filter(|_| rule.travelling_file().is_none()) {
                Some(file) => Ok(writeln!(out, "\n{}", file.text.trim_end())?),
                None => Ok(()),
            }
        })
    }

    /// Writes the text of a file. Returns warnings, as [`save`](Self::save) does.
    pub fn write(&self, format: Format, out: impl Write) -> Result<Vec<String>, SaveError> {
        let mut kept = self.as_kept_in(format).map_err(io::Error::other)?;
        let frame = Frame::of(&kept, format).ok_or(SaveError::TooBig(format))?;
        if let Cow::Owned(notes) =
            self.notes.for_file(&self.pattern, &frame.layout(self, format))?
        {
            kept.to_mut().notes = notes;
        }
        let room = if format == Format::Macrocell { u64::MAX } else { MAX_BYTES };
        let mut out = Pausing { out: BufWriter::new(Capped { out, room }), writes: 0 };
        let written = match format {
            Format::Rle => rle::write(&kept, &frame, &mut out),
            Format::Macrocell => macrocell::write(&kept, &mut out),
            Format::Plaintext => plaintext::write(&kept, &frame, &mut out),
            Format::Life105 => life::write_105(&kept, &frame, &mut out),
        };
        let out = out.out;
        if written.is_err() && out.get_ref().room == 0 {
            return Err(SaveError::TooBig(format));
        }
        written?;
        let out = out.into_inner().map_err(IntoInnerError::into_error)?;
        let mut warnings = self.losses(format);
        warnings.extend(self.trouble_in_golly(format));
        warnings.extend((room - out.room > MAX_BYTES).then(|| {
            "the file is whole, but passes the limit of 1 GiB on what can be opened here".into()
        }));
        Ok(warnings)
    }

    /// A format of two states keeps the live cells.
    fn as_kept_in(&self, format: Format) -> Result<Cow<'_, Self>, Error> {
        let rule = self.pattern.rule();
        let pattern = match format.has_states() {
            true => return Ok(Cow::Borrowed(self)),
            false if rule.is_annotated() => self.pattern.flattened()?,
            false => self.pattern.flattened()?.numbered_for(rule.clone()),
        };
        Ok(Cow::Owned(Self { pattern, ..self.clone() }))
    }

    /// What this program would not get back from a file in this format.
    pub(crate) fn losses(&self, format: Format) -> Vec<String> {
        let (rule, mut losses) = (self.pattern.rule(), Vec::new());
        if !format.has_states() && rule.states() > 2 {
            losses.push(format!("{format} has only two states, so only which cells are live was kept: save as .rle or .mc to keep them all"));
        }
        if format == Format::Life105 && rule.bounded_grid().is_some() {
            losses.push(format!(
                "{format} is centred on its grid when it is opened: save as .rle to keep its place"
            ));
        }
        if self.notes.passes_limit() {
            losses.push(format!(
                "comments past the limit of {} MiB were left out",
                MAX_COMMENT_BYTES >> 20
            ));
        }
        losses
    }

    /// Why Golly would not run the file as this program does.
    fn trouble_in_golly(&self, format: Format) -> Option<String> {
        let rule = self.pattern.rule();
        let is_odd = rule.phase_at(self.pattern.generation()) == Phase::Odd;
        let trouble = match format {
            Format::Rle => return None,
            _ if rule.is_viewers_own() => return None,
            _ if !format.has_states() && rule.states() > 2 => return None,
            _ if rule.travelling_file().is_some() => {
                format!("read the file of the rule {rule} from {format}")
            }
            Format::Macrocell if rule.strobes() || rule.is_long_range() => {
                format!("open Macrocell under the rule {rule}")
            }
            Format::Plaintext if !rule.is_life() => format!("read the rule {rule} from {format}"),
            Format::Life105 if is_odd => {
                format!("read from {format} that the generation is odd, which matters under {rule}")
            }
            _ => return None,
        };
        Some(format!("Golly cannot {trouble}: save as .rle for it"))
    }
}

/// Lets a page run now and then. It does so between calls, since a task cannot pause within `core::fmt`.
struct Pausing<W> {
    out: W,
    writes: usize,
}

impl<W> Pausing<W> {
    #[inline(always)]
    fn after_any_pause(&mut self) -> &mut W {
        const WRITES_PER_CHECK: usize = 1024;
        self.writes = self.writes.wrapping_add(1);
        if self.writes.is_multiple_of(WRITES_PER_CHECK) {
            tasks::give_way_if_due();
        }
        &mut self.out
    }
}

impl<W: Write> Write for Pausing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.after_any_pause().write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.after_any_pause().write_all(bytes)
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.after_any_pause().write_fmt(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Stops a flat file that would be too large to read back.
struct Capped<W> {
    out: W,
    room: u64,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let allowed = bytes.len().min(usize::try_from(self.room).unwrap_or(usize::MAX));
        let written = self.out.write(&bytes[..allowed])?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
