//! Finds the pattern within a text, and tells its format.
//!
//! A pattern is *declared* by an RLE header or a signature such as `[M2]`, or else is *bare*: a
//! block of picture rows or of RLE runs. The text's pattern is the first of these that it has:
//!
//! 1. a bare one with no prose above it;
//! 2. a declared one;
//! 3. a bare one below prose;
//! 4. a single apgcode.
//!
//! A bare block that prose could also contain, such as `***`, counts only where there is no prose.
//! A picture in unusual characters counts only where there is none of those. A rule file may stand
//! above the pattern.

use super::{
    Fault,
    alphabet::Alphabet,
    apgcode, enclosed,
    header::{Dialect, Header},
    lines::{Line, Lines},
    shape::{self, Kind},
};

/// How far to look for a pattern, comments aside.
const MAX_LINES: usize = 1000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Tag,
    Prose,
    Row,
    /// The coordinates of a cell.
    Pair,
    /// RLE, from this byte of the line on.
    Runs(usize),
    Declaration(Kind),
}

/// The start of a text, up to any declaration.
struct Opening {
    lines: Vec<Line>,
    roles: Vec<Role>,
    /// Why the search ended early, in case it found nothing.
    refusal: Option<Fault>,
}

/// Gives all above the pattern to `header`, and leaves `lines` at the first that its reader needs.
pub(super) fn find(lines: &mut Lines<'_>, header: &mut Header) -> Result<Kind, Fault> {
    let mut opening = Opening::read(lines, header)?;
    let mut choice = opening.choose();
    if let Some((rows, alphabet)) = Alphabet::find(&opening.lines)
        && !matches!(opening.roles.last(), Some(Role::Declaration(_)))
        && choice.as_ref().ok().is_none_or(|(start, _)| rows.contains(start))
    {
        for at in rows.start..opening.lines.len() {
            alphabet.translate(&mut opening.lines[at].text);
            opening.roles[at] = Role::of(&opening.lines[at].text, false)?;
        }
        (lines.alphabet, choice) = (Some(alphabet), Ok((rows.start, Kind::Plaintext)));
    }
    let (start, mut kind) = choice.map_err(|fault| header.rule.alone().unwrap_or(fault))?;
    header.release_opening();
    let Opening { lines: mut above, roles, .. } = opening;
    let mut rest = above.split_off(start);
    let dialect = match kind {
        Kind::Life105 | Kind::Life106 | Kind::MCell => Dialect::Life,
        Kind::Macrocell => Dialect::Macrocell,
        Kind::Rle | Kind::Plaintext | Kind::Apgcode => Dialect::Rle,
    };
    if rest[0].fenced || (start > 0 && roles[start - 1] != Role::Tag) {
        // Blank lines above set the picture apart, and are not dead rows of it.
        rest[0].blanks_above = 0;
    }
    for (line, role) in above.into_iter().zip(&roles) {
        header.line = line.number;
        let added = match role {
            Role::Tag => header.add_tag(&line.text, dialect),
            _ => header.add_prose(&line.text),
        };
        added.map_err(|fault| fault.on_line(line.number))?;
    }
    match roles[start] {
        Role::Runs(from @ 1..) => {
            header.add_prose(rest[0].text.drain(..from).as_str().trim_end())?
        }
        Role::Declaration(kind) if kind != Kind::Rle => drop(rest.remove(0)),
        _ => {}
    }
    lines.put_back(rest);
    if kind == Kind::Life105 && lists_cells(lines, header)? {
        kind = Kind::Life106;
    }
    Ok(kind)
}

/// Before Life 1.06 had a number of its own, its lists stood under the older headers.
fn lists_cells(lines: &mut Lines<'_>, header: &mut Header) -> Result<bool, Fault> {
    while let Some(line) = lines.next()? {
        if !line.text.starts_with('#') || shape::signature(&line.text).is_some() {
            let is_pair = shape::is_pair(&line.text);
            lines.unread();
            return Ok(is_pair);
        }
        header.line = line.number;
        header.add_tag(&line.text, Dialect::Life).map_err(|fault| fault.on_line(line.number))?;
    }
    Ok(false)
}

impl Role {
    /// David Bell's counts are taken only below a `!` comment, as in Golly.
    fn of(text: &str, has_counts: bool) -> Result<Self, Fault> {
        Ok(match shape::signature(text) {
            Some(kind) => Self::Declaration(kind),
            None if shape::is_tag(text) => Self::Tag,
            None if shape::is_header(text) => Self::Declaration(Kind::Rle),
            None if shape::is_row(text) || (has_counts && shape::is_counted_row(text)) => Self::Row,
            None if shape::is_pair(text) => Self::Pair,
            None if shape::is_body(text) => Self::Runs(0),
            None => match shape::other_kind_of_file(text) {
                Some(cause) => return Err(Fault::new(cause)),
                None => runs_in_sentence(text).map_or(Self::Prose, Self::Runs),
            },
        })
    }
}

