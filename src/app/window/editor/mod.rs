//! Editing by hand: the tools, the selection and the floating copy.

mod brush;
mod clipboard;
mod clipping;
mod floating;
mod piece;
mod preview;
mod selected;
mod stamps;
mod tabs;
mod tools;

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    path::PathBuf,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use clipboard::Clipboard;
pub(super) use clipboard::OwnClipboard;
use clipping::Clipping;
use piece::Adjustment;
pub(super) use preview::{Ghost, Preview};
pub(super) use selected::SelectedCells;
use stamps::StampFolder;
use tools::Gesture;
pub(super) use tools::Tool;
pub(super) use {
    brush::{Brush, Mirror},
    floating::{Floating, Kind},
};

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    camera::View,
    command::Command,
    escape::Dismiss,
    link::PageAddress,
    notices::Notices,
    pointer::Pointer,
    settings::Settings,
};
use crate::{
    app::{
        simulation::{Board, Edit, PasteMode, Request, Simulation, SimulationEvent, TabId},
        task::Task,
    },
    engine::{Pattern, Point, Rect as CellRect},
    platform::IS_BROWSER,
    rule::Symmetry,
    source::Source,
};

pub(super) fn plugin(stamp_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(StampFolder(stamp_folder.clone()));
        app.init_resource::<Editor>()
            .init_resource::<Preview>()
            .init_resource::<SelectedCells>()
            .init_resource::<OwnClipboard>();
        app.report_activity(|editor: &Editor| Activity::Working.when(editor.is_busy()));
        app.report_activity(|preview: &Preview| Activity::Working.when(preview.is_busy()));
        app.report_activity(|selected: &SelectedCells| Activity::Working.when(selected.is_busy()));
        app.add_message::<BoardCommand>();
        app.add_systems(Update, edit.in_set(Phase::Edit));
        app.add_systems(Update, (preview::update, selected::count).in_set(Phase::Preview));
    }
}

/// A command to save or close, with the board as the actions before it left it.
#[derive(Message)]
pub(super) struct BoardCommand {
    pub command: Command,
    pub tab: TabId,
    pub board: Board,
}

#[derive(Resource, Default)]
pub(super) struct Editor {
    pub tool: Tool,
    pub brush: Brush,
    pub selection: Option<CellRect>,
    /// In a challenge, the only places where cells may be put.
    pub zones: Option<Vec<CellRect>>,
    pub floating: Option<Floating>,
    /// In a lesson, a floating piece that comes near this cell jumps to it.
    pub snap_to: Option<Point>,
    pub paste_mode: PasteMode,
    /// The arrow keys move a piece, and not the view.
    pub takes_arrows: bool,
    adjustment: Option<Adjustment>,
    tabs: tabs::TabState,
    gesture: Option<Gesture>,
    strokes: u64,
    task: Option<Task<TaskOutput>>,
    /// Actions wait here for the task, so that they take effect in the order given.
    backlog: VecDeque<UserAction>,
}

/// What the editor's task gives.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum TaskOutput {
    Floating(Floating),
    /// For the clipboard, with the rectangle to clear once it is there.
    Clipping(Clipping, Option<CellRect>),
    /// A file for a slot of the hotbar.
    Stamp(usize, PathBuf),
    /// With the board that it was worked out for.
    Adjustment(Adjustment, Pattern),
    Edit(Edit),
    Selection(CellRect),
}

#[derive(SystemParam)]
struct EditContext<'w> {
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
    settings: ResMut<'w, Settings>,
    stamp_folder: Res<'w, StampFolder>,
    notices: ResMut<'w, Notices>,
    clipboard: Clipboard<'w>,
    address: Option<Res<'w, PageAddress>>,
    requests: MessageWriter<'w, Request>,
    board_commands: MessageWriter<'w, BoardCommand>,
}

