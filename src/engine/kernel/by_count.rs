//! Any rule that is decided by counts, as a fixed tree of choices among masks. Unlike a circuit, that
//! needs no interpreting, so its values stay in registers.

use super::lanes::Gates;

/// As `Circuit::by_count`, in vectors. There are 10 counts for a 3x3 square, and 14 for triangles.
pub(super) struct Outcomes<V, const COUNTS: usize>(pub [[V; 2]; COUNTS]);

impl<V: Gates, const COUNTS: usize> Outcomes<V, COUNTS> {
    /// What cells with these counts become.
    #[inline(always)]
    pub fn of(&self, [ones, twos, fours, eights]: [V; 4], cells: V) -> V {
        let low = [ones, twos];
        let under_eight =
            fours.select(self.among_four(4, low, cells), self.among_four(0, low, cells));
        let from_eight = match COUNTS {
            ..=10 => self.either(8, ones, cells),
            _ => fours.select(self.either(12, ones, cells), self.among_four(8, low, cells)),
        };
        eights.select(from_eight, under_eight)
    }

    /// The outcome if the count is `first` and so many more.
    #[inline(always)]
    fn among_four(&self, first: usize, [ones, twos]: [V; 2], cells: V) -> V {
        twos.select(self.either(first + 2, ones, cells), self.either(first, ones, cells))
    }

    /// The outcome if the count is `even`, or one more where `ones` is set.
    #[inline(always)]
    fn either(&self, even: usize, ones: V, cells: V) -> V {
        let ([dead, differs], [odd_dead, odd_differs]) = (self.0[even], self.0[even + 1]);
        ones.select(odd_dead.xor(cells.and(odd_differs)), dead.xor(cells.and(differs)))
    }
}
