//! Why a file could not be read or written.

use std::{fmt, io};

use bytesize::ByteSize;

use super::Format;
use crate::{
    engine::Error,
    rule::{Rule, RuleError},
};

/// Why a pattern could not be read: the file, the line where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    origin: String,
    line: Option<u64>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Input(String),
    /// With the entries of a zip that could be opened.
    #[error("{0}")]
    Choice(String, Vec<String>),
    /// With the rules that the text names.
    #[error("the pattern has no rule, and the text names several: {}", .0.join(" and "))]
    Rules(Vec<String>),
    /// With the name, and the two rules that it may mean.
    #[error("the rule {0} is {here} here, and {there} in LifeViewer", here = .1[0], there = .1[1])]
    Meanings(String, Vec<String>),
    #[error("its LifeViewer script cannot be followed: {0}")]
    Script(String),
    /// With the rule's name and its file.
    #[error(
        "this is a rule, not a pattern: open a pattern that names it, or give its name as the rule"
    )]
    RuleAlone(String, String),
    #[error(transparent)]
    Engine(Error),
    /// What did not fit, other than the cells.
    #[error("{0} does not fit in the memory budget of {1}")]
    Memory(&'static str, ByteSize, Error),
    #[error(transparent)]
    Rule(RuleError),
}

impl LoadError {
    pub(crate) fn new(origin: &str, cause: impl fmt::Display) -> Self {
        Fault::new(cause).in_file(origin)
    }

    pub(crate) fn of_engine(origin: &str, error: Error) -> Self {
        Fault::from(error).in_file(origin)
    }

    /// What stopped the engine, where the input itself was not at fault.
    pub fn engine_error(&self) -> Option<&Error> {
        match &self.cause {
            Cause::Engine(error) | Cause::Memory(.., error) => Some(error),
            _ => None,
        }
    }

    /// Why the file's rule was refused, if that is the cause.
    pub fn rule_error(&self) -> Option<&RuleError> {
        if let Cause::Rule(error) = &self.cause { Some(error) } else { None }
    }

    /// The patterns of a zip, where the cause is that one of them has to be chosen.
    pub fn entries(&self) -> &[String] {
        if let Cause::Choice(_, entries) = &self.cause { entries } else { &[] }
    }

    /// Whether the cause is the pattern's LifeViewer script, which
    /// [`LoadOptions::ignores_viewer_script`](crate::LoadOptions::ignores_viewer_script) passes over.
    pub fn is_in_viewer_script(&self) -> bool {
        matches!(self.cause, Cause::Script(_))
    }

    /// The name of the file's rule, where the cause is that it has two meanings.
    pub(crate) fn ambiguous_name(&self) -> Option<&str> {
        if let Cause::Meanings(name, _) = &self.cause { Some(name) } else { None }
    }

    /// The rules that the text around a pattern names, or that its rule's name may mean, where the
    /// cause is that one of them has to be chosen as [`LoadOptions::rule`](crate::LoadOptions::rule).
    pub fn rules(&self) -> &[String] {
        if let Cause::Rules(rules) | Cause::Meanings(_, rules) = &self.cause { rules } else { &[] }
    }

    /// The name and the text of a rule file, where the cause is that there is nothing else.
    pub(crate) fn rule_file(&self) -> Option<(&str, &str)> {
        if let Cause::RuleAlone(name, text) = &self.cause { Some((name, text)) } else { None }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.origin, self.cause),
            None => write!(f, "{}: {}", self.origin, self.cause),
        }
    }
}

impl std::error::Error for LoadError {}

/// Why a pattern could not be written. Any file that it was to replace is untouched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file's name does not say which format to use.
    #[error(
        "the suffix names no format: use .rle, .mc, .cells or .lif, with .gz after it to compress"
    )]
    UnknownSuffix,
    /// The format lists every cell, and there are too many or they lie too far out.
    #[error("the pattern is too big for {}, whose limits are {}: save it as Macrocell (.mc)", .0, .0.limits())]
    TooBig(Format),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A `LoadError` that does not know its file yet.
#[derive(Debug)]
pub(super) struct Fault(Box<LoadError>);

impl Fault {
    #[cold]
    fn of(cause: Cause) -> Self {
        Self(Box::new(LoadError { origin: String::new(), line: None, cause }))
    }

    #[cold]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of(Cause::Input(cause.to_string()))
    }

    pub fn choice(cause: String, entries: Vec<String>) -> Self {
        Self::of(Cause::Choice(cause, entries))
    }

    pub fn choice_of_rules(rules: Vec<String>) -> Self {
        Self::of(Cause::Rules(rules))
    }

    pub fn choice_of_meanings(name: &str, rules: [Rule; 2]) -> Self {
        Self::of(Cause::Meanings(name.into(), rules.map(|rule| rule.to_string()).into()))
    }

    pub fn script(cause: impl fmt::Display) -> Self {
        Self::of(Cause::Script(cause.to_string()))
    }

    pub fn rule_alone(name: &str, text: &str) -> Self {
        Self::of(Cause::RuleAlone(name.into(), text.into()))
    }

    pub fn no_room_for(what: &'static str, error: Error) -> Self {
        match error {
            Error::OutOfMemory { budget } => {
                Self::of(Cause::Memory(what, ByteSize(budget as u64), error))
            }
            other => other.into(),
        }
    }

    /// Quotes the start of what was found, which may be long or unprintable.
    #[cold]
    pub fn expected(what: &str, found: &str) -> Self {
        let excerpt: String = found.chars().take(40).collect();
        let more = if excerpt.len() < found.len() { "..." } else { "" };
        Self::new(format!("expected {what}, found {excerpt:?}{more}"))
    }

    /// A line that is already known is kept.
    pub fn on_line(mut self, line: u64) -> Self {
        self.0.line = self.0.line.or((line > 0).then_some(line));
        self
    }

    pub fn in_entry(mut self, name: &str) -> Self {
        self.0.origin = format!("/{name}");
        self
    }

    pub fn in_file(mut self, origin: &str) -> LoadError {
        self.0.origin.insert_str(0, origin);
        *self.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.cause.fmt(f)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::new("the compressed data is cut off"),
            _ => Self::new(error),
        }
    }
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self::of(Cause::Engine(error))
    }
}

impl From<RuleError> for Fault {
    fn from(error: RuleError) -> Self {
        Self::of(Cause::Rule(error))
    }
}
