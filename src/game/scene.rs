//! Boards, as the data files spell them.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{Error, Pattern, Point, Universe},
    format::{Document, Format, LoadError, LoadOptions, apgcode::is_apgcode},
    library,
    rule::{Rule, Symmetry},
    source::Source,
    workspace::{Area, Cell, TaskError},
};

/// A library name, an apgcode, or RLE.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub(crate) struct Shape(pub String);

impl Shape {
    pub fn source(&self, rule: &str) -> Source {
        match library::find(&self.0) {
            Some(_) => Source::Library(self.0.clone()),
            None if is_apgcode(&self.0) => {
                Source::Text { origin: "a shape".into(), text: self.0.as_str().into() }
            }
            None => {
                let text = format!("x = 0, y = 0, rule = {rule}\n{}", self.0);
                Source::Text { origin: "a shape".into(), text: text.into() }
            }
        }
    }

    /// With the corner of its bounds at the origin, on the open plane.
    pub fn pattern(&self, universe: &Universe, rule: &Rule) -> Result<Pattern, LoadError> {
        let options = LoadOptions { rule: Some(rule.unbounded()), ..LoadOptions::default() };
        let pattern = self.source(&rule.unbounded().to_string()).load(universe, &options)?.pattern;
        with_corner_at(&pattern, (0, 0)).map_err(|error| LoadError::of_engine("a shape", error))
    }
}

/// Its number is a position in `Symmetry::ALL`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct Turn(usize);

impl TryFrom<usize> for Turn {
    type Error = &'static str;

    fn try_from(number: usize) -> Result<Self, Self::Error> {
        (number < Symmetry::ALL.len()).then_some(Self(number)).ok_or("a turn is from 0 to 7")
    }
}

impl Turn {
    pub fn of(symmetry: Symmetry) -> Self {
        Self(Symmetry::ALL.iter().position(|&other| other == symmetry).unwrap_or(0))
    }

    pub fn symmetry(self) -> Symmetry {
        Symmetry::ALL[self.0]
    }
}

/// A cell within `Area::WORLD`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(try_from = "Cell")]
pub(crate) struct Place(pub Cell);

impl TryFrom<Cell> for Place {
    type Error = &'static str;

    fn try_from(cell: Cell) -> Result<Self, Self::Error> {
        Area::WORLD.contains(cell).then_some(Self(cell)).ok_or("a place is x and y, within 2^44")
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A shape in its place.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Figure {
    pub cells: Shape,
    /// Where the corner of its bounds goes.
    pub at: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Turn,
}

impl Figure {
    /// `None` if the pattern has no cells.
    pub fn of(pattern: &Pattern) -> Result<Option<Self>, TaskError> {
        let Some(bounds) = pattern.full_bounds() else { return Ok(None) };
        let area = Area::of_rect(&bounds)
            .ok_or_else(|| TaskError::new("a puzzle's cells must lie within 2^44 of the origin"))?;
        let mut bytes = Vec::new();
        Document::new(pattern.clone().unbounded()).write(Format::Rle, &mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let rows = text.lines().skip_while(|line| line.starts_with(['#', 'x']));
        let cells = Shape(Vec::from_iter(rows.take_while(|line| !line.is_empty())).join("\n"));
        Ok(Some(Self { cells, at: Place(area.corners()[0]), turn: Turn::default() }))
    }
}

fn with_corner_at(pattern: &Pattern, (x, y): Cell) -> Result<Pattern, Error> {
    let corner = pattern.full_bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
    pattern.translate(&(&Point::new(x, y) - &corner))
}

pub(crate) fn build(
    figures: &[Figure],
    universe: &Universe,
    rule: &Rule,
) -> Result<Pattern, TaskError> {
    let mut board = Pattern::empty(universe).with_rule(rule.clone())?;
    for Figure { cells, at, turn } in figures {
        let turned = cells.pattern(universe, rule)?.transform(turn.symmetry())?;
        board = board.union(&with_corner_at(&turned, at.0)?)?;
    }
    Ok(board.within_grid()?)
}
