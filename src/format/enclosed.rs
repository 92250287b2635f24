//! A rule file within a pattern's text, above the pattern or below it.

use std::io::{self, Write};

use super::{
    Fault,
    lines::{Line, Lines},
    shape,
};
use crate::rule::{Origin, Rule, RuleFile};

/// Reads from a `@RULE` line to the end of its code box, the next rule, the next pattern or the
/// end of the text. `lines` is left at whatever follows the rule.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<RuleFile, Fault> {
    let (mut text, mut lines_above, mut number) = (String::new(), None, 0);
    // Lines that belong to the rule only if more of it follows.
    let (mut undecided, mut undecided_bytes) = (Vec::<Line>::new(), 0);
    let mut is_past_description = false;
    while let Some(line) = lines.next()? {
        let is_first = lines_above.is_none();
        // A description may hold a sample pattern.
        let ends_rule = is_past_description
            && (line.fenced
                || shape::starts_rule(&line.text)
                || shape::declares_pattern(&line.text));
        if ends_rule {
            lines.unread();
            break;
        }
        if is_first {
            (lines_above, number) = (Some(line.number as i64 - 1), line.number);
        }
        is_past_description |= RuleFile::is_heading(&line.text);
        let is_set_apart = !undecided.is_empty() || !line.adjoins_previous();
        let is_undecided = is_past_description
            && (shape::is_pattern_tag(&line.text) || (is_set_apart && is_remark(&line.text)));
        undecided.push(line.clone());
        undecided_bytes += line.text.len() + size_of::<Line>() + line.blanks_above as usize;
        if text.len() + undecided_bytes > RuleFile::MAX_BYTES {
            return Err(too_long());
        }
        if is_undecided {
            continue;
        }
        for line in undecided.drain(..) {
            let line_ends = line.number - std::mem::replace(&mut number, line.number);
            text.extend((0..line_ends).map(|_| "\n").chain([line.text.as_str()]));
        }
        undecided_bytes = 0;
    }
    lines.put_back(undecided);
    Ok(RuleFile { text, origin: Origin::Embedded, lines_above: lines_above.unwrap_or(0) })
}

/// Whether a line is a post's words, such as `Code: Select all`, and no part of a table.
fn is_remark(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or(text);
    text.starts_with(char::is_alphabetic)
        && !first.eq_ignore_ascii_case("var")
        && !RuleFile::is_setting(text)
        && !text.contains(['=', '{'])
        && !first.trim_end_matches(',').contains(',')
        && text.matches(',').count() < 3
        && (text.contains(':') || text.ends_with(['.', '!', '?']))
}

pub(super) fn too_long() -> Fault {
    Fault::new(format!("its rule passes the limit of {} MiB", RuleFile::MAX_BYTES >> 20))
}

pub(super) fn write(rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    match rule.travelling_file() {
        Some(file) => writeln!(out, "\n{}", file.text.trim_end()),
        None => Ok(()),
    }
}
