//! Where a file's cells go, on the open plane or on a bounded grid.

use num_bigint::BigInt;

use super::{Fault, LoadOptions, header::Header, shape::Kind};
use crate::{
    engine::{Error, Pattern, Point, Rect},
    rule::BoundedGrid,
};

/// `cells` have their rule, and the coordinates that their reader gave them.
pub(super) fn place(
    cells: Pattern,
    kind: Kind,
    header: &mut Header,
    options: &LoadOptions,
) -> Result<Pattern, Fault> {
    let Some(bounds) = cells.full_bounds() else { return Ok(cells) };
    let is_moved = kind == Kind::Life105 && !options.keep_position;
    let Some(grid) = cells.rule().bounded_grid() else {
        let offset = match kind {
            _ if is_moved => &Point::new(16, 16) - bounds.min(),
            Kind::Rle | Kind::Plaintext | Kind::Apgcode => header.corner.take().unwrap_or_default(),
            _ => Point::default(),
        };
        return Ok(cells.translate(&offset)?);
    };
    let size = Point::new(bounds.width(), bounds.height());
    let placed = match (kind, header.corner.take()) {
        (Kind::Rle | Kind::Plaintext | Kind::Apgcode, Some(corner)) => {
            cut_to_size(cells, grid, &mut header.warnings)?.translate(&corner)?
        }
        (Kind::Rle, None) => centre(cells, &header.claimed_size, &mut header.warnings)?,
        (Kind::Plaintext | Kind::Apgcode, None) => {
            centre(cells, &(bounds.max() + &Point::new(1, 1)), &mut header.warnings)?
        }
        _ if is_moved => {
            let cornered = cells.translate(&(&Point::default() - bounds.min()))?;
            centre(cornered, &size, &mut header.warnings)?
        }
        (Kind::MCell, _) => {
            let start = |axis: usize, length: BigInt| match grid.size[axis] {
                Some(side) => (side + 1 - length) / 2 - side / 2,
                None => BigInt::ZERO,
            };
            cells.translate(&Point::new(start(0, size.x), start(1, size.y)))?
        }
        _ => cells,
    };
    if placed.full_bounds().is_some_and(|bounds| !grid.encloses(&bounds)) {
        let outside = format!("some cells lie outside the grid :{grid}");
        if placed.rule().is_long_range() {
            return Err(Fault::new(format!("{outside}, which Larger than Life does not allow")));
        }
        header.warn(&format!("{outside}, and will vanish at the first step"));
    }
    Ok(placed)
}

/// Moves a box of `size` at (0, 0) to the middle of the rule's grid, if it has one. A box that does
/// not fit goes to the top left.
pub(crate) fn centre(
    cells: Pattern,
    size: &Point,
    warnings: &mut Vec<String>,
) -> Result<Pattern, Error> {
    let Some(grid) = cells.rule().bounded_grid() else { return Ok(cells) };
    let lengths = [&size.x, &size.y];
    let fits = (0..2).all(|axis| {
        *lengths[axis] > BigInt::ZERO
            && grid.size[axis].is_none_or(|side| *lengths[axis] <= side.into())
    });
    let [x, y] = [0, 1].map(|axis| match fits {
        true => -(lengths[axis] / 2u8),
        false => grid.extent(axis).map_or(0, |[first, _]| first).into(),
    });
    cut_to_size(cells, grid, warnings)?.translate(&Point::new(x, y))
}

/// Drops the columns and rows, counted from (0, 0), that the grid has no room for.
fn cut_to_size(
    cells: Pattern,
    grid: BoundedGrid,
    warnings: &mut Vec<String>,
) -> Result<Pattern, Error> {
    let Some(bounds) = cells.full_bounds() else { return Ok(cells) };
    let last = |axis: usize, own: &BigInt| grid.size[axis].map_or(own.clone(), |n| (n - 1).into());
    let far_corner = Point::new(last(0, &bounds.max().x), last(1, &bounds.max().y));
    let room = Rect::spanning(Point::default(), far_corner);
    if room.encloses(&bounds) {
        return Ok(cells);
    }
    warnings.push(format!(
        "the pattern is larger than the grid :{grid}, so the cells that do not fit were left out"
    ));
    cells.crop(&room)
}