impl EditContext<'_> {
    fn edit(&mut self, edit: Edit) {
        self.requests.write(Request::Edit(edit));
    }

    fn toggle_history(&mut self) {
        let rule = self.simulation.board().pattern.rule();
        match if rule.is_annotated() { rule.unmarked() } else { rule.with_history() } {
            Some(rule) => self.edit(Edit::SetRule(rule)),
            None => self.notices.tell("Only a rule of two states can keep a history"),
        }
    }
}

fn edit(
    mut actions: MessageReader<UserAction>,
    mut events: MessageReader<SimulationEvent>,
    mut dismissals: MessageReader<Dismiss>,
    pointer: Res<Pointer>,
    mut editor: ResMut<Editor>,
    mut context: EditContext,
) {
    editor.note_tab(&context.simulation);
    for event in events.read() {
        match event {
            SimulationEvent::Loaded { .. } => editor.selection = None,
            SimulationEvent::Recalled => editor.follow_recall(context.simulation.board()),
            _ => {}
        }
    }
    // With two states there is no palette to show that the brush draws anything else.
    let states = context.simulation.board().pattern.rule().states();
    if states == 2 || u16::from(editor.brush.state) >= states {
        editor.brush.state = 1;
    }
    for action in actions.read() {
        match (action, editor.backlog.back_mut()) {
            (UserAction::Pan(_) | UserAction::Zoom { .. } | UserAction::Open(_), _) => {}
            // A held key must not pile up moves that go on after it is let go.
            (UserAction::MovePiece(more), Some(UserAction::MovePiece(offset))) => {
                *offset = &*offset + more
            }
            _ => editor.backlog.push_back(action.clone()),
        }
    }
    dismissals.read().for_each(|&dismissal| editor.dismiss(dismissal));
    let mut is_settled = context.simulation.is_settled();
    while !editor.tabs.is_changing {
        match Task::finish(&mut editor.task) {
            Some(Ok(output)) => {
                editor.receive(output, &mut context);
                is_settled = false;
            }
            Some(Err(error)) => context.notices.complain(error.message),
            None if editor.task.is_some() => break,
            None => {}
        }
        let has_selected_piece = editor.selection.is_some() && !editor.is_floating();
        let is_ready =
            |action: &mut UserAction| is_settled || !reads_board(action, has_selected_piece);
        let Some(action) = editor.backlog.pop_front_if(is_ready) else {
            break;
        };
        is_settled = false;
        match action {
            UserAction::Command(command) => editor.handle_commands(command, &mut context),
            UserAction::Slot(slot) => editor.toggle_slot(slot, &context),
            UserAction::KeepInSlot(slot) => editor.keep_in_slot(slot, &mut context),
            UserAction::Float(source) => editor.float(source, Kind::Paste, &context),
            UserAction::Drop(Some(cell)) => editor.drop_floating(cell, &mut context),
            UserAction::Drop(None) => editor.floating = None,
            UserAction::MovePiece(offset) => editor.move_piece(&offset, &context),
            UserAction::Tab(request) => editor.pass_on(Request::Tab(request), &mut context),
            pointing => editor.point(pointing, &mut context),
        }
    }
    if editor.gesture.is_none() {
        let mirror = editor.brush.mirror;
        editor.set_mirror(mirror, &context.view);
    }
    if editor.backlog.is_empty()
        && let Some(position) = pointer.on_board()
    {
        editor.move_floating(context.view.cell_at(position));
    }
    editor.takes_arrows = editor.is_floating()
        || editor.task.is_some()
        || (editor.selection.is_some() && !context.simulation.clock().is_running);
}

/// If so, the edits before it must have reached the board.
fn reads_board(action: &UserAction, has_selected_piece: bool) -> bool {
    use self::Command::*;
    match action {
        UserAction::MovePiece(_) | UserAction::Command(AdvancePiece | RewindPiece) => {
            has_selected_piece
        }
        UserAction::Command(command) => {
            matches!(
                command,
                Cut | Copy
                    | CopyLink
                    | SelectAll
                    | Shrink
                    | AdvanceOutside
                    | Save
                    | SaveAs
                    | CloseTab
            )
        }
        other => matches!(other, UserAction::KeepInSlot(_)),
    }
}

