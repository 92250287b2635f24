//! Editing by hand: the tools, the selection and the piece that floats under the pointer.

mod brush;
mod clipping;
mod floating;
mod piece;
mod placing;
mod selection;
mod tools;

use std::{path::PathBuf, sync::Arc};

pub(super) use clipping::Clipping;
pub(crate) use clipping::MAX_SHARED_BYTES;
pub(super) use piece::Adjustment;
use tools::Gesture;
pub(crate) use {
    brush::{Brush, Mirror},
    floating::{Floating, PieceKind},
    tools::Tool,
};

use super::{
    Assembler, Assembly, Edit, Event, Outcome, PasteMode, Request, Task, TaskError, Workspace,
    queue::Tickets,
};
use crate::{
    engine::{Control, Pattern, Point, Rect, SoupSymmetry},
    format::Notes,
    rule::{Rule, Symmetry},
    source::Source,
    source::link::LinkTarget,
};

#[derive(Clone, Debug)]
pub(crate) enum EditorRequest {
    Choose(Tool),
    /// Larger, or smaller.
    ResizeBrush(bool),
    /// Forwards, or backwards.
    CycleState(bool),
    CycleMirror,
    CyclePasteMode,
    /// The tool's button goes down on a cell.
    Press(Point),
    Drag(Vec<Point>),
    Release,
    /// Ends a stroke or a drag as if it had never begun.
    Abandon,
    /// Takes a part from an assembler's tray, or puts it back.
    Take(usize),
    /// These two change what an assembler has placed, and what it places that among.
    SetAssembly(Assembly),
    SetScene(Box<Pattern>),
    /// Hangs a pattern from the pointer. A rule file gives the board its rule.
    Float(Source, PieceKind),
    /// Takes up the stamp of a slot, or puts it away.
    ToggleStamp(usize, Source),
    /// Saves the floating piece, or else the selection, for a slot.
    KeepAsStamp(usize, PathBuf),
    /// Drops the floating piece on a cell, or with none lets it go.
    Drop(Option<Point>),
    /// These act on the floating piece, or else on the selected cells.
    MovePiece(Point),
    Phase(i64),
    Turn(Symmetry),
    AdvanceOutside,
    Select(Option<Rect>),
    SelectAll,
    Shrink,
    DeleteInside,
    DeleteOutside,
    /// At this density.
    FillAtRandom(f64, SoupSymmetry),
    ToggleHistory,
    Cut,
    Copy,
    CopyText(Arc<str>),
    /// Copies a link to a page, with the middle cell and the zoom of a view.
    CopyLink(LinkTarget, Point, f64),
    /// The board as RLE, with these notes.
    CopyPost(Box<Notes>),
    Paste,
    OpenClipboard,
}

#[derive(Default)]
pub(crate) struct Editor {
    pub tool: Tool,
    pub brush: Brush,
    pub floating: Option<Floating>,
    pub paste_mode: PasteMode,
    /// The cell in the middle of the front-end's view, where a new piece appears.
    pub middle: Point,
    /// In a puzzle, this takes the place of all the tools.
    pub assembler: Option<Assembler>,
    /// In a lesson, a floating piece that comes near this cell jumps to it.
    pub(super) snap_to: Option<Point>,
    gesture: Option<Gesture>,
    strokes: u64,
    fetch: Option<Fetch>,
}

/// Work on a piece, which later requests wait for, and which leaves the board as it is.
struct Fetch {
    task: Task<Fetched>,
    tickets: Tickets,
    /// What is being read, if anything.
    source: Option<Source>,
}

#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Fetched {
    /// With the warnings of its file.
    Floating(Floating, Vec<String>),
    Rule(Rule),
    Puzzle(String),
    Script(Source),
    /// With the rectangle to clear once it is on the clipboard.
    Clipping(Clipping, Option<Rect>),
    Stamp(usize, PathBuf),
    Adjustment(Adjustment, Edit),
    Edit(Edit),
    Selection(Rect),
    /// What was pasted is better opened.
    Show(Source),
}

impl EditorRequest {
    /// If so, it waits for a step that was asked for before it.
    pub(super) fn reads_board(&self) -> bool {
        use EditorRequest::*;
        matches!(
            self,
            Cut | Copy
                | CopyLink(..)
                | CopyPost(_)
                | SelectAll
                | Shrink
                | AdvanceOutside
                | KeepAsStamp(..)
                | MovePiece(_)
                | Phase(_)
        )
    }
}

