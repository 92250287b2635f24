//! Counting live cells, on demand.

use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::engine::{
    Level, Pattern,
    store::{Id, Nodes},
};

/// Below this, a sum of `f64` counts is exact.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Pattern {
    /// The number of live cells. Counts are remembered, so asking again, or of a pattern that
    /// shares most of its nodes, costs little.
    pub fn population(&self) -> BigUint {
        exact(self.nodes(), self.tree().id, self.tree().level, &mut HashMap::new())
    }

    /// A square of 64x64 cells in the thick of the pattern, found by always taking the fullest
    /// quarter.
    #[cfg(feature = "window")]
    pub(crate) fn crowded_square(&self) -> crate::engine::Rect {
        let (nodes, mut tree) = (self.nodes(), self.tree());
        let mut corner = tree.level.root_corner();
        while tree.level > Level::BASE {
            let children = nodes.children(tree.id);
            let weight = |&quadrant: &usize| {
                approximate(nodes, children[quadrant], tree.level.below()).to_bits()
            };
            let fullest = (0..4).max_by_key(weight).unwrap_or(0);
            corner = tree.level.quadrant_corner(&corner, fullest);
            (tree.id, tree.level) = (children[fullest], tree.level.below());
        }
        tree.level.square_at(&corner)
    }
}

/// A node's population, rounded when it is huge, which is all that shading needs.
#[inline]
pub(super) fn approximate(nodes: &Nodes, id: Id, level: Level) -> f64 {
    if id.is_empty() {
        0.0
    } else if level == Level::LEAF {
        nodes.leaf(id).population().into()
    } else {
        match nodes.population_slot(id).load(Relaxed) {
            0 => count(nodes, id, level),
            bits => f64::from_bits(bits),
        }
    }
}

fn count(nodes: &Nodes, branch: Id, level: Level) -> f64 {
    let children = nodes.children(branch).into_iter();
    let sum: f64 = children.map(|child| approximate(nodes, child, level.below())).sum();
    nodes.population_slot(branch).store(sum.to_bits(), Relaxed);
    sum
}

fn exact(nodes: &Nodes, id: Id, level: Level, huge: &mut HashMap<Id, BigUint>) -> BigUint {
    let rounded = approximate(nodes, id, level);
    if rounded < EXACT_BELOW {
        return BigUint::from(rounded as u64);
    }
    if let Some(known) = huge.get(&id) {
        return known.clone();
    }
    let mut sum = BigUint::ZERO;
    for child in nodes.children(id) {
        sum += exact(nodes, child, level.below(), huge);
    }
    huge.insert(id, sum.clone());
    sum
}
