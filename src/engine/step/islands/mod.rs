//! A pattern as *islands*: groups of cells that are out of each other's reach, and so can be run
//! apart.
//!
//! A collection of oscillators repeats only at a multiple of all their periods, so hashing meets
//! new squares for ever. Here each island is *searched*, a generation at a time, until it repeats.
//! After that it costs nothing.
//!
//! Every island has a *claim*, which its cells stay within. Whenever a claim grows, it is held
//! against all the others, and two that come within reach are joined before they can affect each
//! other. So the cells are exact at every generation, whatever the pattern.

mod cut;
mod evolution;
mod island;
mod stepping;
#[cfg(test)]
mod tests;

pub(super) use evolution::{IslandEvolution, IslandSize};
use hashbrown::HashMap;
use island::{Fate, Island};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use stepping::Stepping;

use crate::engine::{
    Control, Error, Pattern, Point,
    area::Area,
    kernel::{Bitmap, Stepper},
    store::Reservation,
    track::{REACH, Track},
};

/// Up to so many generations, every position fits a machine word.
const HORIZON: u64 = 1 << 56;
const NEVER: u64 = u64::MAX;
/// Islands are joined only up to this many cells, in all their planes together.
const MAX_AREA: usize = 1 << 21;
/// The islands may take a sixteenth of the budget, since the lead method goes on meanwhile.
const BUDGET_PARTS: usize = 16;
/// The rest of the work, in the stepper's units of effort.
const CLAIMS_PER_EFFORT: usize = 8;
const EFFORT_OF_A_TRACK: usize = 4;
const CELLS_JOINED_PER_EFFORT: usize = 16;

struct Islands {
    /// A blank pattern with the rule, and the generation from which `now` is counted.
    start: Pattern,
    now: u64,
    islands: Vec<Island>,
    /// Each island's claim. They have a vector of their own, which is quick to scan.
    claims: Vec<Area>,
    /// For each island, when its claim must next be checked against the others. One of any
    /// colliding pair is checked again before the collision.
    dues: Vec<u64>,
    /// No island is due before this.
    next_due: u64,
    /// The islands that are not known to repeat. It is stale while any is due.
    searched: Vec<usize>,
    /// When a searched island last went outside its claim.
    last_spread: u64,
    /// An island that grows by more cells than this is taken to be sending something out.
    max_growth: i64,
    stepper: Stepper,
    reservation: Reservation,
}

/// Why a run ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Stop {
    /// The pattern at the target can be read.
    Arrived,
    Paused,
    /// An island has grown too large or gone too far. They can be read, but cannot go on.
    Outgrown,
}

impl Islands {
    /// `None` if the pattern has more leaves than `most_leaves` or room, or its rule is not run this way.
    fn new(pattern: &Pattern, most_leaves: usize, max_growth: i64) -> Option<Self> {
        let mut islands = Self {
            start: cut::pattern_of(pattern, &[]).ok()?,
            now: 0,
            islands: Vec::new(),
            claims: Vec::new(),
            dues: Vec::new(),
            next_due: 0,
            searched: Vec::new(),
            last_spread: 0,
            max_growth,
            stepper: Stepper::new(pattern.universe(), pattern.rule())?,
            reservation: pattern.universe().reservation(),
        };
        let mut bytes = 0;
        for leaf in cut::leaves_of(pattern, most_leaves)? {
            for piece in cut::pieces_of(pattern, leaf) {
                bytes += islands.add(piece, 0).bytes();
            }
            islands.reserve(bytes).then_some(())?;
        }
        Some(islands)
    }

    fn reserve(&mut self, bytes: usize) -> bool {
        bytes <= self.start.universe().memory_budget() / BUDGET_PARTS
            && self.reservation.try_grow_to(bytes)
    }

    fn generation(&self) -> BigUint {
        self.start.generation() + self.now
    }

    /// Whether every island has kept to its claim for most of the time.
    fn are_confined(&self) -> bool {
        self.last_spread < self.now / 4 || self.searched.is_empty()
    }

    /// Around every generation to come, once all the islands are known to oscillate apart.
    fn confinement(&self) -> Option<Area> {
        let oscillates = |island: &Island| island.cycle().is_some_and(|it| it.track.is_none());
        let is_settled = self.next_due == NEVER && self.islands.iter().all(oscillates);
        is_settled.then(|| self.claims.iter().copied().reduce(|all, claim| all.joined(&claim)))?
    }

    /// Goes on towards a target that is not behind it, for about this much effort. After an error
    /// they are of no further use.
    fn run(&mut self, target: &BigUint, effort: usize, control: &Control) -> Result<Stop, Error> {
        let end = (target - self.start.generation()).to_u64().unwrap_or(NEVER);
        self.stepper.effort = 0;
        while self.now < end {
            if self.stepper.effort >= effort {
                return Ok(Stop::Paused);
            } else if self.now >= HORIZON {
                return Ok(Stop::Outgrown);
            } else if self.next_due <= self.now {
                if !self.settle_next(control)? {
                    return Ok(Stop::Outgrown);
                }
            } else if !self.searched.is_empty() {
                self.search(end, effort, control)?;
            } else if self.next_due < end {
                self.now = self.next_due;
            } else {
                break;
            }
        }
        Ok(Stop::Arrived)
    }

