//! Rules on the 3x3 neighbourhood, of up to 256 states: parsing, finding, naming and compiling.

mod circuit;
mod compiled;
mod diagram;
mod error;
mod file;
mod flips;
mod grid;
mod hensel;
mod legend;
mod marked;
mod name;
mod parse;
mod search;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod von_neumann;

use std::{
    fmt,
    path::PathBuf,
    str::FromStr,
    sync::{Arc, LazyLock},
};

use compiled::{Behaviour, Compiled};
pub use error::RuleError;
pub use symmetry::Symmetry;
use table::{Neighbourhood, Table};
pub(crate) use {
    circuit::{Circuit, Transition},
    compiled::{Layers, Program},
    diagram::Diagram,
    file::{Origin, RuleFile},
    flips::Flips,
    grid::Grid,
    legend::Legend,
    marked::{Marking, WALL},
    parse::{could_be_name, notation, spelling_warning},
    search::Search,
};
#[cfg(feature = "window")]
pub(crate) use {error::file_stem, parse::NAMED_RULES};

/// What each cell becomes. The default is Conway's, `B3/S23`.
///
/// Rules are equal when they behave alike, however they were spelled. Of rule files with more than
/// two states, only those that are written alike are equal.
///
/// ```
/// use hashlife::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("WireWorld".parse::<Rule>()?.state_name(3), Some("wire"));
/// # Ok::<(), hashlife::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule(Arc<Compiled>);

impl Rule {
    /// As `parse`, but a name is also looked for as a `.rule` file: in these folders, then in this
    /// program's data folder and an installed Golly's.
    pub fn find(name: &str, folders: &[PathBuf]) -> Result<Self, RuleError> {
        Search::new(folders, None, usize::MAX).find(name)
    }

    /// Whether this is Conway's rule.
    pub fn is_life(&self) -> bool {
        *self == Self::default()
    }

    /// How many states a cell can have, from 2 to 256. State 0 is empty.
    pub fn states(&self) -> u16 {
        self.0.legend.colours.len() as u16
    }

    /// Whether a state counts in the population: the odd ones under History and Super, state 1
    /// under Investigator, and otherwise all but 0.
    pub fn is_live(&self, state: u8) -> bool {
        match self.marking() {
            Some(Marking::History | Marking::Super) => state % 2 == 1,
            Some(Marking::Investigator) => state == 1,
            None => state != 0,
        }
    }

    /// The name of a state, if the rule gives one.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.0
            .legend
            .names
            .get(usize::from(state))
            .map(String::as_str)
            .filter(|name| !name.is_empty())
    }

    /// The red, green and blue of a state; `None` if the rule lacks it.
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        self.0.legend.colours.get(usize::from(state)).copied()
    }

    /// How many bits a state takes.
    pub(crate) fn planes(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize
    }

    pub(crate) fn marking(&self) -> Option<Marking> {
        if let Behaviour::Marked(.., marking) = self.0.behaviour { Some(marking) } else { None }
    }

    /// Whether it is History or Super, whose states do little more than annotate a two-state rule.
    pub(crate) fn is_annotated(&self) -> bool {
        matches!(self.marking(), Some(Marking::History | Marking::Super))
    }

    /// The two-state rule under a History, Super or Investigator rule.
    pub(crate) fn unmarked(&self) -> Option<Self> {
        let Behaviour::Marked(table, neighbourhood, _) = self.0.behaviour else { return None };
        Some(Self::plain(table, neighbourhood))
    }

    /// The History rule over a two-state rule.
    #[cfg(feature = "window")]
    pub(crate) fn with_history(&self) -> Option<Self> {
        self.is_plain().then(|| format!("{self}History").parse().ok())?
    }

    /// Whether Golly runs it with its two-state algorithms, whose files are spelled differently.
    pub(crate) fn is_plain(&self) -> bool {
        self.0.is_plain
    }

    #[cfg(feature = "window")]
    pub(crate) fn is_hexagonal(&self) -> bool {
        self.0.is_hexagonal
    }

    pub(crate) fn file(&self) -> Option<&RuleFile> {
        self.0.file.as_ref()
    }

    /// Under a two-state rule, the next state of the middle cell of a 3x3 square, given as nine
    /// bits in reading order with the north-west cell highest.
    pub(crate) fn next_state(&self, square: u16) -> bool {
        self.0.behaviour.table().is_some_and(|table| table.get(square))
    }

    /// The grid of a two-state rule.
    pub(crate) fn grid(&self) -> &Grid {
        self.0.grid.get_or_init(|| Grid::of(self.0.behaviour.table().unwrap_or(&Table::life())))
    }

    /// The name, but with a plain `MAP` of 22 characters spelled in 86: Golly reads those 22 in
    /// another order, and would run another rule.
    pub(crate) fn name_in_files(&self) -> String {
        match (self.0.name.strip_prefix("MAP"), self.0.behaviour.table()) {
            (Some(bits), Some(table)) if bits.len() == 22 && self.is_plain() => {
                name::map(table, Neighbourhood::Moore)
            }
            _ => self.0.name.clone(),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> =
            LazyLock::new(|| Rule::plain(Table::life(), Neighbourhood::Moore));
        LIFE.clone()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.behaviour == other.0.behaviour
    }
}

impl Eq for Rule {}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Search::BUILT_IN.find(text)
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
