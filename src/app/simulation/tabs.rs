//! Several boards on the one store. Only the one on show ever runs.

use std::mem;

use super::{Board, History, Simulation, SimulationEvent, Timeline};

/// Tabs are shown in this order, which is that of their opening.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(in crate::app) struct TabId(u64);

impl TabId {
    /// From 1, and never used again.
    pub fn number(self) -> u64 {
        self.0 + 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::app) enum TabRequest {
    New,
    Duplicate,
    Show(TabId),
    Next,
    Previous,
    /// Any unsaved work in it is discarded.
    Close(TabId),
}

struct Tab {
    id: TabId,
    board: Board,
    history: History,
    timeline: Timeline,
}

#[derive(Default)]
pub(super) struct Tabs {
    shown: TabId,
    newest: TabId,
    others: Vec<Tab>,
}

impl Simulation {
    pub fn tab(&self) -> TabId {
        self.tabs.shown
    }

    /// In order, with the one on show.
    pub fn tabs(&self) -> Vec<(TabId, &Board)> {
        let others = self.tabs.others.iter().map(|tab| (tab.id, &tab.board));
        let mut all = Vec::from_iter(others.chain([(self.tab(), &self.board)]));
        all.sort_by_key(|&(id, _)| id);
        all
    }

    pub fn board_of(&self, tab: TabId) -> Option<&Board> {
        self.tabs().into_iter().find(|&(id, _)| id == tab).map(|(_, board)| board)
    }

    pub(super) fn change_tabs(
        &mut self,
        request: TabRequest,
        tell: &mut impl FnMut(SimulationEvent),
    ) {
        let (shown, order) =
            (self.tab(), Vec::from_iter(self.tabs().into_iter().map(|(id, _)| id)));
        let place = order.partition_point(|&id| id < shown);
        match request {
            TabRequest::New => self.open_tab(self.empty_board()),
            TabRequest::Duplicate => self.open_tab(self.board.duplicate()),
            TabRequest::Show(id) => self.show_tab(id),
            TabRequest::Next => self.show_tab(order[(place + 1) % order.len()]),
            TabRequest::Previous => self.show_tab(order[(place + order.len() - 1) % order.len()]),
            TabRequest::Close(id) => {
                match order.get(place + 1).or(order[..place].last()) {
                    _ if id != shown => {}
                    Some(&neighbour) => self.show_tab(neighbour),
                    None => self.open_tab(self.empty_board()),
                }
                let closed = self.tabs.others.extract_if(.., |tab| tab.id == id);
                closed
                    .filter_map(|tab| tab.board.work)
                    .map(SimulationEvent::Discarded)
                    .for_each(&mut *tell);
            }
        }
        if self.tab() != shown {
            tell(SimulationEvent::TabShown);
        }
    }

    pub(super) fn open_tab(&mut self, board: Board) {
        self.tabs.newest.0 += 1;
        let (id, timeline) = (self.tabs.newest, Timeline::new(&board));
        self.tabs.others.push(Tab { id, board, history: History::default(), timeline });
        self.show_tab(id);
    }

    fn show_tab(&mut self, id: TabId) {
        let Some(tab) = self.tabs.others.iter_mut().find(|tab| tab.id == id) else { return };
        mem::swap(&mut tab.id, &mut self.tabs.shown);
        mem::swap(&mut tab.board, &mut self.board);
        mem::swap(&mut tab.history, &mut self.history);
        mem::swap(&mut tab.timeline, &mut self.timeline);
        self.revision += 1;
        self.runner = None;
    }

    /// Frees some memory: every tab's checkpoints before any undo history. False if it could not.
    pub(super) fn shed(&mut self) -> bool {
        let others = &mut self.tabs.others;
        others.iter_mut().any(|tab| tab.timeline.shed())
            || self.timeline.shed()
            || others.iter_mut().any(|tab| tab.history.shed())
            || self.history.shed()
    }
}
