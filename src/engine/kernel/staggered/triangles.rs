//! What a block of triangles becomes.
//!
//! There are no closures in the step: a closure would not inherit the caller's target features.

use super::{
    round::Shares,
    rules::{BlockRule, Counts},
    sheet::Reach,
};
use crate::{
    engine::kernel::{
        lanes::{BlockLanes, BlockRows, Lanes, Work},
        parity::count_triangles,
    },
    rule::{Circuit, Triangles},
};

pub(super) struct TriangleRule {
    /// All ones for each kind of neighbour that counts: edges, far and sides.
    counted: [BlockRows; 3],
    counts: Counts<14>,
}

impl TriangleRule {
    pub fn new(circuit: &Circuit, Triangles { edges, far, sides }: Triangles) -> Self {
        Self {
            counted: [edges, far, sides]
                .map(|counts| BlockRows([u16::MAX * u16::from(counts); 16])),
            counts: Counts::new(circuit),
        }
    }
}

/// Every other cell, starting with these in the first row.
const fn chequers(first_row: u16) -> BlockRows {
    let (mut rows, mut y) = ([first_row; 16], 1);
    while y < 16 {
        rows[y] = !first_row;
        y += 2;
    }
    BlockRows(rows)
}

/// Of two blocks side by side, the sixteen columns that start at each of the five that are read first.
#[inline(always)]
fn five_columns<V: BlockLanes, const FROM_EVEN: bool>(west: V, east: V) -> [V; 5] {
    let first = if FROM_EVEN { 1 } else { 13 };
    [
        if FROM_EVEN { west } else { west.followed_by(east, 12) },
        west.followed_by(east, first),
        west.followed_by(east, first + 1),
        west.followed_by(east, first + 2),
        if FROM_EVEN { west.followed_by(east, 4) } else { east },
    ]
}

impl<V: BlockLanes> BlockRule<V> for TriangleRule {
    const REACH: Reach = Reach::Two;

    #[inline(always)]
    fn next<const FROM_EVEN: bool>(&self, [nw, ne, sw, se]: [V; 4]) -> V {
        // A tile starts at an even x and an odd y. The level rows start at y = 1 or 16 from there.
        let points_down = V::load(const { &chequers(if FROM_EVEN { 0x5555 } else { 0xAAAA }) });
        let (west, east) = (nw.three_rows::<FROM_EVEN>(sw), ne.three_rows::<FROM_EVEN>(se));
        let level = five_columns::<V, FROM_EVEN>(west[1], east[1]);
        let flat = five_columns::<V, FROM_EVEN>(
            points_down.select(west[0], west[2]),
            points_down.select(east[0], east[2]),
        );
        let tip = five_columns::<V, FROM_EVEN>(
            points_down.select(west[2], west[0]),
            points_down.select(east[2], east[0]),
        );
        let [edges, far, sides] = &self.counted;
        let count =
            count_triangles([level, flat, tip], [V::load(edges), V::load(far), V::load(sides)]);
        self.counts.outcomes().of(count, level[2])
    }
}

/// A thread's part in a round, under the rules for the steps from even sheets and from odd ones.
pub(super) struct ByTriangles<'a>(pub &'a Shares<'a>, pub [&'a TriangleRule; 2]);

impl Work for ByTriangles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.0.work::<V::Block, _>(self.1);
    }
}
