//! The bounding box.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};

use crate::{
    engine::{
        Level, Pattern, Point, Rect,
        store::{Id, Node},
    },
    rule::Marking,
};

impl Pattern {
    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        Edges::new(self, self.rule().marking()).rect()
    }

    /// The smallest rectangle around the cells of every state but 0. It differs from
    /// [`bounds`](Self::bounds) only under History, Super and Investigator rules.
    pub fn full_bounds(&self) -> Option<Rect> {
        Edges::new(self, None).rect()
    }

    pub(in crate::engine) fn has_live_cell(&self) -> bool {
        Edges::new(self, self.rule().marking()).has_cell(self.root(), self.tree().level)
    }
}

struct Edges<'a> {
    pattern: &'a Pattern,
    /// With a marking, only the states that it calls live are counted.
    marking: Option<Marking>,
    known: HashMap<Id, bool>,
}

impl<'a> Edges<'a> {
    fn new(pattern: &'a Pattern, marking: Option<Marking>) -> Self {
        Self { pattern, marking, known: HashMap::new() }
    }

    fn rect(mut self) -> Option<Rect> {
        let tree = self.pattern.tree();
        if !self.has_cell(self.pattern.root(), tree.level) {
            return None;
        }
        let corner = tree.level.root_corner();
        let mut extreme = |side| &corner + &Point::new(self.edge(0, side), self.edge(1, side));
        Some(Rect::spanning(extreme(0), extreme(1)))
    }

    fn has_cell(&mut self, node: Node<'_>, level: Level) -> bool {
        let id = node.id();
        if id.is_empty() || self.marking.is_none() {
            return !id.is_empty();
        }
        if level == Level::LEAF {
            return !node.live(self.marking).is_empty();
        }
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let has_cell = node.children().into_iter().any(|child| self.has_cell(child, level.below()));
        self.known.insert(id, has_cell);
        has_cell
    }

    /// The first (`side` 0) or last (1) line on an axis, from the root's corner. It descends
    /// with the distinct nodes of the outermost occupied strip, so repetition costs nothing.
    fn edge(&mut self, axis: usize, side: usize) -> BigInt {
        let tree = self.pattern.tree();
        let (mut strip, mut next) = (vec![self.pattern.root()], Vec::new());
        let (mut offset, mut level) = (BigUint::ZERO, tree.level);
        while level > Level::LEAF {
            level = level.below();
            for half in [side, 1 - side] {
                let quadrants = [0, 1].map(|along| half << axis | along << (1 - axis));
                let children = strip.iter().flat_map(|node| quadrants.map(|i| node.children()[i]));
                next.extend(children.filter(|&child| self.has_cell(child, level)));
                if !next.is_empty() {
                    offset.set_bit(level.get().into(), half == 1);
                    break;
                }
            }
            next.sort_unstable_by_key(|node: &Node<'_>| node.id());
            next.dedup();
            strip.clear();
            strip.append(&mut next);
        }
        let leaves = strip.iter().map(|node| node.live(self.marking));
        let lines = leaves.fold(0, |lines, leaf| {
            lines | if axis == 0 { leaf.live_columns() } else { leaf.live_rows() }
        });
        (offset + if side == 0 { lines.trailing_zeros() } else { lines.ilog2() }).into()
    }
}
