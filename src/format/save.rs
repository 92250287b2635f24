//! Choosing a format, and checking that the pattern fits it, before anything is written.

use std::{
    fmt,
    io::{self, BufWriter, IntoInnerError, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};
use num_bigint::BigUint;

use super::{Document, MAX_BYTES, SaveError, life, macrocell, plaintext, rle, write_atomically};
use crate::engine::Point;

/// Beyond this many cells, a flat file is likely to be too large to read back.
const MAX_FLAT_POPULATION: u64 = 250_000_000;

/// A format that can be written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding (`.rle`), the usual way to share a pattern.
    Rle,
    /// Golly's quadtree format (`.mc`), for patterns of any size.
    Macrocell,
    /// Rows of `.` and `O` (`.cells`), with no rule, position or generation.
    Plaintext,
    /// Life 1.05 (`.lif`), with no generation.
    Life105,
}

impl Format {
    /// The format that a file's suffix names, looking past any `.gz`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let plain = if is_gzipped(path) { Path::new(path.file_stem()?) } else { path };
        match plain.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life105),
            _ => None,
        }
    }
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("gz"))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Macrocell => "Macrocell",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
        })
    }
}

/// The bounds of a pattern that is small enough to be written cell by cell.
#[derive(Default)]
pub(super) struct Frame {
    pub corner: Point,
    pub size: [u64; 2],
}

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

    /// Writes the text of a file. Returns warnings of what the format could not keep.
    pub fn write(&self, format: Format, out: impl Write) -> Result<Vec<String>, SaveError> {
        let frame = self.frame(format).ok_or(SaveError::TooBig(format))?;
        let room = if format == Format::Macrocell { u64::MAX } else { MAX_BYTES };
        let mut out = BufWriter::new(Capped { out, room });
        let written = match format {
            Format::Rle => rle::write(self, &frame, &mut out),
            Format::Macrocell => macrocell::write(self, &mut out),
            Format::Plaintext => plaintext::write(self, &frame, &mut out),
            Format::Life105 => life::write_105(self, &frame, &mut out),
        };
        if written.is_err() && out.get_ref().room == 0 {
            return Err(SaveError::TooBig(format));
        }
        written?;
        out.into_inner().map_err(IntoInnerError::into_error)?;
        Ok(self.losses(format))
    }

    fn frame(&self, format: Format) -> Option<Frame> {
        let Some(bounds) = self.pattern.bounds().filter(|_| format != Format::Macrocell) else {
            return Some(Frame::default());
        };
        let size = bounds.flat_size()?;
        let fits = match format {
            Format::Plaintext => (size[0] + 2).saturating_mul(size[1]) < MAX_BYTES,
            Format::Life105 => {
                life::coordinates(bounds.min()).and(life::coordinates(bounds.max())).is_some()
            }
            Format::Rle | Format::Macrocell => true,
        };
        let listable = self.pattern.population() <= BigUint::from(MAX_FLAT_POPULATION);
        (fits && listable).then(|| Frame { corner: bounds.min().clone(), size })
    }

    fn losses(&self, format: Format) -> Vec<String> {
        let rule = self.pattern.rule();
        let loses_rule = format == Format::Plaintext && !rule.is_life();
        Vec::from_iter(
            loses_rule.then(|| {
                format!("{format} cannot record the rule {rule}: save as .rle to keep it")
            }),
        )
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
