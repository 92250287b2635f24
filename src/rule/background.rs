//! B0 rules, in which empty space comes alive.
//!
//! As in Golly, a pattern holds the cells that differ from the background, so its own empty space
//! stays empty.

use super::table::{SQUARES, Table};

/// What an infinite empty plane does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) enum Background {
    #[default]
    Dead,
    Live,
    /// Dead in even generations, and live in odd ones.
    Strobing,
}

/// Which of a rule's two steps comes next. Under a rule that has only one, it is `Even`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Phase {
    #[default]
    Even,
    Odd,
}

impl Phase {
    pub fn next(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }
}

impl Background {
    pub fn new(has_birth_from_nothing: bool, survives_when_surrounded: bool) -> Self {
        match (has_birth_from_nothing, survives_when_surrounded) {
            (false, _) => Self::Dead,
            (true, true) => Self::Live,
            (true, false) => Self::Strobing,
        }
    }

    pub fn of(table: &Table) -> Self {
        Self::new(table.get(0), table.get(SQUARES - 1))
    }

    /// Whether it is live before, and after, a step.
    pub fn across(self, phase: Phase) -> [bool; 2] {
        match self {
            Self::Dead => [false, false],
            Self::Live => [true, true],
            Self::Strobing => [phase == Phase::Odd, phase == Phase::Even],
        }
    }

    /// Turns a rule's table into the one for the cells that differ from the background.
    pub fn relative(self, table: &Table, phase: Phase) -> Table {
        let [before, after] = self.across(phase);
        Table::from_fn(|square| {
            table.get(if before { SQUARES - 1 - square } else { square }) != after
        })
    }

    /// A rule's own table, from the relative one for even generations.
    pub fn spelled(self, relative: &Table) -> Table {
        // Each of its inversions undoes itself.
        self.relative(relative, Phase::Even)
    }
}
