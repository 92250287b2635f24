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
    /// a kill, leaves any old file whole. Returns warnings of what the format could not keep.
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
            let warnings = self.write(format, &mut compressor)?;
            compressor.finish()?;
            Ok(warnings)
        })
    }

    /// Macrocell that ends with any rule file that it needs, which only this program reads.
    #[cfg(feature = "window")]
    pub(crate) fn save_for_recovery(&self, path: &Path) -> Result<(), SaveError> {
        write_atomically(path, |out| {
            self.write(Format::Macrocell, &mut *out)?;
            Ok(super::below::write_enclosed_rule(self.pattern.rule(), out)?)
        })
    }

    /// Writes the text of a file. Returns warnings of what the format could not keep.
    pub fn write(&self, format: Format, out: impl Write) -> Result<Vec<String>, SaveError> {
        let kept = self.as_kept_in(format).map_err(io::Error::other)?;
        let frame = Frame::of(&kept.pattern, format).ok_or(SaveError::TooBig(format))?;
        let room = if format == Format::Macrocell { u64::MAX } else { MAX_BYTES };
        let mut out = BufWriter::new(Capped { out, room });
        let written = match format {
            Format::Rle => rle::write(&kept, &frame, &mut out),
            Format::Macrocell => macrocell::write(&kept, &mut out),
            Format::Plaintext => plaintext::write(&kept, &frame, &mut out),
            Format::Life105 => life::write_105(&kept, &frame, &mut out),
        };
        if written.is_err() && out.get_ref().room == 0 {
            return Err(SaveError::TooBig(format));
        }
        written?;
        let out = out.into_inner().map_err(IntoInnerError::into_error)?;
        Ok(self.losses(format, room - out.room))
    }

    /// A format of two states keeps the live cells.
    fn as_kept_in(&self, format: Format) -> Result<Cow<'_, Self>, Error> {
        let rule = self.pattern.rule();
        let pattern = match format.has_states() {
            true if self.pattern.is_converted() => return Ok(Cow::Borrowed(self)),
            true => self.pattern.converted()?,
            false if rule.is_annotated() => self.pattern.flattened()?,
            false => self.pattern.flattened()?.numbered_for(rule.clone()),
        };
        Ok(Cow::Owned(Self { pattern, ..self.clone() }))
    }

    fn losses(&self, format: Format, bytes: u64) -> Vec<String> {
        let (rule, mut losses) = (self.pattern.rule(), Vec::new());
        if !format.has_states() && rule.states() > 2 {
            losses.push(format!("{format} has only two states, so only which cells are live was kept: save as .rle or .mc to keep them all"));
        }
        if format != Format::Rle && rule.enclosed_file().is_some() {
            losses.push(format!(
                "{format} cannot hold the file of the rule {rule}: save as .rle to keep it"
            ));
        } else if format == Format::Plaintext && !rule.is_life() {
            losses.push(format!("{format} cannot record the rule {rule}: save as .rle to keep it"));
        }
        let is_picture = matches!(format, Format::Plaintext | Format::Life105);
        if is_picture && rule.phase_at(self.pattern.generation()) == Phase::Odd {
            losses.push(format!(
                "{format} cannot record that the generation is odd, which matters under {rule}: save as .rle to keep it"
            ));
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
        if bytes > MAX_BYTES {
            losses.push(
                "the file is whole, but passes the limit of 1 GiB on what can be opened here"
                    .into(),
            );
        }
        losses
    }
}

/// Stops a flat file that would be too large to read back.
struct Capped<W> {
    out: W,
    room: u64,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        tasks::give_way_if_due();
        let allowed = bytes.len().min(usize::try_from(self.room).unwrap_or(usize::MAX));
        let written = self.out.write(&bytes[..allowed])?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
