//! Turning and reflecting a tree about its middle.

use crate::{
    engine::{
        Level,
        store::{Halt, Id, Worker},
        tree::Tree,
        visited::Visited,
    },
    rule::Symmetry,
};

impl Worker<'_> {
    pub fn orient(&mut self, tree: Tree, symmetry: Symmetry) -> Result<Tree, Halt> {
        Ok(Tree {
            id: self.orient_node(tree.id, tree.level, symmetry, &mut Visited::new(self.store))?,
            ..tree
        })
    }

    fn orient_node(
        &mut self,
        id: Id,
        level: Level,
        symmetry: Symmetry,
        known: &mut Visited<Id, Id>,
    ) -> Result<Id, Halt> {
        if let Some(turned) = known.get(&id).or(id.is_empty().then_some(id)) {
            return Ok(turned);
        }

        let turned = if level == Level::LEAF {
            self.planewise([id], |[leaf]| leaf.oriented(symmetry))?
        } else {
            self.branch_of(|worker, quadrant| {
                let x = (quadrant % 2) ^ usize::from(symmetry.flip_x);
                let y = (quadrant / 2) ^ usize::from(symmetry.flip_y);
                let source = if symmetry.swap_axes { 2 * x + y } else { 2 * y + x };
                worker.orient_node(worker.children(id)[source], level.below(), symmetry, known)
            })?
        };
        known.insert(self, id, turned)
    }
}
