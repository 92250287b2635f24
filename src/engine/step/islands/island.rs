//! One island, and the search for its cycle. Each generation is compared with its first, since most
//! islands begin within their cycles. For the rest there is Brent's method: a comparison with an
//! earlier generation, which is replaced at longer and longer intervals.

use super::{stepping::Stepping, track::Track};
use crate::engine::{Error, area::Area, kernel::Bitmap};

const FIRST_INTERVAL: u64 = 4;
/// With it, the products in `Track` fit their integers.
const MAX_PERIOD: u64 = 1 << 30;

pub(super) struct Island {
    /// At the present generation while it is searched, and afterwards at that of its cycle.
    cells: Bitmap,
    state: State,
}

enum State {
    Searched(Box<Search>),
    Repeating(Cycle),
}

struct Search {
    first: Earlier,
    latest: Option<Earlier>,
    next_replacement: u64,
    /// Its width and height together, less what it and the islands that it is made of have grown.
    first_span: i64,
}

struct Earlier {
    cells: Bitmap,
    generation: u64,
    /// Around every generation since.
    hull: Area,
}

pub(super) struct Cycle {
    pub period: u64,
    pub shift: [i64; 2],
    /// `None` if it stays in place.
    pub track: Option<Track>,
    generation: u64,
}

/// What became of an island in a generation.
pub(super) enum Outcome {
    Unknown,
    Dies,
    /// Within this area.
    Oscillates(Area),
    Moves,
}

fn span(cells: &Bitmap) -> i64 {
    cells.bounds().size().into_iter().sum::<usize>() as i64
}

impl Earlier {
    fn new(cells: &Bitmap, generation: u64) -> Self {
        Self { cells: cells.clone(), generation, hull: cells.bounds() }
    }
}

impl Island {
    pub fn new(cells: Bitmap, now: u64, growth: i64) -> Self {
        let search = Search {
            first: Earlier::new(&cells, now),
            latest: None,
            next_replacement: now + FIRST_INTERVAL,
            first_span: span(&cells) - growth,
        };
        Self { cells, state: State::Searched(Box::new(search)) }
    }

    pub fn cycle(&self) -> Option<&Cycle> {
        if let State::Repeating(cycle) = &self.state { Some(cycle) } else { None }
    }

    /// At the present generation, if it is searched.
    #[inline(always)]
    pub fn bounds(&self) -> Area {
        self.cells.bounds()
    }

    pub fn growth(&self) -> i64 {
        match &self.state {
            State::Searched(search) => span(&self.cells) - search.first_span,
            State::Repeating(_) => 0,
        }
    }

    /// With its two earlier generations.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<Search>() + 3 * self.cells.bytes()
    }

    /// Takes one that is searched to generation `now`, from the one before.
    #[inline(always)]
    pub fn step(&mut self, now: u64, stepping: &mut Stepping<'_>) -> Result<Outcome, Error> {
        let State::Searched(search) = &mut self.state else { return Ok(Outcome::Unknown) };
        if !stepping.step(&mut self.cells, now - 1) {
            return Ok(Outcome::Dies);
        }
        for earlier in std::iter::once(&mut search.first).chain(&mut search.latest) {
            let period = now - earlier.generation;
            earlier.hull = earlier.hull.joined(&self.cells.bounds());
            if let Some(shift) = self.cells.offset_from(&earlier.cells)
                && stepping.phase_at(now) == stepping.phase_at(earlier.generation)
                && period <= MAX_PERIOD
            {
                let hull = earlier.hull;
                let moves = shift != [0, 0];
                let track = moves.then(|| self.track(now, shift, period, stepping)).transpose()?;
                self.state = State::Repeating(Cycle { period, shift, track, generation: now });
                return Ok(if moves { Outcome::Moves } else { Outcome::Oscillates(hull) });
            }
        }
        if now == search.next_replacement {
            search.latest = Some(Earlier::new(&self.cells, now));
            search.next_replacement += MAX_PERIOD.min(now - search.first.generation);
        }
        Ok(Outcome::Unknown)
    }

    fn track(
        &self,
        now: u64,
        shift: [i64; 2],
        period: u64,
        stepping: &mut Stepping<'_>,
    ) -> Result<Track, Error> {
        let mut cells = self.cells.clone();
        let mut track = Track::new(cells.bounds(), now, shift, period);
        for generation in now + 1..now + period {
            stepping.replay(&mut cells, generation - 1)?;
            track.take_in(cells.bounds(), generation);
        }
        Ok(track)
    }

    /// If it is searched, the generation must be the present one.
    pub fn cells_at(&self, generation: u64, stepping: &mut Stepping<'_>) -> Result<Bitmap, Error> {
        let mut cells = self.cells.clone();
        if let Some(&Cycle { period, shift, generation: first, .. }) = self.cycle() {
            let (cycles, rest) = ((generation - first) / period, (generation - first) % period);
            cells.translate(shift.map(|shift| shift * cycles as i64));
            for from in generation - rest..generation {
                stepping.replay(&mut cells, from)?;
            }
        }
        Ok(cells)
    }
}
