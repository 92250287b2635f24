//! What a script needs of a front-end.

use std::path::PathBuf;

use super::Preferences;
use crate::{
    engine::Point,
    workspace::{Bookmark, LentTabs, TabId},
};

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Message {
    Status(String),
    Error(String),
    Title(String),
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Question {
    Text {
        title: String,
        prompt: String,
        initial: String,
    },
    /// Any answer lets the script go on.
    Note {
        text: String,
        is_warning: bool,
        can_cancel: bool,
    },
    /// The first label is the default.
    Choice {
        question: String,
        detail: String,
        labels: Vec<String>,
    },
    File {
        title: String,
        folder: PathBuf,
        wanted: FileWanted,
    },
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum FileWanted {
    Existing,
    Folder,
    /// With a suggestion.
    New(String),
}

/// What the user is looking at.
#[derive(Clone, Default)]
pub(crate) struct Glance {
    /// In pixels.
    pub view_size: Option<[u32; 2]>,
    /// A tab's view, and how many of the script's moves it follows.
    pub view: Option<(TabId, Bookmark, u64)>,
    pub pointer: Option<Point>,
}

/// The defaults suit a front-end with no display.
pub(crate) trait Host {
    fn tell(&mut self, message: Message);

    /// `None` if the user cancels, and an error if the answer is not one that the question allows.
    fn ask(&mut self, question: &Question) -> Result<Option<String>, String>;

    fn has_display(&self) -> bool {
        false
    }

    fn present(&mut self, _: LentTabs) {}

    fn glance(&mut self) -> Glance {
        Glance::default()
    }

    fn resize_view(&mut self, _: [u32; 2]) {}

    /// Takes over the options that the script has set, or without `is_set` gives it the user's.
    fn share(&mut self, _: &mut Preferences, _is_set: bool) {}

    /// Whether keys and clicks are kept for the script.
    fn listen(&mut self, _: bool) {}

    /// In Golly's words.
    fn next_event(&mut self) -> Option<String> {
        None
    }

    /// A tab that the user has asked to see.
    fn wanted_tab(&mut self) -> Option<TabId> {
        None
    }

    /// Does what the key would do if no script were listening. Both are in Golly's words.
    fn press(&mut self, _key: &str, _modifiers: &str) {}

    fn read_clipboard(&mut self) -> Option<String> {
        None
    }

    fn write_clipboard(&mut self, _: &str) {}
}
