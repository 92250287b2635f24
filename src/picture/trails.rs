//! What each pixel of a view has shown lately: how long it has been unchanged, and how long ago
//! its cells died. It is presentation only, and never reaches the engine.
//!
//! Time is counted in the steps that were shown, whatever their size. Far out, a pixel ages while
//! its density stays the same, so that activity is young and ash is old. With more than two states,
//! colours stand for states, so there are no ages or trails.

use num_traits::ToPrimitive;

use super::{
    colour::{Rgb, Rgba},
    palette::{Look, Palette},
};
use crate::engine::{Ink, Pattern, Point, Viewport};

/// A trail is gone after 255 over this many steps.
const FADE_PER_STEP: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Pixel {
    /// As in a `Raster`.
    pub shade: u8,
    /// In steps. It is kept after death.
    pub age: u8,
    /// The trail's strength, from 255 at the cell's death down to 0.
    pub trail: u8,
    /// False if `shade` was not seen at this place and scale, so that no change can be inferred.
    pub is_known: bool,
}

impl Pixel {
    /// The age of a cell that was loaded or drawn, which has the cells' own colour.
    pub const PLAIN_AGE: u8 = 2;
    pub const UNSEEN: Self = Self { shade: 0, age: Self::PLAIN_AGE, trail: 0, is_known: false };

    #[cfg(feature = "window")]
    pub fn is_newborn(self) -> bool {
        self.shade != 0 && self.age == 0
    }

    #[cfg(feature = "window")]
    pub fn has_just_died(self) -> bool {
        self.shade == 0 && self.trail == u8::MAX
    }

    #[inline]
    fn stepped(self, shade: u8) -> Self {
        let age = match () {
            () if shade == 0 => self.age,
            () if shade == self.shade || !self.is_known => self.age.saturating_add(1),
            () if self.shade == 0 => 0,
            () => 1,
        };
        let has_died = shade == 0 && self.shade != 0;
        let trail = if has_died { u8::MAX } else { self.trail.saturating_sub(FADE_PER_STEP) };
        Self { shade, age, trail, is_known: true }
    }

    #[inline]
    fn redrawn(self, shade: u8) -> Self {
        let is_new = self.is_known && self.shade == 0 && shade != 0;
        Self { shade, age: if is_new { Self::PLAIN_AGE } else { self.age }, is_known: true, ..self }
    }
}

/// Why the pixels are being looked at again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// Time has passed.
    Step,
    /// The view has moved, or cells were edited.
    Redraw,
}

#[derive(Default)]
pub(crate) struct Trails {
    viewport: Option<Viewport>,
    pixels: Vec<Pixel>,
    /// The blend of each pixel's states. Empty with two states.
    inks: Vec<Rgb>,
}

impl Trails {
    /// The steps that it takes a trail to fade.
    pub const STEPS: u8 = u8::MAX.div_ceil(FADE_PER_STEP);

