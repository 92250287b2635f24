//! Cells that are laid on a pattern as it runs. A pattern has had every paste up to its own
//! generation, so the same schedule serves all of its generations.

mod mode;

use std::sync::Arc;

pub(crate) use mode::Mode;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::{Error, Pattern, Point, Rect};
use crate::rule::Symmetry;

/// Cells, and the rectangle around them on which a mode acts.
#[derive(Clone)]
pub(crate) struct Clip {
    pub cells: Pattern,
    pub area: Rect,
}

#[derive(Clone)]
pub(crate) struct Paste {
    pub clip: Arc<Clip>,
    pub offset: Point,
    pub mode: Mode,
    /// Counted from the start of its schedule.
    pub time: u64,
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub period: u64,
    /// No repeat comes later than this.
    pub last: Option<u64>,
    /// How far each lies from the one before.
    pub delta: [i64; 2],
}

struct PasteList {
    /// Those that fall together are made in this order.
    pastes: Vec<Paste>,
    /// The positions of those that are made once, by time.
    single: Vec<usize>,
    repeated: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Schedule {
    list: Arc<PasteList>,
    /// The generation of time 0.
    start: BigInt,
    /// The pattern has been turned, and then moved, since the list was made.
    symmetry: Symmetry,
    offset: Point,
}

/// A stretch of time in which the same pastes are made in the same places over and over.
pub(super) struct Routine {
    pub period: u64,
    /// Around them all.
    pub area: Rect,
    /// Its last generation, if it has one.
    pub end: Option<BigUint>,
}

impl Clip {
    pub fn placed(&self, symmetry: Symmetry, offset: &Point) -> Result<Self, Error> {
        let cells = match symmetry == Symmetry::ALL[0] {
            true => self.cells.translate(offset)?,
            false => self.cells.transform_then_move(symmetry, offset)?,
        };
        Ok(Self { cells, area: self.area.turned(symmetry).moved(offset) })
    }
}

impl Paste {
    /// How many times it has been made by `time`, and when it is made next.
    fn next_after(&self, time: &BigInt) -> Option<(BigInt, BigInt)> {
        let first = BigInt::from(self.time);
        let made = match self.repeat {
            _ if *time < first => BigInt::ZERO,
            Some(Repeat { period, .. }) => (time - &first) / period + 1,
            None => return None,
        };
        let next = first + &made * self.repeat.map_or(0, |repeat| repeat.period);
        let last = self.repeat.and_then(|repeat| repeat.last);
        last.is_none_or(|last| next <= last.into()).then_some((made, next))
    }

    fn offset_after(&self, made: &BigInt) -> Point {
        let [dx, dy] = self.repeat.map_or([0; 2], |repeat| repeat.delta);
        &self.offset + &Point::new(made * dx, made * dy)
    }
}

impl Schedule {
    fn time_of(&self, generation: &BigUint) -> BigInt {
        BigInt::from(generation.clone()) - &self.start
    }

    fn generation_of(&self, time: BigInt) -> BigUint {
        (time + &self.start).to_biguint().unwrap_or_default()
    }

    /// The positions of the single pastes that come after `time`, soonest first.
    fn single_after(&self, time: &BigInt) -> &[usize] {
        let PasteList { pastes, single, .. } = &*self.list;
        &single[single.partition_point(|&at| BigInt::from(pastes[at].time) <= *time)..]
    }

    fn repeated(&self) -> impl Iterator<Item = &Paste> {
        self.list.repeated.iter().map(|&at| &self.list.pastes[at])
    }

    /// The first generation after this one that has a paste.
    pub fn next_after(&self, generation: &BigUint) -> Option<BigUint> {
        let time = self.time_of(generation);
        let single = self.single_after(&time).first().map(|&at| &self.list.pastes[at]);
        let times = self.repeated().chain(single).filter_map(|paste| paste.next_after(&time));
        times.map(|(_, next)| next).min().map(|next| self.generation_of(next))
    }

    /// Makes the pastes of the pattern's own generation.
    pub fn apply(&self, mut pattern: Pattern) -> Result<Pattern, Error> {
        let now = self.time_of(pattern.generation());
        let (before, pastes) = (&now - 1, &self.list.pastes);
        let single = self.single_after(&before).iter();
        let single = single.take_while(|&&at| BigInt::from(pastes[at].time) == now);
        let mut candidates = Vec::from_iter(single.chain(&self.list.repeated));
        candidates.sort_unstable();
        for paste in candidates.into_iter().map(|&at| &pastes[at]) {
            if let Some((made, _)) = paste.next_after(&before).filter(|(_, next)| *next == now) {
                let clip =
                    paste.clip.placed(self.symmetry, &self.place(&paste.offset_after(&made)))?;
                pattern = paste.mode.apply(&pattern, &clip)?;
            }
        }
        pattern.within_grid()
    }

    fn place(&self, offset: &Point) -> Point {
        &offset.turned(self.symmetry) + &self.offset
    }