impl Editor {
    /// Whether there is a piece in hand or a drawing under way, or one is being fetched.
    pub fn holds_something(&self) -> bool {
        // In a challenge the stamp is the only tool.
        (self.is_floating() && self.zones.is_none())
            || self.task.is_some()
            || self.sketch().is_some()
    }

    /// The mirrors pass through the middle of the view, and stay there while it is in sight.
    pub fn set_mirror(&mut self, mirror: Mirror, view: &View) {
        if self.brush.mirror == Mirror::Off || !view.visible_cells().contains(&self.brush.axis) {
            self.brush.axis = view.cell_at(view.area.center());
        }
        self.brush.mirror = mirror;
    }

    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some() || !self.backlog.is_empty() || self.tabs.is_changing
    }

    fn dismiss(&mut self, dismissal: Dismiss) {
        match dismissal {
            Dismiss::Held => (self.floating, self.task, self.gesture) = (None, None, None),
            Dismiss::Selection => self.selection = None,
            Dismiss::Work => {}
            _ => return,
        }
        self.backlog.clear();
    }

    fn receive(&mut self, output: TaskOutput, context: &mut EditContext) {
        match output {
            TaskOutput::Floating(floating) => self.floating = Some(floating),
            TaskOutput::Adjustment(adjustment, old) => self.take_up(adjustment, old, context),
            TaskOutput::Edit(edit) => context.edit(edit),
            TaskOutput::Selection(rect) => self.selection = Some(rect),
            TaskOutput::Stamp(slot, path) => {
                context.settings.set_stamp(slot, &Source::File(path));
                context.notices.tell(format!("Kept as stamp {}", slot + 1));
            }
            TaskOutput::Clipping(clipping, cut) => {
                match (clipping.is_shared, &cut) {
                    (false, _) => context.notices.complain(
                        "This is over the clipboard's limit of 16 MB, so only this window can paste it. For another program, save it as a file",
                    ),
                    (true, Some(_)) => context.notices.tell("Cut to the clipboard"),
                    (true, None) => context.notices.tell("Copied to the clipboard"),
                }
                context.clipboard.set(clipping);
                if let Some(rect) = cut {
                    context.edit(Edit::DeleteInside(rect));
                }
            }
        }
    }

    fn handle_commands(&mut self, command: Command, context: &mut EditContext) {
        match command {
            Command::RotateRight => self.turn(Symmetry::CLOCKWISE, context),
            Command::RotateLeft => self.turn(Symmetry::ANTICLOCKWISE, context),
            Command::FlipX => self.turn(Symmetry::FLIP_X, context),
            Command::FlipY => self.turn(Symmetry::FLIP_Y, context),
            Command::SelectAll => {
                (self.selection, self.tool) =
                    (context.simulation.board().bounds.clone(), Tool::Select)
            }
            // The page is asked for the text, which then comes as an action of its own.
            Command::Paste | Command::OpenClipboard if IS_BROWSER => {}
            Command::Paste => self.float(context.clipboard.source(), Kind::Paste, context),
            Command::NextPasteMode => {
                self.paste_mode = match self.paste_mode {
                    PasteMode::Or => PasteMode::Xor,
                    PasteMode::Xor => PasteMode::Copy,
                    PasteMode::Copy => PasteMode::Or,
                };
                if !self.is_floating() {
                    context.notices.tell(format!("Paste mode: {:?}", self.paste_mode));
                }
            }
            Command::AdvancePiece => self.phase_piece(1, context),
            Command::RewindPiece => self.phase_piece(-1, context),
            Command::AdvanceOutside => self.advance_outside(context),
            Command::Shrink => self.shrink_selection(context),
            Command::GhostTab => self.next_ghost(context),
            Command::Save | Command::SaveAs | Command::CloseTab => {
                let (tab, board) = (context.simulation.tab(), context.simulation.board().clone());
                context.board_commands.write(BoardCommand { command, tab, board });
            }
            Command::LargerBrush | Command::SmallerBrush => {
                self.brush.resize(command == Command::LargerBrush)
            }
            Command::Mirror => self.set_mirror(self.brush.mirror.next(), &context.view),
            Command::NextState | Command::PreviousState => {
                let states = context.simulation.board().pattern.rule().states();
                let step = if command == Command::NextState { 1 } else { states - 1 };
                self.brush.state = ((u16::from(self.brush.state) + step) % states) as u8;
            }
            Command::History => context.toggle_history(),
            Command::OpenClipboard => clipboard::open(context),
            Command::CopyLink => self.task = clipboard::copy_link(context),
            Command::RandomFill => self.fill_at_random(context),
            Command::Cut | Command::Copy => self.cut_or_copy(command == Command::Cut, context),
            Command::DeleteInside => self.delete(Edit::DeleteInside, context),
            Command::DeleteOutside => self.delete(Edit::DeleteOutside, context),
            _ => {
                if command == Command::Clear {
                    (self.selection, self.tool) = (None, Tool::Draw);
                }
                if let Some(tool) = Tool::chosen_by(command) {
                    self.tool = tool;
                    self.floating.take_if(|floating| matches!(floating.kind, Kind::Stamp(Some(_))));
                }
                // Passed on from here, so that an undo follows the edit that came before it.
                command.request().into_iter().for_each(|request| self.pass_on(request, context));
            }
        }
    }

    /// Fills the selection, or else a bounded grid, or else a patch in the middle of the view.
    fn fill_at_random(&self, context: &mut EditContext) {
        const MAX_FILLED_SIDE: u16 = 4096;
        let middle = context.view.cell_at(context.view.area.center());
        let patch = CellRect::spanning(middle.clone(), middle).grown(&24u8.into());
        let whole =
            context.simulation.board().pattern.rule().bounded_grid().and_then(|grid| grid.whole());
        let whole =
            whole.filter(|cells| cells.width().max(cells.height()) <= MAX_FILLED_SIDE.into());
        context.edit(Edit::RandomFill {
            rect: self.selection.clone().or(whole).unwrap_or(patch),
            density: f64::from(context.settings.fill_percent) / 100.0,
            state: self.brush.state.max(1),
            seed: RandomState::new().hash_one(web_time::SystemTime::now()),
        });
    }

    fn cut_or_copy(&mut self, is_cut: bool, context: &mut EditContext) {
        if let Some(rect) = self.require_selection(context) {
            self.task =
                Some(clipboard::copy(context.simulation.board().pattern.clone(), rect, is_cut));
        }
    }

    fn delete(&self, edit: fn(CellRect) -> Edit, context: &mut EditContext) {
        if let Some(rect) = self.require_selection(context) {
            context.edit(edit(rect));
        }
    }

    /// Says how to make a selection, if there is none.
    fn require_selection(&self, context: &mut EditContext) -> Option<CellRect> {
        if self.selection.is_none() {
            context.notices.tell(format!(
                "Select some cells first: F4 and drag, or {}",
                Command::SelectAll.key()
            ));
        }
        self.selection.clone()
    }

    fn turn(&mut self, symmetry: Symmetry, context: &mut EditContext) {
        if let Some(floating) =
            self.floating.clone().filter(|floating| floating.kind != Kind::Lifted)
        {
            self.task =
                Some(Task::spawn(move |_| Ok(TaskOutput::Floating(floating.turned(symmetry)?))));
        } else if let Some(rect) = self.require_selection(context) {
            self.selection = Some(Edit::turned_rect(&rect, symmetry));
            context.edit(Edit::Transform(rect, symmetry));
        }
    }
}
