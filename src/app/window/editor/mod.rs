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
    Intent, Phase, camera::View, command::Command, input::Pointer, notices::Notices,
    settings::Settings,
};
use crate::{
    app::{
        simulation::{Edit, Happening, Request, Simulation},
        task::Task,
    },
    engine::Rect as CellRect,
    rule::Symmetry,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>().init_resource::<Preview>().init_resource::<clipboard::Fallback>();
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
    task: Option<Task<Product>>,
    /// Intents wait here for the task, so that they take effect in the order given.
    backlog: VecDeque<Intent>,
}

/// What the editor's task gives.
enum Product {
    Floating(Floating),
    /// For the clipboard, with the rectangle to clear once it is there.
    Clipping(Clipping, Option<CellRect>),
}

#[derive(SystemParam)]
struct Bench<'w> {
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
    settings: Res<'w, Settings>,
    notices: ResMut<'w, Notices>,
    clipboard: Clipboard<'w>,
    requests: MessageWriter<'w, Request>,
}

impl Bench<'_> {
    fn edit(&mut self, edit: Edit) {
        self.requests.write(Request::Edit(edit));
    }
}

fn edit(
    mut intents: MessageReader<Intent>,
    mut happenings: MessageReader<Happening>,
    pointer: Res<Pointer>,
    mut editor: ResMut<Editor>,
    mut bench: Bench,
) {
    if Happening::any_load(&mut happenings) {
        editor.selection = None;
    }
    for intent in intents.read() {
        match intent {
            Intent::Command(Command::Cancel) => editor.cancel(&mut bench),
            Intent::Pan(_) | Intent::Zoom { .. } | Intent::Open(_) => {}
            _ => editor.backlog.push_back(intent.clone()),
        }
    }
    let mut is_settled = bench.simulation.is_settled();
    loop {
        match Task::finish(&mut editor.task) {
            Some(Ok(product)) => editor.receive(product, &mut bench),
            Some(Err(trouble)) => bench.notices.complain(trouble.message),
            None if editor.task.is_some() => break,
            None => {}
        }
        // These read the board, so the edits before them must have reached it.
        let reads_board = |intent: &Intent| {
            matches!(intent.command(), Some(Command::Cut | Command::Copy | Command::SelectAll))
        };
        let Some(intent) = editor.backlog.pop_front_if(|intent| is_settled || !reads_board(intent))
        else {
            break;
        };
        is_settled = false;
        match intent {
            Intent::Command(command) => editor.obey(command, &mut bench),
            pointing => editor.point(pointing, &mut bench),
        }
    }
    if editor.backlog.is_empty()
        && let Some(floating) = &mut editor.floating
        && let Some(position) = pointer.on_board()
    {
        floating.pointer = bench.view.cell_at(position);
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
    fn cancel(&mut self, bench: &mut Bench) {
        let is_computing = bench.simulation.job().is_some() || bench.simulation.clock().is_running;
        if self.is_floating() || self.task.is_some() {
            (self.floating, self.task, self.gesture) = (None, None, None);
        } else if is_computing {
            bench.requests.write(Request::Cancel);
        } else {
            self.selection = None;
        }
        self.backlog.clear();
    }

    fn receive(&mut self, product: Product, bench: &mut Bench) {
        match product {
            Product::Floating(floating) => self.floating = Some(floating),
            Product::Clipping(clipping, cut) => {
                bench.clipboard.set(clipping);
                bench.notices.tell(if cut.is_some() {
                    "Cut to the clipboard"
                } else {
                    "Copied to the clipboard"
                });
                if let Some(rect) = cut {
                    bench.edit(Edit::DeleteInside(rect));
                }
            }
        }
    }

    fn obey(&mut self, command: Command, bench: &mut Bench) {
        match command {
            Command::RotateRight => self.turn(Symmetry::CLOCKWISE, bench),
            Command::RotateLeft => self.turn(Symmetry::ANTICLOCKWISE, bench),
            Command::FlipX => self.turn(Symmetry::FLIP_X, bench),
            Command::FlipY => self.turn(Symmetry::FLIP_Y, bench),
            Command::SelectAll => {
                (self.selection, self.tool) =
                    (bench.simulation.board().bounds.clone(), Tool::Select)
            }
            Command::Paste => self.paste(bench),
            Command::OpenClipboard => clipboard::open(bench),
            Command::RandomFill => self.fill_at_random(bench),
            Command::Cut | Command::Copy => self.cut_or_copy(command == Command::Cut, bench),
            Command::DeleteInside => self.delete(Edit::DeleteInside, bench),
            Command::DeleteOutside => self.delete(Edit::DeleteOutside, bench),
            _ => {
                if command == Command::Clear {
                    (self.selection, self.tool) = (None, Tool::Draw);
                }
                self.tool = Tool::chosen_by(command).unwrap_or(self.tool);
                // Passed on from here, so that an undo follows the edit that came before it.
                bench.requests.write_batch(command.request());
            }
        }
    }

    /// Fills the selection, or else a patch in the middle of the view.
    fn fill_at_random(&self, bench: &mut Bench) {
        let middle = bench.view.cell_at(bench.view.area.center());
        let patch = || CellRect::spanning(middle.clone(), middle).grown(&24u8.into());
        bench.edit(Edit::RandomFill {
            rect: self.selection.clone().unwrap_or_else(patch),
            density: f64::from(bench.settings.fill_percent) / 100.0,
            seed: RandomState::new().hash_one(()),
        });
    }

    fn cut_or_copy(&mut self, is_cut: bool, bench: &mut Bench) {
        if let Some(rect) = self.require_selection(bench) {
            self.task =
                Some(clipboard::copy(bench.simulation.board().pattern.clone(), rect, is_cut));
        }
    }

    fn delete(&self, edit: fn(CellRect) -> Edit, bench: &mut Bench) {
        if let Some(rect) = self.require_selection(bench) {
            bench.edit(edit(rect));
        }
    }

    /// Says how to make a selection, if there is none.
    fn require_selection(&self, bench: &mut Bench) -> Option<CellRect> {
        if self.selection.is_none() {
            bench.notices.tell("Select some cells first: F4 and drag, or Ctrl+A");
        }
        self.selection.clone()
    }

    fn turn(&mut self, symmetry: Symmetry, bench: &mut Bench) {
        if let Some(floating) = self.floating.clone().filter(|floating| !floating.is_lifted) {
            self.task =
                Some(Task::spawn(move |_| Ok(Product::Floating(floating.turned(symmetry)?))));
        } else if let Some(rect) = self.require_selection(bench) {
            self.selection = Some(Edit::turned_rect(&rect, symmetry));
            bench.edit(Edit::Transform(rect, symmetry));
        }
    }
}
