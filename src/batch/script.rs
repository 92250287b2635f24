//! `hashlife script`: a Lua script, with no display.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::Duration,
};

use super::{Failure, printable};
use crate::{
    engine::{Control, Rect},
    format::Document,
    script::{Ending, Finished, Host, Message, Preferences, Program, Question, Running},
    workspace::{EditorRequest, Request, Workspace},
};

const POLL: Duration = Duration::from_millis(50);

pub(crate) struct Script {
    pub program: Program,
    pub preferences: Preferences,
    pub answers: Vec<String>,
    pub rule_folders: Vec<PathBuf>,
    pub selection: Option<Rect>,
}

impl Script {
    /// Gives the board that the script leaves. `file` is where the document came from.
    pub fn execute(
        self,
        document: Document,
        file: Option<&std::path::Path>,
        interrupt: &Control,
    ) -> Result<Document, Failure> {
        let mut workspace = Workspace::new(document, file, Duration::ZERO, 1u8.into());
        workspace.rule_folders = self.rule_folders;
        workspace.send(EditorRequest::Select(self.selection));
        workspace.send(Request::Lend);
        while workspace.lent_tabs().is_none() {
            workspace.update();
        }
        let terminal = Terminal { answers: self.answers.into(), last_status: String::new() };
        let mut running =
            Running::start(self.program, &workspace, self.preferences.clone(), terminal)
                .ok_or_else(|| Failure::new("the script could not be started"))?;
        // Only the script holds the board, so that cells which it has replaced can be collected.
        drop(workspace);
        let Finished { ending, left } = loop {
            if interrupt.is_cancelled() && !running.is_stopping() {
                running.stop();
            }
            if let Some(finished) = running.wait(POLL, POLL) {
                break finished;
            }
        };
        match (ending, left) {
            (Ending::Done, Some((tabs, _))) if !interrupt.is_cancelled() => {
                Ok(tabs.tabs[tabs.current].board.document())
            }
            (Ending::Refused(message) | Ending::Failed(message), _) => {
                let mut lines =
                    message.lines().map(|line| line.trim_start_matches('\t').to_owned());
                Err(Failure::Lines(lines.next().unwrap_or_default(), lines.collect()))
            }
            (Ending::Status(status), _) => Err(Failure::Status(status)),
            (Ending::Done | Ending::Stopped, _) => Err(Failure::Interrupted),
        }
    }
}

struct Terminal {
    answers: VecDeque<String>,
    /// A loop may show the same words a million times.
    last_status: String,
}

fn say(text: &str) {
    let lines = String::from_iter(text.lines().map(|it| printable(&it.replace('\t', " ")) + "\n"));
    let _ = io::stderr().write_all(lines.as_bytes());
}

impl Terminal {
    /// `None` at the end of the input, and `default` if there is nobody to ask.
    fn answer(&mut self, prompt: &str, default: &str) -> Option<String> {
        if let Some(answer) = self.answers.pop_front() {
            return Some(answer);
        }
        say(prompt);
        if !io::stdin().is_terminal() {
            say(&format!("(no --answer is left, so this takes {default:?})"));
            return Some(default.into());
        }
        let _ = write!(io::stderr(), "[{}] ", printable(default));
        let line = io::stdin().lines().next()?.ok()?;
        Some(if line.is_empty() { default.into() } else { line })
    }
}

impl Host for Terminal {
    fn tell(&mut self, message: Message) {
        match message {
            Message::Status(text) if text != self.last_status => {
                say(text.trim());
                self.last_status = text;
            }
            Message::Error(text) => say(text.trim()),
            Message::Status(_) | Message::Title(_) => {}
        }
    }

    fn ask(&mut self, question: &Question) -> Result<Option<String>, String> {
        Ok(match question {
            Question::Note { text, .. } => {
                say(text);
                Some(String::new())
            }
            Question::Text { prompt, initial, .. } => self.answer(prompt, initial),
            Question::Choice { question, detail, labels } => {
                let (first, all) = (labels.first().map_or("", String::as_str), labels.join(", "));
                let Some(answer) = self.answer(&format!("{question}\n{detail}\n({all})"), first)
                else {
                    return Ok(None);
                };
                let chosen = labels.iter().find(|label| label.eq_ignore_ascii_case(answer.trim()));
                Some(
                    chosen
                        .ok_or_else(|| format!("the answer {answer:?} is not one of {all}"))?
                        .clone(),
                )
            }
            // No file is written over unasked, so the default is to cancel.
            Question::File { title, .. } => {
                let path = self.answer(title, "").and_then(|path| std::path::absolute(path).ok());
                path.map(|path| path.to_string_lossy().into())
            }
        })
    }
}
