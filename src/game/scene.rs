//! Boards and rectangles, as the data files spell them.

use serde::Deserialize;

use crate::{
    engine::{Pattern, Point, Rect, Universe},
    format::{LoadError, LoadOptions},
    library,
    rule::Symmetry,
    source::Source,
};

/// x, y, width and height.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Area(pub [i64; 4]);

impl Area {
    pub fn rect(self) -> Rect {
        let [x, y, width, height] = self.0;
        Rect::spanning(Point::new(x, y), Point::new(x + width - 1, y + height - 1))
    }

    pub fn cells(self) -> impl Iterator<Item = Point> {
        let [x, y, width, height] = self.0;
        (y..y + height).flat_map(move |y| (x..x + width).map(move |x| Point::new(x, y)))
    }
}

/// A library name, or RLE.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Shape(pub String);

impl Shape {
    pub fn pattern(&self, universe: &Universe) -> Result<Pattern, LoadError> {
        let source = match library::find(&self.0) {
            Some(_) => Source::Library(self.0.clone()),
            None => Source::Text { origin: self.0.clone(), text: self.0.as_str().into() },
        };
        Ok(source.load(universe, &LoadOptions::default())?.pattern)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Piece {
    pub cells: Shape,
    /// Where the corner of its bounds goes.
    pub at: [i64; 2],
    /// A position in `Symmetry::ALL`.
    #[serde(default)]
    pub turn: usize,
}

pub(crate) fn build(pieces: &[Piece], universe: &Universe) -> Result<Pattern, LoadError> {
    pieces.iter().try_fold(Pattern::empty(universe), |board, Piece { cells, at: [x, y], turn }| {
        let placed = cells.pattern(universe)?.transform(Symmetry::ALL[*turn]).and_then(|turned| {
            let corner = turned.bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
            board.union(&turned.translate(&(&Point::new(*x, *y) - &corner))?)
        });
        placed.map_err(|error| LoadError::of_engine(&cells.0, error))
    })
}
