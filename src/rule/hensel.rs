//! Hensel's letters, which name the arrangements of a given number of neighbours.

use std::sync::LazyLock;

use super::{
    Symmetry,
    table::{CENTRE, SQUARES},
};

/// One arrangement of each letter for one to four neighbours, in alphabetical order. Five to
/// seven neighbours take the letter of their complement.
const ARRANGEMENTS: [(char, u16); 31] = [
    ('c', 0b100_000_000),
    ('e', 0b010_000_000),
    ('a', 0b110_000_000),
    ('c', 0b101_000_000),
    ('e', 0b010_100_000),
    ('i', 0b010_000_010),
    ('k', 0b100_001_000),
    ('n', 0b100_000_001),
    ('a', 0b110_100_000),
    ('c', 0b101_000_100),
    ('e', 0b010_101_000),
    ('i', 0b111_000_000),
    ('j', 0b110_001_000),
    ('k', 0b100_001_010),
    ('n', 0b101_001_000),
    ('q', 0b110_000_001),
    ('r', 0b110_000_010),
    ('y', 0b101_000_010),
    ('a', 0b111_001_000),
    ('c', 0b101_000_101),
    ('e', 0b010_101_010),
    ('i', 0b101_101_000),
    ('j', 0b100_101_010),
    ('k', 0b101_100_010),
    ('n', 0b111_000_100),
    ('q', 0b110_100_001),
    ('r', 0b110_101_000),
    ('t', 0b111_000_010),
    ('w', 0b110_001_001),
    ('y', 0b101_001_100),
    ('z', 0b110_000_011),
];

/// The letters that may follow `count`, each with one of its arrangements.
pub(super) fn letters(count: u8) -> impl Iterator<Item = (char, u16)> {
    let complement = if count > 4 { (SQUARES - 1) ^ CENTRE } else { 0 };
    ARRANGEMENTS
        .into_iter()
        .map(move |(letter, square)| (letter, square ^ complement))
        .filter(move |(_, square)| square.count_ones() == u32::from(count))
}

/// The letter of a square's neighbours. None and all eight have no letter.
pub(super) fn letter_of(square: u16) -> Option<char> {
    static LETTERS: LazyLock<[Option<char>; SQUARES as usize]> = LazyLock::new(|| {
        let mut table = [None; SQUARES as usize];
        for (letter, square) in (1..8).flat_map(letters) {
            for symmetry in Symmetry::ALL {
                table[usize::from(symmetry.apply_to_square(square))] = Some(letter);
            }
        }
        table
    });
    LETTERS[usize::from(square & !CENTRE)]
}
