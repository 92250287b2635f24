//! Compiles a table's transitions, of which the first that matches wins.
//!
//! The summary of the inputs so far is the list of transitions that can still match.

use hashbrown::{HashMap, HashSet};

use crate::rule::diagram::{Allowance, Diagram, Offset, Reader, TooLarge};

#[derive(Clone, Copy)]
pub(super) enum Symmetries {
    /// The ring of neighbours may be turned in this many equal steps.
    Ring {
        turns: usize,
        reflects: bool,
    },
    Permute,
}

/// A set of states, as a position in `Matcher::sets`. Each single state is at its own number.
pub(super) type SetId = u32;
type Set = [u64; 4];

struct Transition {
    centre: SetId,
    /// Under `permute`, equal sets are adjacent.
    neighbours: [SetId; 8],
    /// A bit for each neighbour that does not match every state.
    restrictive: u8,
    output: u8,
}

/// A transition's number, above a bit for each of its neighbours that no input has met yet.
type Candidate = u32;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Candidates {
    open: Vec<Candidate>,
    /// The new state if none of them matches.
    otherwise: u8,
}

pub(super) struct Matcher {
    states: usize,
    symmetries: Symmetries,
    sets: Vec<Set>,
    ids: HashMap<Set, SetId>,
    everything: SetId,
    transitions: Vec<Transition>,
}

impl Matcher {
    pub fn new(states: usize, symmetries: Symmetries) -> Self {
        let (sets, ids, transitions) = Default::default();
        let mut matcher = Self { states, symmetries, sets, ids, everything: 0, transitions };
        let all = Vec::from_iter((0..states).map(|state| state as u8));
        all.chunks(1).for_each(|single| _ = matcher.intern(single));
        matcher.everything = matcher.intern(&all);
        matcher
    }

    pub fn set_of(&mut self, members: &[u8]) -> SetId {
        if let [single] = members { (*single).into() } else { self.intern(members) }
    }

