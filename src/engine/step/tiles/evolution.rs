//! Tiles as one of a runner's methods.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Extent, Layout, Tiles};
use crate::engine::{
    Control, Error, Pattern, Rect,
    step::{
        cone::Cone,
        method::{Evolution, Outcome, Turn},
    },
};

pub(in crate::engine::step) struct TileEvolution {
    /// `None` once they could not be stored.
    tiles: Option<Box<dyn Tiles>>,
    generation: BigUint,
    /// The last cells that were stored, to fall back to.
    fallback: Pattern,
}

impl TileEvolution {
    /// Cuts `needed`, which is a part of `whole`, into tiles. `None` if they do not fit.
    pub fn new(needed: &Pattern, whole: Pattern) -> Option<Self> {
        let tiles = Layout::of(needed.rule()).cut(needed, Extent::of(needed)?).ok()?;
        Some(Self { tiles: Some(tiles), generation: whole.generation().clone(), fallback: whole })
    }
}

impl Evolution for TileEvolution {
    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn advance(&mut self, turn: &Turn, _: Option<&Cone>, _: &Control) -> Result<Outcome, Error> {
        let Some(tiles) = &mut self.tiles else { return Ok(Outcome::Unfit) };
        let rest = tiles.period().map(|period| &turn.generations % period);
        if let Some(rest) = &rest {
            self.generation += &turn.generations - rest;
        }
        let wanted = rest.as_ref().unwrap_or(&turn.generations).to_u32().unwrap_or(u32::MAX);
        let done = tiles.advance(wanted, turn.limits.threads);
        self.generation += done;
        Ok(match done == wanted {
            true => Outcome::Passed { is_wasteful: tiles.has_many_spare() },
            false => Outcome::Unfit,
        })
    }

    fn pattern(&mut self, _: &Control) -> Result<Pattern, Error> {
        if self.stored().is_none()
            && let Some(tiles) = self.tiles.take()
        {
            let stored = (tiles.store(&self.fallback))
                .and_then(|cells| cells.with_generation(self.generation.clone()));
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
        self.tiles.as_ref().map_or(0, |tiles| tiles.number())
    }

    fn period(&self) -> Option<u64> {
        self.tiles.as_ref()?.period()
    }

    fn population(&mut self) -> Option<u64> {
        self.tiles.as_mut()?.population()
    }

    fn bounds(&mut self) -> Option<Option<Rect>> {
        self.tiles.as_mut()?.bounds()
    }
}
