//! The ways to change the board by hand.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Assembler, Dab, TaskError};
use crate::{
    engine::{Error, Pattern, Point, Rect, Soup, SoupSymmetry},
    rule::{Rule, Symmetry},
};

pub(crate) const IRREVERSIBLE: &str =
    "only a reversible Margolus rule runs backwards, on the open plane or a torus";

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Ink {
    /// State 0 erases.
    Draw(u8),
    /// As `Draw`, but a stroke that starts on this state erases.
    Toggle(u8),
}

/// How pasted cells meet the board's.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum PasteMode {
    #[default]
    Or,
    Xor,
    /// The piece's whole bounding box replaces what was there.
    Copy,
}

impl PasteMode {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Or => Self::Xor,
            Self::Xor => Self::Copy,
            Self::Copy => Self::Or,
        }
    }

    pub fn apply(self, board: &Pattern, cells: &Pattern) -> Result<Pattern, Error> {
        match (self, cells.full_bounds()) {
            (Self::Xor, _) => board.xor(cells),
            (Self::Copy, Some(bounds)) => board.clear(&bounds)?.union(cells),
            _ => board.union(cells),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Part of a stroke.
    Stroke {
        stroke: u64,
        ink: Ink,
        cells: Vec<Dab>,
    },
    DeleteInside(Rect),
    DeleteOutside(Rect),
    /// Turns a rectangle's cells about its middle.
    Transform(Rect, Symmetry),
    Move(Rect, Point),
    RandomFill {
        rect: Rect,
        density: f64,
        symmetry: SoupSymmetry,
        seed: u64,
        state: u8,
    },
    Paste {
        cells: Box<Pattern>,
        offset: Point,
        mode: PasteMode,
        /// An empty board then takes the pattern's rule, and any grid.
        brings_rule: bool,
    },
    /// All of the board's cells. Those of one stroke are undone together.
    Replace {
        stroke: Option<u64>,
        cells: Box<Pattern>,
    },
    /// Makes the board afresh from its pieces.
    Assemble(Box<Assembler>),
    SetGeneration(BigUint),
    SetRule(Rule),
    /// Under History or Super, empties the cells that only record having been live.
    ClearHistory,
    /// Under a reversible rule, makes a run retrace its steps.
    ReverseTime,
    /// Under a reversible rule, goes back by no more generations than there have been.
    Rewind(BigUint),
}

impl Edit {
    /// `ink` is the state that a stroke gives its cells.
    pub(super) fn apply(&self, pattern: &Pattern, ink: u8) -> Result<Pattern, TaskError> {
        Ok(match self {
            Self::Stroke { cells, .. } => {
                lay(pattern, &Dab::pattern_of(cells, pattern.universe())?, ink)?
            }
            Self::DeleteInside(rect) => pattern.clear(rect)?,
            Self::DeleteOutside(rect) => pattern.crop(rect)?.with_pastes_of(pattern),
            Self::Transform(rect, symmetry) => {
                pattern.clear(rect)?.union(&Self::turn(&pattern.crop(rect)?, rect, *symmetry)?)?
            }
            Self::Move(rect, offset) => {
                pattern.clear(rect)?.union(&pattern.crop(rect)?.translate(offset)?)?
            }
            Self::RandomFill { rect, density, symmetry, seed, state } => {
                let (Some(width), Some(height)) = (rect.width().to_u32(), rect.height().to_u32())
                else {
                    return Err(TaskError::new("the selection is too large to fill at random"));
                };
                let soup = symmetry.fill(
                    pattern.universe(),
                    Soup { width, height, density: *density, seed: *seed },
                );
                // Shedding the history would not make room for this, so it is not a shortage.
                let soup = soup.map_err(|error| {
                    TaskError::new(format!("cannot fill the selection: {error}"))
                })?;
                lay(&pattern.clear(rect)?, &soup.translate(rect.min())?, *state)?
            }
            Self::Paste { cells, offset, mode, brings_rule } => {
                let (own, pasted) = (pattern.rule(), cells.rule());
                let (rule, offset) = match pasted.bounded_grid() {
                    _ if !pattern.is_blank() || !brings_rule => (own.clone(), offset),
                    None => (pasted.on_grid_of(own), offset),
                    grid if grid == own.bounded_grid() => (pasted.clone(), offset),
                    // The cells have their own place on the grid that they bring.
                    Some(_) => (pasted.clone(), &Point::default()),
                };
                mode.apply(
                    &pattern.with_rule(rule)?,
                    &cells.clone().controlled_as(pattern).translate(offset)?,
                )?
            }
            Self::Replace { cells, .. } => cells
                .with_rule(pattern.rule().clone())?
                .with_generation(pattern.generation().clone())?
                .with_pastes_of(pattern),
            Self::Assemble(assembler) => assembler.pattern()?,
            Self::SetGeneration(generation) => pattern.with_generation(generation.clone())?,
            Self::SetRule(rule) => pattern.with_rule(rule.clone())?,
            Self::ReverseTime => pattern.reversed().ok_or_else(|| TaskError::new(IRREVERSIBLE))?,
            Self::Rewind(generations) => {
                let earlier =
                    Self::ReverseTime.apply(pattern, ink)?.advance(generations.clone())?;
                let generation = pattern.generation() - generations.min(pattern.generation());
                earlier.numbered_for(pattern.rule().clone()).with_generation(generation)?
            }
            Self::ClearHistory if !pattern.rule().is_annotated() => {
                return Err(TaskError::new("this board keeps no history"));
            }
            Self::ClearHistory => pattern.renumbered(|state| if state == 2 { 0 } else { state })?,
        })
    }

    /// Adds cells where they are.
    pub fn adding(cells: Pattern) -> Self {
        Self::Paste {
            cells: cells.into(),
            offset: Point::default(),
            mode: PasteMode::Or,
            brings_rule: false,
        }
    }

    /// Where a rectangle lies once turned. Four quarter turns bring it back exactly.
    pub fn turned_rect(rect: &Rect, symmetry: Symmetry) -> Rect {
        if !symmetry.swap_axes {
            return rect.clone();
        }
        let span = rect.max() - rect.min();
        let slack = (&span.x - &span.y) / 2u8;
        let min = rect.min() + &Point::new(slack.clone(), -slack);
        Rect::spanning(&min + &Point::new(span.y, span.x), min)
    }

    /// Turns cells that lie within `rect`, so that they lie within its `turned_rect`.
    pub fn turn(cells: &Pattern, rect: &Rect, symmetry: Symmetry) -> Result<Pattern, Error> {
        cells.transform_then_move(
            symmetry,
            &(Self::turned_rect(rect, symmetry).min() - rect.turned(symmetry).min()),
        )
    }
}

/// Gives a state to the cells that are live in `marks`. The rule may have changed since the state
/// was chosen.
fn lay(pattern: &Pattern, marks: &Pattern, state: u8) -> Result<Pattern, Error> {
    let rule = pattern.rule();
    match state.min((rule.states() - 1) as u8) {
        0 => pattern.difference(marks),
        1 => pattern.union(marks),
        state => pattern.union(&marks.with_rule(rule.clone())?.renumbered(|_| state)?),
    }
}
