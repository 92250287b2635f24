//! What a block becomes: by counts, or by a table.
//!
//! Each takes four blocks in reading order. From an even generation it reads their first 18 columns
//! and rows, and from an odd one their last.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

use super::round::Shares;
use crate::{
    engine::kernel::{
        lanes::{BlockLanes, BlockRows, Lanes, RowSum, SquareSum, Work},
        rows::{RowLookup, RowWork},
    },
    rule::RowTable,
};

pub(super) trait BlockRule<V: BlockLanes> {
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
pub(super) fn middles<V: BlockLanes, const FROM_EVEN: bool>(quad: [V; 4]) -> V {
    column_of_three::<V, FROM_EVEN>(quad, 1)[1]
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

/// For each population of a 3x3 square, what a dead cell becomes and whether a live one differs.
pub(super) struct Outcomes([[BlockRows; 2]; 10]);

impl Outcomes {
    pub fn of(table: &RowTable) -> Self {
        let next = |is_live: bool, neighbours: usize| {
            let ring = (1usize << neighbours.min(8)) - 1;
            let level = ring >> 6 & 1 | usize::from(is_live) << 1 | ring >> 7 << 2;
            table.next_state([ring & 7, level, ring >> 3 & 7])
        };
        Self(std::array::from_fn(|population| {
            let (if_dead, if_live) = (next(false, population), next(true, population.max(1) - 1));
            [if_dead, if_dead != if_live]
                .map(|is_set| BlockRows([u16::MAX * u16::from(is_set); 16]))
        }))
    }

    /// The outcome if the population is `even`, or one more where `ones` is set.
    #[inline(always)]
    fn either<V: BlockLanes>(&self, even: usize, ones: V, cells: V) -> V {
        let ([dead, differs], [odd_dead, odd_differs]) = (&self.0[even], &self.0[even + 1]);
        let if_odd = V::load(odd_dead).xor(cells.and(V::load(odd_differs)));
        ones.select(if_odd, V::load(dead).xor(cells.and(V::load(differs))))
    }
}

impl<V: BlockLanes> BlockRule<V> for Outcomes {
    #[inline(always)]
    fn next<const FROM_EVEN: bool>(&self, quad: [V; 4]) -> V {
        let [ones, twos, fours, eights] = populations::<V, FROM_EVEN>(quad);
        let cells = middles::<V, FROM_EVEN>(quad);
        let low = twos.select(self.either(2, ones, cells), self.either(0, ones, cells));
        let high = twos.select(self.either(6, ones, cells), self.either(4, ones, cells));
        eights.select(self.either(8, ones, cells), fours.select(high, low))
    }
}

/// A thread's part in a round, under the rules for the steps from even sheets and from odd ones.
pub(super) struct ByCounts<'a>(pub &'a Shares<'a>, pub [&'a Outcomes; 2]);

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
