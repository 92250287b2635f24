//! What the pointer, the keys and Undo do to an assembly.

use std::{mem, sync::Arc};

use super::{Area, Assembly, Cell, Kit, Part, Placement, Pose, cell_of};
use crate::{
    engine::{Error, Pattern, Point},
    workspace::{Brush, Dab, Edit, EditorRequest, Event, Request, Workspace},
};

#[derive(Clone)]
pub(crate) struct Assembler {
    pub kit: Arc<Kit>,
    /// The cells that were there before, which cannot be changed.
    scene: Pattern,
    /// As the last finished gesture left it.
    settled: Assembly,
    /// Without the piece in hand, and with the stroke so far.
    present: Assembly,
    hand: Option<Hand>,
    /// A position in `present.pieces`.
    selected: Option<usize>,
    stroke: Option<Stroke>,
    undone: Vec<Assembly>,
    earlier: Vec<Assembly>,
}

#[derive(Clone, Copy)]
struct Hand {
    piece: Placement,
    /// From the pointer's cell to the piece's own.
    grip: Cell,
    /// Its position among the pieces, if it was picked up from the board.
    position: Option<usize>,
}

#[derive(Clone)]
struct Stroke {
    last: Point,
    is_erasing: bool,
}

/// Why nothing was done, for the user.
type Refusal = &'static str;

impl Assembler {
    pub fn new(kit: Arc<Kit>, scene: Pattern, assembly: Assembly) -> Self {
        let (hand, stroke, undone, earlier) = Default::default();
        let (settled, selected) = (assembly.clone(), assembly.pieces.len().checked_sub(1));
        Self { kit, scene, settled, present: assembly, hand, selected, stroke, undone, earlier }
    }

    /// What there would be if the piece in hand were dropped now, and which piece the keys act on.
    pub fn prospect(&self) -> (Assembly, Option<usize>) {
        let mut assembly = self.present.clone();
        let Some(Hand { piece, position, .. }) = self.hand else {
            return (assembly, self.selected);
        };
        let position = position.unwrap_or(assembly.pieces.len());
        assembly.pieces.insert(position, piece);
        (assembly, Some(position))
    }

    /// The board at generation 0.
    pub fn pattern(&self) -> Result<Pattern, Error> {
        self.scene.union(&self.kit.pattern_of(&self.present, &self.scene)?)
    }

    pub fn assembly(&self) -> &Assembly {
        &self.settled
    }

    pub fn in_hand(&self) -> Option<&Placement> {
        self.hand.as_ref().map(|hand| &hand.piece)
    }

    /// The piece in hand, or else the one that was last touched.
    pub fn active(&self) -> Option<&Placement> {
        self.in_hand().or_else(|| self.present.pieces.get(self.selected?))
    }

    pub fn can_travel(&self, forwards: bool) -> bool {
        !if forwards { &self.undone } else { &self.earlier }.is_empty()
    }

    /// Whether a press on this cell would draw.
    pub fn draws_at(&self, cell: Cell) -> bool {
        let is_free = self.hand.is_none() && self.piece_at(cell).is_none();
        is_free && self.kit.cells > 0 && self.kit.has_room_for(Area::of(cell))
    }

    /// Whether a press on this cell would do anything.
    pub fn acts_at(&self, cell: Cell) -> bool {
        self.hand.is_some() || self.piece_at(cell).is_some() || self.draws_at(cell)
    }

    /// Moves the piece in hand under a cell, or as near as the zones allow.
    pub fn point_at(&mut self, cell: Cell) {
        let Some(Hand { piece, grip, .. }) = &mut self.hand else { return };
        let pose = Pose { at: cell, ..piece.pose }.moved(*grip);
        *piece = self.kit.confined(Placement { pose, ..*piece }).unwrap_or(*piece);
    }

