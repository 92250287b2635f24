//! Two-state rules on the 3x3 neighbourhood: parsing, naming and compiling.

mod circuit;
mod flips;
mod grid;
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
    sync::{Arc, LazyLock, OnceLock},
};

pub(crate) use circuit::{Circuit, Transition};
pub(crate) use flips::Flips;
pub(crate) use grid::Grid;
#[cfg(feature = "window")]
pub(crate) use parse::NAMED_RULES;
pub use parse::RuleError;
pub(crate) use parse::{States, parse_with_states, spelling_warning};
pub use symmetry::Symmetry;
use table::{Neighbourhood, Table};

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
    grid: OnceLock<Grid>,
}

impl Rule {
    fn from_table(table: Table) -> Self {
        let (name, transition) = (name::canonical(&table), Transition::compile(&table));
        Self(Arc::new(Compiled { table, name, transition, grid: OnceLock::new() }))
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

    /// The name, but with a `MAP` of 22 characters spelled in 86: Golly reads those 22 in another
    /// order, and would run another rule.
    pub(crate) fn name_in_files(&self) -> String {
        match self.0.name.strip_prefix("MAP") {
            Some(bits) if bits.len() == 22 => name::map(&self.0.table, Neighbourhood::Moore),
            _ => self.0.name.clone(),
        }
    }

    pub(crate) fn transition(&self) -> &Transition {
        &self.0.transition
    }

    pub(crate) fn grid(&self) -> &Grid {
        self.0.grid.get_or_init(|| Grid::of(&self.0.table))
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
