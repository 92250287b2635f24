//! What a pattern does, and what it leaves behind.

mod annotations;
mod cells;
mod census;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "much is the game's"))]
mod clusters;
mod cycle;
mod emitter;
mod fate;
mod growth;
mod identify;
mod identity;
mod names;
mod object;
mod populations;
mod separate;
mod sieve;
#[cfg(feature = "window")]
mod sighting;
mod soups;
mod straight;
mod stride;
#[cfg(feature = "window")]
mod subject;
#[cfg(test)]
mod tests;

pub use census::{Census, CensusError, Tally, census};
#[cfg(any(feature = "window", test))]
pub(crate) use clusters::Cluster;
pub use cycle::{Anatomy, Cycle};
pub use emitter::Emitter;
pub(crate) use identify::DEFAULT_MAX_GENERATIONS;
pub use identify::identify;
pub use identity::{Behaviour, Identity};
pub(crate) use {
    cells::obstacle, clusters::Sorter, growth::is_unsettled, names::name_of, soups::SoupCounter,
};
#[cfg(feature = "window")]
pub(crate) use {
    sighting::{Sighting, sighting_at},
    subject::Subject,
};
