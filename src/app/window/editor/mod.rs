//! Editing by hand: the tools, the selection and the floating copy.

mod clipboard;
mod clipping;
mod floating;
mod preview;
mod tools;

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use clipboard::Clipboard;
use clipping::Clipping;
use floating::Floating;
pub(super) use preview::{Ghost, Preview};
use tools::Gesture;
pub(super) use tools::Tool;

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    camera::View,
    command::Command,
    notices::Notices,
    pointer::Pointer,
    settings::Settings,
};
use crate::{
    app::{
        simulation::{Edit, Request, Simulation, SimulationEvent},
        task::Task,
    },
    engine::Rect as CellRect,
    rule::Symmetry,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>().init_resource::<Preview>().init_resource::<clipboard::Fallback>();
    app.report_activity(|editor: &Editor| Activity::Working.when(editor.is_busy()));
    app.report_activity(|preview: &Preview| Activity::Working.when(preview.is_busy()));
    app.add_systems(Update, edit.in_set(Phase::Edit));
    app.add_systems(Update, preview::update.in_set(Phase::Preview));
}

#[derive(Resource, Default)]
pub(super) struct Editor {
    pub tool: Tool,
    pub selection: Option<CellRect>,
    floating: Option<Floating>,
    gesture: Option<Gesture>,
    strokes: u64,
    task: Option<Task<TaskOutput>>,
    /// Intents wait here for the task, so that they take effect in the order given.
    backlog: VecDeque<UserAction>,
}

/// What the editor's task gives.
enum TaskOutput {
    Floating(Floating),
    /// For the clipboard, with the rectangle to clear once it is there.
    Clipping(Clipping, Option<CellRect>),
}

#[derive(SystemParam)]
struct EditContext<'w> {
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
    settings: Res<'w, Settings>,
    notices: ResMut<'w, Notices>,
    clipboard: Clipboard<'w>,
    requests: MessageWriter<'w, Request>,
}

impl EditContext<'_> {
    fn edit(&mut self, edit: Edit) {
        self.requests.write(Request::Edit(edit));
    }
}

fn edit(
    mut actions: MessageReader<UserAction>,
    mut events: MessageReader<SimulationEvent>,
    pointer: Res<Pointer>,
    mut editor: ResMut<Editor>,
    mut context: EditContext,
) {
    if SimulationEvent::any_load(&mut events) {
        editor.selection = None;
    }
    for action in actions.read() {
        match action {
            UserAction::Command(Command::Cancel) => editor.cancel(&mut context),
            UserAction::Pan(_) | UserAction::Zoom { .. } | UserAction::Open(_) => {}
            _ => editor.backlog.push_back(action.clone()),
        }
    }
    let mut is_settled = context.simulation.is_settled();
    loop {
        match Task::finish(&mut editor.task) {
            Some(Ok(output)) => editor.receive(output, &mut context),
            Some(Err(error)) => context.notices.complain(error.message),
            None if editor.task.is_some() => break,
            None => {}
        }
        // These read the board, so the edits before them must have reached it.
        let reads_board = |action: &UserAction| {
            matches!(action.command(), Some(Command::Cut | Command::Copy | Command::SelectAll))
        };
        let Some(action) = editor.backlog.pop_front_if(|action| is_settled || !reads_board(action))
        else {
            break;
        };
        is_settled = false;
        match action {
            UserAction::Command(command) => editor.handle_commands(command, &mut context),
            pointing => editor.point(pointing, &mut context),
        }
    }
    if editor.backlog.is_empty()
        && let Some(floating) = &mut editor.floating
        && let Some(position) = pointer.on_board()
    {
        floating.pointer = context.view.cell_at(position);
    }
}

impl Editor {
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some() || !self.backlog.is_empty()
    }

    /// Lets go of one thing at a time, the most pressing first.
    fn cancel(&mut self, context: &mut EditContext) {
        let is_computing =
            context.simulation.job().is_some() || context.simulation.clock().is_running;
        if self.is_floating() || self.task.is_some() {
            (self.floating, self.task, self.gesture) = (None, None, None);
        } else if is_computing {
            context.requests.write(Request::Cancel);
        } else {
            self.selection = None;
        }
        self.backlog.clear();
    }

    fn receive(&mut self, output: TaskOutput, context: &mut EditContext) {
        match output {
            TaskOutput::Floating(floating) => self.floating = Some(floating),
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
            Command::Paste => self.paste(context),
            Command::OpenClipboard => clipboard::open(context),
            Command::RandomFill => self.fill_at_random(context),
            Command::Cut | Command::Copy => self.cut_or_copy(command == Command::Cut, context),
            Command::DeleteInside => self.delete(Edit::DeleteInside, context),
            Command::DeleteOutside => self.delete(Edit::DeleteOutside, context),
            _ => {
                if command == Command::Clear {
                    (self.selection, self.tool) = (None, Tool::Draw);
                }
                self.tool = Tool::chosen_by(command).unwrap_or(self.tool);
                // Passed on from here, so that an undo follows the edit that came before it.
                context.requests.write_batch(command.request());
            }
        }
    }

    /// Fills the selection, or else a patch in the middle of the view.
    fn fill_at_random(&self, context: &mut EditContext) {
        let middle = context.view.cell_at(context.view.area.center());
        let patch = || CellRect::spanning(middle.clone(), middle).grown(&24u8.into());
        context.edit(Edit::RandomFill {
            rect: self.selection.clone().unwrap_or_else(patch),
            density: f64::from(context.settings.fill_percent) / 100.0,
            seed: RandomState::new().hash_one(()),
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
            context.notices.tell("Select some cells first: F4 and drag, or Ctrl+A");
        }
        self.selection.clone()
    }

    fn turn(&mut self, symmetry: Symmetry, context: &mut EditContext) {
        if let Some(floating) = self.floating.clone().filter(|floating| !floating.is_lifted) {
            self.task =
                Some(Task::spawn(move |_| Ok(TaskOutput::Floating(floating.turned(symmetry)?))));
        } else if let Some(rect) = self.require_selection(context) {
            self.selection = Some(Edit::turned_rect(&rect, symmetry));
            context.edit(Edit::Transform(rect, symmetry));
        }
    }
}
