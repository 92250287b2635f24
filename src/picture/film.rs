//! The frames of an export, one after another.

use num_bigint::BigUint;

use super::{
    colour::Rgb,
    framing::Framing,
    painter,
    palette::Palette,
    trails::{Change, Trails},
};
use crate::engine::{Control, Error, Runner};

pub(super) struct Film<'a> {
    pub framing: &'a Framing,
    pub palette: &'a Palette,
    /// The frames have one colour, in shades.
    pub is_flat: bool,
    runner: Runner,
    trails: Trails,
}

impl<'a> Film<'a> {
    pub fn new(
        runner: Runner,
        framing: &'a Framing,
        palette: &'a Palette,
        is_flat: bool,
    ) -> Result<Self, Error> {
        let mut film = Self { framing, palette, is_flat, runner, trails: Trails::default() };
        film.observe(Change::Redraw).map(|()| film)
    }

    pub fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.runner.advance(generations, control)?;
        self.observe(Change::Step)
    }

    fn observe(&mut self, change: Change) -> Result<(), Error> {
        if !self.is_flat {
            self.trails.observe_in(
                self.palette.look,
                &self.runner.pattern()?,
                &self.framing.viewport,
                change,
            );
        }
        Ok(())
    }

    /// For a flat film: the colour of each shade.
    pub fn flat_colours(&self) -> Vec<Rgb> {
        let grid = self.palette.look.theme.grid;
        (0..=u8::MAX)
            .map(|shade| {
                if shade == Framing::GRID_SHADE {
                    grid
                } else {
                    self.palette.shaded(self.palette.live(0), shade)
                }
            })
            .collect()
    }

    pub fn shades(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.framing.paint(&self.runner.pattern()?))
    }

    pub fn colours(&mut self) -> Result<Vec<Rgb>, Error> {
        if !self.is_flat {
            return Ok(painter::paint(&self.trails, self.framing, self.palette));
        }
        let colours = self.flat_colours();
        Ok(self.shades()?.into_iter().map(|shade| colours[usize::from(shade)]).collect())
    }
}
