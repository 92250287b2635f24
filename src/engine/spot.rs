//! Cells as a plain list, for patterns that are small enough to take apart.

use std::hash::{Hash, Hasher};

use num_traits::ToPrimitive;

use super::{Builder, Error, Pattern, Run, Universe};
use crate::rule::Rule;

/// A cell that is not empty. Spots sort into reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Spot {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

/// One word, since a search hashes every cell that every soup leaves.
impl Hash for Spot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_i64(self.y << 36 ^ self.x << 8 ^ i64::from(self.state));
    }
}

impl Spot {
    pub fn live((x, y): (i64, i64)) -> Self {
        Self { x, y, state: 1 }
    }

    pub fn cell(self) -> (i64, i64) {
        (self.x, self.y)
    }

    pub fn mapped(self, map: impl Fn((i64, i64)) -> (i64, i64)) -> Self {
        Self { state: self.state, ..Self::live(map(self.cell())) }
    }

    pub fn moved(self, [dx, dy]: [i64; 2]) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

impl Pattern {
    /// A pattern with more cells than this is not listed.
    const MAX_SPOTS: usize = 1 << 19;

    /// Relative to the corner of its bounds. `None` if it is too large to list.
    pub(crate) fn spots(&self) -> Option<Vec<Spot>> {
        let Some(bounds) = self.full_bounds() else { return Some(Vec::new()) };
        bounds.flat_size().filter(|size| size.iter().all(|&side| side < 1 << 40))?;
        let count = self.cell_count().to_usize().filter(|&count| count <= Self::MAX_SPOTS)?;
        let mut spots = Vec::with_capacity(count);
        let listed = self.try_for_each_run(bounds.min(), |Run { x, y, length, state }| {
            spots.extend((x..x + length).map(|x| Spot { x: x as i64, y: y as i64, state }));
            Ok::<_, ()>(())
        });
        listed.ok().map(|()| spots)
    }

    /// The rule must have their states.
    pub(crate) fn from_spots(
        universe: &Universe,
        rule: &Rule,
        spots: impl IntoIterator<Item = Spot>,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(universe);
        spots
            .into_iter()
            .try_for_each(|Spot { x, y, state }| builder.add_run_of(x, y, 1, state))?;
        Ok(builder.finish()?.numbered_for(rule.clone()))
    }
}
