//! apgcodes, the names that Catagolue gives to still lifes, oscillators and spaceships.

use super::{Fault, lines::Lines};
use crate::engine::{Builder, Pattern, Universe};

const STRIP: i64 = 5;

fn cells_part(text: &str) -> Option<&str> {
    let (prefix, cells) = text.split_once('_')?;
    let number = prefix.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(cells)
}

/// What a Catagolue code stands for, if it is one of those that hold no cells.
fn category(text: &str) -> Option<&'static str> {
    let (prefix, rest) = text.split_once('_').filter(|_| !text.contains(' '))?;
    let is_growth = prefix.strip_prefix("yl").is_some_and(|period| period.parse::<u64>().is_ok());
    match prefix {
        _ if rest.is_empty() => None,
        _ if is_growth => Some("a kind of linear growth"),
        "ov" => Some("an object too large for a code"),
        "zz" => Some("growth that was not identified"),
        _ => None,
    }
}

/// Whether it starts like one; the rest may still be malformed.
pub(crate) fn is_apgcode(text: &str) -> bool {
    cells_part(text).or(category(text)).is_some()
}

pub(super) fn read(universe: &Universe, lines: &mut Lines<'_>) -> Result<Pattern, Fault> {
    let code = lines.next()?.map_or("", |line| &line.text);
    if let Some(category) = category(code) {
        return Err(Fault::new(format!(
            "this Catagolue code stands for {category}, and holds no cells: only xs, xp and xq codes are patterns"
        )));
    }
    let malformed = || Fault::expected("an apgcode such as xq4_153", code);
    let cells = cells_part(code).filter(|cells| !cells.is_empty()).ok_or_else(malformed)?;
    let mut digits = cells
        .chars()
        .map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()).ok_or_else(malformed));
    let mut builder = Builder::new(universe);
    let (mut x, mut top) = (0, 0);
    while let Some(digit) = digits.next() {
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(digits.next().ok_or_else(malformed)??),
            35 => (x, top) = (0, top + STRIP),
            column => {
                for row in (0..STRIP).filter(|row| column >> row & 1 == 1) {
                    builder.add_run(x, top + row, 1)?;
                }
                x += 1;
            }
        }
    }
    Ok(builder.finish()?)
}

/// The part of a code after the underscore, for cells in this orientation.
pub(crate) fn encode(cells: impl Iterator<Item = (i64, i64)> + Clone) -> String {
    let (left, top) =
        cells.clone().fold((i64::MAX, i64::MAX), |(left, top), (x, y)| (left.min(x), top.min(y)));
    let mut bits: Vec<_> =
        cells.map(|(x, y)| ((y - top) / STRIP, x - left, 1 << ((y - top) % STRIP))).collect();
    bits.sort_unstable();
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut code = String::new();
    let (mut next_strip, mut next_x) = (0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        if strip > next_strip {
            code.extend((next_strip..strip).map(|_| 'z'));
            next_x = 0;
        }
        let mut gap = x - next_x;
        while gap >= 4 {
            code.extend(['y', digit(gap.min(39) - 4)]);
            gap -= gap.min(39);
        }
        code.push_str(["", "0", "w", "x"][gap as usize]);
        code.push(digit(column.iter().map(|cell| cell.2).sum()));
        (next_strip, next_x) = (strip, x + 1);
    }
    code
}
