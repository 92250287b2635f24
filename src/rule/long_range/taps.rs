//! A neighbourhood's count as a few terms, whatever its range.
//!
//! Let `S` be the running sum of the cells `c` along a direction `d`, so that
//! `c(p) = S(p) - S(p - d)`. Then a count with weights `w(o)` over the cells is also a count with
//! weights `w(o) - w(o + d)` over `S`, and those are zero wherever `w` is constant along `d`. After
//! one such sum for each direction of a shape's sides, only its corners are left: four for a box,
//! and eight for a diamond.

use super::shape::{Offset, Shape};

/// What a running sum costs, in taps.
const COST_OF_SUM: usize = 2;
/// A sum along a row takes several passes.
const COST_OF_ROW_SUM: usize = 10;

/// One term of a count.
#[derive(Clone, Copy)]
pub(crate) struct Tap {
    pub offset: Offset,
    pub weight: i64,
}

pub(crate) struct Taps {
    /// The cells are first summed along each of these in turn.
    pub directions: &'static [Offset],
    pub taps: Vec<Tap>,
    /// For the cells where x + y is odd, if those have another neighbourhood.
    pub odd_taps: Option<Vec<Tap>>,
}

impl Taps {
    /// The cheapest of summing along all, some or none of the shape's directions.
    pub(super) fn of(shape: &Shape, range: i64) -> Self {
        let all = shape.directions();
        let along = |directions: &'static [Offset]| Self {
            directions,
            taps: taps_of(shape, range, 1, directions),
            odd_taps: shape.is_triangular().then(|| taps_of(shape, range, -1, directions)),
        };
        const ALL_IS_CHEAPEST_FROM: i64 = 16;
        let fewer = (1..=all.len()).filter(|_| range < ALL_IS_CHEAPEST_FROM);
        fewer
            .map(|skipped| along(&all[skipped..]))
            .fold(along(all), |best, other| if other.cost() < best.cost() { other } else { best })
    }

    fn cost(&self) -> usize {
        let of_sum = |[_, south]: &Offset| if *south == 0 { COST_OF_ROW_SUM } else { COST_OF_SUM };
        let taps = self.taps.len() + self.odd_taps.as_ref().map_or(0, Vec::len);
        taps + self.directions.iter().map(of_sum).sum::<usize>()
    }
}

/// With a `y_sign` of -1, the shape is upside down.
fn taps_of(shape: &Shape, range: i64, y_sign: i64, directions: &[Offset]) -> Vec<Tap> {
    let [reach, _] = shape.reach(range);
    // There is room above and on either side for the differences to spread into.
    let margin = 2 * directions.len() as i64;
    let width = 2 * (reach + margin) + 1;
    let mut weights = vec![0; (width * (2 * range + 1 + margin)) as usize];
    for (row, j) in weights.chunks_mut(width as usize).skip(margin as usize).zip(-range..=range) {
        let cells = row[margin as usize..].iter_mut().zip(shape.row(range, y_sign * j));
        cells.for_each(|(cell, weight)| *cell = weight as i16);
    }
    for [east, south] in directions {
        let distance = (south * width + east) as usize;
        for i in 0..weights.len() - distance {
            weights[i] -= weights[i + distance];
        }
    }
    let tap = |(i, weight): (i64, i16)| Tap {
        offset: [i % width - reach - margin, i / width - range - margin],
        weight: weight.into(),
    };
    (0..).zip(weights).filter(|&(_, weight)| weight != 0).map(tap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_with_straight_sides_takes_as_many_taps_at_any_range() {
        let count = |shape, range| Taps::of(shape, range).taps.len();
        assert_eq!([count(&Shape::Moore, 500), count(&Shape::VonNeumann, 500)], [4, 8]);
        for (letter, shape) in Shape::LETTERS.iter().filter(|(letter, _)| !"C2".contains(*letter)) {
            assert_eq!(count(shape, 20), count(shape, 50), "{letter}");
        }
    }
}
