//! All that a file says besides its cells, and the `#` and `!` lines that say it.

use num_bigint::{BigInt, BigUint};

use super::{
    Fault, LoadOptions, MAX_DIGITS, Notes,
    notes::{AUTHOR_LABEL, MAX_COMMENT_BYTES, NAME_LABEL, cost_of_comment},
    rule_choice::RuleChoice,
};
use crate::{
    engine::Point,
    rule::{notation, spelling_warning},
};

/// The most lines such as `#CXRLE` that a file may have, with slow ones counted as several.
const MAX_DIRECTIVES: usize = 1 << 19;

/// The formats give the same letters different meanings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// RLE and plaintext.
    Rle,
    Life,
    Macrocell,
}

#[derive(Default)]
pub(super) struct Header {
    pub notes: Notes,
    pub warnings: Vec<String>,
    pub generation: BigUint,
    /// Where the next cells go.
    pub corner: Option<Point>,
    /// What an RLE header says. It only places the cells on a bounded grid.
    pub claimed_size: Point,
    /// The line being read, for faults that show only later.
    pub line: u64,
    pub rule: RuleChoice,
    rule_text: String,
    /// What prose says that may have been meant as the rule.
    mentioned_rule: Option<String>,
    comment_bytes: usize,
    directives: usize,
}

impl Header {
    pub fn new(options: &LoadOptions) -> Self {
        Self { rule: RuleChoice::new(options), ..Self::default() }
    }

    /// For cells whose rule does not matter yet.
    pub fn of_any_rule() -> Self {
        Self { rule: RuleChoice::of_any_state(), ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Fault> {
        if text == self.rule_text {
            return Ok(());
        }
        // Compiling a rule is slow enough for a file of nothing else to look like a hang.
        self.count_directive(MAX_DIRECTIVES / 256)?;
        self.rule.name(text, self.line)?;
        if let Some(warning) = spelling_warning(text).filter(|_| !self.rule.is_overridden()) {
            self.warn(warning);
        }
        self.rule_text = text.into();
        Ok(())
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }

    /// The state to keep for one that the file gives.
    #[inline]
    pub fn state(&mut self, state: u64) -> Result<u8, Fault> {
        let (state, warning) = self.rule.read_state(state, self.line)?;
        warning.into_iter().for_each(|warning| self.warn(warning));
        Ok(state)
    }

    pub fn add_comment(&mut self, text: &str) -> Result<(), Fault> {
        self.comment_bytes += cost_of_comment(text);
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(Self::too_many_comments());
        }
        self.notes.comments.push(text.into());
        Ok(())
    }

    pub fn too_many_comments() -> Fault {
        Fault::new(format!("the comments pass the limit of {} MiB", MAX_COMMENT_BYTES >> 20))
    }

    /// Takes in a line of the text above a pattern.
    pub fn add_prose(&mut self, text: &str) -> Result<(), Fault> {
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"/-".contains(c));
        let rule = words.find(|word| {
            word.starts_with(['B', 'b'])
                && word.to_ascii_lowercase().contains("/s")
                && word.contains(|c: char| c.is_ascii_digit())
        });
        if let Some(rule) = rule.filter(|rule| !rule.eq_ignore_ascii_case("B3/S23")) {
            self.mentioned_rule = Some(rule.into());
        }
        self.add_comment(text)
    }

    pub fn warn_of_second_pattern(&mut self) {
        self.warn("there is more than one pattern here: only the first was read");
    }

    pub fn warn_of_unstated_rule(&mut self) {
        if let Some(words) = self.mentioned_rule.as_ref().filter(|_| !self.rule.is_stated()) {
            let words: String = words.chars().take(60).collect();
            self.warn(&format!(
                "the text says {words:?}, which was not taken as the rule: this runs as B3/S23"
            ));
        }
    }

    /// In RLE, `#R` is also used for a remark.
    fn set_rule_or_remark(&mut self, text: &str) -> Result<(), Fault> {
        let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        if text.contains(' ') && text.split(' ').any(is_word) {
            self.count_directive(1)?;
            if notation(text).is_err() {
                self.mentioned_rule = Some(text.into());
                return self.add_comment(text);
            }
            self.count_directive(MAX_DIRECTIVES / 256)?;
        }
        self.set_rule(text)
    }

