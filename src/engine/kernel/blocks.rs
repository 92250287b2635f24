//! A leaf as sixteen blocks of 8x8 cells, which is how small squares are remembered.

use crate::engine::leaf::Leaf;

/// 8x8 cells of one plane, with a byte for each row.
pub(super) type Block = u64;

const BYTES: usize = size_of::<Leaf>();

/// Interleaves the two halves, which rotates the bits of each byte's position left by one. The
/// compiler makes a few shuffles of it.
#[inline(always)]
fn riffle(bytes: [u8; BYTES]) -> [u8; BYTES] {
    let mut riffled = [0; BYTES];
    for i in 0..BYTES / 2 {
        (riffled[2 * i], riffled[2 * i + 1]) = (bytes[i], bytes[BYTES / 2 + i]);
    }
    riffled
}

impl Leaf {
    /// In reading order. In a leaf, a byte's position is its row in the block, in three bits,
    /// above its block, in four.
    #[inline(always)]
    pub(super) fn to_blocks(self) -> [Block; 16] {
        let (mut bytes, mut blocks) = ([0; BYTES], [0; 16]);
        for (four, row) in bytes.as_chunks_mut().0.iter_mut().zip(self.interleaved) {
            *four = row.to_le_bytes();
        }
        for (block, &eight) in blocks.iter_mut().zip(riffle(riffle(riffle(bytes))).as_chunks().0) {
            *block = Block::from_le_bytes(eight);
        }
        blocks
    }

    #[inline(always)]
    pub(super) fn from_blocks(blocks: [Block; 16]) -> Self {
        let (mut bytes, mut leaf) = ([0; BYTES], Self::EMPTY);
        for (eight, block) in bytes.as_chunks_mut().0.iter_mut().zip(blocks) {
            *eight = block.to_le_bytes();
        }
        let bytes = riffle(riffle(riffle(riffle(bytes))));
        for (row, &four) in leaf.interleaved.iter_mut().zip(bytes.as_chunks().0) {
            *row = u32::from_le_bytes(four);
        }
        leaf
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_has_its_place_in_a_block() {
        for (x, y) in (0..Leaf::SIDE * Leaf::SIDE).map(|i| (i % Leaf::SIDE, i / Leaf::SIDE)) {
            let (leaf, mut blocks) = (Leaf::from_rows(|row| u32::from(row == y) << x), [0; 16]);
            blocks[y / 8 * 4 + x / 8] = 1 << (y % 8 * 8 + x % 8);
            assert_eq!((leaf.to_blocks(), Leaf::from_blocks(blocks)), (blocks, leaf));
        }
    }
}
