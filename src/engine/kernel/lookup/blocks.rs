//! One thread's memory of what small squares become: 4x4 cells in one generation, 8x8 in two, and
//! 16x16 in four.
//!
//! Machines and lattice gases seldom repeat 64x64 cells, but are made of few squares this small.
//! The base case is then 126 lookups, in place of up to 37,000 cells.
//!
//! Indexed loops are used where `array::from_fn` was measured not to be inlined.

#![allow(clippy::needless_range_loop)]

use std::{
    array::from_fn,
    hash::{BuildHasher, Hasher},
};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{
    engine::{leaf::Leaf, planes::unpack_row},
    rule::Diagram,
};

const WEST_HALF: u64 = 0x0F0F_0F0F_0F0F_0F0F;
/// Two to this power of the smaller squares are kept, each in the one place that its hash names.
const PLACE_BITS: u32 = 14;

/// 8x8 cells, with a word for each plane and a byte for each row.
type Block<const PLANES: usize> = [u64; PLANES];
/// 4x4 cells, as the north-west quarter of a block.
type Quarter<const PLANES: usize> = [u32; PLANES];
/// A position in `Blocks::blocks`. The empty block is 0.
type BlockId = u32;

pub(super) trait Memory: Send + Sync {
    /// With room for its tables to double.
    fn bytes(&self) -> usize;
    /// Sixteen generations.
    fn evolve(&mut self, diagram: &Diagram, quads: &[[&Leaf; 4]], middles: &mut [Leaf]);
}

pub(super) fn memory_for(planes: usize) -> Box<dyn Memory> {
    match planes {
        ..=2 => Box::new(Blocks::<2>::new()),
        3 => Box::new(Blocks::<3>::new()),
        4 => Box::new(Blocks::<4>::new()),
        5 => Box::new(Blocks::<5>::new()),
        _ => Box::new(Blocks::<8>::new()),
    }
}

struct Blocks<const PLANES: usize> {
    blocks: Vec<Block<PLANES>>,
    ids: HashTable<BlockId>,
    /// Four blocks, and their middle after four generations.
    results: HashTable<([BlockId; 4], BlockId)>,
    /// Each with its middle after two generations. Zeroes are a true entry, for empty cells.
    small: Vec<(Block<PLANES>, Quarter<PLANES>)>,
    /// Each with its middle after one.
    tiny: Vec<(Quarter<PLANES>, [u16; PLANES])>,
    hasher: DefaultHashBuilder,
}

impl<const PLANES: usize> Memory for Blocks<PLANES> {
    fn bytes(&self) -> usize {
        let blocks = self.blocks.capacity() * size_of::<Block<PLANES>>();
        let growing = blocks + self.ids.allocation_size() + self.results.allocation_size();
        2 * growing + size_of_val(&self.small[..]) + size_of_val(&self.tiny[..])
    }

    fn evolve(&mut self, diagram: &Diagram, quads: &[[&Leaf; 4]], middles: &mut [Leaf]) {
        let (mut ids, mut planes) = ([[0; 8]; 8], [[[0; 4]; 8]; PLANES]);
        for quadrant in 0..4 {
            for (words, quad) in planes.iter_mut().zip(quads) {
                words.copy_from_slice(quad[quadrant].interleaved.as_chunks().0);
                transpose(words);
            }
            for (y, x) in (0..16).map(|i| (i / 4, i % 4)) {
                let block =
                    from_fn(|i| u64::from(planes[i][x][y]) | u64::from(planes[i][4 + x][y]) << 32);
                ids[quadrant / 2 * 4 + y][quadrant % 2 * 4 + x] = self.intern(block);
            }
        }
        for side in (4..8).rev() {
            for y in 0..side {
                for x in 0..side {
                    let quad = [ids[y][x], ids[y][x + 1], ids[y + 1][x], ids[y + 1][x + 1]];
                    ids[y][x] = if key_of(quad) == 0 { 0 } else { self.result(diagram, quad) };
                }
            }
        }
        for (y, x) in (0..16).map(|i| (i / 4, i % 4)) {
            for (words, plane) in planes.iter_mut().zip(self.blocks[ids[y][x] as usize]) {
                (words[x][y], words[4 + x][y]) = (plane as u32, (plane >> 32) as u32);
            }
        }
        for (middle, words) in middles.iter_mut().zip(&mut planes) {
            transpose(words);
            middle.interleaved.copy_from_slice(words.as_flattened());
        }
    }
}

/// Turns a leaf's rows into halves of blocks, or back: in each four rows, bytes are exchanged about
/// the diagonal.
#[inline(always)]
fn transpose(rows: &mut [[u32; 4]; 8]) {
    let mut exchange = |first: usize, distance: usize, mask: u32| {
        for band in 0..4 {
            let difference =
                (rows[first][band] >> (8 * distance) ^ rows[first + distance][band]) & mask;
            rows[first][band] ^= difference << (8 * distance);
            rows[first + distance][band] ^= difference;
        }
    };
    [0, 2, 4, 6].into_iter().for_each(|first| exchange(first, 1, 0x00FF_00FF));
    [0, 1, 4, 5].into_iter().for_each(|first| exchange(first, 2, 0x0000_FFFF));
}

