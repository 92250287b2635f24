//! The 512-entry truth table that every two-state rule reduces to.

use super::diagram::Offset;

/// The middle cell's bit in a 3x3 square. Bits run in reading order, north-west highest.
pub(super) const CENTRE: u16 = 0b000_010_000;
pub(super) const SQUARES: u16 = 512;

pub(super) fn bit_of((x, y): Offset) -> u16 {
    1 << (4 - x - 3 * y)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Table([u64; 8]);

impl Table {
    pub fn from_fn(next_state: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..SQUARES {
            words[usize::from(square / 64)] |= u64::from(next_state(square)) << (square % 64);
        }
        Self(words)
    }

    pub fn life() -> Self {
        Self::from_fn(|square| {
            square.count_ones() == 3 || (square.count_ones() == 4 && square & CENTRE != 0)
        })
    }

    pub fn get(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// Whether squares that share a key always share an outcome.
    pub fn is_decided_by(&self, key: impl Fn(u16) -> u16) -> bool {
        let mut outcomes = [None; SQUARES as usize];
        (0..SQUARES).all(|square| {
            *outcomes[usize::from(key(square))].get_or_insert(self.get(square)) == self.get(square)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Neighbourhood {
    VonNeumann,
    /// Moore's without the north-east and south-west corners.
    Hexagonal,
    Moore,
}

impl Neighbourhood {
    pub const SMALLEST_FIRST: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    pub fn mask(self) -> u16 {
        match self {
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
            Self::Moore => 0b111_101_111,
        }
    }

    /// The middle cell, then its neighbours clockwise from the north.
    pub fn offsets(self) -> Vec<Offset> {
        let ring = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let ring = ring.into_iter().filter(|&offset| self.mask() & bit_of(offset) != 0);
        [(0, 0)].into_iter().chain(ring).collect()
    }

    pub fn size(self) -> u8 {
        self.mask().count_ones() as u8
    }

    pub fn live_neighbours(self, square: u16) -> u8 {
        (square & self.mask()).count_ones() as u8
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Moore => "",
        }
    }

    /// How many bits a `MAP` string holds for this neighbourhood.
    pub fn map_bits(self) -> usize {
        2 << self.size()
    }

    /// Which of those bits decides `square`.
    pub fn map_index(self, square: u16) -> u16 {
        let cells = (0..9).rev().filter(|bit| (self.mask() | CENTRE) >> bit & 1 == 1);
        cells.fold(0, |index, bit| index << 1 | square >> bit & 1)
    }
}
