//! What the left button does on the board.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use super::{Brush, Editor, Fetched, Floating, PieceKind};
use crate::{
    engine::{Point, Rect},
    workspace::{Dab, Edit, Ink, Workspace},
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Tool {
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
    /// The stroke lands whole, on release. On a running board, the first cells of a drawing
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

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub(in crate::workspace) fn end_gesture(&mut self) {
        self.gesture = None;
        self.floating.take_if(|floating| floating.kind == PieceKind::Lifted);
    }
}

impl Brush {
    fn dabs(&self, tool: Tool, [from, to]: [&Point; 2], seed: u64) -> Vec<Dab> {
        if tool == Tool::Spray { self.spray(from, to, seed) } else { self.line(from, to) }
    }

    fn ink(&self, tool: Tool) -> Ink {
        match tool {
            Tool::Spray => Ink::Draw(self.state),
            Tool::Erase => Ink::Draw(0),
            _ => Ink::Toggle(self.state),
        }
    }
}

impl Workspace {
    pub(super) fn press(&mut self, cell: Point) {
        let (board, is_running) = (self.board().pattern.clone(), self.clock().is_running);
        let editor = &mut self.desk.editor;
        if editor.is_floating() {
            return self.drop_floating(cell);
        }
        editor.strokes += 1;
        self.desk.editor.gesture = match (editor.tool, self.tabs.shown.selection.clone()) {
            (tool @ (Tool::Line | Tool::Rectangle | Tool::Draw), _)
                if is_running || tool != Tool::Draw =>
            {
                let cells = editor.brush.line(&cell, &cell).into();
                Some(Gesture::Sketching { tool, cells, anchor: cell })
            }
            (Tool::Select, Some(rect)) if rect.contains(&cell) => {
                let grip = cell.clone();
                self.fetch(move |_| {
                    Ok(Fetched::Floating(
                        Floating::lifted(board.crop(&rect)?, rect, grip),
                        Vec::new(),
                    ))
                });
                Some(Gesture::Moving { from: cell.clone(), to: cell })
            }
            (Tool::Select, _) => {
                self.tabs.shown.selection = None;
                Some(Gesture::Selecting { anchor: cell })
            }
            (Tool::Pick, _) => {
                (editor.brush.state, editor.tool) = (board.state(&cell), Tool::Draw);
                editor.suit(board.rule());
                None
            }
            (Tool::Pan, _) => None,
            (tool, _) => {
                let seed = RandomState::new().hash_one(());
                let (ink, cells) =
                    (editor.brush.ink(tool), editor.brush.dabs(tool, [&cell, &cell], seed));
                self.paint(ink, cells);
                Some(Gesture::Painting { tool, last: cell, seed })
            }
        };
    }

    /// All that is painted on the way is one edit.
    pub(super) fn drag(&mut self, path: Vec<Point>) {
        let Editor { gesture, brush, .. } = &mut self.desk.editor;
        let (selection, mut painted) = (&mut self.tabs.shown.selection, None);
        for cell in path {
            match gesture {
                Some(Gesture::Painting { tool, last, seed }) if cell != *last => {
                    let (_, dabs) = painted.get_or_insert((brush.ink(*tool), Vec::new()));
                    dabs.extend(brush.dabs(*tool, [last, &cell], *seed));
                    *last = cell;
                }
                Some(Gesture::Sketching { tool: Tool::Line, anchor, cells }) => {
                    *cells = brush.line(anchor, &cell).into()
                }
                Some(Gesture::Sketching { tool: Tool::Rectangle, anchor, cells }) => {
                    *cells = brush.rectangle(anchor, &cell).into()
                }
                Some(Gesture::Sketching { anchor, cells, .. }) if cell != *anchor => {
                    Arc::make_mut(cells).extend(brush.line(anchor, &cell));
                    *anchor = cell;
                }
                Some(Gesture::Selecting { anchor }) if cell != *anchor || selection.is_some() => {
                    *selection = Some(Rect::spanning(anchor.clone(), cell));
                }
                Some(Gesture::Moving { to, .. }) => *to = cell,
                _ => {}
            }
        }
        painted.into_iter().for_each(|(ink, cells)| self.paint(ink, cells));
    }

    pub(super) fn release(&mut self) {
        let editor = &mut self.desk.editor;
        let (gesture, ink) = (editor.gesture.take(), Ink::Draw(editor.brush.state));
        editor.end_gesture();
        match (gesture, self.selection().cloned()) {
            (Some(Gesture::Moving { from, to }), Some(rect)) => {
                let offset = &to - &from;
                self.tabs.shown.selection = Some(rect.moved(&offset));
                self.edit(Edit::Move(rect, offset));
            }
            (Some(Gesture::Sketching { cells, .. }), _) => {
                self.paint(ink, Arc::unwrap_or_clone(cells))
            }
            _ => {}
        }
    }

    pub(super) fn abandon(&mut self) {
        let editor = &mut self.desk.editor;
        let is_painting = matches!(editor.gesture, Some(Gesture::Painting { .. }));
        editor.end_gesture();
        if is_painting && self.tabs.shown.take_back_stroke(editor.strokes) {
            self.note_new_board();
        }
    }

    fn paint(&mut self, ink: Ink, cells: Vec<Dab>) {
        self.edit(Edit::Stroke { stroke: self.editor().strokes, ink, cells });
    }
}
