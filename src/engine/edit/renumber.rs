//! Giving every cell another state, by a table.

use crate::engine::{
    Error, Level, Pattern,
    store::{Halt, Id, Worker},
    tree::Tree,
    visited::Visited,
};

impl Pattern {
    /// State 0 stays, and the new states must be ones that the rule has.
    pub(crate) fn renumbered(&self, new_state: impl Fn(u8) -> u8) -> Result<Self, Error> {
        let table =
            std::array::from_fn(|state| if state == 0 { 0 } else { new_state(state as u8) });
        let Tree { id, level } = self.tree();
        self.derive(|worker| {
            let id = worker.renumber(id, level, &table, &mut Visited::new(worker.store))?;
            Ok(Tree { id, level })
        })
    }
}

impl Worker<'_> {
    fn renumber(
        &mut self,
        id: Id,
        level: Level,
        table: &[u8; 256],
        known: &mut Visited<Id, Id>,
    ) -> Result<Id, Halt> {
        if let Some(new) = known.get(&id).or(id.is_empty().then_some(id)) {
            return Ok(new);
        }

        let new = match level {
            Level::LEAF if !id.is_stack() && table[1] == 1 => return Ok(id),
            Level::LEAF => self.renumber_leaf(id, table)?,
            _ => self.branch_of(|worker, i| {
                worker.renumber(worker.children(id)[i], level.below(), table, known)
            })?,
        };
        known.insert(self, id, new)
    }

    /// Not inlined, or its buffers would be on the stack once for each level.
    #[inline(never)]
    fn renumber_leaf(&mut self, id: Id, table: &[u8; 256]) -> Result<Id, Halt> {
        self.stack_of_states(
            &self.node(id).states().map(|row| row.map(|state| table[usize::from(state)])),
        )
    }
}
