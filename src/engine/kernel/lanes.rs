//! The few vector operations that the base case is written in.

use crate::engine::{
    leaf::Leaf,
    planes::{pack_row, unpack_row},
};

/// Eight rows of 64 cells as they lie in memory.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rows(pub [u64; 8]);

/// One bit for each of 64x64 cells. Lane `l` of element `i` is row `8 * l + i`.
pub(super) type Plane = [Rows; 8];

/// Work that is written once, for vectors of any width.
pub(super) trait Work {
    type Output;

    /// An implementation must be inlined, to be compiled with its caller's instructions.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Rows of 64 cells in registers.
///
/// Each implementation is private to a module that uses it only where the processor has its
/// instructions. Every method is inlined, so that it is compiled with them enabled.
pub(super) trait Gates: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Each cell takes the state of its western neighbour.
    fn west(self) -> Self;
    /// Each cell takes the state of its eastern neighbour.
    fn east(self) -> Self;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.xor(self.and(other))
    }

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

    /// Conway's rule for the middle one of three rows. Leaving the cell itself out of the count
    /// takes 14 gates of two inputs, where the whole square's would take 18.
    #[inline(always)]
    fn life(row: Self, [above, _, below]: [RowSum<Self>; 3]) -> Self {
        let (west, east) = (row.west(), row.east());
        let beside = RowSum { ones: west.xor(east), twos: west.and(east) };
        let (ones, carry) = Self::add(above.ones, below.ones, beside.ones);
        // Two or three neighbours make exactly one of these four twos.
        let odd = above.twos.xor(below.twos).xor(carry.xor(beside.twos));
        let in_one_pair = above.twos.or(below.twos).xor(carry.or(beside.twos));
        odd.and(in_one_pair).and(ones.or(row))
    }
}

/// Eight such rows.
pub(super) trait Lanes: Gates {
    type Short: ShortLanes;
    type Block: BlockLanes;

    /// Rows `index`, `index + 8` and so on of four leaves.
    fn gather(quad: [&Leaf; 4], index: usize) -> Self;
    /// Columns 16 to 47 of lanes 2 to 5.
    fn middle(self) -> [u32; 4];
    fn load(rows: &Rows) -> Self;
    fn store(self) -> Rows;

    /// Each lane takes the one before it. The first is left meaningless.
    fn previous_lane(self) -> Self;
    /// Each lane takes the one after it. The last is left meaningless.
    fn next_lane(self) -> Self;

    /// A row of states, from that row of each plane.
    #[inline(always)]
    fn unpack_row(planes: impl DoubleEndedIterator<Item = u32>) -> [u8; Leaf::SIDE] {
        unpack_row(planes)
    }

    /// One plane of a row of states.
    #[inline(always)]
    fn pack_row(states: &[u8; Leaf::SIDE], plane: usize) -> u32 {
        pack_row(states, plane)
    }
}

/// Eight rows of 32 cells. `west` and `east` leave a row's first or last cell meaningless.
pub(super) trait ShortLanes: Gates {
    fn load(rows: &[u32; 8]) -> Self;
    fn store(self) -> [u32; 8];

    /// Each cell moves this far, and empty ones follow.
    fn west_by<const CELLS: i32>(self) -> Self;
    fn east_by<const CELLS: i32>(self) -> Self;

    /// Each lane takes the one before it. The first is left meaningless.
    fn previous_lane(self) -> Self;
    /// Each lane takes the one after it. The last is left meaningless.
    fn next_lane(self) -> Self;
    /// Lanes 4 to 7 are those of `upper`.
    fn with_upper_lanes(self, upper: Self) -> Self;
    /// The first lane is lane 6 of `ends`, and the last is its lane 1.
    fn framed(self, ends: Self) -> Self;
    /// Whether they have a cell in common.
    fn meets(self, other: Self) -> bool;
}

/// Sixteen rows of 16 cells as they lie in memory. In each, bit `x` is column `x`.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct BlockRows(pub [u16; 16]);

/// The same in registers. `west` and `east` are meaningless.
pub(super) trait BlockLanes: Gates {
    fn load(rows: &BlockRows) -> Self;
    fn store(self) -> BlockRows;

    /// Its columns from `first` on, which is 1 to 15, and then the first ones of the block to its east.
    fn followed_by(self, east: Self, first: u32) -> Self;
    /// Of its rows and those of the block to its south, the sixteen that start at each of rows 0, 1
    /// and 2, or else 14, 15 and 16.
    fn three_rows<const FROM_TOP: bool>(self, south: Self) -> [Self; 3];
    /// A bit for each two rows that have a live cell.
    fn live_row_pairs(self) -> u8;
    /// A bit for each byte that has any of these bits.
    fn bytes_meeting(bytes: &[u8; 64], bits: u8) -> u64;
}

/// How many of each cell and the two beside it are live.
#[derive(Clone, Copy)]
pub(super) struct RowSum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Gates> RowSum<V> {
    #[inline(always)]
    pub fn of(row: V) -> Self {
        let (ones, twos) = V::add(row.west(), row.east(), row);
        Self { ones, twos }
    }
}

/// The population of each cell's 3x3 square, with its carries not yet propagated.
#[derive(Clone, Copy)]
pub(super) struct SquareSum<V> {
    pub ones: V,
    pub twos: [V; 2],
    pub fours: V,
}

impl<V: Gates> SquareSum<V> {
    #[inline(always)]
    pub fn of([above, level, below]: [RowSum<V>; 3]) -> Self {
        let (ones, carry) = V::add(above.ones, level.ones, below.ones);
        let (twos, fours) = V::add(above.twos, level.twos, below.twos);
        Self { ones, twos: [carry, twos], fours }
    }

    /// The lowest first.
    #[inline(always)]
    pub fn bits(self) -> [V; 4] {
        let Self { ones, twos: [a, b], fours } = self;
        [ones, a.xor(b), a.and(b).xor(fours), a.and(b).and(fours)]
    }
}
