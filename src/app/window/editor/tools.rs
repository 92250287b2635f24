//! What the left button does on the board.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use super::{
    EditContext, Editor, TaskOutput,
    floating::{Floating, Kind},
};
use crate::{
    app::{
        simulation::{Dab, Edit, Ink, Request},
        task::Task,
        window::{UserAction, command::Command},
    },
    engine::{Point, Rect},
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(in crate::app::window) enum Tool {
    #[default]
    Draw,
    Erase,
    Spray,
    Line,
    Rectangle,
    Pick,
    Select,
    Pan,
}

impl Tool {
    pub fn chosen_by(command: Command) -> Option<Self> {
        Some(match command {
            Command::DrawTool => Self::Draw,
            Command::EraseTool => Self::Erase,
            Command::SprayTool => Self::Spray,
            Command::LineTool => Self::Line,
            Command::RectangleTool => Self::Rectangle,
            Command::PickTool => Self::Pick,
            Command::SelectTool => Self::Select,
            Command::PanTool => Self::Pan,
            _ => return None,
        })
    }

    pub fn uses_brush(self) -> bool {
        !matches!(self, Self::Pick | Self::Select | Self::Pan)
    }
}

pub(super) enum Gesture {
    /// Each part reaches the board as it is drawn.
    Painting {
        tool: Tool,
        last: Point,
        seed: u64,
    },
    /// It reaches the board whole, on release. On a running board, the first cells of a drawing
    /// would otherwise be dead before the last were drawn.
    Sketching {
        tool: Tool,
        anchor: Point,
        cells: Arc<Vec<Dab>>,
    },
    Selecting {
        anchor: Point,
    },
    Moving {
        from: Point,
        to: Point,
    },
}

impl Editor {
    /// The cells of a drawing that has not reached the board yet.
    pub fn sketch(&self) -> Option<&Arc<Vec<Dab>>> {
        if let Some(Gesture::Sketching { cells, .. }) = &self.gesture { Some(cells) } else { None }
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Selecting { .. } | Gesture::Moving { .. }))
    }

    pub(super) fn point(&mut self, action: UserAction, context: &mut EditContext) {
        match action {
            UserAction::Press(cell) => self.press(cell, context),
            UserAction::Drag(cell) => self.drag(cell, context),
            UserAction::Release => self.release(context),
            _ => {}
        }
    }

    fn press(&mut self, cell: Point, context: &mut EditContext) {
        let board = context.simulation.board();
        if self.zones.is_some() && board.generation().bits() > 0 {
            // A try is made at generation 0, so a click only goes back there.
            context.requests.write(Request::Reset);
            return;
        }
        if self.is_floating() {
            return self.drop_floating(cell, context);
        }
        self.strokes += 1;
        let is_running = context.simulation.clock().is_running;
        self.gesture = match (self.tool, self.selection.clone()) {
            (tool @ (Tool::Line | Tool::Rectangle | Tool::Draw), _)
                if is_running || tool != Tool::Draw =>
            {
                Some(Gesture::Sketching {
                    tool,
                    cells: self.brush.line(&cell, &cell).into(),
                    anchor: cell,
                })
            }
            (Tool::Select, Some(rect)) if rect.contains(&cell) => {
                let (board, grip) = (board.pattern.clone(), cell.clone());
                self.task = Some(Task::spawn(move |_| {
                    Ok(TaskOutput::Floating(Floating::lifted(board.crop(&rect)?, rect, grip)))
                }));
                Some(Gesture::Moving { from: cell.clone(), to: cell })
            }
            (Tool::Select, _) => {
                self.selection = None;
                Some(Gesture::Selecting { anchor: cell })
            }
            (Tool::Pick, _) => {
                (self.brush.state, self.tool) = (board.pattern.state(&cell), Tool::Draw);
                None
            }
            (Tool::Pan, _) => None,
            (tool, _) => {
                let seed = RandomState::new().hash_one(());
                self.paint(tool, [&cell, &cell], seed, context);
                Some(Gesture::Painting { tool, last: cell, seed })
            }
        };
    }

    fn drag(&mut self, cell: Point, context: &mut EditContext) {
        match &mut self.gesture {
            Some(Gesture::Painting { tool, last, seed }) if cell != *last => {
                let (tool, seed, from) = (*tool, *seed, std::mem::replace(last, cell.clone()));
                self.paint(tool, [&from, &cell], seed, context);
            }
            Some(Gesture::Sketching { tool: Tool::Line, anchor, cells }) => {
                *cells = self.brush.line(anchor, &cell).into()
            }
            Some(Gesture::Sketching { tool: Tool::Rectangle, anchor, cells }) => {
                *cells = self.brush.rectangle(anchor, &cell).into()
            }
            Some(Gesture::Sketching { anchor, cells, .. }) if cell != *anchor => {
                Arc::make_mut(cells).extend(self.brush.line(anchor, &cell));
                *anchor = cell;
            }
            Some(Gesture::Selecting { anchor }) if cell != *anchor || self.selection.is_some() => {
                self.selection = Some(Rect::spanning(anchor.clone(), cell));
            }
            Some(Gesture::Moving { to, .. }) => *to = cell,
            _ => {}
        }
    }

    fn release(&mut self, context: &mut EditContext) {
        match (self.gesture.take(), &mut self.selection) {
            (Some(Gesture::Moving { from, to }), Some(rect)) => {
                let offset = &to - &from;
                context.edit(Edit::Move(rect.clone(), offset.clone()));
                *rect = rect.moved(&offset);
            }
            (Some(Gesture::Sketching { cells, .. }), _) => {
                self.apply(Ink::Draw(self.brush.state), Arc::unwrap_or_clone(cells), context)
            }
            _ => {}
        }
        self.floating.take_if(|floating| floating.kind == Kind::Lifted);
    }

    fn paint(&self, tool: Tool, [from, to]: [&Point; 2], seed: u64, context: &mut EditContext) {
        match tool {
            Tool::Spray => {
                self.apply(Ink::Draw(self.brush.state), self.brush.spray(from, to, seed), context)
            }
            Tool::Erase => self.apply(Ink::Draw(0), self.brush.line(from, to), context),
            _ => self.apply(Ink::Toggle(self.brush.state), self.brush.line(from, to), context),
        }
    }

    fn apply(&self, ink: Ink, mut cells: Vec<Dab>, context: &mut EditContext) {
        if let Some(zones) = &self.zones {
            for dab in &mut cells {
                *dab = dab.filtered(|cell| zones.iter().any(|zone| zone.contains(cell)));
            }
            if cells.iter().all(Dab::is_empty) {
                return context.notices.tell("Draw inside the blue zone");
            }
        }
        context.edit(Edit::Stroke { stroke: self.strokes, ink, cells });
    }
}
