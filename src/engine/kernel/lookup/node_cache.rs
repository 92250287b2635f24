//! Which node of the store is which square of 32x32 cells. Turning planes into small squares, and
//! back, would otherwise take longer than the lookups that advance them.

use super::{
    layer::{Account, Shortfall},
    square_map::Part,
};
use crate::engine::store::Id;

const FIRST_PLACES: usize = 1 << 10;

pub(super) struct NodeCache {
    /// By their parts. Empty where the node is not known.
    nodes: Vec<Id>,
    /// Each is kept in the one place that its id names, until another takes that. An all-zero entry is
    /// valid: the empty node is the empty square.
    parts: Vec<(Id, Part)>,
    /// The store's count of them, since a collection gives ids new meanings.
    sweeps: u64,
}

impl NodeCache {
    const PLACE_BYTES: usize = size_of::<Id>() + 2 * size_of::<(Id, Part)>();

    pub fn new() -> Self {
        Self::with_places(FIRST_PLACES, 0)
    }

    fn with_places(places: usize, sweeps: u64) -> Self {
        Self { nodes: vec![Id::EMPTY; places], parts: vec![(Id::EMPTY, 0); 2 * places], sweeps }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * Self::PLACE_BYTES
    }

    /// It must be called after each safe point, before the cache is used.
    #[inline(always)]
    pub fn catch_up(&mut self, sweeps: u64) {
        if std::mem::replace(&mut self.sweeps, sweeps) != sweeps {
            self.nodes.fill(Id::EMPTY);
            self.parts.fill((Id::EMPTY, 0));
        }
    }

    /// For so many squares in all.
    #[inline(always)]
    pub fn make_room(
        &mut self,
        squares: usize,
        account: &mut Account<'_>,
    ) -> Result<(), Shortfall> {
        if squares > self.nodes.len() {
            let places = squares.next_power_of_two();
            account.exchange(self.bytes(), places * Self::PLACE_BYTES)?;
            let old = std::mem::replace(self, Self::with_places(places, self.sweeps));
            for (part, node) in (0..).zip(old.nodes).filter(|(_, node)| !node.is_empty()) {
                self.insert(node, part);
            }
        }
        Ok(())
    }

    /// Nodes that were made together are often used together, so their places are adjacent. Stacks
    /// and plain leaves count from opposite ends.
    #[inline(always)]
    fn place_of(&self, node: Id) -> usize {
        (node.bits() as usize ^ usize::from(node.is_stack()).wrapping_neg())
            & (self.parts.len() - 1)
    }

    #[inline(always)]
    pub fn part_of(&self, node: Id) -> Option<Part> {
        let (known, part) = self.parts[self.place_of(node)];
        (known == node).then_some(part)
    }

    #[inline(always)]
    pub fn node_of(&self, part: Part) -> Option<Id> {
        Some(self.nodes[part as usize]).filter(|node| !node.is_empty() | (part == 0))
    }

    #[inline(always)]
    pub fn insert(&mut self, node: Id, part: Part) {
        let place = self.place_of(node);
        (self.nodes[part as usize], self.parts[place]) = (node, (node, part));
    }
}
