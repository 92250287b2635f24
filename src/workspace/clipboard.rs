//! The clipboard. A front-end that has the system's is asked to write and read it, and later
//! requests wait for its answer, so a Cut removes nothing that the system has not taken.

use std::sync::Arc;

use super::{
    Edit, EditorRequest, Event, Outcome, PieceKind, Request, Workspace, editor::Clipping,
    queue::Tickets,
};
use crate::{engine::Rect, source::Source};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum ClipboardQuestion {
    Write(Arc<str>),
    Read,
}

pub(crate) enum ClipboardAnswer {
    Written,
    #[cfg_attr(
        not(any(target_family = "wasm", test)),
        allow(dead_code, reason = "only a browser refuses")
    )]
    Refused,
    /// `None` if it holds no text.
    Holds(Option<String>),
}

/// What is to be done with the answer.
enum Purpose {
    /// With the rectangle to clear, for a Cut.
    Copy(Clipping, Option<Rect>),
    Paste,
    Open,
}

#[derive(Default)]
pub(super) struct Clipboard {
    /// Stands in where there is no system clipboard, or the text is too long for it.
    own: Clipping,
    /// What the system's still holds, having not been given `own`.
    outdated: Option<String>,
    has_system: bool,
    unasked: Option<ClipboardQuestion>,
    waiting: Option<(Purpose, Tickets)>,
}

impl Clipboard {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }
}

impl Workspace {
    /// From now on, the caller answers `take_clipboard_question`.
    pub fn use_system_clipboard(&mut self) {
        self.clipboard.has_system = true;
    }

    pub fn take_clipboard_question(&mut self) -> Option<ClipboardQuestion> {
        self.clipboard.unasked.take()
    }

    /// What was last copied here.
    #[cfg(all(test, feature = "window"))]
    pub fn copied_text(&self) -> &str {
        &self.clipboard.own.text
    }

    pub fn answer_clipboard(&mut self, answer: ClipboardAnswer) {
        let Some((purpose, tickets)) = self.clipboard.waiting.take() else { return };
        self.queue.in_hand = tickets;
        let text = match answer {
            ClipboardAnswer::Holds(text) => text,
            ClipboardAnswer::Written => None,
            ClipboardAnswer::Refused => {
                return self.fail(match purpose {
                    Purpose::Copy(_, Some(_)) => {
                        "The browser did not allow the copy, so nothing was cut"
                    }
                    Purpose::Copy(_, None) => "The browser did not allow the copy",
                    Purpose::Paste | Purpose::Open => {
                        "The browser kept the clipboard to itself: paste with its own keys"
                    }
                });
            }
        };
        match purpose {
            Purpose::Copy(clipping, cut) => {
                self.tell(match (clipping.is_shared, &cut) {
                    (false, _) => Event::Warned(
                        "This is over the clipboard's limit of 16 MB, so only this window can paste it. For another program, save it as a file".into(),
                    ),
                    (true, Some(_)) => Event::Told("Cut to the clipboard".into()),
                    (true, None) => Event::Told("Copied to the clipboard".into()),
                });
                (self.clipboard.own, self.clipboard.outdated) = (clipping, text);
                cut.into_iter()
                    .for_each(|rect| self.queue.continue_with(Edit::DeleteInside(rect).into()));
            }
            Purpose::Paste | Purpose::Open => {
                let text = text.filter(|text| Some(text) != self.clipboard.outdated.as_ref());
                let source = Source::pasted(
                    text.map_or_else(|| Arc::clone(&self.clipboard.own.text), Arc::from),
                );
                self.queue.continue_with(match purpose {
                    Purpose::Open => Request::Load(source),
                    _ => EditorRequest::Float(source, PieceKind::Paste).into(),
                });
            }
        }
        self.reply_in_hand(Outcome::Done);
    }

    pub(super) fn put_on_clipboard(&mut self, clipping: Clipping, cut: Option<Rect>) {
        let question = match clipping.is_shared {
            true => ClipboardQuestion::Write(Arc::clone(&clipping.text)),
            false => ClipboardQuestion::Read,
        };
        self.ask_clipboard(question, Purpose::Copy(clipping, cut));
    }

    /// To float its pattern, or with `opens` to load it.
    pub(super) fn read_clipboard(&mut self, opens: bool) {
        self.ask_clipboard(
            ClipboardQuestion::Read,
            if opens { Purpose::Open } else { Purpose::Paste },
        );
    }

    /// Stops waiting for the system, whose answer may never come.
    pub(super) fn give_up_on_clipboard(&mut self) {
        self.clipboard.unasked = None;
        let tickets = self.clipboard.waiting.take().map(|(_, tickets)| tickets);
        self.reply(tickets.unwrap_or_default(), Outcome::Dropped);
    }

    fn ask_clipboard(&mut self, question: ClipboardQuestion, purpose: Purpose) {
        self.clipboard.waiting = Some((purpose, std::mem::take(&mut self.queue.in_hand)));
        match self.clipboard.has_system {
            true => self.clipboard.unasked = Some(question),
            false => self.answer_clipboard(ClipboardAnswer::Holds(None)),
        }
    }
}
