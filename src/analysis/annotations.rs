//! The part of a pattern that decides what its live cells do.

use crate::{
    engine::{Error, Pattern},
    rule::{Marking, WALL},
};

/// Under History and Super, only walls change what the live cells do. So a pattern without any is
/// taken as one of two states, in which objects can be told apart and named.
pub(super) fn simplified(pattern: &Pattern) -> Result<Pattern, Error> {
    let is_only_annotated =
        pattern.rule().is_annotated() && !pattern.state_counts().contains_key(&WALL);
    if is_only_annotated { pattern.flattened() } else { Ok(pattern.clone()) }
}

/// Two generations that are the same without annotations have the same live cells for ever.
pub(super) fn without_annotations(pattern: Pattern) -> Result<Pattern, Error> {
    let is_super = pattern.rule().marking() == Some(Marking::Super);
    match pattern.rule().is_annotated() {
        // Super's labels have their own ways beside a wall.
        true => pattern.renumbered(|state| {
            if state == WALL || (is_super && state > WALL) { state } else { state % 2 }
        }),
        false => Ok(pattern),
    }
}
