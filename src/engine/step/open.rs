//! Advances a range-1 pattern on the open plane, by hashing, by tiles or by islands.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{
    cone::Cone,
    hashing::Limits,
    islands::Turns,
    jump::Jump,
    pacer::{Outcome, Pacer},
    tiles::{Extent, Tiles},
};
use crate::engine::{Control, Error, Pattern, Rect, kernel::MAX_GENERATIONS, store::Halt};

pub(super) struct OpenRunner {
    /// Behind `generation` while the tiles are ahead.
    pattern: Pattern,
    tiles: Option<Tiles>,
    generation: BigUint,
    pacer: Pacer,
    turns: Turns,
    cone: Option<Cone>,
    /// The cone's remaining generations when the tiles were cut from it.
    tiled_for: BigUint,
}

impl OpenRunner {
    pub fn new(pattern: Pattern, cone: Option<Cone>) -> Self {
        let (generation, pacer) = (pattern.generation().clone(), Pacer::new(&pattern));
        let turns = Turns::default();
        Self { pattern, tiles: None, generation, pacer, turns, cone, tiled_for: BigUint::ZERO }
    }

    /// Goes on from a similar pattern, keeping what it has learnt of the methods.
    pub fn resume(&mut self, pattern: Pattern, cone: Option<Cone>) {
        if pattern.rule() != self.pattern.rule() {
            *self = Self::new(pattern, cone);
            return;
        }
        self.generation.clone_from(pattern.generation());
        (self.pattern, self.cone) = (pattern, cone);
        self.turns.give_up();
        // Without memory for them, hashing takes over.
        if self.tiles.take().is_some() {
            let _ = self.cut_tiles();
        }
    }

    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        self.store_tiles()?;
        match &self.cone {
            Some(cone) => self.pattern.crop(&cone.region),
            None => Ok(self.pattern.clone()),
        }
    }

    pub fn population(&mut self) -> Result<BigUint, Error> {
        match (&mut self.tiles, &self.cone) {
            (Some(tiles), None) if tiles.has_two_states() => Ok(tiles.population().into()),
            _ => Ok(self.pattern()?.population()),
        }
    }

    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        match (&self.tiles, &self.cone) {
            (Some(tiles), None) if tiles.has_two_states() => Ok(tiles.bounds()),
            _ => Ok(self.pattern()?.bounds()),
        }
    }

    pub fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        if !self.pattern.is_converted() {
            self.pattern = self.pattern.converted()?;
        }
        self.pattern.universe().tidy(control)?;
        while self.generation < *target {
            control.check()?;
            let remaining = target - &self.generation;
            if self.cone.is_none() && self.turns.is_due(&remaining) {
                self.run_islands(target, control)?;
            } else if self.tiles.is_some() {
                self.pass(&remaining)?;
            } else if self.pattern.is_blank() {
                self.generation.clone_from(target);
                self.pattern.generation.clone_from(target);
            } else {
                self.hash(&remaining, control)?;
            }
            control.reached(&self.generation);
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn is_on_tiles(&self) -> bool {
        self.tiles.is_some()
    }

    fn now(&self) -> Duration {
        self.pattern.universe().clock.now()
    }

    fn since(&self, start: Duration) -> Duration {
        self.pattern.universe().clock.since(start)
    }

    fn hash(&mut self, remaining: &BigUint, control: &Control) -> Result<(), Error> {
        let (pattern, cone) = (&self.pattern, self.cone.as_ref());
        self.pacer.survey(|| Extent::of(&within_cone(pattern, cone).ok()?));
        match self.pacer.plan_jump(remaining) {
            Some((jump, limits)) => self.jump(jump, limits, remaining, control),
            None => self.cut_tiles(),
        }
    }

    fn jump(
        &mut self,
        jump: Jump,
        limits: Limits,
        remaining: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let store = self.pattern.universe().store.clone();
        let needed =
            self.cone.as_ref().map(|cone| cone.needed_at(&(&self.generation + jump.generations())));
        let (start, collections) = (self.now(), store.collections());
        let outcome = jump.run(&self.pattern, needed.as_ref(), limits, control);
        let took = self.since(start);
        let collections = store.collections() - collections;
        match outcome {
            Ok((pattern, effort)) => {
                self.pacer.jumped(jump, took, Outcome { effort, collections });
                self.turns.earn(took, &jump.generations());
                if !self.pacer.sets_aside(jump, remaining) {
                    self.generation.clone_from(pattern.generation());
                    self.pattern = pattern;
                }
            }
            Err(Halt::Stopped) if !control.is_cancelled() => {
                self.pacer.abandoned(jump, took, collections)
            }
            Err(Halt::OutOfMemory) if jump.can_split() => {
                self.pacer.abandoned(jump, took, collections)
            }
            Err(halt) => return Err(store.explain(halt)),
        }
        Ok(())
    }

    fn run_islands(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        if let Some(most) = self.turns.leaves_to_start()
            && self.tiles.as_ref().is_none_or(|tiles| tiles.number() <= 4 * most)
        {
            self.store_tiles()?;
            self.turns.start(&self.pattern, most);
        }
        if let Some(pattern) = self.turns.take(&self.generation, target, control)? {
            self.generation.clone_from(pattern.generation());
            (self.pattern, self.tiles) = (pattern, None);
        }
        Ok(())
    }

    fn cut_tiles(&mut self) -> Result<(), Error> {
        let pattern = within_cone(&self.pattern, self.cone.as_ref())?;
        self.tiled_for =
            self.cone.as_ref().map_or(BigUint::ZERO, |cone| cone.remaining(&self.generation));
        self.tiles = Extent::of(&pattern).and_then(|extent| Tiles::new(&pattern, extent).ok());
        if self.tiles.is_none() {
            self.pacer.rule_out_tiles();
        }
        Ok(())
    }

    fn pass(&mut self, remaining: &BigUint) -> Result<(), Error> {
        let Some(tiles) = &mut self.tiles else { return Ok(()) };
        let wanted = remaining.to_u32().unwrap_or(u32::MAX);
        let generations = wanted.min(MAX_GENERATIONS);
        let passes = self.pacer.passes_at_once().min(wanted / generations);
        let threads =
            if passes > 1 { 1 } else { self.pacer.threads_for_pass(tiles.number(), generations) };
        let clock = &self.pattern.universe().clock;
        let start = clock.now();
        let done =
            (0..passes).take_while(|_| tiles.pass(generations, threads).is_ok()).count() as u32;
        self.generation += done * generations;
        if done < passes {
            self.pacer.rule_out_tiles();
            return self.leave_tiles();
        }
        let took = clock.since(start);
        self.pacer.passed(done * generations, took);
        self.turns.earn(took, &(done * generations));
        let cone_halved = self.cone.as_ref().is_some_and(|cone| {
            let remaining = cone.remaining(&self.generation);
            !remaining.is_zero() && remaining * 2u8 < self.tiled_for
        });
        if tiles.has_many_spare() || cone_halved {
            self.leave_tiles()?;
            self.cut_tiles()
        } else if self.pacer.retries_hashing(remaining) {
            self.leave_tiles()
        } else {
            Ok(())
        }
    }

    fn leave_tiles(&mut self) -> Result<(), Error> {
        self.store_tiles()?;
        self.tiles = None;
        Ok(())
    }

    fn store_tiles(&mut self) -> Result<(), Error> {
        if let Some(tiles) =
            self.tiles.as_mut().filter(|_| *self.pattern.generation() != self.generation)
        {
            let start = self.pattern.universe().clock.now();
            match tiles.store(&self.generation) {
                Ok(pattern) => {
                    self.pattern = pattern;
                    self.pacer.stored(self.since(start));
                }
                Err(error) => {
                    self.tiles = None;
                    self.generation.clone_from(self.pattern.generation());
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}

fn within_cone(pattern: &Pattern, cone: Option<&Cone>) -> Result<Pattern, Error> {
    cone.map_or_else(|| Ok(pattern.clone()), |cone| pattern.crop(&cone.at(pattern.generation())))
}
