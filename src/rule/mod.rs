//! Two-state rules on the 3x3 neighbourhood: parsing, naming and compiling.

mod circuit;
mod flips;
mod hensel;
mod name;
mod parse;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    str::FromStr,
    sync::{Arc, LazyLock},
};

pub(crate) use circuit::{Circuit, Transition};
pub(crate) use flips::Flips;
#[cfg(feature = "window")]
pub(crate) use parse::NAMED_RULES;
pub use parse::RuleError;
pub(crate) use parse::{States, parse_with_states};
pub use symmetry::Symmetry;
use table::Table;

/// Which cells are born and which survive. The default is Conway's, `B3/S23`.
///
/// Rules are equal when they behave alike, however they were spelled.
///
/// ```
/// use hashlife::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), hashlife::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Compiled>);

struct Compiled {
    table: Table,
    name: String,
    transition: Transition,
}

impl Rule {
    fn from_table(table: Table) -> Self {
        let (name, transition) = (name::canonical(&table), Transition::compile(&table));
        Self(Arc::new(Compiled { table, name, transition }))
    }

    /// Whether this is Conway's rule.
    pub fn is_life(&self) -> bool {
        matches!(self.0.transition, Transition::Life)
    }

    /// The next state of the middle cell of a 3x3 square, given as nine bits in reading order
    /// with the north-west cell highest.
    pub(crate) fn next_state(&self, square: u16) -> bool {
        self.0.table.get(square)
    }

    pub(crate) fn transition(&self) -> &Transition {
        &self.0.transition
    }

    /// The turns and reflections under which every pattern behaves the same.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let table = self.0.table;
        Symmetry::ALL.into_iter().filter(move |symmetry| {
            table == Table::from_fn(|square| table.get(symmetry.apply_to_square(square)))
        })
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| Rule::from_table(Table::life()));
        LIFE.clone()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.0.table == other.0.table
    }
}

impl Eq for Rule {}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_with_states(text).map(|(rule, _)| rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.name)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
