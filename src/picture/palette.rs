//! The one way from a pixel's density, age and trail to its colour, for the window, the console
//! and exports alike.

use std::array::from_fn;

use super::{
    colour::{Colour, Rgb, Rgba, mix},
    theme::{Effects, Theme},
    trails::Pixel,
};

/// A cell has its oldest colour after this many steps without a change.
const STEPS_TO_OLD: f32 = 48.0;

/// What the user chose.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Look {
    pub theme: Theme,
    pub colour: Colour,
    /// Leaves out the theme's effects.
    pub is_plain: bool,
}

impl Look {
    pub fn live(self) -> Rgb {
        self.theme.cell(self.colour)
    }

    pub fn has_effects(self) -> bool {
        self.effects().is_some()
    }

    fn effects(self) -> Option<&'static Effects> {
        self.theme.design().effects.as_ref().filter(|_| !self.is_plain)
    }

    /// The colour of a piece that has not been dropped yet.
    #[cfg(feature = "window")]
    pub fn floating(self) -> Rgb {
        let palette = Palette::new(self);
        let contrast = |rgb: &Rgb| palette.ages.iter().map(|live| difference(*rgb, *live)).min();
        self.theme.floating.into_iter().max_by_key(contrast).unwrap_or_default()
    }
}

#[cfg(feature = "window")]
pub(super) fn difference(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|i| u32::from(a[i].abs_diff(b[i]))).sum()
}

pub(crate) struct Palette {
    pub look: Look,
    pub board: Rgb,
    /// The strength of the glow; 0 is none.
    pub glow: f32,
    ages: [Rgb; 256],
    trails: [Rgba; 256],
}

impl Palette {
    pub fn new(look: Look) -> Self {
        let (live, board) = (look.live(), look.theme.board);
        let Some(effects) = look.effects() else {
            return Self { look, board, glow: 0.0, ages: [live; 256], trails: [[0; 4]; 256] };
        };
        let ages = from_fn(|age| {
            let from_plain = age as f32 - f32::from(Pixel::PLAIN_AGE);
            let (tint, share) = match from_plain {
                ..0.0 => (&effects.newborn, (from_plain / f32::from(Pixel::PLAIN_AGE)).powi(2)),
                _ => (&effects.old, (from_plain / STEPS_TO_OLD).min(1.0).powf(0.7)),
            };
            mix(live, tint.rgb, tint.share * share)
        });
        let trails = from_fn(|trail| {
            let freshness = trail as f32 / 255.0;
            let [red, green, blue] = mix(effects.trail[1], effects.trail[0], freshness.powi(4));
            // Blending is in linear light, where a little opacity already shows strongly.
            [red, green, blue, (255.0 * effects.trail_opacity * freshness.powf(2.5)) as u8]
        });
        Self { look, board, glow: effects.glow, ages, trails }
    }

    /// The colour of live cells at full density.
    pub fn live(&self, age: u8) -> Rgb {
        self.ages[usize::from(age)]
    }

    /// From the board's colour at a shade of 0 to the ink's at 255.
    #[inline]
    pub fn shaded(&self, ink: Rgb, shade: u8) -> Rgb {
        let shade = u32::from(shade);
        from_fn(|i| {
            ((u32::from(self.board[i]) * (255 - shade) + u32::from(ink[i]) * shade) / 255) as u8
        })
    }

    /// As `shaded`, but clear at a shade of 0.
    #[inline]
    pub fn inked(&self, ink: Rgb, shade: u8) -> Rgba {
        let [red, green, blue] = self.shaded(ink, shade);
        [red, green, blue, if shade == 0 { 0 } else { u8::MAX }]
    }

    #[inline]
    pub fn colour(&self, pixel: Pixel) -> Rgba {
        if pixel.shade == 0 {
            return self.trails[usize::from(pixel.trail)];
        }
        self.inked(self.live(pixel.age), pixel.shade)
    }

    /// The colour part of the way, from 0 to 1, through the last step's births and deaths.
    #[cfg(feature = "window")]
    pub fn eased(&self, pixel: Pixel, progress: f32) -> Rgba {
        let before = match () {
            () if pixel.is_newborn() => Pixel { shade: 0, ..pixel },
            () if pixel.has_just_died() => Pixel { shade: u8::MAX, ..pixel },
            () => return self.colour(pixel),
        };
        let ([r0, g0, b0, a0], [r1, g1, b1, a1]) = (self.colour(before), self.colour(pixel));
        let [old, new] = [f32::from(a0) * (1.0 - progress), f32::from(a1) * progress];
        let [red, green, blue] = mix([r0, g0, b0], [r1, g1, b1], new / (old + new).max(1.0));
        [red, green, blue, (old + new) as u8]
    }
}
