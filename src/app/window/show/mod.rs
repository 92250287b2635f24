//! A pattern's LifeViewer script: its show is played and drawn, and its labels and bookmarks edited.

mod bookmarks;
mod drawing;
mod editing;
mod player;

use bevy::prelude::*;
pub(crate) use bookmarks::{NEXT_BOOKMARK, PREVIOUS_BOOKMARK};
pub(crate) use player::{FOLLOW_SCRIPT, Given};

pub(super) fn plugin(given: Given) -> impl Plugin {
    move |app: &mut App| {
        app.add_plugins((
            player::plugin(given),
            bookmarks::plugin,
            drawing::plugin,
            editing::plugin,
        ));
    }
}
