//! HashLife, after Bill Gosper's algorithm of 1984. Nothing here knows of a front-end.
//!
//! **Space.** A pattern is a quadtree whose leaves are 32x32 bitmaps. Nodes are hash-consed: two
//! squares with the same cells are the same node, so a regular pattern is small however wide it
//! is, and comparing squares is comparing ids.
//!
//! **Time.** Nothing travels faster than a cell a generation. So a square of side 4n decides its
//! middle, of side 2n, for n generations, whatever lies around it. That middle is found by
//! recursion: advance nine overlapping half-size squares by n/2, regroup the nine results as four
//! squares, and advance those by n/2. Each answer is remembered, so a square that was met before,
//! anywhere and at any time, costs one lookup. The recursion ends at 64x64 cells, which a
//! bit-sliced kernel advances in vector registers.
//!
//! **States** are bit planes, each an ordinary leaf, so only the base case knows of the rule.
//!
//! **Chaos** never repeats, and remembering it is pure cost. There, and where only a few cells
//! move, a flat set of tiles is stepped instead. A [`Runner`] chooses between the two by timing them.
//!
//! **Collections** of oscillators and spaceships hardly repeat as a whole. The runner gives a share of
//! its time to running their parts apart, each only until it repeats.
//!
//! **Bounded grids** are run on the open plane, within a wall or among copies of themselves.
//! **Long-range rules** outrun the recursion's speed of light, and are run on flat arrays of bytes.

mod area;
mod build;
mod cells;
mod clock;
mod control;
mod cycle;
mod edit;
mod error;
mod field;
mod geometry;
mod grid;
mod kernel;
mod leaf;
mod level;
mod macrocell;
mod measure;
mod pastes;
mod pattern;
mod planes;
mod sift;
#[cfg(not(target_family = "wasm"))]
mod slate;
mod soup;
mod spot;
mod step;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod threads;
mod track;
mod tree;
mod universe;
mod visited;

pub(crate) use area::Area;
pub(crate) use build::{Builder, MAX_COORDINATE};
pub use cells::CellRun;
pub use control::Control;
pub(crate) use cycle::CycleFinder;
pub use error::Error;
pub(crate) use field::{Cluster, Clusters, Field};
pub use geometry::{Point, Rect};
pub use kernel::Kernel;
pub(crate) use level::Level;
pub(crate) use macrocell::{Macrocell, MacrocellBuilder};
pub(crate) use measure::{Ink, Run};
pub use measure::{Raster, Viewport};
pub(crate) use pastes::{Clip, Mode, Paste, Repeat};
pub use pattern::Pattern;
#[cfg(not(target_family = "wasm"))]
pub(crate) use slate::Slate;
pub use soup::Soup;
pub(crate) use soup::SoupSymmetry;
pub(crate) use spot::Spot;
pub use step::{Method, Runner};
pub(crate) use store::Reservation;
pub(crate) use store::return_freed_memory;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub(crate) use store::return_gaps;
pub(crate) use track::Track;
pub use universe::{Options, Universe};

/// Generations go up to two to this power.
pub(crate) const MAX_GENERATION_BITS: u32 = 1200;

/// Whether a generation count is within the limit.
pub(crate) fn is_valid_generation(generation: &num_bigint::BigUint) -> bool {
    let bits = u64::from(MAX_GENERATION_BITS);
    generation.bits() <= bits || generation.bits() == bits + 1 && generation.count_ones() == 1
}
