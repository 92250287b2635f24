//! Advancing a pattern.

mod cone;
mod jump;
mod pacer;
mod recursion;
mod runner;
mod tiles;

pub use runner::Runner;
