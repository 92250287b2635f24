//! The three ways to write a long-range rule: Larger than Life's, Kellie Evans's, and HROT.

use std::ops::RangeInclusive;

use super::{Counts, LongRange, MAX_RANGE, catagolue, shape::Shape};
use crate::rule::{Tiling, background::Background};

const EXPECTED: &str = "expected something like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";

/// What a rule says, before it is checked.
struct Parts {
    range: i64,
    states: i64,
    /// Only Larger than Life's notation says.
    counts_itself: Option<bool>,
    survivals: Counts,
    births: Counts,
    /// What follows the N.
    neighbourhood: String,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(in crate::rule) fn is_notation(text: &str) -> bool {
    catagolue::is_notation(text)
        || text.split_once(',').is_some_and(|(first, _)| match first.strip_prefix(['r', 'R']) {
            Some(range) => is_number(range),
            None => text.split(',').all(is_number),
        })
}

/// The rule, and its canonical name.
pub(in crate::rule) fn parse(text: &str) -> Result<(LongRange, String), String> {
    let text = catagolue::translated(text).unwrap_or_else(|| Ok(text.to_ascii_uppercase()))?;
    let parts = if text.starts_with('R') { lettered(&text) } else { evans(&text) };
    let mut parts = parts.ok_or(EXPECTED)?;
    let Parts { range, counts_itself, .. } = parts;
    if !(1..=MAX_RANGE).contains(&range) {
        return Err(format!("its range passes the limits of 1 to {MAX_RANGE}"));
    }
    if parts.states > 256 {
        return Err("it passes the limit of 256 states".into());
    }
    parts.states = parts.states.max(2);
    let (letters, state_weights) = match parts.neighbourhood.split_once(',') {
        Some((letters, digits)) => (letters, Some(digits)),
        None => (parts.neighbourhood.as_str(), None),
    };
    let shape = shape(letters, range)?;
    let is_weighted = letters.starts_with('W');
    let values = match state_weights.map(hex_digits) {
        None => (0..parts.states).map(|state| i64::from(state == 1)).collect(),
        Some(Some(digits)) if is_weighted && digits.len() as i64 == parts.states => {
            digits.into_iter().map(i64::from).collect()
        }
        Some(_) => return Err("only NW takes a comma, and then a hex digit for each state".into()),
    };
    // The kernel counts a live cell by its shape's own weight, and the notation by this.
    let own_weight = match shape {
        _ if is_weighted => shape.own_weight(range),
        Shape::Gaussian => shape.own_weight(range) + i64::from(counts_itself == Some(true)),
        _ => i64::from(counts_itself == Some(true)),
    };
    let excess = shape.own_weight(range) - own_weight;
    let weights = (-range..=range).flat_map(|j| shape.row(range, j));
    let (total, positive_total) =
        weights.fold((0, 0), |(all, positive), weight| (all + weight, positive + weight.max(0)));
    let name = parts.name();
    let moved = |counts: &RangeInclusive<i64>| counts.start() + excess..=counts.end() + excess;
    let rule = LongRange {
        range,
        shape,
        states: parts.states as u16,
        values,
        total,
        positive_total,
        births: parts.births.clone(),
        survivals: parts.survivals.iter().map(moved).collect(),
    };
    let most = (positive_total - excess) * rule.values.iter().max().unwrap_or(&1);
    if let Some(counts) = parts.births.iter().chain(&parts.survivals).find(|c| *c.end() > most) {
        return Err(format!("its neighbourhood counts up to {most}, not {}", counts.end()));
    }
    if counts_itself == Some(true) && !is_weighted && parts.survivals[0].contains(&0) {
        return Err("with M1 a live cell counts itself, so S cannot start at 0".into());
    }
    if rule.background() != Background::Dead && rule.states > 2 {
        return Err("empty space can come alive (B0) only with two states".into());
    }
    Ok((rule, name))
}

/// Any larger number is past every limit.
fn number(text: &str) -> Option<i64> {
    is_number(text).then(|| text.parse().unwrap_or(u32::MAX).into())
}

fn evans(text: &str) -> Option<Parts> {
    let numbers: Vec<i64> = text.split(',').map(number).collect::<Option<_>>()?;
    let [range, first_birth, last_birth, first_survival, last_survival] = numbers[..] else {
        return None;
    };
    lettered(&format!(
        "R{range},C0,M1,S{first_survival}..{last_survival},B{first_birth}..{last_birth},NM"
    ))
}

fn lettered(text: &str) -> Option<Parts> {
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
    let (range, text) = text.strip_prefix('R')?.split_once(",C")?;
    let (text, births) = text.split_once(",B")?;
    let (text, survivals) = text.split_once(",S")?;
    let (states, counts_itself) = match text.split_once(",M") {
        Some((states, digit @ ("0" | "1"))) => (states, Some(digit == "1")),
        Some(_) => return None,
        None => (text, None),
    };
    let span =
        |first: &str, last: &str| Some(number(first)?..=number(last)?).filter(|c| !c.is_empty());
    let counts = |text: &str| match counts_itself {
        Some(_) => text.split_once("..").and_then(|(first, last)| Some(vec![span(first, last)?])),
        None => {
            let items =
                text.split_terminator(',').map(|item| item.split_once('-').unwrap_or((item, item)));
            items.map(|(first, last)| span(first, last)).collect::<Option<_>>().map(merged)
        }
    };
    Some(Parts {
        range: number(range)?,
        states: number(states)?,
        counts_itself,
        survivals: counts(survivals)?,
        births: counts(births)?,
        neighbourhood: neighbourhood.into(),
    })
}

fn merged(mut counts: Counts) -> Counts {
    counts.sort_by_key(|range| *range.start());
    counts.dedup_by(|later, earlier| {
        let adjoins = *later.start() <= earlier.end() + 1;
        if adjoins {
            *earlier = *earlier.start()..=*earlier.end().max(later.end());
        }
        adjoins
    });
    counts
}

fn hex_digits(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect()
}

fn shape(letters: &str, range: i64) -> Result<Shape, String> {
    let mut named = Shape::LETTERS.into_iter();
    if let Some((letter, shape)) = named.find(|(letter, _)| letters.chars().eq([*letter])) {
        return match shape.max_range() {
            most if range > most => {
                Err(format!("with N{letter} its range passes the limit of {most}"))
            }
            _ => Ok(shape),
        };
    }
    let (letters, tiling) = match (letters.strip_suffix('H'), letters.strip_suffix('L')) {
        (Some(letters), _) => (letters, Tiling::Hexagons),
        (_, Some(letters)) => (letters, Tiling::Triangles),
        _ => (letters, Tiling::Squares),
    };
    let cells = (2 * range as usize + 1).pow(2);
    let signed =
        |magnitude: u8, is_negative: bool| magnitude as i8 * if is_negative { -1 } else { 1 };
    let weights = match letters.split_at_checked(1).map(|(kind, digits)| (kind, hex_digits(digits)))
    {
        Some(("@", Some(digits))) if digits.len() == cells / 4 => {
            let bits =
                digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
            let mut weights = Vec::from_iter(bits);
            weights.insert(cells / 2, 0);
            weights
        }
        Some(("@", _)) => return Err(format!("at this range N@ takes {} hex digits", cells / 4)),
        Some(("W", Some(digits))) if digits.len() == cells => {
            digits.iter().map(|digit| signed(digit & 7, *digit > 7)).collect()
        }
        Some(("W", Some(digits))) if digits.len() == 2 * cells => {
            let pairs = digits.as_chunks().0.iter();
            pairs.map(|[high, low]| signed((high & 7) << 4 | low, *high > 7)).collect()
        }
        Some(("W", _)) => {
            return Err(format!("at this range NW takes {cells} or {} hex digits", 2 * cells));
        }
        _ => {
            let letters = String::from_iter(Shape::LETTERS.map(|(letter, _)| letter));
            return Err(format!("N is followed by one of {letters}, or by @ or W and hex digits"));
        }
    };
    Ok(Shape::Weighted(weights, tiling))
}

impl Parts {
    fn name(&self) -> String {
        let spelled = |counts: &Counts| {
            let item = |counts: &RangeInclusive<i64>| match (counts.start(), counts.end()) {
                (first, last) if self.counts_itself.is_some() => format!("{first}..{last}"),
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            };
            Vec::from_iter(counts.iter().map(item)).join(",")
        };
        let middle =
            self.counts_itself.map(|counts_itself| format!(",M{}", u8::from(counts_itself)));
        let is_implied = middle.is_none() && self.neighbourhood == "M";
        format!(
            "R{},C{}{},S{},B{}{}",
            self.range,
            if self.states == 2 { 0 } else { self.states },
            middle.unwrap_or_default(),
            spelled(&self.survivals),
            spelled(&self.births),
            if is_implied { String::new() } else { format!(",N{}", self.neighbourhood) },
        )
    }
}
