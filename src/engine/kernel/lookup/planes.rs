//! Between a leaf's planes and the small squares that it is made of.

#![allow(clippy::needless_range_loop)]

use super::{
    layer::{Account, Layer, NoRoom},
    square_map::{Part, Square},
};
use crate::engine::{
    kernel::lanes::{Lanes, Work},
    leaf::Leaf,
    tree::quad_at,
};

/// Squares of 4x4, 8x8, 16x16 and 32x32 cells.
pub(super) type Layers = [Layer; 4];

/// The squares of 2x2 cells in a leaf, by row and column.
type Pairs = [[Part; Leaf::SIDE / 2]; Leaf::SIDE / 2];

/// Gives a leaf's part in the last layer.
pub(super) struct TakeApart<'a, 'b> {
    pub planes: &'a [&'a Leaf],
    pub layers: &'a mut Layers,
    pub account: &'a mut Account<'b>,
}

impl Work for TakeApart<'_, '_> {
    type Output = Result<Part, NoRoom>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { planes, layers: [fours, eights, sixteens, whole], account } = self;
        let mut pairs: Pairs = [[0; _]; _];
        for y in 0..Leaf::SIDE / 2 {
            let north = V::unpack_row(planes.iter().map(|plane| plane.row(2 * y)));
            let south = V::unpack_row(planes.iter().map(|plane| plane.row(2 * y + 1)));
            for x in 0..Leaf::SIDE / 2 {
                let half =
                    |row: &[u8; Leaf::SIDE]| Part::from(u16::from_le_bytes(row.as_chunks().0[x]));
                pairs[y][x] = half(&north) | half(&south) << 16;
            }
        }
        let parts = joined::<16, 8>(&pairs, fours, account)?;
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
) -> Result<[[Part; HALF]; HALF], NoRoom> {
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
    pub layers: &'a Layers,
    pub planes: &'a mut [Leaf],
}

impl Work for PutTogether<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { part, layers: [fours, eights, sixteens, whole], planes } = self;
        let parts = split::<2, 4>(&split::<1, 2>(&[[part]], whole), sixteens);
        let pairs: Pairs = split::<8, 16>(&split::<4, 8>(&parts, eights), fours);
        let mut states = [[0; Leaf::SIDE]; Leaf::SIDE];
        for y in 0..Leaf::SIDE / 2 {
            for x in 0..Leaf::SIDE / 2 {
                states[2 * y].as_chunks_mut().0[x] = (pairs[y][x] as u16).to_le_bytes();
                states[2 * y + 1].as_chunks_mut().0[x] = ((pairs[y][x] >> 16) as u16).to_le_bytes();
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
