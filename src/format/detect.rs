//! Tells the format from the first line that is not a comment.

use super::{
    Fault, apgcode,
    header::{Dialect, Header},
    lines::Lines,
    plaintext, rle,
};

/// How many lines of prose may stand above a header, as they do in a copied post.
const MAX_TITLE_LINES: usize = 8;

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Rle,
    Macrocell,
    Plaintext { blank_rows: u64 },
    Life105,
    Life106,
    Apgcode(String),
}

/// The lines above the one that decides, each with its number. Their meaning depends on it.
#[derive(Default)]
struct Preamble {
    tags: Vec<(u64, String)>,
    titles: Vec<(u64, String)>,
}

/// Leaves `lines` at the first line that the format's reader needs.
pub(super) fn detect(lines: &mut Lines<'_>, header: &mut Header) -> Result<Kind, Fault> {
    let mut preamble = Preamble::default();
    let kind = preamble.read(lines, header)?;
    let dialect = match kind {
        Kind::Life105 | Kind::Life106 => Dialect::Life,
        Kind::Macrocell => Dialect::Macrocell,
        Kind::Rle | Kind::Plaintext { .. } | Kind::Apgcode(_) => Dialect::Rle,
    };
    for (_, title) in &preamble.titles {
        header.add_comment(title)?;
    }
    for (number, tag) in &preamble.tags {
        header.add_tag(tag, dialect).map_err(|fault| fault.on_line(*number))?;
    }
    Ok(kind)
}

impl Preamble {
    fn read(&mut self, lines: &mut Lines<'_>, header: &mut Header) -> Result<Kind, Fault> {
        while let Some((blank_rows, line)) = lines.next_counting_blanks()? {
            let text = line.text.to_owned();
            if let Some(kind) =
                by_signature(&text).map_err(|fault| fault.on_line(lines.number()))?
            {
                return Ok(kind);
            }
            if text.starts_with(['#', '!']) {
                header.spend(text.len() + size_of::<String>())?;
                self.tags.push((lines.number(), text));
            } else if let Some(kind) = self.by_cells(&text, blank_rows) {
                lines.unread();
                return Ok(kind);
            } else {
                let refused =
                    is_code(&text) || is_binary(&text) || self.titles.len() == MAX_TITLE_LINES;
                self.titles.push((lines.number(), text));
                if refused {
                    return Err(self.refusal());
                }
            }
        }
        match self.titles.pop_if(|(_, title)| apgcode::is_apgcode(title)) {
            Some((_, code)) if !self.titles.iter().any(|(_, title)| apgcode::is_apgcode(title)) => {
                Ok(Kind::Apgcode(code))
            }
            _ => Err(self.refusal()),
        }
    }

    fn by_cells(&self, text: &str, blank_rows: u64) -> Option<Kind> {
        if rle::is_header(text) {
            return Some(Kind::Rle);
        }
        // Without a header, prose just above may be a damaged row, which must not be dropped.
        if self.titles.last().map(|title| title.0) > self.tags.last().map(|tag| tag.0) {
            return None;
        }
        if plaintext::is_row(text) && !text.bytes().all(|byte| byte == b'o') {
            let is_life_tag =
                |tag: &str| tag.starts_with("#P") || tag.starts_with("#D") || tag == "#N";
            let is_life = self.tags.iter().any(|(_, tag)| is_life_tag(tag))
                && !self.tags.iter().any(|(_, tag)| tag.starts_with('!'))
                && !text.contains('O');
            return Some(if is_life { Kind::Life105 } else { Kind::Plaintext { blank_rows } });
        }
        rle::is_body(text).then_some(Kind::Rle)
    }

    fn refusal(&self) -> Fault {
        let Some((number, text)) = self.titles.first() else {
            return Fault::new(if self.tags.is_empty() {
                "it is empty"
            } else {
                "it has comments but no pattern"
            });
        };
        let fault = match text.bytes().next() {
            Some(b'<') => Fault::new("this is a web page, not a pattern"),
            Some(b'{') => Fault::new("this is JSON, not a pattern"),
            _ if self.titles.iter().any(|(_, title)| is_binary(title)) => {
                Fault::new("this is binary data or has control codes, and is not a pattern")
            }
            _ if self.titles.iter().any(|(_, title)| is_code(title)) => {
                Fault::new("this is a script, not a pattern")
            }
            _ => Fault::expected(
                "a pattern in RLE, Macrocell, plaintext, Life 1.05 or 1.06, or an apgcode",
                text,
            ),
        };
        fault.on_line(*number)
    }
}

fn by_signature(text: &str) -> Result<Option<Kind>, Fault> {
    let start: String = text.chars().take(24).filter(|c| !c.is_whitespace()).collect();
    let starts = |signature| start.to_ascii_lowercase().starts_with(signature);
    Ok(Some(match () {
        () if starts("[m2]") => Kind::Macrocell,
        () if starts("#life1.05") => Kind::Life105,
        () if starts("#life1.06") => Kind::Life106,
        () if starts("#mcell") => return Err(Fault::new("MCell files are not supported")),
        () if starts("@rule") => return Err(Fault::new("rule tables are not supported")),
        () => return Ok(None),
    }))
}

/// A script or a page may hold a pattern, but as a part of something that is not one.
fn is_code(text: &str) -> bool {
    let starts = ["<", "{", "-- ", "local ", "import ", "def ", "function "];
    starts.iter().any(|start| text.starts_with(start))
        || ["\"\"\"", "[[", " import ", "(\""].iter().any(|mark| text.contains(mark))
}

fn is_binary(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && c != '\t')
}
