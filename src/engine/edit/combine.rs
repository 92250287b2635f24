//! Cell-by-cell logic on two trees.

use crate::engine::{
    Level,
    store::{Halt, Id, Worker},
    tree::Tree,
    visited::Visited,
};

#[derive(Clone, Copy)]
pub(in crate::engine) enum Combine {
    /// Where both have a cell, it is the second one's.
    Union,
    Difference,
    /// The exclusive or of each bit of the states.
    Xor,
}

impl Worker<'_> {
    pub fn combine(&mut self, a: Tree, b: Tree, how: Combine) -> Result<Tree, Halt> {
        let level = a.level.max(b.level);
        let pair = [self.padded(a, level)?.id, self.padded(b, level)?.id];
        Ok(Tree { id: self.combine_nodes(pair, level, how, &mut Visited::new(self.store))?, level })
    }

    fn combine_nodes(
        &mut self,
        [a, b]: [Id; 2],
        level: Level,
        how: Combine,
        known: &mut Visited<[Id; 2], Id>,
    ) -> Result<Id, Halt> {
        match how {
            _ if b.is_empty() => return Ok(a),
            Combine::Union if a.is_empty() || a == b => return Ok(b),
            Combine::Xor if a.is_empty() => return Ok(b),
            Combine::Difference | Combine::Xor if a.is_empty() || a == b => return Ok(Id::EMPTY),
            _ => {}
        }

        if level == Level::LEAF {
            let covered = self.node(b).occupied();
            return self.planewise([a, b], |[a, b]| {
                let rest = a.zip_with(&covered, |a, covered| a & !covered);
                match how {
                    Combine::Union => rest.zip_with(b, |a, b| a | b),
                    Combine::Difference => rest,
                    Combine::Xor => a.zip_with(b, |a, b| a ^ b),
                }
            });
        }
        if let Some(id) = known.get(&[a, b]) {
            return Ok(id);
        }
        let id = self.branch_of(|worker, quadrant| {
            let pair = [a, b].map(|id| worker.children(id)[quadrant]);
            worker.combine_nodes(pair, level.below(), how, known)
        })?;
        known.insert(self, [a, b], id)
    }
}
