//! The requests that wait their turn.

use std::collections::VecDeque;

use super::{Edit, EditorRequest, Event, Outcome, Request, Workspace};
use crate::engine::MAX_GENERATION_BITS;

/// A held key must not pile up steps that go on long after it is let go.
const MAX_QUEUED_STEPS: usize = 32;

/// Names a request, for its reply.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) struct Ticket(u64);

/// The tickets of a request, and of any that were merged with it.
pub(super) type Tickets = Vec<Ticket>;

#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<(Request, Tickets)>,
    latest: Ticket,
    /// The tickets of the request being carried out. Work that outlasts the call takes them.
    pub in_hand: Tickets,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn next(&self) -> Option<&Request> {
        self.waiting.front().map(|(request, _)| request)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Request> {
        self.waiting.iter().map(|(request, _)| request)
    }

    pub fn take_next(&mut self) -> Option<Request> {
        let request;
        (request, self.in_hand) = self.waiting.pop_front()?;
        Some(request)
    }

    /// Makes `request` the rest of the one in hand.
    pub fn continue_with(&mut self, request: Request) {
        self.waiting.push_front((request, std::mem::take(&mut self.in_hand)));
    }

    /// Gives the tickets of those that were removed.
    pub fn remove(&mut self, is_removed: impl Fn(&Request) -> bool) -> Tickets {
        let (removed, kept): (VecDeque<_>, _) =
            self.waiting.drain(..).partition(|(request, _)| is_removed(request));
        self.waiting = kept;
        removed.into_iter().flat_map(|(_, tickets)| tickets).collect()
    }

    /// A drag or a held key would otherwise make work faster than a large board can take it.
    fn push(&mut self, request: Request, ticket: Ticket) {
        use {EditorRequest::*, Request::Editor};
        let Some((last, tickets)) = self.waiting.back_mut() else {
            return self.waiting.push_back((request, vec![ticket]));
        };
        match (last, request) {
            (Request::Seek(target), Request::Seek(later)) => *target = later,
            (Editor(Drag(cells)), Editor(Drag(more))) => cells.extend(more),
            (Editor(MovePiece(offset)), Editor(MovePiece(more))) => *offset = &*offset + &more,
            (
                Request::Edit(Edit::Stroke { stroke: last, cells, .. }),
                Request::Edit(Edit::Stroke { stroke, cells: more, .. }),
            ) if *last == stroke => cells.extend(more),
            (_, request) => return self.waiting.push_back((request, vec![ticket])),
        }
        tickets.push(ticket);
    }
}

impl Workspace {
    /// The speed changes at once, as does `Cancel`. The rest is carried out in order, by `update`.
    pub fn send(&mut self, request: impl Into<Request>) -> Ticket {
        self.queue.latest.0 += 1;
        let (ticket, clock, mut outcome) = (self.queue.latest, &mut self.desk.clock, Outcome::Done);

        match request.into() {
            Request::SetStep(step) => clock.set_step(step),
            Request::DoubleStep if clock.current_step().bits() > MAX_GENERATION_BITS.into() => {}
            Request::DoubleStep => clock.set_step(clock.current_step() << 1),
            Request::HalveStep => clock.set_step(clock.current_step() >> 1),
            Request::SetInterval(interval) => clock.interval = interval,
            Request::ToggleMaxSpeed => clock.set_max_speed(!clock.max_speed),
            Request::Cancel => self.cancel(),
            Request::Next | Request::Back | Request::PauseOrNudge
                if self.queue.waiting.len() > MAX_QUEUED_STEPS =>
            {
                outcome = Outcome::Dropped
            }
            request if self.loan.is_some() && !request.is_kept_on_cancel() => {
                if !self.allow_during_loan(request) {
                    outcome = Outcome::Dropped;
                }
            }
            request => {
                self.queue.push(request, ticket);
                return ticket;
            }
        }
        self.reply(vec![ticket], outcome);
        ticket
    }

    /// Sends the request, if there is one.
    pub fn send_any(&mut self, request: Option<impl Into<Request>>) {
        request.into_iter().for_each(|request| _ = self.send(request));
    }

    pub(super) fn reply(&mut self, tickets: Tickets, outcome: Outcome) {
        self.events.extend(tickets.into_iter().map(|ticket| Event::Replied(ticket, outcome)));
    }

    /// Replies to the request in hand, unless some work has taken it over.
    pub(super) fn reply_in_hand(&mut self, outcome: Outcome) {
        let tickets = std::mem::take(&mut self.queue.in_hand);
        self.reply(tickets, outcome);
    }

    pub(super) fn fail(&mut self, message: impl Into<String>) {
        self.tell(Event::Failed(message.into()));
        self.reply_in_hand(Outcome::Failed);
    }

    /// Pauses, and drops whatever is in progress or waiting. A save is never dropped.
    fn cancel(&mut self) {
        self.desk.clock.pause();
        let mut tickets = self.queue.remove(|request| !request.is_kept_on_cancel());
        tickets.extend(self.job.take().into_iter().flat_map(|job| job.tickets));
        self.reply(tickets, Outcome::Dropped);
        self.give_up_on_clipboard();
    }
}
