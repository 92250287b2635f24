//! Colours, effects, and pictures of patterns that need no display.

mod colour;
mod export;
mod film;
mod framing;
mod glow;
mod indexed;
mod inks;
mod painter;
mod palette;
mod specks;
#[cfg(test)]
mod tests;
mod theme;
mod trails;

pub(crate) use colour::{Colour, Rgb};
pub(crate) use export::{Animation, Export, ExportError, ImageFormat};
pub(crate) use palette::{Look, Palette};
pub(crate) use theme::Theme;
#[cfg(feature = "console")]
pub(crate) use trails::Change;
pub(crate) use trails::Trails;
#[cfg(feature = "window")]
pub(crate) use {
    colour::{Rgba, mix},
    framing::Framing,
    glow::Glow,
    painter::{GRID_OPACITY, still},
    specks::emphasise_specks,
    trails::Pixel,
};
