//! Compiles a truth table into logic that the kernels run on whole rows of cells at once.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{
    Phase, RowTable, Triangles,
    table::{CENTRE, SQUARES, Table},
};

pub(crate) enum Transition {
    /// Conway's rule, which the kernels spell out by hand.
    Life,
    /// The inputs are the four bits of the 3x3 square's population, lowest first, then the cell.
    Counted(Circuit, RowTable),
    /// Input `i` is bit `i` of the 3x3 square.
    General(Circuit, RowTable),
    /// The inputs are those of `Triangular::circuit`.
    Triangular(Circuit, Triangles),
    /// The inputs are those of `BlockTable::circuit`, for the blocks of this phase.
    Margolus(Circuit, Phase),
}

impl Transition {
    /// Only for a rule that is the same at every cell.
    #[inline]
    pub fn rows(&self) -> &RowTable {
        static LIFE: LazyLock<RowTable> = LazyLock::new(|| RowTable::new(&Table::life()));
        match self {
            Self::Life => &LIFE,
            Self::Counted(_, table) | Self::General(_, table) => table,
            Self::Triangular(..) | Self::Margolus(..) => unreachable!("its cells differ by place"),
        }
    }

    pub(super) fn compile(table: &Table) -> Self {
        let tally = |square: u16| square & CENTRE | square.count_ones() as u16;
        if *table == Table::life() {
            Self::Life
        } else if table.is_decided_by(tally) {
            let mut outcomes = [None; 32];
            for square in 0..SQUARES {
                outcomes[usize::from(tally(square))] = Some(table.get(square));
            }
            Self::Counted(Circuit::new(&outcomes), RowTable::new(table))
        } else {
            let outcomes: Vec<_> = (0..SQUARES).map(|square| Some(table.get(square))).collect();
            Self::General(Circuit::new(&outcomes), RowTable::new(table))
        }
    }
}

/// A binary decision diagram, flattened to a list of multiplexers.
///
/// Wires are numbered: dead, live, the inputs, then one for each gate in turn.
pub(crate) struct Circuit {
    pub gates: Vec<Gate>,
    pub output: usize,
    /// If the inputs are the four bits of a count and then the cell: for each count, all ones if a dead
    /// cell becomes live, and all ones if a live cell does otherwise.
    pub by_count: Box<[[u64; 2]; 14]>,
}

pub(crate) struct Gate {
    pub select: usize,
    pub if_live: usize,
    pub if_dead: usize,
}

impl Circuit {
    pub const DEAD: usize = 0;
    pub const LIVE: usize = 1;
    pub const FIRST_INPUT: usize = 2;
    pub const FIRST_GATE: usize = Self::FIRST_INPUT + 9;

    /// `outcomes` is indexed by the inputs; `None` marks a combination that cannot occur.
    pub(super) fn new(outcomes: &[Option<bool>]) -> Self {
        let mut circuit =
            Self { gates: Vec::new(), output: Self::DEAD, by_count: Default::default() };
        circuit.output = circuit.wire_for(outcomes, &mut HashMap::new());
        for (count, masks) in circuit.by_count.iter_mut().enumerate() {
            let [dead, live] =
                [count, 16 + count].map(|inputs| outcomes.get(inputs) == Some(&Some(true)));
            *masks = [dead, dead != live].map(|is_set| u64::from(is_set).wrapping_neg());
        }
        circuit
    }

    fn wire_for(
        &mut self,
        outcomes: &[Option<bool>],
        known: &mut HashMap<[usize; 3], usize>,
    ) -> usize {
        if !outcomes.contains(&Some(true)) {
            return Self::DEAD;
        }
        if !outcomes.contains(&Some(false)) {
            return Self::LIVE;
        }
        let (dead, live) = outcomes.split_at(outcomes.len() / 2);
        if dead.iter().zip(live).all(|(a, b)| a.is_none() || b.is_none() || a == b) {
            let merged: Vec<_> = dead.iter().zip(live).map(|(a, b)| a.or(*b)).collect();
            return self.wire_for(&merged, known);
        }
        let select = Self::FIRST_INPUT + dead.len().ilog2() as usize;
        let (if_dead, if_live) = (self.wire_for(dead, known), self.wire_for(live, known));
        if (if_dead, if_live) == (Self::DEAD, Self::LIVE) {
            return select;
        }
        *known.entry([select, if_live, if_dead]).or_insert_with(|| {
            self.gates.push(Gate { select, if_live, if_dead });
            Self::FIRST_GATE + self.gates.len() - 1
        })
    }
}
