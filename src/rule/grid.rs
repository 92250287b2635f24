//! The grid that a rule lives on, square or hexagonal, and the symmetries that it has there.

use super::{
    Symmetry,
    table::{self, Neighbourhood, Table},
};

type Cell = (i64, i64);
/// The images of (1, 0) and (0, 1).
type Basis = [Cell; 2];

/// The shape of a rule's cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Tiling {
    #[default]
    Squares,
    Hexagons,
    Triangles,
}

/// Hexagons are kept as squares whose north-east and south-west corners do not touch.
#[derive(Clone)]
pub(crate) struct Lattice {
    neighbourhood: Neighbourhood,
    symmetries: Vec<Basis>,
}

impl Lattice {
    /// The grid on which the rule has more symmetries.
    pub(super) fn of(table: &Table) -> Self {
        let square =
            Symmetry::ALL.map(|symmetry| [(1, 0), (0, 1)].map(|cell| symmetry.apply(cell)));
        let square = Self::keeping(table, Neighbourhood::Moore, square);
        if !table.is_decided_by(|square| Neighbourhood::Hexagonal.map_index(square)) {
            return square;
        }
        let turn = |basis: &Basis| Some(basis.map(|(x, y)| (x - y, x)));
        let turns = std::iter::successors(Some([(1, 0), (0, 1)]), turn).take(6);
        let with_mirrors = turns.flat_map(|basis| [basis, basis.map(|(x, y)| (y, x))]);
        let hexagonal = Self::keeping(table, Neighbourhood::Hexagonal, with_mirrors);
        if hexagonal.symmetries.len() > square.symmetries.len() { hexagonal } else { square }
    }

    fn keeping(
        table: &Table,
        neighbourhood: Neighbourhood,
        candidates: impl IntoIterator<Item = Basis>,
    ) -> Self {
        let mut grid = Self { neighbourhood, symmetries: Vec::new() };
        let offsets = (0..9).map(|i| (i % 3 - 1, i / 3 - 1));
        let offsets: Vec<Cell> = offsets.filter(|&offset| grid.touches(bit_of(offset))).collect();
        let image = |basis: &Basis, square: u16| {
            let live = offsets.iter().filter(|&&offset| square & bit_of(offset) != 0);
            live.map(|&offset| bit_of(apply(basis, offset))).sum()
        };
        let is_kept =
            |basis: &Basis| *table == Table::from_fn(|square| table.get(image(basis, square)));
        grid.symmetries.extend(candidates.into_iter().filter(is_kept));
        grid
    }

    /// Whether the cell that has this bit in a 3x3 square is the middle one, or touches it.
    pub fn touches(&self, bit: u16) -> bool {
        self.neighbourhood.map_index(bit) != 0
    }

    /// The turns and reflections under which every pattern behaves the same.
    pub fn symmetries(&self) -> impl Iterator<Item = impl Fn(Cell) -> Cell + Copy> {
        self.symmetries.iter().map(|basis| move |cell| apply(basis, cell))
    }
}

fn apply([east, south]: &Basis, (x, y): Cell) -> Cell {
    (x * east.0 + y * south.0, x * east.1 + y * south.1)
}

fn bit_of((x, y): Cell) -> u16 {
    table::bit_of((x as i8, y as i8))
}
