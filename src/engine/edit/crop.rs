//! Cutting a tree down to a rectangle.

use num_bigint::{BigInt, BigUint};

use crate::engine::{
    Level, Rect,
    leaf::Leaf,
    store::{Halt, Id, Worker},
    tree::Tree,
    visited::Visited,
};

/// Which of the rectangle's edges pass through a node: the first and the last line that is kept,
/// on each axis. Within a level an edge always falls at the same place in its nodes, so a node
/// and these four flags decide the result.
type Cuts = [[bool; 2]; 2];

struct Cropper {
    /// The first and last line kept on each axis, counted from the root's corner.
    edges: [[BigUint; 2]; 2],
    known: Visited<(Id, Cuts), Id>,
}

impl Worker<'_> {
    pub fn crop(&mut self, tree: Tree, rect: &Rect) -> Result<Tree, Halt> {
        let corner = tree.level.root_corner();
        let square = tree.level.square_at(&corner);
        if !rect.intersects(&square) {
            return Ok(Tree::EMPTY);
        }
        let (min, max) = (rect.min() - &corner, rect.max() - &corner);
        let last: BigInt = tree.level.side() - 1;
        let lines = [[min.x, max.x], [min.y, max.y]];
        let cuts = lines.each_ref().map(|[first, end]| [*first > BigInt::ZERO, *end < last]);
        let edges = lines.map(|pair| pair.map(|line| line.into_parts().1));
        let id = Cropper { edges, known: Visited::new(self.store) }
            .node(self, tree.id, tree.level, cuts)?;
        Ok(Tree { id, ..tree })
    }

    /// A rectangle of cells in one state.
    pub fn solid(&mut self, rect: &Rect, state: u8) -> Result<Tree, Halt> {
        let reach = [rect.min(), rect.max()].map(|point| point.x.bits().max(point.y.bits()));
        let level =
            Level::new(reach[0].max(reach[1]) + 2).map_err(|_| Halt::TooWide)?.max(Level::BASE);
        let mut id = self.stack_of_states(&[[state; Leaf::SIDE]; Leaf::SIDE])?;
        for _ in Level::LEAF.get()..level.get() {
            id = self.branch([id; 4])?;
        }
        self.crop(Tree { id, level }, rect)
    }
}

impl Cropper {
    fn node(
        &mut self,
        worker: &mut Worker<'_>,
        id: Id,
        level: Level,
        cuts: Cuts,
    ) -> Result<Id, Halt> {
        if id.is_empty() || cuts == Cuts::default() {
            return Ok(id);
        }
        if let Some(cropped) = self.known.get(&(id, cuts)) {
            return Ok(cropped);
        }

        let cropped = if level == Level::LEAF {
            let [columns, rows] = [0, 1].map(|axis| self.leaf_mask(axis, cuts[axis]));
            worker.planewise([id], |[leaf]| {
                Leaf::from_rows(|y| if rows >> y & 1 == 1 { leaf.row(y) & columns } else { 0 })
            })?
        } else {
            worker.branch_of(|worker, quadrant| {
                let halves = [quadrant % 2 == 1, quadrant / 2 == 1];
                match [0, 1].map(|axis| self.cuts_in_half(axis, level, cuts[axis], halves[axis])) {
                    [Some(x), Some(y)] => {
                        let child = worker.children(id)[quadrant];
                        self.node(worker, child, level.below(), [x, y])
                    }
                    _ => Ok(Id::EMPTY),
                }
            })?
        };
        self.known.insert(worker, (id, cuts), cropped)
    }

    /// `None` if that half of the node is outside the rectangle.
    fn cuts_in_half(
        &self,
        axis: usize,
        level: Level,
        cuts: [bool; 2],
        half: bool,
    ) -> Option<[bool; 2]> {
        let [first, last] =
            self.edges[axis].each_ref().map(|edge| edge.bit(level.below().get().into()));
        let outside = (cuts[0] && first && !half) || (cuts[1] && !last && half);
        (!outside).then_some([cuts[0] && first == half, cuts[1] && last == half])
    }

    fn leaf_mask(&self, axis: usize, cuts: [bool; 2]) -> u32 {
        let [first, last] =
            self.edges[axis].each_ref().map(|edge| edge.iter_u32_digits().next().unwrap_or(0) % 32);
        let from_first = if cuts[0] { u32::MAX << first } else { u32::MAX };
        from_first & if cuts[1] { u32::MAX >> (31 - last) } else { u32::MAX }
    }
}
