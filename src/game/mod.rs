//! The lessons and challenges of `assets/`, and the judging of a try. None of it needs Bevy.

mod challenge;
mod judge;
mod lesson;
mod scene;
#[cfg(test)]
mod tests;

pub(crate) use challenge::{Budget, Challenge, Goal, challenges};
pub(crate) use judge::{Outcome, Verdict};
pub(crate) use lesson::{Lesson, Step, lessons};
pub(crate) use scene::{Area, build};
