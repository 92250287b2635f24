//! The neighbourhoods of long-range rules.

use crate::rule::Tiling;

/// East and south.
pub(super) type Offset = [i64; 2];

#[derive(Clone, PartialEq, Eq)]
pub(in crate::rule) enum Shape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Cross,
    Saltire,
    Star,
    Hash,
    Checkerboard,
    AlignedCheckerboard,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// A weight for each cell of a square, row by row.
    Weighted(Vec<i8>, Tiling),
}

impl Shape {
    pub(super) const LETTERS: [(char, Self); 15] = [
        ('M', Self::Moore),
        ('N', Self::VonNeumann),
        ('C', Self::Circular),
        ('2', Self::Euclidean),
        ('+', Self::Cross),
        ('X', Self::Saltire),
        ('*', Self::Star),
        ('#', Self::Hash),
        ('B', Self::Checkerboard),
        ('D', Self::AlignedCheckerboard),
        ('H', Self::Hexagonal),
        ('A', Self::Asterisk),
        ('3', Self::Tripod),
        ('L', Self::Triangular),
        ('G', Self::Gaussian),
    ];

    pub fn tiling(&self) -> Tiling {
        match self {
            Self::Hexagonal | Self::Asterisk | Self::Tripod => Tiling::Hexagons,
            Self::Triangular => Tiling::Triangles,
            Self::Weighted(_, tiling) => *tiling,
            _ => Tiling::Squares,
        }
    }

    /// Whether the neighbourhood is upside down where x + y is odd.
    pub fn is_triangular(&self) -> bool {
        self.tiling() == Tiling::Triangles
    }

    pub(super) fn max_range(&self) -> i64 {
        match self {
            Self::Triangular => 250,
            Self::Gaussian => 50,
            _ => super::MAX_RANGE,
        }
    }

    pub(super) fn reach(&self, range: i64) -> Offset {
        [if *self == Self::Triangular { 2 * range } else { range }, range]
    }

    /// The weight of a cell within reach.
    #[inline(always)]
    fn weight(&self, r: i64, [i, j]: Offset) -> i64 {
        i64::from(match self {
            Self::Moore => true,
            Self::VonNeumann => i.abs() + j.abs() <= r,
            Self::Circular => i * i + j * j <= r * r + r,
            Self::Euclidean => i * i + j * j <= r * r,
            Self::Cross => i == 0 || j == 0,
            Self::Saltire => i.abs() == j.abs(),
            Self::Star => i == 0 || j == 0 || i.abs() == j.abs(),
            Self::Hash => i.abs() == 1 || j.abs() == 1,
            Self::Checkerboard => (i + j) % 2 != 0,
            Self::AlignedCheckerboard => (i + j) % 2 == 0,
            Self::Hexagonal => (i - j).abs() <= r,
            Self::Asterisk => i == 0 || j == 0 || i == j,
            Self::Tripod => (i == 0 && j <= 0) || (j == 0 && i <= 0) || (i == j && i >= 0),
            Self::Triangular => i.abs() <= if j < 0 { 2 * r + 1 + j } else { 2 * r - j },
            Self::Gaussian => return (r + 1 - i.abs()) * (r + 1 - j.abs()),
            Self::Weighted(weights, _) => {
                return weights[((j + r) * (2 * r + 1) + i + r) as usize].into();
            }
        })
    }

    pub(super) fn own_weight(&self, range: i64) -> i64 {
        self.weight(range, [0, 0])
    }

    /// The weights of one row, from west to east.
    pub(super) fn row(&self, range: i64, j: i64) -> impl Iterator<Item = i64> {
        let reach = self.reach(range)[0];
        (-reach..reach + 1).map(move |i| self.weight(range, [i, j]))
    }

    /// The directions along which its weights are mostly constant, or for a Gaussian's linear.
    pub(super) fn directions(&self) -> &'static [Offset] {
        const EAST: Offset = [1, 0];
        const SOUTH: Offset = [0, 1];
        const SOUTH_EAST: Offset = [1, 1];
        const SOUTH_WEST: Offset = [-1, 1];
        match self {
            Self::Moore | Self::Cross | Self::Hash => &[EAST, SOUTH],
            Self::VonNeumann | Self::Saltire => &[SOUTH_EAST, SOUTH_WEST],
            Self::Circular | Self::Euclidean | Self::Weighted(..) => &[SOUTH],
            Self::Star => &[EAST, SOUTH, SOUTH_EAST, SOUTH_WEST],
            Self::Checkerboard | Self::AlignedCheckerboard => &[[2, 0], [0, 2]],
            Self::Hexagonal | Self::Asterisk | Self::Tripod => &[EAST, SOUTH, SOUTH_EAST],
            Self::Triangular => &[EAST, SOUTH_EAST, SOUTH_WEST],
            Self::Gaussian => &[EAST, EAST, SOUTH, SOUTH],
        }
    }
}
