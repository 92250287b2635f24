//! Rows of `.` and `O`: the `.cells` format, and the rows of Life 1.05.

use std::io::{self, Read, Write};

use super::{
    Document, Fault,
    header::{Dialect, Header},
    lines::Lines,
    save::Frame,
};
use crate::engine::{Builder, Pattern, Run, Universe};

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o')
}

pub(super) fn is_row(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'.' || is_live(byte))
}

/// Adds a row that starts at `(x, y)`. Its dots erase nothing.
pub(super) fn draw_row(builder: &mut Builder, text: &str, x: i64, y: i64) -> Result<(), Fault> {
    if !is_row(text) {
        let at = text.find(|c: char| !is_row(c.encode_utf8(&mut [0; 4]))).unwrap_or(0);
        return Err(Fault::expected("a row of . and * or O", &text[at..]));
    }
    let (mut rest, mut x) = (text.as_bytes(), x);
    while !rest.is_empty() {
        let (cells, after) = rest.split_at(rest.len().min(32 - (x & 31) as usize));
        let bits = cells.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte != b'.'));
        builder.add_bits(x >> 5, y, bits << (x & 31))?;
        (rest, x) = (after, x + cells.len() as i64);
    }
    Ok(())
}

pub(super) fn read(
    universe: &Universe,
    blank_rows: u64,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(universe);
    let (mut x, mut y) = (0, blank_rows as i64 - 1);
    while let Some((blank_rows, line)) = lines.next_counting_blanks()? {
        y += blank_rows as i64;
        if line.text.starts_with(['!', '#']) {
            header.add_tag(line.text, Dialect::Rle)?;
            continue;
        }
        if !line.continued {
            (x, y) = (0, y + 1);
        }
        draw_row(&mut builder, line.text, x, y)?;
        x += line.text.len() as i64;
    }
    Ok(builder.finish()?)
}

/// Writes runs, given in reading order, as rows. A dead row is one dot.
pub(super) struct RowWriter<'a, W> {
    out: &'a mut W,
    live: u8,
    column: u64,
    row: u64,
}

impl<'a, W: Write> RowWriter<'a, W> {
    pub fn new(out: &'a mut W, live: u8) -> Self {
        Self { out, live, column: 0, row: 0 }
    }

    pub fn add(&mut self, run: Run) -> io::Result<()> {
        while self.row < run.y {
            self.end_row()?;
        }
        for (symbol, count) in [(b'.', run.x - self.column), (self.live, run.length)] {
            match usize::try_from(count) {
                Ok(count @ ..=64) => self.out.write_all(&[symbol; 64][..count])?,
                _ => drop(io::copy(&mut io::repeat(symbol).take(count), self.out)?),
            }
        }
        self.column = run.x + run.length;
        Ok(())
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.out.write_all(if self.column == 0 { b".\n" } else { b"\n" })?;
        (self.column, self.row) = (0, self.row + 1);
        Ok(())
    }
}

pub(super) fn write(document: &Document, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
    document.notes.write_labelled("!", out)?;
    let mut rows = RowWriter::new(out, b'O');
    document.pattern.try_for_each_run(&frame.corner, |run| rows.add(run))?;
    rows.end_row()
}
