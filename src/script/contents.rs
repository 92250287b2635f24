//! What a layer shares with its clones: the cells, the selection, the step and the way back to the start.

use std::{path::PathBuf, sync::Arc};

use num_bigint::BigUint;

use super::{
    algorithm::Algorithm,
    arrays::within_reach,
    fault::{Fault, Result, refuse},
};
use crate::{
    engine::{Area, Control, MAX_GENERATION_BITS, Pattern, Rect, Slate},
    picture::Rgb,
    rule::Rule,
    workspace::{Board, Bookmark, TabId},
};

pub(super) struct Contents {
    slate: Slate,
    pub selection: Option<Rect>,
    pub speed: Speed,
    pub colours: Option<Arc<[Rgb]>>,
    /// The file that the script last opened or saved it as.
    pub path: Option<PathBuf>,
    /// The tab that had unsaved work in it when the script began, unless that has been replaced.
    pub unsaved_tab: Option<TabId>,
    /// As it was last shown. The next three say what has happened since.
    board: Board,
    /// The last edit, if it was then advanced.
    origin: Option<Slate>,
    is_edited: bool,
    is_advanced: bool,
    /// `None` until it is advanced.
    start: Option<Start>,
}

/// A step is `base` to the power of `exponent`, or 1 if that is negative.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Speed {
    pub algorithm: Algorithm,
    pub base: u32,
    pub exponent: i32,
}

/// What `reset` brings back.
struct Start {
    slate: Slate,
    selection: Option<Rect>,
    speed: Speed,
    view: Option<Bookmark>,
}

impl Speed {
    pub const MAX_BASE: u32 = 2_000_000_000;

    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, base: algorithm.default_base(), exponent: 0 }
    }

    /// As near as a base and an exponent come to a step.
    pub fn of_step(algorithm: Algorithm, step: &BigUint) -> Self {
        let only = u32::try_from(step).ok().filter(|step| (2..=Self::MAX_BASE).contains(step));
        let bases = [algorithm.default_base(), 2, 10].into_iter().chain(only);
        let mut exact = bases.filter_map(|base| {
            let exponent = (step.bits() as f64 / f64::from(base).log2()) as i32;
            let near = [exponent - 1, exponent].map(|exponent| Self { algorithm, base, exponent });
            near.into_iter().find(|speed| speed.exponent >= 0 && speed.step() == *step)
        });
        exact.next().unwrap_or(Self { algorithm, base: 2, exponent: step.bits() as i32 - 1 })
    }

    /// The exponent is lowered until the step is within the limit of generations.
    pub fn with(self, base: u32, exponent: i64) -> Self {
        let most = (f64::from(MAX_GENERATION_BITS) / f64::from(base).log2()) as i64;
        Self { base, exponent: exponent.clamp(-64, most) as i32, ..self }
    }

    pub fn step(self) -> BigUint {
        BigUint::from(self.base).pow(self.exponent.max(0) as u32)
    }
}

impl Contents {
    pub fn new(board: Board, speed: Speed) -> Self {
        let start = (!board.is_at_origin()).then(|| Start {
            slate: Slate::new(Pattern::clone(&board.origin)),
            selection: None,
            speed,
            view: None,
        });
        Self {
            slate: Slate::new(board.pattern.clone()),
            selection: None,
            speed,
            colours: board.label.colours.clone(),
            path: board.file(),
            unsaved_tab: None,
            board,
            origin: None,
            is_edited: false,
            is_advanced: false,
            start,
        }
    }

    pub fn duplicate(&mut self) -> Result<Self> {
        let start = self.start.as_mut().map(|start| {
            let Start { selection, speed, view, slate } = start;
            let (selection, speed, view) = (selection.clone(), *speed, view.clone());
            slate.duplicate().map(|slate| Start { slate, selection, speed, view })
        });
        let (start, selection) = (start.transpose()?, self.selection.clone());
        Ok(Self { start, selection, ..Self::new(self.board()?.duplicate(), self.speed) })
    }

    /// Another document in the place of this.
    pub fn replaced_by(&self, board: Board) -> Self {
        let board = if self.unsaved_tab.is_some() { board } else { self.board.replaced_by(board) };
        let (own, rule) = (self.speed.algorithm, board.pattern.rule());
        let algorithm =
            if rule == self.rule() || own.runs(rule) { own } else { Algorithm::first_for(rule) };
        Self::new(board, Speed::new(algorithm))
    }

    pub fn rule(&self) -> &Rule {
        self.slate.rule()
    }

    pub fn notes(&self) -> &crate::format::Notes {
        &self.board.notes
    }

    /// For reading.
    #[inline]
    pub fn cells(&mut self) -> &mut Slate {
        &mut self.slate
    }

    #[inline]
    pub fn cells_to_edit(&mut self) -> &mut Slate {
        self.is_edited = true;
        &mut self.slate
    }

