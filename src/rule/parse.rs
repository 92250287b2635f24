//! Rule strings in all their spellings.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{
    Background, Marking, Rule, RuleError,
    error::quoted,
    hensel, long_range,
    table::{CENTRE, Neighbourhood, Table},
    von_neumann::VARIANTS,
};

/// Well-known rules. Names match by their `name_key`.
pub(crate) const NAMED_RULES: [(&str, &str); 30] = [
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
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("AntiLife", "B0123478/S01234678"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Rule 30", "W30"),
];

const OTHER_NAMES: [(&str, &str); 9] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Move", "B368/S245"),
    ("Persian Rug", "B234/S"),
];

/// With `.rule` after it, a longer name would not fit in a file's.
const MAX_LENGTH: usize = 250;
/// Enough to weight every cell at range 30.
const MAX_LONG_RANGE_LENGTH: usize = 8000;

enum Fault {
    Family(&'static str),
    Syntax(String),
}

/// A two-state rule, with the neighbourhood that it was spelled for.
type Base = (Table, Neighbourhood);

/// Any rule that needs no file.
pub(crate) fn notation(text: &str) -> Result<Rule, RuleError> {
    let rule = rule_of(&String::from_iter(without_grid(text).split_whitespace()));
    let rule = rule.map_err(|fault| match fault {
        Fault::Family(family) => RuleError::Unsupported { rule: quoted(text), family },
        Fault::Syntax(cause) => RuleError::Malformed { rule: quoted(text), cause },
    });
    with_grid_of(text, rule?)
}

/// What comes before any `:T64,64`.
pub(crate) fn without_grid(text: &str) -> &str {
    text.split_once(':').map_or(text, |(name, _)| name).trim()
}

/// A rule on the grid that `text` ends with, if any.
pub(super) fn with_grid_of(text: &str, rule: Rule) -> Result<Rule, RuleError> {
    let Some((_, suffix)) = text.split_once(':') else { return Ok(rule) };
    let grid = String::from_iter(suffix.split_whitespace()).parse();
    let rule = grid.and_then(|grid| rule.on_grid(grid).map_err(String::from));
    rule.map_err(|cause| RuleError::Malformed { rule: quoted(text), cause })
}

/// Whether this could be the name of a rule file, with any grid.
pub(crate) fn could_be_name(text: &str) -> bool {
    let name = without_grid(text);
    (1..=MAX_LENGTH).contains(&name.len()) && !name.contains(char::is_control)
}

/// Whether a text that is no rule looks like a name, and not like a notation gone wrong.
pub(super) fn is_name(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_word = |part: &str| part.len() > 3 && part.contains(['d', 'f', 'g', 'l', 'u']);
    let base = without_marking(&lower).map_or(lower.as_str(), |(base, _)| base);
    !(text.starts_with("MAP") || long_range::is_notation(base) || wolfram_digits(base).is_some())
        && (other_family(base) == Some(UNKNOWN_NAME)
            || base.split(|c: char| !c.is_alphabetic()).any(is_word))
}

fn rule_of(text: &str) -> Result<Rule, Fault> {
    let text = if text.len() > MAX_LENGTH { text } else { by_name(text).unwrap_or(text) };
    if long_range::is_notation(text) {
        if text.len() > MAX_LONG_RANGE_LENGTH {
            let cause = format!("it passes the limit of {MAX_LONG_RANGE_LENGTH} characters");
            return Err(Fault::Syntax(cause));
        }
        let (rule, name) = long_range::parse(text).map_err(Fault::Syntax)?;
        return Ok(Rule::long_range(rule, name));
    }
    if text.is_empty() || text.len() > MAX_LENGTH {
        return Err(Fault::Syntax("expected something like B3/S23".into()));
    }
    if let Some(digits) = wolfram_digits(text) {
        return match digits.parse::<u8>() {
            Ok(number) if number % 2 == 0 => Ok(Rule::wolfram(number)),
            Ok(_) => Err(Fault::Family("an odd Wolfram rule, in which empty space comes alive")),
            Err(_) => Err(Fault::Syntax("Wolfram's rules go from W0 to W254".into())),
        };
    }
    let is_named = |names: &[&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    if let Some(&(variant, [name, _])) = VARIANTS.iter().find(|(_, names)| is_named(names)) {
        return Ok(Rule::von_neumann(variant, name));
    }
    if let Some((text, marking)) = without_marking(text) {
        let text = &under_marking(text);
        if without_states(text).is_some()
            || long_range::is_notation(text)
            || wolfram_digits(text).is_some()
        {
            let cause = format!("{} needs a rule of two states, such as B3/S23", marking.suffix());
            return Err(Fault::Syntax(cause));
        }
        let (table, neighbourhood) = base(text)?;
        return match Background::of(&table) {
            Background::Strobing => Err(Fault::Family("a B0 rule that strobes, with marks")),
            _ => Ok(Rule::marked(table, neighbourhood, marking)),
        };
    }
    let Some((text, states)) = without_states(text) else {
        return base(text).map(|(table, neighbourhood)| Rule::plain(table, neighbourhood));
    };
    let states = states.parse().ok().filter(|states| (2..=256).contains(states));
    let states = states
        .ok_or_else(|| Fault::Syntax("a Generations rule has from 2 to 256 states".into()))?;
    match base(&text)? {
        (table, _) if table.get(0) => Err(Fault::Family("a Generations rule with B0")),
        (table, neighbourhood) => Ok(Rule::generations(table, neighbourhood, states)),
    }
}

fn wolfram_digits(text: &str) -> Option<&str> {
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    text.strip_prefix(['w', 'W']).filter(is_number)
}

fn without_marking(text: &str) -> Option<(&str, Marking)> {
    Marking::ALL.into_iter().find_map(|marking| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(marking.suffix().len())?)?;
        (end.eq_ignore_ascii_case(marking.suffix()) && !base.is_empty()).then_some((base, marking))
    })
}

