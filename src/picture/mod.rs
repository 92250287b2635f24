//! Colours, and pictures of patterns that need no display.

mod export;
mod framing;
mod theme;

pub(crate) use export::{Animation, Export, ExportError, ImageFormat};
#[cfg(feature = "window")]
pub(crate) use framing::Framing;
pub(crate) use theme::Colour;
#[cfg(feature = "window")]
pub(crate) use theme::{Rgb, THEME, blend};
