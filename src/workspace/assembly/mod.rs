//! A board that is put together from parts, as in a puzzle. A placed piece stays a piece, and the
//! board's cells are made afresh from the pieces after each change.

mod area;
mod assembler;
mod part;

use std::collections::BTreeSet;

pub(crate) use {
    area::{Area, Cell, cell_of},
    assembler::Assembler,
    part::{Part, Pose},
};

use crate::{
    engine::{Error, Pattern, Point},
    rule::Symmetry,
};

/// What may be put on the board, and where.
pub(crate) struct Kit {
    /// Each with how many there are.
    pub parts: Vec<(Part, usize)>,
    /// How many single cells may be drawn.
    pub cells: usize,
    /// The state of those cells.
    pub ink: u8,
    pub zones: Vec<Area>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Placement {
    /// A position in `Kit::parts`.
    pub part: usize,
    pub pose: Pose,
}

/// All that has been put on the board.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(crate) struct Assembly {
    pub pieces: Vec<Placement>,
    pub drawn: BTreeSet<Cell>,
}

impl Assembly {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.drawn.is_empty()
    }

    pub fn count_of(&self, part: usize) -> usize {
        self.pieces.iter().filter(|piece| piece.part == part).count()
    }
}

impl Kit {
    pub fn part(&self, piece: &Placement) -> &Part {
        &self.parts[piece.part].0
    }

    pub fn bounds_of(&self, piece: &Placement) -> Area {
        self.part(piece).bounds(piece.pose)
    }

    /// Whether one zone holds all of an area.
    pub fn has_room_for(&self, area: Area) -> bool {
        self.zones.iter().any(|zone| zone.encloses(area))
    }

    /// Where a part lies when it is first taken in hand: in the first zone's bottom left corner, since its
    /// middle is often the answer.
    pub fn offered(&self, part: usize) -> Option<Placement> {
        let [(left, _), (_, bottom)] = self.zones[0].corners();
        let pose = Pose::upright((left, bottom));
        Symmetry::ALL
            .into_iter()
            .find_map(|turn| self.confined(Placement { part, pose: pose.turned(turn) }))
    }

    /// The piece, moved as little as will put it within a zone. `None` if it fits in none.
    pub fn confined(&self, piece: Placement) -> Option<Placement> {
        let bounds = self.bounds_of(&piece);
        let ways = self.zones.iter().filter_map(|zone| zone.way_in(bounds));
        let way = ways.min_by_key(|(x, y)| x.abs() + y.abs())?;
        Some(Placement { pose: piece.pose.moved(way), ..piece })
    }

    /// In cells. A part costs the same in every phase.
    pub fn cost_of(&self, assembly: &Assembly) -> u64 {
        let pieces = assembly.pieces.iter().map(|piece| self.part(piece).cost());
        pieces.sum::<u64>() + assembly.drawn.len() as u64
    }

    /// The cells of an assembly alone, under the rule of `scene`.
    pub fn pattern_of(&self, assembly: &Assembly, scene: &Pattern) -> Result<Pattern, Error> {
        let drawn = assembly.drawn.iter().map(|&cell| (cell, self.ink));
        let pieces = assembly.pieces.iter().flat_map(|piece| self.part(piece).cells(piece.pose));
        let cells = drawn.chain(pieces).map(|((x, y), state)| (Point::new(x, y), state));
        Pattern::from_states(scene.universe(), scene.rule().clone(), cells)
    }
}
