//! A rule's icons, at the size of a cell on the screen.

use std::array::from_fn;

use super::colour::{Rgb, Rgba};
use crate::{
    engine::{Ink, Pattern, Viewport},
    rule::Icons,
};

/// Smaller icons cannot be told apart.
const FROM_PIXELS: f32 = 7.0;

/// The icon of each cell of a viewport.
pub(crate) struct IconLayer {
    /// Of a tile, in pixels.
    pub side: usize,
    states: Vec<u8>,
    /// For each state that is in view. They are white, unless the icons have colours of their own.
    tiles: Vec<Vec<Rgba>>,
    is_coloured: bool,
}

impl IconLayer {
    /// `None` if the rule has no icons, or cells of so many pixels are too small for them.
    pub fn new(pattern: &Pattern, viewport: &Viewport, pixels: f32) -> Option<Self> {
        let is_close = viewport.shift == 0 && pixels >= FROM_PIXELS;
        let icons = is_close.then(|| pattern.rule().icons())??;
        let inks = Vec::from_iter((0..=u8::MAX).map(|state| Ink { rgb: [state; 3], weight: 1 }));
        let (raster, colours) = pattern.rasterise_states(viewport, &inks);
        let state = |(&shade, [state, ..]): (&u8, Rgb)| if shade == 0 { 0 } else { state };
        let states = Vec::from_iter(raster.shades().iter().zip(colours).map(state));
        let (side, mut tiles) = (pixels.round().min(256.0) as usize, vec![Vec::new(); 256]);
        for &state in states.iter().filter(|&&state| state != 0) {
            if tiles[usize::from(state)].is_empty() {
                tiles[usize::from(state)] = scaled(icons, state, side);
            }
        }
        Some(Self { side, states, tiles, is_coloured: icons.is_coloured })
    }

    /// A pixel of a cell that would otherwise be all of one colour.
    #[inline]
    pub fn pixel(&self, cell: usize, [x, y]: [usize; 2], plain: Rgba) -> Rgba {
        match self.tiles[usize::from(self.states[cell])].get(y * self.side + x) {
            Some(&own) if self.is_coloured => own,
            Some([.., cover]) => [
                plain[0],
                plain[1],
                plain[2],
                (u16::from(plain[3]) * u16::from(*cover) / 255) as u8,
            ],
            None => plain,
        }
    }
}

fn scaled(icons: &Icons, state: u8, side: usize) -> Vec<Rgba> {
    const SAMPLES: usize = 4;
    let source = icons.of_state(state);
    let pixel = |at: usize| {
        let line = |line: usize, sample| {
            (2 * (line * SAMPLES + sample) + 1) * icons.side / (2 * side * SAMPLES)
        };
        let samples = (0..SAMPLES * SAMPLES).map(|i| {
            source[line(at / side, i / SAMPLES) * icons.side + line(at % side, i % SAMPLES)]
        });
        let (sums, lit) =
            samples.filter(|&rgb| rgb != [0; 3]).fold(([0; 3], 0), |(sums, lit), rgb| {
                (from_fn(|part| sums[part] + usize::from(rgb[part])), lit + 1)
            });
        let [red, green, blue] = sums.map(|sum: usize| (sum / usize::max(lit, 1)) as u8);
        let cover = if icons.is_coloured { 255 * lit } else { sums[0] };
        [red, green, blue, (cover / (SAMPLES * SAMPLES)) as u8]
    };
    (0..side * side).map(pixel).collect()
}
