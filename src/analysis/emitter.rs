//! The true period and speed of a gun or a puffer, which its population need not show.
//!
//! The *works* are the cells that belong to no object. If they come back in their place it is a
//! gun. Seen from the works, all that is near them repeats, exhaust included, at the true period.

use std::fmt;

use hashbrown::HashSet;
use num_integer::Integer;

use super::{Sorter, cells::Cell, clusters::linked};
use crate::engine::{Area, Control, Error, Pattern, Point, Runner};

/// The works may come back turned or mirrored, so their period divides this many of the population's.
const PERIODS_TRIED: u64 = 24;
/// No look goes much further ahead than this, since growth was not checked there.
const MAX_GENERATIONS: u64 = 1 << 17;
const MAX_CELLS: usize = 1 << 18;
/// Cells this far from the works must repeat with them.
const SURROUNDINGS: i64 = 16;

/// The gun or puffer in a pattern that grows.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Emitter {
    /// The least after which it is exactly as it was.
    pub period: u64,
    /// How far it moves in a period.
    pub shift: Point,
}

impl Emitter {
    /// As a reduced fraction of c, along its faster axis: `0`, `1/2` or `1/12`.
    pub fn speed(&self) -> String {
        let cells = self.shift.x.magnitude().max(self.shift.y.magnitude());
        let common = cells.gcd(&self.period.into());
        match (cells / &common, self.period / common) {
            (cells, period) if period == 1u8.into() => cells.to_string(),
            (cells, period) => format!("{cells}/{period}"),
        }
    }

    /// The population of `first` grows in a rhythm of this period. `None` for a rule with more than
    /// two states, or a pattern that is too large to list.
    pub(super) fn of(
        first: &Pattern,
        rhythm: u64,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        const MAX_OBJECT_PERIOD: u64 = 32;
        let (Some(mut sorter), Some(bounds)) =
            (Sorter::new(first.rule(), MAX_OBJECT_PERIOD), first.bounds())
        else {
            return Ok(None);
        };
        let Some([width, height]) =
            bounds.flat_size().filter(|size| size.iter().all(|&side| side < MAX_GENERATIONS / 8))
        else {
            return Ok(None);
        };
        let later = |pattern: &Pattern, generations: u64| {
            let mut runner = Runner::new(pattern.clone());
            runner.advance(&generations.into(), control).and_then(|()| runner.pattern())
        };
        // By then what it gave off as it started is far from it.
        let start = first.translate(&(&Point::default() - bounds.min()))?;
        let mut now = later(&start, 8 * width.max(height) + 1024)?;
        let is_short = 5 * PERIODS_TRIED * rhythm <= MAX_GENERATIONS;
        let longest = if is_short { PERIODS_TRIED * rhythm } else { 4 * rhythm };
        let mut works = Vec::new();
        for _ in 0..rhythm.min(64) {
            let Some(cells) = Sorter::cells_of(&now, MAX_CELLS) else { return Ok(None) };
            let clusters = sorter.sort(&cells, control)?.into_iter();
            works.extend(clusters.filter(|it| it.kind.is_none()).flat_map(|it| it.cells));
            if !works.is_empty() {
                break;
            }
            now = later(&now, 1)?;
        }
        // Oscillators with slow or scattered parts are among the works so far, and stay too.
        let much_later = later(&now, if is_short { 5 * longest } else { longest })?;
        let stays =
            |part: &Vec<Cell>| part.iter().all(|&(x, y)| much_later.is_alive(&Point::new(x, y)));
        let moving = linked(&works, 2).into_iter().filter(|part| !stays(part)).flatten();
        let moving = linked(&Vec::from_iter(moving), SURROUNDINGS).into_iter().max_by_key(Vec::len);
        let mut area = Area { min: [0, 0], end: [width as i64, height as i64] };
        if let Some(works) = &moving {
            let cells = works.iter().map(|&(x, y)| Area::square([x, y], 1));
            area = cells
                .reduce(|all, cell| all.joined(&cell))
                .unwrap_or(area)
                .grown([SURROUNDINGS; 2]);
        }
        let Some(model) = cells_in(&now, area)? else { return Ok(None) };
        let (mut runner, mut elapsed) = (Runner::new(now), 0);
        for period in (1..=longest).filter(|period| longest.is_multiple_of(*period)) {
            runner.advance(&(period - elapsed).into(), control)?;
            elapsed = period;
            let reach = if moving.is_some() { period as i64 } else { 0 };
            let Some(cells) = cells_in(&runner.pattern()?, area.grown([reach; 2]))? else { break };
            if let Some((x, y)) = shift_between(&model, area, &cells) {
                return Ok(Some(Self { period, shift: Point::new(x, y) }));
            }
        }
        Ok(None)
    }
}

fn cells_in(pattern: &Pattern, area: Area) -> Result<Option<Vec<Cell>>, Error> {
    Ok(Sorter::cells_of(&pattern.crop(&area.rect())?, MAX_CELLS))
}

/// How far `area`, which holds just the cells of `model`, must move to hold just them again.
fn shift_between(model: &[Cell], area: Area, cells: &[Cell]) -> Option<Cell> {
    let (anchor, all) = (model.first()?, HashSet::<Cell>::from_iter(cells.iter().copied()));
    cells.iter().map(|cell| (cell.0 - anchor.0, cell.1 - anchor.1)).find(|&(dx, dy)| {
        let is_within = |&&(x, y): &&Cell| area.moved([dx, dy]).contains(&Area::square([x, y], 1));
        model.iter().all(|(x, y)| all.contains(&(x + dx, y + dy)))
            && cells.iter().filter(is_within).count() == model.len()
    })
}

impl fmt::Display for Emitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift == Point::default() {
            true => write!(f, "a gun of period {}", self.period),
            false => write!(
                f,
                "a puffer of period {}, {}",
                self.period,
                super::identity::speed(&self.shift, self.period)
            ),
        }
    }
}
