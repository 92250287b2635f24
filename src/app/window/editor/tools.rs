//! What the left button does on the board.

use num_traits::ToPrimitive;

use super::{EditContext, Editor, TaskOutput, floating::Floating};
use crate::{
    app::{
        simulation::Edit,
        task::Task,
        window::{UserAction, command::Command},
    },
    engine::{Point, Rect},
};

/// A longer leap than this is the view jumping, not a hand moving.
const MAX_SEGMENT: i64 = 1 << 14;

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(in crate::app::window) enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

impl Tool {
    pub fn chosen_by(command: Command) -> Option<Self> {
        match command {
            Command::DrawTool => Some(Self::Draw),
            Command::SelectTool => Some(Self::Select),
            Command::PanTool => Some(Self::Pan),
            _ => None,
        }
    }
}

pub(super) enum Gesture {
    Drawing { last: Point },
    Selecting { anchor: Point },
    Moving { from: Point, to: Point },
}

impl Editor {
    pub(super) fn point(&mut self, action: UserAction, context: &mut EditContext) {
        match (action, &mut self.gesture) {
            (UserAction::Press(cell), _) => self.press(cell, context),
            (UserAction::Drag(cell), Some(Gesture::Drawing { last })) if cell != *last => {
                context.edit(Edit::Stroke { stroke: self.strokes, cells: segment(last, &cell) });
                *last = cell;
            }
            (UserAction::Drag(cell), Some(Gesture::Selecting { anchor }))
                if cell != *anchor || self.selection.is_some() =>
            {
                self.selection = Some(Rect::spanning(anchor.clone(), cell));
            }
            (UserAction::Drag(cell), Some(Gesture::Moving { to, .. })) => *to = cell,
            (UserAction::Release, _) => {
                if let (Some(Gesture::Moving { from, to }), Some(rect)) =
                    (self.gesture.take(), &mut self.selection)
                {
                    let offset = &to - &from;
                    context.edit(Edit::Move(rect.clone(), offset.clone()));
                    *rect = rect.moved(&offset);
                }
                self.floating.take_if(|floating| floating.is_lifted);
            }
            _ => {}
        }
    }

    fn press(&mut self, cell: Point, context: &mut EditContext) {
        if let Some(floating) = self.floating.take() {
            let floating = Floating { pointer: cell, ..floating };
            let (pasted, board) = (floating.pattern.rule(), &context.simulation.board().pattern);
            if pasted != board.rule() && !board.is_empty() {
                context.notices.tell(format!(
                    "The pasted pattern is for {pasted}, but the board keeps {}",
                    board.rule()
                ));
            }
            return context.edit(Edit::Paste(floating.pattern.clone(), floating.offset()));
        }
        self.gesture = match (self.tool, self.selection.clone()) {
            (Tool::Draw, _) => {
                self.strokes += 1;
                context.edit(Edit::Stroke { stroke: self.strokes, cells: vec![cell.clone()] });
                Some(Gesture::Drawing { last: cell })
            }
            (Tool::Select, Some(rect)) if rect.contains(&cell) => {
                let (board, grip) = (context.simulation.board().pattern.clone(), cell.clone());
                self.task = Some(Task::spawn(move |_| {
                    let pattern = board.crop(&rect)?;
                    Ok(TaskOutput::Floating(Floating {
                        pattern,
                        rect,
                        pointer: grip.clone(),
                        grip,
                        is_lifted: true,
                    }))
                }));
                Some(Gesture::Moving { from: cell.clone(), to: cell })
            }
            (Tool::Select, _) => {
                self.selection = None;
                Some(Gesture::Selecting { anchor: cell })
            }
            (Tool::Pan, _) => None,
        };
    }
}

/// The cells of a line with no gaps, after `from` and up to `to`.
fn segment(from: &Point, to: &Point) -> Vec<Point> {
    let delta = to - from;
    let near =
        |value: Option<i64>| value.filter(|value| (-MAX_SEGMENT..=MAX_SEGMENT).contains(value));
    let (Some(dx), Some(dy)) = (near(delta.x.to_i64()), near(delta.y.to_i64())) else {
        return vec![to.clone()];
    };
    let steps = dx.abs().max(dy.abs());
    let along = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (1..=steps).map(|step| from + &Point::new(along(dx, step), along(dy, step))).collect()
}
