//! Run-length encoding, with Golly's `#CXRLE` line.

use std::{
    hint::select_unpredictable,
    io::{self, Write},
};

use super::{
    Document, Fault,
    header::{Dialect, Header},
    lines::Lines,
    notes::write_field,
    save::Frame,
};
use crate::{
    engine::{Builder, MAX_COORDINATE, Pattern, Run, Universe},
    rule::States,
};

const LINE_WIDTH: usize = 70;

/// Splits `key = rest`.
fn key_of(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

pub(super) fn is_header(text: &str) -> bool {
    key_of(text).is_some_and(|(key, value)| match key {
        "x" | "X" | "y" | "Y" => value.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
        _ => key.eq_ignore_ascii_case("rule"),
    })
}

/// Whether a line is plainly cells, with no header to say so.
pub(super) fn is_body(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    let ended = cells.len() < text.len() || cells.contains('$');
    let letters = if ended { "bo$.ABCDEFxyz" } else { "bo" };
    cells.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || letters.contains(c))
        && cells.contains(['b', 'o', '$', 'A'])
        && (ended || cells.len() > 16 || cells.contains(|c: char| c.is_ascii_digit()))
}

pub(super) fn read(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let mut pen =
        Pen { builder: Builder::new(universe), x: 0, y: 0, count: 0, prefix: 0, ended: false };
    let mut started = false;
    while let Some(line) = lines.next()? {
        if pen.ended {
            if is_header(line.text) {
                header.warn("there is more than one pattern here: only the first was read");
            }
            header.add_comment(line.text.strip_prefix("#C ").unwrap_or(line.text))?;
        } else if line.text.starts_with('#') {
            header.add_tag(line.text, Dialect::Rle)?;
        } else {
            let cells = if !started && is_header(line.text) {
                read_header(line.text, header)?
            } else {
                line.text
            };
            started |= !cells.is_empty();
            pen.draw(cells, header)?;
        }
    }
    if !pen.ended {
        header.warn("the closing ! is missing, so the pattern may be cut off");
    }
    Ok(pen.builder.finish()?)
}

/// Returns any cells that share the line. The claimed size is not used.
fn read_header<'a>(mut text: &'a str, header: &mut Header) -> Result<&'a str, Fault> {
    const MAX_RULE_LENGTH: usize = 300;
    header.spend(size_of::<String>())?;
    while let Some((key, rest)) = key_of(text) {
        let is_rule = key.eq_ignore_ascii_case("rule");
        let mut breaks = rest.match_indices([' ', '\t', ',']).map(|(at, _)| at);
        // A rule may hold commas and blanks, so it ends only where a key or the cells begin.
        let end = if is_rule {
            breaks.take_while(|&at| at < MAX_RULE_LENGTH).find(|&at| {
                let after = rest[at + 1..].trim_start();
                after.is_empty()
                    || key_of(after).is_some()
                    || (!rest[at..].starts_with(',') && is_body(after))
            })
        } else {
            breaks.next()
        };
        let (value, after) = rest.split_at(end.unwrap_or(rest.len()));
        if is_rule && !value.is_empty() {
            header.set_rule(value)?;
        } else if ["x", "y"].iter().any(|size| key.eq_ignore_ascii_case(size))
            && !value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        {
            return Err(Fault::expected("a size", value));
        }
        text = after.trim_start_matches([' ', '\t', ',']);
    }
    Ok(text)
}

struct Pen {
    builder: Builder,
    x: i64,
    y: i64,
    /// It may go on from one line to the next.
    count: i64,
    /// The 24s of a state spelled with two letters.
    prefix: u8,
    ended: bool,
}

