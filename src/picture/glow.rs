//! The soft light around live cells: a small blurred picture, stretched behind them.

use std::array::from_fn;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{colour::Rgb, palette::Palette, trails::Trails};
use crate::engine::Viewport;

/// The glow's samples are at least this many screen pixels apart, which bounds the cost.
const MIN_SPACING: f32 = 5.0;
/// With this, a lone cell glows nearly half as much as a solid field.
const SATURATION: f32 = 0.3;

pub(crate) struct Glow {
    /// In reading order, with the board's colour mixed in.
    pub colours: Vec<Rgb>,
    pub size: [usize; 2],
    /// The side of a sample, in the viewport's pixels.
    pub spacing: f32,
    /// How far before the viewport's corner it starts, in the viewport's pixels.
    pub overhang: [f32; 2],
}

impl Glow {
    /// `pixel_side` is the screen pixels across one of the viewport's.
    pub fn of(trails: &Trails, viewport: &Viewport, pixel_side: f32, palette: &Palette) -> Self {
        // Small pixels share a sample, and large ones have several.
        let merged = (MIN_SPACING / pixel_side).log2().ceil().clamp(0.0, 4.0) as u32;
        let split = if pixel_side >= 2.0 * MIN_SPACING { 2 } else { 1 };
        // Samples are fixed to the plane, or the glow would shimmer as the view pans.
        let phase = |start: &BigInt| start.mod_floor(&(1 << merged).into()).to_usize().unwrap_or(0);
        let phases = [phase(&viewport.corner.x), phase(&viewport.corner.y)];
        let [width, height] = [viewport.width, viewport.height].map(usize::from);
        let size =
            [width + phases[0], height + phases[1]].map(|side| side.div_ceil(1 << merged) * split);

        // Each is a sum of colours, then of weights.
        let mut sums = vec![[0.0f32; 4]; size[0] * size[1]];
        let weight_of_shade = 1.0 / (255.0 * (1 << (2 * merged)) as f32);
        for (y, row) in trails.pixels().chunks_exact(width.max(1)).enumerate() {
            let top = ((y + phases[1]) >> merged) * split;
            for (x, pixel) in row.iter().enumerate().filter(|(_, pixel)| pixel.shade != 0) {
                let weight = f32::from(pixel.shade) * weight_of_shade;
                let [red, green, blue] = trails.ink(y * width + x, palette).map(f32::from);
                let light = [red, green, blue, 1.0].map(|part| part * weight);
                let first = top * size[0] + ((x + phases[0]) >> merged) * split;
                for i in (0..split * split).map(|i| first + i / 2 * size[0] + i % 2) {
                    sums[i] = from_fn(|part| sums[i][part] + light[part]);
                }
            }
        }
        for _ in 0..2 * split {
            blur(&mut sums, size[0]);
        }
        let board = palette.board.map(f32::from);
        // Wires and walls are most of a picture of states, and their full glow would blur it.
        let strength = palette.glow * if trails.has_states() { 0.4 } else { 1.0 };
        let colour = |sum: [f32; 4]| {
            let gain = strength / (sum[3] + SATURATION);
            from_fn(|i| (board[i] + gain * (sum[i] - sum[3] * board[i]) + 0.5) as u8)
        };
        Self {
            colours: sums.into_iter().map(colour).collect(),
            size,
            spacing: (1 << merged) as f32 / split as f32,
            overhang: phases.map(|phase| phase as f32),
        }
    }

    /// The colour at a position in the viewport's pixels, between the four nearest samples.
    pub fn at(&self, position: [f32; 2]) -> Rgb {
        let [(left, right, across), (top, bottom, down)] = [0, 1].map(|axis| {
            let last = self.size[axis] - 1;
            let place = ((position[axis] + self.overhang[axis]) / self.spacing - 0.5)
                .clamp(0.0, last as f32);
            (place as usize, (place as usize + 1).min(last), place.fract())
        });
        from_fn(|i| {
            let along = |y: usize| {
                let [a, b] =
                    [left, right].map(|x| f32::from(self.colours[y * self.size[0] + x][i]));
                a + (b - a) * across
            };
            (along(top) + (along(bottom) - along(top)) * down + 0.5) as u8
        })
    }
}

/// Weights of 1, 2, 1 along each axis.
fn blur(sums: &mut [[f32; 4]], width: usize) {
    let smoothed =
        |a: [f32; 4], b: [f32; 4], c: [f32; 4]| from_fn(|i| 0.25 * (a[i] + c[i]) + 0.5 * b[i]);
    for row in sums.chunks_exact_mut(width) {
        let mut left = row[0];
        for x in 0..width {
            let (here, right) = (row[x], row[(x + 1).min(width - 1)]);
            (row[x], left) = (smoothed(left, here, right), here);
        }
    }
    let mut above = sums[..width].to_vec();
    for start in (0..sums.len()).step_by(width) {
        let below = (start + width).min(sums.len() - width);
        for (x, above) in above.iter_mut().enumerate() {
            let here = sums[start + x];
            (sums[start + x], *above) = (smoothed(*above, here, sums[below + x]), here);
        }
    }
}
