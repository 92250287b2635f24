//! Where a file's cells go, on the open plane or on a bounded grid.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Document, Fault, LoadOptions, header::Header, shape::Kind, viewer::Layout};
use crate::{
    engine::{Error, Pattern, Point, Rect},
    rule::{Rule, Topology},
};

/// `cells` have their rule, and the coordinates that their reader gave them. They are moved by
/// `extra` as well.
pub(super) fn place(
    mut cells: Pattern,
    kind: Kind,
    extra: &Point,
    header: &mut Header,
    options: &LoadOptions,
) -> Result<(Pattern, Layout), Fault> {
    let (rule, bounds) = (cells.rule().clone(), cells.full_bounds());
    let grid = rule.bounded_grid();
    let has_corner = matches!(kind, Kind::Rle | Kind::Plaintext | Kind::Apgcode);
    let stated = header.corner.take().filter(|_| has_corner);
    let size = match (kind, &bounds) {
        (Kind::Rle, _) => header.written_size.clone(),
        (Kind::Plaintext | Kind::Apgcode, Some(bounds)) => bounds.max() + &Point::new(1, 1),
        _ => Point::default(),
    };
    let moved = bounds.clone().filter(|_| kind == Kind::Life105 && !options.keep_position);
    if moved.as_ref().is_some_and(|bounds| *bounds.min() != Point::new(16, 16)) {
        header.left_out.push("its coordinates, since Life 1.05 is moved when it is opened".into());
    }
    // The first row or column of a saved Margolus or triangular pattern may be an empty one outside the grid.
    let is_padded = stated.is_some() && rule.depends_on_place();
    if (has_corner || moved.is_some()) && !options.keeps_overflow && !is_padded {
        let from = moved.as_ref().map(|bounds| bounds.min().clone()).unwrap_or_default();
        cells = cut_to_size(cells, &from, &mut header.warnings, &mut header.left_out)?;
    }
    let size_of = |bounds: &Rect| Point::new(bounds.width(), bounds.height());
    let offset = match (kind, &moved, grid.zip(bounds)) {
        _ if let Some(corner) = &stated => corner.clone(),
        (_, Some(bounds), None) => &Point::new(16, 16) - bounds.min(),
        (_, Some(bounds), Some(_)) => &centred(&rule, &size_of(bounds)) - bounds.min(),
        (Kind::Rle, ..) => centred(&rule, &header.claimed_size),
        (Kind::Plaintext | Kind::Apgcode, ..) => centred(&rule, &size),
        (Kind::MCell, _, Some((grid, bounds))) => {
            let start = |axis: usize, length: BigInt| match grid.size[axis] {
                Some(side) => (side + 1 - length) / 2 - side / 2,
                None => BigInt::ZERO,
            };
            let Point { x, y } = size_of(&bounds);
            Point::new(start(0, x), start(1, y))
        }
        _ => Point::default(),
    };
    let offset = &offset + extra;
    // RLE counts blocks and triangles from its corner. Any other format keeps its cells' parity.
    let [dx, dy] = match kind {
        Kind::Rle => misalignment(&offset, &rule, &header.generation),
        _ if stated.is_some() => [0; 2],
        _ => misalignment(&offset, &rule, &BigUint::ZERO),
    };
    let corner = &offset + &Point::new(dx, dy);
    let mut placed = cells.translate(&corner)?;
    if rule.depends_on_place() {
        placed = wrapped(placed)?;
    }
    if let Some((grid, bounds)) = grid.zip(placed.full_bounds())
        && !options.keeps_overflow
        && !grid.encloses(&bounds)
    {
        let outside = format!("some cells lie outside the grid :{grid}");
        if rule.is_long_range() {
            return Err(Fault::new(format!("{outside}, which Larger than Life does not allow")));
        }
        header.warn(&format!("{outside}, and will vanish at the first step"));
    }
    let position = &stated.unwrap_or_default() + extra;
    Ok((placed, Layout { corner, position, size, is_rle: kind == Kind::Rle }))
}

/// On each axis, 1 if a cell is not in line with those that a rule counts from at this generation:
/// the north-west cells of its blocks, or the triangle at (0, 0).
pub(super) fn misalignment(cell: &Point, rule: &Rule, generation: &BigUint) -> [u8; 2] {
    let is_odd = rule.is_margolus() && generation.is_odd();
    [&cell.x, &cell.y].map(|line| u8::from(rule.depends_on_place() && line.is_odd() != is_odd))
}

/// On a torus, brings round a last column or row that was moved off it for its parity.
fn wrapped(mut cells: Pattern) -> Result<Pattern, Error> {
    let grid = cells.rule().bounded_grid();
    let Some(grid) = grid.filter(|grid| grid.topology == Topology::Torus { shift: [0; 2] }) else {
        return Ok(cells);
    };
    for axis in 0..2 {
        let (Some(bounds), Some([first, last])) = (cells.full_bounds(), grid.extent(axis)) else {
            continue;
        };
        let at = |line: i64, other: &Point| match axis {
            0 => Point::new(line, other.y.clone()),
            _ => Point::new(other.x.clone(), line),
        };
        let beyond = Rect::spanning(at(last + 1, bounds.min()), at(last + 1, bounds.max()));
        let brought = cells.crop(&beyond)?.translate(&at(first - last - 1, &Point::default()))?;
        cells = cells.clear(&beyond)?.union(&brought)?;
    }
    Ok(cells)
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
        false => {
            cut_to_size(cells, &Point::default(), &mut document.warnings, &mut document.left_out)?
        }
    };
    Ok(Document { pattern: cells.translate(&centred(cells.rule(), size))?, ..document })
}

/// Where the corner of a box of `size` goes: so that the box is in the middle of the rule's grid, if
/// it has one. A box that does not fit goes to the top left.
fn centred(rule: &Rule, size: &Point) -> Point {
    let Some(grid) = rule.bounded_grid() else { return Point::default() };
    let lengths = [&size.x, &size.y];
    let fits = (0..2).all(|axis| {
        *lengths[axis] > BigInt::ZERO
            && grid.size[axis].is_none_or(|side| *lengths[axis] <= side.into())
    });
    let [x, y] = [0, 1].map(|axis| match fits {
        true => -(lengths[axis] / 2u8),
        false => grid.extent(axis).map_or(0, |[first, _]| first).into(),
    });
    Point::new(x, y)
}

/// Drops the columns and rows, counted from `corner`, that the grid has no room for.
fn cut_to_size(
    cells: Pattern,
    corner: &Point,
    warnings: &mut Vec<String>,
    left_out: &mut Vec<String>,
) -> Result<Pattern, Error> {
    let (Some(bounds), Some(grid)) = (cells.full_bounds(), cells.rule().bounded_grid()) else {
        return Ok(cells);
    };
    let bounds = bounds.moved(&(&Point::default() - corner));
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
    cells.crop(&room.moved(corner))
}
