//! The formats that can be written, and what fits in each.

use std::{fmt, path::Path};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Bounding, Document, MAX_BYTES, placement::misalignment, viewer::Layout};
use crate::engine::{MAX_COORDINATE, Point};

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
    /// Rows of `.` and `O` (`.cells`). The rule, position and generation are in comments.
    Plaintext,
    /// Life 1.05 (`.lif`). The generation is in a comment.
    Life105,
}

impl Format {
    /// The suffix that it is saved with.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "mc",
            Self::Plaintext => "cells",
            Self::Life105 => "lif",
        }
    }

    /// Whether it can hold states above 1.
    pub fn has_states(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// The most that a flat format holds, in words.
    pub(super) fn limits(self) -> &'static str {
        match self {
            Self::Plaintext => "250 million cells and 1 GiB, at a byte for each cell of its bounds",
            Self::Life105 => "250 million cells, 2^62 from the origin and 1 GiB",
            Self::Rle | Self::Macrocell => "250 million cells, 2^62 across and 1 GiB",
        }
    }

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

pub(crate) fn is_gzipped(path: &Path) -> bool {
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

impl Frame {
    /// `None` if the pattern passes the format's limits.
    pub fn of(document: &Document, format: Format) -> Option<Self> {
        let pattern = &document.pattern;
        let around = match &document.bounding {
            Bounding::Within(rect) if format == Format::Rle => {
                rect.flat_size().map(|size| (rect, size))
            }
            _ => None,
        };
        let frame = Self::of_cells(document, format)?;
        let Self { corner, size } =
            around.map_or(frame, |(rect, size)| Self { corner: rect.min().clone(), size });
        if format != Format::Rle {
            return Some(Self { corner, size });
        }
        // An empty column or row puts the corner on the cell that the rule counts from.
        let [left, top] = misalignment(&corner, pattern.rule(), pattern.generation());
        let size = [size[0] + u64::from(left), size[1] + u64::from(top)];
        Some(Self { corner: &corner - &Point::new(left, top), size })
    }

    /// As a file in this format will be read.
    pub fn layout(&self, document: &Document, format: Format) -> Layout {
        let Self { corner, size: [width, height] } = self;
        let is_placed = matches!(document.bounding, Bounding::Placed) || format != Format::Rle;
        match format {
            Format::Macrocell | Format::Life105 => Layout::default(),
            Format::Rle | Format::Plaintext => Layout {
                corner: corner.clone(),
                position: if is_placed { corner.clone() } else { Point::default() },
                size: Point::new(*width, *height),
                is_rle: format == Format::Rle,
            },
        }
    }

    fn of_cells(Document { pattern, .. }: &Document, format: Format) -> Option<Self> {
        let Some(bounds) = pattern.full_bounds().filter(|_| format != Format::Macrocell) else {
            return Some(Self::default());
        };
        let size = bounds.flat_size()?;
        let fits = match format {
            Format::Plaintext => (size[0] + 2).saturating_mul(size[1]) < MAX_BYTES,
            Format::Life105 => coordinates(bounds.min()).and(coordinates(bounds.max())).is_some(),
            Format::Rle | Format::Macrocell => true,
        };
        let listable = pattern.cell_count() <= BigUint::from(MAX_FLAT_POPULATION);
        (fits && listable).then(|| Self { corner: bounds.min().clone(), size })
    }
}

/// A position that Life 1.05 and 1.06 can hold.
pub(super) fn coordinates(point: &Point) -> Option<[i64; 2]> {
    let fit = |value: Option<i64>| {
        value.filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
    };
    Some([fit(point.x.to_i64())?, fit(point.y.to_i64())?])
}
