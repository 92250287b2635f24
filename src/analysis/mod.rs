//! What a pattern does, and what it leaves behind.

mod cells;
mod census;
mod essence;
mod identify;
mod identity;
mod names;
mod object;
mod populations;
mod separate;
#[cfg(feature = "window")]
mod sighting;
#[cfg(feature = "window")]
mod subject;
#[cfg(test)]
mod tests;

pub(crate) use census::{Census, CensusError, census};
pub(crate) use identify::{DEFAULT_MAX_GENERATIONS, identify};
pub(crate) use identity::{Behaviour, Identity};
#[cfg(feature = "window")]
pub(crate) use {
    sighting::{Sighting, sighting_at},
    subject::Subject,
};