    /// Where cells can be drawn, only a piece's own cells pick it up. Otherwise a near miss does.
    fn piece_at(&self, cell: Cell) -> Option<usize> {
        let distance = |piece: &Placement| {
            let cells = self.kit.part(piece).cells(piece.pose);
            cells.map(|((x, y), _)| (x - cell.0).abs().max((y - cell.1).abs())).min()
        };
        let reach = if self.kit.cells > 0 { 0 } else { 3 };
        let pieces = self.present.pieces.iter().enumerate().rev();
        let near = pieces.filter_map(|(position, piece)| Some((distance(piece)?, position)));
        near.min_by_key(|&(distance, _)| distance).filter(|near| near.0 <= reach).map(|near| near.1)
    }

    fn take(&mut self, part: usize) -> Result<(), Refusal> {
        let held = self.hand.map(|hand| hand.piece.part);
        self.abandon();
        if held == Some(part) {
            return Ok(());
        }
        let count = self.kit.parts.get(part).map_or(0, |&(_, count)| count);
        if self.present.count_of(part) >= count {
            return Err("They are all on the board. Drag one to move it");
        }
        let piece = self.kit.offered(part).ok_or("That part does not fit in the zone")?;
        self.hand = Some(Hand { piece, grip: (0, 0), position: None });
        Ok(())
    }

    fn press(&mut self, point: Point) -> Result<(), Refusal> {
        let Some(cell) = cell_of(&point) else { return Ok(()) };
        if self.draws_at(cell) {
            let is_erasing = self.present.drawn.contains(&cell);
            self.stroke = Some(Stroke { last: point.clone(), is_erasing });
        } else if let (None, Some(position)) = (self.hand, self.piece_at(cell)) {
            let piece = self.present.pieces.remove(position);
            let grip = (piece.pose.at.0 - cell.0, piece.pose.at.1 - cell.1);
            self.hand = Some(Hand { piece, grip, position: Some(position) });
        }
        self.drag(point)
    }

    fn drag(&mut self, point: Point) -> Result<(), Refusal> {
        cell_of(&point).into_iter().for_each(|cell| self.point_at(cell));
        let Some(Stroke { last, is_erasing }) = &mut self.stroke else { return Ok(()) };
        let dabs = Brush::default().line(&mem::replace(last, point.clone()), &point);
        let free = dabs.iter().flat_map(Dab::cells).filter(|point| self.scene.state(point) == 0);
        let cells = free.filter_map(|point| cell_of(&point));
        for cell in cells.filter(|&cell| self.kit.has_room_for(Area::of(cell))) {
            let drawn = &mut self.present.drawn;
            match *is_erasing {
                true => _ = drawn.remove(&cell),
                false if drawn.len() < self.kit.cells => _ = drawn.insert(cell),
                false if drawn.contains(&cell) => {}
                false => return Err("No cells are left. Pick one of yours to take it back"),
            }
        }
        Ok(())
    }

    /// Ends any gesture where it is.
    fn release(&mut self) {
        (self.present, self.selected) = self.prospect();
        (self.hand, self.stroke) = (None, None);
        self.settle();
    }

    /// Ends any gesture as if it had never begun.
    pub(in crate::workspace) fn abandon(&mut self) {
        self.selected = self.hand.take().and_then(|hand| hand.position).or(self.selected);
        (self.present, self.stroke) = (self.settled.clone(), None);
    }

    fn settle(&mut self) {
        if self.present != self.settled {
            self.earlier.push(mem::replace(&mut self.settled, self.present.clone()));
            self.undone.clear();
        }
    }

