//! What the window runs in: a desktop or a browser. Each starts it in its own way.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::main;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{has_display, run};
