//! Finds the states of a diagram that change nothing, so that the kernel can skip them.

use hashbrown::{HashMap, HashSet};

use super::diagram::{Nodes, Offset};

/// A longer search would take more time than it is likely to save.
const MAX_STEPS: usize = 1 << 24;
const MAX_PLACES: usize = 1 << 10;

#[derive(Clone, Copy)]
struct Diagram<'a> {
    nodes: &'a Nodes,
    states: usize,
    inputs: &'a [Offset],
}

/// A point on a way through the diagram.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    input: usize,
    node: u32,
    /// The cell's own state, once it has been read.
    centre: Option<u8>,
}

impl Place {
    fn root(diagram: Diagram<'_>) -> Self {
        Self { input: 0, node: diagram.nodes.root, centre: None }
    }

    fn after(self, diagram: Diagram<'_>, state: u8) -> Self {
        Self {
            input: self.input + 1,
            node: diagram.nodes.entries[self.node as usize + usize::from(state)],
            centre: if diagram.inputs[self.input] == (0, 0) { Some(state) } else { self.centre },
        }
    }
}

struct StillnessSearch<'a> {
    diagram: Diagram<'a>,
    quiet: &'a [u8],
    known: HashMap<Place, bool>,
}

impl<'a> StillnessSearch<'a> {
    fn new(diagram: Diagram<'a>, quiet: &'a [u8]) -> Self {
        Self { diagram, quiet, known: HashMap::new() }
    }

    /// Whether the cell stays as it is if the remaining inputs are quiet. False if that is not known.
    fn keeps_still(&mut self, place: Place) -> bool {
        let Self { diagram, quiet, .. } = *self;
        if place.input == diagram.inputs.len() {
            return place.centre == Some(place.node as u8);
        }
        if let Some(&is_still) = self.known.get(&place) {
            return is_still;
        }
        if self.known.len() * quiet.len() * diagram.states >= MAX_STEPS {
            return false;
        }
        let is_still =
            quiet.iter().rev().all(|&state| self.keeps_still(place.after(diagram, state)));
        self.known.insert(place, is_still);
        is_still
    }
}

/// For each state, a bit for each input at which it may change the cell. States are taken
/// greedily: first those that are quiet at every input, and then others for one input at a time.
pub(super) fn unsettling_inputs(nodes: &Nodes, states: usize, inputs: &[Offset]) -> [u16; 256] {
    let diagram = Diagram { nodes, states, inputs };
    let states = (1..diagram.states).map(|state| state as u8);
    let mut quiet = vec![0];
    for state in states.clone() {
        quiet.push(state);
        if !StillnessSearch::new(diagram, &quiet).keeps_still(Place::root(diagram)) {
            quiet.pop();
        }
    }

    let (mut search, mut unsettles) = (StillnessSearch::new(diagram, &quiet), [0; 256]);
    // Every place that the states taken so far lead to. All of them keep still.
    let mut places: HashSet<_> = HashSet::from([Place::root(diagram)]);
    for (input, &offset) in diagram.inputs.iter().enumerate() {
        // A restless cell is always looked at, which is how the kernel keeps track of it.
        let may_take = offset != (0, 0) && !places.is_empty();
        let mut taken = quiet.clone();
        for state in states.clone().filter(|state| !quiet.contains(state)) {
            if may_take
                && places.iter().all(|place| search.keeps_still(place.after(diagram, state)))
            {
                taken.push(state);
            } else {
                unsettles[usize::from(state)] |= 1 << input;
            }
        }
        places = (places.iter())
            .flat_map(|place| taken.iter().map(|&state| place.after(diagram, state)))
            .collect();
        if places.len() > MAX_PLACES {
            places.clear();
        }
    }
    unsettles
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::{
        Xoshiro256PlusPlus,
        rand_core::{RngCore, SeedableRng},
    };

    use crate::rule::{Diagram, Program, Rule};

    fn with_diagram(name: &str, test: impl FnOnce(&Diagram)) {
        match name.parse::<Rule>().unwrap().program(|| true) {
            Program::Diagram(diagram) => test(diagram),
            _ => panic!("{name} is not a diagram"),
        }
    }

    #[test]
    fn an_ant_unsettles_only_its_own_cell_and_the_one_that_it_walks_to() {
        with_diagram("Langtons-Ant", |diagram| {
            let counts = diagram.unsettles[..diagram.states].iter().map(|bits| bits.count_ones());
            assert_eq!(Vec::from_iter(counts), [0, 0, 2, 2, 2, 2, 2, 2, 2, 2]);
        });
    }

    #[test]
    fn a_cell_that_no_input_unsettles_stays_as_it_is() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for name in ["Langtons-Ant", "WireWorld", "JvN29", "Hutton32", "LifeSuper"] {
            with_diagram(name, |diagram| {
                for _ in 0..5_000 {
                    let cells = Vec::from_iter((0..diagram.inputs.len()).map(|input| {
                        let quiet = (0..diagram.states)
                            .filter(|&state| diagram.unsettles[state] >> input & 1 == 0);
                        let quiet = Vec::from_iter(quiet);
                        quiet[random.next_u32() as usize % quiet.len()] as u8
                    }));
                    let centre = diagram.inputs.iter().position(|&input| input == (0, 0)).unwrap();
                    assert_eq!(diagram.decide(&cells), cells[centre], "{name}");
                }
            });
        }
    }
}
