//! The letters of isotropic hexagonal rules: ortho, meta and para, as in a benzene ring.

use super::table::bit_of;

/// Clockwise from the north-west.
const RING: [(i8, i8); 6] = [(-1, -1), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0)];

/// The letters that may follow `count`, each with one of its arrangements.
pub(super) fn letters(count: u8) -> impl Iterator<Item = (char, u16)> {
    let rings: &[(char, u8)] = match count {
        2 => &[('o', 0b000011), ('m', 0b000101), ('p', 0b001001)],
        3 => &[('o', 0b000111), ('m', 0b001011), ('p', 0b010101)],
        4 => &[('o', 0b111100), ('m', 0b111010), ('p', 0b110110)],
        _ => &[],
    };
    let square = |ring: u8| (0..6).filter(|i| ring >> i & 1 == 1).map(|i| bit_of(RING[i])).sum();
    rings.iter().map(move |&(letter, ring)| (letter, square(ring)))
}

/// The letter of a square's six neighbours. Only two to four of them have one.
pub(super) fn letter_of(square: u16) -> Option<char> {
    let is_live = |i: usize| square & bit_of(RING[i % 6]) != 0;
    let count = (0..6).filter(|&i| is_live(i)).count();
    // The gaps between four neighbours lie as two neighbours do.
    let is_marked = |i: usize| is_live(i) != (count == 4);
    let pairs = |apart: usize| (0..6).filter(|&i| is_marked(i) && is_marked(i + apart)).count();
    match (count, pairs(1)) {
        (2 | 4, 1) | (3, 2) => Some('o'),
        (2 | 4, _) if pairs(2) == 1 => Some('m'),
        (3, 1) => Some('m'),
        (2..=4, _) => Some('p'),
        _ => None,
    }
}
