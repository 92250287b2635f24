//! A shape that can be placed, turned and phased without the engine's help.

use num_integer::Integer;

use super::{Area, Cell};
use crate::rule::Symmetry;

pub(crate) struct Part {
    pub name: String,
    /// The cells and states of each phase, relative to the cell that the part turns about.
    pub phases: Vec<Vec<(Cell, u8)>>,
    /// How far it moves in going through them all.
    pub shift: Cell,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Pose {
    pub at: Cell,
    pub turn: Symmetry,
    pub phase: usize,
}

impl Pose {
    pub fn upright(at: Cell) -> Self {
        Self { at, turn: Symmetry::ALL[0], phase: 0 }
    }

    /// Where a part's own cell lies on the board.
    pub fn place(self, cell: Cell) -> Cell {
        let (x, y) = self.turn.apply(cell);
        (self.at.0 + x, self.at.1 + y)
    }

    pub fn moved(self, (x, y): Cell) -> Self {
        Self { at: (self.at.0 + x, self.at.1 + y), ..self }
    }

    pub fn turned(self, symmetry: Symmetry) -> Self {
        Self { turn: self.turn.then(symmetry), ..self }
    }
}

impl Part {
    pub fn cells(&self, pose: Pose) -> impl Iterator<Item = (Cell, u8)> {
        self.phases[pose.phase].iter().map(move |&(cell, state)| (pose.place(cell), state))
    }

    pub fn bounds(&self, pose: Pose) -> Area {
        Area::around(self.cells(pose).map(|(cell, _)| cell)).unwrap_or(Area::of(pose.at))
    }

    pub fn cost(&self) -> u64 {
        self.phases[0].len() as u64
    }

    /// The pose some generations later, or earlier. A ship moves as it would on the board.
    pub fn phased(&self, pose: Pose, generations: i64) -> Pose {
        let period = self.phases.len() as i64;
        let (laps, phase) = (pose.phase as i64 + generations).div_mod_floor(&period);
        let at = pose.place((laps * self.shift.0, laps * self.shift.1));
        Pose { at, phase: phase as usize, ..pose }
    }
}