    /// In reading order.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub fn has_states(&self) -> bool {
        !self.inks.is_empty()
    }

    /// The colour of a pixel's cells, at full density.
    #[inline]
    pub fn ink(&self, pixel: usize, palette: &Palette) -> Rgb {
        self.inks.get(pixel).copied().unwrap_or_else(|| palette.live(self.pixels[pixel].age))
    }

    /// A colour for each pixel.
    pub fn colours(&self, palette: &Palette) -> Vec<Rgba> {
        match self.has_states() {
            true => self
                .pixels
                .iter()
                .zip(&self.inks)
                .map(|(pixel, &ink)| palette.inked(ink, pixel.shade))
                .collect(),
            false => self.pixels.iter().map(|&pixel| palette.colour(pixel)).collect(),
        }
    }

    /// As `observe`, but with more than two states it shows them all.
    pub fn observe_in(
        &mut self,
        look: Look,
        pattern: &Pattern,
        viewport: &Viewport,
        change: Change,
    ) {
        if pattern.rule().states() == 2 {
            return self.observe(pattern, viewport, change);
        }
        self.observe_inked(&look.inks(pattern.rule()), pattern, viewport);
    }

    /// With a colour for each state, whatever the theme.
    pub fn observe_coloured(&mut self, colours: &[Rgb], pattern: &Pattern, viewport: &Viewport) {
        let inks = Vec::from_iter(colours.iter().map(|&rgb| Ink { rgb, weight: 1 }));
        self.observe_inked(&inks, pattern, viewport);
    }

    fn observe_inked(&mut self, inks: &[Ink], pattern: &Pattern, viewport: &Viewport) {
        let (raster, inks) = pattern.rasterise_states(viewport, inks);
        let pixels =
            raster.shades().iter().map(|&shade| Pixel { shade, ..Pixel::UNSEEN }).collect();
        *self = Self { viewport: None, pixels, inks };
    }

    /// Takes in the live cells.
    pub fn observe(&mut self, pattern: &Pattern, viewport: &Viewport, change: Change) {
        self.inks.clear();
        if self.viewport.as_ref() != Some(viewport) {
            self.pixels = self.seen_from(viewport);
            self.viewport = Some(viewport.clone());
        }
        let raster = pattern.rasterise(viewport);
        let pairs = self.pixels.iter_mut().zip(raster.shades());
        match change {
            Change::Step => pairs.for_each(|(pixel, &shade)| *pixel = pixel.stepped(shade)),
            Change::Redraw => pairs.for_each(|(pixel, &shade)| *pixel = pixel.redrawn(shade)),
        }
    }

    /// Fades the trails with no step taken.
    #[cfg(feature = "window")]
    pub fn fade(&mut self, amount: u8) {
        self.pixels.iter_mut().for_each(|pixel| pixel.trail = pixel.trail.saturating_sub(amount));
    }

    /// The pixels of another viewport, as far as this one's say.
    fn seen_from(&self, to: &Viewport) -> Vec<Pixel> {
        /// Beyond this change of scale, one view is within a pixel of the other.
        const MAX_LEVELS: u32 = 16;
        let (width, height) = (usize::from(to.width), usize::from(to.height));
        let mut pixels = vec![Pixel::UNSEEN; width * height];
        let Some(from) =
            self.viewport.as_ref().filter(|from| from.shift.abs_diff(to.shift) <= MAX_LEVELS)
        else {
            return pixels;
        };
        let is_closer = to.shift <= from.shift;
        let (fine, coarse) = if is_closer { (to, from) } else { (from, to) };
        let Some([columns, rows]) = containing_pixels(fine, coarse) else { return pixels };
        let (fine_width, coarse_width) = (usize::from(fine.width), usize::from(coarse.width));
        for &(fine_y, coarse_y) in &rows {
            for &(fine_x, coarse_x) in &columns {
                let (small, large) =
                    (fine_y * fine_width + fine_x, coarse_y * coarse_width + coarse_x);
                if to.shift == from.shift {
                    pixels[small] = self.pixels[large];
                } else {
                    let (new, old) = if is_closer {
                        (&mut pixels[small], self.pixels[large])
                    } else {
                        (&mut pixels[large], self.pixels[small])
                    };
                    new.trail = new.trail.max(old.trail);
                    new.age = if old.shade == 0 { new.age } else { old.age };
                }
            }
        }
        pixels
    }
}

/// For columns and for rows, each of `fine`'s that lies within one of `coarse`'s, with that one.
fn containing_pixels(fine: &Viewport, coarse: &Viewport) -> Option<[Vec<(usize, usize)>; 2]> {
    let levels = coarse.shift - fine.shift;
    // Rows are aligned with the tree, whose middle is at y = 1.
    let start = Point::new(&coarse.corner.x << levels, ((&coarse.corner.y - 1) << levels) + 1);
    let offset = &fine.corner - &start;
    let pairs = |offset: i64, fine: u16, coarse: u16| {
        let within = |i| {
            usize::try_from(offset.checked_add(i as i64)? >> levels)
                .ok()
                .filter(|&j| j < coarse.into())
        };
        (0..usize::from(fine)).filter_map(|i| Some((i, within(i)?))).collect()
    };
    Some([
        pairs(offset.x.to_i64()?, fine.width, coarse.width),
        pairs(offset.y.to_i64()?, fine.height, coarse.height),
    ])
}
