//! What a single line looks like, whatever surrounds it.

use std::fmt;

use super::{Format, lines::Line};

/// Which reader a pattern needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Rle,
    Macrocell,
    Plaintext,
    Life105,
    Life106,
    MCell,
    Apgcode,
}

impl Kind {
    pub fn is_written_as(self, format: Format) -> bool {
        matches!(
            (self, format),
            (Self::Rle, Format::Rle)
                | (Self::Macrocell, Format::Macrocell)
                | (Self::Plaintext, Format::Plaintext)
                | (Self::Life105, Format::Life105)
        )
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rle => "RLE",
            Self::Macrocell => "Macrocell",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::MCell => "MCell",
            Self::Apgcode => "an apgcode",
        })
    }
}

/// The format that a first line such as `[M2]` names.
pub(super) fn signature(text: &str) -> Option<Kind> {
    let starts = |signature: &str| {
        let start = text.bytes().take(24).filter(|byte| !byte.is_ascii_whitespace());
        start.take(signature.len()).map(|byte| byte.to_ascii_lowercase()).eq(signature.bytes())
    };
    Some(match () {
        () if starts("[m2]") => Kind::Macrocell,
        () if starts("#life1.06") => Kind::Life106,
        // Earlier versions differ in nothing that is read.
        () if starts("#life1.0") => Kind::Life105,
        () if starts("#mcell") => Kind::MCell,
        () => return None,
    })
}

/// Other case is taken only for the whole of a heading, since prose may start `@rule`.
pub(super) fn starts_rule(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('@') else { return false };
    let mut words = rest.split_whitespace();
    words.next().is_some_and(|word| {
        word == "RULE" || (word.eq_ignore_ascii_case("RULE") && words.count() == 1)
    })
}

/// Whether a line of a rule file is a tag of the pattern that follows it, and not its own comment.
pub(super) fn is_pattern_tag(text: &str) -> bool {
    ["#C ", "#CXRLE", "#N ", "#O ", "#P ", "#r "].iter().any(|tag| text.starts_with(tag))
}

/// Whether a line starts a pattern, and could be no line of a rule file.
pub(super) fn declares_pattern(text: &str) -> bool {
    signature(text).is_some()
        || (is_header(text) && text.contains(','))
        || (is_body(text) && text.contains('$') && !text.contains(' '))
}

pub(super) fn is_tag(text: &str) -> bool {
    text.starts_with(['#', '!'])
}

/// Splits `key = rest`.
pub(super) fn key_of(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    Some((key, rest.trim_start().strip_prefix('=')?.trim_start())).filter(|_| !key.is_empty())
}

pub(super) fn is_header(text: &str) -> bool {
    key_of(text).is_some_and(|(key, value)| match key {
        "x" | "X" | "y" | "Y" => value.starts_with(|c: char| c.is_ascii_digit() || c == '-'),
        _ => key.eq_ignore_ascii_case("rule"),
    })
}

/// Whether a line is plainly cells, with no header to say so.
pub(super) fn is_body(text: &str) -> bool {
    (text.contains('$') && text.contains('!') && is_run_of_states(text))
        || is_body_of_few_states(text)
}

/// Whether a text is one word of RLE, with any states, that has the end of a row or of the pattern.
pub(super) fn is_run_of_states(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text).as_bytes();
    let is_symbol = |(i, byte): (usize, &u8)| match byte {
        b'p'..=b'y' => matches!(cells.get(i + 1), Some(b'A'..=b'X')),
        _ => matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o' | b'.' | b'$'),
    };
    text.contains(['$', '!'])
        && cells.iter().any(u8::is_ascii_uppercase)
        && cells.iter().enumerate().all(is_symbol)
}

fn is_body_of_few_states(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    let ended = cells.len() < text.len() || cells.contains('$');
    let letters = if ended { "bo$.ABCDEFxyz" } else { "bo" };
    cells.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || letters.contains(c))
        && cells.contains(['b', 'o', '$', 'A'])
        && (ended || cells.len() > 16 || cells.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a line is RLE cells that no word or price could be taken for.
pub(super) fn is_unmistakable_body(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    is_body(text)
        && cells.contains(['o', 'A'])
        && cells.contains(|c: char| c == '$' || c.is_ascii_digit())
}

/// Whether a line is enough to show that a pattern starts there.
pub(super) fn starts_pattern(text: &str) -> bool {
    is_header(text)
        || signature(text).is_some()
        || (is_unmistakable_body(text) && text.contains(['$', '!']))
}

pub(super) fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o' | b'X' | b'x')
}