/// Where RLE starts in a line that starts with other words.
fn runs_in_sentence(text: &str) -> Option<usize> {
    const MAX_WORDS: usize = 200;
    let mut starts = text.match_indices(' ').map(|(at, _)| at + 1).take(MAX_WORDS);
    starts.find(|&at| {
        let rest = &text[at..];
        let has_y = |(_, value): (_, &str)| {
            value.split_once(',').is_some_and(|(_, y)| shape::is_header(y.trim_start()))
        };
        (shape::is_header(rest) && shape::key_of(rest).is_some_and(has_y))
            || (rest
                .split(' ')
                .next()
                .is_some_and(|word| word.contains('$') && shape::is_body(word))
                && shape::is_unmistakable_body(rest))
    })
}

impl Opening {
    fn read(lines: &mut Lines<'_>, header: &mut Header) -> Result<Self, Fault> {
        let mut opening = Self { lines: Vec::new(), roles: Vec::new(), refusal: None };
        let (mut count, mut bytes) = (0, 0);
        while count < MAX_LINES && bytes < MAX_BYTES {
            let Some(line) = lines.next()? else { break };
            if shape::starts_rule(&line.text) {
                lines.unread();
                header.enclose(enclosed::read(lines)?)?;
                continue;
            }
            header.has_counts |= line.text.starts_with('!');
            let role = match Role::of(&line.text, header.has_counts) {
                Ok(role) => role,
                Err(fault) => {
                    opening.refusal = Some(fault.on_line(line.number));
                    lines.unread();
                    break;
                }
            };
            opening.lines.push(line.clone());
            opening.roles.push(role);
            match role {
                Role::Declaration(_) => break,
                Role::Tag => {
                    let held = header.hold_in_opening(line.text.len() + size_of::<Line>());
                    held.map_err(|fault| fault.on_line(line.number))?
                }
                _ => (count, bytes) = (count + 1, bytes + line.text.len()),
            }
        }
        Ok(opening)
    }

    /// The pattern's first line, and its format.
    fn choose(&mut self) -> Result<(usize, Kind), Fault> {
        let mut starts = (0..self.lines.len()).filter(|&at| self.starts_block(at));
        let bare = starts.find(|&at| self.is_convincing(at) || self.stands_alone(at));
        let is_plain_above =
            |at: usize| self.roles[..at].last().is_none_or(|&role| role == Role::Tag);
        match (bare, self.roles.last()) {
            (Some(at), _) if is_plain_above(at) && !matches!(self.roles[at], Role::Runs(1..)) => {
                Ok((at, self.kind_of_block(at)))
            }
            (_, Some(&Role::Declaration(kind))) => Ok((self.lines.len() - 1, kind)),
            (Some(at), _) => {
                let kind = self.kind_of_block(at);
                self.check_line_above(at, kind).map(|()| (at, kind))
            }
            (None, _) if let Some(at) = self.list_of_cells() => Ok((at, Kind::Life106)),
            (None, _) => {
                self.only_apgcode().map(|at| (at, Kind::Apgcode)).ok_or_else(|| self.refusal())
            }
        }
    }

    fn starts_block(&self, at: usize) -> bool {
        let is_cells = |role| matches!(role, Role::Row | Role::Runs(_));
        is_cells(self.roles[at])
            && (at == 0 || !self.continues_block(at) || !is_cells(self.roles[at - 1]))
    }

    fn continues_block(&self, at: usize) -> bool {
        let has_ended = at > 0
            && matches!(self.roles[at - 1], Role::Runs(from) if self.lines[at - 1].text[from..].contains('!'));
        matches!(self.roles[at], Role::Row | Role::Runs(0)) && !self.lines[at].fenced && !has_ended
    }

    fn block(&self, start: usize) -> &[Line] {
        let end = (start + 1..self.lines.len()).find(|&at| !self.continues_block(at));
        &self.lines[start..end.unwrap_or(self.lines.len())]
    }

