//! Sharing the budget out among nodes and results for the work after a collection.

use std::array;

use super::{Counts, Nodes, RESULTS, Store, Tables, id::Kind, marks::Marks, nodes_among};

impl Store {
    /// The bytes of the pages that hold a marked node.
    pub(super) fn occupied_bytes(&self, marks: &Marks, kind: Kind) -> usize {
        let slots = self.nodes.slots_per_page(kind);
        let starts = (0..marks.slots(kind)).step_by(slots);
        let pages = starts.filter(|&start| !marks.none_among(kind, start..start + slots)).count();
        pages * slots * Nodes::slot_bytes(kind)
    }

    pub(super) fn bytes_for(
        &self,
        tables: &Tables,
        counts: Counts,
        mapped: [usize; Kind::COUNT],
    ) -> usize {
        let arenas = Kind::ALL.map(|kind| {
            let slots = counts[kind as usize].next_multiple_of(self.nodes.slots_per_page(kind));
            (slots * Nodes::slot_bytes(kind)).max(mapped[kind as usize])
        });
        let pages =
            tables.index.pages_for(nodes_among(&counts)) + tables.memo.pages_for(counts[RESULTS]);
        arenas.iter().sum::<usize>() + pages * self.budget.page_bytes
    }

    /// The most that fits in `space`, if work goes on making things in the same proportions.
    pub(super) fn plan(
        &self,
        tables: &Tables,
        live: Counts,
        made: Counts,
        mapped: [usize; Kind::COUNT],
        space: usize,
    ) -> Counts {
        // Each kind gets something, in case the work changes character. Two states need no stacks.
        let floor = made.iter().sum::<usize>() / 64 + 1;
        let is_idle = |i: usize| i == Kind::Stack as usize && made[i] + live[i] == 0;
        let weights: [f64; RESULTS + 1] =
            array::from_fn(|i| if is_idle(i) { 0.0 } else { (made[i] + floor) as f64 });
        let total: f64 = weights.iter().sum();
        let counts = |extra: usize| -> Counts {
            array::from_fn(|i| live[i] + (extra as f64 * weights[i] / total) as usize)
        };
        let mut extra = 0;
        for bit in (0..=space.max(1).ilog2()).rev() {
            if self.bytes_for(tables, counts(extra | 1 << bit), mapped) <= space {
                extra |= 1 << bit;
            }
        }
        counts(extra)
    }
}
