//! One thread's blocks of 8x8 states, and its memory of what each becomes in two generations.
//!
//! Indexed loops are used where `array::from_fn` was measured not to be inlined.

#![allow(clippy::needless_range_loop)]

use std::{
    array::from_fn,
    hash::{BuildHasher, Hasher},
};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{
    square_map::{Part, Square},
    tiny::TinySquares,
};
use crate::{
    engine::{leaf::Leaf, store::prefetch},
    rule::Diagram,
};

pub(super) const WEST_HALF: u64 = 0x0F0F_0F0F_0F0F_0F0F;
/// Two to this power of blocks' middles are kept, each in the one place that its hash names.
const PLACE_BITS: u32 = 14;

/// 8x8 cells, with a word for each plane and a byte for each row.
pub(super) type Block<const PLANES: usize> = [u64; PLANES];
/// 4x4 cells, as the north-west quarter of a block.
pub(super) type Quarter<const PLANES: usize> = [u32; PLANES];

pub(super) struct Blocks<const PLANES: usize> {
    /// By their ids.
    blocks: Vec<Block<PLANES>>,
    ids: HashTable<Part>,
    /// Blocks and their middles two generations later. An all-zero entry is valid: empty stays empty.
    small: Vec<(Block<PLANES>, Quarter<PLANES>)>,
    tiny: TinySquares<PLANES>,
    hasher: DefaultHashBuilder,
}

#[inline(always)]
fn hash_block<const PLANES: usize>(hasher: &DefaultHashBuilder, block: &Block<PLANES>) -> u64 {
    let mut state = hasher.build_hasher();
    for &plane in block {
        state.write_u64(plane);
    }
    state.finish()
}

#[inline(always)]
pub(super) fn place_of(words: &[u64], place_bits: u32) -> usize {
    let mut hash = 0u64;
    for word in words {
        hash = (hash.rotate_left(27) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    (hash >> (u64::BITS - place_bits)) as usize
}

/// With no branch for each plane.
#[inline(always)]
fn is_same<const PLANES: usize>(a: Block<PLANES>, b: Block<PLANES>) -> bool {
    let mut difference = 0;
    for i in 0..PLANES {
        difference |= a[i] ^ b[i];
    }
    difference == 0
}

impl<const PLANES: usize> Blocks<PLANES> {
    pub fn new() -> Self {
        let (ids, hasher) = Default::default();
        let small = vec![([0; PLANES], [0; PLANES]); 1 << PLACE_BITS];
        Self { blocks: vec![[0; PLANES]], ids, small, tiny: TinySquares::new(), hasher }
    }

    /// With room for its tables to double.
    pub fn bytes(&self) -> usize {
        let growing =
            self.blocks.capacity() * size_of::<Block<PLANES>>() + self.ids.allocation_size();
        2 * growing + size_of_val(&self.small[..]) + self.tiny.bytes()
    }

    /// The blocks of a leaf's square, by row and column. `None` if it is empty.
    #[inline(always)]
    pub fn take_apart<'a>(
        &mut self,
        leaves: impl Iterator<Item = &'a Leaf>,
    ) -> Option<[[Part; 4]; 4]> {
        let (mut planes, mut ids, mut is_empty) = ([[0; 16]; PLANES], [[0; 4]; 4], true);
        for (blocks, leaf) in planes.iter_mut().zip(leaves).filter(|(_, leaf)| !leaf.is_empty()) {
            (*blocks, is_empty) = (leaf.to_blocks(), false);
        }
        if is_empty {
            return None;
        }
        for (i, id) in ids.as_flattened_mut().iter_mut().enumerate() {
            let mut block = [0; PLANES];
            for plane in 0..PLANES {
                block[plane] = planes[plane][i];
            }
            *id = self.intern(block);
        }
        Some(ids)
    }

    pub fn put_together(&self, ids: [[Part; 4]; 4], leaves: &mut [Leaf]) {
        let mut planes = [[0; 16]; PLANES];
        for (i, &id) in ids.as_flattened().iter().enumerate() {
            for plane in 0..PLANES {
                planes[plane][i] = self.blocks[id as usize][plane];
            }
        }
        for (leaf, &blocks) in leaves.iter_mut().zip(&planes) {
            *leaf = Leaf::from_blocks(blocks);
        }
    }

    #[inline(always)]
    fn intern(&mut self, block: Block<PLANES>) -> Part {
        if block.iter().fold(0, |all, plane| all | plane) == 0 {
            return 0;
        }
        let hash = hash_block(&self.hasher, &block);
        let matches = |&id: &Part| is_same(self.blocks[id as usize], block);
        self.ids.find(hash, matches).copied().unwrap_or_else(|| self.add(hash, block))
    }

    #[inline(never)]
    fn add(&mut self, hash: u64, block: Block<PLANES>) -> Part {
        let id = self.blocks.len() as Part;
        self.blocks.push(block);
        self.ids.insert_unique(hash, id, |&id| hash_block(&self.hasher, &self.blocks[id as usize]));
        id
    }

    /// The middle of four blocks after four generations, as HashLife finds it: nine overlapping
    /// blocks, and then four made of their middles.
    #[inline(always)]
    pub fn advance(&mut self, diagram: &Diagram, [nw, ne, sw, se]: Square) -> Part {
        let block = |id: Part| self.blocks[id as usize];
        let [nw, ne, sw, se] = [block(nw), block(ne), block(sw), block(se)];
        let across = |west: Block<PLANES>, east: Block<PLANES>| {
            [west, from_fn(|i| west[i] >> 4 & WEST_HALF | (east[i] & WEST_HALF) << 4), east]
        };
        let joined = |[nw, ne, sw, se]: [Quarter<PLANES>; 4]| -> Block<PLANES> {
            from_fn(|i| u64::from(nw[i] | ne[i] << 4) | u64::from(sw[i] | se[i] << 4) << 32)
        };
        let (north, south) = (across(nw, ne), across(sw, se));
        let mut blocks = [[0; PLANES]; 9];
        for x in 0..3 {
            (blocks[x], blocks[6 + x]) = (north[x], south[x]);
            blocks[3 + x] = from_fn(|i| north[x][i] >> 32 | south[x][i] << 32);
        }
        let nine = self.middles(diagram, &blocks);
        let mut blocks = [[0; PLANES]; 4];
        for (block, i) in blocks.iter_mut().zip([0, 1, 3, 4]) {
            *block = joined([nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
        }
        let four = self.middles(diagram, &blocks);
        self.intern(joined(four))
    }

    /// All are fetched before any is read.
    #[inline(always)]
    fn middles<const N: usize>(
        &mut self,
        diagram: &Diagram,
        blocks: &[Block<PLANES>; N],
    ) -> [Quarter<PLANES>; N] {
        let (mut places, mut middles) = ([0; N], [[0; PLANES]; N]);
        for i in 0..N {
            places[i] = place_of(&blocks[i], PLACE_BITS);
            prefetch(&self.small[places[i]].0);
            prefetch(&self.small[places[i]].1[PLANES - 1]);
        }
        for i in 0..N {
            let (known, middle) = &mut self.small[places[i]];
            if is_same(*known, blocks[i]) {
                middles[i] = *middle;
            } else {
                self.tiny.advance(diagram, &blocks[i], &mut middles[i]);
                (*known, *middle) = (blocks[i], middles[i]);
            }
        }
        middles
    }
}
