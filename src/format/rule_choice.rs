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
    pub fn new(overriding: Option<Rule>) -> Self {
        Self { overriding, ..Self::default() }
    }

    pub fn is_stated(&self) -> bool {
        self.is_overridden() || !matches!(self.named, Named::Nothing)
    }

    pub fn is_overridden(&self) -> bool {
        self.overriding.is_some()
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

    /// Whether the letters from `p` to `y` can start a state of two letters.
    pub fn has_prefixes(&self) -> bool {
        matches!(self.named, Named::Pending(..))
            || self.overriding.iter().chain(self.known()).any(|rule| rule.states() > 2)
    }

    #[inline]
    pub fn read_state(&mut self, state: u64, line: u64) -> Result<Reading, Fault> {
        let target = self.overriding.as_ref().or(self.known());
        let states = match (target, &self.named) {
            (Some(rule), _) => rule.states(),
            (None, Named::Pending(..)) => 256,
            (None, _) => 2,
        };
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
        let rule = match (self.overriding, self.named) {
            (Some(rule), _) | (None, Named::Known(rule)) => rule,
            (None, Named::Nothing) => Rule::default(),
            (None, Named::Pending(name, line)) => {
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
