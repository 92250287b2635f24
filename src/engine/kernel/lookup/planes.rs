//! Between a leaf's planes and the small squares that it is made of.

#![allow(clippy::needless_range_loop)]

use super::{
    layer::{Account, Layer, Shortfall},
    square_map::{Part, Square},
};
use crate::engine::{
    kernel::lanes::{Lanes, Work},
    leaf::Leaf,
    tree::quad_at,
};

/// Squares of 2x2 cells, and so on up to a leaf.
pub(super) type LeafLayers = [Layer; 5];

/// A leaf's cells, by row and column.
type Cells = [[Part; Leaf::SIDE]; Leaf::SIDE];

/// Gives a leaf's part in the last layer.
pub(super) struct TakeApart<'a, 'b> {
    pub planes: &'a [&'a Leaf],
    pub layers: &'a mut LeafLayers,
    pub account: &'a mut Account<'b>,
}

impl Work for TakeApart<'_, '_> {
    type Output = Result<Part, Shortfall>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { planes, layers: [twos, fours, eights, sixteens, whole], account } = self;
        let mut cells: Cells = [[0; _]; _];
        for y in 0..Leaf::SIDE {
            let states = V::unpack_row(planes.iter().map(|plane| plane.row(y)));
            for x in 0..Leaf::SIDE {
                cells[y][x] = states[x].into();
            }
        }
        let parts = joined::<32, 16>(&cells, twos, account)?;
        let parts = joined::<16, 8>(&parts, fours, account)?;
        let parts = joined::<8, 4>(&parts, eights, account)?;
        let parts = joined::<4, 2>(&parts, sixteens, account)?;
        Ok(joined::<2, 1>(&parts, whole, account)?[0][0])
    }
}

/// The parts of each four in a grid.
#[inline(always)]
fn joined<const SIDE: usize, const HALF: usize>(
    grid: &[[Part; SIDE]; SIDE],
    layer: &mut Layer,
    account: &mut Account<'_>,
) -> Result<[[Part; HALF]; HALF], Shortfall> {
    let (mut squares, mut parts) = ([[Square::default(); HALF]; HALF], [[0; HALF]; HALF]);
    for y in 0..HALF {
        for x in 0..HALF {
            squares[y][x] = quad_at(grid, 2 * y, 2 * x);
        }
    }
    layer.intern(squares.as_flattened(), parts.as_flattened_mut(), account)?;
    Ok(parts)
}

/// Fills the planes of a part of the last layer.
pub(super) struct PutTogether<'a> {
    pub part: Part,
    pub layers: &'a LeafLayers,
    pub planes: &'a mut [Leaf],
}

impl Work for PutTogether<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { part, layers: [twos, fours, eights, sixteens, whole], planes } = self;
        let parts = split::<2, 4>(&split::<1, 2>(&[[part]], whole), sixteens);
        let parts = split::<8, 16>(&split::<4, 8>(&parts, eights), fours);
        let cells: Cells = split::<16, 32>(&parts, twos);
        let mut states = [[0; Leaf::SIDE]; Leaf::SIDE];
        for y in 0..Leaf::SIDE {
            for x in 0..Leaf::SIDE {
                states[y][x] = cells[y][x] as u8;
            }
        }
        for (number, plane) in planes.iter_mut().enumerate() {
            for y in 0..Leaf::SIDE {
                *plane.row_mut(y) = V::pack_row(&states[y], number);
            }
        }
    }
}

/// The quarters of each part in a grid.
#[inline(always)]
fn split<const HALF: usize, const SIDE: usize>(
    grid: &[[Part; HALF]; HALF],
    layer: &Layer,
) -> [[Part; SIDE]; SIDE] {
    let mut quarters = [[0; SIDE]; SIDE];
    for y in 0..HALF {
        for x in 0..HALF {
            let [nw, ne, sw, se] = layer.square(grid[y][x]);
            quarters[2 * y].as_chunks_mut().0[x] = [nw, ne];
            quarters[2 * y + 1].as_chunks_mut().0[x] = [sw, se];
        }
    }
    quarters
}
