//! Equality and a hash, by what patterns hold and not by where it is stored.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::engine::{
    Level, Pattern,
    leaf::{Leaf, MAX_PLANES},
    store::{Id, Node},
};

impl Pattern {
    /// A hash of the cells' states and places, and not of the rule or the generation. It is the
    /// same in every universe and on every machine, and its cost follows the distinct nodes.
    pub fn content_hash(&self) -> u128 {
        let tree = self.tree();
        let cells = hash_of(self.root(), tree.level, &mut HashMap::new());
        hash_all([cells, tree.level.get().into(), 0, 0])
    }
}

fn hash_all(parts: [u128; 4]) -> u128 {
    xxh3_128(parts.map(u128::to_le_bytes).as_flattened())
}

fn hash_of(node: Node<'_>, level: Level, known: &mut HashMap<Id, u128>) -> u128 {
    if let Some(hash) = known.get(&node.id()).copied().or(node.is_empty().then_some(0)) {
        return hash;
    }
    let mut children = [0; 4];
    if level != Level::LEAF {
        for (hash, child) in children.iter_mut().zip(node.children()) {
            *hash = hash_of(child, level.below(), known);
        }
    }
    let hash = if level == Level::LEAF { hash_planes(node) } else { hash_all(children) };
    known.insert(node.id(), hash);
    hash
}

/// Not inlined, or its buffer would be on the stack once for each level.
#[inline(never)]
fn hash_planes(node: Node<'_>) -> u128 {
    let mut planes = [[[0; 4]; Leaf::SIDE]; MAX_PLANES];
    for (rows, plane) in planes.iter_mut().zip(node.planes()) {
        *rows = std::array::from_fn(|row| plane.leaf().row(row).to_le_bytes());
    }
    xxh3_128(planes.as_flattened().as_flattened())
}

/// The same rule, generation and cells. Within one universe that takes no time. Between two, the
/// cells are compared by their 128-bit [`content_hash`](Pattern::content_hash).
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.rule(), self.generation()) == (other.rule(), other.generation())
            && match self.shares_universe(other) {
                true => self.has_same_cells(other),
                false => self.content_hash() == other.content_hash(),
            }
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.content_hash(), self.generation()).hash(state);
    }
}
