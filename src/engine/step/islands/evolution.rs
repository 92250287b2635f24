//! Islands as one of a runner's methods.

use num_bigint::BigUint;

use super::{Islands, Stop};
use crate::engine::{
    Control, Error, Pattern, Rect,
    step::{
        cone::Cone,
        method::{Evolution, IslandSearch, Outcome, Turn},
    },
};

/// The effort between looks at the clock.
const SLICE: usize = 1 << 13;

/// How large a pattern is worth running as islands.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct IslandSize {
    pub most_leaves: usize,
    /// An island that grows by more cells than this is taken to be sending something out.
    pub max_growth: i64,
}

pub(in crate::engine::step) struct IslandEvolution {
    islands: Islands,
    /// Ahead of the islands' own if they all repeat, and whole cycles were skipped.
    generation: BigUint,
}

impl IslandEvolution {
    /// `None` if the pattern is too large, or its rule is not run this way.
    pub fn new(pattern: &Pattern, size: IslandSize) -> Option<Self> {
        let islands = Islands::new(pattern, size.most_leaves, size.max_growth)?;
        Some(Self { islands, generation: pattern.generation().clone() })
    }
}

impl Evolution for IslandEvolution {
    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn advance(
        &mut self,
        turn: &Turn,
        _: Option<&Cone>,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let (islands, target) = (&mut self.islands, &self.generation + &turn.generations);
        let clock = islands.start.universe().clock.clone();
        let stop = loop {
            control.check()?;
            match islands.run(&target, SLICE, control)? {
                Stop::Paused if turn.limits.deadline.is_none_or(|end| clock.now() < end) => {}
                stop => break stop,
            }
        };
        self.generation = match stop {
            Stop::Arrived => target,
            Stop::Paused | Stop::Outgrown => islands.generation().max(self.generation.clone()),
        };
        Ok(Outcome::Searched(IslandSearch {
            generations: islands.now,
            are_confined: islands.are_confined(),
            is_outgrown: stop == Stop::Outgrown,
        }))
    }

    fn pattern(&mut self, control: &Control) -> Result<Pattern, Error> {
        self.islands.pattern_at(&self.generation, control)
    }

    fn stored(&self) -> Option<&Pattern> {
        None
    }

    fn confinement(&self) -> Option<Rect> {
        self.islands.confinement().map(|area| area.rect())
    }

    /// The islands that are not yet known to repeat.
    fn parts(&self) -> usize {
        self.islands.searched.len()
    }
}
