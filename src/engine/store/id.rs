//! Node ids, and the hashes of what they stand for.

use crate::engine::leaf::{Leaf, MAX_PLANES};

/// A node in the store. Ids are stable, and equal ids mean equal cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[repr(transparent)]
pub(in crate::engine) struct Id(u32);

/// Four nodes of one level in reading order: north-west, north-east, south-west, south-east.
pub(in crate::engine) type Quad = [Id; 4];

/// The leaves that hold each bit of a square's states, lowest first.
pub(in crate::engine) type Stack = [Id; MAX_PLANES];

impl Id {
    /// The all-dead node of every level.
    pub const EMPTY: Self = Self(0);
    /// Set in leaves' ids, so that branches of all levels can share a table without colliding.
    const LEAF_BIT: u32 = 1 << 31;
    /// Set as well in the ids of stacks, which stand where leaves do.
    const STACK_BIT: u32 = 1 << 30;

    #[inline]
    pub(super) fn new(kind: Kind, slot: u32) -> Self {
        Self(match kind {
            Kind::Branch => slot,
            Kind::Leaf => slot | Self::LEAF_BIT,
            Kind::Stack => slot | Self::LEAF_BIT | Self::STACK_BIT,
        })
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        (self.0 & !Self::LEAF_BIT & !(self.0 >> 1 & Self::STACK_BIT)) as usize
    }

    /// The slot of a branch or a leaf. A stack's is past the end of the leaves.
    #[inline]
    pub(super) fn plain_slot(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }

    /// The empty node counts as a branch.
    #[inline]
    pub(super) fn kind(self) -> Kind {
        match self.0 >> 30 {
            0 | 1 => Kind::Branch,
            2 => Kind::Leaf,
            _ => Kind::Stack,
        }
    }

    /// Whether it is a leaf's square with a state above 1.
    #[inline]
    pub fn is_stack(self) -> bool {
        self.kind() == Kind::Stack
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Kind {
    Branch,
    Leaf,
    Stack,
}

impl Kind {
    pub const COUNT: usize = 3;
    pub const ALL: [Self; Self::COUNT] = [Self::Branch, Self::Leaf, Self::Stack];

    /// How many slots its arena can have.
    pub fn max_slots(self) -> usize {
        (if self == Self::Branch { Id::LEAF_BIT } else { Id::STACK_BIT }) as usize
    }
}

#[inline]
pub(super) fn pack(quad: Quad) -> [u64; 2] {
    let [nw, ne, sw, se] = quad;
    [u64::from(nw.0) | u64::from(ne.0) << 32, u64::from(sw.0) | u64::from(se.0) << 32]
}

#[inline]
pub(super) fn unpack([north, south]: [u64; 2]) -> Quad {
    [Id(north as u32), Id((north >> 32) as u32), Id(south as u32), Id((south >> 32) as u32)]
}

/// The fractional bits of the golden ratio and of the square root of three.
pub(super) const MIXERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xBB67_AE85_84CA_A73B];

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    // Elsewhere a product of 128 bits is a library call.
    if cfg!(not(target_pointer_width = "64")) {
        let of_high_halves = a.rotate_left(32).wrapping_mul(b.rotate_left(32));
        return a.wrapping_mul(b) ^ of_high_halves.rotate_left(32);
    }
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// For a table that uses both the high bits and the low ones.
#[inline(always)]
pub(in crate::engine) fn hash_words([first, second]: [u64; 2]) -> u64 {
    fold(first ^ MIXERS[0], second ^ MIXERS[1])
}

#[inline]
fn finish(state: u64) -> u32 {
    (state.wrapping_mul(MIXERS[0]) >> 32) as u32
}

#[inline]
pub(super) fn hash_quad([north, south]: [u64; 2], salt: u8) -> u32 {
    finish(fold(north ^ MIXERS[0], south ^ MIXERS[1]).wrapping_add(u64::from(salt)))
}

#[inline]
pub(super) fn hash_stack(&[a, b, c, d, e, f, g, h]: &Stack) -> u32 {
    let ([first, second], high) = (pack([a, b, c, d]), hash_quad(pack([e, f, g, h]), 0));
    hash_quad([first, second.wrapping_add(high.into())], 1)
}

#[inline]
pub(super) fn hash_leaf(leaf: &Leaf) -> u32 {
    let mut state = 0u64;
    for (rows, round) in leaf.interleaved.chunks_exact(4).zip(1u64..) {
        let word = |i: usize| u64::from(rows[i]) | u64::from(rows[i + 1]) << 32;
        let [a, b] = MIXERS.map(|mixer| mixer.wrapping_mul(2 * round + 1));
        state = state.wrapping_add(fold(word(0) ^ a, word(2) ^ b));
    }
    finish(state ^ state >> 32)
}
