//! Removes from a line what a forum, a wiki, a mail reply or a word processor added to it.

const TAGS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];
const TEMPLATE_START: &str = "{{LV:Viewer|";
const TEMPLATE_END: &str = "}}";
/// What Markdown escapes with a backslash, of the characters that patterns use.
const ESCAPED: [&str; 5] = [r"\$", r"\*", r"\!", r"\.", r"\#"];
const TAB_WIDTH: usize = 8;

#[derive(Default)]
pub(super) struct Markup {
    in_template: bool,
    /// The last line ended with a fence or a tag.
    fence_follows: bool,
}

/// What the markup and the blanks said about a line.
#[derive(Default)]
pub(super) struct Layout {
    /// In columns, after any markup.
    pub indent: usize,
    /// A fence or a tag comes before the text.
    pub fenced: bool,
    pub is_only_markup: bool,
}

impl Markup {
    /// Puts the bare text of a line into `text`.
    pub fn strip(&mut self, bytes: &[u8], text: &mut String) -> Layout {
        let fenced = std::mem::take(&mut self.fence_follows);
        let mut layout = Layout { fenced, ..Layout::default() };
        text.clear();
        match str::from_utf8(bytes) {
            Ok(ascii) if ascii.is_ascii() => self.unwrap(ascii, text, &mut layout),
            Ok(unicode) => self.unwrap(&visible(unicode.chars()), text, &mut layout),
            Err(_) => {
                self.unwrap(&visible(bytes.iter().map(|&byte| byte.into())), text, &mut layout)
            }
        }
        if !text.starts_with(['#', '!']) && text.contains('\\') {
            *text = ESCAPED
                .iter()
                .fold(text.clone(), |text, escape| text.replace(escape, &escape[1..]));
        }
        // A LifeViewer script is a comment, with or without its `#C`.
        if text.starts_with("[[") {
            text.insert_str(0, "#C ");
        }
        layout
    }

    fn unwrap(&mut self, line: &str, text: &mut String, layout: &mut Layout) {
        let mut rest = line.trim_end_matches(is_blank);
        loop {
            let start = rest.trim_start_matches(is_blank);
            if !start.starts_with(['>', '`', '~', '[', '<', '{']) {
                break;
            } else if let Some(quoted) = start.strip_prefix('>') {
                rest = quoted;
            } else if let Some(inside) = self.after_opening(start) {
                (rest, layout.fenced, layout.is_only_markup) = (inside, true, true);
            } else {
                break;
            }
        }
        let start = rest.trim_start_matches(is_blank);
        layout.indent =
            rest[..rest.len() - start.len()].chars().fold(0, |column, blank| match blank {
                '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
                _ => column + 1,
            });
        rest = start;
        while let Some(inside) = self.before_closing(rest) {
            (rest, self.fence_follows, layout.is_only_markup) = (inside.trim_end(), true, true);
        }
        text.push_str(rest);
    }

    fn after_opening<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let is_fence = text.starts_with("```") || text.starts_with("~~~");
        if is_fence && text.trim_start_matches(['`', '~']).chars().all(char::is_alphanumeric) {
            return Some("");
        }
        let after = |opening: &str| {
            let (start, rest) = text.split_at_checked(opening.len())?;
            start.eq_ignore_ascii_case(opening).then_some(rest)
        };
        let template = after(TEMPLATE_START).inspect(|_| self.in_template = true);
        template
            .or_else(|| TAGS.into_iter().find_map(after))
            .or_else(|| text.starts_with('`').then(|| text.trim_start_matches('`')))
    }

    fn before_closing<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        if self.in_template && text.ends_with(TEMPLATE_END) {
            self.in_template = false;
            return text.strip_suffix(TEMPLATE_END);
        }
        // A comment keeps its words, whatever they look like.
        if !text.ends_with(['`', ']', '>']) || text.starts_with(['#', '!']) {
            return None;
        }
        text.strip_suffix('`').or_else(|| {
            TAGS.into_iter().find_map(|tag| {
                let (rest, end) = text.split_at_checked(text.len().checked_sub(tag.len())?)?;
                end.eq_ignore_ascii_case(tag).then_some(rest)
            })
        })
    }
}

/// Ctrl-Z ends a DOS file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\x1A'
}

fn visible(characters: impl Iterator<Item = char>) -> String {
    let plain = |c: char| match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => None,
        '\u{2212}' => Some('-'),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    let mut text: String = characters.filter_map(plain).collect();
    // Half a UTF-16 unit at the end of a file, such as an added newline, decodes to this.
    if text.trim() == "\u{FFFD}" {
        text.clear();
    }
    text
}
