//! What a workspace tells its front-end.

use std::path::PathBuf;

use num_bigint::BigUint;

use super::{Board, TabId, Ticket, WorkId};
use crate::source::Source;

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Event {
    /// Every request gets one, after the other events that it causes.
    Replied(Ticket, Outcome),
    Loaded {
        source: Source,
        warnings: Vec<String>,
    },
    /// What was opened or pasted was the text of a puzzle, and the board is as it was.
    PuzzleOpened(String),
    /// After the `Loaded` of a backup, whose contents are now this piece of work.
    Restored {
        file: PathBuf,
        work: WorkId,
    },
    /// The tab that held it was closed.
    Discarded(WorkId),
    TabShown,
    /// A script has set the view of the tab on show.
    ViewMoved,
    /// A script was opened or pasted. It has not been run.
    ScriptOpened(Source),
    Edited,
    /// An earlier board is back, by an undo, a redo or a reset.
    Recalled,
    Cleared,
    Advanced,
    DiedOut,
    /// Before the `Failed` of a load.
    RuleMissing {
        rule: String,
        source: Source,
    },
    /// Nothing was opened or pasted, since one of several patterns or rules has to be chosen.
    Ambiguous {
        question: String,
        choices: Vec<(String, Source)>,
        is_paste: bool,
    },
    /// Nothing was saved, since the board has no file that can be written.
    NameNeeded(Box<Board>),
    /// Nothing was saved, since the user has to agree to these losses first.
    SaveQuestioned {
        board: Box<Board>,
        path: PathBuf,
        losses: Vec<String>,
    },
    Saved {
        path: PathBuf,
        /// If that is not the board's first.
        generation: Option<BigUint>,
        warnings: Vec<String>,
    },
    /// The tab was not closed, since it has unsaved work.
    CloseQuestioned(TabId),
    StampKept {
        slot: usize,
        path: PathBuf,
    },
    SelectionNeeded,
    /// News for the user.
    Told(String),
    /// A request did not do all that it was meant to.
    Warned(String),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Outcome {
    Done,
    Failed,
    /// The request was cancelled, or a later one made it pointless.
    Dropped,
}