/// Whether a line is a row of a picture.
pub(super) fn is_row(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'.' || byte == b' ' || is_live(byte))
}

/// Whether a line is a row of David Bell's format, in which a count may come before `.` or `O`.
pub(super) fn is_counted_row(text: &str) -> bool {
    let is_run = |run: &str| {
        let count = run.trim_end_matches(['.', 'O', '*']);
        count.len() < run.len()
            && count.bytes().all(|byte| byte.is_ascii_digit())
            && !count.starts_with('0')
            && count != "1"
    };
    text.contains(|c: char| c.is_ascii_digit()) && text.split_inclusive(['.', 'O', '*']).all(is_run)
}

/// Whether a line is the two coordinates of a cell.
pub(super) fn is_pair(text: &str) -> bool {
    let mut words = text.split_ascii_whitespace().map(|word| word.parse::<i64>().is_ok());
    matches!((words.next(), words.next(), words.next()), (Some(true), Some(true), None))
}

pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

/// Whether text beside a pattern is a damaged part of it. `lower` is the lower of the two lines.
pub(super) fn is_damaged(text: &str, lower: &Line, is_cell: impl Fn(char) -> bool) -> bool {
    let symbols = text.chars().filter(|c| !c.is_whitespace());
    let (all, cells) = (symbols.clone().count(), symbols.filter(|&c| is_cell(c)).count());
    let is_word =
        |word: &str| word.chars().filter(|&c| c.is_alphabetic() && !is_cell(c)).count() > 1;
    let is_mostly_cells = 2 * cells > all;
    let is_wordless = cells > 0 && !text.split_whitespace().any(is_word);
    (is_mostly_cells && !lower.fenced) || (is_wordless && lower.adjoins_previous())
}

/// Whether a line amid the numbers of Macrocell or Life 1.06 is a remark rather than a damaged one.
pub(super) fn is_remark(text: &str) -> bool {
    let numbers = text.split_whitespace().filter(|word| word.parse::<i64>().is_ok()).count();
    let first = text.split_whitespace().next().unwrap_or(text);
    has_word(text)
        && !first.contains(|c: char| c.is_ascii_digit() || c == '*' || c == '$')
        && 2 * numbers < text.split_whitespace().count()
}

/// The cause to give for a line that shows the text to be something else, which may hold a
/// pattern as a part.
pub(super) fn other_kind_of_file(text: &str) -> Option<&'static str> {
    const PAGE: [&str; 12] = [
        "<!", "<?xml", "<html", "<head", "<body", "<title", "<meta", "<div", "<p>", "<h1",
        "<script", "<error",
    ];
    let starts =
        |start: &&str| text.get(..start.len()).is_some_and(|s| s.eq_ignore_ascii_case(start));
    let words: Vec<_> = text.split_whitespace().take(5).collect();
    let is_statement = match words[..] {
        ["local", _, "=", ..] | ["local", "function", ..] | ["from", _, "import", ..] => true,
        ["import", _] | ["import", _, "as", _] => true,
        ["def" | "function", name, ..] => name.contains('('),
        _ => false,
    };
    let has_call =
        text.match_indices("(\"").any(|(at, _)| text[..at].ends_with(char::is_alphanumeric));
    if text.contains(|c: char| c.is_control() && c != '\t') {
        Some("this is binary data or has control codes, and is not a pattern")
    } else if PAGE.iter().any(starts) {
        Some("this is a web page, not a pattern")
    } else if text == "{" || ["{\"", "{ \"", "[{"].iter().any(starts) {
        Some("this is JSON, not a pattern")
    } else if is_statement
        || has_call
        || ["\"\"\"", "= [[", "=[[", "([[", "--[["].iter().any(|mark| text.contains(mark))
    {
        Some("this is a script, not a pattern")
    } else {
        None
    }
}
