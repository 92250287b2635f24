//! What a pattern does, and what it leaves behind.

mod annotations;
mod cells;
mod census;
#[cfg(any(feature = "window", test))]
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only its tests use the game"))]
mod clusters;
mod cycle;
mod identify;
mod identity;
mod names;
mod object;
mod populations;
mod search;
mod separate;
#[cfg(feature = "window")]
mod sighting;
mod straight;
mod stride;
#[cfg(feature = "window")]
mod subject;
#[cfg(test)]
mod tests;

pub use census::{Census, CensusError, Tally, census};
#[cfg(any(feature = "window", test))]
pub(crate) use clusters::{Cluster, Sorter};
pub use cycle::{Anatomy, Cycle};
pub(crate) use identify::DEFAULT_MAX_GENERATIONS;
pub use identify::identify;
pub use identity::{Behaviour, Identity};
#[cfg(any(feature = "window", test))]
pub(crate) use names::name_of;
#[cfg(feature = "window")]
pub(crate) use {
    sighting::{Sighting, sighting_at},
    subject::Subject,
};
