//! Several tabs on the one store. Only the one on show ever runs.

use std::{fmt, mem, time::Duration};

use super::{
    Assembler, Board, Bookmark, Desk, Event, Floating, Following, Request, Tab, TabId, Tool,
    WorkId, Workspace,
};
use crate::{
    engine::{Pattern, Point, Rect},
    format::Document,
    platform::files,
};

/// Names a tab that is not listed. It is kept while others are on show.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Guest {
    /// What runs behind the menus.
    Backdrop,
    Lesson(usize),
    Puzzle,
}

/// How a guest starts.
#[derive(Clone)]
pub(crate) struct Scene {
    pub pattern: Pattern,
    pub interval: Duration,
    pub step: u64,
    pub view: Option<Bookmark>,
    pub frame: Option<Rect>,
    pub tool: Tool,
    pub piece: Option<Floating>,
    /// A piece that comes near this cell jumps to it.
    pub snap_to: Option<Point>,
    pub assembler: Option<Assembler>,
}

#[derive(Clone, Debug)]
pub(crate) enum TabRequest {
    New,
    Duplicate,
    Show(TabId),
    Next,
    Previous,
    /// Closes the tab on show, unless it has unsaved work.
    CloseIfSaved,
    /// Any unsaved work in it is discarded.
    Close(TabId),
    /// Makes each other tab in turn the ghost, and then none.
    NextGhost,
    ToggleGhost(TabId),
    /// Shows all the other tabs beneath the present one, or no longer.
    ToggleStack,
    /// Shows a guest: afresh with a scene, and otherwise as it was left.
    Visit(Guest, Option<Box<Scene>>),
    /// Shows the user's own tab again.
    Leave,
}

pub(super) struct Tabs {
    pub shown: Tab,
    pub others: Vec<Tab>,
    /// The listed tab that was last on show.
    own: TabId,
    pub newest: TabId,
    ghost: Option<TabId>,
    pub is_stacked: bool,
}

impl Scene {
    pub fn new(pattern: Pattern, interval: Duration, step: u64) -> Self {
        let (view, frame, tool, piece, snap_to, assembler) = Default::default();
        Self { pattern, interval, step, view, frame, tool, piece, snap_to, assembler }
    }

    fn into_tab(self, guest: Guest) -> Tab {
        let mut tab = Tab::new(TabId::GUEST, Board::new(Document::new(self.pattern)));
        let mut desk = Desk::new(self.interval, self.step.into());
        desk.following = Following::Off;
        (tab.guest, tab.view, tab.frame) = (Some(guest), self.view, self.frame);

        let editor = &mut desk.editor;
        (editor.tool, editor.floating) = (self.tool, self.piece);
        (editor.snap_to, editor.assembler) = (self.snap_to, self.assembler);
        tab.spare_desk = Some(desk);
        tab
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}

impl Tabs {
    pub fn new(board: Board) -> Self {
        let id = TabId::default();
        let (shown, others) = (Tab::new(id, board), Vec::new());
        Self { shown, others, own: id, newest: id, ghost: None, is_stacked: false }
    }

    pub fn all(&self) -> impl Iterator<Item = &Tab> {
        self.others.iter().chain([&self.shown])
    }

    /// The user's own, listed or not.
    pub fn own_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.others.iter_mut().chain([&mut self.shown]).filter(|tab| tab.guest.is_none())
    }

    /// Removes some that are not on show, and gives the work that is lost with them.
    pub fn remove(&mut self, is_removed: impl Fn(&Tab) -> bool) -> impl Iterator<Item = WorkId> {
        let closed = self.others.extract_if(.., move |tab| tab.guest.is_none() && is_removed(tab));
        // Where a save may not have happened, only work that the user gave up loses its backup.
        let given_up = closed.filter(|tab| files::SAVES_ARE_CERTAIN || tab.board.is_unsaved());
        given_up.filter_map(|tab| tab.board.work)
    }

    /// Drops the tabs that no Undo or Redo would list again.
    pub fn forget_unreachable(&mut self) {
        let listed = self.all().filter(|tab| tab.place.is_some());
        let loans = Vec::from_iter(listed.flat_map(|tab| tab.history.loans()));
        let is_reachable = |tab: &Tab| tab.history.loans().any(|loan| loans.contains(&loan));
        self.others.retain(|tab| tab.place.is_some() || is_reachable(tab));
    }

    fn next_id(&mut self) -> TabId {
        self.newest = self.newest.next();
        self.newest
    }

    /// Frees some memory: every tab's checkpoints before any undo history. False if it could not.
    pub fn shed(&mut self) -> bool {
        self.forget_unreachable();
        let mut all = Vec::from_iter(self.others.iter_mut().chain([&mut self.shown]));
        all.iter_mut().any(|tab| tab.timeline.shed())
            || all.iter_mut().any(|tab| tab.history.shed())
    }
}

impl Workspace {
    /// The user's own, in order.
    pub fn tabs(&self) -> Vec<&Tab> {
        let is_listed = |tab: &&Tab| tab.guest.is_none() && tab.place.is_some();
        let mut listed = Vec::from_iter(self.tabs.all().filter(is_listed));
        listed.sort_by_key(|tab| (tab.place, tab.id));
        listed
    }

    pub fn board_of(&self, id: TabId) -> Option<&Board> {
        self.tabs().into_iter().find(|tab| tab.id == id).map(|tab| &tab.board)
    }

    /// The user's board, even while a guest is on show.
    pub fn own_board(&self) -> &Board {
        self.board_of(self.tabs.own).unwrap_or(self.board())
    }

