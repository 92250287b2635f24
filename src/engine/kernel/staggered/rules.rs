//! What a block becomes: by counts, or by a table.
//!
//! Each takes four blocks in reading order. From an even generation it reads their first 18 columns
//! and rows, or 20 columns of triangles, and from an odd one their last.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

use super::{round::Shares, sheet::Reach};
use crate::{
    engine::kernel::{
        by_count::Outcomes,
        lanes::{BlockLanes, BlockRows, Lanes, RowSum, SquareSum, Work},
        rows::{RowLookup, RowWork},
    },
    rule::{Circuit, RowTable},
};

pub(super) trait BlockRule<V: BlockLanes> {
    const REACH: Reach = Reach::One;

    fn next<const FROM_EVEN: bool>(&self, quad: [V; 4]) -> V;
}

/// Sixteen columns of two blocks side by side, starting this far into the 18 that are read.
#[inline(always)]
fn columns<V: BlockLanes, const FROM_EVEN: bool>(west: V, east: V, offset: u32) -> V {
    match if FROM_EVEN { offset } else { offset + 14 } {
        0 => west,
        16 => east,
        first @ 17.. => east.followed_by(V::load(&BlockRows([0; 16])), first - 16),
        first => west.followed_by(east, first),
    }
}

/// For each cell, its neighbours above, level and below, at this offset from the western ones.
#[inline(always)]
fn column_of_three<V: BlockLanes, const FROM_EVEN: bool>(quad: [V; 4], offset: u32) -> [V; 3] {
    let [nw, ne, sw, se] = quad;
    columns::<V, FROM_EVEN>(nw, ne, offset)
        .three_rows::<FROM_EVEN>(columns::<V, FROM_EVEN>(sw, se, offset))
}

/// The cells themselves, moved as a step moves them.
#[inline(always)]
pub(super) fn middles<V: BlockLanes, const FROM_EVEN: bool>(quad: [V; 4], reach: Reach) -> V {
    let [nw, ne, sw, se] = quad;
    let first = if FROM_EVEN { reach as u32 } else { 16 - reach as u32 };
    nw.followed_by(ne, first).three_rows::<FROM_EVEN>(sw.followed_by(se, first))[1]
}

#[inline(always)]
fn row_sum<V: BlockLanes, const FROM_EVEN: bool>(west: V, east: V) -> RowSum<V> {
    let (ones, twos) = V::add(
        columns::<V, FROM_EVEN>(west, east, 0),
        columns::<V, FROM_EVEN>(west, east, 1),
        columns::<V, FROM_EVEN>(west, east, 2),
    );
    RowSum { ones, twos }
}

/// The population of each cell's 3x3 square, lowest bit first.
#[inline(always)]
fn populations<V: BlockLanes, const FROM_EVEN: bool>([nw, ne, sw, se]: [V; 4]) -> [V; 4] {
    let (north, south) = (row_sum::<V, FROM_EVEN>(nw, ne), row_sum::<V, FROM_EVEN>(sw, se));
    let [a, b, c] = north.ones.three_rows::<FROM_EVEN>(south.ones);
    let [d, e, f] = north.twos.three_rows::<FROM_EVEN>(south.twos);
    let rows =
        [RowSum { ones: a, twos: d }, RowSum { ones: b, twos: e }, RowSum { ones: c, twos: f }];
    SquareSum::of(rows).bits()
}

/// As `Circuit::by_count`, in blocks.
pub(super) struct Counts<const COUNTS: usize>([[BlockRows; 2]; COUNTS]);

impl<const COUNTS: usize> Counts<COUNTS> {
    pub fn new(circuit: &Circuit) -> Self {
        Self(std::array::from_fn(|count| {
            circuit.by_count[count].map(|mask| BlockRows([mask as u16; 16]))
        }))
    }

    #[inline(always)]
    pub fn outcomes<V: BlockLanes>(&self) -> Outcomes<V, COUNTS> {
        let mut masks = [[V::load(&self.0[0][0]); 2]; COUNTS];
        for (mask, [dead, differs]) in masks.iter_mut().zip(&self.0) {
            *mask = [V::load(dead), V::load(differs)];
        }
        Outcomes(masks)
    }
}

impl<V: BlockLanes> BlockRule<V> for Counts<10> {
    #[inline(always)]
    fn next<const FROM_EVEN: bool>(&self, quad: [V; 4]) -> V {
        self.outcomes()
            .of(populations::<V, FROM_EVEN>(quad), middles::<V, FROM_EVEN>(quad, Reach::One))
    }
}

/// A thread's part in a round, under the rules for the steps from even sheets and from odd ones.
pub(super) struct ByCounts<'a>(pub &'a Shares<'a>, pub [&'a Counts<10>; 2]);

impl Work for ByCounts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.0.work::<V::Block, _>(self.1);
    }
}

/// As `ByCounts`, with the table for the steps from odd sheets.
pub(super) struct ByTable<'a>(pub &'a Shares<'a>, pub &'a RowTable);

impl RowWork for ByTable<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: RowLookup>(self, even: &L) {
        self.0.work::<L::Block, _>([&Lookup(even), &Lookup(&even.with_table(self.1))]);
    }
}

struct Lookup<'a, L>(&'a L);

impl<L: RowLookup> BlockRule<L::Block> for Lookup<'_, L> {
    #[inline(always)]
    fn next<const FROM_EVEN: bool>(&self, quad: [L::Block; 4]) -> L::Block {
        let (low, high) =
            (column_of_three::<_, FROM_EVEN>(quad, 0), column_of_three::<_, FROM_EVEN>(quad, 4));
        self.0.next_block([low, high])
    }
}
