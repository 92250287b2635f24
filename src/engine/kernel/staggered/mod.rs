//! A two-state rule a generation at a time, on blocks of 16x16 cells.
//!
//! The base case computes three cells for each that it keeps, and all of a square if any of it moves.
//! Here no cell is computed twice, and a block sleeps while its inputs are as they were two
//! generations ago. Odd generations are kept one cell further north-west than they lie, so a block
//! depends on only three others, and on only two of their lines. Triangles reach twice as far east and west.

mod round;
mod rules;
mod sheet;
mod triangles;

use std::cell::UnsafeCell;

pub(in crate::engine) use round::Round;
use round::Shares;
use rules::{ByCounts, ByTable, Counts};
pub(in crate::engine) use sheet::{Parity, Reach, Sheet};
use triangles::{ByTriangles, TriangleRule};

use super::Backend;
use crate::{
    engine::threads::Threads,
    rule::{Phase, Program, RowTable, Rule, Transition},
};

/// A square of 128x128 cells, in its latest even generation and its latest odd one.
pub(in crate::engine) struct Tile([UnsafeCell<Sheet>; 2]);

// SAFETY: a shared tile is written only within a `Round`, which borrows every tile exclusively.
unsafe impl Sync for Tile {}

impl Default for Tile {
    fn default() -> Self {
        Self([Sheet::EMPTY; 2].map(UnsafeCell::new))
    }
}

impl Tile {
    #[inline]
    pub fn sheet(&self, parity: Parity) -> &Sheet {
        // SAFETY: outside a round nothing writes a shared tile. Within one, only the other sheet is written.
        unsafe { &*self.0[parity as usize].get() }
    }

    #[inline]
    pub fn sheet_mut(&mut self, parity: Parity) -> &mut Sheet {
        self.0[parity as usize].get_mut()
    }
}

/// A backend bound to a rule.
pub(in crate::engine) struct StaggeredKernel {
    backend: Backend,
    steps: Steps,
}

/// Each pair is for the step from an even sheet, and from an odd one.
enum Steps {
    Counted(Box<[Counts<10>; 2]>),
    Tables([RowTable; 2]),
    Triangles(Box<[TriangleRule; 2]>),
}

impl StaggeredKernel {
    /// Whether the rule has two states, and is not one of blocks.
    pub fn can_run(rule: &Rule) -> bool {
        transitions_of(rule).is_some()
    }

    /// The even sheets are in `phase`.
    pub fn new(backend: Backend, rule: &Rule, phase: Phase) -> Option<Self> {
        let both = transitions_of(rule)?;
        let in_turn = [both[phase as usize], both[phase.next() as usize]];
        let steps = match in_turn {
            [Transition::Triangular(even, of_even), Transition::Triangular(odd, of_odd)] => {
                Steps::Triangles(
                    [TriangleRule::new(even, *of_even), TriangleRule::new(odd, *of_odd)].into(),
                )
            }
            [Transition::Counted(even, _), Transition::Counted(odd, _)]
                if !backend.has_quick_rows() =>
            {
                Steps::Counted([Counts::new(even), Counts::new(odd)].into())
            }
            _ => Steps::Tables(in_turn.map(|step| step.rows().clone())),
        };
        Some(Self { backend, steps })
    }

    pub fn reach(&self) -> Reach {
        if matches!(self.steps, Steps::Triangles(_)) { Reach::Two } else { Reach::One }
    }

    /// The work is shared among `count` of the threads.
    pub fn advance(&self, round: Round<'_>, threads: Threads, count: usize) {
        let shares = Shares::new(round, count);
        let work = || match &self.steps {
            Steps::Counted(outcomes) => self.backend.run(ByCounts(&shares, outcomes.each_ref())),
            Steps::Tables([even, odd]) => self.backend.run_by_rows(even, ByTable(&shares, odd)),
            Steps::Triangles(rules) => self.backend.run(ByTriangles(&shares, rules.each_ref())),
        };
        threads.share(count, work, work);
    }
}

fn transitions_of(rule: &Rule) -> Option<[&Transition; 2]> {
    if rule.planes() > 1 {
        return None;
    }
    let both = match rule.program(|| false) {
        Program::TwoState(transition) => [transition; 2],
        Program::Alternating(transitions) => transitions,
        _ => return None,
    };
    (!matches!(both[0], Transition::Margolus(..))).then_some(both)
}
