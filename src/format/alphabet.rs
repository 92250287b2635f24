//! Pictures in other characters than `.` and `O`, such as `#`, `1` or `█`.

use std::ops::Range;

use super::{lines::Line, shape};

const DEAD: &str = ".-_0·□⬜░○";

#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    dead: char,
    live: char,
}

impl Alphabet {
    /// Rewrites a row in `.` and `O`. Any other line is left as it is.
    pub fn translate(self, text: &mut String) {
        if symbols(text).all(|symbol| symbol == self.dead || symbol == self.live) {
            *text = symbols(text)
                .map(|symbol| match symbol {
                    _ if symbol == self.live => 'O',
                    ' ' => ' ',
                    _ => '.',
                })
                .collect();
        }
    }

    /// The first run of lines that is a picture in two such characters.
    pub fn find(lines: &[Line]) -> Option<(Range<usize>, Self)> {
        let mut start = 0;
        while start < lines.len() {
            let (mut end, mut seen) = (start, Vec::new());
            while lines
                .get(end)
                .is_some_and(|line| (end == start || !line.fenced) && add_symbols(&mut seen, line))
            {
                end += 1;
            }
            if let Some(alphabet) = Self::of(&seen).filter(|it| it.is_picture(lines, start..end)) {
                return Some((start..end, alphabet));
            }
            start = end.max(start + 1);
        }
        None
    }

    fn of(symbols: &[char]) -> Option<Self> {
        let is_dead = |symbol: &char| *symbol == ' ' || DEAD.contains(*symbol);
        let live = *symbols.iter().find(|symbol| !is_dead(symbol))?;
        let dead = symbols.iter().copied().find(|&symbol| symbol != live).unwrap_or(' ');
        let is_usual = ". ".contains(dead) && u8::try_from(live).is_ok_and(shape::is_live);
        // `!` starts a comment, and the rest belong to RLE.
        let is_taken =
            "!$b".contains(live) || (live.is_ascii_digit() && (dead, live) != ('0', '1'));
        (is_dead(&dead) && !is_usual && !is_taken).then_some(Self { dead, live })
    }

    /// Prose has dividers and lists too, so the less a run looks like a picture, the less else the
    /// text may have.
    fn is_picture(self, lines: &[Line], run: Range<usize>) -> bool {
        let (above, rows, below) = (&lines[..run.start], &lines[run.clone()], &lines[run.end..]);
        let stands_alone = above.iter().chain(below).all(|line| shape::is_tag(&line.text));
        let has_adjoining_rows = rows[1..].iter().any(Line::adjoins_previous);
        let is_banner = |row: &Line, comment: Option<&Line>, lower: Option<&Line>| {
            row.text.bytes().all(|byte| byte == b'#')
                && comment.is_some_and(|comment| comment.text.starts_with('#'))
                && lower.is_some_and(Line::adjoins_previous)
        };
        if is_banner(&rows[0], above.last(), rows.first())
            || is_banner(&rows[rows.len() - 1], below.first(), below.first())
        {
            return false;
        }
        match self.dead {
            ' ' => stands_alone && has_adjoining_rows,
            _ if self.live.is_alphabetic() && self.live != 'O' => {
                stands_alone && has_adjoining_rows
            }
            '.' => stands_alone || has_adjoining_rows,
            _ => has_adjoining_rows,
        }
    }
}

/// An emoji may be followed by a selector of its style.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| symbol != '\u{FE0F}')
}

/// False, and `seen` is unchanged, if there would be more than two.
fn add_symbols(seen: &mut Vec<char>, line: &Line) -> bool {
    let known = seen.len();
    for symbol in symbols(&line.text) {
        if seen.contains(&symbol) {
            continue;
        }
        if seen.len() == 2 {
            seen.truncate(known);
            return false;
        }
        seen.push(symbol);
    }
    true
}
