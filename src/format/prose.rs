//! Finds the rules that the text around a pattern spells.

use crate::rule::{NAMED_RULES, RuleError, notation};

/// Parsing a rule is slow, and a text with this many has long had several.
const MAX_TRIED: usize = 64;
const MAX_WORD_LENGTH: usize = 8000;

/// Each distinct rule, as it was first spelled.
#[derive(Clone, Default)]
pub(super) struct Mentions {
    spellings: Vec<String>,
    tried: Vec<String>,
}

impl Mentions {
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// Takes in a line of prose.
    pub fn read(&mut self, text: &str) {
        let mut previous = "";
        for word in text.split_whitespace() {
            let follows = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(previous));
            let bare = without_punctuation(word);
            // A name may be an everyday word, and `23/3` a date, unless they are introduced.
            let rest = &text[word.as_ptr() as usize - text.as_ptr() as usize..];
            if let Some(name) = name_at(rest).filter(|_| follows(&["in", "under", "rule"])) {
                self.add(name);
            } else if !((is_spelled(bare) || (follows(&["rule"]) && bare.contains('/')))
                && self.add(bare))
            {
                // Such as `rule=B36/S23`, or a field of a list.
                let parts = bare.split([',', ';', ':', '=', '(', ')', '[', ']', '|', '"']);
                parts
                    .filter(|part| is_spelled(part))
                    .for_each(|part| _ = self.add(part) || self.add_faulty(part));
            }
            previous = if bare.is_empty() { previous } else { bare };
        }
    }

    /// Takes in a comment, which states a rule only as `Rule: B36/S23`.
    pub fn read_comment(&mut self, text: &str) {
        if is_labelled_rule(text) {
            self.read(text);
        }
    }

    /// False if it is no rule.
    fn add(&mut self, spelling: &str) -> bool {
        if self.spellings.iter().any(|known| known == spelling) {
            return true;
        }
        if self.tried.len() >= MAX_TRIED || self.tried.iter().any(|tried| tried == spelling) {
            return false;
        }
        self.tried.push(spelling.into());
        let Ok(rule) = notation(spelling) else { return false };
        if !self.spellings.iter().any(|known| notation(known).as_ref() == Ok(&rule)) {
            self.spellings.push(spelling.into());
        }
        true
    }

    /// A rule that is mistyped or not supported must not be passed over for Life.
    fn add_faulty(&mut self, spelling: &str) -> bool {
        let is_meant =
            spelling.starts_with(['B', 'b']) && spelling.to_ascii_lowercase().contains("/s");
        let is_new =
            self.tried.len() < MAX_TRIED && !self.spellings.iter().any(|known| known == spelling);
        let is_added = is_meant
            && is_new
            && matches!(
                notation(spelling),
                Err(RuleError::Malformed { .. } | RuleError::Unsupported { .. })
            );
        self.spellings.extend(is_added.then(|| spelling.into()));
        is_added
    }
}

pub(super) fn is_labelled_rule(text: &str) -> bool {
    text.split_once([':', '=']).is_some_and(|(label, _)| label.trim().eq_ignore_ascii_case("rule"))
}

/// `+`, `*` and `#` can end a long-range rule.
fn without_punctuation(word: &str) -> &str {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    word.trim_end_matches(|c: char| {
        !c.is_alphanumeric() && (!"+*#".contains(c) || !word.contains(",N"))
    })
}

/// The longest well-known name, as it is usually written, that a text starts with.
fn name_at(text: &str) -> Option<&str> {
    let names = NAMED_RULES.iter().filter_map(|(name, _)| {
        let rest = text.strip_prefix(name)?;
        let rest =
            ["History", "Super"].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
        let is_whole = !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
        is_whole.then(|| &text[..text.len() - rest.len()])
    });
    names.max_by_key(|name| name.len())
}

/// Whether a word has the look of a notation that nothing else in prose has.
fn is_spelled(word: &str) -> bool {
    let lower =
        if word.len() <= MAX_WORD_LENGTH { word.to_ascii_lowercase() } else { return false };
    let has_counts = |first: char, second: char| {
        lower.strip_prefix(first).is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit() || c == '/')
                && rest
                    .split_once(second)
                    .is_some_and(|(_, after)| !after.is_empty() || rest.contains('/'))
        })
    };
    lower.contains(|c: char| c.is_ascii_digit())
        && (has_counts('b', 's')
            || has_counts('s', 'b')
            || has_counts('g', 'b')
            || (has_counts('r', 'c') && lower.contains(",b")))
        || (word.starts_with("MAP") && word.len() > 8 && !word.chars().all(char::is_uppercase))
}
