//! The light cone: computing only what can reach a region by a given generation.

use num_bigint::BigUint;

use super::recursion::Recursion;
use crate::engine::{
    Level, Point, Rect,
    store::{Halt, Id, Quad},
    tree::quad_at,
};

/// Only `region` at generation `until` is wanted.
#[derive(Clone)]
pub(super) struct Cone {
    pub region: Rect,
    pub until: BigUint,
    /// The cells that light goes in a generation.
    pub speed: u32,
}

impl Cone {
    /// The cells of `generation` that can reach the region.
    pub fn at(&self, generation: &BigUint) -> Rect {
        self.region.grown(&(self.remaining(generation) * self.speed))
    }

    /// What a jump that ends at `generation` must get right.
    ///
    /// The recursion works in whole squares, which read up to three times their generations
    /// beyond what they are needed for. With less margin it would meet cut edges, and a cut
    /// through an orderly pattern breeds chaos that costs more than the whole pattern does.
    pub fn needed_at(&self, generation: &BigUint) -> Rect {
        self.region.grown(&(self.remaining(generation) * (3 * self.speed)))
    }

    pub fn remaining(&self, generation: &BigUint) -> BigUint {
        if *generation < self.until { &self.until - generation } else { BigUint::ZERO }
    }
}

impl Recursion<'_, '_> {
    /// As `solve`, for a square whose middle has its top left cell at `corner`, but leaving out
    /// the parts of the result that do not touch `needed`.
    pub fn solve_within(
        &mut self,
        quad: Quad,
        level: Level,
        corner: &Point,
        needed: &Rect,
    ) -> Result<Id, Halt> {
        let middle = level.below().square_at(corner);
        if quad == Quad::default() || !needed.intersects(&middle) {
            return Ok(Id::EMPTY);
        }
        // Partial results are not remembered, so a long edge is followed only coarsely.
        let is_fine = middle.width() * 32u8 < needed.width().max(needed.height());
        if level == Level::BASE
            || self.jump().has_first_stage_at(level)
            || is_fine
            || needed.encloses(&middle)
        {
            return self.solve(quad, level);
        }
        let nine = self.middles(quad, level)?;
        let mut four = Quad::default();
        for (i, result) in four.iter_mut().enumerate() {
            let corner = level.below().quadrant_corner(corner, i);
            *result =
                self.solve_within(quad_at(&nine, i / 2, i % 2), level.below(), &corner, needed)?;
        }
        self.worker.branch(four)
    }
}
