//! The text below a pattern, which is kept as comments, and any rule file that ends it.

use std::io::{self, Write};

use super::{
    Fault,
    header::Header,
    lines::Lines,
    shape::{self, Kind},
};
use crate::rule::{Origin, Rule, RuleFile};

pub(super) fn read(kind: Kind, lines: &mut Lines<'_>, header: &mut Header) -> Result<(), Fault> {
    let (mut first, mut has_second_pattern, mut follows_row) = (None, false, false);
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        if shape::starts_rule(text) {
            lines.unread();
            let file = embedded_rule(lines)?;
            header.rule.enclosed.extend(file.name().map(String::from).map(|name| (name, file)));
            break;
        }
        let (number, remark) = first.get_or_insert_with(|| (line.number, line.text.clone()));
        // These formats have no mark for their end, so the remark was amid the cells.
        let resumes = match kind {
            Kind::Life105 => shape::is_row(text) && text.contains('*'),
            Kind::Life106 | Kind::Macrocell => {
                text.contains(|c: char| c.is_ascii_digit() || c == '$') && !shape::has_word(text)
            }
            Kind::Rle | Kind::Plaintext | Kind::MCell | Kind::Apgcode => false,
        };
        if resumes && !has_second_pattern {
            return Err(
                Fault::expected("cells, or a comment that starts with #", remark).on_line(*number)
            );
        }
        let is_row = shape::is_row(text) && text.bytes().any(shape::is_live);
        has_second_pattern |=
            shape::starts_pattern(text) || (is_row && (follows_row || kind == Kind::Plaintext));
        follows_row = is_row;
        header.add_comment(text.strip_prefix("#C ").unwrap_or(text))?;
    }
    if has_second_pattern {
        header.warn_of_second_pattern();
    }
    Ok(())
}

fn embedded_rule(lines: &mut Lines<'_>) -> Result<RuleFile, Fault> {
    let (mut text, mut number) = (String::new(), lines.number());
    let lines_above = number as i64 - 1;
    while let Some(line) = lines.next()? {
        let line_ends = line.number - std::mem::replace(&mut number, line.number);
        if (text.len() + line.text.len()) as u64 + line_ends > RuleFile::MAX_BYTES as u64 {
            return Err(Fault::new(format!(
                "its rule passes the limit of {} MiB",
                RuleFile::MAX_BYTES >> 20
            )));
        }
        text.extend((0..line_ends).map(|_| "\n").chain([line.text.as_str()]));
    }
    Ok(RuleFile { text, origin: Origin::Embedded, lines_above })
}

pub(super) fn write_enclosed_rule(rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    match rule.enclosed_file() {
        Some(file) => writeln!(out, "\n{}", file.text.trim_end()),
        None => Ok(()),
    }
}
