//! Fits a GIF's frames into one table of 256 colours, so that nothing flickers between them.

use color_quant::NeuQuant;

use super::colour::Rgb;

/// Colours that agree in this many top bits of each part share an entry.
const BITS: u32 = 6;

pub(super) struct ColourTable {
    pub colours: Vec<Rgb>,
    nearest: Vec<Option<u8>>,
}

impl ColourTable {
    /// `exact` are kept as they are, and the rest are chosen to suit `samples`.
    pub fn new(exact: &[Rgb], samples: &[Rgb]) -> Self {
        let mut rgba: Vec<u8> =
            samples.iter().chain(exact).flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
        // The network needs many samples to settle, even if they repeat.
        rgba = rgba.repeat(((1 << 18) / rgba.len()).max(1));
        let chosen = NeuQuant::new(3, 256 - exact.len(), &rgba).color_map_rgb();
        let mut table = Self {
            colours: [exact, chosen.as_chunks().0].concat(),
            nearest: vec![None; 1 << (3 * BITS)],
        };
        exact.iter().for_each(|&colour| _ = table.index_of(colour));
        table
    }

    pub fn index_of(&mut self, colour: Rgb) -> u8 {
        let key = colour.iter().fold(0, |key, &part| key << BITS | usize::from(part >> (8 - BITS)));
        let distance = |other: &Rgb| {
            (0..3).map(|i| u32::from(other[i].abs_diff(colour[i])).pow(2)).sum::<u32>()
        };
        let search = || (0..=u8::MAX).zip(&self.colours).min_by_key(|(_, other)| distance(other));
        *self.nearest[key].get_or_insert_with(|| search().map_or(0, |(index, _)| index))
    }
}
