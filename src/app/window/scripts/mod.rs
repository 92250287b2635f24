//! Lua scripts. A desktop runs them, and a page says that it cannot.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub(super) use browser::plugin;
#[cfg(all(test, not(target_family = "wasm")))]
pub(super) use desktop::Scripts;
#[cfg(not(target_family = "wasm"))]
pub(super) use desktop::plugin;
