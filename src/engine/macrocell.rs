//! The tree as a numbered list of squares down to 8x8, which is how Macrocell files hold it.

use std::{array::from_fn, hash::Hash};

use hashbrown::HashMap;

use super::{
    Control, Error, Level, Pattern, Universe,
    leaf::Leaf,
    store::{Halt, Id, Reservation, Store, Worker},
    tree::Tree,
    visited::Visited,
};

/// Squares are numbered from 1 in the order given; 0 is an empty square of any level.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Macrocell {
    /// At most 8x8 cells: bit `8 * y + x`.
    Block {
        level: Level,
        cells: u64,
    },
    Branch {
        level: Level,
        children: [u32; 4],
    },
}

const BLOCK_LEVEL: u32 = 3;
/// Chaos has twenty distinct squares inside each leaf, and remembering them all would take more
/// memory than the pattern. Forgetting them only lists a square twice.
const MAX_SMALL_SQUARES: usize = 400_000;

/// A square as the builder keeps it.
#[derive(Clone, Copy)]
enum Part {
    Block(u64),
    /// The numbers of four blocks.
    Sixteen([u32; 4]),
    Node(Id),
}

pub(crate) struct MacrocellBuilder<'a> {
    universe: &'a Universe,
    worker: Worker<'a>,
    parts: Vec<(Level, Part)>,
    reservation: Reservation,
}

impl<'a> MacrocellBuilder<'a> {
    pub fn new(universe: &'a Universe, control: &'a Control) -> Self {
        let (worker, reservation) =
            (Worker::new(&universe.store, control), universe.store.reservation());
        Self { universe, worker, parts: Vec::new(), reservation }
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
        self.try_push(square).map_err(|halt| self.universe.store.explain(halt))
    }

    /// The pattern with this square as its root.
    pub fn finish(mut self, root: u32) -> Result<Pattern, Error> {
        let pattern = Pattern::empty(self.universe);
        let tree = self.tree(root);
        tree.and_then(|tree| pattern.with_tree(&mut self.worker, tree))
            .map_err(|halt| self.universe.store.explain(halt))
    }

    fn try_push(&mut self, square: Macrocell) -> Result<(), Halt> {
        if self.parts.len() == self.parts.capacity() {
            let more = self.parts.len() / 4 + 256;
            // Each part also takes a place among the worker's held nodes.
            let bytes =
                (self.parts.len() + more) * (size_of::<(Level, Part)>() + 2 * size_of::<Id>());
            self.worker.reserve(&mut self.reservation, bytes)?;
            self.parts.try_reserve_exact(more).map_err(|_| Halt::OutOfMemory)?;
        }
        let part = match square {
            Macrocell::Block { level, cells } => (level, Part::Block(cells)),
            Macrocell::Branch { level, children } => (level, self.join(level, children)?),
        };
        self.parts.push(part);
        Ok(())
    }

    fn join(&mut self, level: Level, children: [u32; 4]) -> Result<Part, Halt> {
        Ok(if level.get() <= BLOCK_LEVEL {
            let half = 1 << (level.get() - 1);
            let placed = |i: usize| self.block(children[i]) << (half * (i % 2 + i / 2 * 8));
            Part::Block((0..4).map(placed).fold(0, |cells, child| cells | child))
        } else if level < Level::LEAF {
            Part::Sixteen(children)
        } else if level == Level::LEAF {
            let mut leaf = Leaf::EMPTY;
            for (i, child) in children.into_iter().enumerate() {
                self.draw(child, &mut leaf, i % 2 * 16, i / 2 * 16);
            }
            Part::Node(self.worker.leaf(&leaf)?)
        } else {
            Part::Node(self.worker.branch(children.map(|child| self.node(child)))?)
        })
    }

    fn part(&self, number: u32) -> Option<Part> {
        Some(self.parts.get((number as usize).checked_sub(1)?)?.1)
    }

    fn block(&self, number: u32) -> u64 {
        if let Some(Part::Block(cells)) = self.part(number) { cells } else { 0 }
    }

    fn node(&self, number: u32) -> Id {
        if let Some(Part::Node(id)) = self.part(number) { id } else { Id::EMPTY }
    }

