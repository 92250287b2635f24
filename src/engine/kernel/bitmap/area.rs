//! A rectangle whose coordinates fit a machine word.

/// Both corners are within it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::engine) struct Area {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

impl Area {
    #[inline(always)]
    pub fn size(self) -> [i64; 2] {
        [self.max[0] - self.min[0] + 1, self.max[1] - self.min[1] + 1]
    }

    /// The smallest around both.
    #[inline(always)]
    pub fn hull(self, other: Self) -> Self {
        Self {
            min: [self.min[0].min(other.min[0]), self.min[1].min(other.min[1])],
            max: [self.max[0].max(other.max[0]), self.max[1].max(other.max[1])],
        }
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        (self.min[0] <= other.min[0])
            & (self.min[1] <= other.min[1])
            & (self.max[0] >= other.max[0])
            & (self.max[1] >= other.max[1])
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.min[1] <= other.max[1]
            && self.max[1] >= other.min[1]
            && self.min[0] <= other.max[0]
            && self.max[0] >= other.min[0]
    }

    #[inline(always)]
    pub fn grown(self, margin: i64) -> Self {
        Self { min: self.min.map(|edge| edge - margin), max: self.max.map(|edge| edge + margin) }
    }

    pub fn moved(self, [dx, dy]: [i64; 2]) -> Self {
        let [min, max] = [self.min, self.max].map(|[x, y]| [x + dx, y + dy]);
        Self { min, max }
    }
}
