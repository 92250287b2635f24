//! The workspace with no front-end, driven by requests alone.

mod editing;
mod rules;
mod running;
mod saving;
mod tabs;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use super::*;
use crate::{
    engine::{
        Point, Rect,
        tests::{cells_of, naive::Cells, universe},
    },
    source::Source,
};

const FRAME: Duration = Duration::from_millis(20);

struct Rig {
    workspace: Workspace,
    /// All but the replies.
    heard: Vec<Event>,
    replies: Vec<(Ticket, Outcome)>,
}

impl Rig {
    fn new(document: Document) -> Self {
        let workspace = Workspace::new(document, None, FRAME, 1u8.into());
        Self { workspace, heard: Vec::new(), replies: Vec::new() }
    }

    fn of(name: &str) -> Self {
        Self::new(Document::from_library(&universe(), name).unwrap())
    }

    /// The limit only keeps a failure from hanging.
    fn update_until(&mut self, is_done: impl Fn(&Workspace) -> bool) {
        let start = Instant::now();
        loop {
            self.workspace.pass_time(FRAME, true);
            for event in self.workspace.update() {
                match event {
                    Event::Replied(ticket, outcome) => self.replies.push((ticket, outcome)),
                    event => self.heard.push(event),
                }
            }
            if is_done(&self.workspace) {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// Sends requests, waits for them and for any run, and gives the generation and population.
    fn ask(&mut self, requests: impl IntoIterator<Item = impl Into<Request>>) -> (u128, u128) {
        self.heard.clear();
        requests.into_iter().for_each(|request| _ = self.workspace.send(request));
        self.update_until(|workspace| {
            workspace.is_settled() && !workspace.clock().is_running && !workspace.is_saving()
        });
        let board = self.workspace.board();
        (board.generation().try_into().unwrap(), (&board.population).try_into().unwrap())
    }

    fn open(&mut self, path: &Path) -> (u128, u128) {
        self.ask([Request::Load(Source::File(path.into()))])
    }

    /// With the present tool.
    fn click(&mut self, x: i64, y: i64) -> (u128, u128) {
        self.ask([EditorRequest::Press(Point::new(x, y)), EditorRequest::Release])
    }

    fn cells(&self) -> Cells {
        cells_of(&self.workspace.board().pattern)
    }

    /// The population of each, with a star if it is unsaved and brackets if it is on show.
    fn tabs(&self) -> String {
        let tabs = self.workspace.tabs().into_iter().map(|Tab { id, board, .. }| {
            let text = format!("{}{}", board.population, if board.is_unsaved() { "*" } else { "" });
            if *id == self.workspace.tab().id { format!("[{text}]") } else { text }
        });
        Vec::from_iter(tabs).join(" ")
    }
}

fn rect(left: i64, top: i64, right: i64, bottom: i64) -> Rect {
    Rect::spanning(Point::new(left, top), Point::new(right, bottom))
}

fn text(text: &str) -> Source {
    Source::pasted(text.into())
}
