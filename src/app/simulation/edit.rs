//! The ways to change the board by hand.

use num_traits::ToPrimitive;

use crate::{
    app::task::TaskError,
    engine::{Error, Pattern, Point, Rect, Soup},
    rule::{Rule, Symmetry},
};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::app) enum Ink {
    Draw,
    Erase,
    /// The stroke's first cell is toggled, and the rest follow it.
    Toggle,
}

#[derive(Clone, Debug)]
pub(in crate::app) enum Edit {
    /// Part of a stroke.
    Stroke {
        stroke: u64,
        ink: Ink,
        cells: Vec<Point>,
    },
    DeleteInside(Rect),
    DeleteOutside(Rect),
    /// Turns a rectangle's cells about its middle.
    Transform(Rect, Symmetry),
    Move(Rect, Point),
    RandomFill {
        rect: Rect,
        density: f64,
        seed: u64,
    },
    /// An empty board also takes the pattern's rule.
    Paste(Pattern, Point),
    SetRule(Rule),
}

impl Edit {
    /// `ink` is whether a stroke draws, or erases.
    pub(super) fn apply(&self, pattern: &Pattern, ink: bool) -> Result<Pattern, TaskError> {
        Ok(match self {
            Self::Stroke { cells, .. } => paint(pattern, cells, ink)?,
            Self::DeleteInside(rect) => pattern.clear(rect)?,
            Self::DeleteOutside(rect) => pattern.crop(rect)?,
            Self::Transform(rect, symmetry) => {
                pattern.clear(rect)?.union(&Self::turn(&pattern.crop(rect)?, rect, *symmetry)?)?
            }
            Self::Move(rect, offset) => {
                pattern.clear(rect)?.union(&pattern.crop(rect)?.translate(offset)?)?
            }
            Self::RandomFill { rect, density, seed } => {
                let (Some(width), Some(height)) = (rect.width().to_u32(), rect.height().to_u32())
                else {
                    return Err(TaskError::new("the selection is too large to fill at random"));
                };
                let soup = Soup { width, height, density: *density, seed: *seed }
                    .generate(pattern.universe());
                // Shedding the history would not make room for this, so it is not a shortage.
                let soup = soup.map_err(|error| {
                    TaskError::new(format!("cannot fill the selection: {error}"))
                })?;
                pattern.clear(rect)?.union(&soup.translate(rect.min())?)?
            }
            Self::Paste(cells, offset) => {
                let rule = if pattern.is_empty() { cells.rule() } else { pattern.rule() };
                pattern.with_rule(rule.clone()).union(&cells.translate(offset)?)?
            }
            Self::SetRule(rule) => pattern.with_rule(rule.clone()),
        })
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
        let [a, b] = [rect.min(), rect.max()].map(|corner| {
            let (x, y) = symmetry.apply((corner.x.clone(), corner.y.clone()));
            Point { x, y }
        });
        cells.transform_then_move(
            symmetry,
            &(Self::turned_rect(rect, symmetry).min() - Rect::spanning(a, b).min()),
        )
    }
}

/// Cells near each other are laid on together, which is far quicker than one at a time.
fn paint(pattern: &Pattern, mut cells: &[Point], draws: bool) -> Result<Pattern, Error> {
    let mut pattern = pattern.clone();
    while let Some(first) = cells.first() {
        let offset = |cell: &Point| {
            let Point { x, y } = cell - first;
            Some((x.to_i32()?.into(), y.to_i32()?.into()))
        };
        let near: Vec<(i64, i64)> = cells.iter().map_while(offset).collect();
        cells = &cells[near.len()..];
        let marks = Pattern::from_cells(pattern.universe(), near)?.translate(first)?;
        pattern = if draws { pattern.union(&marks)? } else { pattern.difference(&marks)? };
    }
    Ok(pattern)
}
