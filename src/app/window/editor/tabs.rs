//! What the editor keeps for each tab. The tool and the piece in hand go from one to the next.

use hashbrown::HashMap;

use super::{EditContext, Editor};
use crate::{
    app::simulation::{Board, Request, Simulation, TabId},
    engine::Rect,
};

#[derive(Default)]
pub(super) struct TabState {
    shown: TabId,
    /// Those of the tabs that are not on show.
    selections: HashMap<TabId, Rect>,
    /// A change has been asked for, and later actions are for the board that it brings.
    pub is_changing: bool,
    ghost: Option<TabId>,
}

impl Editor {
    pub fn ghost_tab(&self) -> Option<TabId> {
        self.tabs.ghost.filter(|&ghost| ghost != self.tabs.shown)
    }

    /// The board that is shown as a ghost over the present one.
    pub fn ghost_in<'a>(&self, simulation: &'a Simulation) -> Option<&'a Board> {
        simulation.board_of(self.ghost_tab()?)
    }

    pub fn toggle_ghost(&mut self, tab: TabId) {
        self.tabs.ghost = (self.tabs.ghost != Some(tab)).then_some(tab);
    }

    pub(super) fn next_ghost(&mut self, context: &mut EditContext) {
        let others = Vec::from_iter(context.simulation.tabs().into_iter().map(|(id, _)| id));
        if others.len() == 1 {
            context.notices.tell("A ghost is of another tab, and there is only this one");
        }
        let last = self.ghost_tab();
        self.tabs.ghost = others.into_iter().find(|&id| id != self.tabs.shown && Some(id) > last);
    }

    pub(super) fn pass_on(&mut self, request: Request, context: &mut EditContext) {
        self.tabs.is_changing = matches!(request, Request::Tab(_));
        context.requests.write(request);
    }

    pub(super) fn note_tab(&mut self, simulation: &Simulation) {
        let tabs = &mut self.tabs;
        tabs.is_changing &= !simulation.is_settled();
        let left = std::mem::replace(&mut tabs.shown, simulation.tab());
        if left != tabs.shown {
            tabs.selections.extend(self.selection.take().map(|rect| (left, rect)));
            (self.selection, self.gesture, self.adjustment) =
                (tabs.selections.remove(&tabs.shown), None, None);
            // Going to the ghost's own tab turns the comparison round.
            if tabs.ghost == Some(tabs.shown) {
                tabs.ghost = Some(left);
            }
        }
        tabs.ghost.take_if(|ghost| simulation.board_of(*ghost).is_none());
    }
}
