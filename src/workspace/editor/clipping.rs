//! Cells as text for the clipboard. The text is far larger than the cells, so the budget counts it.

use std::{
    io::{self, Write},
    sync::Arc,
};

use crate::{
    engine::{Pattern, Reservation, Universe},
    format::{Bounding, Document, Format},
    workspace::TaskError,
};

/// More cells than this are copied as Macrocell text, which Golly pastes too.
const MAX_RLE_CELLS: u32 = 20_000_000;
/// On X11 the clipboard library sends text in one request, and a server takes just under 16 MiB.
pub(crate) const MAX_SHARED_BYTES: usize =
    if cfg!(all(unix, not(target_os = "macos"))) { 16_000_000 } else { isize::MAX as usize };
/// Ours, the system's, and two more during a paste.
const COPIES: usize = 4;
/// The text may be as large as one of these, so its copies take at most a quarter of the budget.
const BUDGET_PARTS: usize = 4 * COPIES;
/// This much is allowed under any budget, and not charged.
const FREE_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(in crate::workspace) struct Clipping {
    pub text: Arc<str>,
    /// Whether other programs can be given it.
    pub is_shared: bool,
    _charge: Option<Reservation>,
}

impl Clipping {
    pub fn of(cells: &Pattern) -> Result<Self, TaskError> {
        Self::within(cells, MAX_SHARED_BYTES)
    }

    /// RLE with its notes and script. On a bounded grid it keeps its position.
    pub fn of_post(document: Document) -> Result<Self, TaskError> {
        let is_bounded = document.pattern.rule().bounded_grid().is_some();
        let bounding = if is_bounded { Bounding::Placed } else { Bounding::Tight };
        let post = Self::of_document(&Document { bounding, ..document }, Format::Rle);
        post.and_then(|post| post.fitting(MAX_SHARED_BYTES)).ok_or_else(|| {
            TaskError::new("this pattern is too large for a post: save it as a file")
        })
    }

    pub fn of_short_text(text: &str) -> Self {
        Self { text: text.into(), is_shared: true, _charge: None }
    }

    fn within(cells: &Pattern, max_shared_bytes: usize) -> Result<Self, TaskError> {
        let is_flat = cells.full_bounds().is_none_or(|bounds| bounds.flat_size().is_some());
        let is_small = is_flat && cells.cell_count() <= MAX_RLE_CELLS.into();
        let rle = is_small.then(|| Self::in_format(cells, Format::Rle)?.fitting(max_shared_bytes));
        match rle {
            Some(Some(rle)) => Ok(rle),
            _ => {
                let macrocell = Self::in_format(cells, Format::Macrocell).ok_or_else(|| {
                    TaskError::new("the selection is too large to copy within the memory budget: save it as a file")
                })?;
                Ok(Self { is_shared: macrocell.text.len() <= max_shared_bytes, ..macrocell })
            }
        }
    }

    fn fitting(self, bytes: usize) -> Option<Self> {
        (self.text.len() <= bytes).then_some(self)
    }

    fn in_format(cells: &Pattern, format: Format) -> Option<Self> {
        // Macrocell would give the generation, and neither that nor a position means anything in a post.
        let cells =
            if format == Format::Rle { cells.clone() } else { cells.with_generation(0u8).ok()? };
        let document = Document::new(cells.without_pastes());
        Self::of_document(&Document { bounding: Bounding::Tight, ..document }, format)
    }

    fn of_document(document: &Document, format: Format) -> Option<Self> {
        let universe = document.pattern.universe();
        let mut buffer = Buffer { universe, bytes: Vec::new(), charge: None };
        document.write(format, &mut buffer).ok()?;
        let text = str::from_utf8(&buffer.bytes).ok()?;
        Some(Self { text: text.into(), is_shared: true, _charge: buffer.charge })
    }
}

struct Buffer<'a> {
    universe: &'a Universe,
    bytes: Vec<u8>,
    charge: Option<Reservation>,
}

impl Write for Buffer<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let needed = self.bytes.len() + more.len();
        let most = FREE_BYTES.max(self.universe.memory_budget() / BUDGET_PARTS);
        if needed > most {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        if needed > self.bytes.capacity() {
            let capacity = most.min(needed + needed / 2);
            self.charge = None;
            if capacity > FREE_BYTES {
                self.charge =
                    Some(self.universe.reserve(COPIES * capacity).map_err(io::Error::other)?);
            }
            self.bytes.try_reserve_exact(capacity - self.bytes.len())?;
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Point, Rect, Soup, tests::universe_with};

    #[test]
    fn text_too_long_for_other_programs_becomes_macrocell_or_is_marked() {
        let rect = Rect::spanning(Point::new(0, 0), Point::new(0, 4000));
        let column = Pattern::empty(&universe_with(32 << 20, 1)).fill(&rect).unwrap();
        for (limit, start, is_shared) in
            [(9000, "x = 1,", true), (5000, "[M2]", true), (50, "[M2]", false)]
        {
            let clipping = Clipping::within(&column, limit).unwrap();
            assert_eq!(
                (clipping.text.starts_with(start), clipping.is_shared),
                (true, is_shared),
                "{limit}"
            );
        }
    }

    #[test]
    fn large_text_is_charged_while_it_is_kept_and_refused_if_it_would_crowd_the_budget() {
        let universe = universe_with(32 << 20, 1);
        let soup = |side| {
            Soup { width: side, height: side, density: 0.5, seed: 1 }.generate(&universe).unwrap()
        };
        let clipping = Clipping::of(&soup(1400)).unwrap();
        let (length, used) = (clipping.text.len(), universe.memory_used());
        assert!(clipping.text.starts_with("x = 1400, y = 1400") && length > FREE_BYTES);
        drop(clipping);
        assert!(used - universe.memory_used() >= COPIES * length);

        let refusal = Clipping::of(&soup(2400)).err().unwrap();
        assert!(refusal.message.contains("too large to copy"));
    }
}
