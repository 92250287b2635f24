//! Rows of `.` and `O`: the `.cells` format, and the rows of Life 1.05.

use std::io::{self, Read, Write};

use super::{
    Document, Fault,
    frame::Frame,
    header::Header,
    lines::{Line, Lines},
    prose::is_labelled_rule,
    record::{self, Key},
    shape::{is_counted_row, is_damaged, is_row, is_tag, signature},
};
use crate::engine::{Builder, Error, MAX_COORDINATE, Pattern, Point, Run, Universe};

/// Rows drawn so far. Blanks are dead cells only in a picture with no dots, so until a dot comes
/// it is drawn both ways.
pub(super) struct Picture {
    flush_left: Builder,
    indented: Option<Builder>,
    least_indent: Option<i64>,
    /// The indent of the row being drawn, which may come in pieces.
    indent: i64,
    first_blank_in_row: Option<Fault>,
    /// The letters that have stood for cells.
    letters: Vec<char>,
}

impl Picture {
    pub fn new(universe: &Universe) -> Self {
        Self {
            flush_left: Builder::new(universe),
            indented: Some(Builder::new(universe)),
            least_indent: None,
            indent: 0,
            first_blank_in_row: None,
            letters: vec!['.', '*', 'O'],
        }
    }

    /// Adds a row that starts at `(x, y)`, whose dots erase nothing. False once the picture is over.
    pub fn add_row(&mut self, line: &Line, x: i64, y: i64) -> Result<bool, Fault> {
        let text = line.text.as_str();
        let malformed =
            |at: usize| Fault::expected("a row of . and * or O", &text[at..]).on_line(line.number);
        if line.fenced && self.least_indent.is_some() {
            return Ok(false);
        }
        if !is_row(text) {
            let is_prose = self.least_indent.is_some()
                && !line.continued
                && !is_damaged(text, line, |c| self.letters.contains(&c));
            let at = text.find(|c: char| !is_row(c.encode_utf8(&mut [0; 4]))).unwrap_or(0);
            return if is_prose { Ok(false) } else { Err(malformed(at)) };
        }
        for letter in ['o', 'x', 'X'] {
            if !self.letters.contains(&letter) && text.contains(letter) {
                self.letters.push(letter);
            }
        }
        let column = line.column as i64;
        if !line.continued {
            self.indent = column;
            self.least_indent = Some(self.least_indent.map_or(column, |least| least.min(column)));
        }
        if self.first_blank_in_row.is_none() {
            self.first_blank_in_row = text.find(' ').map(malformed);
        }
        self.indented.take_if(|_| text.contains('.'));
        match &mut self.indented {
            Some(indented) => draw_row(indented, text, x + column, y)?,
            None => self.first_blank_in_row.take().map_or(Ok(()), Err)?,
        }
        draw_row(&mut self.flush_left, text, x + column - self.indent, y)?;
        Ok(true)
    }

    /// Adds a row of David Bell's format, such as `3O12.3O`.
    fn add_counted_row(&mut self, text: &str, y: i64) -> Result<(), Fault> {
        (self.indented, self.least_indent) = (None, Some(0));
        self.first_blank_in_row.take().map_or(Ok(()), Err)?;
        let mut x = 0i64;
        for run in text.split_inclusive(['.', 'O', '*']) {
            let (count, symbol) = run.split_at(run.len() - 1);
            let length = if count.is_empty() { Some(1) } else { count.parse().ok() };
            let end = length.and_then(|length| x.checked_add(length));
            let end = (end.filter(|&end| end <= MAX_COORDINATE)).ok_or_else(|| {
                Fault::new("a run passes the limit of 2^62 cells from the corner")
            })?;
            if symbol != "." {
                self.flush_left.add_run(x, y, (end - x) as u64)?;
            }
            x = end;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Pattern, Error> {
        let Some(indented) = self.indented else { return self.flush_left.finish() };
        drop(self.flush_left);
        indented.finish()?.translate(&Point::new(-self.least_indent.unwrap_or(0), 0))
    }
}

fn draw_row(builder: &mut Builder, text: &str, mut x: i64, y: i64) -> Result<(), Error> {
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        let (cells, after) = rest.split_at(rest.len().min(32 - (x & 31) as usize));
        let bits = cells
            .iter()
            .rev()
            .fold(0, |bits, &byte| bits << 1 | u32::from(byte != b'.' && byte != b' '));
        builder.add_bits(x >> 5, y, bits << (x & 31))?;
        (rest, x) = (after, x + cells.len() as i64);
    }
    Ok(())
}

pub(super) fn read(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let (mut picture, mut y, mut has_ended) = (Picture::new(universe), -1, false);
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        y += line.blanks_above as i64;
        // Rows below a comment are another pattern's, as where two files were joined.
        if is_tag(text) && signature(text).is_none() {
            has_ended = true;
            header.add_closing_comment(&text[1..])?;
            continue;
        }
        y += i64::from(!line.continued);
        if !has_ended
            && header.has_counts
            && !line.continued
            && !line.fenced
            && is_counted_row(text)
        {
            picture.add_counted_row(text, y)?;
        } else if has_ended || !picture.add_row(line, 0, y)? {
            lines.unread();
            break;
        }
    }
    Ok(picture.finish()?)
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
    let Document { pattern, notes, .. } = document;
    let (rule, Point { x, y }) = (pattern.rule(), &frame.corner);
    notes.write_labelled("!", out)?;
    if !rule.is_life()
        || rule.file().is_some()
        || notes.comment_lines().any(|line| is_labelled_rule(&line))
    {
        record::write("!", Key::Rule, &rule.name_in_files(), out)?;
    }
    if frame.corner != Point::default() || rule.bounded_grid().is_some() {
        record::write("!", Key::Position, &format!("{x},{y}"), out)?;
    }
    if pattern.generation().bits() > 0 {
        record::write("!", Key::Generation, &pattern.generation().to_string(), out)?;
    }
    let mut rows = RowWriter::new(out, b'O');
    pattern.try_for_each_run(&frame.corner, |run| rows.add(run))?;
    rows.end_row()?;
    record::write_rule_file("!", rule, out)
}
