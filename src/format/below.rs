//! The text below a pattern, which is kept as comments.

use super::{
    Fault,
    header::Header,
    lines::Lines,
    shape::{self, Kind},
};

pub(super) fn read(kind: Kind, lines: &mut Lines<'_>, header: &mut Header) -> Result<(), Fault> {
    let (mut first, mut has_second_pattern, mut follows_row) = (None, false, false);
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        let (number, remark) = first.get_or_insert_with(|| (line.number, line.text.clone()));
        // These formats have no mark for their end, so the remark was amid the cells.
        let resumes = match kind {
            Kind::Life105 => shape::is_row(text) && text.contains('*'),
            Kind::Life106 | Kind::Macrocell => {
                text.contains(|c: char| c.is_ascii_digit() || c == '$') && !shape::has_word(text)
            }
            Kind::Rle | Kind::Plaintext | Kind::Apgcode => false,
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
