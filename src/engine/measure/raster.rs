//! The one rasteriser, behind the window, the console and exported pictures. Its cost follows the
//! pixels, never the population.

use std::sync::LazyLock;

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{
    blend::{Blender, Ink},
    population::approximate,
};
use crate::engine::{
    Level, Pattern, Point,
    leaf::{Leaf, set_bits},
    planes::States,
    store::{Id, Node},
};
use crate::rule::Marking;

/// A grid of pixels laid over the plane, each a square of `2^shift` cells a side.
///
/// Pixels are aligned with the tree, so that they stay put while a view pans. Use
/// [`pixel_of`](Self::pixel_of) to find the one that holds a cell.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Viewport {
    /// The top left pixel. With a shift of 0, pixels are cells.
    pub corner: Point,
    /// The binary logarithm of a pixel's side.
    pub shift: u32,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Viewport {
    /// The pixel that holds a cell, among pixels of side `2^shift`.
    pub fn pixel_of(cell: &Point, shift: u32) -> Point {
        Point::new(&cell.x >> shift, ((&cell.y - 1) >> shift) + 1)
    }

    /// A viewport with a cell in its middle pixel.
    pub fn centred_on(cell: &Point, shift: u32, width: u16, height: u16) -> Self {
        let corner = &Self::pixel_of(cell, shift) - &Point::new(width / 2, height / 2);
        Self { corner, shift, width, height }
    }
}

/// A shade for each pixel: 0 where no cell is live, and otherwise from [`Raster::FAINTEST`] to
/// 255 by density.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Raster {
    shades: Vec<u8>,
    width: usize,
}

impl Raster {
    /// The shade of the sparsest pixel, so that a lone glider never vanishes.
    pub const FAINTEST: u8 = 96;

    /// The shades in reading order.
    pub fn shades(&self) -> &[u8] {
        &self.shades
    }

    /// The shades, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.shades.chunks_exact(self.width.max(1))
    }
}

/// Shades by live cells in 1,024. The cube root spreads out the low densities where Life lives.
static SHADES: LazyLock<[u8; 1025]> = LazyLock::new(|| {
    let range = f32::from(u8::MAX - Raster::FAINTEST);
    std::array::from_fn(|count| {
        Raster::FAINTEST + (range * (count as f32 / 640.0).cbrt().min(1.0)) as u8
    })
});

impl Pattern {
    /// Shades each pixel of a viewport by the density of its live cells.
    pub fn rasterise(&self, viewport: &Viewport) -> Raster {
        self.paint(viewport, self.rule().marking(), None).raster
    }

    /// Shades each pixel by its cells of every state but 0, and blends their inks.
    pub(crate) fn rasterise_states(
        &self,
        viewport: &Viewport,
        inks: &[Ink],
    ) -> (Raster, Vec<[u8; 3]>) {
        let blender =
            Blender::new(inks, usize::from(viewport.width) * usize::from(viewport.height));
        let Painter { raster, blender, .. } = self.paint(viewport, None, Some(blender));
        (raster, blender.map(|blender| blender.colours).unwrap_or_default())
    }

    fn paint(
        &self,
        viewport: &Viewport,
        marking: Option<Marking>,
        blender: Option<Blender>,
    ) -> Painter<'_> {
        let (width, height) = (usize::from(viewport.width), usize::from(viewport.height));
        let mut painter = Painter {
            shades: &SHADES,
            marking,
            live_counts: HashMap::new(),
            blender,
            shift: viewport.shift,
            size: [width as i64, height as i64],
            raster: Raster { shades: vec![0; width * height], width },
        };
        // In pixels from the middle of the tree.
        let corner = [viewport.corner.x.clone(), &viewport.corner.y - 1];
        // Node this many pixels across are larger than any viewport, so four of them cover it.
        const SPAN_BITS: u32 = u16::BITS;
        let tree = self.tree();
        let start_level = Level::new(u64::from(viewport.shift) + u64::from(SPAN_BITS)).ok();
        let level = start_level.unwrap_or(Level::MAX).min(tree.level.below());
        let span_bits = level.get().saturating_sub(viewport.shift);
        for quadrant in 0..4 {
            let step = [quadrant % 2, quadrant / 2];
            let position: [BigInt; 2] = [0, 1].map(|axis| match span_bits {
                SPAN_BITS => (&corner[axis] >> SPAN_BITS) + step[axis],
                _ => BigInt::from(step[axis] - 1),
            });
            let offset =
                [0, 1].map(|axis| ((&position[axis] << span_bits) - &corner[axis]).to_i32());
            if let [Some(x), Some(y)] = offset {
                painter.node(self.node_at(level, &position), level, x.into(), y.into());
            }
        }
        painter
    }
}

