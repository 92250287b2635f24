//! Lending the user's tabs to a script. It works on copies, and what it sends back is taken in as
//! one change, which one Undo takes back in every tab.

use num_bigint::BigUint;

use super::{
    Board, Bookmark, EditorRequest, Event, Following, Request, Tab, TabId, TabRequest, Workspace,
};
use crate::engine::Rect;

#[derive(Clone)]
pub(crate) struct LentTab {
    pub id: TabId,
    pub board: Board,
    pub selection: Option<Rect>,
    pub view: Option<Bookmark>,
}

/// The user's tabs, as they go to a script and as they come back.
#[derive(Clone)]
pub(crate) struct LentTabs {
    /// In order. There is at least one.
    pub tabs: Vec<LentTab>,
    pub current: usize,
    /// A tab that the script adds takes the next id after this.
    pub newest: TabId,
    pub step: BigUint,
    pub is_stacked: bool,
    /// How often the script has moved a view. Until that changes, the views are the user's.
    pub view_moves: u64,
}

/// Tells one script's changes from another's.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct LoanId(u64);

pub(super) struct Loan {
    id: LoanId,
    before: LentTabs,
    view_moves: u64,
    /// A tab that the user has asked to see, which only the script can show.
    wanted: Option<TabId>,
}

/// What Undo needs of a tab that a script changed, besides its board.
#[derive(Clone)]
pub(super) struct Standing {
    pub loan: LoanId,
    pub place: Option<u64>,
    pub selection: Option<Rect>,
    pub was_shown: bool,
}

impl Workspace {
    /// As they were when they were lent. `None` unless a script has them.
    pub fn lent_tabs(&self) -> Option<&LentTabs> {
        self.loan.as_ref().map(|loan| &loan.before)
    }

    pub fn take_wanted_tab(&mut self) -> Option<TabId> {
        self.loan.as_mut()?.wanted.take()
    }

    pub(super) fn lend(&mut self) {
        self.change_tabs(TabRequest::Leave);
        self.let_go_of_piece();
        self.tabs.forget_unreachable();
        let lent = |tab: &Tab| LentTab {
            id: tab.id,
            board: tab.board.clone(),
            selection: tab.selection.clone(),
            view: tab.view.clone(),
        };
        let tabs = Vec::from_iter(self.tabs().into_iter().map(lent));
        let before = LentTabs {
            current: tabs.iter().position(|tab| tab.id == self.tab().id).unwrap_or(0),
            tabs,
            newest: self.tabs.newest,
            step: self.clock().step.clone(),
            is_stacked: self.tabs.is_stacked,
            view_moves: 0,
        };
        if self.desk.following == Following::On {
            self.desk.following = Following::Interrupted;
        }
        self.last_loan.0 += 1;
        self.loan = Some(Loan { id: self.last_loan, before, view_moves: 0, wanted: None });
    }

    fn let_go_of_piece(&mut self) {
        self.desk.editor.end_gesture();
        self.desk.editor.floating = None;
    }

    /// Deals with a request that comes while the tabs are lent. False if it had to be dropped.
    pub(super) fn allow_during_loan(&mut self, request: Request) -> bool {
        use EditorRequest::{Choose, CycleState, Drag, MovePiece, Release, ResizeBrush};
        let wanted = match request {
            Request::Editor(choice @ (Choose(_) | CycleState(_) | ResizeBrush(_))) => {
                self.begin_editing(choice);
                return true;
            }
            // The pointer and the arrow keys send these as they pan.
            Request::Editor(Drag(_) | Release | MovePiece(_)) => return false,
            Request::Tab(TabRequest::Show(id)) => id,
            Request::Tab(TabRequest::Next) => self.neighbour(true),
            Request::Tab(TabRequest::Previous) => self.neighbour(false),
            _ => {
                self.tell(Event::Told("A script has the board: Esc stops it".into()));
                return false;
            }
        };
        self.loan.iter_mut().for_each(|loan| loan.wanted = Some(wanted));
        true
    }

    /// Shows what the script has made of the tabs so far.
    pub fn take_in_lent(&mut self, lent: LentTabs) {
        let Some(mut loan) = self.loan.take() else { return };
        let is_changed = self.take_in_boards(&loan, &lent);
        self.arrange(&loan, &lent);
        let first_shown = loan.before.tabs[loan.before.current].id;
        if self.tabs.all().any(|tab| tab.history.is_from(loan.id, false)) {
            let ends = [first_shown, lent.tabs[lent.current].id];
            let tabs = self.tabs.own_mut().filter(|tab| ends.contains(&tab.id));
            tabs.for_each(|tab| tab.record_for(loan.id, first_shown));
        }
        let has_moved = std::mem::replace(&mut loan.view_moves, lent.view_moves) != lent.view_moves;
        for tab in self.tabs.own_mut().filter(|_| has_moved) {
            let view = lent.tabs.iter().find(|it| it.id == tab.id).and_then(|it| it.view.clone());
            view.into_iter().for_each(|view| tab.set_view(view));
        }
        if self.tab().id != lent.tabs[lent.current].id {
            self.show_tab(lent.tabs[lent.current].id);
        } else if let Some(event) = is_changed {
            self.note_new_board();
            self.tell(event);
        }
        self.events.extend(has_moved.then_some(Event::ViewMoved));
        let is_passing = |tab: &Tab| tab.id > loan.before.newest && tab.place.is_none();
        self.events.extend(self.tabs.remove(is_passing).map(Event::Discarded));
        self.tabs.is_stacked = lent.is_stacked;
        if self.clock().step != lent.step {
            self.desk.clock.set_step(lent.step);
        }
        self.loan = Some(loan);
    }

