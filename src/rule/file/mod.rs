//! Golly's `.rule` files.

mod direct;
mod matching;
mod table;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;

use std::{
    io::{self, Read},
    path::PathBuf,
};

use bytesize::ByteSize;
pub(super) use direct::DirectTable;
use table::TransitionTable;

use super::{
    Icons, Legend,
    diagram::{Allowance, Diagram, TooLarge},
};

const DEFINITIONS: [&str; 2] = ["@TABLE", "@TREE"];
const LEGENDS: [&str; 2] = ["@COLORS", "@NAMES"];
const ICONS: &str = "@ICONS";

/// The text of a rule file, and where it came from.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct RuleFile {
    pub text: String,
    pub origin: Origin,
    /// The lines above it, where it is embedded in a pattern.
    pub lines_above: i64,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Origin {
    BuiltIn,
    /// The file came within a pattern. Its name would not find it, so it is saved with the pattern.
    Embedded,
    /// An entry of the pattern's zip. It too goes with the pattern.
    Bundled(String),
    File(PathBuf),
    /// A copy that the window kept, which stands in for a file that was not found.
    Copy(PathBuf),
}

enum Fault {
    /// The line, and the cause.
    Syntax(i64, String),
    TooLarge,
}

impl From<TooLarge> for Fault {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// One that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: i64,
    text: &'a str,
}

impl Line<'_> {
    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::Syntax(self.number, cause.into())
    }

    fn expected(self, what: &str, found: &str) -> Fault {
        self.fault(format!(
            "expected {what}, found {:?}",
            String::from_iter(found.chars().take(40))
        ))
    }

    fn number_of_states(self, text: &str) -> Result<usize, Fault> {
        let states = text.parse().ok().filter(|states| (2..=256).contains(states));
        states.ok_or_else(|| self.expected("from 2 to 256 states", text))
    }
}

impl RuleFile {
    /// Far above the largest that Golly ships, which is under 1 MiB.
    pub const MAX_BYTES: usize = 32 << 20;
    /// Each suffix, with the heading that its files lack: older Gollys kept a section by itself.
    pub(super) const SUFFIXES: [(&str, &str); 3] =
        [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

    /// `None` if that is no rule file's suffix.
    pub fn heading_for(suffix: &str) -> Option<&'static str> {
        Self::SUFFIXES.iter().find(|(known, _)| *known == suffix).map(|&(_, heading)| heading)
    }

    /// The name of the file whose colours a rule takes, if it has none.
    pub fn shared_by(name: &str) -> Option<String> {
        name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"))
    }

