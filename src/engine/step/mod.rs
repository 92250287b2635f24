//! Advancing a pattern.

mod bounded;
mod cone;

mod hashing;
mod islands;
mod jump;
mod legs;
mod long_range;
mod method;
mod open;
mod pasting;
mod recursion;
mod repetition;
mod runner;
mod schedule;
#[cfg(test)]
mod tests;
mod tiles;

pub use method::Method;
pub use runner::Runner;
pub(super) use schedule::KernelTimes;