    /// Makes an edit on the tree. One that fails or is cancelled changes nothing.
    pub fn edit(
        &mut self,
        control: &Control,
        edit: impl FnOnce(&Pattern) -> Result<Pattern>,
    ) -> Result<()> {
        let edited = self.slate.pattern()?.edit(control, edit)?;
        *self.cells_to_edit() = Slate::new(edited);
        Ok(())
    }

    pub fn require_selection(&self) -> Result<Rect> {
        self.selection.clone().ok_or_else(|| Fault::new("there is no selection"))
    }

    /// All the cells that a bounded grid has.
    #[inline]
    pub fn grid(&self) -> Option<Area> {
        let grid = self.rule().bounded_grid()?;
        let [[left, right], [top, bottom]] =
            [0, 1].map(|axis| grid.extent(axis).unwrap_or([-Slate::REACH, Slate::REACH]));
        Some(Area { min: [left, top], end: [right + 1, bottom + 1] })
    }

    #[inline]
    pub fn check_cell(&self, cell: [i64; 2]) -> Result<[i64; 2]> {
        let [x, y] = within_reach(cell)?;
        match self.grid().is_none_or(|grid| grid.contains(&Area::square(cell, 1))) {
            true => Ok(cell),
            false => refuse(format!("the cell {x},{y} is outside the grid")),
        }
    }

    pub fn check_area(&self, area: Area) -> Result<Area> {
        match self.grid().is_none_or(|grid| grid.contains(&area)) {
            true => Ok(area),
            false => refuse("the rectangle reaches outside the grid"),
        }
    }

    #[inline]
    pub fn check_state(&self, state: i64) -> Result<u8> {
        let states = self.rule().states();
        match (0..states.into()).contains(&state) {
            true => Ok(state as u8),
            false => refuse(format!("there is no state {state}: the rule has {states} states")),
        }
    }

    /// As in Golly, an empty board stays at its generation.
    pub fn advance(&mut self, by: &BigUint, view: &Bookmark, control: &Control) -> Result<()> {
        if by.bits() == 0 || self.slate.is_blank()? {
            return Ok(());
        }
        if self.start.is_none() {
            let (selection, view) = (self.selection.clone(), Some(view.clone()));
            let slate = self.slate.duplicate()?;
            self.start = Some(Start { slate, selection, speed: self.speed, view });
        }
        if self.is_edited {
            (self.origin, self.is_edited) = (Some(self.slate.duplicate()?), false);
        }
        self.is_advanced = true;
        Ok(self.slate.advance(by, control)?)
    }

    /// Gives the view that it had at the start.
    pub fn reset(&mut self) -> Option<Bookmark> {
        let Start { slate, selection, speed, view } = self.start.take()?;
        self.colours.take_if(|_| slate.rule() != self.slate.rule());
        (*self.cells_to_edit(), self.origin, self.speed) = (slate, None, speed);
        // A start from before the script has no selection of its own.
        if view.is_some() {
            self.selection = selection;
        }
        view
    }

    pub fn set_generation(&mut self, generation: BigUint, control: &Control) -> Result<()> {
        self.edit(control, |pattern| Ok(pattern.with_generation(generation.clone())?))?;
        self.start.take_if(|start| generation <= start.slate.generation());
        Ok(())
    }

    /// As in Golly, a state that the rule lacks becomes its last.
    pub fn set_rule(&mut self, rule: Rule, control: &Control) -> Result<()> {
        if rule.is_written_as(self.rule()) {
            return Ok(());
        }
        let last = (rule.states() - 1) as u8;
        self.edit(control, |pattern| {
            let fewer = (rule.states() < pattern.rule().states())
                .then(|| pattern.renumbered(|state| state.min(last)))
                .transpose()?;
            Ok(fewer.as_ref().unwrap_or(pattern).with_rule(rule)?.within_grid()?)
        })?;
        if let Some(grid) = self.grid() {
            self.selection = self.selection.take().and_then(|it| it.intersection(&grid.rect()));
        }
        if !self.speed.algorithm.runs(self.rule()) {
            self.speed = Speed::new(Algorithm::first_for(self.rule()));
        }
        self.colours = None;
        Ok(())
    }

    /// The board as it now stands.
    pub fn board(&mut self) -> Result<Board> {
        let is_same = |a: &Pattern, b: &Pattern| a == b && a.rule().is_written_as(b.rule());
        let edited = |board: &Board, pattern: Pattern| match () {
            () if is_same(&pattern, &board.pattern) => board.clone(),
            () if is_same(&pattern, &board.origin) => board.at(pattern),
            () => board.edited(pattern),
        };
        if let Some(origin) = &mut self.origin {
            (self.board, self.origin) = (edited(&self.board, origin.pattern()?), None);
        }
        if self.is_edited {
            self.board = edited(&self.board, self.slate.pattern()?);
        } else if self.is_advanced {
            self.board = self.board.at(self.slate.pattern()?);
        }
        (self.is_edited, self.is_advanced) = (false, false);
        self.board.label.colours.clone_from(&self.colours);
        Ok(self.board.clone())
    }
}
