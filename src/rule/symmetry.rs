//! The eight ways to turn or reflect a square.

use std::ops::Neg;

/// A turn or a reflection of the plane, where x grows to the right and y downwards.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Symmetry {
    /// Applied before the flips.
    pub(crate) swap_axes: bool,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
}

impl Symmetry {
    /// Left becomes right.
    pub const FLIP_X: Self = Self::new(false, true, false);
    /// Top becomes bottom.
    pub const FLIP_Y: Self = Self::new(false, false, true);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    /// A quarter turn anticlockwise.
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);
    /// A half turn.
    pub const HALF_TURN: Self = Self::new(false, true, true);
    /// All eight, starting with the one that changes nothing.
    pub const ALL: [Self; 8] = [
        Self::new(false, false, false),
        Self::FLIP_X,
        Self::FLIP_Y,
        Self::HALF_TURN,
        Self::new(true, false, false),
        Self::CLOCKWISE,
        Self::ANTICLOCKWISE,
        Self::new(true, true, true),
    ];

    pub(super) const fn new(swap_axes: bool, flip_x: bool, flip_y: bool) -> Self {
        Self { swap_axes, flip_x, flip_y }
    }

    pub(crate) fn inverse(self) -> Self {
        if self.swap_axes { Self::new(true, self.flip_y, self.flip_x) } else { self }
    }

    /// This, and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let (x, y) = next.apply(self.apply((1, 2)));
        Self::new(i32::abs(x) == 2, x < 0, y < 0)
    }

    /// Maps a point about the origin.
    pub(crate) fn apply<T: Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        let (x, y) = if self.swap_axes { (y, x) } else { (x, y) };
        (if self.flip_x { -x } else { x }, if self.flip_y { -y } else { y })
    }

    pub(super) fn apply_to_square(self, square: u16) -> u16 {
        (0..9).filter(|bit| square >> bit & 1 == 1).fold(0, |mapped, bit: i32| {
            let (x, y) = self.apply((1 - bit % 3, 1 - bit / 3));
            mapped | 1 << ((1 - y) * 3 + 1 - x)
        })
    }
}
