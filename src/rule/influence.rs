//! Finds which of a cell's neighbours could notice a change in it, so that only those are computed.

use hashbrown::{HashMap, HashSet};

use super::diagram::{Decider, Diagram, Nodes};

/// For each pair of states, a bit for each input at which the diagram tells them apart.
/// A cell whose inputs are all as they were, but for what it cannot tell apart, stays as it is.
pub(crate) struct Influence {
    inputs: Box<[u16]>,
    states: usize,
}

impl Influence {
    pub(super) fn new(diagram: &Diagram) -> Self {
        let states = diagram.states;
        let classes = match &diagram.decider {
            Decider::Nodes(nodes) => classes_at_each_input(nodes, states, diagram.inputs.len()),
            Decider::Direct(_) => vec![Vec::from_iter(0..states); diagram.inputs.len()],
        };
        let mut inputs = vec![0; states * states];
        for (input, classes) in classes.iter().enumerate() {
            for (row, old) in inputs.chunks_mut(states).zip(classes) {
                for (bits, new) in row.iter_mut().zip(classes) {
                    *bits |= u16::from(old != new) << input;
                }
            }
        }
        Self { inputs: inputs.into(), states }
    }

    #[inline(always)]
    pub fn of(&self, old_state: u8, new_state: u8) -> u16 {
        self.inputs[usize::from(old_state) * self.states + usize::from(new_state)]
    }
}

/// Two states have the same class at an input if every node there treats them alike.
fn classes_at_each_input(nodes: &Nodes, states: usize, inputs: usize) -> Vec<Vec<usize>> {
    let mut level: HashSet<u32> = HashSet::from([nodes.root]);
    let classes_at_next = |_| {
        let rows =
            Vec::from_iter(level.iter().map(|&node| &nodes.entries[node as usize..][..states]));
        let mut first_with = HashMap::new();
        let class_of = |state: usize| {
            *first_with.entry(Vec::from_iter(rows.iter().map(|row| row[state]))).or_insert(state)
        };
        let classes = Vec::from_iter((0..states).map(class_of));
        level = first_with.into_keys().flatten().collect();
        classes
    };
    (0..inputs).map(classes_at_next).collect()
}
