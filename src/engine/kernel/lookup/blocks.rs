//! One thread's blocks of 8x8 states, and its memory of what the smallest squares become: 4x4
//! cells in one generation, and 8x8 in two.
//!
//! Indexed loops are used where `array::from_fn` was measured not to be inlined.

#![allow(clippy::needless_range_loop)]

use std::{
    array::from_fn,
    hash::{BuildHasher, Hasher},
};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::square_map::{Part, Square};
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

pub(super) struct Blocks<const PLANES: usize> {
    /// By their ids.
    blocks: Vec<Block<PLANES>>,
    ids: HashTable<Part>,
    /// Each with its middle after two generations. Zeroes are a true entry, for empty cells.
    small: Vec<(Block<PLANES>, Quarter<PLANES>)>,
    /// Each with its middle after one.
    tiny: Vec<(Quarter<PLANES>, [u16; PLANES])>,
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
fn place_of<const PLANES: usize>(block: Block<PLANES>) -> usize {
    let mut hash = 0u64;
    for i in 0..PLANES {
        hash = (hash.rotate_left(27) ^ block[i]).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    (hash >> (u64::BITS - PLACE_BITS)) as usize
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
        let tiny = vec![([0; PLANES], [0; PLANES]); 1 << PLACE_BITS];
        let small = vec![([0; PLANES], [0; PLANES]); 1 << PLACE_BITS];
        Self { blocks: vec![[0; PLANES]], ids, small, tiny, hasher }
    }

    /// With room for its tables to double.
    pub fn bytes(&self) -> usize {
        let growing =
            self.blocks.capacity() * size_of::<Block<PLANES>>() + self.ids.allocation_size();
        2 * growing + size_of_val(&self.small[..]) + size_of_val(&self.tiny[..])
    }

    /// The blocks of one quadrant, by row and column.
    pub fn take_apart(&mut self, quads: &[[&Leaf; 4]], quadrant: usize) -> [[Part; 4]; 4] {
        let (mut planes, mut ids) = ([[0; 16]; PLANES], [[0; 4]; 4]);
        for (blocks, quad) in planes.iter_mut().zip(quads) {
            if !quad[quadrant].is_empty() {
                *blocks = quad[quadrant].to_blocks();
            }
        }
        for (i, id) in ids.as_flattened_mut().iter_mut().enumerate() {
            *id = self.intern(from_fn(|plane| planes[plane][i]));
        }
        ids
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
    pub fn advance(&mut self, diagram: &Diagram, quad: Square) -> Part {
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
        self.intern(joined(four))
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
