//! Rule strings in all their spellings.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{
    Rule, hensel,
    table::{CENTRE, Neighbourhood, Table},
};

/// Well-known rules. Names match whatever their case, blanks and punctuation.
pub(crate) const NAMED_RULES: [(&str, &str); 24] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("LongLife", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("tlife", "B3/S2-i34q"),
];

const OTHER_NAMES: [(&str, &str); 7] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Persian Rug", "B234/S"),
];

/// No real rule is longer; `MAP` with a `History` suffix needs 98 characters.
const MAX_LENGTH: usize = 256;

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// It belongs to a family of rules that this program does not run.
    #[error("rule \"{rule}\" is not supported: it is {family}")]
    Unsupported {
        /// The rule as it was given.
        rule: String,
        /// The family, such as "a Generations rule".
        family: &'static str,
    },
    /// It is not a rule.
    #[error("rule \"{rule}\" is malformed: {cause}")]
    Malformed {
        /// The rule as it was given.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// How a file under this rule numbers its cell states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum States {
    #[default]
    Two,
    /// A `History` or `Super` rule: odd states are live, and the rest are annotations.
    Annotated,
}

enum Fault {
    Family(&'static str),
    Syntax(String),
}

pub(crate) fn parse_with_states(text: &str) -> Result<(Rule, States), RuleError> {
    let compact: String = text.split_whitespace().collect();
    let annotated = without_annotation(&compact);
    let states = if annotated.is_some() { States::Annotated } else { States::Two };
    let table = table(annotated.unwrap_or(&compact)).and_then(|table| match table.get(0) {
        true => Err(Fault::Family("a B0 rule, in which empty space comes alive")),
        false => Ok(table),
    });
    let rule = text.trim().chars().take(100).filter(|c| !c.is_control()).collect();
    match table {
        Ok(table) => Ok((Rule::from_table(table), states)),
        Err(Fault::Family(family)) => Err(RuleError::Unsupported { rule, family }),
        Err(Fault::Syntax(cause)) => Err(RuleError::Malformed { rule, cause }),
    }
}

fn without_annotation(text: &str) -> Option<&str> {
    ["History", "Super"].iter().find_map(|suffix| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        (end.eq_ignore_ascii_case(suffix) && !base.is_empty()).then_some(base)
    })
}

/// What to tell someone who gave a rule in a spelling that Golly reads as another rule.
pub(crate) fn spelling_warning(text: &str) -> Option<&'static str> {
    // With a History or Super suffix, Golly uses our order too.
    let (prefix, bits) = text.trim().split_at_checked(3)?;
    let is_hexagonal = prefix.eq_ignore_ascii_case("MAP") && bits.trim_end_matches('=').len() == 22;
    let table = map(bits).ok().filter(|_| is_hexagonal)?;
    // Our order is NW N W C E S SE, and Golly's is S SE W C E NW N.
    let swapped = |square: u16| square & 0b001_111_100 | square >> 7 | (square & 0b11) << 7;
    (table != Table::from_fn(|square| table.get(swapped(square)))).then_some(
        "Golly reads this MAP of 22 characters as another rule, with its top and bottom rows exchanged; files saved here spell it in 86, which both read alike",
    )
}

fn table(text: &str) -> Result<Table, Fault> {
    if text.is_empty() || text.len() > MAX_LENGTH {
        return Err(Fault::Syntax("expected something like B3/S23".into()));
    }
    if text.contains(':') {
        return Err(Fault::Family("on a bounded grid"));
    }
    if let Some((prefix, bits)) = text.split_at_checked(3)
        && prefix.eq_ignore_ascii_case("MAP")
    {
        return map(bits);
    }
    let text = by_name(text).unwrap_or(text).to_ascii_lowercase();
    match other_family(&text) {
        Some(family) => Err(Fault::Family(family)),
        None => births_and_survivals(&text),
    }
}

fn by_name(text: &str) -> Option<&'static str> {
    let essence = |name: &str| name.replace([' ', '\'', '&', '-', '_'], "").to_ascii_lowercase();
    let mut known = NAMED_RULES.iter().chain(&OTHER_NAMES);
    known.find(|(name, _)| essence(name) == essence(text)).map(|&(_, rule)| rule)
}

