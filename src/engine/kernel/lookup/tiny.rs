//! Advances a block of 8x8 states, from a memory of what 4x4 cells become in one generation.
//!
//! Four columns fill half of each byte, so two planes share a word: a *pair*.

#![allow(clippy::needless_range_loop)]

use super::blocks::{Block, Quarter, WEST_HALF, place_of};
use crate::{
    engine::{leaf::MAX_PLANES, planes::unpack_row},
    rule::{Decider, Diagram},
};

/// Two to this power of squares are kept, each in the one place that its hash names.
const PLACE_BITS: u32 = 14;

/// 4x4 cells, with four planes to a word. Planes that the rule lacks are not stored.
type Square = [u64; MAX_PLANES / 4];

/// Where a plane's four rows begin in its word.
const fn shift_of(plane: usize) -> usize {
    plane % 2 * 4 + plane / 2 % 2 * 32
}

pub(super) struct TinySquares<const PLANES: usize> {
    /// In each place, a square and then its middle. An all-zero entry is valid: empty stays empty.
    words: Box<[u64]>,
}

impl<const PLANES: usize> TinySquares<PLANES> {
    const PAIRS: usize = PLANES.div_ceil(2);
    const WORDS: usize = PLANES.div_ceil(4);

    pub fn new() -> Self {
        Self { words: vec![0; (2 * Self::WORDS) << PLACE_BITS].into() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Makes `middle` that of a block, two generations later.
    #[inline(never)]
    pub fn advance(
        &mut self,
        diagram: &Diagram,
        block: &Block<PLANES>,
        middle: &mut Quarter<PLANES>,
    ) {
        let once = self.step::<3>(diagram, *block);
        let twice = self.step::<2>(diagram, once);
        for plane in 0..PLANES {
            middle[plane] = twice[plane] as u32;
        }
    }

    /// One generation, giving twice `SQUARES` cells on each side, moved to the block's corner.
    #[inline(always)]
    fn step<const SQUARES: usize>(
        &mut self,
        diagram: &Diagram,
        block: Block<PLANES>,
    ) -> Block<PLANES> {
        let (words, mut next) = (&mut self.words[..(2 * Self::WORDS) << PLACE_BITS], [0; PLANES]);
        for x in 0..SQUARES {
            let (mut pairs, mut next_pairs) = ([0; MAX_PLANES / 2], [0; MAX_PLANES / 2]);
            for plane in 0..PLANES {
                pairs[plane / 2] |= (block[plane] >> (2 * x) & WEST_HALF) << (plane % 2 * 4);
            }
            for y in 0..SQUARES {
                let mut square = Square::default();
                for pair in 0..Self::PAIRS {
                    square[pair / 2] |= (pairs[pair] >> (16 * y) & 0xFFFF_FFFF) << (pair % 2 * 32);
                }
                let place = place_of(&square[..Self::WORDS], PLACE_BITS);
                let entry = &mut words[2 * Self::WORDS * place..][..2 * Self::WORDS];
                if entry[0] != square[0] || (Self::WORDS > 1 && entry[1] != square[1]) {
                    Self::learn(diagram, square[0], square[1], entry);
                }
                for pair in 0..Self::PAIRS {
                    let rows = entry[Self::WORDS + pair / 2] >> (pair % 2 * 32) & 0xFFFF_FFFF;
                    next_pairs[pair] |= rows << (16 * y);
                }
            }
            for plane in 0..PLANES {
                next[plane] |= (next_pairs[plane / 2] >> (plane % 2 * 4) & WEST_HALF) << (2 * x);
            }
        }
        next
    }

    /// Enters a square with its middle 2x2 cells after one generation, moved to the corner.
    #[inline(never)]
    fn learn(diagram: &Diagram, low: u64, high: u64, entry: &mut [u64]) {
        let (square, mut middle) = ([low, high], Square::default());
        let rows_of = |plane: usize| (square[plane / 4] >> shift_of(plane) & WEST_HALF) as u32;
        let (states, places) = (unpack_row((0..PLANES).map(rows_of)), [9, 10, 17, 18]);
        let state_at = |place: i8, (x, y): (i8, i8)| states[(place + x + 8 * y) as usize % 32];
        let nodes = match &diagram.decider {
            // The four cells go through the diagram together, so that their cache misses overlap.
            Decider::Nodes(diagram_nodes) => {
                let mut nodes = [diagram_nodes.root; 4];
                for &input in &diagram.inputs {
                    for (node, place) in nodes.iter_mut().zip(places) {
                        let state = usize::from(state_at(place, input));
                        *node = diagram_nodes.entries[*node as usize + state];
                    }
                }
                nodes
            }
            Decider::Direct(_) => {
                places.map(|place| diagram.next_state(|input| state_at(place, input)).into())
            }
        };
        for plane in 0..PLANES {
            for (state, place) in nodes.into_iter().zip([0, 1, 8, 9]) {
                middle[plane / 4] |= u64::from(state >> plane & 1) << (place + shift_of(plane));
            }
        }
        for word in 0..Self::WORDS {
            (entry[word], entry[Self::WORDS + word]) = (square[word], middle[word]);
        }
    }
}
