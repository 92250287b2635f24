//! The colour of a pixel that holds cells of several states.

use hashbrown::HashMap;

use super::population::fullest_quadrant;
use crate::engine::{
    Level,
    leaf::Leaf,
    planes::States,
    store::{Id, Node},
};

/// A state's colour, and how much it counts in a blend.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Ink {
    pub rgb: [u8; 3],
    pub weight: u8,
}

pub(super) struct Blender {
    /// Each channel times the weight, then the weight.
    terms: [[u32; 4]; 256],
    known: HashMap<Id, [u8; 3]>,
    /// In reading order.
    pub colours: Vec<[u8; 3]>,
}

impl Blender {
    pub fn new(inks: &[Ink], pixels: usize) -> Self {
        let mut terms = [[0; 4]; 256];
        for (term, &Ink { rgb: [red, green, blue], weight }) in terms.iter_mut().zip(inks).skip(1) {
            *term = [red, green, blue, 1].map(|part| u32::from(part) * u32::from(weight));
        }
        Self { terms, known: HashMap::new(), colours: vec![[0; 3]; pixels] }
    }

    /// The square of this side whose corner is at `(x, y)`.
    #[inline]
    pub fn block(&self, states: &States, x: usize, y: usize, side: usize) -> [u8; 3] {
        let cells = states[y..y + side].iter().flat_map(|row| &row[x..x + side]);
        let add = |sum: [u32; 4], &state: &u8| {
            std::array::from_fn(|i| sum[i] + self.terms[usize::from(state)][i])
        };
        let [sums @ .., weight] = cells.fold([0; 4], add);
        sums.map(|sum| (sum / weight.max(1)) as u8)
    }

    /// A large node takes the colour of the leaf in the thick of it, so that the cost follows the
    /// pixels.
    pub fn node(&mut self, node: Node<'_>, level: Level) -> [u8; 3] {
        if let Some(&known) = self.known.get(&node.id()) {
            return known;
        }
        let colour = match level {
            Level::LEAF => self.leaf(node),
            _ => self.node(node.children()[fullest_quadrant(node, level)], level.below()),
        };
        self.known.insert(node.id(), colour);
        colour
    }

    /// Not inlined, or its buffer would be on the stack once for each level.
    #[inline(never)]
    fn leaf(&self, node: Node<'_>) -> [u8; 3] {
        self.block(&node.states(), 0, 0, Leaf::SIDE)
    }
}
