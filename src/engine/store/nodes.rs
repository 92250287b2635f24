//! Where the nodes themselves live.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    arena::Arena,
    budget::Budget,
    id::{Id, Kind, Quad, Stack},
    marks::Marks,
    prefetch::prefetch,
};
use crate::engine::{leaf::Leaf, threads::Threads};

/// Every node, readable from any thread at any time, even during a collection.
///
/// A live node is never written, moved or unmapped. Outside the store, a `Node` is the proof that
/// reading one is safe. Slot 0 of the branches and of the leaves stays zero, and stands for the
/// empty node.
pub(in crate::engine) struct Nodes {
    branches: Arena<Quad>,
    leaves: Arena<Leaf>,
    stacks: Arena<Stack>,
    /// A count for each branch, untouched until someone counts.
    populations: Arena<AtomicU64>,
}

impl Nodes {
    pub(super) fn new(budget: &Budget) -> Self {
        let branches_per_page = budget.page_bytes / size_of::<Quad>();
        Self {
            branches: Arena::new(Kind::Branch, branches_per_page, budget),
            leaves: Arena::new(Kind::Leaf, budget.page_bytes / size_of::<Leaf>(), budget),
            stacks: Arena::new(Kind::Stack, budget.page_bytes / size_of::<Stack>(), budget),
            populations: Arena::new(Kind::Branch, branches_per_page, budget),
        }
    }

    /// # Safety
    /// No collection may free the node's page during the call.
    #[inline(always)]
    pub(super) unsafe fn children(&self, branch: Id) -> Quad {
        // A leaf's id has its top bit set, and so is past the end of the branches.
        // SAFETY: the page is mapped, and stays so as the caller promises.
        unsafe { self.branches.mapped(branch.bits() as usize).read() }
    }

    /// # Safety
    /// No collection may free the node, or its page, while the result is in use.
    #[inline(always)]
    pub(super) unsafe fn leaf(&self, leaf: Id) -> &Leaf {
        assert!(leaf.bits().cast_signed() <= 0, "a branch was read as a leaf");
        // SAFETY: the page is mapped, and stays so as the caller promises.
        unsafe { self.leaves.mapped(leaf.plain_slot()).as_ref() }
    }

    /// # Safety
    /// As for `children`.
    #[inline(always)]
    pub(super) unsafe fn planes(&self, id: Id) -> Stack {
        if !id.is_stack() {
            return std::array::from_fn(|plane| if plane == 0 { id } else { Id::EMPTY });
        }
        // SAFETY: the page is mapped, and stays so as the caller promises.
        unsafe { self.stacks.mapped(id.slot()).read() }
    }

    #[inline]
    pub fn prefetch_branch(&self, branch: Id) {
        prefetch(self.branches.address(branch.plain_slot()));
    }

    #[inline]
    pub fn prefetch_leaf(&self, leaf: Id) {
        let address = self.leaves.address(leaf.plain_slot());
        prefetch(address);
        prefetch(address.wrapping_byte_add(64));
    }

    /// Inlining it would triple the size of the recursion.
    #[inline(never)]
    pub fn prefetch_planes(&self, quad: Quad) {
        for id in quad {
            if id.is_stack() {
                prefetch(self.stacks.address(id.slot()))
            } else {
                self.prefetch_leaf(id)
            }
        }
    }

    /// # Safety
    /// As for `leaf`.
    #[inline]
    pub(super) unsafe fn population_slot(&self, branch: Id) -> &AtomicU64 {
        // SAFETY: the page is mapped, and stays so as the caller promises.
        unsafe { self.populations.mapped(branch.bits() as usize).as_ref() }
    }

    /// # Safety
    /// The slot must be mapped, and be this thread's own: claimed but not yet published.
    #[inline]
    pub(super) unsafe fn write_branch(&self, id: Id, quad: Quad) {
        // SAFETY: as the caller promises.
        unsafe { self.branches.address(id.slot()).write(quad) };
    }

    /// # Safety
    /// As for `write_branch`.
    #[inline]
    pub(super) unsafe fn write_leaf(&self, id: Id, leaf: &Leaf) {
        // SAFETY: as the caller promises.
        unsafe { self.leaves.address(id.slot()).write(*leaf) };
    }

    /// # Safety
    /// As for `write_branch`.
    #[inline]
    pub(super) unsafe fn write_stack(&self, id: Id, stack: &Stack) {
        // SAFETY: as the caller promises.
        unsafe { self.stacks.address(id.slot()).write(*stack) };
    }

    pub(super) fn slots_per_page(&self, kind: Kind) -> usize {
        match kind {
            Kind::Branch => self.branches.slots_per_page(),
            Kind::Leaf => self.leaves.slots_per_page(),
            Kind::Stack => self.stacks.slots_per_page(),
        }
    }

    pub(super) fn slot_bytes(kind: Kind) -> usize {
        match kind {
            Kind::Branch => size_of::<Quad>() + size_of::<AtomicU64>(),
            Kind::Leaf => size_of::<Leaf>(),
            Kind::Stack => size_of::<Stack>(),
        }
    }

    pub(super) fn mapped_bytes(&self, kind: Kind) -> usize {
        match kind {
            Kind::Branch => self.branches.mapped_bytes() + self.populations.mapped_bytes(),
            Kind::Leaf => self.leaves.mapped_bytes(),
            Kind::Stack => self.stacks.mapped_bytes(),
        }
    }

    /// Whether the page is mapped afterwards.
    pub(super) fn map(&self, kind: Kind, page: usize, budget: &Budget) -> bool {
        match kind {
            Kind::Branch => self.populations.map(page, budget) && self.branches.map(page, budget),
            Kind::Leaf => self.leaves.map(page, budget),
            Kind::Stack => self.stacks.map(page, budget),
        }
    }

    /// Forgets the unmarked nodes' populations, and returns the pages that hold no marked node.
    ///
    /// # Safety
    /// Every live node must be marked, and no worker may be running.
    pub(super) unsafe fn sweep(&self, marks: &Marks, budget: &Budget, threads: Threads) {
        let is_unused = |kind| {
            let slots = self.slots_per_page(kind);
            move |page: usize| marks.none_among(kind, page * slots..(page + 1) * slots)
        };
        // SAFETY: readers reach only marked nodes, and a worker maps a page before it uses one.
        unsafe {
            self.branches.unmap(budget, is_unused(Kind::Branch));
            self.populations.unmap(budget, is_unused(Kind::Branch));
            self.leaves.unmap(budget, is_unused(Kind::Leaf));
            self.stacks.unmap(budget, is_unused(Kind::Stack));
        }
        let slots = self.slots_per_page(Kind::Branch);
        let pages = 0..marks.slots(Kind::Branch).div_ceil(slots);
        threads.for_each(pages.filter(|&page| self.populations.is_mapped(page)), |page| {
            let ids =
                (page * slots..(page + 1) * slots).map(|slot| Id::new(Kind::Branch, slot as u32));
            for id in ids.filter(|&id| !marks.contains(id)) {
                // SAFETY: only this sweep frees pages, and it has done so.
                let population = unsafe { self.population_slot(id) };
                // Reading first leaves untouched memory out of the resident set.
                if population.load(Relaxed) != 0 {
                    population.store(0, Relaxed);
                }
            }
        });
    }
}
