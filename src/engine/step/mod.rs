//! Advancing a pattern.

mod cone;
mod hashing;
mod jump;
mod pacer;
mod recursion;
mod runner;
#[cfg(test)]
mod tests;
mod tiles;

pub use runner::Runner;
