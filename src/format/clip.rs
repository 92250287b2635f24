//! A rectangle of cells as text, with its empty borders, as Golly's clipboard holds it.

use super::{Document, Draft, Fault, LoadError, LoadOptions, decode, shape::Kind};
use crate::engine::{Pattern, Point, Universe};

/// What an RLE file says of where its cells lie.
#[derive(Clone, Default, Debug)]
pub(crate) enum Bounding {
    /// Their position and generation, and their bounds.
    #[default]
    Placed,
    /// Only their bounds.
    Tight,
    /// Only the size of a rectangle around them.
    Within(crate::engine::Rect),
}

impl Document {
    /// The cells, counted from the corner of their rectangle, and the size of that.
    pub(crate) fn read_clip(
        universe: &Universe,
        text: &[u8],
        options: &LoadOptions,
    ) -> Result<(Pattern, Point), LoadError> {
        read(universe, text, options).map_err(|fault| fault.in_file("the clipboard"))
    }
}

fn read(
    universe: &Universe,
    text: &[u8],
    options: &LoadOptions,
) -> Result<(Pattern, Point), Fault> {
    let Draft { kind, cells, mut header } = Draft::read(universe, decode::text_of(text)?, options)?;
    let mut cells = header.rule.apply(cells, None, options, &mut header.warnings)?;
    if !matches!(kind, Kind::Rle | Kind::Plaintext) {
        cells = cells.placed_at(&Point::default())?;
    }
    let end = cells.full_bounds().map(|bounds| bounds.max() + &Point::new(1, 1));
    let (end, claimed) = (end.unwrap_or_default(), header.claimed_size);
    Ok((cells, Point::new(end.x.max(claimed.x), end.y.max(claimed.y))))
}