    /// Adds a square that is smaller than a leaf to `leaf`, with its corner at `(x, y)`.
    fn draw(&self, number: u32, leaf: &mut Leaf, x: usize, y: usize) {
        if let Some(Part::Sixteen(blocks)) = self.part(number) {
            for (i, block) in blocks.into_iter().enumerate() {
                self.draw(block, leaf, x + i % 2 * 8, y + i / 2 * 8);
            }
        } else {
            for (row, bits) in self.block(number).to_le_bytes().into_iter().enumerate() {
                *leaf.row_mut(y + row) |= u32::from(bits) << x;
            }
        }
    }

    fn tree(&mut self, root: u32) -> Result<Tree, Halt> {
        let Some(level) = self.level_of(root) else { return Ok(Tree::EMPTY) };
        if level >= Level::BASE {
            return Ok(Tree { id: self.node(root), level });
        }
        let mut middle = *self.worker.nodes.leaf(self.node(root));
        if level < Level::LEAF {
            let corner = 16 - (1 << level.get()) / 2;
            self.draw(root, &mut middle, corner, corner);
        }
        let id = self.worker.branch_of(|worker, quadrant| {
            let around = from_fn(|i| if i == 3 - quadrant { &middle } else { &Leaf::EMPTY });
            worker.leaf(&Leaf::window(around, 16, 16))
        })?;
        Ok(Tree { id, level: Level::BASE })
    }
}

impl Pattern {
    /// Lists the distinct squares, children first and the root last.
    pub(crate) fn try_for_each_macrocell<E>(
        &self,
        visit: impl FnMut(Macrocell) -> Result<(), E>,
    ) -> Result<(), E> {
        let store = &*self.universe().store;
        let mut lister = Lister {
            store,
            visit,
            count: 0,
            blocks: HashMap::new(),
            sixteens: HashMap::new(),
            numbers: Visited::new(store),
        };
        lister.node(self.tree().id, self.tree().level).map(drop)
    }
}

struct Lister<'a, F> {
    store: &'a Store,
    visit: F,
    count: u32,
    blocks: HashMap<u64, u32>,
    sixteens: HashMap<[u32; 4], u32>,
    numbers: Visited<Id, u32>,
}

impl<E, F: FnMut(Macrocell) -> Result<(), E>> Lister<'_, F> {
    fn node(&mut self, id: Id, level: Level) -> Result<u32, E> {
        if let Some(number) = self.numbers.get(&id).or(id.is_empty().then_some(0)) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (i, child) in children.iter_mut().enumerate() {
            *child = match level {
                Level::LEAF => self.sixteen(self.store.nodes.leaf(id), i % 2 * 16, i / 2 * 16)?,
                _ => self.node(self.store.nodes.children(id)[i], level.below())?,
            };
        }
        if self.numbers.must_pay_to_grow() {
            // A save is what rescues a run that is out of memory, so it goes on even unpaid.
            let _ = self.numbers.pay(&mut Worker::new(self.store, &Control::default()));
        }
        self.count += 1;
        (self.visit)(Macrocell::Branch { level, children })?;
        Ok(self.numbers.insert_regardless(id, self.count))
    }

    fn sixteen(&mut self, leaf: &Leaf, x: usize, y: usize) -> Result<u32, E> {
        let level = Level::LEAF.below();
        if self.blocks.len().max(self.sixteens.len()) >= MAX_SMALL_SQUARES {
            self.blocks.clear();
            self.sixteens.clear();
        }
        let mut children = [0; 4];
        for (i, child) in children.iter_mut().enumerate() {
            let rows = from_fn(|row| (leaf.row(y + i / 2 * 8 + row) >> (x + i % 2 * 8)) as u8);
            let cells = u64::from_le_bytes(rows);
            let block = Macrocell::Block { level: level.below(), cells };
            *child = self.number(cells, |lister| &mut lister.blocks, block)?;
        }
        self.number(children, |lister| &mut lister.sixteens, Macrocell::Branch { level, children })
    }

    /// The number of a square, which is listed if it is new. A default key is an empty square.
    fn number<K: Copy + Default + Eq + Hash>(
        &mut self,
        key: K,
        table: fn(&mut Self) -> &mut HashMap<K, u32>,
        square: Macrocell,
    ) -> Result<u32, E> {
        if key == K::default() {
            return Ok(0);
        }
        let next = self.count + 1;
        let number = *table(self).entry(key).or_insert(next);
        if number == next {
            self.count = next;
            (self.visit)(square)?;
        }
        Ok(number)
    }
}