    pub fn read(input: impl Read, heading: &str, origin: Origin) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if input.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 20;
            return Err(io::Error::other(format!("it passes the limit of {limit} MiB")));
        }
        let text = format!("{heading}{}", encoding_rs::UTF_8.decode(&bytes).0);
        Ok(Self { text, origin, lines_above: -(heading.lines().count() as i64) })
    }

    /// Starts it with this name, by which it is known once it is embedded in a pattern.
    pub fn headed(mut self, name: &str) -> Self {
        if self.name() != Some(name) || !self.text.starts_with('@') {
            self.text.insert_str(0, &format!("@RULE {name}\n"));
            self.lines_above -= 1;
        }
        self
    }

    fn raw_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.text.lines().flat_map(|line| line.split('\r'));
        (self.lines_above + 1..).zip(lines).map(|(number, text)| Line { number, text })
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.raw_lines().map(|Line { number, text }| {
            let text = text.split('#').next().unwrap_or(text);
            Line { number, text: text.trim_matches(|c: char| c.is_whitespace() || c == '\x1a') }
        });
        lines.filter(|line| !line.text.is_empty())
    }

    /// The heading and the lines of the first section that has one of these names. A description
    /// may have a line that starts like a heading, so the first that is written exactly wins.
    fn section(
        &self,
        names: &[&str],
    ) -> Option<(Line<'_>, impl Iterator<Item = Line<'_>> + use<'_>)> {
        let inexactness = |line: &Line<'_>| {
            let word = line.text.split_whitespace().next().filter(|word| word.starts_with('@'))?;
            let name = names.iter().find(|name| name.eq_ignore_ascii_case(word))?;
            Some((word != line.text && *name != "@RULE", word != *name))
        };
        let headings = self.lines().filter_map(|line| Some((inexactness(&line)?, line)));
        let (_, heading) = headings.min_by_key(|&(inexactness, _)| inexactness)?;
        let below = self.lines().skip_while(move |line| line.number <= heading.number);
        Some((heading, below.take_while(|line| !line.text.starts_with('@'))))
    }

    /// The name on its `@RULE` line.
    pub fn name(&self) -> Option<&str> {
        Some(self.section(&["@RULE"])?.0.text["@RULE".len()..].trim_start())
    }

    /// Its text with no description, comments or icons.
    pub fn essentials(&self) -> String {
        let heading = self.section(&["@RULE"]).map(|(heading, _)| heading);
        let sections = [&DEFINITIONS[..], &LEGENDS[..1], &LEGENDS[1..]]
            .into_iter()
            .filter_map(|names| self.section(names));
        let lines = heading
            .into_iter()
            .chain(sections.flat_map(|(heading, lines)| [heading].into_iter().chain(lines)));
        lines.flat_map(|line| [line.text, "\n"]).collect()
    }

    /// False for a file that only gives colours or names to a rule that is defined elsewhere.
    pub fn has_definition(&self) -> bool {
        self.section(&DEFINITIONS).is_some()
    }

    /// Whether a line starts the part of a file that is more than a description.
    pub fn is_heading(text: &str) -> bool {
        let word = text.split('#').next().unwrap_or(text).trim();
        DEFINITIONS.iter().chain(&LEGENDS).any(|name| name.eq_ignore_ascii_case(word))
    }

    /// Whether a line is a table's setting, such as `n_states:3`.
    pub fn is_setting(text: &str) -> bool {
        transitions::setting_of(text).is_some()
    }

    /// Adds the colours, names and icons that it lacks from another file.
    pub(super) fn borrow_legend(&mut self, shared: impl FnOnce() -> Option<Self>) {
        let lacking = Vec::from_iter(
            LEGENDS.into_iter().chain([ICONS]).filter(|name| self.section(&[name]).is_none()),
        );
        let Some(shared) = lacking.first().and_then(|_| shared()) else { return };
        lacking.into_iter().for_each(|name| self.take_section(name, &shared));
    }

    /// Takes whatever colours, names and icons another file has, in place of its own.
    pub(super) fn override_legend(&mut self, other: &Self) {
        LEGENDS.into_iter().chain([ICONS]).for_each(|name| self.take_section(name, other));
    }

    pub(super) fn take_section(&mut self, name: &str, other: &Self) {
        let Some(taken) = other.raw_section(name) else { return };
        let own = self
            .section(&[name])
            .map(|(heading, lines)| heading.number..=lines.last().unwrap_or(heading).number);
        // The old lines are left blank, so that an error still names the right line.
        let is_kept = |number| own.as_ref().is_none_or(|own| !own.contains(&number));
        let kept = self.raw_lines().map(|line| if is_kept(line.number) { line.text } else { "" });
        self.text = Vec::from_iter(kept.chain(taken)).join("\n");
    }

    /// A section with its heading and its comments, since an icon's colours start with `#` too.
    fn raw_section(&self, name: &str) -> Option<impl Iterator<Item = &str>> {
        let (heading, lines) = self.section(&[name])?;
        let numbers = heading.number..=lines.last().unwrap_or(heading).number;
        Some(
            self.raw_lines()
                .filter(move |line| numbers.contains(&line.number))
                .map(|line| line.text),
        )
    }

    pub(super) fn icons(&self) -> Option<Icons> {
        Icons::read(self.raw_section(ICONS)?)
    }

    pub(super) fn legend(&self, states: u16) -> Legend {
        let lines_of = |name| {
            self.section(&[name]).into_iter().flat_map(|(_, lines)| lines).map(|line| line.text)
        };
        let coloured = lines_of("@COLORS").fold(Legend::plain(states), Legend::with_colour);
        lines_of("@NAMES").fold(coloured, Legend::with_name)
    }

    /// The error is a cause, which names the file.
    pub(super) fn compile(&self, max_bytes: usize) -> Result<Diagram, String> {
        let max_bytes = max_bytes.min(Allowance::MAX_BYTES);
        let origin = match &self.origin {
            Origin::File(path) | Origin::Copy(path) => path.display().to_string(),
            Origin::Bundled(entry) => entry.clone(),
            Origin::BuiltIn | Origin::Embedded => "its text".into(),
        };
        let Some((heading, lines)) = self.section(&DEFINITIONS) else {
            return Err(format!("{origin} has no @TABLE or @TREE"));
        };
        let allowance = &mut Allowance::new(max_bytes);
        let diagram = match heading.text.to_ascii_uppercase().starts_with("@TREE") {
            true => tree::read(heading, lines, allowance),
            false => transitions::read(heading, lines, allowance)
                .and_then(|table| Ok(diagram_of(table, allowance)?)),
        };
        diagram.map_err(|fault| match fault {
            Fault::Syntax(line, cause) => format!("{origin}, line {line}: {cause}"),
            Fault::TooLarge => format!(
                "{origin} is too large: it passes the limit of {}",
                ByteSize(max_bytes as u64)
            ),
        })
    }
}

/// A decision diagram is the quicker to run, but may take far longer to build than the table
/// takes to read. Past an effort that follows the table's length, the table is matched directly.
fn diagram_of(table: TransitionTable, allowance: &mut Allowance) -> Result<Diagram, TooLarge> {
    /// About ten milliseconds.
    const STEPS: usize = 2_000_000;
    /// With `STEPS`, this is twice what any table that Golly ships takes.
    const STEPS_PER_TRANSITION: usize = 5_000;
    let steps = STEPS.saturating_add(STEPS_PER_TRANSITION.saturating_mul(table.transitions.len()));
    matching::compile(&table, &mut allowance.within_steps(steps))
        .or_else(|TooLarge| direct::diagram_of(table, allowance))
}
