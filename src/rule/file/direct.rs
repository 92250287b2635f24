//! Matches a cell against a table's transitions, for a table whose decision diagram would be too
//! large. Bound variables are not expanded, so its size follows the number of lines.

use super::table::{
    BoundVariable, MAX_INPUTS, Orientation, SetId, StateSet, Symmetries, Transition,
    TransitionTable,
};
use crate::rule::diagram::{Allowance, Diagram, TooLarge};

#[derive(PartialEq, Eq)]
pub(crate) struct DirectTable {
    table: TransitionTable,
    orientations: Vec<Orientation>,
    /// For each input and each state, a row with a bit for each orientation of each transition.
    /// A bit that is clear rules a match out.
    filter: Vec<u64>,
    words_per_row: usize,
}

pub(super) fn diagram_of(
    table: TransitionTable,
    allowance: &mut Allowance,
) -> Result<Diagram, TooLarge> {
    Ok(Diagram::direct(table.states, table.offsets.clone(), DirectTable::new(table, allowance)?))
}

impl DirectTable {
    fn new(table: TransitionTable, allowance: &mut Allowance) -> Result<Self, TooLarge> {
        let orientations = table.orientations();
        let words_per_row = (table.transitions.len() * orientations.len()).div_ceil(64);
        let words = table.offsets.len() * table.states * words_per_row;
        allowance.spend(words * size_of::<u64>(), 0)?;
        let mut filter = vec![0; words];
        let oriented = (table.transitions.iter())
            .flat_map(|transition| orientations.iter().map(move |turned| (transition, turned)));
        for (bit, (Transition { inputs, .. }, orientation)) in oriented.enumerate() {
            let ring = inputs[1..=table.neighbours()].iter().map(|&set| table.sets[set]);
            let anywhere = ring.fold(StateSet::default(), StateSet::union);
            for input in 0..table.offsets.len() {
                let allowed = match table.symmetries {
                    _ if input == 0 => table.sets[inputs[0]],
                    Symmetries::Permute => anywhere,
                    Symmetries::Ring { .. } => table.sets[inputs[orientation[input - 1]]],
                };
                for state in allowed.iter() {
                    let row = input * table.states + usize::from(state);
                    filter[row * words_per_row + bit / 64] |= 1 << (bit % 64);
                }
            }
        }
        Ok(Self { table, orientations, filter, words_per_row })
    }

    /// `cells` are the states of the cell and its neighbours.
    #[inline(never)]
    pub fn next_state(&self, cells: &[u8]) -> u8 {
        // The kernels also decide cells whose inputs are stale, and then ignore the result.
        if cells.iter().any(|&state| usize::from(state) >= self.table.states) {
            return 0;
        }
        let mut rows = [0; MAX_INPUTS];
        for (input, &state) in cells.iter().enumerate() {
            rows[input] = (input * self.table.states + usize::from(state)) * self.words_per_row;
        }
        let mut tried = None;
        for word in 0..self.words_per_row {
            let rows = rows[..cells.len()].iter();
            let mut bits = rows.fold(u64::MAX, |bits, row| bits & self.filter[row + word]);
            while bits != 0 {
                let number = (64 * word + bits.trailing_zeros() as usize) / self.orientations.len();
                bits &= bits - 1;
                let Transition { inputs, output, bound } = &self.table.transitions[number];
                if tried.replace(number) != Some(number)
                    && let Some(state) = self.bind(bound, *inputs, *output, cells)
                {
                    return state;
                }
            }
        }
        cells[0]
    }

    /// The output under the first values of `variables` with which the inputs match.
    fn bind(
        &self,
        variables: &[BoundVariable],
        mut inputs: [SetId; MAX_INPUTS],
        mut output: u8,
        cells: &[u8],
    ) -> Option<u8> {
        let Some((variable, rest)) = variables.split_first() else {
            return self.matches(&inputs, cells).then_some(output);
        };
        // Only a state that enough of the cells have can be its value.
        let (mut ranks, needed) = (StateSet::default(), variable.inputs.count_ones() as usize);
        for &state in cells {
            if cells.iter().filter(|&&other| other == state).count() >= needed {
                let rank = memchr::memchr(state, &variable.values);
                ranks = ranks.union(rank.map(|rank| rank as u8).into_iter().collect());
            }
        }
        ranks.iter().find_map(|rank| {
            variable.assign(variable.values[usize::from(rank)], &mut inputs, &mut output);
            self.bind(rest, inputs, output, cells)
        })
    }

    fn matches(&self, inputs: &[SetId; MAX_INPUTS], cells: &[u8]) -> bool {
        let allows = |input: usize, state: u8| self.table.sets[inputs[input]].contains(state);
        let neighbours = &cells[1..];
        allows(0, cells[0])
            && match self.table.symmetries {
                Symmetries::Ring { .. } => self.orientations.iter().any(|orientation| {
                    orientation.iter().zip(neighbours).all(|(&input, &state)| allows(input, state))
                }),
                Symmetries::Permute => {
                    let (mut options, mut partners) = ([0u8; MAX_INPUTS], [None; MAX_INPUTS]);
                    (1..cells.len()).all(|input| {
                        for (neighbour, &state) in neighbours.iter().enumerate() {
                            options[input] |= u8::from(allows(input, state)) << neighbour;
                        }
                        find_partner(input, &options, &mut partners, &mut 0)
                    })
                }
            }
    }

    /// The states that may change a cell. Among only the others, no transition that does can match.
    pub(in crate::rule) fn restless_states(&self) -> impl Iterator<Item = u8> {
        let TransitionTable { states, offsets, sets, transitions, .. } = &self.table;
        let mut quiet = StateSet::from_iter([0]);
        (1..*states).map(|state| state as u8).filter(move |&state| {
            let more = quiet.union(StateSet::from_iter([state]));
            let is_restless = transitions.iter().any(|transition| {
                let mut inputs = transition.inputs[..offsets.len()].iter();
                inputs.all(|&set| !sets[set].intersection(more).is_empty())
                    && transition.may_change_cell()
            });
            quiet = if is_restless { quiet } else { more };
            is_restless
        })
    }

    /// False if no neighbours change an empty cell.
    pub(in crate::rule) fn may_spread(&self) -> bool {
        let TransitionTable { sets, transitions, .. } = &self.table;
        transitions.iter().any(|each| sets[each.inputs[0]].contains(0) && each.may_change_cell())
    }

    pub(in crate::rule) fn bytes(&self) -> usize {
        size_of_val(&self.filter[..]) + size_of_val(&self.table.transitions[..])
    }
}

/// One step of Kuhn's bipartite matching: gives `input` a neighbour among its `options`, moving
/// other inputs to other neighbours if need be.
fn find_partner(
    input: usize,
    options: &[u8; MAX_INPUTS],
    partners: &mut [Option<usize>; MAX_INPUTS],
    visited: &mut u8,
) -> bool {
    while let untried @ 1.. = options[input] & !*visited {
        let neighbour = untried.trailing_zeros() as usize;
        *visited |= 1 << neighbour;
        if partners[neighbour].is_none_or(|other| find_partner(other, options, partners, visited)) {
            partners[neighbour] = Some(input);
            return true;
        }
    }
    false
}
