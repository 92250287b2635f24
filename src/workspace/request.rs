//! What a front-end can ask for.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Backup, Edit, EditorRequest, SaveRequest, TabRequest};
use crate::{format::Notes, source::Source};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Run,
    /// Runs exactly this many generations, then pauses.
    RunFor(BigUint),
    RunOrPause,
    /// Pauses a run, and otherwise advances one generation.
    PauseOrNudge,
    /// One step of the current size.
    Next,
    /// One step back, but not beyond the origin.
    Back,
    Seek(BigUint),
    SetStep(BigUint),
    DoubleStep,
    HalveStep,
    SetInterval(Duration),
    ToggleMaxSpeed,
    /// Into a new tab, if the board is unsaved. A rule file gives the board its rule.
    Load(Source),
    /// Loads hand-made work, which is still to be kept safe.
    Restore(Box<Backup>),
    Edit(Edit),
    Editor(EditorRequest),
    SetNotes(Notes),
    /// Reads the rule's file again.
    ReloadRule,
    Save(SaveRequest),
    Tab(TabRequest),
    /// An empty board at generation 0, under the same rule.
    Clear,
    Undo,
    Redo,
    /// Returns to the origin, under the rule as its file now is.
    Reset,
    /// Returns a run to the origin, and leaves nothing more to undo.
    Loop,
    /// Hands the tabs over to a script, until [`Workspace::take_back`](super::Workspace::take_back).
    Lend,
    /// Pauses, and drops whatever is in progress or waiting.
    Cancel,
}

impl Request {
    /// Whether it may be carried out during a run, which it leaves running.
    pub(super) fn is_beside_a_run(&self) -> bool {
        matches!(
            self,
            Self::Editor(_)
                | Self::Save(_)
                | Self::Tab(
                    TabRequest::NextGhost
                        | TabRequest::ToggleGhost(_)
                        | TabRequest::ToggleStack
                        | TabRequest::CloseIfSaved
                )
        )
    }

    /// A front-end that has changed its screen relies on the change of tab.
    pub(super) fn is_kept_on_cancel(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Tab(TabRequest::Visit(..) | TabRequest::Leave))
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<EditorRequest> for Request {
    fn from(request: EditorRequest) -> Self {
        Self::Editor(request)
    }
}

impl From<SaveRequest> for Request {
    fn from(request: SaveRequest) -> Self {
        Self::Save(request)
    }
}

impl From<TabRequest> for Request {
    fn from(request: TabRequest) -> Self {
        Self::Tab(request)
    }
}
