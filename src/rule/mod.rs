//! Rules of up to 256 states, and the grids that they run on: parsing, finding, naming and compiling.

mod aliases;
mod background;
mod bounded;
mod circuit;
mod compiled;
mod counts;
mod diagram;
mod error;
mod file;
mod grid;
mod hensel;
mod hexagonal;
mod icons;
mod influence;
mod isotropic;
mod legend;
mod long_range;
mod margolus;
mod marked;
mod name;
mod parse;
mod phases;
mod row_table;
mod search;
mod stillness;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod triangular;
mod von_neumann;

use std::{
    any::Any,
    fmt,
    path::PathBuf,
    str::FromStr,
    sync::{Arc, LazyLock, OnceLock},
};

#[cfg(any(feature = "window", test))]
pub(crate) use aliases::{names_like, viewer_names};
use background::Background;
use compiled::{Behaviour, Compiled};
pub use error::RuleError;

pub use symmetry::Symmetry;
use table::{Neighbourhood, Table};
pub(crate) use {
    aliases::NAMED_RULES,
    background::Phase,
    bounded::{BoundedGrid, GridCopy, Topology},
    circuit::{Circuit, Transition},
    compiled::{Layers, Program},
    diagram::{Decider, Diagram, Offset},
    error::file_stem,
    file::{Origin, RuleFile},
    grid::{Lattice, Tiling},
    icons::Icons,
    legend::Legend,
    long_range::{Condition, Counting, Tap},
    marked::{Marking, WALL},
    parse::{
        could_be_name, is_alias, meanings_in_a_file, notation, spelling_warning, without_grid,
    },
    row_table::RowTable,
    search::{RuleSearch, gollys_user_folders},
    triangular::Triangles,
};

/// What each cell becomes, and on what grid. The default is Conway's, `B3/S23`.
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
/// assert_eq!("life:t64".parse::<Rule>()?.to_string(), "B3/S23:T64,64");
/// # Ok::<(), hashlife::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    compiled: Arc<Compiled>,
    bounded_grid: Option<BoundedGrid>,
    /// The engine has added a plane for cells that stay empty.
    has_walls: bool,
}

impl Rule {
    /// As `parse`, but a name is also looked for as a `.rule` file: in these folders, then in
    /// Golly's, and last among the copies that the window has kept.
    pub fn find(name: &str, folders: &[PathBuf]) -> Result<Self, RuleError> {
        RuleSearch::new(folders, None, usize::MAX).find(name)
    }

    /// Whether this is Conway's rule.
    pub fn is_life(&self) -> bool {
        *self == Self::default()
    }

    /// How many states a cell can have, from 2 to 256. State 0 is empty.
    pub fn states(&self) -> u16 {
        self.compiled.legend.colours.len() as u16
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
        self.compiled
            .legend
            .names
            .get(usize::from(state))
            .map(String::as_str)
            .filter(|name| !name.is_empty())
    }

    pub(crate) fn icons(&self) -> Option<&Icons> {
        let Compiled { icons, file, behaviour, .. } = &*self.compiled;
        let icons = icons.get_or_init(|| match (file, behaviour) {
            (Some(file), _) => file.icons(),
            // Those are the only diagrams that come from no file.
            (None, Behaviour::Diagram(_)) => Some(Icons::von_neumann(self.states())),
            (None, _) => None,
        });
        icons.as_ref()
    }

    pub(crate) fn has_own_colours(&self) -> bool {
        self.compiled.legend.has_own_colours
    }

