//! Splits text into tidy lines, so that no reader has to know how untidy files can be.

use std::{io::Read, ops::Range};

use super::Fault;
use crate::engine::Control;

/// A longer line comes in pieces of this many bytes.
const PIECE: usize = 1 << 20;
const FIRST_READ: usize = 1 << 12;

/// What a forum or a web page wraps a pattern in.
const WRAPPERS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// With no blanks at either end.
    pub text: &'a str,
    /// This is a later piece of a very long line.
    pub continued: bool,
}

pub(super) struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    control: &'a Control,
    buffer: Vec<u8>,
    unread: Range<usize>,
    exhausted: bool,
    after_return: bool,
    mid_line: bool,
    number: u64,
    text: String,
    continued: bool,
    repeat: bool,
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
            mid_line: false,
            number: 0,
            text: String::new(),
            continued: false,
            repeat: false,
        }
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Makes the last line the next one too.
    pub fn unread(&mut self) {
        self.repeat = true;
    }

    /// The next line that is not blank, with the number of blank ones before it.
    pub fn next_counting_blanks(&mut self) -> Result<Option<(u64, Line<'_>)>, Fault> {
        let mut blanks = 0;
        while !std::mem::take(&mut self.repeat) {
            blanks += self.skip_line_ends();
            self.continued = self.mid_line;
            let Some(range) = self.split_off()? else { return Ok(None) };
            self.number += u64::from(!self.continued);
            tidy(&self.buffer[range], &mut self.text);
            if self.text.is_empty() {
                blanks += u64::from(!self.continued);
            } else {
                self.repeat = self.continued || unwrap(&mut self.text);
            }
        }
        // Only cells can be read a piece at a time: the rest of a comment must not become cells.
        if self.mid_line && !self.continued && self.text.starts_with(['#', '!']) {
            return Err(
                Fault::new("a comment passes the limit of 1 MiB a line").on_line(self.number)
            );
        }
        Ok(Some((blanks, Line { text: &self.text, continued: self.continued })))
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Fault> {
        Ok(self.next_counting_blanks()?.map(|(_, line)| line))
    }

    /// Passes over empty lines faster than reading them would, and counts them.
    fn skip_line_ends(&mut self) -> u64 {
        let mut count = 0;
        for &byte in self.buffer[self.unread.clone()].iter().take_while(|_| !self.mid_line) {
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
                (self.unread.start, self.mid_line) = (start + length + 1, false);
                return Ok(Some(start..start + length));
            }
            if self.exhausted || end - start == PIECE {
                (self.unread.start, self.mid_line) = (end, !self.exhausted);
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

/// Decodes UTF-8 or else Latin-1, and removes what only a word processor or a web page put there.
fn tidy(bytes: &[u8], text: &mut String) {
    let is_blank = |c: char| c.is_whitespace() || c == '\x1A';
    let plain = |c: char| match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => None,
        '\u{2212}' => Some('-'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.clear();
    match str::from_utf8(bytes) {
        Ok(ascii) if ascii.is_ascii() => return text.push_str(ascii.trim_matches(is_blank)),
        Ok(unicode) => text.extend(unicode.chars().filter_map(plain)),
        Err(_) => text.extend(bytes.iter().map(|&byte| char::from(byte)).filter_map(plain)),
    }
    *text = text.trim_matches(is_blank).to_owned();
}

/// Removes code fences and tags. False if nothing else was on the line.
fn unwrap(line: &mut String) -> bool {
    if !line.starts_with(['`', '~', '[', '<']) && !line.ends_with(['`', ']', '>']) {
        return true;
    }
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    if is_fence && line.trim_start_matches(['`', '~']).chars().all(char::is_alphanumeric) {
        return false;
    }
    let mut text = line.trim_start_matches('`');
    let matches =
        |part: Option<&str>, tag: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(tag));
    while let Some(tag) = WRAPPERS.iter().find(|tag| matches(text.get(..tag.len()), tag)) {
        text = text[tag.len()..].trim_start();
    }
    if !text.starts_with(['#', '!']) {
        text = text.trim_end_matches('`');
        while let Some(tag) =
            WRAPPERS.iter().find(|tag| matches(text.get(text.len().wrapping_sub(tag.len())..), tag))
        {
            text = text[..text.len() - tag.len()].trim_end();
        }
    }
    *line = text.to_owned();
    !line.is_empty()
}
