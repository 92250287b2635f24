//! Rule strings in all their spellings.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{
    Background, Marking, Rule, RuleError, Triangles,
    aliases::{by_name, by_own_name, by_viewer_name},
    counts,
    error::quoted,
    long_range,
    margolus::{self, BlockTable},
    table::{Neighbourhood, Table},
    triangular::Triangular,
    von_neumann::VARIANTS,
};

/// With `.rule` after it, a longer name would not fit in a file's.
const MAX_LENGTH: usize = 250;
/// Enough to weight every cell at range 30.
const MAX_LONG_RANGE_LENGTH: usize = 8000;

enum Fault {
    Family(&'static str),
    Syntax(String),
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Syntax(cause)
    }
}

/// A two-state rule, with the neighbourhood that it was spelled for.
type Base = (Table, Neighbourhood);

/// Any rule that needs no file.
pub(crate) fn notation(text: &str) -> Result<Rule, RuleError> {
    let rule = rule_of(without_grid(text));
    let rule = rule.map_err(|fault| match fault {
        Fault::Family(family) => RuleError::Unsupported { rule: quoted(text), family },
        Fault::Syntax(cause) => RuleError::Malformed { rule: quoted(text), cause },
    });
    with_grid_of(text, rule?)
}

/// What comes before any `:T64,64`.
pub(crate) fn without_grid(text: &str) -> &str {
    split_grid(text).0.trim()
}

fn split_grid(text: &str) -> (&str, Option<&str>) {
    let mut colons = text.match_indices(':').map(|(at, _)| at);
    let colon = match (colons.next(), colons.next()) {
        // A name may have one: `9:43 at Knight`.
        (Some(_), second) if by_viewer_name(&text[..second.unwrap_or(text.len())]).is_some() => {
            second
        }
        (first, _) => first,
    };
    colon.map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

/// A rule on the grid that `text` ends with, if any.
pub(super) fn with_grid_of(text: &str, rule: Rule) -> Result<Rule, RuleError> {
    let Some(suffix) = split_grid(text).1 else { return Ok(rule) };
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
    let is_notation = text.starts_with("MAP")
        || text.contains('|')
        || long_range::is_notation(base)
        || margolus::numbers_of(base).is_some()
        || wolfram_digits(base).is_some()
        || lacking_family(text).is_some()
        || is_alias(text);
    !is_notation
        && (!starts_like_counts(base) || base.split(|c: char| !c.is_alphabetic()).any(is_word))
}

fn rule_of(text: &str) -> Result<Rule, Fault> {
    let text = spelled_out(text);
    let (base, marking) = match without_marking(text) {
        Some((base, marking)) => (under_marking(base), Some(marking)),
        None => (text, None),
    };
    let Some((first, second)) = base.split_once('|') else { return single(base, marking) };
    let [first, second] = [first, second].map(|part| match spelled_out(part) {
        part if part.contains('|') => {
            Err("an alternating rule has only two parts".to_string().into())
        }
        part => single(part, marking),
    });
    Rule::alternating([first?, second?]).map_err(|cause| Fault::Syntax(cause.into()))
}

/// The notation of a name, or else the text itself.
fn spelled_out(text: &str) -> &str {
    if text.len() > MAX_LENGTH { text } else { by_name(text).unwrap_or(text) }
}

/// A notation that does not alternate, with any marking that followed it.
fn single(text: &str, marking: Option<Marking>) -> Result<Rule, Fault> {
    let text = &String::from_iter(text.split_whitespace());
    if let Some(family) = lacking_family(text) {
        return Err(Fault::Family(family));
    }
    if let Some(marking) = marking {
        return marked(text, marking);
    }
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
    if let Some(numbers) = margolus::numbers_of(text) {
        return Ok(Rule::margolus(BlockTable::parse(numbers)?));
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
    let Some((text, states)) = without_states(text) else {
        return match triangular(text) {
            Some(rule) => Ok(Rule::triangular(rule?, 2)),
            None => base(text).map(|(table, neighbourhood)| Rule::plain(table, neighbourhood)),
        };
    };
    let states = states.parse().ok().filter(|states| (2..=256).contains(states));
    let states = states
        .ok_or_else(|| Fault::Syntax("a Generations rule has from 2 to 256 states".into()))?;
    let with_b0 = Err(Fault::Family("a Generations rule with B0"));
    match triangular(&text).transpose()? {
        Some(rule) if rule.background() != Background::Dead => with_b0,
        Some(rule) => Ok(Rule::triangular(rule, states)),
        None => match base(&text)? {
            (table, _) if table.get(0) => with_b0,
            (table, neighbourhood) => Ok(Rule::generations(table, neighbourhood, states)),
        },
    }
}

fn marked(text: &str, marking: Marking) -> Result<Rule, Fault> {
    if long_range::is_notation(text) {
        single(text, None)?;
        return Err(Fault::Family(match marking {
            Marking::History => "an HROT or Larger than Life rule with History",
            Marking::Super => "an HROT or Larger than Life rule with Super",
            Marking::Investigator => "an HROT or Larger than Life rule with Investigator",
        }));
    }
    let needs = |what| Err(Fault::Syntax(format!("{} needs a rule {what}", marking.suffix())));
    if text.is_empty() || text.len() > MAX_LENGTH {
        return needs("such as B3/S23");
    }
    if without_states(text).is_some() || wolfram_digits(text).is_some() {
        return needs("of two states, such as B3/S23");
    }
    if margolus::numbers_of(text).is_some() || triangular(text).is_some() {
        return needs("on squares or hexagons, and not a Margolus or a triangular one");
    }
    let (table, neighbourhood) = base(text)?;
    match Background::of(&table) {
        Background::Strobing => Err(Fault::Family("a B0 rule that strobes, with marks")),
        _ => Ok(Rule::marked(table, neighbourhood, marking)),
    }
}

/// `None` unless the text is meant as a triangular rule.
fn triangular(text: &str) -> Option<Result<Triangular, String>> {
    let text = text.to_ascii_lowercase();
    let (counts, neighbours) = Triangles::split(&text)?;
    let is_meant = starts_like_counts(&counts.replace(['x', 'y', 'z'], "9"));
    (is_meant && !counts.is_empty()).then(|| Triangular::parse(counts, neighbours))
}

/// What a text is, if it is a rule of a family that other programs run and this one does not.
fn lacking_family(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let has_numbers_after = |prefix: &str| {
        text.strip_prefix(prefix).is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit() || c == ',' || c == '/')
                && rest.contains([',', '/'])
        })
    };
    let is_of_parts = |letters: &str| {
        let found = text.chars().filter(char::is_ascii_alphabetic);
        found.eq(letters.chars()) && text.contains(|c: char| c.is_ascii_digit())
    };
    Some(match () {
        () if has_numbers_after("2pca4") => "a partitioned cellular automaton (PCA)",
        () if has_numbers_after("3d") => "a three-dimensional rule",
        () if is_of_parts("bsfkl") => "a BSFKL rule",
        () if is_of_parts("bsd") => "an extended Generations or a deficient rule",
        () => return None,
    })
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
    let is_suffix = ["", "v", "h", "ht"].iter().any(|known| known.eq_ignore_ascii_case(suffix))
        || Triangles::split(suffix).is_some_and(|(before, _)| before.is_empty());
    (has_three_parts && is_suffix).then(|| (format!("{rest}{suffix}"), digits))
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
    match map_bits(text) {
        Some(bits) => map(bits),
        None if starts_like_counts(&lower) => Ok(counts::parse(&lower)?),
        None => Err(Fault::Family("a name that is not known here")),
    }
}

