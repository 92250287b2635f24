//! Splits text into tidy lines, so that no reader has to know how untidy files can be.

use std::{io::Read, ops::Range};

use super::{Fault, alphabet::Alphabet, markup::Markup};
use crate::engine::Control;

/// A longer line comes in pieces of this many bytes.
const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 1 << 12;

#[derive(Clone, Default)]
pub(super) struct Line {
    /// Counted from 1.
    pub number: u64,
    /// With no blanks at either end.
    pub text: String,
    /// The column at which the text starts.
    pub column: usize,
    /// This is a later piece of a very long line.
    pub continued: bool,
    pub blanks_above: u64,
    /// A code fence or a tag such as `[code]` stands between this line and the one before.
    pub fenced: bool,
}

impl Line {
    pub fn adjoins_previous(&self) -> bool {
        self.blanks_above == 0 && !self.fenced
    }
}

pub(super) struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    control: &'a Control,
    buffer: Vec<u8>,
    unread: Range<usize>,
    exhausted: bool,
    after_return: bool,
    /// How many pieces of the present line have been split off.
    pieces: usize,
    number: u64,
    markup: Markup,
    /// The characters of the picture being read, if they are not the usual ones.
    pub alphabet: Option<Alphabet>,
    line: Line,
    /// The next line is the last.
    put_back: Vec<Line>,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn Read + 'a>, control: &'a Control) -> Self {
        Self {
            input,
            control,
            buffer: Vec::new(),
            unread: 0..0,
            exhausted: false,
            after_return: false,
            pieces: 0,
            number: 0,
            markup: Markup::default(),
            alphabet: None,
            line: Line::default(),
            put_back: Vec::new(),
        }
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.line.number
    }

    /// Makes the last line the next one too.
    pub fn unread(&mut self) {
        self.put_back.push(self.line.clone());
    }

    /// Makes these the next lines.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        self.put_back.extend(lines.into_iter().rev());
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<&Line>, Fault> {
        if let Some(line) = self.put_back.pop() {
            self.line = line;
            return Ok(Some(&self.line));
        }
        (self.line.blanks_above, self.line.fenced) = (0, false);
        loop {
            self.line.blanks_above += self.skip_line_ends();
            let earlier_pieces = self.pieces;
            let Some(range) = self.split_off()? else { return Ok(None) };
            let line = &mut self.line;
            line.continued = earlier_pieces > 0;
            self.number += u64::from(!line.continued);
            let layout = self.markup.strip(&self.buffer[range], &mut line.text);
            (line.number, line.column) = (self.number, earlier_pieces * PIECE + layout.indent);
            line.fenced |= layout.fenced;
            if !line.text.is_empty() {
                break;
            }
            line.blanks_above += u64::from(!line.continued && !layout.is_only_markup);
        }
        if let Some(alphabet) = self.alphabet {
            alphabet.translate(&mut self.line.text);
        }
        // Only cells can be read a piece at a time: the rest of a comment must not become cells.
        if self.pieces == 1 && !self.line.continued && self.line.text.starts_with(['#', '!']) {
            return Err(
                Fault::new("a comment passes the limit of 1 MiB a line").on_line(self.number)
            );
        }
        Ok(Some(&self.line))
    }

    /// Passes over empty lines faster than reading them would, and counts them.
    fn skip_line_ends(&mut self) -> u64 {
        let mut count = 0;
        for &byte in self.buffer[self.unread.clone()].iter().take_while(|_| self.pieces == 0) {
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => count += 1,
                _ => break,
            }
            self.after_return = byte == b'\r';
            self.unread.start += 1;
        }
        self.number += count;
        count
    }

    fn split_off(&mut self) -> Result<Option<Range<usize>>, Fault> {
        loop {
            if !self.unread.is_empty() && std::mem::take(&mut self.after_return) {
                self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
            }
            let Range { start, end } = self.unread;
            if let Some(length) = memchr::memchr2(b'\n', b'\r', &self.buffer[start..end]) {
                self.after_return = self.buffer[start + length] == b'\r';
                (self.unread.start, self.pieces) = (start + length + 1, 0);
                return Ok(Some(start..start + length));
            }
            if self.exhausted || end - start == PIECE {
                self.unread.start = end;
                self.pieces = if self.exhausted { 0 } else { self.pieces + 1 };
                return Ok((start < end).then_some(start..end));
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Result<(), Fault> {
        self.control.check()?;
        let wanted = (2 * self.buffer.len()).clamp(FIRST_READ, PIECE);
        self.buffer.drain(..self.unread.start);
        let room = wanted - self.buffer.len();
        self.exhausted =
            self.input.by_ref().take(room as u64).read_to_end(&mut self.buffer)? < room;
        self.unread = 0..self.buffer.len();
        Ok(())
    }
}
