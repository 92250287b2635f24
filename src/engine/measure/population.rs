//! Counting cells, on demand.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed};

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::engine::{
    Level, Pattern,
    leaf::set_bits,
    store::{Id, Node},
};

/// Below this, a sum of `f64` counts is exact.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

impl Pattern {
    /// The number of live cells. Counts are remembered, so asking again, or of a pattern that
    /// shares most of its nodes, costs little.
    /// Under History, Super and Investigator rules, each count visits every distinct node.
    pub fn population(&self) -> BigUint {
        let Some(marking) = self.rule().marking() else { return self.cell_count() };
        let live = |leaf: Node<'_>| leaf.live(Some(marking)).population();
        self.distinct_leaves().into_iter().map(|(leaf, copies)| copies * live(leaf)).sum()
    }

    /// The number of cells in each state but 0 that occurs.
    pub fn state_counts(&self) -> BTreeMap<u8, BigUint> {
        let mut totals = vec![BigUint::ZERO; 256];
        for (leaf, copies) in self.distinct_leaves() {
            let (states, occupied) = (leaf.states(), leaf.occupied());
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

    /// The number of cells in any state but 0.
    pub(crate) fn cell_count(&self) -> BigUint {
        exact(self.root(), self.tree().level, &mut HashMap::new())
    }

    /// Each distinct leaf, with the number of times that it occurs.
    fn distinct_leaves(&self) -> HashMap<Node<'_>, BigUint> {
        let mut layer = HashMap::from([(self.root(), BigUint::from(1u8))]);
        for _ in Level::LEAF.get()..self.tree().level.get() {
            for (node, copies) in std::mem::take(&mut layer) {
                for child in node.children().into_iter().filter(|child| !child.is_empty()) {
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
        let (mut node, mut level) = (self.root(), self.tree().level);
        let mut corner = level.root_corner();
        while level > Level::BASE {
            let fullest = fullest_quadrant(node, level);
            corner = level.quadrant_corner(&corner, fullest);
            (node, level) = (node.children()[fullest], level.below());
        }
        level.square_at(&corner)
    }
}

pub(super) fn fullest_quadrant(branch: Node<'_>, level: Level) -> usize {
    let weight = |&i: &usize| approximate(branch.children()[i], level.below()).to_bits();
    (0..4).max_by_key(weight).unwrap_or(0)
}

/// A node's cells of every state but 0, rounded when they are very many, which is all that shading needs.
#[inline]
pub(super) fn approximate(node: Node<'_>, level: Level) -> f64 {
    if node.is_empty() {
        0.0
    } else if level == Level::LEAF {
        node.occupied().population().into()
    } else {
        match node.population_slot().load(Relaxed) {
            0 => count(node, level),
            bits => f64::from_bits(bits),
        }
    }
}

fn count(branch: Node<'_>, level: Level) -> f64 {
    let children = branch.children().into_iter();
    let sum: f64 = children.map(|child| approximate(child, level.below())).sum();
    branch.population_slot().store(sum.to_bits(), Relaxed);
    sum
}

fn exact(node: Node<'_>, level: Level, huge: &mut HashMap<Id, BigUint>) -> BigUint {
    let rounded = approximate(node, level);
    if rounded < EXACT_BELOW {
        return BigUint::from(rounded as u64);
    }
    if let Some(known) = huge.get(&node.id()) {
        return known.clone();
    }
    let mut sum = BigUint::ZERO;
    for child in node.children() {
        sum += exact(child, level.below(), huge);
    }
    huge.insert(node.id(), sum.clone());
    sum
}
