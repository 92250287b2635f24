//! All that a file says besides its cells, and the `#` and `!` lines that say it.

use num_bigint::{BigInt, BigUint};

use super::{
    Fault, LoadOptions, MAX_DIGITS, Notes, enclosed,
    notes::{AUTHOR_LABEL, MAX_COMMENT_BYTES, NAME_LABEL, cost_of_comment},
    prose::Mentions,
    record::{self, Key},
    rule_choice::RuleChoice,
};
use crate::{
    engine::{Point, Reservation, Universe},
    rule::{Origin, RuleFile, notation, spelling_warning},
};

/// The most lines such as `#CXRLE` that a file may have, with slow ones counted as several.
const MAX_DIRECTIVES: usize = 1 << 19;

/// Comments and rules up to this size are not charged to the memory budget.
const UNCOUNTED_BYTES: usize = 64 << 10;

/// The formats give the same letters different meanings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// RLE and plaintext.
    Rle,
    Life,
    Macrocell,
}

/// What stated a rule. Each beats those before it, wherever they stand in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) enum Authority {
    #[default]
    Prose,
    Tag,
    Header,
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
    /// What its body takes up.
    pub written_size: Point,
    /// The line being read, for faults that show only later.
    pub line: u64,
    pub rule: RuleChoice,
    rule_text: String,
    authority: Authority,
    pub mentions: Mentions,
    /// Life 1.05 names Conway's rule by a bare `#N`.
    says_life: bool,
    /// An `#R` line that was taken for a remark.
    remark: Option<String>,
    pub has_second_pattern: bool,
    /// Whether a picture's rows may have counts.
    pub has_counts: bool,
    /// What the file holds and the document will not, in words.
    pub left_out: Vec<String>,
    /// The rule and its file, as records give them, and which was given last.
    recorded_rule: String,
    recorded_file: String,
    last_record: Option<Key>,
    comment_bytes: usize,
    /// The size of the comments that are held while the pattern is looked for.
    opening_bytes: usize,
    rule_bytes: usize,
    /// Pays for those.
    memory: Option<(Universe, Reservation)>,
    directives: usize,
}

impl Header {
    pub fn new(universe: &Universe, options: &LoadOptions) -> Self {
        let memory = Some((universe.clone(), universe.reservation()));
        Self { rule: RuleChoice::new(options), memory, ..Self::default() }
    }

    /// For cells whose rule does not matter yet.
    pub fn of_any_rule() -> Self {
        Self { rule: RuleChoice::of_any_state(), ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str, authority: Authority) -> Result<(), Fault> {
        if text == self.rule_text {
            self.authority = self.authority.max(authority);
            return Ok(());
        }
        // Compiling a rule is slow enough for a file of nothing else to look like a hang.
        self.count_directive(MAX_DIRECTIVES / 256)?;
        let is_contradicted = self.authority.min(authority) > Authority::Prose
            && !self.rule.is_overridden()
            && !notation(text).is_ok_and(|rule| notation(&self.rule_text) == Ok(rule));
        let mut texts = [self.rule_text.clone(), text.into()];
        if authority < self.authority {
            texts.reverse();
        } else {
            self.rule.name(text, self.line)?;
            if let Some(warning) = spelling_warning(text).filter(|_| !self.rule.is_overridden()) {
                self.warn(warning);
            }
            (self.rule_text, self.authority) = (text.into(), authority);
        }
        if is_contradicted {
            let [other, taken] = texts.map(|text| excerpt(&text));
            self.warn(&format!("the file also gives the rule {other:?}, but runs under {taken:?}"));
        }
        Ok(())
    }

    /// Before the cells are read, since the rule decides which states they may have.
    pub fn expect_rule(&mut self) -> Result<(), Fault> {
        match (std::mem::take(&mut self.recorded_rule), self.mentions.spellings()) {
            (recorded, _) if !recorded.is_empty() => self.set_rule(&recorded, Authority::Header),
            (_, [only]) if self.lacks_rule() && notation(only).is_ok() => {
                self.set_rule(&only.clone(), Authority::Prose)
            }
            _ => Ok(()),
        }
    }

    /// Once all of the file has been read.
    pub fn conclude(&mut self) -> Result<(), Fault> {
        if !self.recorded_file.is_empty() {
            let text = std::mem::take(&mut self.recorded_file).split_off(1);
            self.rule.enclose(RuleFile { text, origin: Origin::Embedded, lines_above: 0 });
        }
        if self.has_second_pattern {
            self.warn("there is more than one pattern here: only the first was read");
            self.left_out.push("its second pattern".into());
        }
        if self.lacks_rule() {
            self.take_rule_from_prose()?;
        }
        if let Some((universe, _)) = self.memory.take() {
            let bytes = self.comment_bytes.saturating_sub(UNCOUNTED_BYTES);
            self.notes.charge._reservation = Some(universe.reserve(bytes)?.into());
        }
        Ok(())
    }

    fn lacks_rule(&self) -> bool {
        self.authority == Authority::Prose && !self.says_life && !self.rule.is_overridden()
    }

    fn take_rule_from_prose(&mut self) -> Result<(), Fault> {
        match self.mentions.spellings().to_vec().as_slice() {
            [] => {
                if let Some(words) = self.remark.as_deref().map(excerpt) {
                    self.warn(&format!(
                        "the text says {words:?}, which was not taken as the rule: this runs as B3/S23"
                    ));
                }
            }
            [only] => {
                self.line = 0;
                self.set_rule(only, Authority::Prose)?;
                if !notation(only)?.is_life() {
                    let rule = excerpt(only);
                    self.warn(&format!(
                        "the pattern has no rule, so it runs under {rule}, which the text names"
                    ));
                }
            }
            several => return Err(Fault::choice_of_rules(several.into())),
        }
        Ok(())
    }

    /// Takes in a rule file that stands in the text.
    pub fn enclose(&mut self, file: RuleFile) -> Result<(), Fault> {
        self.count_directive(MAX_DIRECTIVES / 256)?;
        self.hold_rule_text(file.text.len())?;
        self.rule.enclose(file);
        Ok(())
    }

    fn hold_rule_text(&mut self, bytes: usize) -> Result<(), Fault> {
        self.rule_bytes += bytes;
        if self.rule_bytes > RuleFile::MAX_BYTES {
            return Err(enclosed::too_long());
        }
        self.pay("its rule")
    }

    /// Counts a comment that is held until the pattern is found, and is then given to `add_tag`.
    pub fn hold_in_opening(&mut self, bytes: usize) -> Result<(), Fault> {
        self.opening_bytes += bytes;
        if self.opening_bytes > 2 * MAX_COMMENT_BYTES {
            return Err(too_many_comments());
        }
        self.pay("the text of its comments")
    }

    pub fn release_opening(&mut self) {
        self.opening_bytes = 0;
    }

    fn pay(&mut self, what: &'static str) -> Result<(), Fault> {
        let bytes = self.comment_bytes + self.opening_bytes + self.rule_bytes;
        let Some((universe, reservation)) = &mut self.memory else { return Ok(()) };
        let paid = universe.grow(reservation, bytes.saturating_sub(UNCOUNTED_BYTES));
        paid.map_err(|error| Fault::no_room_for(what, error))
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
            return Err(too_many_comments());
        }
        self.notes.comments.push(text.into());
        self.pay("the text of its comments")
    }

