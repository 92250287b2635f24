//! Random fills.

mod symmetry;

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

pub(crate) use symmetry::SoupSymmetry;

use super::{Error, Pattern, Universe, leaf::Leaf, store::Id, tree::PlacedLeaf};

/// The density is rounded to this many binary places.
const DENSITY_BITS: u32 = 20;

/// A random fill with its corner at (0, 0). The same values give the same cells on every machine
/// and in every release.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Soup {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The chance that a cell is live, from 0 to 1.
    pub density: f64,
    /// Chooses among the soups of this size and density.
    pub seed: u64,
}

impl Soup {
    /// Its cells, under Conway's rule, at generation 0.
    pub fn generate(&self, universe: &Universe) -> Result<Pattern, Error> {
        let columns = self.width.div_ceil(32) as usize;
        // Row 0 is the last of its leaf, since the tree's middle is at y = 1.
        let bands = self.height.saturating_sub(1).div_ceil(32) as usize + 1;
        let bytes = columns.saturating_mul(bands + 1).saturating_mul(size_of::<Leaf>());
        if bytes > universe.memory_budget() {
            return Err(Error::OutOfMemory { budget: universe.memory_budget() });
        }
        let _list =
            universe.reserve(columns * bands * (size_of::<PlacedLeaf>() + size_of::<Id>()))?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let threshold =
            (self.density.clamp(0.0, 1.0) * f64::from(1 << DENSITY_BITS)).round() as u32;
        Pattern::empty(universe).derive(|worker| {
            let mut placed = Vec::with_capacity(columns * bands);
            for band in -1..bands as i64 - 1 {
                for column in 0..columns {
                    let width = (self.width - 32 * column as u32).min(32);
                    let mut leaf = Leaf::EMPTY;
                    for y in (0..Leaf::SIDE).step_by(2) {
                        let bits = biased_bits(&mut random, threshold);
                        for (y, bits) in [(y, bits as u32), (y + 1, (bits >> 32) as u32)] {
                            if (0..i64::from(self.height)).contains(&(32 * band + y as i64 + 1)) {
                                *leaf.row_mut(y) = bits & u32::MAX >> (32 - width);
                            }
                        }
                    }
                    placed.push(PlacedLeaf {
                        position: [column as i64, band],
                        id: worker.leaf(&leaf)?,
                    });
                }
            }
            worker.assemble(&mut placed)
        })
    }
}

/// 64 bits, each set with a chance of `threshold` in `2^DENSITY_BITS`. Each binary digit of the
/// chance, lowest first, either halves the chance so far or halves its shortfall from one.
fn biased_bits(random: &mut impl RngCore, threshold: u32) -> u64 {
    if threshold >> DENSITY_BITS != 0 {
        return u64::MAX;
    }
    (threshold.trailing_zeros()..DENSITY_BITS).fold(0, |bits, digit| {
        if threshold >> digit & 1 == 1 {
            bits | random.next_u64()
        } else {
            bits & random.next_u64()
        }
    })
}
