//! Marking nodes and all below them. Several threads may do so at once, and each node is explored by
//! the one that marked it.

use super::{Id, Nodes, id::Kind, marks::Marks};
use crate::engine::threads::Threads;

/// So many nodes are explored together, so that their cache misses overlap.
const GROUP: usize = 32;

pub(super) struct Marker<'a> {
    nodes: &'a Nodes,
    marks: &'a Marks,
    /// They are marked, and their children may not be.
    unexplored: Vec<Id>,
}

impl<'a> Marker<'a> {
    /// # Safety
    /// No sweep may run while it lives.
    pub unsafe fn new(nodes: &'a Nodes, marks: &'a Marks) -> Self {
        Self { nodes, marks, unexplored: Vec::new() }
    }

    /// What lies below it is left for `finish`.
    #[inline(always)]
    pub fn mark(&mut self, id: Id) {
        if self.marks.insert(id) {
            match id.kind() {
                Kind::Branch => self.nodes.prefetch_branch(id),
                Kind::Stack => {}
                Kind::Leaf => return,
            }
            self.unexplored.push(id);
        }
    }

    pub fn finish(&mut self) {
        let mut group = [Id::EMPTY; GROUP];
        while !self.unexplored.is_empty() {
            let first = self.unexplored.len().saturating_sub(GROUP);
            let group = &mut group[..self.unexplored.len() - first];
            group.copy_from_slice(&self.unexplored[first..]);
            self.unexplored.truncate(first);
            self.explore(group);
        }
    }

    /// As `finish`. It goes breadth first until there are subtrees to share out.
    pub fn finish_on(mut self, threads: Threads) {
        /// Subtrees differ widely in size, so each thread needs many to choose from.
        const LEAST_SHARED: usize = 4096;
        while (1..LEAST_SHARED).contains(&self.unexplored.len()) {
            let level = std::mem::take(&mut self.unexplored);
            self.explore(&level);
        }
        let groups = self.unexplored.chunks(GROUP);
        threads
            .at_most(groups.len())
            .for_each(groups, |group| Self { unexplored: group.into(), ..self }.finish());
    }

    fn explore(&mut self, ids: &[Id]) {
        for &id in ids {
            // SAFETY: `new`'s caller promises that no sweep runs.
            unsafe {
                match id.is_stack() {
                    true => self.nodes.planes(id).into_iter().for_each(|plane| self.mark(plane)),
                    false => self.nodes.children(id).into_iter().for_each(|child| self.mark(child)),
                }
            }
        }
    }
}
