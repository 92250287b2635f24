//! The range of isotropic rules in which a pattern evolves the same.

use super::{
    Background, Rule, Symmetry,
    table::{Neighbourhood, SQUARES, Table},
};

impl Rule {
    /// Whether it has two states, no B0, and every symmetry of the square.
    pub(crate) fn is_isotropic(&self) -> bool {
        self.is_life_like()
            && self.compiled.background == Background::Dead
            && Symmetry::ALL.into_iter().all(|symmetry| self.has_symmetry(symmetry))
    }

    /// The least and the greatest isotropic rules that agree with this on these 3x3 squares, and
    /// on the empty one.
    pub(crate) fn range_agreeing_on(&self, is_seen: &[bool; SQUARES as usize]) -> [Self; 2] {
        let is_fixed = |square: u16| {
            let mut images = Symmetry::ALL.into_iter().map(|turn| turn.apply_to_square(square));
            square == 0 || images.any(|image| is_seen[usize::from(image)])
        };
        [false, true].map(|otherwise| {
            let outcome =
                |square| if is_fixed(square) { self.next_state(square) } else { otherwise };
            Self::plain(Table::from_fn(outcome), Neighbourhood::Moore)
        })
    }
}
