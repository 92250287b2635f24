//! From a pattern to its list of squares.

use std::{array::from_fn, hash::Hash};

use hashbrown::HashMap;

use super::Macrocell;
use crate::engine::{
    Control, Level, Pattern,
    leaf::Leaf,
    planes::States,
    store::{Id, Node, Store, Worker},
    visited::Visited,
};

/// Chaos has twenty distinct squares inside each leaf, and remembering them all would take more
/// memory than the pattern. Forgetting them only lists a square twice.
const MAX_SMALL_SQUARES: usize = 400_000;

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
            small: HashMap::new(),
            has_blocks: self.rule().is_plain(),
            numbers: Visited::new(store),
        };
        lister.node(self.root(), self.tree().level).map(drop)
    }
}

struct Lister<'a, F> {
    store: &'a Store,
    visit: F,
    count: u32,
    blocks: HashMap<u64, u32>,
    /// The other squares within leaves, by their parts and their level.
    small: HashMap<([u32; 4], u32), u32>,
    has_blocks: bool,
    numbers: Visited<Id, u32>,
}

impl<E, F: FnMut(Macrocell) -> Result<(), E>> Lister<'_, F> {
    fn node(&mut self, node: Node<'_>, level: Level) -> Result<u32, E> {
        let id = node.id();
        if let Some(number) = self.numbers.get(&id).or(id.is_empty().then_some(0)) {
            return Ok(number);
        }
        if self.blocks.len().max(self.small.len()) >= MAX_SMALL_SQUARES {
            self.blocks.clear();
            self.small.clear();
        }
        let mut children = [0; 4];
        if level == Level::LEAF {
            children = self.quarters_of_leaf(node)?;
        } else {
            for (number, child) in children.iter_mut().zip(node.children()) {
                *number = self.node(child, level.below())?;
            }
        }
        self.branch(id, level, children)
    }

    /// Not inlined, nor is `branch`: their buffers would be on the stack once for each level.
    #[inline(never)]
    fn quarters_of_leaf(&mut self, node: Node<'_>) -> Result<[u32; 4], E> {
        let mut quarters = [0; 4];
        let states = (!self.has_blocks).then(|| node.states());
        for (i, quarter) in quarters.iter_mut().enumerate() {
            let (x, y) = (i % 2 * 16, i / 2 * 16);
            *quarter = match &states {
                Some(states) => self.of_states(states, Level::LEAF.below(), x, y)?,
                None => self.sixteen(node.leaf(), x, y)?,
            };
        }
        Ok(quarters)
    }

    #[inline(never)]
    fn branch(&mut self, id: Id, level: Level, children: [u32; 4]) -> Result<u32, E> {
        if self.numbers.must_pay_to_grow() {
            // A save is what rescues a run that is out of memory, so it goes on past the budget.
            let _ = self.numbers.pay(&mut Worker::new(self.store, &Control::default()));
        }
        self.count += 1;
        (self.visit)(Macrocell::Branch { level, children })?;
        Ok(self.numbers.insert_regardless(id, self.count))
    }

    fn sixteen(&mut self, leaf: &Leaf, x: usize, y: usize) -> Result<u32, E> {
        let level = Level::LEAF.below();
        let mut children = [0; 4];
        for (i, child) in children.iter_mut().enumerate() {
            let rows = from_fn(|row| (leaf.row(y + i / 2 * 8 + row) >> (x + i % 2 * 8)) as u8);
            let cells = u64::from_le_bytes(rows);
            *child = self.number(cells, |lister| &mut lister.blocks, Macrocell::Block(cells))?;
        }
        self.small_square(children, level, Macrocell::Branch { level, children })
    }

    fn of_states(&mut self, states: &States, level: Level, x: usize, y: usize) -> Result<u32, E> {
        if level == Level::LOWEST {
            let four: [u8; 4] = from_fn(|i| states[y + i / 2][x + i % 2]);
            return self.small_square(four.map(u32::from), level, Macrocell::States(four));
        }
        let (half, mut children) = (1 << level.below().get(), [0; 4]);
        for (i, child) in children.iter_mut().enumerate() {
            *child = self.of_states(states, level.below(), x + i % 2 * half, y + i / 2 * half)?;
        }
        self.small_square(children, level, Macrocell::Branch { level, children })
    }

    fn small_square(&mut self, parts: [u32; 4], level: Level, square: Macrocell) -> Result<u32, E> {
        let key = (parts, if parts == [0; 4] { 0 } else { level.get() });
        self.number(key, |lister| &mut lister.small, square)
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