    fn kind_of_block(&self, start: usize) -> Kind {
        // A line of nothing but `o` is a row, unless runs follow it.
        let mut block = self.block(start).iter().zip(&self.roles[start..]);
        let telling = block.find(|(line, _)| line.text.bytes().any(|byte| byte != b'o'));
        if telling.is_some_and(|(_, &role)| role != Role::Row) {
            return Kind::Rle;
        }
        let has_tag = |is: fn(&str) -> bool| self.lines[..start].iter().any(|line| is(&line.text));
        let has_more_blocks = self.lines[start..].iter().any(|line| line.text.starts_with("#P"));
        let is_life = has_tag(|tag| tag.starts_with("#P") || tag.starts_with("#D") || tag == "#N")
            && !has_tag(|tag| tag.starts_with('!'))
            && (!self.lines[start].text.contains('O') || has_more_blocks);
        if is_life { Kind::Life105 } else { Kind::Plaintext }
    }

    /// Whether a block is more than prose would have by chance: a divider, dots, or a price.
    fn is_convincing(&self, start: usize) -> bool {
        let block = self.block(start);
        if self.kind_of_block(start) == Kind::Rle {
            let has_runs = |line: &Line| {
                line.text.split(' ').any(shape::is_unmistakable_body)
                    && line.text.contains(['$', '!'])
            };
            return block.iter().any(has_runs)
                || (start == 0 && self.roles[0] == Role::Runs(0) && block[0].text.ends_with('!'));
        }
        let is_announced =
            block[0].fenced || (start > 0 && self.lines[start - 1].text.ends_with(':'));
        block.iter().any(|line| line.text.bytes().any(shape::is_live))
            && (is_announced || block[1..].iter().any(Line::adjoins_previous))
    }

    /// Whether a block has no prose around it, but for any above its comments or after its `!`.
    fn stands_alone(&self, start: usize) -> bool {
        if self.roles[..start].last().is_some_and(|&role| role != Role::Tag)
            || matches!(self.roles[start], Role::Runs(1..))
        {
            return false;
        }
        let block = self.block(start);
        let below = start + block.len();
        let is_cell = |c: char| shape::is_row(c.encode_utf8(&mut [0; 4]));
        block.iter().any(|line| line.text.contains('!'))
            || self.lines.get(below).is_none_or(|line| {
                self.roles[below] == Role::Tag || shape::is_damaged(&line.text, line, is_cell)
            })
    }

    /// Taking a damaged first row for prose would load a part of the pattern in silence.
    fn check_line_above(&self, start: usize, kind: Kind) -> Result<(), Fault> {
        if start == 0 || matches!(self.roles[start], Role::Runs(1..)) {
            return Ok(());
        }
        let (above, block) = (&self.lines[start - 1], self.block(start));
        let (what, symbols) = match kind {
            Kind::Rle => ("cells (b, o, $, ! or a count)", "bo$0123456789".chars().collect()),
            _ => (
                "a row of . and * or O",
                ".O*ox X"
                    .chars()
                    .filter(|&c| c == '.' || block.iter().any(|line| line.text.contains(c)))
                    .collect::<String>(),
            ),
        };
        let is_broken_header =
            kind == Kind::Rle && block[0].adjoins_previous() && above.text.contains('=');
        match is_broken_header || shape::is_damaged(&above.text, &block[0], |c| symbols.contains(c))
        {
            true if is_broken_header => {
                Err(Fault::expected("a header such as x = 3, y = 3", &above.text)
                    .on_line(above.number))
            }
            true => Err(Fault::expected(what, &above.text).on_line(above.number)),
            false => Ok(()),
        }
    }

    /// The start of Xlife's list of coordinates, which has `#` lines but no signature.
    fn list_of_cells(&self) -> Option<usize> {
        let start = self.roles.iter().position(|&role| role != Role::Tag).filter(|&at| at > 0)?;
        let mut rest = self.roles[start..].iter();
        rest.all(|role| matches!(role, Role::Pair | Role::Tag)).then_some(start)
    }

    fn only_apgcode(&self) -> Option<usize> {
        let mut codes =
            (0..self.lines.len()).filter(|&at| apgcode::is_apgcode(&self.lines[at].text));
        codes.next().filter(|_| codes.next().is_none() && self.refusal.is_none())
    }

    fn refusal(&mut self) -> Fault {
        let first = self.lines.iter().find(|line| !shape::is_tag(&line.text));
        self.refusal.take().unwrap_or_else(|| match first {
            None if self.lines.is_empty() => Fault::new("it is empty"),
            None => Fault::new("it has comments but no pattern"),
            Some(line) => {
                let formats =
                    "a pattern in RLE, Macrocell, plaintext, Life 1.05 or 1.06, MCell, or an apgcode";
                Fault::expected(formats, &line.text).on_line(line.number)
            }
        })
    }
}
