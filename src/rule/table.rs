//! The 512-entry truth table that every two-state rule reduces to.

use super::{Tiling, diagram::Offset, hensel, hexagonal};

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

    /// Whether only the cell and the number of its live neighbours matter.
    pub fn is_totalistic(&self, neighbourhood: Neighbourhood) -> bool {
        self.is_decided_by(|square| {
            square & CENTRE | u16::from(neighbourhood.live_neighbours(square))
        })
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
    /// The same six cells, for a rule that is spelled with letters, which Golly does not read.
    IsotropicHexagonal,
    /// Every other one of the six.
    Tripod,
    Moore,
}

impl Neighbourhood {
    pub const SMALLEST_FIRST: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    pub fn mask(self) -> u16 {
        match self {
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal | Self::IsotropicHexagonal => 0b110_101_011,
            Self::Tripod => 0b010_100_001,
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
            Self::Hexagonal | Self::IsotropicHexagonal => "H",
            Self::Tripod => "HT",
            Self::Moore => "",
        }
    }

    /// Those in which a rule that was given for this one may be spelled, smallest first.
    pub fn spellings(&self) -> &[Self] {
        match self {
            Self::IsotropicHexagonal | Self::Tripod => std::slice::from_ref(self),
            _ => &Self::SMALLEST_FIRST,
        }
    }

    /// The letters that may follow `count`, each with one of its arrangements.
    pub fn letters(self, count: u8) -> Vec<(char, u16)> {
        match self {
            Self::Moore => hensel::letters(count).collect(),
            Self::IsotropicHexagonal => hexagonal::letters(count).collect(),
            _ => Vec::new(),
        }
    }

    pub fn letter_of(self, square: u16) -> Option<char> {
        match self {
            Self::Moore => hensel::letter_of(square),
            Self::IsotropicHexagonal => hexagonal::letter_of(square),
            _ => None,
        }
    }

    pub fn tiling(self) -> Tiling {
        match self {
            Self::VonNeumann | Self::Moore => Tiling::Squares,
            Self::Hexagonal | Self::IsotropicHexagonal | Self::Tripod => Tiling::Hexagons,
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
