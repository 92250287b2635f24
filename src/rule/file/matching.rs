//! Compiles a table into a decision diagram.
//!
//! The summary of the inputs so far is the list of transitions that can still match.

use hashbrown::HashSet;

use super::table::{MAX_INPUTS, Orientation, SetId, Sets, Symmetries, TransitionTable};
use crate::rule::diagram::{Allowance, Diagram, Reader, TooLarge};

/// A transition in one orientation, with a value for each bound variable.
struct Expanded {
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
struct Candidates {
    /// `None` rather than empty: on some processors `memcmp` takes a fault's time over a dangling pointer.
    open: Option<Vec<Candidate>>,
    /// The new state if none of them matches.
    otherwise: u8,
}

impl Candidates {
    fn new(open: Vec<Candidate>, otherwise: u8) -> Self {
        Self { open: Some(open).filter(|open| !open.is_empty()), otherwise }
    }

    fn open(&self) -> &[Candidate] {
        self.open.as_deref().unwrap_or_default()
    }
}

struct Matcher<'a> {
    states: usize,
    symmetries: Symmetries,
    sets: &'a Sets,
    transitions: Vec<Expanded>,
}

pub(super) fn compile(
    table: &TransitionTable,
    allowance: &mut Allowance,
) -> Result<Diagram, TooLarge> {
    let TransitionTable { states, symmetries, ref sets, ref transitions, ref offsets } = *table;
    let orientations = table.orientations();
    let bindings = transitions.iter().map(|each| each.bindings()).fold(0, usize::saturating_add);
    // The limit on bytes keeps the transitions' numbers within 24 bits.
    let count = bindings.saturating_mul(orientations.len());
    allowance
        .spend(count.saturating_mul(2 * size_of::<Expanded>()), count.saturating_mul(states))?;
    let mut matcher = Matcher { states, symmetries, sets, transitions: Vec::new() };
    for transition in transitions {
        let (mut inputs, mut output) = (transition.inputs, transition.output);
        for mut binding in 0..transition.bindings() {
            for variable in transition.bound.iter().rev() {
                let count = variable.values.len();
                variable.assign(variable.values[binding % count], &mut inputs, &mut output);
                binding /= count;
            }
            matcher.add(&inputs, output, &orientations, table.neighbours());
        }
    }
    let unmet = (1 << table.neighbours()) - 1;
    let open = (0..matcher.transitions.len() as u32).map(|number| number << 8 | unmet).collect();
    let start = Candidates::new(open, 0);
    Diagram::compile(&matcher, start, states, offsets.clone(), allowance)
}

impl Matcher<'_> {
    fn contains(&self, set: SetId, state: u8) -> bool {
        self.sets[set].contains(state)
    }

    fn add(
        &mut self,
        inputs: &[SetId; MAX_INPUTS],
        output: u8,
        orientations: &[Orientation],
        ring: usize,
    ) {
        let mut images =
            Vec::from_iter(orientations.iter().map(|turned| turned.map(|i| inputs[i])));
        if self.symmetries == Symmetries::Permute {
            images[0][..ring].sort_unstable();
        }
        images.sort_unstable();
        images.dedup();
        let everything = self.sets.everything;
        self.transitions.extend(images.into_iter().map(|neighbours| {
            let restrictive = (0..8).map(|i| u8::from(neighbours[i] != everything) << i).sum();
            Expanded { centre: inputs[0], neighbours, restrictive, output }
        }));
    }

    fn transition(&self, candidate: Candidate) -> &Expanded {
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

impl Reader for Matcher<'_> {
    type Summary = Candidates;

    fn read(&self, before: &Candidates, input: usize, state: u8) -> Candidates {
        let mut open = Vec::new();
        for &candidate in before.open() {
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
        Candidates::new(open, otherwise)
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
            .open()
            .iter()
            .flat_map(|&candidate| &self.transition(candidate).neighbours[places.clone()]);
        let mut classes = vec![self.sets[self.sets.everything]];
        for &id in HashSet::<_>::from_iter(tested) {
            for i in 0..classes.len() {
                let inside = classes[i].intersection(self.sets[id]);
                if inside != classes[i] && !inside.is_empty() {
                    classes[i] = classes[i].difference(inside);
                    classes.push(inside);
                }
            }
        }
        for class in classes {
            let mut least = None;
            class.iter().for_each(|state| alike[usize::from(state)] = *least.get_or_insert(state));
        }
        alike
    }

    fn decide(&self, candidates: &Candidates) -> u8 {
        candidates.otherwise
    }

    fn cost(&self, candidates: &Candidates) -> [usize; 2] {
        let steps = if matches!(self.symmetries, Symmetries::Permute) { 10 } else { 2 };
        let capacity = candidates.open.as_ref().map_or(0, Vec::capacity);
        [capacity * size_of::<Candidate>(), candidates.open().len() * steps]
    }
}