    /// Whether a guest is on show, or is about to be.
    pub fn is_visiting(&self) -> bool {
        self.tab().guest.is_some() || self.is_changing_guest()
    }

    /// Whether this guest is on show, as it was last asked for.
    pub fn shows(&self, guest: Guest) -> bool {
        self.tab().guest == Some(guest) && !self.is_changing_guest()
    }

    fn is_changing_guest(&self) -> bool {
        self.queue.iter().any(|request| {
            matches!(request, Request::Tab(TabRequest::Visit(..) | TabRequest::Leave))
        })
    }

    /// The tab that is shown as a ghost over the present one.
    pub fn ghost(&self) -> Option<&Tab> {
        let is_shown = self.tab().guest.is_none() && self.tabs.ghost != Some(self.tab().id);
        self.tabs().into_iter().find(|tab| is_shown && Some(tab.id) == self.tabs.ghost)
    }

    pub fn is_stacked(&self) -> bool {
        self.tabs.is_stacked
    }

    /// The tabs that are shown beneath the present one, the lowest first.
    pub fn stack(&self) -> impl Iterator<Item = &Tab> {
        let listed = (self.is_stacked() && self.tab().guest.is_none()).then(|| self.tabs());
        listed.into_iter().flatten().filter(|tab| tab.id != self.tab().id)
    }

    /// The tab to the right of the user's own, or to its left, going round at the end.
    pub(super) fn neighbour(&self, is_to_right: bool) -> TabId {
        let order = self.tabs();
        let place = order.iter().position(|tab| tab.id == self.tabs.own).unwrap_or(0);
        order[(place + if is_to_right { 1 } else { order.len() - 1 }) % order.len()].id
    }

    pub(super) fn change_tabs(&mut self, request: TabRequest) {
        let (own, order) = (self.tabs.own, Vec::from_iter(self.tabs().iter().map(|tab| tab.id)));
        let place = order.iter().position(|&id| id == own).unwrap_or(0);
        match request {
            TabRequest::New => self.open_tab(self.empty_board()),
            TabRequest::Duplicate => {
                let id = self.tabs.next_id();
                self.switch_to(self.tab().duplicate(id));
            }
            TabRequest::Show(id) => self.show_tab(id),
            TabRequest::Next => self.show_tab(self.neighbour(true)),
            TabRequest::Previous => self.show_tab(self.neighbour(false)),
            TabRequest::CloseIfSaved if self.own_board().is_unsaved() => {
                self.tell(Event::CloseQuestioned(own))
            }
            TabRequest::CloseIfSaved => self.queue.continue_with(TabRequest::Close(own).into()),
            TabRequest::Close(id) => {
                match order.get(place + 1).or(order[..place].last()) {
                    _ if id != own => {}
                    Some(&neighbour) => self.show_tab(neighbour),
                    None => self.open_tab(self.empty_board()),
                }
                self.events.extend(self.tabs.remove(|tab| tab.id == id).map(Event::Discarded));
            }
            TabRequest::NextGhost if order.len() == 1 => self
                .tell(Event::Told("A ghost is of another tab, and there is only this one".into())),
            TabRequest::NextGhost => {
                let last = self.ghost().and_then(|tab| order.iter().position(|&id| id == tab.id));
                let mut later = order.into_iter().skip(last.map_or(0, |last| last + 1));
                self.tabs.ghost = later.find(|&id| id != own);
            }
            TabRequest::ToggleStack => self.tabs.is_stacked ^= true,
            TabRequest::ToggleGhost(id) => {
                self.tabs.ghost = (self.tabs.ghost != Some(id)).then_some(id)
            }
            TabRequest::Visit(guest, Some(scene)) => {
                self.switch_to(scene.into_tab(guest));
                self.tabs.others.retain(|tab| tab.guest != Some(guest));
            }
            TabRequest::Visit(guest, None) => self.show_first(|tab| tab.guest == Some(guest)),
            TabRequest::Leave => self.show_tab(own),
        }
    }

    pub(super) fn open_tab(&mut self, board: Board) {
        let id = self.tabs.next_id();
        self.switch_to(Tab::new(id, board));
    }

    pub(super) fn show_tab(&mut self, id: TabId) {
        self.show_first(|tab| tab.guest.is_none() && tab.id == id);
    }

    fn show_first(&mut self, is_wanted: impl Fn(&Tab) -> bool) {
        if let Some(position) = self.tabs.others.iter().position(is_wanted) {
            let tab = self.tabs.others.swap_remove(position);
            self.switch_to(tab);
        }
    }

    /// The one way in which another tab comes on show.
    fn switch_to(&mut self, tab: Tab) {
        self.desk.clock.pause();
        self.desk.editor.end_gesture();
        let mut left = mem::replace(&mut self.tabs.shown, tab);
        for tab in [&mut left, &mut self.tabs.shown] {
            tab.spare_desk.iter_mut().for_each(|spare| mem::swap(spare, &mut self.desk));
        }
        if self.tab().guest.is_none() {
            let last = mem::replace(&mut self.tabs.own, self.tabs.shown.id);
            // Going to the ghost's own tab turns the comparison round.
            if self.tabs.ghost == Some(self.tabs.own) {
                self.tabs.ghost = Some(last);
            }
        }
        // A backdrop has nothing to come back to.
        self.tabs.others.extend((left.guest != Some(Guest::Backdrop)).then_some(left));
        self.note_new_board();
        self.tell(Event::TabShown);
    }
}
