//! Turns runs into cells.

use crate::{
    engine::{Builder, Error, MAX_COORDINATE, Pattern, Point, Universe},
    format::{Fault, header::Header, prose::is_labelled_rule, shape::starts_pattern},
};

pub(in crate::format) struct RunDecoder {
    builder: Builder,
    x: i64,
    y: i64,
    /// Of the longest row that has ended.
    width: i64,
    /// A count may go on from one line to the next.
    count: i64,
    /// The 24s of a state whose second letter is still to come.
    prefix: u64,
    ended: bool,
}

impl RunDecoder {
    pub fn new(universe: &Universe) -> Self {
        Self {
            builder: Builder::new(universe),
            x: 0,
            y: 0,
            width: 0,
            count: 0,
            prefix: 0,
            ended: false,
        }
    }

    /// Whether it has come to the `!`.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn row(&self) -> i64 {
        self.y
    }

    /// Of the rectangle as it is written, with any empty cells and rows at its ends.
    pub fn size(&self) -> Point {
        Point::new(self.width.max(self.x), self.y + 1)
    }

    pub fn start_row(&mut self, y: i64) {
        self.width = self.width.max(self.x);
        (self.x, self.y, self.count) = (0, y, 0);
    }

    /// For cells that have no closing `!`.
    pub fn check_whole(&self, header: &mut Header) -> Result<(), Fault> {
        let (rows, claimed) = (self.y + i64::from(self.x > 0), &header.claimed_size.y);
        if *claimed > rows.into() {
            return Err(Fault::new(format!(
                "the pattern is cut off: it has no closing !, and only {rows} of its {claimed} rows"
            )));
        }
        if self.count > 0 && self.prefix == 0 {
            return Err(Fault::new(
                "the pattern is cut off: it has no closing !, and ends in a count",
            ));
        }
        header.warn("the closing ! is missing, so the pattern may be cut off");
        Ok(())
    }

    pub fn finish(mut self) -> Result<Pattern, Error> {
        if self.prefix > 0 {
            self.builder.add_run(self.x, self.y, self.count.max(1) as u64)?;
        }
        self.builder.finish()
    }

    pub fn draw(&mut self, text: &str, header: &mut Header) -> Result<(), Fault> {
        let too_far = || Fault::new("a run passes the limit of 2^62 cells from the corner");
        let within_limit =
            |value: Option<i64>| value.filter(|&value| value <= MAX_COORDINATE).ok_or_else(too_far);
        let mut next = 0;
        loop {
            let at = next + self.draw_short_runs(&text.as_bytes()[next..])?;
            let Some(&byte) = text.as_bytes().get(at) else { return Ok(()) };
            next = at + 1;
            let state = match byte {
                b'A'..=b'X' => header
                    .state(std::mem::take(&mut self.prefix) * 24 + u64::from(byte - b'A' + 1))?,
                // A prefix by itself is state 1.
                _ if self.prefix > 0 => {
                    (self.prefix, next) = (0, at);
                    1
                }
                b'0'..=b'9' => {
                    let tens = self.count.checked_mul(10);
                    self.count =
                        within_limit(tens.and_then(|tens| tens.checked_add((byte - b'0').into())))?;
                    continue;
                }
                b'b' | b'.' => 0,
                b'p'..=b'y' if header.rule.has_prefixes() => {
                    self.prefix = (byte - b'o').into();
                    continue;
                }
                b'o' | b'x' | b'y' | b'z' => 1,
                b'$' => {
                    self.start_row(within_limit(self.y.checked_add(self.count.max(1)))?);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => {
                    self.ended = true;
                    let rest = text[at + 1..].trim_start();
                    if starts_pattern(rest) && !is_labelled_rule(rest) {
                        header.has_second_pattern = true;
                    } else if !rest.starts_with(['#', '[']) {
                        header.mentions.read(rest);
                    }
                    return if rest.is_empty() { Ok(()) } else { header.add_comment(rest) };
                }
                _ => return Err(Fault::expected("cells (b, o, $, ! or a count)", &text[at..])),
            };
            let length = std::mem::take(&mut self.count).max(1);
            let end = within_limit(self.x.checked_add(length))?;
            if state > 0 {
                self.builder.add_run_of(self.x, self.y, length as u64, state)?;
            }
            self.x = end;
        }
    }

    /// Reads `b`, `o` and counts of one digit, and returns how many bytes that was. In a soup the
    /// next byte cannot be predicted, so nothing here branches on it.
    fn draw_short_runs(&mut self, bytes: &[u8]) -> Result<usize, Fault> {
        if self.count > 0 || self.prefix > 0 || self.x > MAX_COORDINATE / 2 {
            return Ok(0);
        }
        let (mut column, mut filled) = (self.x >> 5, self.x & 31);
        let (mut cells, mut read) = (0u64, 0);
        for &[byte, next] in bytes.array_windows() {
            let Some(stretch) = Stretch::of(byte, next) else { break };
            cells |= u64::from(stretch.cells) << filled;
            (filled, read) = (filled + i64::from(stretch.length), read + 1);
            if filled >= 32 {
                self.builder.add_bits(column, self.y, cells as u32)?;
                (column, filled, cells) = (column + 1, filled - 32, cells >> 32);
            }
        }
        self.builder.add_bits(column, self.y, cells as u32)?;
        self.x = 32 * column + filled;
        Ok(read)
    }
}

/// The cells that one byte stands for. A letter is one cell, and a digit before it is the rest of
/// its run, so no byte depends on the one before.
#[derive(Clone, Copy)]
#[repr(align(2))]
struct Stretch {
    length: u8,
    cells: u8,
}

impl Stretch {
    const NONE: Self = Self { length: u8::MAX, cells: 0 };

    #[inline]
    fn of(byte: u8, next: u8) -> Option<Self> {
        static TABLE: [[Stretch; 256]; 256] = Stretch::table();
        Some(TABLE[usize::from(next)][usize::from(byte)]).filter(|found| found.length != u8::MAX)
    }

    const fn table() -> [[Self; 256]; 256] {
        let (dead, live) = (b'b' as usize, b'o' as usize);
        let mut letters = [Self::NONE; 256];
        letters[dead] = Self { length: 1, cells: 0 };
        letters[live] = Self { length: 1, cells: 1 };
        let (mut table, mut length) = ([letters; 256], 0);
        while length < 9 {
            let digit = (b'1' + length) as usize;
            table[dead][digit] = Self { length, cells: 0 };
            table[live][digit] = Self { length, cells: ((1u16 << length) - 1) as u8 };
            length += 1;
        }
        table
    }
}
