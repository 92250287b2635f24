//! The height of a node in the tree.

use num_bigint::BigInt;

use super::{Error, Point, Rect};

/// A node of level `n` is a square of side `2^n`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Level(u32);

impl Level {
    /// The levels of the two kinds of square that a Macrocell file spells out.
    pub(super) const LOWEST: Self = Self(1);
    pub(super) const BLOCK: Self = Self(3);
    pub(super) const LEAF: Self = Self(5);
    /// Four leaves: the base case of a step, and the smallest root.
    pub(super) const BASE: Self = Self(6);
    /// Recursion this deep must fit in 1 MiB of stack, which is what Windows and a browser give, so
    /// a recursive function leaves its work on leaves to another that is not inlined.
    pub const MAX: Self = Self(1280);

    /// Up to here, positions fit a machine word with room to grow.
    pub(super) const MAX_FLAT: Self = Self(56);

    pub fn new(level: u64) -> Result<Self, Error> {
        u32::try_from(level)
            .ok()
            .filter(|&level| level <= Self::MAX.0)
            .map(Self)
            .ok_or(Error::TooWide)
    }

    pub const fn get(self) -> u32 {
        self.0
    }

    pub(super) const fn below(self) -> Self {
        Self(self.0 - 1)
    }

    /// A level may pass `MAX` while a pattern is padded; a finished root is checked.
    pub(super) const fn above(self) -> Self {
        Self(self.0 + 1)
    }

    pub(super) fn side(self) -> BigInt {
        BigInt::from(1) << self.0
    }

    /// The top left cell of a root of this level. As in Macrocell files, its south-east quarter
    /// starts at (0, 1), so that no load or save needs a shift.
    pub(super) fn root_corner(self) -> Point {
        let half = self.below().side();
        Point::new(-&half, 1 - half)
    }

    /// The cells of a node of this level with the given top left cell.
    pub(super) fn square_at(self, corner: &Point) -> Rect {
        let last: BigInt = self.side() - 1;
        Rect::spanning(corner.clone(), Point::new(&corner.x + &last, &corner.y + &last))
    }

    /// The top left cell of a quadrant of the node at `corner`.
    pub(super) fn quadrant_corner(self, corner: &Point, quadrant: usize) -> Point {
        let half = self.below().side();
        Point::new(&corner.x + &half * (quadrant % 2), &corner.y + &half * (quadrant / 2))
    }
}
