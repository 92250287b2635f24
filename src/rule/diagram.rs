//! A rule of any number of states as a decision diagram: one table lookup for each input.

use std::{hash::Hash, sync::OnceLock};

use hashbrown::{HashMap, HashSet};

use super::{Circuit, file::DirectTable, influence::Influence, stillness};

/// A cell's place, east and south of the one being decided.
pub(crate) type Offset = (i8, i8);

pub(crate) struct Diagram {
    pub states: usize,
    /// In the order in which they are looked at.
    pub inputs: Vec<Offset>,
    pub decider: Decider,
    /// From a state's bits to whether it is restless.
    /// A cell changes only if it is restless or has a restless neighbour, so a turmite's trail and
    /// most of a machine's wires are skipped.
    pub restless: Circuit,
    /// For each state, a bit for each input at which it may change the cell. A cell with no state
    /// at such an input stays as it is, so an ant is followed only in the way that it faces.
    pub unsettles: Box<[u16; 256]>,
    influence: OnceLock<Influence>,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Decider {
    Nodes(Nodes),
    /// Where there would be too many nodes.
    Direct(Box<DirectTable>),
}

#[derive(PartialEq, Eq)]
pub(crate) struct Nodes {
    /// A node has an entry for each state. Each is the position of the next node, or for the last
    /// input the new state.
    pub entries: Vec<u32>,
    pub root: u32,
}

/// A rule that reads a cell's inputs one at a time, and keeps a summary of those so far.
pub(super) trait Reader {
    type Summary: Eq + Hash;

    fn read(&self, summary: &Self::Summary, input: usize, state: u8) -> Self::Summary;
    /// The new state, once all inputs are read.
    fn decide(&self, summary: &Self::Summary) -> u8;
    /// For each state, the least that would be read alike.
    fn alike(&self, _summary: &Self::Summary, _input: usize) -> [u8; 256] {
        std::array::from_fn(|state| state as u8)
    }
    /// The bytes that a summary takes on the heap, and the steps that reading with it takes.
    fn cost(&self, _summary: &Self::Summary) -> [usize; 2] {
        [0, 0]
    }
}

/// What compiling a rule may still use.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    bytes: usize,
    steps: usize,
}

pub(super) struct TooLarge;

impl Allowance {
    pub const MAX_BYTES: usize = 256 << 20;
    /// A second or two.
    const MAX_STEPS: usize = 500_000_000;
    pub const UNLIMITED: Self = Self { bytes: usize::MAX, steps: usize::MAX };

    pub fn new(bytes: usize) -> Self {
        Self { bytes, steps: Self::MAX_STEPS }
    }

    /// The same, with no more than this many steps.
    pub fn within_steps(self, steps: usize) -> Self {
        Self { steps: self.steps.min(steps), ..self }
    }

    pub fn spend(&mut self, bytes: usize, steps: usize) -> Result<(), TooLarge> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(TooLarge)?;
        self.steps = self.steps.checked_sub(steps).ok_or(TooLarge)?;
        Ok(())
    }
}

impl Diagram {
    pub(super) fn new(states: usize, inputs: Vec<Offset>, entries: Vec<u32>, root: u32) -> Self {
        let nodes = Nodes { entries, root };
        let unsettles = stillness::unsettling_inputs(&nodes, states, &inputs);
        Self::deciding_by(Decider::Nodes(nodes), states, inputs, unsettles)
    }

    pub(super) fn direct(states: usize, inputs: Vec<Offset>, table: DirectTable) -> Self {
        let mut unsettles = [0; 256];
        for state in table.restless_states() {
            unsettles[usize::from(state)] = (1 << inputs.len()) - 1;
        }
        Self::deciding_by(Decider::Direct(table.into()), states, inputs, unsettles)
    }

    fn deciding_by(
        decider: Decider,
        states: usize,
        inputs: Vec<Offset>,
        unsettles: [u16; 256],
    ) -> Self {
        let is_restless = |state: usize| (state < states).then(|| unsettles[state] != 0);
        let restless =
            Circuit::new(&Vec::from_iter((0..states.next_power_of_two()).map(is_restless)));
        Self {
            states,
            inputs,
            decider,
            restless,
            unsettles: unsettles.into(),
            influence: OnceLock::new(),
        }
    }