impl Editor {
    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    pub fn is_fetching(&self) -> bool {
        self.fetch.is_some()
    }

    /// The mirrors start in the middle of the view.
    pub fn set_mirror(&mut self, mirror: Mirror) {
        if self.brush.mirror == Mirror::Off {
            self.brush.axis = self.middle.clone();
        }
        self.brush.mirror = mirror;
    }

    /// With two states there is no palette to show that the brush draws anything else.
    pub(super) fn suit(&mut self, rule: &Rule) {
        if rule.states() == 2 || u16::from(self.brush.state) >= rule.states() {
            self.brush.state = 1;
        }
    }
}

impl Workspace {
    /// The tool, once the requests that are waiting have been carried out.
    pub fn coming_tool(&self) -> Tool {
        let chosen = self.queue.iter().rev().find_map(|request| match request {
            Request::Editor(EditorRequest::Choose(tool)) => Some(*tool),
            Request::Editor(EditorRequest::SelectAll) => Some(Tool::Select),
            Request::Clear => Some(Tool::Draw),
            _ => None,
        });
        chosen.unwrap_or(self.editor().tool)
    }

    /// Whether a piece is in hand, or has been asked for.
    pub fn has_piece(&self) -> bool {
        self.editor().is_floating() || self.is_fetching_piece()
    }

    fn is_fetching_piece(&self) -> bool {
        use EditorRequest::*;
        let asks = |request: &Request| {
            matches!(request, Request::Editor(Float(..) | ToggleStamp(..) | Paste))
        };
        self.loan.is_none() && (self.is_held_up() || self.queue.iter().any(asks))
    }

    /// Lets go of the piece in hand, or a drawing that has not reached the board. False if there
    /// is neither.
    pub fn let_go(&mut self) -> bool {
        let editor = self.editor();
        if !editor.is_floating() && editor.sketch().is_none() && !self.is_fetching_piece() {
            return self.empty_hand();
        }
        let editor = &mut self.desk.editor;
        (editor.floating, editor.gesture) = (None, None);
        let mut tickets = editor.fetch.take().map(|fetch| fetch.tickets).unwrap_or_default();
        tickets.extend(self.queue.remove(|request| matches!(request, Request::Editor(_))));
        self.reply(tickets, Outcome::Dropped);
        self.give_up_on_clipboard();
        true
    }