/// Whether a text is a well-known name, which a rule file may also have, rather than a notation.
/// `LifeHistory` and its kin are notations, as in Golly.
pub(crate) fn is_alias(text: &str) -> bool {
    let name = without_grid(text);
    let is_life = |base: &str| {
        ["Life", "LifeH", "LifeV"].iter().any(|it| it.eq_ignore_ascii_case(base.trim()))
    };
    name.len() <= MAX_LENGTH
        && match without_marking(name) {
            Some((base, _)) => by_name(base).is_some() && !is_life(base),
            None => by_name(name).is_some(),
        }
}

/// Whether it is a name that only LifeViewer's list has. Any rule file of that name comes first.
pub(super) fn is_viewer_alias(text: &str) -> bool {
    is_alias(text) && by_own_name(name_under_marking(text)).is_none()
}

/// Both rules, with any grid, if a name means one here and another in LifeViewer.
pub(crate) fn meanings_in_a_file(text: &str) -> Option<[Rule; 2]> {
    let name = without_grid(text);
    let [own, viewers] = [by_own_name(name)?, by_viewer_name(name)?];
    let rule = |spelling| with_grid_of(text, notation(spelling).ok()?).ok();
    (own != viewers).then(|| Some([rule(own)?, rule(viewers)?]))?.filter(|[a, b]| a != b)
}

fn name_under_marking(text: &str) -> &str {
    without_marking(text).map_or(text, |(base, _)| base)
}

/// The notation of what stands before `History` or its kin. No long-range rule can stand there, so
/// a name that has two meanings has LifeViewer's.
fn under_marking(text: &str) -> &str {
    by_viewer_name(text).unwrap_or_else(|| spelled_out(text))
}

/// `text` is in lower case.
fn starts_like_counts(text: &str) -> bool {
    let counts = text.trim_start_matches(['b', 's']);
    matches!(counts.bytes().next(), None | Some(b'0'..=b'9' | b'/' | b'_'))
        || matches!(text, "bsv" | "bsh" | "sbv" | "sbh" | "bsht")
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
