//! Counting cells, on demand.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed};

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::engine::{
    Level, Pattern,
    leaf::set_bits,
    store::{Id, Nodes},
};

/// Below this, a sum of `f64` counts is exact.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Pattern {
    /// The number of live cells. Counts are remembered, so asking again, or of a pattern that
    /// shares most of its nodes, costs little.
    /// Under History, Super and Investigator rules, each count visits every distinct node.
    pub fn population(&self) -> BigUint {
        let Some(marking) = self.rule().marking() else { return self.cell_count() };
        let live = |id| self.nodes().live(id, Some(marking)).population();
        self.distinct_leaves().into_iter().map(|(id, copies)| copies * live(id)).sum()
    }

    /// The number of cells in each state but 0 that occurs.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        let mut totals = vec![BigUint::ZERO; 256];
        for (id, copies) in self.distinct_leaves() {
            let (states, occupied) = (self.nodes().states(id), self.nodes().occupied(id));
            let mut counts = [0u16; 256];
            for (y, row) in states.iter().enumerate() {
                set_bits(occupied.row(y)).for_each(|x| counts[usize::from(row[x])] += 1);
            }
            for (total, count) in totals.iter_mut().zip(counts).filter(|(_, count)| *count > 0) {
                *total += &copies * count;
            }
        }
        (0..=u8::MAX).zip(totals).filter(|(_, total)| total.bits() > 0).collect()
    }

    /// Of every state but 0.
    pub(crate) fn cell_count(&self) -> BigUint {
        exact(self.nodes(), self.tree().id, self.tree().level, &mut HashMap::new())
    }

    /// Each with the number of times that it occurs.
    fn distinct_leaves(&self) -> HashMap<Id, BigUint> {
        let mut layer = HashMap::from([(self.tree().id, BigUint::from(1u8))]);
        for _ in Level::LEAF.get()..self.tree().level.get() {
            for (id, copies) in std::mem::take(&mut layer) {
                for child in self.nodes().children(id).into_iter().filter(|child| !child.is_empty())
                {
                    *layer.entry(child).or_default() += &copies;
                }
            }
        }
        layer
    }

    /// A square of 64x64 cells in the thick of the pattern, found by always taking the fullest
    /// quarter.
    #[cfg(feature = "window")]
    pub(crate) fn crowded_square(&self) -> crate::engine::Rect {
        let (nodes, mut tree) = (self.nodes(), self.tree());
        let mut corner = tree.level.root_corner();
        while tree.level > Level::BASE {
            let (children, fullest) =
                (nodes.children(tree.id), fullest_quadrant(nodes, tree.id, tree.level));
            corner = tree.level.quadrant_corner(&corner, fullest);
            (tree.id, tree.level) = (children[fullest], tree.level.below());
        }
        tree.level.square_at(&corner)
    }
}

pub(super) fn fullest_quadrant(nodes: &Nodes, branch: Id, level: Level) -> usize {
    let weight =
        |&i: &usize| approximate(nodes, nodes.children(branch)[i], level.below()).to_bits();
    (0..4).max_by_key(weight).unwrap_or(0)
}

/// A node's cells of every state but 0, rounded when they are very many, which is all that shading needs.
#[inline]
pub(super) fn approximate(nodes: &Nodes, id: Id, level: Level) -> f64 {
    if id.is_empty() {
        0.0
    } else if level == Level::LEAF {
        nodes.occupied(id).population().into()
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
