//! The few vector operations that the base case is written in.

use crate::engine::leaf::Leaf;

/// Eight rows of 64 cells as they lie in memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rows(pub [u64; 8]);

/// One bit for each of 64x64 cells. Lane `l` of element `i` is row `8 * l + i`.
pub(super) type Plane = [Rows; 8];

/// Eight rows of 64 cells in registers.
///
/// Each implementation is private to a module that uses it only where the processor has its
/// instructions. Every method is inlined, so that it is compiled with them enabled.
pub(super) trait Lanes: Copy {
    /// Rows `index`, `index + 8` and so on of four leaves.
    fn gather(quad: [&Leaf; 4], index: usize) -> Self;
    /// Columns 16 to 47 of lanes 2 to 5.
    fn middle(self) -> [u32; 4];
    fn load(rows: &Rows) -> Self;
    fn store(self) -> Rows;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Each cell takes the state of its western neighbour.
    fn west(self) -> Self;
    /// Each cell takes the state of its eastern neighbour.
    fn east(self) -> Self;
    /// Each lane takes the one before it. The first is left meaningless.
    fn previous_lane(self) -> Self;
    /// Each lane takes the one after it. The last is left meaningless.
    fn next_lane(self) -> Self;

    /// The sum of three bits, as its ones and its twos.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let partial = a.xor(b);
        (partial.xor(c), a.and(b).or(partial.and(c)))
    }

    #[inline(always)]
    fn select(self, if_live: Self, if_dead: Self) -> Self {
        if_dead.xor(self.and(if_live.xor(if_dead)))
    }

    /// Conway's rule: the 3x3 square holds three, or four with the cell itself.
    #[inline(always)]
    fn life(cell: Self, sum: Sum<Self>) -> Self {
        let twos = sum.twos[0].xor(sum.twos[1]);
        let fours = sum.twos[0].and(sum.twos[1]).xor(sum.fours);
        twos.xor(fours).and(sum.ones.xor(fours)).and(sum.ones.or(cell))
    }
}

/// The population of each cell's 3x3 square, with its carries not yet propagated.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: [V; 2],
    pub fours: V,
}