    fn intern(&mut self, members: &[u8]) -> SetId {
        let mut set = Set::default();
        members.iter().for_each(|&state| set[usize::from(state / 64)] |= 1 << (state % 64));
        *self.ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    fn contains(&self, set: SetId, state: u8) -> bool {
        self.sets[set as usize][usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Pays for this many calls of `add`. The limit on bytes keeps their numbers within 24 bits.
    pub fn reserve(&self, count: usize, allowance: &mut Allowance) -> Result<(), TooLarge> {
        let images = match self.symmetries {
            Symmetries::Ring { turns, reflects } => turns << u8::from(reflects),
            Symmetries::Permute => 1,
        };
        allowance.spend(count.saturating_mul(images * 2 * size_of::<Transition>()), self.states)
    }

    /// `inputs` starts with the centre.
    pub fn add(&mut self, inputs: &[SetId], output: u8) {
        let (ring, mut images) = (&inputs[1..], Vec::new());
        let image = |place: &dyn Fn(usize) -> usize| -> [SetId; 8] {
            std::array::from_fn(|i| {
                if i < ring.len() { ring[place(i) % ring.len()] } else { self.everything }
            })
        };
        match self.symmetries {
            Symmetries::Permute => {
                images.push(image(&|i| i));
                images[0][..ring.len()].sort_unstable();
            }
            Symmetries::Ring { turns, reflects } => {
                for turn in (0..ring.len()).step_by(ring.len() / turns) {
                    images.push(image(&|i| turn + i));
                    images.extend(reflects.then(|| image(&|i| turn + ring.len() - i)));
                }
                images.sort_unstable();
                images.dedup();
            }
        }
        self.transitions.extend(images.into_iter().map(|neighbours| {
            let restrictive = (0..8).map(|i| u8::from(neighbours[i] != self.everything) << i).sum();
            Transition { centre: inputs[0], neighbours, restrictive, output }
        }));
    }

    pub fn compile(
        self,
        inputs: Vec<Offset>,
        allowance: &mut Allowance,
    ) -> Result<Diagram, TooLarge> {
        let unmet = (1 << (inputs.len() - 1)) - 1;
        let open = (0..self.transitions.len() as u32).map(|number| number << 8 | unmet).collect();
        Diagram::compile(&self, Candidates { open, otherwise: 0 }, self.states, inputs, allowance)
    }

    fn transition(&self, candidate: Candidate) -> &Transition {
        &self.transitions[candidate as usize >> 8]
    }

    /// The bits of the neighbours that this state can meet.
    fn places(&self, candidate: Candidate, input: usize, state: u8) -> u32 {
        let neighbours = &self.transition(candidate).neighbours;
        let place = |i: usize| u32::from(self.contains(neighbours[i], state)) << i;
        let is_unmet = |i: usize| candidate >> i & 1 == 1;
        let is_first_of_its_set =
            |i: usize| i == 0 || !is_unmet(i - 1) || neighbours[i - 1] != neighbours[i];
        match self.symmetries {
            Symmetries::Ring { .. } => place(input - 1),
            Symmetries::Permute => {
                (0..8).filter(|&i| is_unmet(i) && is_first_of_its_set(i)).map(place).sum()
            }
        }
    }
}

impl Reader for Matcher {
    type Summary = Candidates;

    fn read(&self, before: &Candidates, input: usize, state: u8) -> Candidates {
        let mut open = Vec::new();
        for &candidate in &before.open {
            if input == 0 {
                open.extend(
                    self.contains(self.transition(candidate).centre, state).then_some(candidate),
                );
                continue;
            }
            let mut places = self.places(candidate, input, state);
            while places != 0 {
                open.push(candidate ^ 1 << places.trailing_zeros());
                places &= places - 1;
            }
        }
        if matches!(self.symmetries, Symmetries::Permute) {
            open.sort_unstable();
            open.dedup();
        }
        let mut otherwise = if input == 0 { state } else { before.otherwise };
        let is_certain =
            |&candidate: &Candidate| candidate as u8 & self.transition(candidate).restrictive == 0;
        if let Some(first) = open.iter().position(is_certain) {
            otherwise = self.transition(open[first]).output;
            open.truncate(first);
        }
        while open.pop_if(|last| self.transition(*last).output == otherwise).is_some() {}
        Candidates { open, otherwise }
    }

    /// States are alike if no set that is still to be met here tells them apart.
    fn alike(&self, candidates: &Candidates, input: usize) -> [u8; 256] {
        /// With fewer, finding the classes costs more than it saves.
        const LEAST_STATES: usize = 16;
        let mut alike = std::array::from_fn(|state| state as u8);
        if input == 0 || self.states < LEAST_STATES {
            return alike;
        }
        let places = match self.symmetries {
            Symmetries::Ring { .. } => input - 1..input,
            Symmetries::Permute => 0..8,
        };
        let tested = candidates
            .open
            .iter()
            .flat_map(|&candidate| &self.transition(candidate).neighbours[places.clone()]);
        let mut classes = vec![self.sets[self.everything as usize]];
        for &id in HashSet::<_>::from_iter(tested) {
            let set = self.sets[id as usize];
            for i in 0..classes.len() {
                let inside: Set = std::array::from_fn(|word| classes[i][word] & set[word]);
                if inside != classes[i] && inside != Set::default() {
                    classes[i] = std::array::from_fn(|word| classes[i][word] & !set[word]);
                    classes.push(inside);
                }
            }
        }
        for class in classes {
            let mut least = None;
            for (base, mut bits) in (0..).step_by(64).zip(class) {
                while bits != 0 {
                    let state = base + bits.trailing_zeros() as usize;
                    alike[state] = *least.get_or_insert(state as u8);
                    bits &= bits - 1;
                }
            }
        }
        alike
    }

    fn decide(&self, candidates: &Candidates) -> u8 {
        candidates.otherwise
    }

    fn cost(&self, candidates: &Candidates) -> [usize; 2] {
        let steps = if matches!(self.symmetries, Symmetries::Permute) { 10 } else { 2 };
        [candidates.open.capacity() * size_of::<Candidate>(), candidates.open.len() * steps]
    }
}
