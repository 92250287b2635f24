//! apgcodes, the names that Catagolue gives to still lifes, oscillators and spaceships.

use hashbrown::HashMap;

use super::{Fault, lines::Lines};
use crate::{
    engine::{Builder, Pattern, Spot, Universe},
    rule::Rule,
};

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
        "methuselah" | "messless" | "megasized" => Some("a kind of soup"),
        _ => None,
    }
}

/// Whether it starts like one; the rest may still be malformed.
pub(crate) fn is_apgcode(text: &str) -> bool {
    cells_part(text).or(category(text)).is_some()
}

/// Layer `k` of a code has bit `k` of each cell's value. Under Generations, this is the value.
fn value_of(state: u8, states: u16) -> u16 {
    if state == 1 { 1 } else { 4 * (states - u16::from(state)) - 2 }
}

/// `rule` is the one that the user gave, since a code has none.
pub(super) fn read(
    universe: &Universe,
    lines: &mut Lines<'_>,
    rule: Option<&Rule>,
) -> Result<Pattern, Fault> {
    let code = lines.next()?.map_or("", |line| &line.text);
    if let Some(category) = category(code) {
        return Err(Fault::new(format!(
            "this Catagolue code stands for {category}, and holds no cells: only xs, xp and xq codes are patterns"
        )));
    }
    let malformed = || Fault::expected("an apgcode such as xq4_153", code);
    let cells = cells_part(code).filter(|cells| !cells.is_empty()).ok_or_else(malformed)?;
    let mut builder = Builder::new(universe);
    if !cells.contains('_') {
        read_layer(cells, &malformed, |x, y| Ok(builder.add_run(x, y, 1)?))?;
        return Ok(builder.finish()?);
    }
    let no_rule = "this code has several layers, and only its Generations rule can say what they mean: give that with --rule";
    let states =
        rule.filter(|rule| rule.has_dying_states()).ok_or_else(|| Fault::new(no_rule))?.states();
    let (mut values, _map) = (HashMap::<_, u16>::new(), universe.reserve(256 * cells.len())?);
    for (layer, cells) in cells.split('_').enumerate() {
        let bit = 1u16.checked_shl(layer as u32).ok_or_else(malformed)?;
        read_layer(cells, &malformed, |x, y| {
            *values.entry((x, y)).or_default() |= bit;
            Ok(())
        })?;
    }
    for ((x, y), value) in values {
        let state =
            (1..states).map(|state| state as u8).find(|&state| value_of(state, states) == value);
        let lacking = || Fault::new(format!("this code is not one of a rule with {states} states"));
        builder.add_run_of(x, y, 1, state.ok_or_else(lacking)?)?;
    }
    Ok(builder.finish()?)
}

fn read_layer(
    cells: &str,
    malformed: &impl Fn() -> Fault,
    mut add: impl FnMut(i64, i64) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut digits = cells
        .chars()
        .map(|c| c.to_digit(36).filter(|_| !c.is_ascii_uppercase()).ok_or_else(malformed));
    let (mut x, mut top) = (0, 0);
    while let Some(digit) = digits.next() {
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(digits.next().ok_or_else(malformed)??),
            35 => (x, top) = (0, top + STRIP),
            column => {
                (0..STRIP)
                    .filter(|row| column >> row & 1 == 1)
                    .try_for_each(|row| add(x, top + row))?;
                x += 1;
            }
        }
    }
    Ok(())
}

/// The part of a code after its prefix, for cells in this orientation, under a rule of two states
/// or Generations.
pub(crate) fn encode(spots: impl Iterator<Item = Spot> + Clone, states: u16) -> String {
    let corner =
        spots.clone().fold([i64::MAX; 2], |[left, top], spot| [left.min(spot.x), top.min(spot.y)]);
    let used = spots.clone().fold(1, |all, spot| all | value_of(spot.state, states));
    let layers = (0..=used.ilog2()).map(|layer| {
        let spots = spots.clone().filter(|spot| value_of(spot.state, states) >> layer & 1 == 1);
        Some(encode_layer(spots.map(Spot::cell), corner))
            .filter(|code| !code.is_empty())
            .unwrap_or_else(|| "0".into())
    });
    Vec::from_iter(layers).join("_")
}

fn encode_layer(cells: impl Iterator<Item = (i64, i64)>, [left, top]: [i64; 2]) -> String {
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
