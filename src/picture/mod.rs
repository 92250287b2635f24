//! Colours, effects, and pictures of patterns that need no display.

mod colour;
mod export;
mod film;
mod framing;
mod glow;
mod icons;
mod indexed;
mod inks;
mod lens;
mod painter;
mod palette;
mod shape;
mod show;
mod specks;
mod takes;
#[cfg(test)]
mod tests;
mod theme;
mod trails;

pub(crate) use colour::{Colour, Rgb};
pub(crate) use export::{Animation, Export, ExportError, ImageFormat, Staging};
pub(crate) use palette::Look;
#[cfg(any(feature = "console", test))]
pub(crate) use palette::Palette;
pub(crate) use shape::Shape;
pub(crate) use show::state_colours;
pub(crate) use theme::Theme;
#[cfg(feature = "console")]
pub(crate) use trails::Change;
pub(crate) use trails::Trails;
#[cfg(feature = "window")]
pub(crate) use {
    colour::{Rgba, mix},
    framing::Framing,
    glow::Glow,
    icons::IconLayer,
    lens::{Lens, Shot, extent_of},
    painter::{GRID_OPACITY, still},
    show::{
        Director, Mark, Moment, Outline, Sight, Stage, marks_of, nearest_theme, place_of_label,
    },
    specks::emphasise_specks,
    trails::Pixel,
};

/// Inter, for the window and for the text in pictures.
pub(crate) static FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
