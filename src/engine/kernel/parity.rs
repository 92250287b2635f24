//! The inputs of Margolus and triangular rules, whose neighbours go by the parity of x and y.
//!
//! Every square that the kernel is given starts at an even x and an odd y, since the tree does, and
//! squares lie a multiple of 16 cells apart. So the same cells always have the same result.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::lanes::{Gates, Lanes, Plane, Rows};
use crate::rule::{Phase, Triangles};

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

#[inline(always)]
pub(super) fn every_row<V: Lanes>(row: u64) -> V {
    V::load(&Rows([row; 8]))
}

#[inline(always)]
fn all_if<V: Lanes>(condition: bool) -> V {
    every_row(u64::from(condition).wrapping_neg())
}

#[inline(always)]
fn above_and_below<V: Lanes>(cells: &[V; 8], i: usize) -> [V; 2] {
    [
        if i == 0 { cells[7].previous_lane() } else { cells[i - 1] },
        if i == 7 { cells[0].next_lane() } else { cells[i + 1] },
    ]
}

/// The four bits of each triangle's count, lowest first.
///
/// The rows are a cell's own, and those beyond its flat side and its tip, each from two cells west of it
/// to two east. For the cells beside it the last two are exchanged. The masks are of what counts.
#[inline(always)]
pub(super) fn count_triangles<V: Gates>(
    [level, flat, tip]: [[V; 5]; 3],
    [edges, far, sides]: [V; 3],
) -> [V; 4] {
    let (edge_ones, edge_twos) = V::add(level[1], level[3], flat[2]);
    let (far_ones, far_twos) = V::add(flat[0], flat[4], tip[2]);
    let (west_ones, west_twos) = V::add(level[0], flat[1], tip[1]);
    let (east_ones, east_twos) = V::add(level[4], flat[3], tip[3]);

    let (some_ones, carry) = V::add(edge_ones.and(edges), far_ones.and(far), west_ones.and(sides));
    let last_ones = east_ones.and(sides);
    let (some_twos, four) = V::add(edge_twos.and(edges), far_twos.and(far), west_twos.and(sides));
    let (other_twos, other_four) = V::add(east_twos.and(sides), carry, some_ones.and(last_ones));
    let (fours, eights) = V::add(four, other_four, some_twos.and(other_twos));
    [some_ones.xor(last_ones), some_twos.xor(other_twos), fours, eights]
}

#[inline(always)]
fn five_columns<V: Gates>(row: V) -> [V; 5] {
    [row.west().west(), row.west(), row, row.east(), row.east().east()]
}

/// The same for one vector of a square.
#[inline(always)]
pub(super) fn count_triangles_in<V: Lanes>(cells: &[V; 8], i: usize, counted: Triangles) -> [V; 4] {
    let points_down: V = every_row(if i % 2 == 1 { EVEN_COLUMNS } else { !EVEN_COLUMNS });
    let [above, below] = above_and_below(cells, i);
    let (flat, tip) = (points_down.select(above, below), points_down.select(below, above));
    count_triangles(
        [five_columns(cells[i]), five_columns(flat), five_columns(tip)],
        [all_if(counted.edges), all_if(counted.far), all_if(counted.sides)],
    )
}

/// Each cell, its three partners in its block, and whether it is an eastern and a southern cell.
#[inline(always)]
pub(super) fn present_blocks<V: Lanes>(cells: &[V; 8], phase: Phase, inputs: &mut [Plane]) {
    let is_east: V = every_row(if phase == Phase::Even { !EVEN_COLUMNS } else { EVEN_COLUMNS });
    for i in 0..8 {
        let is_south = i % 2 == phase as usize;
        let [above, below] = above_and_below(cells, i);
        let (own, other) = (cells[i], if is_south { above } else { below });
        let bits = [
            own,
            is_east.select(own.west(), own.east()),
            other,
            is_east.select(other.west(), other.east()),
            is_east,
            all_if(is_south),
        ];
        for bit in 0..6 {
            inputs[bit][i] = bits[bit].store();
        }
    }
}
