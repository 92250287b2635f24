//! The lanes that ships are seen on as a board runs.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::MAX_CELLS;
use crate::{
    analysis::{Cluster, Sorter},
    engine::{Control, Error, Pattern, Runner},
    workspace::{Cell, Pose},
};

/// Enough for the loafer and the copperhead.
const MAX_SHIP_PERIOD: u64 = 10;
const LOOKS_PER_SPAN: u64 = 48;
/// A glider goes two cells in this time.
const LEAST_INTERVAL: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum LaneKind {
    /// Its ships meet something at its end.
    Closed,
    /// It goes on past its end.
    Open,
    /// A part takes in a ship that comes along it, from however far back.
    Entry,
}

/// The line that the middle of a ship follows.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Lane {
    /// In lowest terms.
    pub heading: Cell,
    /// Where a ship was first and last seen, in cells from the corner of cell (0, 0).
    pub ends: [[f64; 2]; 2],
    pub kind: LaneKind,
}

impl Lane {
    fn of(ship: &Cluster) -> Option<Self> {
        let kind = ship.kind.as_ref()?;
        let divisor = kind.shift.0.gcd(&kind.shift.1);
        let middle = [ship.corner.0 as f64 + kind.middle[0], ship.corner.1 as f64 + kind.middle[1]];
        let heading = (kind.shift.0 / divisor, kind.shift.1 / divisor);
        Some(Self { heading, ends: [middle; 2], kind: LaneKind::Closed })
    }

    /// Tells parallel lanes apart, in eighths of a lane.
    pub fn offset(&self) -> i64 {
        let ([x, y], (east, south)) = (self.ends[0], self.heading);
        (8.0 * (x * south as f64 - y * east as f64)).round() as i64
    }

    fn along(&self, [x, y]: [f64; 2]) -> f64 {
        x * self.heading.0 as f64 + y * self.heading.1 as f64
    }

    fn take_in(&mut self, point: [f64; 2]) {
        if self.along(point) < self.along(self.ends[0]) {
            self.ends[0] = point;
        } else if self.along(point) > self.along(self.ends[1]) {
            self.ends[1] = point;
        }
    }

    /// A part's lane, with the part in a pose.
    pub fn posed(self, pose: Pose) -> Self {
        let place = |[x, y]: [f64; 2]| {
            let (x, y) = pose.turn.apply((x - 0.5, y - 0.5));
            [pose.at.0 as f64 + x + 0.5, pose.at.1 as f64 + y + 0.5]
        };
        Self { heading: pose.turn.apply(self.heading), ends: self.ends.map(place), ..self }
    }
}

/// The lanes in use during some spans of generations, each from its first to its last, in order.
pub(crate) fn trace(
    board: &Pattern,
    spans: &[(u64, u64)],
    control: &Control,
) -> Result<Vec<Lane>, Error> {
    let Some(mut sorter) = Sorter::new(board.rule(), MAX_SHIP_PERIOD) else {
        return Ok(Vec::new());
    };
    let (mut runner, mut reached) = (Runner::new(board.clone()), 0);
    // With the last generation at which a ship was further along it than any before.
    let mut lanes: BTreeMap<(Cell, i64), (Lane, u64)> = BTreeMap::new();
    for &(first, last) in spans {
        let interval = ((last - first) / LOOKS_PER_SPAN).next_multiple_of(4).max(LEAST_INTERVAL);
        for generation in (first.max(reached)..=last).step_by(interval as usize) {
            runner.advance(&(generation - reached).into(), control)?;
            reached = generation;
            let Some(cells) = Sorter::cells_of(&runner.pattern()?, MAX_CELLS) else { break };
            for seen in sorter.small_ships(&cells, control)?.iter().filter_map(Lane::of) {
                let key = (seen.heading, seen.offset());
                let (lane, extended) = lanes.entry(key).or_insert((seen, generation));
                if seen.along(seen.ends[0]) > lane.along(lane.ends[1]) {
                    *extended = generation;
                }
                lane.take_in(seen.ends[0]);
            }
        }
    }
    let finish = |(lane, extended): (Lane, u64)| match extended == reached {
        true => Some(Lane { kind: LaneKind::Open, ..lane }),
        // What is seen only once, after the start, is a spark that happens to have a ship's shape.
        false => (extended == 0 || lane.ends[0] != lane.ends[1]).then_some(lane),
    };
    Ok(lanes.into_values().filter_map(finish).collect())
}