fn other_family(text: &str) -> Option<&'static str> {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let parts: Vec<_> = text.split(['/', '_']).collect();
    let starts_like_counts = matches!(
        text.trim_start_matches(['b', 's']).bytes().next(),
        None | Some(b'0'..=b'9' | b'/' | b'_')
    );
    if text.contains(',') && (numbered('r') || text.split(',').all(is_number)) {
        Some("a Larger than Life rule")
    } else if text.strip_prefix('w').is_some_and(is_number) {
        Some("a Wolfram rule")
    } else if numbered('g') || (starts_like_counts && parts.len() == 3) {
        Some("a Generations rule")
    } else if !starts_like_counts {
        Some("a rule table, or a name that is not known here")
    } else if text.ends_with('h') && text.contains(['o', 'm', 'p']) {
        Some("an isotropic hexagonal rule")
    } else {
        None
    }
}

fn map(text: &str) -> Result<Table, Fault> {
    let lenient = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let bytes = GeneralPurpose::new(&alphabet::STANDARD, lenient).decode(text).unwrap_or_default();
    let mut sizes = Neighbourhood::SMALLEST_FIRST.into_iter();
    let Some(neighbourhood) = sizes.find(|size| size.map_bits() == bytes.len() * 8) else {
        return Err(match text.rsplit_once('/') {
            Some((bits, states)) if states.parse::<u16>().is_ok() && map(bits).is_ok() => {
                Fault::Family("a Generations rule")
            }
            _ => Fault::Syntax("MAP takes 86, 22 or 6 base64 characters".into()),
        });
    };
    Ok(Table::from_fn(|square| {
        let index = usize::from(neighbourhood.map_index(square));
        bytes[index / 8] & 0x80 >> (index % 8) != 0
    }))
}

fn births_and_survivals(text: &str) -> Result<Table, Fault> {
    let (text, neighbourhood) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Neighbourhood::VonNeumann),
        (_, Some(text)) => (text, Neighbourhood::Hexagonal),
        _ => (text, Neighbourhood::Moore),
    };
    let (first, second) = match (text.split_once(['/', '_']), text.rfind(['b', 's'])) {
        (Some(halves), _) => halves,
        (None, Some(0)) => (text, ""),
        (None, Some(second_letter)) => text.split_at(second_letter),
        (None, None) => return Err(Fault::Syntax("it needs a B, an S or a slash".into())),
    };
    // With no letters, survival comes first.
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    let births = conditions(births.strip_prefix('b').unwrap_or(births), neighbourhood)?;
    let survivals = conditions(survivals.strip_prefix('s').unwrap_or(survivals), neighbourhood)?;
    Ok(Table::from_fn(|square| {
        let conditions = if square & CENTRE == 0 { &births } else { &survivals };
        conditions.iter().any(|condition| condition.holds(square, neighbourhood))
    }))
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
            && hensel::letter_of(square).is_none_or(|letter| self.includes(letter))
    }

    fn includes(&self, letter: char) -> bool {
        self.letters.is_empty() || self.letters.contains(letter) != self.negated
    }

    fn accepts(&self, letter: char) -> bool {
        hensel::letters(self.count).any(|(known, _)| known == letter)
    }
}

fn conditions(text: &str, neighbourhood: Neighbourhood) -> Result<Vec<Condition>, Fault> {
    let mut conditions: Vec<Condition> = Vec::new();
    for character in text.chars() {
        let lettered = conditions.last_mut().filter(|_| neighbourhood == Neighbourhood::Moore);
        match (character, lettered) {
            ('0'..='9', _) => {
                let count = character as u8 - b'0';
                if count > neighbourhood.size() {
                    return Err(Fault::Syntax(format!("a cell cannot have {count} neighbours")));
                }
                conditions.push(Condition { count, letters: String::new(), negated: false });
            }
            ('-', Some(last)) if last.letters.is_empty() && !last.negated => last.negated = true,
            (letter, Some(last)) if last.accepts(letter) => last.letters.push(letter),
            (other, Some(last)) => {
                return Err(Fault::Syntax(format!("{other:?} cannot follow {}", last.count)));
            }
            (other, None) => return Err(Fault::Syntax(format!("unexpected {other:?}"))),
        }
    }
    for excluding in conditions.iter().filter(|condition| condition.negated) {
        let Condition { count, letters, .. } = excluding;
        let is_included =
            |letter| conditions.iter().any(|other| other.count == *count && other.includes(letter));
        if let Some(letter) = letters.chars().find(|&letter| is_included(letter)) {
            return Err(Fault::Syntax(format!(
                "one term excludes {count}{letter}, and another includes it"
            )));
        }
    }
    Ok(conditions)
}
