//! Builds a pattern from runs of cells in any order, in bounded extra memory.

use hashbrown::HashMap;

use super::{
    Error, Pattern, Point, Rect, Universe,
    edit::Combine,
    leaf::{Leaf, set_bits},
    store::Stack,
    tree::PlacedLeaf,
};

/// The builder takes coordinates up to this, either side of zero.
pub(crate) const MAX_COORDINATE: i64 = 1 << 62;

/// Pending leaves are merged into the tree when there are this many: 4 MiB of them.
const BATCH: usize = 1 << 15;
/// A longer run is made on the tree, in time logarithmic in its length.
const LONG_RUN: u64 = 2048;

/// Its pattern has Conway's rule whatever the states, until it is `numbered_for` its own.
pub(crate) struct Builder {
    pattern: Pattern,
    leaves: Vec<Leaf>,
    /// The planes above the first, each as long as it has needed to be.
    higher: Vec<Vec<Leaf>>,
    positions: Vec<[i64; 2]>,
    slots: HashMap<[i64; 2], usize>,
    /// The slot last touched. Rows cross the same leaves in the same order, so the next one is
    /// usually this or its successor.
    recent: usize,
}

impl Builder {
    pub fn new(universe: &Universe) -> Self {
        let pattern = Pattern::empty(universe);
        Self {
            pattern,
            leaves: Vec::new(),
            higher: Vec::new(),
            positions: Vec::new(),
            slots: HashMap::new(),
            recent: 0,
        }
    }

    /// Brings `length` cells to life, from `(x, y)` eastwards.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Error> {
        self.add_run_of(x, y, length, 1)
    }

    /// As `add_run`, in any state but 0, for cells that are still empty.
    #[inline]
    pub fn add_run_of(&mut self, mut x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        let end = x.checked_add_unsigned(length).ok_or(Error::TooWide)?;
        if length > LONG_RUN {
            return self.add_long_run(x, end, y, state);
        }
        while x < end {
            let count = (end - x).min(32 - (x & 31));
            let (row, bits) = (self.visit(x >> 5, y)?, (u32::MAX >> (32 - count)) << (x & 31));
            *self.leaves[self.recent].row_mut(row) |= bits * u32::from(state & 1);
            for plane in set_bits(state >> 1) {
                *self.higher_leaf(plane).row_mut(row) |= bits;
            }
            x += count;
        }
        Ok(())
    }

    /// As `add_run_of`, for cells that may have a state already.
    pub fn overwrite_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        let end = x.checked_add_unsigned(length).ok_or(Error::TooWide)?;
        if length > LONG_RUN {
            // Pending cells would otherwise be laid over it.
            self.flush()?;
        } else {
            for column in x >> 5..=(end - 1) >> 5 {
                let below =
                    |edge: i64| !u32::MAX.unbounded_shl((edge - 32 * column).clamp(0, 32) as u32);
                let row = self.visit(column, y)?;
                let planes = [&mut self.leaves].into_iter().chain(&mut self.higher);
                for leaf in planes.filter_map(|plane| plane.get_mut(self.recent)) {
                    *leaf.row_mut(row) &= below(x) | !below(end);
                }
            }
        }
        self.add_run_of(x, y, length, state)
    }

    #[inline]
    fn higher_leaf(&mut self, plane: usize) -> &mut Leaf {
        if self.higher.get(plane).is_none_or(|leaves| leaves.len() <= self.recent) {
            self.higher.resize_with(self.higher.len().max(plane + 1), Vec::new);
            self.higher[plane].resize(self.leaves.len(), Leaf::EMPTY);
        }
        &mut self.higher[plane][self.recent]
    }

    /// Adds 32 cells of row `y`, starting at `x = 32 * column`.
    #[inline]
    pub fn add_bits(&mut self, column: i64, y: i64, bits: u32) -> Result<(), Error> {
        if bits == 0 {
            return Ok(());
        }
        let row = self.visit(column, y)?;
        *self.leaves[self.recent].row_mut(row) |= bits;
        Ok(())
    }

    /// Makes a leaf the recent one, and gives the row within it.
    #[inline]
    fn visit(&mut self, column: i64, y: i64) -> Result<usize, Error> {
        // The tree's middle is at y = 1.
        let y = y.checked_sub(1).ok_or(Error::TooWide)?;
        let position = [column, y >> 5];
        self.recent += usize::from(self.positions.get(self.recent) != Some(&position));
        if self.positions.get(self.recent) != Some(&position) {
            self.recent = self.slot_for(position)?;
        }
        Ok((y & 31) as usize)
    }

    pub fn finish(mut self) -> Result<Pattern, Error> {
        self.flush()?;
        Ok(self.pattern)
    }

    fn slot_for(&mut self, position: [i64; 2]) -> Result<usize, Error> {
        if self.leaves.len() * (1 + self.higher.len()) >= BATCH {
            self.flush()?;
        }
        Ok(*self.slots.entry(position).or_insert_with(|| {
            self.positions.push(position);
            self.leaves.push(Leaf::EMPTY);
            self.leaves.len() - 1
        }))
    }

    #[cold]
    fn add_long_run(&mut self, start: i64, end: i64, y: i64, state: u8) -> Result<(), Error> {
        let run = Rect::spanning(Point::new(start, y), Point::new(end - 1, y));
        self.pattern = self.pattern.fill_regardless(&run, state)?;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        self.pattern = self.pattern.derive(|worker| {
            let mut placed = Vec::with_capacity(self.leaves.len());
            for (slot, &position) in self.positions.iter().enumerate() {
                let mut stack = Stack::default();
                for (id, plane) in
                    stack.iter_mut().zip([&self.leaves].into_iter().chain(&self.higher))
                {
                    *id = worker.leaf(plane.get(slot).unwrap_or(&Leaf::EMPTY))?;
                }
                placed.push(PlacedLeaf { position, id: worker.stack(stack)? });
            }
            let batch = worker.assemble(&mut placed)?;
            worker.combine(self.pattern.tree(), batch, Combine::Union)
        })?;
        self.leaves.clear();
        self.higher.iter_mut().for_each(Vec::clear);
        self.positions.clear();
        self.slots.clear();
        Ok(())
    }
}
