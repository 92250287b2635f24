//! The cells of a stroke, which can be millions. As `Point`s they would take 64 bytes each.

use std::sync::Arc;

use num_traits::ToPrimitive;

use crate::{
    engine::{Error, Pattern, Point, Universe},
    rule::Symmetry,
};

/// Cells that lie near one place. Its mirror images share them.
#[derive(Clone, Debug)]
pub(crate) struct Dab {
    origin: Point,
    offsets: Arc<[(i16, i16)]>,
    symmetry: Symmetry,
}

impl Dab {
    pub fn new(origin: Point, offsets: impl IntoIterator<Item = (i16, i16)>) -> Self {
        Self { origin, offsets: offsets.into_iter().collect(), symmetry: Symmetry::ALL[0] }
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.offsets().map(|(x, y)| &self.origin + &Point::new(x, y))
    }

    pub fn filtered(&self, keeps: impl Fn(&Point) -> bool) -> Self {
        let kept = self.offsets.iter().zip(self.cells()).filter(|(_, cell)| keeps(cell));
        Self { offsets: kept.map(|(&offset, _)| offset).collect(), ..self.clone() }
    }

    /// Itself, and then its image under each symmetry about `axis`. It must not be an image.
    pub fn with_images(self, axis: &Point, symmetries: &[Symmetry]) -> Vec<Self> {
        let images = symmetries.iter().map(|&symmetry| {
            let Point { x, y } = &self.origin - axis;
            let (x, y) = symmetry.apply((x, y));
            Self { origin: axis + &Point { x, y }, symmetry, ..self.clone() }
        });
        [self.clone()].into_iter().chain(images).collect()
    }

    /// Dabs near each other are built together, which is far quicker than one at a time.
    pub fn pattern_of(mut dabs: &[Self], universe: &Universe) -> Result<Pattern, Error> {
        let mut pattern = Pattern::empty(universe);
        while let Some(Self { origin, .. }) = dabs.first() {
            let near = Vec::from_iter(dabs.iter().map_while(|dab| dab.origin_from(origin)));
            let cells = dabs.iter().zip(&near).flat_map(|(dab, (left, top))| {
                dab.offsets().map(move |(x, y)| (left + x, top + y))
            });
            pattern = pattern.union(&Pattern::from_cells(universe, cells)?.translate(origin)?)?;
            dabs = &dabs[near.len()..];
        }
        Ok(pattern)
    }

    fn offsets(&self) -> impl Iterator<Item = (i64, i64)> {
        self.offsets.iter().map(|&(x, y)| self.symmetry.apply((x.into(), y.into())))
    }

    fn origin_from(&self, corner: &Point) -> Option<(i64, i64)> {
        let Point { x, y } = &self.origin - corner;
        Some((x.to_i32()?.into(), y.to_i32()?.into()))
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;
    use crate::engine::tests::universe;

    #[test]
    fn mirror_images_are_exact_however_far_the_axis_is() {
        let far = BigInt::from(1) << 70u8;
        let dab = Dab::new(Point::new(3, 0), [(0, 0), (1, 2)]);
        let dabs = dab.with_images(&Point::new(far.clone(), 0), &[Symmetry::FLIP_X]);
        let pattern = Dab::pattern_of(&dabs, &universe()).unwrap();
        assert_eq!(pattern.population(), 4u8.into());
        for (x, y) in [(3, 0), (4, 2)] {
            assert!(pattern.is_alive(&Point::new(x, y)));
            assert!(pattern.is_alive(&Point::new(&far * 2 - x, y)));
        }
    }
}
