//! Saving. It never drops what a file held, or what the board has, unless the user has agreed.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Board, Event, Outcome, Task, TaskError, Workspace, queue::Tickets};
use crate::{
    format::Format,
    platform::{Stamp, files},
};

/// How long an exit waits for a save.
const EXIT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub(crate) enum SaveRequest {
    /// The board on show, to its own file.
    ToOwnFile,
    /// The board on show, under a name that is still to be asked for.
    ToNewFile,
    /// To a file that the user has just chosen, and has agreed to replace.
    To(Box<Board>, PathBuf),
    /// Whatever is lost by it.
    Regardless(Box<Board>, PathBuf),
}

pub(super) struct Save {
    path: PathBuf,
    board: Board,
    /// The task gives warnings, and the stamp of the new file.
    task: Task<(Vec<String>, Option<Stamp>)>,
    tickets: Tickets,
}

/// What a file of this name could not hold.
fn losses_in_format(board: &Board, path: &Path) -> Vec<String> {
    let format = Format::of_path(path);
    format.map_or_else(Vec::new, |format| board.document().losses(format))
}

impl Workspace {
    pub fn is_saving(&self) -> bool {
        !self.saves.is_empty()
    }

    pub(super) fn save(&mut self, request: SaveRequest) {
        let shown = Box::new(self.board().clone());
        let own_file = shown.file().filter(|path| Format::of_path(path).is_some());
        let (board, path, losses) = match (request, own_file) {
            (SaveRequest::ToNewFile, _) | (SaveRequest::ToOwnFile, None) => {
                return self.tell(Event::NameNeeded(shown));
            }
            (SaveRequest::ToOwnFile, Some(path)) => {
                // A save that is under way is about to replace the file anyway.
                let is_being_replaced = self
                    .saves
                    .iter()
                    .any(|save| save.path == path && save.board.generation() == shown.generation());
                let held = if is_being_replaced { Vec::new() } else { shown.losses_from_file() };
                let held = held.into_iter().map(|loss| format!("the file would lose {loss}"));
                let losses = held.chain(losses_in_format(&shown, &path)).collect();
                (shown, path, losses)
            }
            (SaveRequest::To(board, path), _) => {
                let losses = losses_in_format(&board, &path);
                (board, path, losses)
            }
            (SaveRequest::Regardless(board, path), _) => (board, path, Vec::new()),
        };
        match losses.is_empty() {
            true => self.start_saving(*board, path),
            false => self.tell(Event::SaveQuestioned { board, path, losses }),
        }
    }

    fn start_saving(&mut self, board: Board, path: PathBuf) {
        let (document, target) = (board.document(), path.clone());
        let mut tickets = std::mem::take(&mut self.queue.in_hand);
        // Of two saves to one file, the later must be the one that stays.
        let earlier = self.saves.extract_if(.., |save| save.path == path).last().map(|save| {
            tickets.extend(save.tickets);
            save.task
        });
        let task = Task::spawn(move |_| {
            earlier.map(|earlier| earlier.wait(Duration::MAX));
            let warnings =
                document.save(&target).map_err(|error| TaskError::writing(&target, &error))?;
            Ok((warnings, files::stamp(&target)))
        });
        self.saves.push(Save { path, board, task, tickets });
    }

    pub(super) fn finish_saves(&mut self) {
        for save in std::mem::take(&mut self.saves) {
            let Some(outcome) = save.task.wait(save.task.grace()) else {
                self.saves.push(save);
                continue;
            };
            let Save { path, board, tickets, .. } = save;
            let (event, outcome) = match outcome {
                Ok((warnings, stamp)) => {
                    board.note_saved(&path, stamp, losses_in_format(&board, &path).is_empty());
                    let generation = (!board.is_at_origin()).then(|| board.generation().clone());
                    (Event::Saved { path, generation, warnings }, Outcome::Done)
                }
                Err(error) => (Event::Failed(error.message), Outcome::Failed),
            };
            self.tell(event);
            self.reply(tickets, outcome);
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.saves.iter().for_each(|save| _ = save.task.wait(EXIT_TIMEOUT));
    }
}
