//! One island, and the search for its cycle. Each generation is compared with its first, since most
//! islands begin within their cycles, and with a `CycleFinder`'s landmark.

use super::stepping::Stepping;
use crate::engine::{Area, CycleFinder, Error, Track, kernel::Bitmap};

const FIRST_LANDMARK: u64 = 4;
const MAX_PERIOD: u64 = CycleFinder::<Earlier>::MAX_PERIOD;

pub(super) struct Island {
    /// At the present generation while it is searched, and afterwards at that of its cycle.
    cells: Bitmap,
    state: State,
}

enum State {
    Searched(Box<CycleSearch>),
    Repeating(IslandCycle),
}

struct CycleSearch {
    first: Earlier,
    finder: CycleFinder<Earlier>,
    /// The island's width plus height, less all growth, including that of islands joined into it.
    first_span: i64,
}

struct Earlier {
    cells: Bitmap,
    generation: u64,
    /// Around every generation since.
    hull: Area,
}

pub(super) struct IslandCycle {
    pub period: u64,
    pub shift: [i64; 2],
    /// `None` if it stays in place.
    pub track: Option<Track>,
    generation: u64,
}

/// What became of an island in a generation.
pub(super) enum Fate {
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
        let search = CycleSearch {
            first: Earlier::new(&cells, now),
            finder: CycleFinder::from_step(FIRST_LANDMARK),
            first_span: span(&cells) - growth,
        };
        Self { cells, state: State::Searched(Box::new(search)) }
    }

    pub fn cycle(&self) -> Option<&IslandCycle> {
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

    /// The island's memory, with the two earlier generations that it keeps.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<CycleSearch>() + 3 * self.cells.bytes()
    }

    /// Takes one that is searched to generation `now`, from the one before.
    #[inline(always)]
    pub fn step(&mut self, now: u64, stepping: &mut Stepping<'_>) -> Result<Fate, Error> {
        let State::Searched(search) = &mut self.state else { return Ok(Fate::Unknown) };
        if !stepping.step(&mut self.cells, now - 1) {
            return Ok(Fate::Dies);
        }
        for earlier in std::iter::once(&mut search.first).chain(search.finder.landmark()) {
            let period = now - earlier.generation;
            earlier.hull = earlier.hull.joined(&self.cells.bounds());
            if let Some(shift) = self.cells.offset_from(&earlier.cells)
                && stepping.phase_at(now) == stepping.phase_at(earlier.generation)
                && period <= MAX_PERIOD
            {
                let hull = earlier.hull;
                let moves = shift != [0, 0];
                let track = moves.then(|| self.track(now, shift, period, stepping)).transpose()?;
                self.state =
                    State::Repeating(IslandCycle { period, shift, track, generation: now });
                return Ok(if moves { Fate::Moves } else { Fate::Oscillates(hull) });
            }
        }
        search.finder.step(|| Earlier::new(&self.cells, now));
        Ok(Fate::Unknown)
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
        if let Some(&IslandCycle { period, shift, generation: first, .. }) = self.cycle() {
            let (cycles, rest) = ((generation - first) / period, (generation - first) % period);
            cells.translate(shift.map(|shift| shift * cycles as i64));
            for from in generation - rest..generation {
                stepping.replay(&mut cells, from)?;
            }
        }
        Ok(cells)
    }
}
