//! Which rule a file runs under, and what its numbered states mean there.

use std::path::Path;

use super::{Fault, LoadOptions};
use crate::{
    engine::Universe,
    rule::{Rule, RuleFile, Search, WALL, could_be_name, notation},
};

#[derive(Default)]
pub(super) struct RuleChoice {
    overriding: Option<Rule>,
    overriding_name: Option<String>,
    named: Named,
    /// The highest state that a cell has been given, and the line.
    highest: (u8, u64),
    pub embedded: Option<RuleFile>,
}

#[derive(Default)]
enum Named {
    #[default]
    Nothing,
    Known(Rule),
    /// With its line. It is looked for last, since the file may end with it.
    Pending(String, u64),
}

/// A state as it will be kept, with any warning.
pub(super) type Reading = (u8, Option<&'static str>);

impl RuleChoice {
    pub fn new(options: &LoadOptions) -> Self {
        Self {
            overriding: options.rule.clone(),
            overriding_name: options.rule_name.clone(),
            ..Self::default()
        }
    }

    pub fn is_stated(&self) -> bool {
        self.is_overridden() || !matches!(self.named, Named::Nothing)
    }

    pub fn is_overridden(&self) -> bool {
        self.overriding.is_some() || self.overriding_name.is_some()
    }

    pub fn name(&mut self, text: &str, line: u64) -> Result<(), Fault> {
        self.named = match notation(text) {
            Ok(rule) => Named::Known(rule),
            Err(_) if self.is_overridden() || could_be_name(text) => {
                Named::Pending(text.into(), line)
            }
            Err(error) => return Err(error.into()),
        };
        Ok(())
    }

    fn known(&self) -> Option<&Rule> {
        if let Named::Known(rule) = &self.named { Some(rule) } else { None }
    }

    fn is_pending(&self) -> bool {
        self.overriding_name.is_some() || matches!(self.named, Named::Pending(..))
    }

    /// Whether the letters from `p` to `y` can start a state of two letters.
    pub fn has_prefixes(&self) -> bool {
        self.is_pending()
            || self.overriding.iter().chain(self.known()).any(|rule| rule.states() > 2)
    }

    #[inline]
    pub fn read_state(&mut self, state: u64, line: u64) -> Result<Reading, Fault> {
        let target = self.overriding.as_ref().or(self.known().filter(|_| !self.is_overridden()));
        let states = target.map_or_else(|| if self.is_pending() { 256 } else { 2 }, Rule::states);
        if state < states.into() {
            if state as u8 > self.highest.0 {
                self.highest = (state as u8, line);
            }
            return Ok((state as u8, None));
        }
        let warning = match states {
            2 if self.known().is_some_and(Rule::is_annotated) => (state == u64::from(WALL)).then_some(
                "state 6 is a wall, which two states cannot express: those cells are simply dead",
            ),
            _ if target.is_some_and(Rule::is_annotated) => Some(
                "some cells have a state that the rule lacks: the odd ones are simply live, and the rest empty",
            ),
            _ => return Err(no_such_state(state, states)),
        };
        Ok((state as u8 % 2, warning))
    }

    /// `path` is that of the pattern.
    pub fn resolve(
        self,
        universe: &Universe,
        path: Option<&Path>,
        options: &LoadOptions,
    ) -> Result<Rule, Fault> {
        let embedded_name = self.embedded.as_ref().and_then(RuleFile::name);
        let named = match (self.overriding, self.overriding_name) {
            (Some(rule), name) if name.is_none() || name.as_deref() != embedded_name => {
                Named::Known(rule)
            }
            (_, Some(name)) => Named::Pending(name, 0),
            (_, None) => self.named,
        };
        let rule = match named {
            Named::Known(rule) => rule,
            Named::Nothing => Rule::default(),
            Named::Pending(name, line) => {
                let mut search = Search::new(&options.rule_folders, path, universe.memory_budget());
                search.embedded = self.embedded;
                search.find(&name).map_err(|error| Fault::from(error).on_line(line))?
            }
        };
        match self.highest {
            (state, line) if u16::from(state) >= rule.states() => {
                Err(no_such_state(state.into(), rule.states()).on_line(line))
            }
            _ => Ok(rule),
        }
    }
}

#[cold]
fn no_such_state(state: u64, states: u16) -> Fault {
    let states = if states == 2 { "two".into() } else { states.to_string() };
    Fault::new(format!("a cell has state {state}, but the rule has only {states} states"))
}
