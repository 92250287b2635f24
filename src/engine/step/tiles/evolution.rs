//! Tiles as one of a runner's methods.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Extent, Tiles};
use crate::engine::{
    Control, Error, Pattern, Rect,
    kernel::{MAX_GENERATIONS, max_generations},
    step::{
        cone::Cone,
        method::{Evolution, Outcome, Turn},
    },
};

pub(in crate::engine::step) struct TileEvolution {
    /// `None` once they could not be stored.
    tiles: Option<Tiles>,
    generation: BigUint,
    /// The last cells that were stored, to fall back to.
    fallback: Pattern,
}

impl TileEvolution {
    /// Cuts `needed`, which is a part of `whole`, into tiles. `None` if they do not fit.
    pub fn new(needed: &Pattern, whole: Pattern) -> Option<Self> {
        let tiles = Tiles::new(needed, Extent::of(needed)?).ok()?;
        Some(Self { tiles: Some(tiles), generation: whole.generation().clone(), fallback: whole })
    }
}

impl Evolution for TileEvolution {
    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn advance(&mut self, turn: &Turn, _: Option<&Cone>, _: &Control) -> Result<Outcome, Error> {
        let Some(tiles) = &mut self.tiles else { return Ok(Outcome::Unfit) };
        let wanted = turn.generations.to_u32().unwrap_or(MAX_GENERATIONS);
        let each = wanted.min(max_generations(self.fallback.rule()));
        let pass = |_: &u32| tiles.pass(each, turn.limits.threads).is_ok();
        let passes = (0..wanted / each).take_while(pass).count() as u32;
        self.generation += passes * each;
        Ok(match passes == wanted / each {
            true => Outcome::Passed { is_wasteful: tiles.has_many_spare() },
            false => Outcome::Unfit,
        })
    }

    fn pattern(&mut self, _: &Control) -> Result<Pattern, Error> {
        if self.stored().is_none()
            && let Some(mut tiles) = self.tiles.take()
        {
            let stored = tiles.store(&self.generation);
            self.fallback =
                stored.inspect_err(|_| self.generation.clone_from(self.fallback.generation()))?;
            self.tiles = Some(tiles);
        }
        Ok(self.fallback.clone())
    }

    fn stored(&self) -> Option<&Pattern> {
        (*self.fallback.generation() == self.generation).then_some(&self.fallback)
    }

    fn parts(&self) -> usize {
        self.tiles.as_ref().map_or(0, Tiles::number)
    }

    fn population(&mut self) -> Option<u64> {
        self.tiles.as_mut().filter(|tiles| tiles.has_two_states()).map(Tiles::population)
    }

    fn bounds(&self) -> Option<Option<Rect>> {
        self.tiles.as_ref().filter(|tiles| tiles.has_two_states()).map(Tiles::bounds)
    }
}
