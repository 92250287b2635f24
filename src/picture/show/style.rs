//! A script's themes and colours, as ours.

use std::sync::Arc;

use crate::{
    format::viewer::Show,
    picture::{Rgb, Theme, colour::is_light},
    rule::Rule,
};

/// For one of LifeViewer's themes.
pub(crate) fn nearest_theme(name: &str) -> Theme {
    let ours = match name {
        "Blues" | "Margolus" => "ocean",
        "Fire" | "Red" | "Generations" => "ember",
        "Poison" | "LifeHistory" => "aurora",
        "Yellow" | "Occupied" | "PCA" => "neon",
        "Inverse" | "Day" | "Catagolue" | "Life32" | "Book" => "paper",
        _ => "classic",
    };
    Theme::from(ours.to_string())
}

/// A colour for each state, if the script gives any. State 0 is the board.
pub(crate) fn state_colours(show: &Show, rule: &Rule) -> Option<Arc<[Rgb]>> {
    let given = |state| show.colours.iter().find(|(known, _)| *known == state).map(|&(_, rgb)| rgb);
    let colour = |state: u8| match (given(state), rule.state_colour(state)?) {
        (Some(rgb), _) => Some(rgb),
        (None, _) if state == 1 && rule.states() == 2 => {
            Some(if given(0).is_some_and(is_light) { [0; 3] } else { [u8::MAX; 3] })
        }
        // A script's colours are chosen against LifeViewer's black.
        (None, _) if state == 0 => Some([0; 3]),
        (None, own) => Some(own),
    };
    (!show.colours.is_empty()).then(|| (0..=u8::MAX).map_while(colour).collect())
}