    fn adjust(&mut self, change: impl FnOnce(&Part, Pose) -> Pose) -> Result<(), Refusal> {
        let &old = self.active().ok_or("Take a piece first")?;
        let pose = change(self.kit.part(&old), old.pose);
        let piece = self.kit.confined(Placement { pose, ..old });
        let piece = piece.ok_or("It would not fit in the zone that way round")?;
        match (&mut self.hand, self.selected) {
            (Some(hand), _) => {
                // A nudge lasts as the pointer moves on, and a push from the zone's edge does not.
                let (from, to) = (old.pose.at, pose.at);
                hand.grip = (hand.grip.0 + to.0 - from.0, hand.grip.1 + to.1 - from.1);
                hand.piece = piece;
            }
            (None, Some(position)) => {
                self.present.pieces[position] = piece;
                self.settle();
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn remove_active(&mut self) {
        if let (None, Some(position)) = (self.hand.take(), self.selected) {
            self.present.pieces.remove(position);
        }
        self.selected = self.present.pieces.len().checked_sub(1);
        self.settle();
    }

    fn replace(&mut self, assembly: Assembly) {
        self.abandon();
        (self.selected, self.present) = (assembly.pieces.len().checked_sub(1), assembly);
        self.settle();
    }

    fn travel(&mut self, forwards: bool) {
        self.abandon();
        let (from, to) = match forwards {
            true => (&mut self.undone, &mut self.earlier),
            false => (&mut self.earlier, &mut self.undone),
        };
        let Some(assembly) = from.pop() else { return };
        to.push(mem::replace(&mut self.settled, assembly.clone()));
        let last = assembly.pieces.len().checked_sub(1);
        (self.selected, self.present) = (self.selected.or(last).min(last), assembly);
    }

    fn obey(&mut self, request: EditorRequest) -> Result<(), Refusal> {
        match request {
            EditorRequest::Take(part) => return self.take(part),
            EditorRequest::Press(cell) => return self.press(cell),
            EditorRequest::Drag(path) => return path.into_iter().try_for_each(|to| self.drag(to)),
            EditorRequest::Turn(symmetry) => return self.adjust(|_, pose| pose.turned(symmetry)),
            EditorRequest::Phase(by) => return self.adjust(|part, pose| part.phased(pose, by)),
            EditorRequest::MovePiece(offset) => {
                return self.adjust(|_, pose| pose.moved(cell_of(&offset).unwrap_or_default()));
            }
            EditorRequest::Release => self.release(),
            EditorRequest::Drop(Some(cell)) => {
                self.drag(cell)?;
                self.release();
            }
            EditorRequest::Drop(None) | EditorRequest::Abandon => self.abandon(),
            EditorRequest::DeleteInside => self.remove_active(),
            EditorRequest::SetAssembly(assembly) => self.replace(assembly),
            EditorRequest::SetScene(scene) => self.scene = *scene,
            _ => {}
        }
        Ok(())
    }
}

impl Workspace {
    pub fn assembler(&self) -> Option<&Assembler> {
        self.editor().assembler.as_ref()
    }

    /// Carries out a request that edits or undoes. Pieces are handled at generation 0, so the board
    /// goes back there first.
    pub(in crate::workspace) fn assemble(&mut self, request: Request) {
        let has_run = !self.board().is_at_origin() || self.clock().is_running;
        let Some(assembler) = &mut self.desk.editor.assembler else { return };
        let (before, scene) = (assembler.present.clone(), assembler.scene.clone());
        let outcome = match request {
            // What was pressed is not where the pieces are.
            Request::Editor(EditorRequest::Press(_)) if has_run => Ok(()),
            Request::Editor(EditorRequest::Drag(_) | EditorRequest::Release)
                if has_run && assembler.hand.is_none() =>
            {
                return;
            }
            Request::Editor(request) => assembler.obey(request),
            other => {
                assembler.travel(matches!(other, Request::Redo));
                Ok(())
            }
        };
        if has_run || assembler.present != before || !assembler.scene.has_same_cells(&scene) {
            let edit = Edit::Assemble(assembler.clone().into());
            self.desk.clock.pause();
            self.queue.continue_with(edit.into());
        }
        self.events.extend(outcome.err().map(|refusal| Event::Told(refusal.into())));
    }

    /// Puts a piece in hand back where it came from. False if there is none.
    pub(in crate::workspace) fn empty_hand(&mut self) -> bool {
        let is_held = self.assembler().is_some_and(|assembler| assembler.hand.is_some());
        if is_held {
            self.assemble(EditorRequest::Abandon.into());
        }
        is_held
    }
}

impl std::fmt::Debug for Assembler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.present.fmt(f)
    }
}
