//! Bricks under any two-state or Generations rule, by table. A row of 64 cells holds two rows of
//! the window, twelve apart, so its halves each give half of the brick.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{Brick, BrickKernel, BrickWork, Sides, Site, Visit};
use crate::engine::{
    kernel::{
        decay::decay,
        rows::{RowLookup, RowWork},
    },
    leaf::MAX_PLANES,
};

const ROWS: usize = 20;
const HALF: usize = 12;
const OWN_ROWS: std::ops::Range<usize> = 4..4 + HALF;

pub(super) struct Task<W> {
    pub work: W,
    pub planes: usize,
    pub last_state: u8,
}

impl<W: BrickWork> RowWork for Task<W> {
    type Output = ();

    #[inline(always)]
    fn run<L: RowLookup>(self, lookup: &L) {
        let Self { work, planes, last_state } = self;
        match planes {
            1 => work.run(ByRows::<L, 1> { lookup, planes, last_state }),
            _ => work.run(ByRows::<L, MAX_PLANES> { lookup, planes, last_state }),
        }
    }
}

struct ByRows<'a, L, const MOST_PLANES: usize> {
    lookup: &'a L,
    planes: usize,
    last_state: u8,
}

impl<L: RowLookup, const MOST_PLANES: usize> BrickKernel for ByRows<'_, L, MOST_PLANES> {
    #[inline(always)]
    fn planes(&self) -> usize {
        if MOST_PLANES == 1 { 1 } else { self.planes.clamp(1, MOST_PLANES) }
    }

    #[inline(always)]
    fn visit(&mut self, site: Site<'_>, next: &mut [Brick], envelope: Option<&mut Brick>) -> Visit {
        let (mut rows, mut ever) = ([[0; MOST_PLANES]; ROWS], [0; ROWS]);
        for plane in 0..self.planes() {
            let window = Brick::window(site, plane);
            for y in 0..ROWS {
                rows[y][plane] = u64::from(window.row(y)) | u64::from(window.row(y + HALF)) << 32;
                ever[y] |= rows[y][plane];
            }
        }
        let first = rows;
        self.advance_twice(&mut rows, &mut ever, 0);
        let halfway = rows;
        self.advance_twice(&mut rows, &mut ever, 2);

        let (mut stirred, mut changed) = ([0; 4], 0);
        for plane in 0..self.planes() {
            for y in 2..ROWS - 2 {
                let (before, after) = (first[y][plane], halfway[y][plane]);
                stirred[(y - 2) / 4] |=
                    if envelope.is_some() { before | after } else { before ^ after };
            }
            let mut result = [0; ROWS];
            for y in OWN_ROWS {
                result[y] = rows[y][plane];
                changed |= rows[y][plane] ^ halfway[y][plane];
            }
            next[plane] = unfolded(&result);
        }
        if let Some(envelope) = envelope {
            *envelope = Brick::union(&[*envelope, unfolded(&ever)]);
        }
        let all = stirred[0] | stirred[1] | stirred[2] | stirred[3];
        Visit {
            reached: Sides::near(
                (all | all >> 32) as u32,
                stirred[0] as u32,
                (stirred[3] >> 32) as u32,
            ),
            is_changing: (changed | changed >> 32) as u32 & Brick::OWN[1] != 0,
        }
    }
}

impl<L: RowLookup, const MOST_PLANES: usize> ByRows<'_, L, MOST_PLANES> {
    /// Each generation spoils one more row at either end.
    #[inline(always)]
    fn advance_twice(
        &self,
        rows: &mut [[u64; MOST_PLANES]; ROWS],
        ever: &mut [u64; ROWS],
        from: usize,
    ) {
        let (lookup, planes) = (self.lookup, self.planes());
        for generation in from..from + 2 {
            let mut above = lookup.triples(live(&rows[generation][..planes]));
            let mut level = lookup.triples(live(&rows[generation + 1][..planes]));
            for y in generation + 1..ROWS - 1 - generation {
                let below = lookup.triples(live(&rows[y + 1][..planes]));
                decay(&mut rows[y][..planes], lookup.next([above, level, below]), self.last_state);
                // A cell comes to be there only by being born.
                ever[y] |= rows[y][0];
                (above, level) = (level, below);
            }
        }
    }
}

/// The cells in state 1.
#[inline(always)]
fn live(planes: &[u64]) -> u64 {
    let mut live = planes[0];
    for plane in &planes[1..] {
        live &= !plane;
    }
    live
}

#[inline(always)]
fn unfolded(rows: &[u64; ROWS]) -> Brick {
    let mut brick = Brick::default();
    for y in OWN_ROWS {
        *brick.row_mut(y) = rows[y] as u32 & Brick::OWN[1];
        *brick.row_mut(y + HALF) = (rows[y] >> 32) as u32 & Brick::OWN[1];
    }
    brick
}
