//! Moving a tree's cells by any offset.

use num_bigint::BigUint;

use crate::engine::{
    Level, Point,
    leaf::Leaf,
    store::{Halt, Id, Quad, Worker},
    tree::{Tree, quad_at},
    visited::Visited,
};

/// Cuts a node-sized window out of four nodes. The window's place is the low bits of one offset,
/// the same throughout a level, so the four nodes alone decide the result.
struct Shifter {
    offset: [BigUint; 2],
    /// Up to this level the offset's bits are all zero.
    aligned_to: u64,
    known: Visited<Quad, Id>,
}

impl Worker<'_> {
    pub fn translate(&mut self, tree: Tree, offset: &Point) -> Result<Tree, Halt> {
        if tree.id.is_empty() || *offset == Point::default() {
            return Ok(tree);
        }
        let reach = offset.x.bits().max(offset.y.bits()).max(tree.level.get().into());
        let level = Level::new(reach).map_err(|_| Halt::TooWide)?.above().above();
        let surroundings = self.padded(tree, level.above())?;
        let half = level.below().side();
        let offset = [&offset.x, &offset.y].map(|distance| (&half - distance).into_parts().1);
        let aligned_to = offset.iter().filter_map(BigUint::trailing_zeros).min().unwrap_or(0);
        let mut shifter = Shifter { offset, aligned_to, known: Visited::new(self.store) };
        let quad = self.children(surroundings.id);
        let id = shifter.window(self, quad, level)?;
        Ok(Tree { id, level })
    }
}

impl Shifter {
    fn window(&mut self, worker: &mut Worker<'_>, quad: Quad, level: Level) -> Result<Id, Halt> {
        if quad == Quad::default() || u64::from(level.get()) <= self.aligned_to {
            return Ok(quad[0]);
        }
        if let Some(id) = self.known.get(&quad) {
            return Ok(id);
        }

        let id = if level == Level::LEAF {
            let [x, y] = self
                .offset
                .each_ref()
                .map(|bits| bits.iter_u32_digits().next().unwrap_or(0) as usize % 32);
            worker.planewise(quad, |quad| Leaf::window(quad, x, y))?
        } else {
            let grid = worker.grandchildren(quad);
            let [column, row] = self
                .offset
                .each_ref()
                .map(|bits| usize::from(bits.bit(level.below().get().into())));
            worker.branch_of(|worker, i| {
                self.window(worker, quad_at(&grid, row + i / 2, column + i % 2), level.below())
            })?
        };
        self.known.insert(worker, quad, id)
    }
}
