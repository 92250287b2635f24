//! What the memo knows a square by.

use super::{
    id::{MIXERS, Quad, unpack},
    tags::Tag,
};

/// Its product with `MIXERS[0]` is 1.
const UNMIXER: u64 = 0xF1DE_83E1_9937_733D;
const _: () = assert!(UNMIXER.wrapping_mul(MIXERS[0]) == 1);

/// Four ids and a tag.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Key {
    /// A hash of it all, from which the northern ids can be recovered. So it takes their place, and
    /// one comparison picks out an entry.
    pub(super) mixed: u64,
    pub(super) south: u64,
    /// A whole word, so that a key has no padding, which is slow to copy.
    tag: u64,
}

#[inline(always)]
fn salt(south: u64) -> u64 {
    south.wrapping_mul(MIXERS[1]).rotate_left(32)
}

/// A hash of two words, whose high bits are the best. With `south`, it determines `north`.
#[inline(always)]
pub(in crate::engine) fn mix_rows(north: u64, south: u64) -> u64 {
    (north ^ salt(south)).wrapping_mul(MIXERS[0])
}

/// The `north` that gave this hash.
#[inline(always)]
pub(in crate::engine) fn unmix_rows(mixed: u64, south: u64) -> u64 {
    mixed.wrapping_mul(UNMIXER) ^ salt(south)
}

#[inline(always)]
fn tagged(south: u64, tag: Tag) -> u64 {
    south ^ u64::from(tag.0) << 24
}

impl Key {
    #[cfg(test)]
    pub fn new(quad: Quad, tag: Tag) -> Self {
        Self::of_rows(super::id::pack(quad), tag)
    }

    #[inline(always)]
    pub(super) fn of_rows([north, south]: [u64; 2], tag: Tag) -> Self {
        Self::from_parts(mix_rows(north, tagged(south, tag)), south, tag)
    }

    #[inline(always)]
    pub(super) fn from_parts(mixed: u64, south: u64, tag: Tag) -> Self {
        Self { mixed, south, tag: tag.0.into() }
    }

    #[inline(always)]
    pub fn quad(&self) -> Quad {
        unpack([unmix_rows(self.mixed, tagged(self.south, self.tag())), self.south])
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        Tag(self.tag as u8)
    }

    #[inline(always)]
    pub fn hash(&self) -> u32 {
        (self.mixed >> 32) as u32
    }
}
