//! Where a file's cells go, on the open plane or on a bounded grid.

use num_bigint::BigInt;

use super::{Document, Fault, LoadOptions, header::Header, shape::Kind};
use crate::engine::{Error, Pattern, Point, Rect};

/// `cells` have their rule, and the coordinates that their reader gave them.
pub(super) fn place(
    cells: Pattern,
    kind: Kind,
    header: &mut Header,
    options: &LoadOptions,
) -> Result<Pattern, Fault> {
    let Some(bounds) = cells.full_bounds() else { return Ok(cells) };
    let is_moved = kind == Kind::Life105 && !options.keep_position;
    if is_moved && *bounds.min() != Point::new(16, 16) {
        header.left_out.push("its coordinates, since Life 1.05 is moved when it is opened".into());
    }
    let Some(grid) = cells.rule().bounded_grid() else {
        let offset = match kind {
            _ if is_moved => &Point::new(16, 16) - bounds.min(),
            Kind::Rle | Kind::Plaintext | Kind::Apgcode => header.corner.take().unwrap_or_default(),
            _ => Point::default(),
        };
        return Ok(cells.translate(&offset)?);
    };
    let size = Point::new(bounds.width(), bounds.height());
    let mut cut = |cells: Pattern| match options.keeps_overflow {
        true => Ok(cells),
        false => cut_to_size(cells, &mut header.warnings, &mut header.left_out),
    };
    let placed = match (kind, header.corner.take()) {
        (Kind::Rle | Kind::Plaintext | Kind::Apgcode, Some(corner)) => {
            cut(cells)?.translate(&corner)?
        }
        (Kind::Rle, None) => centre(cut(cells)?, &header.claimed_size)?,
        (Kind::Plaintext | Kind::Apgcode, None) => {
            centre(cut(cells)?, &(bounds.max() + &Point::new(1, 1)))?
        }
        _ if is_moved => {
            centre(cut(cells.translate(&(&Point::default() - bounds.min()))?)?, &size)?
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
    if !options.keeps_overflow && placed.full_bounds().is_some_and(|bounds| !grid.encloses(&bounds))
    {
        let outside = format!("some cells lie outside the grid :{grid}");
        if placed.rule().is_long_range() {
            return Err(Fault::new(format!("{outside}, which Larger than Life does not allow")));
        }
        header.warn(&format!("{outside}, and will vanish at the first step"));
    }
    Ok(placed)
}

/// A document of a soup of `size`, in the middle of the rule's grid if it has one.
pub(crate) fn place_soup(
    cells: Pattern,
    size: &Point,
    options: &LoadOptions,
) -> Result<Document, Error> {
    let mut document = Document::new(cells.clone());
    let cells = match options.keeps_overflow {
        true => cells,
        false => cut_to_size(cells, &mut document.warnings, &mut document.left_out)?,
    };
    Ok(Document { pattern: centre(cells, size)?, ..document })
}

/// Moves a box of `size` at (0, 0) to the middle of the rule's grid, if it has one. A box that does
/// not fit goes to the top left.
fn centre(cells: Pattern, size: &Point) -> Result<Pattern, Error> {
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
    cells.translate(&Point::new(x, y))
}

/// Drops the columns and rows, counted from (0, 0), that the grid has no room for.
fn cut_to_size(
    cells: Pattern,
    warnings: &mut Vec<String>,
    left_out: &mut Vec<String>,
) -> Result<Pattern, Error> {
    let (Some(bounds), Some(grid)) = (cells.full_bounds(), cells.rule().bounded_grid()) else {
        return Ok(cells);
    };
    let last = |axis: usize, own: &BigInt| grid.size[axis].map_or(own.clone(), |n| (n - 1).into());
    let far_corner = Point::new(last(0, &bounds.max().x), last(1, &bounds.max().y));
    let room = Rect::spanning(Point::default(), far_corner);
    if room.encloses(&bounds) {
        return Ok(cells);
    }
    warnings.push(format!(
        "the pattern is larger than the grid :{grid}, so the cells that do not fit were left out"
    ));
    left_out.push("the cells that do not fit on the grid".into());
    cells.crop(&room)
}
