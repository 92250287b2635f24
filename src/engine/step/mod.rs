//! Advancing a pattern.

mod bounded;
mod cone;
mod cycle;
mod hashing;
mod islands;
mod jump;
mod legs;
mod long_range;
mod open;
mod pacer;
mod recursion;
mod runner;
#[cfg(test)]
mod tests;
mod tiles;

pub use runner::Runner;