    pub fn influence(&self) -> &Influence {
        self.influence.get_or_init(|| Influence::new(self))
    }

    pub(super) fn compile<R: Reader>(
        reader: &R,
        start: R::Summary,
        states: usize,
        inputs: Vec<Offset>,
        allowance: &mut Allowance,
    ) -> Result<Self, TooLarge> {
        let mut compiler = Compiler {
            reader,
            states,
            allowance,
            summaries: inputs.iter().map(|_| HashMap::new()).collect(),
            nodes: HashMap::new(),
            entries: Vec::new(),
        };
        let root = compiler.node(0, start)?;
        Ok(Self::new(states, inputs, compiler.entries, root))
    }

    /// `cells` are the states at the inputs.
    #[inline(always)]
    pub fn decide(&self, cells: &[u8]) -> u8 {
        match &self.decider {
            Decider::Nodes(Nodes { entries, root }) => {
                cells.iter().fold(*root, |node, &state| entries[node as usize + usize::from(state)])
                    as u8
            }
            Decider::Direct(table) => table.next_state(cells),
        }
    }

    pub fn next_state(&self, state_at: impl Fn(Offset) -> u8) -> u8 {
        let mut cells = [0; 9];
        cells.iter_mut().zip(&self.inputs).for_each(|(cell, &input)| *cell = state_at(input));
        self.decide(&cells[..self.inputs.len()])
    }

    /// False if no neighbours change an empty cell.
    pub(super) fn can_spread(&self) -> bool {
        let Nodes { entries, root } = match &self.decider {
            Decider::Nodes(nodes) => nodes,
            Decider::Direct(table) => return table.may_spread(),
        };
        let follow = |nodes: HashSet<u32>, &input: &Offset| {
            let states = if input == (0, 0) { 1 } else { self.states };
            nodes
                .into_iter()
                .flat_map(|node| &entries[node as usize..][..states])
                .copied()
                .collect()
        };
        self.inputs.iter().fold(HashSet::from([*root]), follow) != HashSet::from([0])
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.decider {
            Decider::Nodes(nodes) => nodes.entries.capacity() * size_of::<u32>(),
            Decider::Direct(table) => table.bytes(),
        }
    }
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Self) -> bool {
        let Self { states, inputs, decider, restless: _, unsettles: _, influence: _ } = self;
        (states, inputs, decider) == (&other.states, &other.inputs, &other.decider)
    }
}

impl Eq for Diagram {}

struct Compiler<'a, R: Reader> {
    reader: &'a R,
    states: usize,
    allowance: &'a mut Allowance,
    /// For each input, the node of each summary.
    summaries: Vec<HashMap<R::Summary, u32>>,
    nodes: HashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
}

impl<R: Reader> Compiler<'_, R> {
    fn node(&mut self, input: usize, summary: R::Summary) -> Result<u32, TooLarge> {
        /// What a map takes for an entry, and for a lookup.
        const ENTRY_BYTES: usize = 64;
        const LOOKUP_STEPS: usize = 12;
        let Some(known) = self.summaries.get(input) else {
            return Ok(self.reader.decide(&summary).into());
        };
        if let Some(&node) = known.get(&summary) {
            return Ok(node);
        }
        let [bytes, steps] = self.reader.cost(&summary);
        self.allowance.spend(bytes + ENTRY_BYTES, steps + self.states)?;
        let (alike, mut entries) =
            (self.reader.alike(&summary, input), Vec::with_capacity(self.states));
        for &state in &alike[..self.states] {
            entries.push(match entries.get(usize::from(state)) {
                Some(&entry) => entry,
                None => {
                    self.allowance.spend(0, steps + LOOKUP_STEPS)?;
                    self.node(input + 1, self.reader.read(&summary, input, state))?
                }
            });
        }
        let node = match self.nodes.get(&entries) {
            Some(&node) => node,
            None => {
                self.allowance.spend(12 * self.states + ENTRY_BYTES, 0)?;
                let node = self.entries.len() as u32;
                self.entries.extend(&entries);
                self.nodes.insert(entries, node);
                node
            }
        };
        self.summaries[input].insert(summary, node);
        Ok(node)
    }
}
