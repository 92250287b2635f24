//! The lessons and puzzles of `assets/`, the judging of a try, and what a piece is going to do.
//! None of it needs Bevy.

#![cfg_attr(
    not(feature = "window"),
    allow(dead_code, unused_imports, reason = "only its tests use the game")
)]

mod aim;
mod campaign;
mod collection;
mod daily;
mod gallery;
mod judge;
mod lesson;
mod parts;
mod puzzle;
mod scene;
mod score;
#[cfg(test)]
mod tests;
mod tries;
mod words;

pub(crate) use {
    aim::{Forecast, Lane, LaneKind, Outlook},
    campaign::{Chapter, Level, chapters, level, levels},
    collection::{Specimen, description_of, settled_objects, specimens},
    daily::{daily_puzzle, today},
    gallery::{Card, card_for, cards, name_of_rule, surprise},
    judge::{Chart, Judge, Outcome, Signals, Trace, Verdict},
    lesson::{Lesson, Step, for_device, lessons},
    parts::{part_entries, part_entry},
    puzzle::{Goal, Puzzle},
    scene::{Figure, Shape, build},
    score::{Medal, Score},
    tries::StoredTry,
    words::counted,
};