    /// What is done over and over from this generation on, if anything is.
    pub fn routine_from(&self, generation: &BigUint) -> Option<Routine> {
        let time = self.time_of(generation);
        let single = self.single_after(&time).first();
        let mut ends = Vec::from_iter(single.map(|&at| self.list.pastes[at].time - 1));
        let (mut period, mut area) = (1u64, None::<Rect>);
        for paste in self.repeated().filter(|paste| paste.next_after(&time).is_some()) {
            let repeat = paste.repeat?;
            if BigInt::from(paste.time) > &time + repeat.period {
                ends.push(paste.time - 1);
            } else if repeat.delta == [0; 2] {
                let own = paste.clip.area.turned(self.symmetry).moved(&self.place(&paste.offset));
                area = Some(area.map_or(own.clone(), |area| area.joined(&own)));
                period = (period / period.gcd(&repeat.period)).checked_mul(repeat.period)?;
                ends.extend(repeat.last);
            } else {
                return None;
            }
        }
        let end = ends.into_iter().min().map(|end| self.generation_of(end.into()));
        Some(Routine { period, area: area?, end })
    }

    /// For a pattern that has been turned and then moved.
    pub fn moved(&self, symmetry: Symmetry, offset: &Point) -> Self {
        let offset = &self.offset.turned(symmetry) + offset;
        Self { symmetry: self.symmetry.then(symmetry), offset, ..self.clone() }
    }

    /// For a pattern whose generation has been renumbered.
    pub fn renumbered(&self, old: &BigUint, new: &BigUint) -> Self {
        Self { start: BigInt::from(new.clone()) - self.time_of(old), ..self.clone() }
    }
}

impl Pattern {
    /// With the pastes of time 0 made, and the rest to come. It must have no others.
    pub(crate) fn with_pastes(&self, pastes: Vec<Paste>, origin: &Point) -> Result<Self, Error> {
        let (repeated, mut single): (Vec<_>, _) =
            (0..pastes.len()).partition(|&at| pastes[at].repeat.is_some());
        single.sort_by_key(|&at| pastes[at].time);
        let schedule = Schedule {
            list: Arc::new(PasteList { pastes, single, repeated }),
            start: self.generation().clone().into(),
            symmetry: Symmetry::ALL[0],
            offset: origin.clone(),
        };
        Ok(schedule.apply(self.clone())?.on_schedule(Some(Arc::new(schedule))))
    }

    /// With the pastes that `other`, which is of the same generation, has to come.
    pub(crate) fn with_pastes_of(self, other: &Self) -> Self {
        self.on_schedule(other.schedule.clone())
    }

    pub(crate) fn without_pastes(self) -> Self {
        self.on_schedule(None)
    }

    pub(super) fn on_schedule(mut self, schedule: Option<Arc<Schedule>>) -> Self {
        self.schedule = schedule;
        self
    }

    /// Whether a script has cells still to paste on it.
    pub fn has_pastes(&self) -> bool {
        self.schedule.as_ref().is_some_and(|it| it.next_after(self.generation()).is_some())
    }

    /// Those still to come, in order, where they will lie and with their times counted from now.
    pub(crate) fn pastes(&self) -> Result<Vec<Paste>, Error> {
        let Some(schedule) = &self.schedule else { return Ok(Vec::new()) };
        let now = schedule.time_of(self.generation());
        let from_now = |time: BigInt| (time - &now).to_u64().unwrap_or(u64::MAX);
        let mut turned = hashbrown::HashMap::new();
        let mut pastes = Vec::new();
        for paste in &schedule.list.pastes {
            let Some((made, next)) = paste.next_after(&now) else { continue };
            let key = Arc::as_ptr(&paste.clip);
            if !turned.contains_key(&key) {
                turned.insert(
                    key,
                    Arc::new(paste.clip.placed(schedule.symmetry, &Point::default())?),
                );
            }
            let repeat = paste.repeat.map(|Repeat { period, last, delta: [dx, dy] }| Repeat {
                period,
                last: last.map(|last| from_now(last.into())),
                delta: schedule.symmetry.apply((dx, dy)).into(),
            });
            pastes.push(Paste {
                clip: Arc::clone(&turned[&key]),
                offset: schedule.place(&paste.offset_after(&made)),
                mode: paste.mode,
                time: from_now(next),
                repeat,
            });
        }
        Ok(pastes)
    }

    /// The generations until no pastes are left but those that go on for ever, and all of those
    /// have begun.
    pub(crate) fn time_until_pastes_are_steady(&self) -> u64 {
        let Some(schedule) = &self.schedule else { return 0 };
        let steady = |paste: &Paste| match paste.repeat {
            None => paste.time,
            Some(Repeat { period, last: None, .. }) => paste.time.saturating_sub(period),
            Some(Repeat { period, last: Some(last), .. }) => {
                last - last.saturating_sub(paste.time) % period
            }
        };
        let latest = schedule.list.pastes.iter().map(steady).max().unwrap_or(0);
        (BigInt::from(latest) - schedule.time_of(self.generation())).to_u64().unwrap_or(0)
    }

    /// Whether the pastes to come are those that `earlier` had, moved by `shift`.
    pub(super) fn has_pastes_as(&self, earlier: &Self, shift: &Point) -> bool {
        let (Some(own), Some(schedule)) = (&self.schedule, &earlier.schedule) else {
            return !self.has_pastes() && !earlier.has_pastes();
        };
        let elapsed = own.time_of(self.generation()) - schedule.time_of(earlier.generation());
        let is_routine =
            |routine: Routine| routine.end.is_none() && (&elapsed % routine.period).is_zero();
        (!self.has_pastes() && !earlier.has_pastes())
            || Arc::ptr_eq(own, schedule)
                && *shift == Point::default()
                && (elapsed.is_zero()
                    || schedule.routine_from(earlier.generation()).is_some_and(is_routine))
    }
}
