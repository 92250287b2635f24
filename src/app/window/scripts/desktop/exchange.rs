//! What passes between a script's thread and the frames.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use parking_lot::{Condvar, Mutex};

use crate::{
    script::{Cursor, Glance, Host, Message, Preferences, Question},
    workspace::{LentTabs, TabId},
};

/// `update` waits this long for a frame to take the last one, which paces animations as Golly's
/// drawing does.
const LONGEST_UPDATE: Duration = Duration::from_millis(8);
/// A script may give these faster than frames take them.
const MAX_WAITING: usize = 16;

/// The options that the window and a script have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choices {
    pub drawing_state: u8,
    pub shows_grid: bool,
    pub cursor: Cursor,
}

pub(super) enum Asked {
    Question(Question),
    Clipboard,
}

/// What the next frame is to take.
#[derive(Default)]
pub(super) struct FromScript {
    pub tabs: Option<LentTabs>,
    pub status: Option<String>,
    pub title: Option<String>,
    pub errors: Vec<String>,
    pub asked: Option<Asked>,
    pub view_size: Option<[u32; 2]>,
    pub choices: Option<Choices>,
    /// Keys with their modifiers, in Golly's words.
    pub presses: Vec<[String; 2]>,
    pub clipboard: Option<String>,
}

#[derive(Default)]
pub(super) struct Mail {
    pub from_script: FromScript,
    pub is_listening: bool,
    pub glance: Glance,
    pub choices: Option<Choices>,
    pub events: VecDeque<String>,
    pub wanted_tab: Option<TabId>,
    pub answer: Option<Option<String>>,
    /// No frame will look again.
    pub is_closed: bool,
}

#[derive(Clone, Default)]
pub(super) struct Exchange(Arc<(Mutex<Mail>, Condvar)>);

impl Exchange {
    /// Wakes the script afterwards, if it is waiting.
    pub fn with<T>(&self, work: impl FnOnce(&mut Mail) -> T) -> T {
        let result = work(&mut self.0.0.lock());
        self.0.1.notify_all();
        result
    }

    fn wait_for_answer(&self, asked: Asked) -> Option<String> {
        let mut mail = self.0.0.lock();
        (mail.from_script.asked, mail.answer) = (Some(asked), None);
        self.0.1.wait_while(&mut mail, |mail| mail.answer.is_none() && !mail.is_closed);
        mail.answer.take().flatten()
    }
}

impl Host for Exchange {
    fn tell(&mut self, message: Message) {
        self.with(|Mail { from_script, .. }| match message {
            Message::Status(text) => from_script.status = Some(text),
            Message::Title(text) => from_script.title = Some(text),
            Message::Error(text) if from_script.errors.len() < MAX_WAITING => {
                from_script.errors.push(text)
            }
            Message::Error(_) => {}
        });
    }

    fn ask(&mut self, question: &Question) -> Result<Option<String>, String> {
        Ok(self.wait_for_answer(Asked::Question(question.clone())))
    }

    fn has_display(&self) -> bool {
        true
    }

    fn present(&mut self, tabs: LentTabs) {
        let mut mail = self.0.0.lock();
        self.0.1.wait_while_for(&mut mail, |mail| mail.from_script.tabs.is_some(), LONGEST_UPDATE);
        mail.from_script.tabs = Some(tabs);
    }

    fn glance(&mut self) -> Glance {
        self.with(|mail| mail.glance.clone())
    }

    fn resize_view(&mut self, size: [u32; 2]) {
        self.with(|mail| {
            (mail.from_script.view_size, mail.glance.view_size) = (Some(size), Some(size))
        });
    }

    fn share(&mut self, preferences: &mut Preferences, is_set: bool) {
        let Preferences { drawing_state, shows_grid, cursor, .. } = *preferences;
        self.with(|mail| match mail.choices {
            _ if is_set => {
                mail.choices = Some(Choices { drawing_state, shows_grid, cursor });
                mail.from_script.choices = mail.choices;
            }
            Some(choices) => {
                (preferences.drawing_state, preferences.cursor) =
                    (choices.drawing_state, choices.cursor);
                preferences.shows_grid = choices.shows_grid;
            }
            None => {}
        });
    }

    fn listen(&mut self, is_on: bool) {
        self.with(|mail| mail.is_listening = is_on);
    }

    fn next_event(&mut self) -> Option<String> {
        self.with(|mail| mail.events.pop_front())
    }

    fn wanted_tab(&mut self) -> Option<TabId> {
        self.with(|mail| mail.wanted_tab.take())
    }

    fn press(&mut self, key: &str, modifiers: &str) {
        self.with(|Mail { from_script: FromScript { presses, .. }, .. }| {
            presses.extend((presses.len() < MAX_WAITING).then(|| [key.into(), modifiers.into()]))
        });
    }

    fn read_clipboard(&mut self) -> Option<String> {
        self.wait_for_answer(Asked::Clipboard)
    }

    fn write_clipboard(&mut self, text: &str) {
        self.with(|mail| mail.from_script.clipboard = Some(text.into()));
    }
}
