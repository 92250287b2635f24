//! Rules that are spelled as births and survivals, with or without letters.

use super::table::{CENTRE, Neighbourhood, Table};

/// `text` is in lower case.
pub(super) fn parse(text: &str) -> Result<(Table, Neighbourhood), String> {
    let suffixes = [
        ("v", Neighbourhood::VonNeumann),
        ("h", Neighbourhood::IsotropicHexagonal),
        ("ht", Neighbourhood::Tripod),
    ];
    let suffixed = |(suffix, neighbourhood)| Some((text.strip_suffix(suffix)?, neighbourhood));
    let (text, neighbourhood) =
        suffixes.into_iter().find_map(suffixed).unwrap_or((text, Neighbourhood::Moore));
    let [births, survivals] = halves(text)?.map(|half| conditions(half, neighbourhood));
    let (births, survivals) = (births?, survivals?);
    let table = Table::from_fn(|square| {
        let conditions = if square & CENTRE == 0 { &births } else { &survivals };
        conditions.iter().any(|condition| condition.holds(square, neighbourhood))
    });
    Ok(match neighbourhood {
        Neighbourhood::IsotropicHexagonal if table.is_totalistic(neighbourhood) => {
            (table, Neighbourhood::Hexagonal)
        }
        _ => (table, neighbourhood),
    })
}

/// The births and the survivals, without their `b` and `s`.
pub(super) fn halves(text: &str) -> Result<[&str; 2], String> {
    let (first, second) = match (text.split_once(['/', '_']), text.rfind(['b', 's'])) {
        (Some(halves), _) => halves,
        (None, Some(0)) => (text, ""),
        (None, Some(second_letter)) => text.split_at(second_letter),
        (None, None) => return Err("it needs a B, an S or a slash".into()),
    };
    // With no letters, survival comes first.
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    Ok([
        births.strip_prefix('b').unwrap_or(births),
        survivals.strip_prefix('s').unwrap_or(survivals),
    ])
}

/// A neighbour count, perhaps narrowed by letters: `3`, `2ak` or `4-i`.
struct Condition {
    count: u8,
    letters: String,
    negated: bool,
}

impl Condition {
    fn holds(&self, square: u16, neighbourhood: Neighbourhood) -> bool {
        neighbourhood.live_neighbours(square) == self.count
            && (self.letters.is_empty()
                || neighbourhood.letter_of(square).is_none_or(|letter| self.includes(letter)))
    }

    fn includes(&self, letter: char) -> bool {
        self.letters.is_empty() || self.letters.contains(letter) != self.negated
    }
}

fn conditions(text: &str, neighbourhood: Neighbourhood) -> Result<Vec<Condition>, String> {
    let has_letters = !neighbourhood.letters(2).is_empty();
    let accepts =
        |count, letter| neighbourhood.letters(count).iter().any(|&(known, _)| known == letter);
    let mut conditions: Vec<Condition> = Vec::new();
    for character in text.chars() {
        match (character, conditions.last_mut().filter(|_| has_letters)) {
            ('0'..='9', _) => {
                let count = character as u8 - b'0';
                if count > neighbourhood.size() {
                    return Err(format!("a cell cannot have {count} neighbours"));
                }
                conditions.push(Condition { count, letters: String::new(), negated: false });
            }
            ('-', Some(last)) if last.letters.is_empty() && !last.negated => last.negated = true,
            (letter, Some(last)) if accepts(last.count, letter) => last.letters.push(letter),
            (other, Some(last)) => return Err(format!("{other:?} cannot follow {}", last.count)),
            (other, None) => return Err(format!("unexpected {other:?}")),
        }
    }
    for excluding in conditions.iter().filter(|condition| condition.negated) {
        let Condition { count, letters, .. } = excluding;
        let is_included =
            |letter| conditions.iter().any(|other| other.count == *count && other.includes(letter));
        if let Some(letter) = letters.chars().find(|&letter| is_included(letter)) {
            return Err(format!("one term excludes {count}{letter}, and another includes it"));
        }
    }
    Ok(conditions)
}