#[inline(always)]
fn key_of(quad: [BlockId; 4]) -> u128 {
    quad.into_iter().rev().fold(0, |key, id| key << 32 | u128::from(id))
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
fn place_of<const PLANES: usize>(block: Block<PLANES>) -> usize {
    let mix =
        |hash: u64, plane: u64| (hash.rotate_left(27) ^ plane).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (block.into_iter().fold(0, mix) >> (u64::BITS - PLACE_BITS)) as usize
}

/// With no branch for each plane.
#[inline(always)]
fn is_same<const PLANES: usize>(a: Block<PLANES>, b: Block<PLANES>) -> bool {
    a.into_iter().zip(b).fold(0, |all, (a, b)| all | a ^ b) == 0
}

impl<const PLANES: usize> Blocks<PLANES> {
    fn new() -> Self {
        let (ids, results, hasher) = Default::default();
        let tiny = vec![([0; PLANES], [0; PLANES]); 1 << PLACE_BITS];
        let small = vec![([0; PLANES], [0; PLANES]); 1 << PLACE_BITS];
        Self { blocks: vec![[0; PLANES]], ids, results, small, tiny, hasher }
    }

    #[inline(always)]
    fn intern(&mut self, block: Block<PLANES>) -> BlockId {
        if block.iter().fold(0, |all, plane| all | plane) == 0 {
            return 0;
        }
        let hash = hash_block(&self.hasher, &block);
        let matches = |&id: &BlockId| is_same(self.blocks[id as usize], block);
        self.ids.find(hash, matches).copied().unwrap_or_else(|| self.add(hash, block))
    }

    #[inline(never)]
    fn add(&mut self, hash: u64, block: Block<PLANES>) -> BlockId {
        let id = self.blocks.len() as BlockId;
        self.blocks.push(block);
        self.ids.insert_unique(hash, id, |&id| hash_block(&self.hasher, &self.blocks[id as usize]));
        id
    }

    #[inline(always)]
    fn result(&mut self, diagram: &Diagram, quad: [BlockId; 4]) -> BlockId {
        let hash = self.hasher.hash_one(key_of(quad));
        let known =
            self.results.find(hash, |entry| key_of(entry.0) == key_of(quad)).map(|entry| entry.1);
        known.unwrap_or_else(|| self.learn(diagram, quad, hash))
    }

    /// As HashLife does it: nine overlapping blocks, and then four made of their middles.
    #[inline(never)]
    fn learn(&mut self, diagram: &Diagram, quad: [BlockId; 4], hash: u64) -> BlockId {
        let [nw, ne, sw, se] = quad.map(|id| self.blocks[id as usize]);
        let across = |west: Block<PLANES>, east: Block<PLANES>| {
            [west, from_fn(|i| west[i] >> 4 & WEST_HALF | (east[i] & WEST_HALF) << 4), east]
        };
        let joined = |[nw, ne, sw, se]: [Quarter<PLANES>; 4]| -> Block<PLANES> {
            from_fn(|i| u64::from(nw[i] | ne[i] << 4) | u64::from(sw[i] | se[i] << 4) << 32)
        };
        let (north, south) = (across(nw, ne), across(sw, se));
        let (mut nine, mut four) = ([[0; PLANES]; 9], [[0; PLANES]; 4]);
        for x in 0..3 {
            nine[x] = self.middle(diagram, north[x]);
            nine[3 + x] = self.middle(diagram, from_fn(|i| north[x][i] >> 32 | south[x][i] << 32));
            nine[6 + x] = self.middle(diagram, south[x]);
        }
        for (middle, i) in four.iter_mut().zip([0, 1, 3, 4]) {
            *middle =
                self.middle(diagram, joined([nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]));
        }
        let result = self.intern(joined(four));
        self.results
            .insert_unique(hash, (quad, result), |entry| self.hasher.hash_one(key_of(entry.0)));
        result
    }

    #[inline(always)]
    fn middle(&mut self, diagram: &Diagram, block: Block<PLANES>) -> Quarter<PLANES> {
        let place = place_of(block);
        if !is_same(self.small[place].0, block) {
            let once = self.step::<3>(diagram, block);
            self.small[place] = (block, self.step::<2>(diagram, once).map(|plane| plane as u32));
        }
        self.small[place].1
    }

    /// One generation, giving `PAIRS` pairs of cells on each side, moved to the block's corner.
    #[inline(never)]
    fn step<const PAIRS: usize>(
        &mut self,
        diagram: &Diagram,
        block: Block<PLANES>,
    ) -> Block<PLANES> {
        let mut next = [0; PLANES];
        for shift in (0..PAIRS * PAIRS).map(|i| i / PAIRS * 16 + i % PAIRS * 2) {
            let square: Quarter<PLANES> = from_fn(|i| (block[i] >> shift & WEST_HALF) as u32);
            let entry = &mut self.tiny[place_of(square.map(u64::from))];
            if !is_same(entry.0.map(u64::from), square.map(u64::from)) {
                *entry = (square, middle_of(diagram, square));
            }
            for i in 0..PLANES {
                next[i] |= u64::from(entry.1[i]) << shift;
            }
        }
        next
    }
}

/// The middle 2x2 cells after one generation, moved to the corner.
#[inline(never)]
fn middle_of<const PLANES: usize>(diagram: &Diagram, square: Quarter<PLANES>) -> [u16; PLANES] {
    let states = unpack_row(square.into_iter());
    let mut nodes = [diagram.root; 4];
    for &(x, y) in &diagram.inputs {
        for (node, place) in nodes.iter_mut().zip([9, 10, 17, 18]) {
            *node = diagram.entries
                [*node as usize + usize::from(states[(place + x + 8 * y) as usize % 32])];
        }
    }
    from_fn(|i| {
        nodes
            .into_iter()
            .zip([0, 1, 8, 9])
            .map(|(state, place)| (state as u16 >> i & 1) << place)
            .sum()
    })
}
