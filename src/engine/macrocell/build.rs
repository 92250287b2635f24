//! From a list of squares to a pattern.

use std::array::from_fn;

use super::Macrocell;
use crate::engine::{
    Control, Error, Level, Pattern, Universe,
    leaf::{Leaf, MAX_PLANES, set_bits},
    store::{Halt, Id, Parked, Reservation, Worker},
    tree::Tree,
};

/// Nodes are made for this many squares at a time, while those are still in the cache.
const BATCH: usize = 4096;

/// A square as the builder keeps it.
#[derive(Clone, Copy)]
enum Part {
    Block(u64),
    States([u8; 4]),
    /// The numbers of its children. From a leaf's level up, it becomes a node with its batch.
    Children([u32; 4]),
    Node(Id),
}

/// It has a worker only while it makes a batch of nodes. Between calls its owner may wait for
/// input, and a worker would then keep every other from collecting.
pub(crate) struct MacrocellBuilder<'a> {
    universe: &'a Universe,
    control: &'a Control,
    parts: Vec<(Level, Part)>,
    /// Where the parts of the current batch start.
    batch_start: usize,
    nodes: Option<Parked<'a>>,
    reservation: Reservation,
}

impl<'a> MacrocellBuilder<'a> {
    pub fn new(universe: &'a Universe, control: &'a Control) -> Self {
        let reservation = universe.store.reservation();
        Self { universe, control, parts: Vec::new(), batch_start: 0, nodes: None, reservation }
    }

    /// How many squares there are so far.
    pub fn len(&self) -> u32 {
        self.parts.len() as u32
    }

    /// `None` for 0, and for a number not given yet.
    pub fn level_of(&self, number: u32) -> Option<Level> {
        Some(self.parts.get((number as usize).checked_sub(1)?)?.0)
    }

    /// A branch's children must be 0, or of the level below it.
    pub fn push(&mut self, square: Macrocell) -> Result<(), Error> {
        if self.parts.len() == self.parts.capacity().min(self.batch_start + BATCH) {
            self.end_batch(Self::make_room)?;
        }
        self.parts.push(match square {
            Macrocell::Block(cells) => (Level::BLOCK, Part::Block(cells)),
            Macrocell::States(states) => (Level::LOWEST, Part::States(states)),
            Macrocell::Branch { level, children } => (level, Part::Children(children)),
        });
        Ok(())
    }

    /// The pattern with this square as its root.
    pub fn finish(mut self, root: u32) -> Result<Pattern, Error> {
        self.end_batch(|builder, worker| {
            let tree = builder.tree(worker, root)?;
            Pattern::empty(builder.universe).with_tree(worker, tree)
        })
    }

    /// Makes the batch's nodes, and then does `more` with the same worker.
    fn end_batch<T>(
        &mut self,
        more: impl FnOnce(&mut Self, &mut Worker<'_>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        let mut worker = Worker::new(&self.universe.store, self.control);
        worker.held = self.nodes.take().map(Parked::into_ids).unwrap_or_default();
        let outcome = self.make_nodes(&mut worker).and_then(|()| more(self, &mut worker));
        self.nodes = Some(worker.suspend());
        outcome.map_err(|halt| self.universe.store.explain(halt))
    }

    fn make_nodes(&mut self, worker: &mut Worker<'_>) -> Result<(), Halt> {
        for position in self.batch_start..self.parts.len() {
            let id = match self.parts[position] {
                (Level::LEAF, Part::Children(_)) => self.leaf(worker, position as u32 + 1, 0)?,
                (level, Part::Children(children)) if level > Level::LEAF => {
                    worker.branch(children.map(|child| self.node(child)))?
                }
                _ => continue,
            };
            self.parts[position].1 = Part::Node(id);
        }
        self.batch_start = self.parts.len();
        Ok(())
    }

    fn make_room(&mut self, worker: &mut Worker<'_>) -> Result<(), Halt> {
        if self.parts.len() < self.parts.capacity() {
            return Ok(());
        }
        let more = self.parts.len() / 4 + 256;
        // Each part also takes a place among the worker's held nodes.
        let bytes = (self.parts.len() + more) * (size_of::<(Level, Part)>() + 2 * size_of::<Id>());
        worker.reserve(&mut self.reservation, bytes)?;
        self.parts.try_reserve_exact(more).map_err(|_| Halt::OutOfMemory)
    }

    fn part(&self, number: u32) -> Option<Part> {
        Some(self.parts.get((number as usize).checked_sub(1)?)?.1)
    }

    fn node(&self, number: u32) -> Id {
        if let Some(Part::Node(id)) = self.part(number) { id } else { Id::EMPTY }
    }

    /// The leaf that holds only this square, with its corner this far along the diagonal.
    fn leaf(&self, worker: &mut Worker<'_>, number: u32, corner: usize) -> Result<Id, Halt> {
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        let bits = self.draw(number, &mut planes, corner, corner) | 1;
        worker.stack_of(&planes[..=bits.ilog2() as usize])
    }

    /// Adds a square with its corner at `(x, y)`, and gives the bits that its states use.
    fn draw(&self, number: u32, planes: &mut [Leaf; MAX_PLANES], x: usize, y: usize) -> u8 {
        let mut bits = 0;
        match number.checked_sub(1).map(|position| self.parts[position as usize]) {
            Some((level, Part::Children(children))) => {
                let half = 1 << level.below().get();
                for (i, child) in children.into_iter().enumerate() {
                    bits |= self.draw(child, planes, x + i % 2 * half, y + i / 2 * half);
                }
            }
            Some((_, Part::Block(cells))) => {
                for (row, cells) in cells.to_le_bytes().into_iter().enumerate() {
                    *planes[0].row_mut(y + row) |= u32::from(cells) << x;
                }
            }
            Some((_, Part::States(states))) => {
                for (i, state) in states.into_iter().enumerate() {
                    set_bits(state)
                        .for_each(|plane| *planes[plane].row_mut(y + i / 2) |= 1 << (x + i % 2));
                    bits |= state;
                }
            }
            Some((_, Part::Node(_))) | None => {}
        }
        bits
    }

    fn tree(&self, worker: &mut Worker<'_>, root: u32) -> Result<Tree, Halt> {
        let Some(level) = self.level_of(root) else { return Ok(Tree::EMPTY) };
        if level >= Level::BASE {
            return Ok(Tree { id: self.node(root), level });
        }
        let middle = match level {
            Level::LEAF => self.node(root),
            _ => self.leaf(worker, root, 16 - (1 << level.get()) / 2)?,
        };
        let id = worker.branch_of(|worker, quadrant| {
            worker.planewise(
                from_fn(|i| if i == 3 - quadrant { middle } else { Id::EMPTY }),
                Leaf::middle,
            )
        })?;
        Ok(Tree { id, level: Level::BASE })
    }
}