struct Painter<'a> {
    shades: &'a [u8; 1025],
    /// With a marking, only the states that it calls live are drawn.
    marking: Option<Marking>,
    live_counts: HashMap<Id, f64>,
    blender: Option<Blender>,
    shift: u32,
    size: [i64; 2],
    raster: Raster,
}

impl Painter<'_> {
    fn node(&mut self, node: Node<'_>, level: Level, x: i64, y: i64) {
        let span = 1 << level.get().saturating_sub(self.shift);
        if node.is_empty()
            || x >= self.size[0]
            || y >= self.size[1]
            || x + span <= 0
            || y + span <= 0
        {
            return;
        }
        if span == 1 {
            let scale = f64::from(10 - 2 * self.shift.min(1 << 12) as i32).exp2();
            let count = self.count(node, level);
            if count > 0.0 {
                self.plot(x, y, (count * scale) as usize, |blender| blender.node(node, level));
            }
        } else if level == Level::LEAF {
            self.leaf(node, x, y);
        } else {
            for (i, child) in (0..).zip(node.children()) {
                self.node(child, level.below(), x + i % 2 * span / 2, y + i / 2 * span / 2);
            }
        }
    }

    #[inline]
    fn count(&mut self, node: Node<'_>, level: Level) -> f64 {
        match self.marking {
            Some(_) if !node.is_empty() => self.count_live(node, level),
            _ => approximate(node, level),
        }
    }

    fn count_live(&mut self, node: Node<'_>, level: Level) -> f64 {
        if level == Level::LEAF {
            return node.live(self.marking).population().into();
        }
        if let Some(&count) = self.live_counts.get(&node.id()) {
            return count;
        }
        let count = node.children().into_iter().map(|child| self.count(child, level.below())).sum();
        self.live_counts.insert(node.id(), count);
        count
    }

    fn leaf(&mut self, node: Node<'_>, x: i64, y: i64) {
        let leaf = &node.live(self.marking);
        let states = self.blender.is_some().then(|| node.states());
        let states = states.as_ref().unwrap_or(&[[0; Leaf::SIDE]; Leaf::SIDE]);
        match self.shift {
            0 => self.blocks::<1>(leaf, states, x, y),
            1 => self.blocks::<2>(leaf, states, x, y),
            2 => self.blocks::<4>(leaf, states, x, y),
            3 => self.blocks::<8>(leaf, states, x, y),
            _ => self.blocks::<16>(leaf, states, x, y),
        }
    }

    /// Draws a leaf as pixels of `SIDE` cells a side, visiting only those that are occupied.
    fn blocks<const SIDE: usize>(&mut self, leaf: &Leaf, states: &States, x: i64, y: i64) {
        let columns = u32::MAX >> (32 - SIDE);
        for block_row in 0..Leaf::SIDE / SIDE {
            let rows: [u32; SIDE] = std::array::from_fn(|row| leaf.row(block_row * SIDE + row));
            let live = rows.iter().fold(0, |live, row| live | row);
            let firsts =
                (0..SIDE).fold(0, |firsts, step| firsts | live >> step) & (u32::MAX / columns);
            for first in set_bits(firsts) {
                let count: u32 = rows
                    .chunks(64 / SIDE)
                    .map(|rows| {
                        rows.iter()
                            .fold(0, |bits, row| bits << SIDE | u64::from(row >> first & columns))
                    })
                    .map(u64::count_ones)
                    .sum();
                let per_1024 = count as usize * (1024 / (SIDE * SIDE));
                self.plot(x + (first / SIDE) as i64, y + block_row as i64, per_1024, |blender| {
                    blender.block(states, first, block_row * SIDE, SIDE)
                });
            }
        }
    }

    #[inline]
    fn plot(
        &mut self,
        x: i64,
        y: i64,
        per_1024: usize,
        colour: impl FnOnce(&mut Blender) -> [u8; 3],
    ) {
        if (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y) {
            let pixel = (y * self.size[0] + x) as usize;
            self.raster.shades[pixel] = self.shades[per_1024.min(1024)];
            if let Some(blender) = &mut self.blender {
                blender.colours[pixel] = colour(blender);
            }
        }
    }
}