    /// The red, green and blue of a state; `None` if the rule lacks it.
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        self.compiled.legend.colours.get(usize::from(state)).copied()
    }

    /// The furthest that a cell's effect travels in a generation: 1, but for Larger than Life
    /// and triangles.
    pub fn range(&self) -> u32 {
        self.reach()[0] as u32
    }

    /// The width and the height of its grid; `None` for a side that is infinite. The top left cell
    /// is at minus half of each, rounded towards zero.
    pub fn grid_size(&self) -> [Option<u32>; 2] {
        self.bounded_grid.map_or([None; 2], |grid| grid.size.map(|side| Some(side? as u32)))
    }

    pub(crate) fn bounded_grid(&self) -> Option<BoundedGrid> {
        self.bounded_grid
    }

    /// The same rule on another grid, or why it cannot run there.
    pub(crate) fn on_grid(&self, grid: BoundedGrid) -> Result<Self, &'static str> {
        let mut grid = Some(grid).filter(|grid| grid.size != [None; 2]);
        if let Some(grid) = grid.as_mut().filter(|_| self.is_long_range()) {
            if !matches!(grid.topology, Topology::Plane | Topology::Torus { shift: [0, 0] }) {
                return Err("Larger than Life runs only on a plane (P) or an unshifted torus (T)");
            }
            // As in Golly, even an infinite side.
            grid.size = grid.size.map(|side| side.max(Some(2 * self.reach()[0])));
        }
        if let Some(grid) = grid.filter(|_| self.depends_on_place()) {
            let shift = if let Topology::Torus { shift } = grid.topology { shift } else { [0; 2] };
            if grid.size.into_iter().flatten().chain(shift).any(|length| length % 2 != 0) {
                return Err("a Margolus or triangular rule needs a grid with even sides");
            }
            if self.is_margolus()
                && !matches!(grid.topology, Topology::Plane | Topology::Torus { .. })
            {
                return Err("a Margolus rule runs only on a plane (P) or a torus (T)");
            }
        }
        Ok(Self { bounded_grid: grid, ..self.clone() })
    }

    /// On the other rule's grid, if that has one on which this can run.
    pub(crate) fn on_grid_of(&self, other: &Self) -> Self {
        other.bounded_grid.and_then(|grid| self.on_grid(grid).ok()).unwrap_or_else(|| self.clone())
    }

    pub(crate) fn unbounded(&self) -> Self {
        Self { bounded_grid: None, ..self.clone() }
    }

    /// With one more plane, which marks the cells that stay empty.
    pub(crate) fn with_walls(&self) -> Self {
        Self { has_walls: true, ..self.clone() }
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// How many bits a cell takes.
    pub(crate) fn planes(&self) -> usize {
        self.states().next_power_of_two().ilog2() as usize + usize::from(self.has_walls)
    }

    pub(crate) fn is_long_range(&self) -> bool {
        matches!(self.compiled.family(), Behaviour::LongRange(_))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.compiled.tiling
    }

    /// Among triangles, whether the one at (0, 0) points down. Golly counts a long-range rule's
    /// from the corner of any grid.
    pub(crate) fn starts_pointing_down(&self) -> bool {
        let grid = self.bounded_grid.filter(|_| self.is_long_range());
        let first = |axis| grid.and_then(|grid| grid.extent(axis)).map_or(0, |[first, _]| first);
        (first(0) + first(1)) % 2 == 0
    }

    pub(crate) fn is_margolus(&self) -> bool {
        matches!(self.compiled.family(), Behaviour::Margolus(_))
    }

    /// Whether it is a Margolus or a triangular rule, whose kernel goes by the parity of x and y.
    pub(crate) fn depends_on_place(&self) -> bool {
        matches!(self.compiled.family(), Behaviour::Margolus(_) | Behaviour::Triangular(..))
    }

    /// Whether its states above 1 are those of cells that are dying.
    pub(crate) fn has_dying_states(&self) -> bool {
        self.states() > 2
            && matches!(
                self.compiled.family(),
                Behaviour::Generations(..) | Behaviour::Triangular(..) | Behaviour::LongRange(_)
            )
    }

    /// How far a neighbourhood extends east and west, and north and south.
    pub(crate) fn reach(&self) -> [i64; 2] {
        match self.compiled.family() {
            Behaviour::LongRange(rule) => rule.reach(),
            Behaviour::Triangular(rule, _) => [rule.neighbours.reach(), 1],
            _ => [1, 1],
        }
    }

    /// Whether [`next_state`](Self::next_state) is all that there is to it.
    pub(crate) fn is_life_like(&self) -> bool {
        matches!(self.compiled.behaviour, Behaviour::TwoState(_)) && self.bounded_grid.is_none()
    }

    /// Whether objects can be followed one by one: it is life-like, or Generations over such a rule.
    pub(crate) fn has_objects(&self) -> bool {
        matches!(self.compiled.behaviour, Behaviour::TwoState(_) | Behaviour::Generations(..))
            && self.bounded_grid.is_none()
    }

    /// Under such a rule, what becomes of a cell whose 3x3 square has these cells in state 1.
    pub(crate) fn state_after(&self, state: u8, square: u16) -> u8 {
        match state {
            0 | 1 if self.next_state(square) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }

    pub(crate) fn marking(&self) -> Option<Marking> {
        if let Behaviour::Marked(.., marking) = self.compiled.family() {
            Some(*marking)
        } else {
            None
        }
    }

    /// Whether it is History or Super, whose states do little more than annotate a two-state rule.
    pub(crate) fn is_annotated(&self) -> bool {
        matches!(self.marking(), Some(Marking::History | Marking::Super))
    }

    /// The two-state rule under a History, Super or Investigator rule.
    pub(crate) fn unmarked(&self) -> Option<Self> {
        let Compiled { behaviour, background, neighbourhood, .. } = &*self.compiled;
        let unmarked = match behaviour {
            Behaviour::Marked(table, ..) => {
                Self::plain(background.spelled(table), (*neighbourhood)?)
            }
            Behaviour::Pair(halves) => Self::pair([halves[0].unmarked()?, halves[1].unmarked()?]),
            _ => return None,
        };
        Some(Self { bounded_grid: self.bounded_grid, ..unmarked })
    }

    /// The History rule over a two-state rule.
    pub(crate) fn with_history(&self) -> Option<Self> {
        let name = format!("{}History{}", self.unbounded(), self.grid_suffix());
        (self.is_plain() || self.alternates()).then(|| name.parse().ok())?
    }

    /// Whether Golly runs it with its two-state algorithms, whose files are spelled differently.
    pub(crate) fn is_plain(&self) -> bool {
        self.compiled.is_plain
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.tiling() == Tiling::Hexagons
    }

    /// Whether only the four orthogonal neighbours count.
    pub(crate) fn has_four_neighbours(&self) -> bool {
        match self.compiled.family() {
            Behaviour::Triangular(..) => false,
            Behaviour::Diagram(diagram) => diagram.inputs.len() == 5,
            Behaviour::LongRange(_) => self.compiled.name.ends_with("NN"),
            Behaviour::Marked(_, neighbourhood, _) => neighbourhood.suffix() == "V",
            _ => self.compiled.name.ends_with('V'),
        }
    }

    pub(crate) fn file(&self) -> Option<&RuleFile> {
        self.compiled.file.as_ref()
    }

    /// Its file, if that has to be saved with a pattern: its name would find nothing, or another rule.
    pub(crate) fn travelling_file(&self) -> Option<&RuleFile> {
        self.file().filter(|file| match file.origin {
            Origin::BuiltIn => false,
            Origin::Embedded | Origin::Bundled(_) | Origin::Copy(_) => true,
            Origin::File(_) => {
                self.compiled.name.parse().is_ok_and(|known: Self| known != self.unbounded())
            }
        })
    }

    /// Its file, unless everyone has that rule under its name.
    pub(crate) fn unshared_file(&self) -> Option<&RuleFile> {
        self.file().filter(|_| self.compiled.name.parse() != Ok(self.unbounded()))
    }

    /// Whether the two also have the same name and file, and so the same colours.
    pub(crate) fn is_written_as(&self, other: &Self) -> bool {
        let text = |rule: &Self| rule.file().map(|file| file.text.clone());
        self == other
            && (Arc::ptr_eq(&self.compiled, &other.compiled)
                || (self.compiled.name == other.compiled.name && text(self) == text(other)))
    }

    /// What its user should know about where it came from.
    pub(crate) fn caveat(&self) -> Option<String> {
        let Origin::Copy(path) = &self.file()?.origin else { return None };
        Some(format!(
            "this runs under the copy of the rule {} that was kept when it was last used, and not under a file of yours: {}",
            self.compiled.name,
            path.display()
        ))
    }

    /// The bytes of its file and its diagram.
    pub(crate) fn bytes(&self) -> usize {
        let diagram = match &self.compiled.behaviour {
            Behaviour::Diagram(diagram) => diagram.bytes(),
            _ => 0,
        };
        diagram + self.file().map_or(0, |file| file.text.len())
    }

    /// Holds the claim on memory that pays for `bytes`, for as long as the rule is in use.
    pub(crate) fn charge(&self) -> &OnceLock<Box<dyn Any + Send + Sync>> {
        &self.compiled.charge
    }

    /// Under a two-state rule, the next state of the middle cell of a 3x3 square, given as nine
    /// bits in reading order with the north-west cell highest.
    pub(crate) fn next_state(&self, square: u16) -> bool {
        self.compiled.behaviour.table().is_some_and(|table| table.get(square))
    }

    /// The grid of a two-state rule.
    pub(crate) fn grid(&self) -> &Lattice {
        self.compiled
            .grid
            .get_or_init(|| Lattice::of(self.compiled.behaviour.table().unwrap_or(&Table::life())))
    }

    /// The name, but with a plain `MAP` of 22 characters spelled in 86: Golly reads those 22 in
    /// another order, and would run another rule.
    pub(crate) fn name_in_files(&self) -> String {
        let Compiled { name, behaviour, background, .. } = &*self.compiled;
        match (name.strip_prefix("MAP"), behaviour.table()) {
            (Some(bits), Some(table)) if bits.len() == 22 && self.is_plain() => {
                let table = background.spelled(table);
                name::map(&table, Neighbourhood::Moore) + &self.grid_suffix()
            }
            _ => self.to_string(),
        }
    }

    /// As Catagolue spells it, such as `b3s23` or `g4b2s345`, or else its own name.
    pub(crate) fn name_in_hauls(&self) -> String {
        let Compiled { behaviour, background, neighbourhood, .. } = &*self.compiled;
        let within = neighbourhood.unwrap_or(Neighbourhood::Moore);
        match behaviour.table() {
            Some(table) => {
                name::in_hauls(&background.spelled(table), self.states(), within.spellings())
            }
            None => self.to_string(),
        }
    }

    fn grid_suffix(&self) -> String {
        self.bounded_grid.map(|grid| format!(":{grid}")).unwrap_or_default()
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
        let Self { compiled: ours, bounded_grid, has_walls } = self;
        let theirs = &other.compiled;
        (*bounded_grid, *has_walls) == (other.bounded_grid, other.has_walls)
            && (Arc::ptr_eq(ours, theirs)
                || (ours.background == theirs.background && ours.behaviour == theirs.behaviour))
    }
}

impl Eq for Rule {}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        RuleSearch::BUILT_IN.find(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(self.compiled.name.clone() + &self.grid_suffix()))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
