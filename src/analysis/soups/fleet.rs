//! Spaceships that have been lifted off a field, where each would keep a brick or two awake.
//!
//! A ship is put back before any cell, or any other ship, could come within reach of it.

use std::rc::Rc;

use crate::{
    analysis::sieve::Flight,
    engine::{Field, Spot, Track},
};

/// A ship with less time than this to itself is not worth lifting.
const LEAST_FLIGHT: u64 = 2 * Field::STEP;
/// Each is tested against every other.
const MAX_SHIPS: usize = 512;

struct Ship {
    flight: Rc<Flight>,
    /// Where its first cell was, and when.
    origin: [i64; 2],
    since: u64,
    track: Track,
    /// Until then nothing on the field can reach it.
    safe_until: u64,
    /// From then on another ship may be within reach.
    meeting: u64,
}

#[derive(Default)]
pub(super) struct Fleet {
    ships: Vec<Ship>,
}

impl Ship {
    fn phase(&self, generation: u64) -> &[Spot] {
        let phases = &self.flight.phases;
        &phases[(generation - self.since) as usize % phases.len()]
    }

    fn land(&self, field: &mut Field) {
        let periods = ((field.generation() - self.since) / self.flight.phases.len() as u64) as i64;
        let place = [0, 1].map(|axis| self.origin[axis] + periods * self.flight.shift[axis]);
        field.draw(self.phase(field.generation()).iter().map(|spot| spot.moved(place)));
    }

    /// False if it cannot stay off the field for this many generations more.
    fn look_ahead(&mut self, field: &Field, generations: u64) -> bool {
        let now = field.generation();
        let until = now.saturating_add(field.time_to_reach(&self.track)).min(self.meeting);
        self.safe_until = until - until % Field::STEP;
        self.safe_until >= now + generations
    }
}

impl Fleet {
    pub fn clear(&mut self) {
        self.ships.clear();
    }

    /// The generation by which [`review`](Self::review) must be called.
    pub fn due(&self) -> u64 {
        self.ships.iter().map(|ship| ship.safe_until).min().unwrap_or(u64::MAX)
    }

    /// The first generation at which two of them may meet.
    pub fn meeting(&self) -> Option<u64> {
        self.ships.iter().map(|ship| ship.meeting).min().filter(|&meeting| meeting < u64::MAX)
    }

    pub fn population(&self, generation: u64) -> u64 {
        self.ships.iter().map(|ship| ship.phase(generation).len() as u64).sum()
    }

    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        self.ships.iter().map(|ship| ship.track)
    }

    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.ships.iter().map(|ship| &*ship.flight)
    }

    /// Takes these cells, the first phase of a flight, off the field if that is safe.
    pub fn lift(&mut self, field: &mut Field, spots: &[Spot], flight: Rc<Flight>) {
        let (origin, now) = ([spots[0].x, spots[0].y], field.generation());
        let track = flight.track.moved(origin).delayed(now);
        let meetings = self.ships.iter().filter_map(|other| track.meeting(&other.track, now));
        let meeting =
            meetings.min().map_or(u64::MAX, |meeting| meeting.min(u32::MAX.into()) as u64);
        if meeting < now + LEAST_FLIGHT || self.ships.len() == MAX_SHIPS {
            return;
        }
        let mut ship = Ship { flight, origin, since: now, track, safe_until: now, meeting };
        field.erase(spots.iter().copied());
        match ship.look_ahead(field, LEAST_FLIGHT) {
            true => self.ships.push(ship),
            false => ship.land(field),
        }
    }

    /// Puts back each ship that could not take another step.
    pub fn review(&mut self, field: &mut Field) {
        let now = field.generation();
        while let Some(index) = self.ships.iter().position(|ship| ship.safe_until <= now) {
            if !self.ships[index].look_ahead(field, Field::STEP) {
                self.ships.swap_remove(index).land(field);
                // The others looked ahead when it was not there.
                self.ships.iter_mut().for_each(|ship| ship.safe_until = now);
            }
        }
    }

    pub fn land_all(&mut self, field: &mut Field) {
        self.ships.drain(..).for_each(|ship| ship.land(field));
    }
}