    /// Gives the event for the tab on show, if that has changed.
    fn take_in_boards(&mut self, loan: &Loan, lent: &LentTabs) -> Option<Event> {
        let (shown, mut event) = (self.tab().id, None);
        let first_shown = loan.before.tabs[loan.before.current].id;
        for new in &lent.tabs {
            if !self.tabs.own_mut().any(|tab| tab.id == new.id) {
                let mut tab = Tab::new(new.id, self.empty_board());
                (tab.place, tab.view) = (None, new.view.clone());
                self.tabs.others.push(tab);
            }
        }
        self.tabs.newest = lent.newest;
        for tab in self.tabs.own_mut() {
            let Some(new) = state_of(tab.id, loan, lent) else { continue };
            if tab.board != new.board || tab.selection != new.selection {
                let is_later = std::sync::Arc::ptr_eq(&tab.board.origin, &new.board.origin)
                    && new.board.generation() > tab.board.generation();
                if tab.id == shown {
                    event = Some(if is_later { Event::Advanced } else { Event::Edited });
                }
                tab.record_for(loan.id, first_shown);
                tab.show(new.board.clone());
                tab.selection.clone_from(&new.selection);
            }
        }
        event
    }

    /// Lists the tabs in the script's order, after any that are kept for their unsaved work.
    fn arrange(&mut self, loan: &Loan, lent: &LentTabs) {
        let is_lent = |id| lent.tabs.iter().any(|tab| tab.id == id);
        let kept = loan.before.tabs.iter().filter(|tab| !is_lent(tab.id) && tab.board.is_unsaved());
        let order = Vec::from_iter(kept.chain(&lent.tabs).map(|tab| tab.id));
        let staying = self.tabs.own_mut().filter(|tab| order.contains(&tab.id));
        let mut places = Vec::from_iter(staying.map(|tab| tab.place.unwrap_or(tab.id.0)));
        places.sort();
        let first_shown = loan.before.tabs[loan.before.current].id;
        for tab in self.tabs.own_mut() {
            let place = order.iter().position(|&id| id == tab.id).map(|index| places[index]);
            if tab.place != place {
                tab.record_for(loan.id, first_shown);
                tab.place = place;
            }
        }
    }

    /// The script has ended, and requests are carried out again.
    pub fn take_back(&mut self) {
        let Some(Loan { before, .. }) = self.loan.take() else { return };
        let first = &before.tabs[before.current];
        let is_kept = self.board_of(first.id) == Some(&first.board) && first.board.is_unsaved();
        if is_kept && self.tab().id > before.newest {
            self.tell(Event::Told("Your unsaved board is still in its own tab".into()));
        }
    }

    /// Undoes or redoes a script in every tab where that is the next thing to undo or redo.
    pub(super) fn travel_over(&mut self, loan: LoanId, forwards: bool) {
        let (shown, mut to_show) = (self.tab().id, None);
        for tab in self.tabs.own_mut().filter(|tab| tab.history.is_from(loan, forwards)) {
            let (place, selection) = (tab.place, tab.selection.clone());
            let now = Standing { loan, place, selection, was_shown: tab.id == shown };
            let work = tab.board.work;
            if let Some(then) = tab.travel_from(Some(now), forwards).flatten() {
                (tab.place, tab.selection) = (then.place, then.selection);
                self.events.extend(work.filter(|_| tab.place.is_none()).map(Event::Discarded));
                to_show = to_show.or(then.was_shown.then_some(tab.id));
            }
        }
        let listed = Vec::from_iter(self.tabs().iter().map(|tab| tab.id));
        self.tabs.is_stacked &= listed.len() > 1;
        let choices = to_show.into_iter().chain([shown]).chain(listed.iter().copied());
        match choices.into_iter().find(|id| listed.contains(id)) {
            Some(id) => self.show_tab(id),
            None => self.open_tab(self.empty_board()),
        }
    }
}

/// What a tab is to hold. One that the script has given up goes back to any unsaved work.
fn state_of<'a>(id: TabId, loan: &'a Loan, lent: &'a LentTabs) -> Option<&'a LentTab> {
    let find = |tabs: &'a LentTabs| tabs.tabs.iter().find(|tab| tab.id == id);
    find(lent).or_else(|| find(&loan.before).filter(|tab| tab.board.is_unsaved()))
}
