//! Far out, a glider is one faint pixel. Where little else is near, it is made plain to see.

use super::{colour::Rgba, palette::Palette, trails::Trails};

/// Pixels are counted in square blocks of this side.
const BLOCK: usize = 8;
/// With no more than this many live pixels in its block and the eight around, one is enlarged.
const MAX_ENLARGED: u16 = 6;
/// With no more than this, it has the cells' full colour.
const MAX_BRIGHTENED: u16 = 40;

/// `colours` has an entry for each pixel.
pub(crate) fn emphasise_specks(
    trails: &Trails,
    width: usize,
    palette: &Palette,
    colours: &mut [Rgba],
) {
    let pixels = trails.pixels();
    let height = pixels.len() / width;
    // With a border of empty blocks.
    let (columns, rows) = (width.div_ceil(BLOCK) + 2, height.div_ceil(BLOCK) + 2);
    let mut counts = vec![0u16; columns * rows];
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        for (count, run) in
            counts[(y / BLOCK + 1) * columns + 1..].iter_mut().zip(row.chunks(BLOCK))
        {
            *count += run.iter().map(|pixel| u16::from(pixel.shade != 0)).sum::<u16>();
        }
    }
    let square = |left: usize, top: usize, side: usize| {
        (top..(top + side).min(height))
            .flat_map(move |y| (left..(left + side).min(width)).map(move |x| (x, y)))
    };
    for block in (0..counts.len()).filter(|&block| (1..=MAX_BRIGHTENED).contains(&counts[block])) {
        let near: u16 = (0..9).map(|i| counts[block + i / 3 * columns + i % 3 - columns - 1]).sum();
        let reach = usize::from(near <= MAX_ENLARGED);
        let within = square((block % columns - 1) * BLOCK, (block / columns - 1) * BLOCK, BLOCK);
        for (x, y) in within.take_while(|_| near <= MAX_BRIGHTENED) {
            let pixel = pixels[y * width + x];
            if pixel.shade != 0 {
                let colour = palette.inked(trails.ink(y * width + x, palette), u8::MAX);
                square(x.saturating_sub(reach), y.saturating_sub(reach), 2 * reach + 1)
                    .for_each(|(x, y)| colours[y * width + x] = colour);
            }
        }
    }
}