    /// Takes in a line of the text above a pattern.
    pub fn add_prose(&mut self, text: &str) -> Result<(), Fault> {
        self.mentions.read(text);
        self.add_comment(text)
    }

    /// Takes in a comment below a picture. If another picture follows, what it says is about that.
    pub fn add_closing_comment(&mut self, text: &str) -> Result<(), Fault> {
        match record::parse(text) {
            Some((key @ Key::RuleLine, value)) => self.add_record(key, value),
            Some((key @ Key::Continuation, value)) if self.last_record == Some(Key::RuleLine) => {
                self.add_record(key, value)
            }
            _ => self.add_comment(text),
        }
    }

    fn add_record(&mut self, key: Key, value: &str) -> Result<(), Fault> {
        self.hold_rule_text(value.len() + 1)?;
        match (key, self.last_record) {
            (Key::Rule, _) => self.recorded_rule = value.into(),
            (Key::Position, _) => self.corner = Some(point(value)?),
            (Key::Generation, _) => self.generation = generation(value)?,
            (Key::RuleLine, _) => self.recorded_file.extend(["\n", value]),
            (Key::Continuation, Some(Key::Rule)) => self.recorded_rule.push_str(value),
            (Key::Continuation, Some(Key::RuleLine)) => self.recorded_file.push_str(value),
            (Key::Continuation, _) => return Err(Fault::expected("a record to continue", value)),
        }
        self.last_record = Some(key).filter(|&key| key != Key::Continuation).or(self.last_record);
        Ok(())
    }

    /// In RLE, `#R` is also used for a remark.
    fn set_rule_or_remark(&mut self, text: &str) -> Result<(), Fault> {
        let is_word = |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        if text.contains(' ') && text.split(' ').any(is_word) {
            self.count_directive(1)?;
            if notation(text).is_err() {
                self.remark = Some(text.into());
                self.mentions.read(text);
                return self.add_comment(text);
            }
            self.count_directive(MAX_DIRECTIVES / 256)?;
        }
        self.set_rule(text, Authority::Tag)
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
            // Xlife starts a list of coordinates with it.
            ("R", _) if value.is_empty() => {}
            ("R", Dialect::Rle) if is_rule => self.set_rule_or_remark(value)?,
            ("R", _) if is_rule => self.set_rule(value, Authority::Tag)?,
            ("CXRLE", Dialect::Rle) => self.extended_rle(value)?,
            ("P", _) if value.is_empty() => {}
            ("P" | "R", Dialect::Rle | Dialect::Life) => self.corner = Some(point(value)?),
            ("G", Dialect::Macrocell) => self.generation = generation(value)?,
            ("N", Dialect::Life) if value.is_empty() => self.says_life = true,
            ("N", _) if value.is_empty() => {}
            ("N", _) if self.notes.name.is_none() => self.notes.name = Some(value.into()),
            ("O", _) if self.notes.author.is_none() && !value.is_empty() => {
                self.notes.author = Some(value.into())
            }
            ("C" | "D" | "N" | "O" | "", Dialect::Rle) => {
                self.mentions.read_comment(rest);
                self.add_comment(rest)?
            }
            ("C" | "D" | "N" | "O" | "", _) => self.add_labelled_comment(rest)?,
            (_, Dialect::Life) if tag.starts_with(['P', 'p']) && point(&line[2..]).is_ok() => {
                self.corner = Some(point(&line[2..])?);
            }
            _ if tag.starts_with(['R', 'r']) && tag[1..].contains('/') => {
                self.set_rule(&line[2..], Authority::Tag)?
            }
            _ => self.add_comment(&line[1..])?,
        }
        Ok(())
    }

    fn add_labelled_comment(&mut self, text: &str) -> Result<(), Fault> {
        if let Some((key, value)) = record::parse(text) {
            return self.add_record(key, value);
        }
        self.mentions.read_comment(text);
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

fn too_many_comments() -> Fault {
    Fault::new(format!("the comments pass the limit of {} MiB", MAX_COMMENT_BYTES >> 20))
}

fn excerpt(text: &str) -> String {
    text.chars().take(100).collect()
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
