//! Run-length encoding, with Golly's `#CXRLE` line.

mod parallel;
mod runs;

use std::io::{self, Write};

use parallel::ParallelDecoder;
pub(super) use runs::RunDecoder;

use super::{
    Bounding, Document, Fault, enclosed,
    frame::Frame,
    header::{Authority, Dialect, Header},
    lines::{Line, Lines},
    notes::write_field,
    shape::{is_body, is_header, is_run_of_states, key_of, starts_rule},
};
use crate::engine::{Pattern, Point, Run, Universe};

const LINE_WIDTH: usize = 70;

pub(super) fn read(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let mut decoder = ParallelDecoder::new(universe);
    let mut started = false;
    while !decoder.has_ended() {
        let Some(Line { text, number, .. }) = lines.next()? else { break };
        header.line = *number;
        if starts_rule(text) {
            lines.unread();
            break;
        }
        if text.starts_with('#') {
            header.add_tag(text, Dialect::Rle)?;
        } else {
            let cells = if !started && is_header(text) { read_header(text, header)? } else { text };
            started |= !cells.is_empty();
            decoder.draw(cells, header)?;
        }
    }

    decoder.finish(header)
}

/// Returns any cells that share the line.
fn read_header<'a>(mut text: &'a str, header: &mut Header) -> Result<&'a str, Fault> {
    const MAX_RULE_LENGTH: usize = 300;
    header.count_directive(1)?;
    // `N#` is a neighbourhood of Larger than Life.
    let is_remark = |&at: &usize| !text[..at].ends_with(",N") && !text[..at].ends_with(",n");
    let first_of = |mark| {
        let first = text.match_indices(mark).map(|(at, _)| at).find(is_remark);
        first.filter(|&at| !text[..at].contains('!'))
    };
    if let Some(at) = ["#", "[["].into_iter().filter_map(first_of).min() {
        let remark = &text[at..];
        header.add_comment(remark.strip_prefix("#C").unwrap_or(remark).trim_start())?;
        text = text[..at].trim_end();
    }
    while let Some((key, rest)) = key_of(text) {
        let is_rule = key.eq_ignore_ascii_case("rule");
        let mut breaks = rest.match_indices([' ', '\t', ',']).map(|(at, _)| at);
        // A rule may hold commas and blanks, so it ends only where a key or the cells begin.
        let end = if is_rule {
            breaks.take_while(|&at| at < MAX_RULE_LENGTH).find(|&at| {
                let after = rest[at + 1..].trim_start();
                after.is_empty()
                    || key_of(after).is_some()
                    || (!rest[at..].starts_with(',') && (is_body(after) || is_run_of_states(after)))
            })
        } else {
            breaks.next()
        };
        let (value, after) = rest.split_at(end.unwrap_or(rest.len()));
        if is_rule && !value.is_empty() {
            header.set_rule(value, Authority::Header)?;
        } else if matches!(key, "x" | "X" | "y" | "Y") {
            if !value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Fault::expected("a size", value));
            }
            let Point { x, y } = &mut header.claimed_size;
            *(if matches!(key, "x" | "X") { x } else { y }) =
                value.parse::<i64>().unwrap_or(0).into();
        }
        text = after.trim_start_matches([' ', '\t', ',']);
    }
    Ok(text)
}

pub(super) fn write(document: &Document, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
    let Document { pattern, notes, .. } = document;
    let (corner, [width, height]) = (&frame.corner, frame.size);
    // Golly reads this only as the very first line.
    if let Bounding::Placed = document.bounding {
        write!(out, "#CXRLE Pos={},{}", corner.x, corner.y)?;
        if pattern.generation().bits() > 0 {
            write!(out, " Gen={}", pattern.generation())?;
        }
        writeln!(out)?;
    }
    for (tag, text) in [("#N ", &notes.name), ("#O ", &notes.author)] {
        if let Some(text) = text {
            write_field(tag, text, out)?;
        }
    }
    notes.comment_lines().try_for_each(|line| write_field("#C ", &line, out))?;
    let rule = pattern.rule().as_in_rle_of(pattern.generation()).name_in_files();
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    write_runs(pattern, corner, None, out)?;
    enclosed::write(pattern.rule(), out)
}

/// With `padded_size`, empty cells and rows are added so that the body takes up all of that.
pub(super) fn write_runs(
    pattern: &Pattern,
    corner: &Point,
    padded_size: Option<[u64; 2]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    let mut item = |count: u64, symbol: Symbol| {
        let start = line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => line.push(b'0' + count as u8),
            _ => write!(line, "{count}")?,
        }
        line.extend(symbol.prefix);
        line.push(symbol.letter);
        if line.len() > LINE_WIDTH {
            out.write_all(line.drain(..start).as_slice())?;
            writeln!(out)?;
        }
        io::Result::Ok(())
    };
    let (mut column, mut row) = (0, 0);
    let symbol = |state: u8| Symbol::of_state(state, pattern.rule().states());
    pattern.try_for_each_run(corner, |Run { x, y, length, state }| {
        item(y - row, b'$'.into())?;
        item(if y == row { x - column } else { x }, symbol(0))?;
        (column, row) = (x + length, y);
        item(length, symbol(state))
    })?;
    if let Some([width, height]) = padded_size {
        item(width - column, symbol(0))?;
        item(height - 1 - row, b'$'.into())?;
    }
    item(1, b'!'.into())?;
    out.write_all(&line)?;
    writeln!(out)
}

struct Symbol {
    prefix: Option<u8>,
    letter: u8,
}

impl Symbol {
    #[inline]
    fn of_state(state: u8, states: u16) -> Self {
        match (state, states) {
            (0, 2) => b'b'.into(),
            (_, 2) => b'o'.into(),
            (0, _) => b'.'.into(),
            _ => Self {
                prefix: (state > 24).then(|| b'o' + (state - 1) / 24),
                letter: b'A' + (state - 1) % 24,
            },
        }
    }
}

impl From<u8> for Symbol {
    fn from(letter: u8) -> Self {
        Self { prefix: None, letter }
    }
}