    /// Takes in a line that starts with `#` or `!`.
    pub fn add_tag(&mut self, line: &str, dialect: Dialect) -> Result<(), Fault> {
        if let Some(text) = line.strip_prefix('!') {
            return self.add_labelled_comment(text);
        }
        let (tag, rest) = line[1..].split_once([' ', '\t']).unwrap_or((&line[1..], ""));
        let value = rest.trim_start();
        // Only RLE tells tags apart by case: `#r` is its rule, and `#R` its corner.
        let is_rule =
            tag == "r" || (tag == "R" && (dialect != Dialect::Rle || point(value).is_err()));
        match (tag.to_ascii_uppercase().as_str(), dialect) {
            ("R", Dialect::Rle) if is_rule => self.set_rule_or_remark(value)?,
            ("R", _) if is_rule => self.set_rule(value)?,
            ("CXRLE", Dialect::Rle) => self.extended_rle(value)?,
            ("P", _) if value.is_empty() => {}
            ("P" | "R", Dialect::Rle | Dialect::Life) => self.corner = Some(point(value)?),
            ("G", Dialect::Macrocell) => self.generation = generation(value)?,
            ("N", _) if value.is_empty() => {}
            ("N", _) if self.notes.name.is_none() => self.notes.name = Some(value.into()),
            ("O", _) if self.notes.author.is_none() && !value.is_empty() => {
                self.notes.author = Some(value.into())
            }
            ("C" | "D" | "N" | "O" | "", Dialect::Rle) => self.add_comment(rest)?,
            ("C" | "D" | "N" | "O" | "", _) => self.add_labelled_comment(rest)?,
            (_, Dialect::Life) if tag.starts_with(['P', 'p']) && point(&line[2..]).is_ok() => {
                self.corner = Some(point(&line[2..])?);
            }
            _ if tag.starts_with(['R', 'r']) && tag[1..].contains('/') => {
                self.set_rule(&line[2..])?
            }
            _ => self.add_comment(&line[1..])?,
        }
        Ok(())
    }

    fn add_labelled_comment(&mut self, text: &str) -> Result<(), Fault> {
        for (label, field) in
            [(NAME_LABEL, &mut self.notes.name), (AUTHOR_LABEL, &mut self.notes.author)]
        {
            if let (Some(value), None) = (text.strip_prefix(label), &field) {
                *field = Some(value.trim_start().into());
                return Ok(());
            }
        }
        self.add_comment(text)
    }

    fn extended_rle(&mut self, text: &str) -> Result<(), Fault> {
        let words: Vec<_> = text.split_whitespace().collect();
        let joined = words.join(" ").replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for (key, value) in joined.split(' ').filter_map(|pair| pair.split_once('=')) {
            if key.eq_ignore_ascii_case("Pos") {
                self.corner = Some(point(value)?);
            } else if key.eq_ignore_ascii_case("Gen") {
                self.generation = generation(value)?;
            }
        }
        self.count_directive(1 + text.len() / 32)
    }

    pub fn count_directive(&mut self, weight: usize) -> Result<(), Fault> {
        self.directives += weight;
        if self.directives > MAX_DIRECTIVES {
            return Err(Fault::new(
                "it passes the limit on lines that set the rule, size or position",
            ));
        }
        Ok(())
    }
}

fn integer(text: &str) -> Result<Option<BigInt>, Fault> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(None);
    }
    if digits.len() > MAX_DIGITS {
        return Err(Fault::new(format!("a number passes the limit of {MAX_DIGITS} digits")));
    }
    Ok(text.parse::<i64>().map(BigInt::from).ok().or_else(|| text.parse().ok()))
}

pub(super) fn generation(text: &str) -> Result<BigUint, Fault> {
    let number = integer(&text.replace(',', ""))?.and_then(|number| number.to_biguint());
    number.ok_or_else(|| Fault::expected("a generation count", text))
}

fn point(text: &str) -> Result<Point, Fault> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(integer);
    match (numbers.next().transpose()?, numbers.next().transpose()?, numbers.next()) {
        (Some(Some(x)), Some(Some(y)), None) => Ok(Point::new(x, y)),
        _ => Err(Fault::expected("a position of two whole numbers", text)),
    }
}
