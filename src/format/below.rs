//! The text below a pattern, which is kept as comments, and any rule files in it.

use super::{
    Fault, enclosed,
    header::Header,
    lines::Lines,
    shape::{self, Kind},
};

pub(super) fn read(kind: Kind, lines: &mut Lines<'_>, header: &mut Header) -> Result<(), Fault> {
    let (mut first, mut follows_row) = (None, false);
    let mut mentions = header.mentions.clone();
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        if shape::starts_rule(text) {
            lines.unread();
            header.enclose(enclosed::read(lines)?)?;
            continue;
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
        if resumes && !header.has_second_pattern && !shape::starts_pattern(text) {
            return Err(
                Fault::expected("cells, or a comment that starts with #", remark).on_line(*number)
            );
        }
        let is_row = (shape::is_row(text) || shape::is_counted_row(text))
            && text.bytes().any(shape::is_live);
        header.has_second_pattern |=
            shape::starts_pattern(text) || (is_row && (follows_row || kind == Kind::Plaintext));
        follows_row = is_row;
        if !shape::is_tag(text) {
            mentions.read(text);
        }
        header.add_comment(text.strip_prefix("#C ").unwrap_or(text))?;
    }
    // The words above a second pattern are about that one.
    if !header.has_second_pattern {
        header.mentions = mentions;
    }
    Ok(())
}
