//! Plays a LifeViewer script's show, for the window and for exports alike.

mod canvas;
mod director;
mod marks;
mod style;
#[cfg(test)]
mod tests;

pub(super) use canvas::Canvas;
pub(crate) use director::{Director, Moment, Stage};
#[cfg(feature = "window")]
pub(crate) use marks::{Mark, Outline, place_of_label};
pub(crate) use marks::{Sight, marks_of};
pub(crate) use style::{nearest_theme, state_colours};