impl Pen {
    fn draw(&mut self, text: &str, header: &mut Header) -> Result<(), Fault> {
        let too_far = || Fault::new("a run passes the limit of 2^62 cells from the corner");
        let within_limit =
            |value: Option<i64>| value.filter(|&value| value <= MAX_COORDINATE).ok_or_else(too_far);
        let mut next = 0;
        loop {
            let at = next + self.draw_short_runs(&text.as_bytes()[next..])?;
            let Some(&byte) = text.as_bytes().get(at) else { return Ok(()) };
            next = at + 1;
            let is_live = match byte {
                b'0'..=b'9' => {
                    let tens = self.count.checked_mul(10);
                    self.count =
                        within_limit(tens.and_then(|tens| tens.checked_add((byte - b'0').into())))?;
                    continue;
                }
                b'b' | b'.' => false,
                b'o' | b'x' | b'y' | b'z' => true,
                b'$' => {
                    self.y = within_limit(self.y.checked_add(self.count.max(1)))?;
                    (self.x, self.count) = (0, 0);
                    continue;
                }
                b'A'..=b'X' => header.is_live_state(
                    (std::mem::take(&mut self.prefix) * 24 + byte - b'A' + 1).into(),
                )?,
                b'p' if header.states == States::Annotated => {
                    self.prefix = 1;
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => {
                    self.ended = true;
                    let rest = text[at + 1..].trim_start();
                    return if rest.is_empty() { Ok(()) } else { header.add_comment(rest) };
                }
                _ => return Err(Fault::expected("cells (b, o, $, ! or a count)", &text[at..])),
            };
            let length = std::mem::take(&mut self.count).max(1);
            let end = within_limit(self.x.checked_add(length))?;
            if is_live {
                self.builder.add_run(self.x, self.y, length as u64)?;
            }
            self.x = end;
        }
    }

    /// Reads digits, `b` and `o` for as long as the runs are short, and returns how many bytes
    /// that was. In a soup the next byte cannot be predicted, so nothing here branches on it,
    /// which makes loading one three times as fast.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> Result<usize, Fault> {
        const IS_PLAIN: [bool; 256] = {
            let (mut table, mut byte) = ([false; 256], 0);
            while byte < 256 {
                table[byte] = matches!(byte as u8, b'0'..=b'9' | b'b' | b'o');
                byte += 1;
            }
            table
        };
        if self.x > MAX_COORDINATE / 2 {
            return Ok(0);
        }
        let (mut column, mut filled) = (self.x >> 5, self.x & 31);
        let (mut count, mut cells, mut read) = (self.count, 0u64, 0);
        while let Some(&byte) =
            bytes.get(read).filter(|&&byte| IS_PLAIN[usize::from(byte)] && count <= 32)
        {
            let is_digit = byte <= b'9';
            let length = select_unpredictable(is_digit, 0, count.max(1));
            count = select_unpredictable(is_digit, count * 10 + i64::from(byte - b'0'), 0);
            cells |= select_unpredictable(byte == b'o', (1 << length) - 1, 0) << filled;
            (filled, read) = (filled + length, read + 1);
            if filled >= 32 {
                self.builder.add_bits(column, self.y, cells as u32)?;
                (column, filled, cells) = (column + 1, filled - 32, cells >> 32);
            }
        }
        self.builder.add_bits(column, self.y, cells as u32)?;
        (self.x, self.count) = (32 * column + filled, count);
        Ok(read)
    }
}

pub(super) fn write(document: &Document, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
    let Document { pattern, notes, .. } = document;
    let Frame { corner, size: [width, height] } = frame;
    // Golly reads this only as the very first line.
    write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
    if pattern.generation().bits() > 0 {
        write!(out, " Gen={}", pattern.generation())?;
    }
    writeln!(out)?;
    notes.name.iter().try_for_each(|name| write_field("#N ", name, out))?;
    notes.author.iter().try_for_each(|author| write_field("#O ", author, out))?;
    notes.comment_lines().try_for_each(|line| write_field("#C ", &line, out))?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule())?;

    let mut line = Vec::new();
    let mut item = |count: u64, symbol: u8| {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.push(symbol);
        if line.len() > LINE_WIDTH {
            out.write_all(line.drain(..start).as_slice())?;
            writeln!(out)?;
        }
        io::Result::Ok(())
    };
    let (mut column, mut row) = (0, 0);
    pattern.try_for_each_run(corner, |Run { x, y, length }| {
        item(y - row, b'$')?;
        item(if y == row { x - column } else { x }, b'b')?;
        (column, row) = (x + length, y);
        item(length, b'o')
    })?;
    item(1, b'!')?;
    out.write_all(&line)?;
    writeln!(out)
}
