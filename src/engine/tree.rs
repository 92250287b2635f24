//! A root node with its level, and the ways to re-root it without moving a cell.

use std::array::from_fn;

use super::{
    Level, Pattern,
    store::{Halt, Id, Node, Quad, Worker},
};

/// A square centred on the origin, in the sense of `Level::root_corner`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Tree {
    pub id: Id,
    pub level: Level,
}

/// A leaf, and its position in leaves from the middle of the tree.
#[derive(Clone, Copy)]
pub(super) struct PlacedLeaf {
    pub position: [i64; 2],
    pub id: Id,
}

/// Four adjacent nodes of a grid, with the north-west one at this row and column.
#[inline]
pub(super) fn quad_at<T: Copy, const N: usize>(
    grid: &[[T; N]; N],
    row: usize,
    column: usize,
) -> [T; 4] {
    [grid[row][column], grid[row][column + 1], grid[row + 1][column], grid[row + 1][column + 1]]
}

/// The quarters of four adjacent squares, by row and column.
#[inline(always)]
pub(super) fn grid_of<T: Copy>([nw, ne, sw, se]: [[T; 4]; 4]) -> [[T; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

impl Tree {
    pub const EMPTY: Self = Self { id: Id::EMPTY, level: Level::BASE };
}

impl Pattern {
    /// Visits the leaves that are not empty, each with its position in leaves from the middle of the
    /// tree. The level must be at most `Level::MAX_FLAT`.
    pub(super) fn try_for_each_leaf<'a, E>(
        &'a self,
        mut visit: impl FnMut([i64; 2], Node<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let half = |level: Level| 1 << (level.get() - Level::BASE.get());
        let level = self.tree().level;
        let mut pending = vec![(self.root(), level, [-half(level); 2])];
        while let Some((node, level, [x, y])) = pending.pop() {
            if level == Level::LEAF {
                visit([x, y], node)?;
                continue;
            }
            let children = [0, 1, 2, 3].into_iter().zip(node.children()).rev();
            pending.extend(children.filter(|(_, child)| !child.is_empty()).map(|(i, child)| {
                (child, level.below(), [x + i % 2 * half(level), y + i / 2 * half(level)])
            }));
        }
        Ok(())
    }
}

impl Worker<'_> {
    /// A branch of four nodes that are each made in turn.
    pub fn branch_of(
        &mut self,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id, Halt>,
    ) -> Result<Id, Halt> {
        let mut quad = Quad::default();
        for (quadrant, id) in quad.iter_mut().enumerate() {
            *id = child(self, quadrant)?;
        }
        self.branch(quad)
    }

    /// The same cells under a root of at least `level`.
    pub fn padded(&mut self, mut tree: Tree, level: Level) -> Result<Tree, Halt> {
        while tree.level < level {
            let children = self.children(tree.id);
            let id = self.branch_of(|worker, quadrant| {
                let innermost = 3 - quadrant;
                worker.branch(from_fn(
                    |i| if i == innermost { children[quadrant] } else { Id::EMPTY },
                ))
            })?;
            tree = Tree { id, level: tree.level.above() };
        }
        Ok(tree)
    }

    /// The same cells under the smallest root, so that equal patterns have equal trees.
    pub fn trimmed(&mut self, mut tree: Tree) -> Result<Tree, Halt> {
        if tree.id.is_empty() {
            return Ok(Tree::EMPTY);
        }
        while tree.level > Level::BASE {
            let grid = self.grandchildren(self.children(tree.id));
            let middle = quad_at(&grid, 1, 1);
            let count_live = |ids: &[Id]| ids.iter().filter(|id| !id.is_empty()).count();
            if count_live(grid.as_flattened()) > count_live(&middle) {
                break;
            }
            tree = Tree { id: self.branch(middle)?, level: tree.level.below() };
        }
        if tree.level > Level::MAX { Err(Halt::TooWide) } else { Ok(tree) }
    }

    /// A tree of held leaves, each at a different position.
    pub fn assemble(&mut self, leaves: &mut [PlacedLeaf]) -> Result<Tree, Halt> {
        let coordinates = leaves.iter().flat_map(|leaf| leaf.position);
        let reach = coordinates.fold(0, |reach, value| reach | value ^ value >> 63);
        let half_bits = 64 - reach.leading_zeros();
        let level =
            Level::new(u64::from(Level::BASE.get() + half_bits)).map_err(|_| Halt::TooWide)?;
        for leaf in leaves.iter_mut() {
            leaf.position = leaf.position.map(|value| value + (1 << half_bits));
        }
        Ok(Tree { id: self.assemble_node(leaves, level)?, level })
    }

    fn assemble_node(&mut self, leaves: &mut [PlacedLeaf], level: Level) -> Result<Id, Halt> {
        if leaves.is_empty() || level == Level::LEAF {
            return Ok(leaves.first().map_or(Id::EMPTY, |leaf| leaf.id));
        }
        let bit = level.get() - Level::BASE.get();
        let (north, south) = partition(leaves, 1, bit);
        let ((nw, ne), (sw, se)) = (partition(north, 0, bit), partition(south, 0, bit));
        let quadrants = [nw, ne, sw, se];
        self.branch_of(|worker, quadrant| worker.assemble_node(quadrants[quadrant], level.below()))
    }
}

/// Splits leaves by one bit of one coordinate.
fn partition(
    leaves: &mut [PlacedLeaf],
    axis: usize,
    bit: u32,
) -> (&mut [PlacedLeaf], &mut [PlacedLeaf]) {
    let mut low = 0;
    for i in 0..leaves.len() {
        if leaves[i].position[axis] >> bit & 1 == 0 {
            leaves.swap(low, i);
            low += 1;
        }
    }
    leaves.split_at_mut(low)
}
