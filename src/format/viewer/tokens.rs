//! Finds the words of a script among a pattern's comments.

const OPENING: &str = "[[";
const CLOSING: &str = "]]";

/// A file's comments, parted into its script and the rest.
#[derive(Default)]
pub(super) struct Parted {
    /// A string keeps its quotes and its escapes.
    pub tokens: Vec<String>,
    /// Without the lines that held nothing but script.
    pub prose: Vec<String>,
}

pub(super) fn has_script(comments: &[String]) -> bool {
    comments
        .iter()
        .any(|line| line.contains(OPENING) && line.split_whitespace().any(|it| it == OPENING))
}

pub(super) fn part(comments: &[String]) -> Parted {
    let (mut parted, mut is_inside, mut is_in_string) = (Parted::default(), false, false);
    for line in comments.iter().flat_map(|comment| comment.split('\n')) {
        let (mut prose, mut has_script, mut end) = (String::new(), is_inside, 0);
        for word in line.split_whitespace() {
            let start = word.as_ptr() as usize - line.as_ptr() as usize;
            let gap = &line[std::mem::replace(&mut end, start + word.len())..start];
            match (word, parted.tokens.last_mut()) {
                (_, Some(string)) if is_in_string => {
                    string.extend([if start == gap.len() { " " } else { gap }, word]);
                    is_in_string = !ends_string(word);
                }
                (OPENING, _) => (is_inside, has_script) = (true, true),
                (CLOSING, _) if is_inside => is_inside = false,
                _ if is_inside => {
                    is_in_string = word.strip_prefix('"').is_some_and(|rest| !ends_string(rest));
                    parted.tokens.push(word.into());
                }
                _ => prose.extend([gap, word]),
            }
        }
        if !has_script {
            parted.prose.push(line.into());
        } else if !prose.is_empty() {
            parted.prose.push(prose.trim_start().into());
        }
    }
    parted
}

fn ends_string(word: &str) -> bool {
    let escapes = |text: &str| text.len() - text.trim_end_matches('\\').len();
    word.strip_suffix('"').is_some_and(|text| escapes(text) % 2 == 0)
}

/// The text of a token that is a whole string.
pub(super) fn unquoted(token: &str) -> Option<String> {
    let inner = token.strip_prefix('"').filter(|rest| ends_string(rest))?;
    let (mut characters, mut text) = (inner[..inner.len() - 1].chars().peekable(), String::new());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && "n\"\\".contains(*next));
        text.push(match escaped.unwrap_or(character) {
            'n' if escaped.is_some() => '\n',
            control if control.is_control() => ' ',
            other => other,
        });
    }
    Some(text)
}

pub(super) fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

/// Reads tokens in turn. A method that does not find what it is asked for takes nothing.
pub(super) struct Cursor<'a> {
    pub rest: &'a [String],
}

impl<'a> Cursor<'a> {
    /// No number in a script may be larger, so that each is exact as an `f64`.
    pub const MAX_NUMBER: f64 = 1e15;

    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        read(first).inspect(|_| self.rest = rest)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.take(Some)
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.take(|word| (word == keyword).then_some(())).is_some()
    }

    /// A decimal or a fraction.
    pub fn number(&mut self) -> Option<f64> {
        self.take(number)
    }

    pub fn numbers<const N: usize>(&mut self) -> Option<[f64; N]> {
        let numbers: Vec<f64> = self.rest.iter().take(N).map_while(|it| number(it)).collect();
        numbers.try_into().ok().inspect(|_| self.rest = &self.rest[N..])
    }

    pub fn integer(&mut self) -> Option<i64> {
        self.take(|word| number(word).filter(|it| it.fract() == 0.0).map(|it| it as i64))
    }

    pub fn count(&mut self) -> Option<u64> {
        self.take(|word| word.parse().ok().filter(|&count| count as f64 <= Self::MAX_NUMBER))
    }
}

pub(super) fn number(word: &str) -> Option<f64> {
    let decimal = |text: &str| {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
        text.parse::<f64>().ok().filter(|_| is_plain)
    };
    let value = match word.split_once('/') {
        Some((above, below)) => decimal(above)? / decimal(below)?,
        None => decimal(word)?,
    };
    (value.abs() <= Cursor::MAX_NUMBER).then_some(value)
}
