//! What a field has: its population, the shapes that are by themselves, and the room around a ship.

use super::{Bricks, Field, state_at};
use crate::engine::{
    Area, Spot, Track,
    kernel::Brick,
    leaf::{MAX_PLANES, set_bits},
    track::REACH,
};

impl Field {
    /// The number of cells in any state but 0.
    pub fn population(&mut self) -> u64 {
        let Self { backend, bricks, populations, population, counted, .. } = self;
        populations.resize(bricks.count(), 0);
        backend.vectorise(
            #[inline(always)]
            || {
                for (chunk, listed) in bricks.listed.chunks(64).enumerate() {
                    let changed = listed
                        .iter()
                        .enumerate()
                        .fold(0, |all, (bit, step)| all | u64::from(step >= counted) << bit);
                    for number in set_bits(changed).map(|bit| 64 * chunk + bit) {
                        let count = Brick::union(bricks.planes_of(number)).population();
                        *population += u64::from(count);
                        *population -=
                            u64::from(std::mem::replace(&mut populations[number], count));
                    }
                }
            },
        );
        *counted = bricks.step;
        self.population
    }

    /// Offers each shape that a brick which is awake has in its window, with no other cell in reach,
    /// if `sizes` has a bit for the brick's population. `take` may erase it.
    /// [`population`](Self::population) must have been called since the last step.
    pub fn offer_lone_shapes(
        &mut self,
        sizes: u64,
        spots: &mut Vec<Spot>,
        mut take: impl FnMut(&mut Self, &mut [Spot]),
    ) {
        for index in 0..self.bricks.awake.len() {
            let number = self.bricks.awake[index] as usize;
            if sizes.unbounded_shr(self.populations[number]) & 1 == 1
                && self.backend.vectorise(
                    #[inline(always)]
                    || self.list_if_alone(number, spots),
                )
            {
                take(self, spots);
            }
        }
    }

    #[inline(always)]
    fn list_if_alone(&self, number: usize, spots: &mut Vec<Spot>) -> bool {
        const RIM: u32 = !(u32::MAX << REACH & u32::MAX >> REACH);
        let mut any = Brick::window(self.bricks.site(number), 0);
        for plane in 1..self.bricks.planes {
            any = Brick::union(&[any, Brick::window(self.bricks.site(number), plane)]);
        }
        let columns = any.bands().into_iter().fold(0, |all, band| all | band);
        if columns & RIM | any.row(0) | any.row(1) | any.row(30) | any.row(31) != 0 {
            return false;
        }
        let mut planes = [any; MAX_PLANES];
        if self.bricks.planes > 1 {
            (0..self.bricks.planes)
                .for_each(|plane| planes[plane] = Brick::window(self.bricks.site(number), plane));
        }
        let [left, top] = self.bricks.corners[number];
        spots.clear();
        for y in set_bits(any.live_rows()) {
            for x in set_bits(any.row(y)) {
                let state = state_at(&planes[..self.bricks.planes], x, y);
                spots.push(Spot { x: left + x as i64, y: top + y as i64, state });
            }
        }
        !spots.is_empty()
    }

    /// For how many generations no cell of the field can affect an object that is not on it, even
    /// at the speed of light.
    pub fn time_to_reach(&self, track: &Track) -> u64 {
        const SCALE: i64 = 256;
        let Area { min, end } = track.area_at(self.generation);
        // The generations that a chase from before it, and from after it, takes to gain a cell.
        let slowness = [0, 1].map(|axis| [1, -1].map(|sign| track.slowness(axis, sign, SCALE)));
        let time_from = |cells: Area| {
            let along = |axis: usize| {
                let before = (min[axis] - cells.end[axis] - REACH) * slowness[axis][0];
                before.max((cells.min[axis] - end[axis] - REACH) * slowness[axis][1])
            };
            along(0).max(along(1))
        };
        // Far from the bricks, where they are hardly matters.
        const LONG_ENOUGH: i64 = 32 * SCALE;
        let from_any = self.bricks.bounds.map_or(i64::MAX, time_from);
        if from_any >= LONG_ENOUGH {
            return (from_any / SCALE) as u64;
        }
        let mut least = i64::MAX;
        self.backend.vectorise(
            #[inline(always)]
            || {
                // The newest bricks are the outermost, and so the likeliest to be nearest.
                for number in (1..self.bricks.count()).rev() {
                    let corner = self.bricks.corners[number];
                    if time_from(Bricks::OWN.moved(corner)) < least
                        && let Some(bounds) =
                            bounds_of(&Brick::union(self.bricks.planes_of(number)))
                    {
                        least = least.min(time_from(bounds.moved(corner)));
                    }
                }
            },
        );
        (least / SCALE).max(0) as u64
    }
}

/// To the nearest band of four rows.
#[inline(always)]
fn bounds_of(brick: &Brick) -> Option<Area> {
    let (bands, mut columns, mut live) = (brick.bands(), 0, 0u32);
    for (index, band) in bands.into_iter().enumerate() {
        (columns, live) = (columns | band, live | u32::from(band != 0) << index);
    }
    (columns != 0).then(|| Area {
        min: [columns.trailing_zeros(), 4 * live.trailing_zeros()].map(i64::from),
        end: [columns.ilog2() + 1, 4 * live.ilog2() + 4].map(i64::from),
    })
}