    pub(super) fn begin_editing(&mut self, request: EditorRequest) {
        if self.clock().is_running
            && matches!(request, EditorRequest::Press(_) | EditorRequest::Drop(Some(_)))
        {
            self.desk.interrupt_following();
        }
        let (editor, rule) = (&mut self.desk.editor, self.tabs.shown.board.pattern.rule());
        match request {
            EditorRequest::Choose(tool) => {
                editor.tool = tool;
                editor.floating.take_if(|piece| matches!(piece.kind, PieceKind::Stamp(Some(_))));
            }
            EditorRequest::ResizeBrush(is_larger) => editor.brush.resize(is_larger),
            EditorRequest::CycleState(is_forwards) => {
                let step = if is_forwards { 1 } else { rule.states() - 1 };
                editor.brush.state = ((u16::from(editor.brush.state) + step) % rule.states()) as u8;
                editor.suit(rule);
            }
            EditorRequest::CycleMirror => editor.set_mirror(editor.brush.mirror.next()),
            EditorRequest::CyclePasteMode => {
                editor.paste_mode = editor.paste_mode.next();
                let news =
                    (!editor.is_floating()).then(|| format!("Paste mode: {:?}", editor.paste_mode));
                self.events.extend(news.map(Event::Told));
            }
            EditorRequest::ToggleHistory => {
                match if rule.is_annotated() { rule.unmarked() } else { rule.with_history() } {
                    Some(rule) => self.edit(Edit::SetRule(rule)),
                    None => self.say("Only a rule of two states can keep a history"),
                }
            }
            EditorRequest::Press(cell) => self.press(cell),
            EditorRequest::Drag(cells) => self.drag(cells),
            EditorRequest::Release => self.release(),
            EditorRequest::Abandon => self.abandon(),
            EditorRequest::Take(_) | EditorRequest::SetAssembly(_) | EditorRequest::SetScene(_) => {
            }
            EditorRequest::Float(source, kind) => self.float(source, kind),
            EditorRequest::ToggleStamp(slot, source) => self.toggle_stamp(slot, source),
            EditorRequest::KeepAsStamp(slot, path) => self.keep_as_stamp(slot, path),
            EditorRequest::Drop(Some(cell)) => self.drop_floating(cell),
            EditorRequest::Drop(None) => editor.floating = None,
            EditorRequest::MovePiece(offset) => self.move_piece(&offset),
            EditorRequest::Phase(generations) => self.phase_piece(generations),
            EditorRequest::Turn(symmetry) => self.turn(symmetry),
            EditorRequest::AdvanceOutside => self.advance_outside(),
            EditorRequest::Select(rect) => self.tabs.shown.selection = rect,
            EditorRequest::SelectAll => {
                let tab = &mut self.tabs.shown;
                (tab.selection, editor.tool) = (tab.board.bounds.clone(), Tool::Select);
            }
            EditorRequest::Shrink => self.shrink_selection(),
            EditorRequest::DeleteInside => self.delete(Edit::DeleteInside),
            EditorRequest::DeleteOutside => self.delete(Edit::DeleteOutside),
            EditorRequest::FillAtRandom(density, symmetry) => {
                self.fill_at_random(density, symmetry)
            }
            EditorRequest::Cut => self.copy(true),
            EditorRequest::Copy => self.copy(false),
            EditorRequest::CopyLink(target, middle, zoom) => self.copy_link(target, middle, zoom),
            EditorRequest::CopyPost(notes) => self.copy_post(*notes),
            EditorRequest::CopyText(text) => {
                self.put_on_clipboard(Clipping::of_short_text(&text), None)
            }
            EditorRequest::Paste => self.read_clipboard(false),
            EditorRequest::OpenClipboard => self.read_clipboard(true),
        }
    }

    /// True if a fetch has just ended.
    pub(super) fn finish_fetching(&mut self) -> bool {
        let fetch = &mut self.desk.editor.fetch;
        let Some(outcome) = fetch.as_ref().and_then(|fetch| fetch.task.wait(fetch.task.grace()))
        else {
            return false;
        };
        let Some(Fetch { tickets, source, .. }) = fetch.take() else { return false };
        self.queue.in_hand = tickets;
        match (outcome, source) {
            (Ok(Fetched::Floating(piece, warnings)), _) => {
                self.desk.editor.floating = Some(piece);
                self.events.extend(warnings.into_iter().map(Event::Warned));
            }
            (Ok(Fetched::Rule(rule)), _) => self.install_rule(&rule),
            (Ok(Fetched::Puzzle(text)), _) => self.tell(Event::PuzzleOpened(text)),
            (Ok(Fetched::Script(source)), _) => self.tell(Event::ScriptOpened(source)),
            (Ok(Fetched::Clipping(clipping, cut)), _) => self.put_on_clipboard(clipping, cut),
            (Ok(Fetched::Stamp(slot, path)), _) => self.tell(Event::StampKept { slot, path }),
            (Ok(Fetched::Adjustment(adjustment, edit)), _) => {
                self.tabs.shown.take_up(adjustment);
                self.edit(edit);
            }
            (Ok(Fetched::Show(source)), _) => self.queue.continue_with(Request::Load(source)),
            (Ok(Fetched::Edit(edit)), _) => self.edit(edit),
            (Ok(Fetched::Selection(rect)), _) => self.tabs.shown.selection = Some(rect),
            (Err(error), Some(source)) => self.fail_to_open(&source, true, error),
            (Err(error), None) => self.fail(error.message),
        }
        self.reply_in_hand(Outcome::Done);
        true
    }

    fn fetch(
        &mut self,
        work: impl FnOnce(&Control) -> Result<Fetched, TaskError> + Send + 'static,
    ) {
        let tickets = std::mem::take(&mut self.queue.in_hand);
        self.desk.editor.fetch = Some(Fetch { task: Task::spawn(work), tickets, source: None });
    }

    fn edit(&mut self, edit: Edit) {
        self.queue.continue_with(edit.into());
    }

    fn say(&mut self, news: impl Into<String>) {
        self.tell(Event::Told(news.into()));
    }
}
