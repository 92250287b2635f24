//! Which rule a file runs under, and what its numbered states mean there.

use std::path::Path;

use super::{Fault, LoadOptions};
use crate::{
    engine::Pattern,
    rule::{
        Origin, Rule, RuleFile, WALL, could_be_name, is_alias, meanings_in_a_file, notation,
        without_grid,
    },
};

#[derive(Default)]
pub(super) struct RuleChoice {
    overriding: Option<Rule>,
    overriding_name: Option<String>,
    named: Named,
    /// The highest state that a cell has been given, and the line.
    highest: (u8, u64),
    /// A state that the rule lacks is then 1, and no error.
    forgives_states: bool,
    /// The rule files that came with the pattern, each with its name.
    pub enclosed: Vec<(String, RuleFile)>,
}

#[derive(Default)]
enum Named {
    #[default]
    Nothing,
    Known(Rule),
    /// A rule's name and its line. It is looked up last, since the file may end with its table.
    Pending(String, u64),
    /// A well-known name, which is this rule unless a file has the name.
    Alias(String, u64, Rule),
}

const BY_PARITY: &str =
    "some cells have a state that the rule lacks: the odd ones are simply live, and the rest empty";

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

    pub fn of_any_state() -> Self {
        Self { overriding_name: Some(String::new()), ..Self::default() }
    }

    pub fn forgive_states(&mut self) {
        self.forgives_states = true;
    }

    /// The name under which a rule file will be looked for.
    pub fn wanted_name(&self) -> Option<&str> {
        match (&self.overriding_name, &self.named) {
            (Some(name), _) => Some(without_grid(name)),
            (None, Named::Pending(name, _) | Named::Alias(name, ..)) if !self.is_overridden() => {
                Some(without_grid(name))
            }
            (None, _) => None,
        }
    }

    pub fn enclose(&mut self, file: RuleFile) {
        self.enclosed.extend(file.name().map(String::from).map(|name| (name, file)));
    }

    /// In words, the rule files that came with the pattern and that it does not run under.
    pub fn unused_files(&self) -> impl Iterator<Item = String> {
        let unused = self.enclosed.iter().filter(|(name, file)| {
            self.wanted_name() != Some(name) && file.origin == Origin::Embedded
        });
        unused.map(|(name, _)| {
            format!("the file of the rule {}", String::from_iter(name.chars().take(60)))
        })
    }

    /// The refusal of a text that holds a rule file and no pattern.
    pub fn alone(&self) -> Option<Fault> {
        let (name, file) = self
            .enclosed
            .iter()
            .find(|(_, file)| file.has_definition())
            .or(self.enclosed.first())?;
        Some(Fault::rule_alone(name, &file.text))
    }

    pub fn highest_state(&self) -> u8 {
        self.highest.0
    }

    pub fn is_overridden(&self) -> bool {
        self.overriding.is_some() || self.overriding_name.is_some()
    }

    pub fn name(&mut self, text: &str, line: u64) -> Result<(), Fault> {
        self.named = match notation(text) {
            Ok(rule) if is_alias(text) => Named::Alias(text.into(), line, rule),
            Ok(rule) => Named::Known(rule),
            Err(_) if self.is_overridden() || could_be_name(text) => {
                Named::Pending(text.into(), line)
            }
            Err(error) => return Err(error.into()),
        };
        Ok(())
    }

    fn known(&self) -> Option<&Rule> {
        if let Named::Known(rule) | Named::Alias(.., rule) = &self.named {
            Some(rule)
        } else {
            None
        }
    }

    fn is_pending(&self) -> bool {
        self.overriding_name.is_some()
            || matches!(self.named, Named::Pending(..))
            || (matches!(self.named, Named::Alias(..)) && !self.is_overridden())
    }

    /// Whether the letters from `p` to `y` can start a state of two letters.
    pub fn has_prefixes(&self) -> bool {
        self.is_pending()
            || self.overriding.iter().chain(self.known()).any(|rule| rule.states() > 2)
    }

    #[inline]
    pub fn read_state(&mut self, state: u64, line: u64) -> Result<Reading, Fault> {
        let target = self.overriding.as_ref().or(self.known().filter(|_| !self.is_pending()));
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
            _ if target.is_some_and(Rule::is_annotated) => Some(BY_PARITY),
            _ => return Err(no_such_state(state, states)),
        };
        Ok((state as u8 % 2, warning))
    }

    /// Gives the cells their rule. `path` is that of the pattern.
    pub fn apply(
        self,
        cells: Pattern,
        path: Option<&Path>,
        options: &LoadOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Pattern, Fault> {
        let is_enclosed = self.enclosed.iter().any(|(name, _)| self.wanted_name() == Some(name));
        let was_annotated = self.known().is_some_and(Rule::is_annotated);
        let is_overridden = self.is_overridden();
        let named = match (self.overriding, self.overriding_name) {
            (Some(rule), _) if !is_enclosed => Named::Known(rule),
            (_, Some(name)) => Named::Pending(name, 0),
            (_, None) => self.named,
        };
        let rule = match named {
            Named::Known(rule) => rule,
            Named::Nothing => Rule::default(),
            Named::Pending(name, line) | Named::Alias(name, line, _) => {
                let mut search = options.search(path, cells.universe());
                search.enclosed.splice(..0, self.enclosed);
                let rule = search.find(&name).map_err(|error| Fault::from(error).on_line(line))?;
                match meanings_in_a_file(&name).filter(|_| !is_overridden && rule.file().is_none())
                {
                    Some(rules) => {
                        return Err(
                            Fault::choice_of_meanings(without_grid(&name), rules).on_line(line)
                        );
                    }
                    None => rule,
                }
            }
        };
        cells.universe().admit(&rule).map_err(|error| Fault::no_room_for("its rule", error))?;
        warnings.extend(rule.caveat());
        let is_lacking = |state: u8| u16::from(state) >= rule.states();
        let cells = match self.highest {
            _ if self.forgives_states => cells.renumbered(|state| match rule.states() {
                _ if !is_lacking(state) => state,
                2 if was_annotated => state % 2,
                _ => 1,
            })?,
            (state, _) if !is_lacking(state) => cells,
            _ if rule.is_annotated() || (was_annotated && rule.states() == 2) => {
                warnings.extend(rule.is_annotated().then(|| BY_PARITY.into()));
                cells.renumbered(|state| if is_lacking(state) { state % 2 } else { state })?
            }
            (state, line) => return Err(no_such_state(state.into(), rule.states()).on_line(line)),
        };
        Ok(cells.numbered_for(rule))
    }
}

#[cold]
fn no_such_state(state: u64, states: u16) -> Fault {
    let states = if states == 2 { "two".into() } else { states.to_string() };
    Fault::new(format!("a cell has state {state}, but the rule has only {states} states"))
}
