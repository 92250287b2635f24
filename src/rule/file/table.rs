//! A rule table as data: a list of transitions, of which the first that matches wins.

use std::{array::from_fn, sync::Arc};

use hashbrown::HashMap;

use crate::rule::diagram::Offset;

/// A cell and its eight neighbours.
pub(super) const MAX_INPUTS: usize = 9;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn union(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn difference(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The states, from the least.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0u8..4).zip(self.0).flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let state = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as u8);
                bits &= bits.wrapping_sub(1);
                state
            })
        })
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.0[usize::from(state / 64)] |= 1 << (state % 64));
        set
    }
}

/// A position in `Sets`. The set of one state is at that state's number.
pub(super) type SetId = u32;

/// The distinct sets of states that a table uses.
#[derive(PartialEq, Eq)]
pub(super) struct Sets {
    list: Vec<StateSet>,
    ids: HashMap<StateSet, SetId>,
    pub everything: SetId,
}

impl Sets {
    pub fn new(states: usize) -> Self {
        let mut sets = Self { list: Vec::new(), ids: HashMap::new(), everything: 0 };
        let all = (0..states).map(|state| state as u8);
        all.clone().for_each(|state| _ = sets.intern(StateSet::from_iter([state])));
        sets.everything = sets.intern(all.collect());
        sets
    }

    pub fn intern(&mut self, set: StateSet) -> SetId {
        *self.ids.entry(set).or_insert_with(|| {
            self.list.push(set);
            self.list.len() as SetId - 1
        })
    }
}

impl std::ops::Index<SetId> for Sets {
    type Output = StateSet;

    fn index(&self, id: SetId) -> &StateSet {
        &self.list[id as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetries {
    /// The ring of neighbours may be turned in this many equal steps.
    Ring {
        turns: usize,
        reflects: bool,
    },
    Permute,
}

/// For each of a cell's neighbours, the input of a transition that it is matched with.
pub(super) type Orientation = [usize; MAX_INPUTS - 1];

/// A variable that a transition uses more than once, and that so has one value throughout.
#[derive(PartialEq, Eq)]
pub(super) struct BoundVariable {
    /// Where several would match, the first wins.
    pub values: Arc<[u8]>,
    /// A bit for each input at which it stands.
    pub inputs: u16,
    pub is_output: bool,
}

#[derive(PartialEq, Eq)]
pub(super) struct Transition {
    /// The cell, then its neighbours. Those that the neighbourhood lacks match everything.
    pub inputs: [SetId; MAX_INPUTS],
    /// Unless a bound variable gives it.
    pub output: u8,
    /// The one whose value is chosen first comes first.
    pub bound: Vec<BoundVariable>,
}

impl BoundVariable {
    /// Gives it a value in a transition's inputs and output.
    pub fn assign(&self, state: u8, inputs: &mut [SetId; MAX_INPUTS], output: &mut u8) {
        for place in (0..MAX_INPUTS).filter(|place| self.inputs >> place & 1 == 1) {
            inputs[place] = state.into();
        }
        if self.is_output {
            *output = state;
        }
    }
}

impl Transition {
    /// The number of ways to give its bound variables values.
    pub fn bindings(&self) -> usize {
        self.bound.iter().map(|variable| variable.values.len()).fold(1, usize::saturating_mul)
    }

    /// False if its output is always the cell's own state.
    pub fn may_change_cell(&self) -> bool {
        match self.bound.iter().find(|variable| variable.is_output) {
            Some(variable) => variable.inputs & 1 == 0,
            None => self.inputs[0] != SetId::from(self.output),
        }
    }
}

#[derive(PartialEq, Eq)]
pub(super) struct TransitionTable {
    pub states: usize,
    /// The cell, then its neighbours.
    pub offsets: Vec<Offset>,
    pub symmetries: Symmetries,
    pub sets: Sets,
    pub transitions: Vec<Transition>,
}

impl TransitionTable {
    pub fn neighbours(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Under `permute` there are too many to list, and this gives only the one that was written.
    pub fn orientations(&self) -> Vec<Orientation> {
        let ring = self.neighbours();
        let orientation = |place: &dyn Fn(usize) -> usize| {
            from_fn(|i| 1 + if i < ring { place(i) % ring } else { i })
        };
        let Symmetries::Ring { turns, reflects } = self.symmetries else {
            return vec![orientation(&|i| i)];
        };
        let both_ways = |turn: usize| {
            [Some(orientation(&|i| turn + i)), reflects.then(|| orientation(&|i| turn + ring - i))]
        };
        (0..ring).step_by(ring / turns).flat_map(both_ways).flatten().collect()
    }
}