/// Splits a Generations rule into its two-state rule and the digits of its number of states.
fn without_states(text: &str) -> Option<(String, &str)> {
    fn digits_of(text: &str) -> Option<(&str, &str)> {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        (end > 0).then(|| text.split_at(end))
    }
    if let Some((digits, rest)) = text.strip_prefix(['g', 'G']).and_then(digits_of) {
        return Some((rest.trim_start_matches(['/', '_']).into(), digits));
    }
    let (rest, last) = text.rsplit_once(['/', '_'])?;
    let (digits, suffix) = digits_of(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    let has_three_parts = match map_bits(rest) {
        Some(bits) => map(bits).is_ok() && map_bits(text).is_some_and(|whole| map(whole).is_err()),
        None => {
            rest.contains(['/', '_']) || (rest.contains(['b', 'B']) && rest.contains(['s', 'S']))
        }
    };
    (has_three_parts && matches!(suffix, "" | "v" | "V" | "h" | "H"))
        .then(|| (format!("{rest}{suffix}"), digits))
}

fn map_bits(text: &str) -> Option<&str> {
    text.split_at_checked(3)
        .filter(|(prefix, _)| prefix.eq_ignore_ascii_case("MAP"))
        .map(|(_, bits)| bits)
}

/// What to tell someone who gave a rule in a spelling that Golly reads as another rule.
pub(crate) fn spelling_warning(text: &str) -> Option<&'static str> {
    // With a History or Super suffix, Golly uses our order too.
    let (table, Neighbourhood::Hexagonal) = map(map_bits(without_grid(text))?).ok()? else {
        return None;
    };
    // Our order is NW N W C E S SE, and Golly's is S SE W C E NW N.
    let swapped = |square: u16| square & 0b001_111_100 | square >> 7 | (square & 0b11) << 7;
    (table != Table::from_fn(|square| table.get(swapped(square)))).then_some(
        "Golly reads this MAP of 22 characters as another rule, with its top and bottom rows exchanged; files saved here spell it in 86, which both read alike",
    )
}