    /// Steps the islands that are searched, until something has become of one.
    fn search(&mut self, end: u64, effort: usize, control: &Control) -> Result<(), Error> {
        let mut stepping = Stepping::new(&mut self.stepper, &self.start, control);
        let mut dead = Vec::new();
        while self.now < end.min(self.next_due) && stepping.stepper.effort < effort {
            self.now += 1;
            for &i in &self.searched {
                let (island, old) = (&mut self.islands[i], self.claims[i]);
                self.claims[i] = match island.step(self.now, &mut stepping)? {
                    Fate::Unknown if old.contains(&island.bounds()) => continue,
                    Fate::Unknown => {
                        self.last_spread = self.now;
                        old.joined(&island.bounds())
                    }
                    Fate::Dies => {
                        dead.push(i);
                        old
                    }
                    Fate::Oscillates(area) => area,
                    // A moving island's claim is its track.
                    Fate::Moves => Area::EVERYWHERE,
                };
                if !old.contains(&self.claims[i]) {
                    self.dues[i] = self.now;
                }
                self.next_due = self.now;
            }
        }
        dead.into_iter().rev().for_each(|i| _ = self.remove(i));
        Ok(())
    }

    /// Deals with one island that is due or, if none is, gets ready to go on. False if the islands
    /// have become too large.
    fn settle_next(&mut self, control: &Control) -> Result<bool, Error> {
        self.stepper.effort += 1 + self.islands.len() / CLAIMS_PER_EFFORT;
        let Some(i) = self.dues.iter().rposition(|&due| due <= self.now) else {
            self.next_due = self.dues.iter().copied().min().unwrap_or(NEVER);
            let is_searched = |&i: &usize| self.islands[i].cycle().is_none();
            self.searched = (0..self.islands.len()).filter(is_searched).collect();
            return Ok(self.reserve(self.islands.iter().map(Island::bytes).sum()));
        };
        match self.first_meeting(i) {
            _ if self.islands[i].growth() > self.max_growth => return Ok(false),
            None => self.dues[i] = NEVER,
            Some((generation, _)) if generation > self.now => self.dues[i] = generation,
            // A spaceship that is still searched may have left the place that another has come to.
            Some((_, other)) if self.narrow_claim(i) | self.narrow_claim(other) => {}
            Some((_, other)) => return self.join(i, other, control),
        }
        Ok(true)
    }

    /// The earliest that any other claim is within reach of this one, and whose that is.
    fn first_meeting(&mut self, island: usize) -> Option<(u64, usize)> {
        let track_of = |i: usize| {
            let moving = self.islands[i].cycle().and_then(|cycle| cycle.track);
            moving.unwrap_or_else(|| Track::still(self.claims[i]))
        };
        let (track, near) = (track_of(island), self.claims[island].grown([REACH; 2]));
        let mut first = None;
        for (other, claim) in self.claims.iter().enumerate() {
            if !near.overlaps(claim) || other == island {
                continue;
            }
            self.stepper.effort += EFFORT_OF_A_TRACK;
            let Some(generation) = track.meeting(&track_of(other), self.now) else { continue };
            let meeting = (generation.min(HORIZON.into()) as u64, other);
            if meeting.0 == self.now {
                return Some(meeting);
            }
            first = Some(first.map_or(meeting, |first| meeting.min(first)));
        }
        first
    }

    /// Cuts down a searched island's claim to its present cells. False if it was no more than that.
    fn narrow_claim(&mut self, i: usize) -> bool {
        let bounds = self.islands[i].bounds();
        self.islands[i].cycle().is_none()
            && std::mem::replace(&mut self.claims[i], bounds) != bounds
    }

    /// False if that would be too large.
    fn join(&mut self, a: usize, b: usize, control: &Control) -> Result<bool, Error> {
        let [a, b] = [a.max(b), a.min(b)].map(|i| self.remove(i));
        let growth = a.growth().max(b.growth());
        let mut stepping = Stepping::new(&mut self.stepper, &self.start, control);
        let (a, b) = (a.cells_at(self.now, &mut stepping)?, b.cells_at(self.now, &mut stepping)?);
        let [width, height] = a.bounds().joined(&b.bounds()).size();
        let area =
            width.max(u64::BITS as usize).saturating_mul(height * self.start.rule().planes());
        if area <= MAX_AREA {
            self.stepper.effort += area / CELLS_JOINED_PER_EFFORT;
            self.add(Bitmap::union(&a, &[&b]), growth);
        } else {
            [a, b].into_iter().for_each(|cells| _ = self.add(cells, growth));
        }
        Ok(area <= MAX_AREA)
    }

    fn add(&mut self, cells: Bitmap, growth: i64) -> &Island {
        self.claims.push(cells.bounds());
        self.dues.push(self.now);
        self.islands.push_mut(Island::new(cells, self.now, growth))
    }

    /// The last island takes its number.
    fn remove(&mut self, i: usize) -> Island {
        self.claims.swap_remove(i);
        self.dues.swap_remove(i);
        self.islands.swap_remove(i)
    }

    /// The pattern at their own generation, or at a target at which they have arrived.
    fn pattern_at(&mut self, generation: &BigUint, control: &Control) -> Result<Pattern, Error> {
        let later = generation - self.generation();
        let mut stepping = Stepping::new(&mut self.stepper, &self.start, control);
        // By how far whole cycles take them, which a machine word may not hold.
        let mut groups: HashMap<Point, Vec<Bitmap>> = HashMap::new();
        for island in &self.islands {
            let (period, [dx, dy]) =
                island.cycle().map_or((1, [0, 0]), |cycle| (cycle.period, cycle.shift));
            let (cycles, rest) = later.div_rem(&period.into());
            let (cycles, rest) = (BigInt::from(cycles), rest.to_u64().unwrap_or_default());
            let cells = island.cells_at(self.now + rest, &mut stepping)?;
            groups.entry(Point::new(&cycles * dx, cycles * dy)).or_default().push(cells);
        }
        let mut whole = self.start.clone();
        for (offset, parts) in groups {
            control.check()?;
            whole = whole.union(&cut::pattern_of(&self.start, &parts)?.translate(&offset)?)?;
        }
        whole.with_generation(generation.clone())
    }
}
