//! The only way to read a node from outside the store.

use std::{
    hash::{Hash, Hasher},
    sync::atomic::AtomicU64,
};

use super::{Id, Nodes, Quad, Root, Stack, Worker};
use crate::engine::{leaf::Leaf, tree::grid_of};

/// A node whose memory cannot be freed during `'a`. It borrows one of two things:
///
/// - A [`Root`]. A collection keeps everything below a root.
/// - A [`Worker`]. No collection starts until the worker is next borrowed mutably.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Node<'a> {
    id: Id,
    nodes: &'a Nodes,
}

impl Root {
    #[inline]
    pub fn node(&self) -> Node<'_> {
        Node { id: self.id, nodes: &self.store.nodes }
    }
}

impl Worker<'_> {
    /// An id that was not held through a safe point may name other cells by now, or a page that
    /// has been freed. Reading from such a page panics.
    #[inline(always)]
    pub fn node(&self, id: Id) -> Node<'_> {
        Node { id, nodes: self.nodes }
    }

    #[inline(always)]
    pub fn children(&self, branch: Id) -> Quad {
        self.node(branch).child_ids()
    }

    #[inline(always)]
    pub fn plane_ids(&self, id: Id) -> Stack {
        self.node(id).plane_ids()
    }

    /// The 4x4 nodes two levels below a quad, by row and column.
    #[inline(always)]
    pub fn grandchildren(&self, [a, b, c, d]: Quad) -> [[Id; 4]; 4] {
        grid_of([self.children(a), self.children(b), self.children(c), self.children(d)])
    }
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn id(self) -> Id {
        self.id
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.id.is_empty()
    }

    /// The empty node of the same store.
    pub fn emptied(self) -> Self {
        Self { id: Id::EMPTY, ..self }
    }

    #[inline(always)]
    fn child_ids(self) -> Quad {
        // SAFETY: what the node borrows keeps its page from being freed.
        unsafe { self.nodes.children(self.id) }
    }

    #[inline(always)]
    pub fn children(self) -> [Self; 4] {
        let [nw, ne, sw, se] = self.child_ids();
        let child = |id| Self { id, ..self };
        [child(nw), child(ne), child(sw), child(se)]
    }

    /// The cells of a plane, or of a square with no state above 1.
    #[inline(always)]
    pub fn leaf(self) -> &'a Leaf {
        // SAFETY: what the node borrows keeps its page from being freed for all of `'a`.
        unsafe { self.nodes.leaf(self.id) }
    }

    /// The planes of any node of a leaf's level.
    #[inline(always)]
    pub fn planes(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.plane_ids().into_iter().map(move |id| Self { id, ..self })
    }

    #[inline(always)]
    fn plane_ids(self) -> Stack {
        // SAFETY: what the node borrows keeps its page from being freed.
        unsafe { self.nodes.planes(self.id) }
    }

    /// Where a branch's population is remembered; zero until it is counted.
    #[inline]
    pub fn population_slot(self) -> &'a AtomicU64 {
        // SAFETY: what the node borrows keeps its page from being freed for all of `'a`.
        unsafe { self.nodes.population_slot(self.id) }
    }
}

/// Only nodes of one store are ever compared.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