fn base(text: &str) -> Result<Base, Fault> {
    let lower = text.to_ascii_lowercase();
    match (map_bits(text), other_family(&lower)) {
        (Some(bits), _) => map(bits),
        (None, Some(family)) => Err(Fault::Family(family)),
        (None, None) => births_and_survivals(&lower),
    }
}

/// A name without its case, its blanks and the punctuation that joins its words. Any other
/// punctuation stays, since `Life-` and `Conway--` are the names of other rules.
pub(super) fn name_key(name: &str) -> String {
    let characters = Vec::from_iter(name.chars().filter(|c| !c.is_whitespace()));
    let is_letter = |at: usize| characters.get(at).is_some_and(|c| c.is_alphanumeric());
    let joins = |at: usize| {
        "'’&-_".contains(characters[at]) && at > 0 && is_letter(at - 1) && is_letter(at + 1)
    };
    (0..characters.len())
        .filter(|&at| !joins(at))
        .map(|at| characters[at].to_ascii_lowercase())
        .collect()
}

/// Whether a text is a well-known name, which a rule file may also have, rather than a notation.
/// `LifeHistory` and its kin are notations, as in Golly.
pub(crate) fn is_alias(text: &str) -> bool {
    let name = String::from_iter(without_grid(text).split_whitespace());
    match without_marking(&name) {
        Some((base, _)) => by_name(base).is_some() && !base.eq_ignore_ascii_case("Life"),
        None => by_name(&name).is_some(),
    }
}

/// The notation of what stands before `History` or its kin. Golly writes `Life` for the `B3/S23`
/// of `B3/S23H` and `B3/S23V` too.
fn under_marking(text: &str) -> String {
    match text.to_ascii_lowercase().strip_prefix("life") {
        Some(neighbourhood @ ("h" | "v")) => format!("B3/S23{neighbourhood}"),
        _ => by_name(text).unwrap_or(text).into(),
    }
}

fn by_name(text: &str) -> Option<&'static str> {
    let (mut known, wanted) = (NAMED_RULES.iter().chain(&OTHER_NAMES), name_key(text));
    known.find(|(name, _)| name_key(name) == wanted).map(|&(_, rule)| rule)
}

const UNKNOWN_NAME: &str = "a name that is not known here";

fn other_family(text: &str) -> Option<&'static str> {
    let counts = text.trim_start_matches(['b', 's']);
    let starts_like_counts =
        matches!(counts.bytes().next(), None | Some(b'0'..=b'9' | b'/' | b'_'))
            || matches!(text, "bsv" | "bsh" | "sbv" | "sbh");
    if !starts_like_counts {
        Some(UNKNOWN_NAME)
    } else if text.ends_with('h') && text.contains(['o', 'm', 'p']) {
        Some("an isotropic hexagonal rule")
    } else {
        None
    }
}

fn map(text: &str) -> Result<Base, Fault> {
    let lenient = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let bytes = GeneralPurpose::new(&alphabet::STANDARD, lenient).decode(text).unwrap_or_default();
    let mut sizes = Neighbourhood::SMALLEST_FIRST.into_iter();
    let Some(neighbourhood) = sizes.find(|size| size.map_bits() == bytes.len() * 8) else {
        return Err(Fault::Syntax("MAP takes 86, 22 or 6 base64 characters".into()));
    };
    let table = Table::from_fn(|square| {
        let index = usize::from(neighbourhood.map_index(square));
        bytes[index / 8] & 0x80 >> (index % 8) != 0
    });
    Ok((table, neighbourhood))
}

fn births_and_survivals(text: &str) -> Result<Base, Fault> {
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
    let table = Table::from_fn(|square| {
        let conditions = if square & CENTRE == 0 { &births } else { &survivals };
        conditions.iter().any(|condition| condition.holds(square, neighbourhood))
    });
    Ok((table, neighbourhood))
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
