//! How many tiles a pattern would make, found without cutting it up.

use hashbrown::HashMap;

use super::OverlappingTiles;
use crate::engine::{
    Level, Pattern,
    store::{Id, Node},
};

#[derive(Clone, Copy, Default)]
pub(in crate::engine::step) struct Extent {
    /// The leaves with a live cell.
    pub leaves: usize,
    /// Roughly how many empty tiles would surround them: the empty leaves that have a live sibling.
    pub margin: usize,
    /// The distinct nodes above the base case, through all of which any jump must go.
    pub branches: usize,
}

impl Extent {
    /// `None` if the pattern is too large to be tiled.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let tree = Some(pattern.tree()).filter(|tree| tree.level <= Level::MAX_FLAT)?;
        let most = OverlappingTiles::most(pattern) * 3 / 4;
        let mut known = HashMap::new();
        let extent = Self::of_node(pattern.root(), tree.level, most, &mut known)?;
        Some(Self { branches: known.len(), ..extent })
    }

    /// From 0 for a solid area to 3/4 for objects that are far apart.
    pub fn sparseness(self) -> f64 {
        self.margin as f64 / self.tiles().max(1) as f64
    }

    pub fn tiles(self) -> usize {
        self.leaves + self.margin
    }

    fn of_node(
        node: Node<'_>,
        level: Level,
        most: usize,
        known: &mut HashMap<Id, Self>,
    ) -> Option<Self> {
        if node.is_empty() {
            return Some(Self::default());
        }
        if level == Level::BASE {
            let margin = node.children().iter().filter(|leaf| leaf.is_empty()).count();
            return Some(Self { leaves: 4 - margin, margin, branches: 0 });
        }
        if let Some(&extent) = known.get(&node.id()) {
            return Some(extent);
        }
        let mut sum = Self::default();
        for child in node.children() {
            let room = most.checked_sub(sum.tiles())?;
            let part = Self::of_node(child, level.below(), room, known)?;
            sum =
                Self { leaves: sum.leaves + part.leaves, margin: sum.margin + part.margin, ..sum };
        }
        known.insert(node.id(), sum);
        (sum.tiles() <= most).then_some(sum)
    }
}
