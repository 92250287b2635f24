//! Margolus rules, which replace blocks of 2x2 cells.
//!
//! In a step from an even generation, a block's north-west cell has even x and y. In one from an
//! odd generation, it has odd ones.

use std::{array::from_fn, fmt};

use super::{Background, Circuit, Phase};

const FULL: u8 = 15;

/// What each block becomes. A block is NW 1 + NE 2 + SW 4 + SE 8.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BlockTable([u8; 16]);

/// The numbers of a text that is meant as a Margolus rule.
pub(super) fn numbers_of(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['m', 'M'])?;
    let of_mcell = rest.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("S,D"));
    let numbers = of_mcell.map_or(rest, |(_, numbers)| numbers);
    (numbers.starts_with(|c: char| c.is_ascii_digit()) && numbers.contains([',', ';']))
        .then_some(numbers)
}

impl BlockTable {
    pub fn parse(numbers: &str) -> Result<Self, String> {
        let block = |text: &str| text.parse().ok().filter(|&block: &u8| block <= FULL);
        let blocks: Option<Vec<u8>> = numbers.split_terminator([',', ';']).map(block).collect();
        let blocks = blocks.and_then(|blocks| blocks.try_into().ok());
        match Self(blocks.ok_or("a Margolus rule has sixteen numbers from 0 to 15")?) {
            table @ Self([0, ..] | [FULL, .., 0]) => Ok(table),
            _ => {
                Err("a Margolus rule starts with 0, or else starts with 15 and ends with 0".into())
            }
        }
    }

    pub fn background(&self) -> Background {
        if self.0[0] == 0 { Background::Dead } else { Background::Strobing }
    }

    /// For the cells that differ from the background.
    pub fn relative(&self, phase: Phase) -> Self {
        self.inverted(self.background().across(phase))
    }

    /// The table for cells that are inverted before a step, after it, or both.
    pub fn inverted(&self, inversions: [bool; 2]) -> Self {
        let [before, after] = inversions.map(|is_inverted| if is_inverted { FULL } else { 0 });
        Self(from_fn(|block| self.0[block ^ usize::from(before)] ^ after))
    }

    /// The table that undoes this one, if no two blocks become the same.
    pub fn inverse(&self) -> Option<Self> {
        let source = |block| self.0.iter().position(|&next| next == block).map(|at| at as u8);
        let sources: Option<Vec<u8>> = (0..=FULL).map(source).collect();
        Some(Self(sources?.try_into().ok()?))
    }

    /// The inputs are the cell, its partners in the same row, the same column and diagonally, and
    /// whether it is an eastern and a southern cell. An isotropic rule needs no gate for those two.
    pub fn circuit(&self) -> Circuit {
        let outcome = |inputs: usize| {
            let own = inputs >> 4;
            let block: usize =
                (0..4).map(|partner| (inputs >> partner & 1) << (own ^ partner)).sum();
            Some(self.0[block] >> own & 1 == 1)
        };
        Circuit::new(&Vec::from_iter((0..64).map(outcome)))
    }
}

impl fmt::Display for BlockTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "M{}", self.0.map(|block| block.to_string()).join(","))
    }
}
