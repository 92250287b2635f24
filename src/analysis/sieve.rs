//! Names the objects on a field. Each cluster is taken apart by [`separate`] when its shape is first
//! seen, and looked up from then on.

use std::{rc::Rc, sync::Arc};

use hashbrown::HashMap;

use super::{
    cells::{extent, step},
    object::track_of,
    separate::separate,
};
use crate::{
    engine::{Cluster, Clusters, Control, Error, Field, Spot, Track},
    rule::Rule,
};

/// What is remembered is all forgotten once it has this many cells.
const MAX_REMEMBERED_CELLS: usize = 1 << 19;
/// Nothing larger or slower is given a [`Flight`].
const MAX_SHIP_CELLS: usize = 63;
const MAX_SHIP_PERIOD: u64 = 64;

/// The place of a code in [`Sieve::code`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CodeNumber(pub usize);

/// Objects that never meet. Places are from its first cell, and generations from its first phase.
struct Constellation {
    objects: Vec<(CodeNumber, Track)>,
    /// Every object repeats after this many generations.
    period: u64,
    flight: Option<Rc<Flight>>,
}

/// A small constellation that moves as one.
pub(super) struct Flight {
    pub codes: Vec<CodeNumber>,
    pub phases: Vec<Vec<Spot>>,
    /// How far it moves in all of those.
    pub shift: [i64; 2],
    pub track: Track,
}

pub(super) enum Verdict {
    /// Its objects never meet.
    Settled,
    /// It may still change. To look again before this generation would be no use.
    NotBefore(u64),
}

pub(super) struct Sieve {
    rule: Rule,
    known: HashMap<Box<[Spot]>, Rc<Constellation>>,
    known_cells: usize,
    codes: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, CodeNumber>,
    clusters: Clusters,
    /// A cluster, moved so that its first cell is at the origin.
    shape: Vec<Spot>,
    moving: Vec<Track>,
    still: Vec<Track>,
    /// A bit for the population of each shape that has a flight.
    pub ship_sizes: u64,
    /// The objects of the last look.
    pub found: Vec<CodeNumber>,
}

impl Sieve {
    pub fn new(rule: &Rule) -> Self {
        let (known, known_cells, codes, numbers, clusters, shape, moving, still, ship_sizes, found) =
            Default::default();
        Self {
            rule: rule.clone(),
            known,
            known_cells,
            codes,
            numbers,
            clusters,
            shape,
            moving,
            still,
            ship_sizes,
            found,
        }
    }

    pub fn code(&self, number: CodeNumber) -> &Arc<str> {
        &self.codes[number.0]
    }

    pub fn number(&mut self, code: &str) -> CodeNumber {
        self.numbers.get(code).copied().unwrap_or_else(|| {
            let (number, code) = (CodeNumber(self.codes.len()), Arc::<str>::from(code));
            self.codes.push(Arc::clone(&code));
            self.numbers.insert(code, number);
            number
        })
    }

    /// Keeps its memory within bounds. No `CodeNumber` from before may be used afterwards.
    pub fn forget_if_full(&mut self) {
        if self.known_cells > MAX_REMEMBERED_CELLS {
            *self = Self::new(&self.rule);
        }
    }

    /// For a shape in reading order that has been seen before.
    pub fn flight_of(&mut self, spots: &[Spot]) -> Option<Rc<Flight>> {
        anchor(spots, &mut self.shape);
        self.known.get(&self.shape[..])?.flight.clone()
    }

    /// Watches the field for `window` generations, a period of its population, and longer if an
    /// object needs that. `ships` are not on it, and never meet each other.
    pub fn sift(
        &mut self,
        field: &mut Field,
        mut window: u64,
        ships: impl Iterator<Item = Track>,
        control: &Control,
    ) -> Result<Verdict, Error> {
        let begun = loop {
            let begun = field.generation();
            field.trace(window, &mut self.clusters, control)?;
            let is_steady = self.clusters.list.iter().all(|cluster| cluster.keeps_population);
            let longest = is_steady.then(|| self.name_clusters(begun, window, control, |_| false));
            match longest.transpose()?.flatten() {
                None => return Ok(Verdict::NotBefore(field.generation() + 2 * window)),
                Some(period) if period > window => window *= period.div_ceil(window),
                Some(_) => break begun,
            }
        };
        let on_field = self.moving.len();
        self.moving.extend(ships);
        Ok(match self.first_meeting(on_field, begun) {
            Some(generation) => Verdict::NotBefore(generation),
            None => Verdict::Settled,
        })
    }

    /// Names what is periodic over `window` generations, whatever may hit it later, and gives the
    /// other clusters.
    pub fn sift_out_restless(
        &mut self,
        field: &mut Field,
        window: u64,
        control: &Control,
    ) -> Result<Vec<Vec<Spot>>, Error> {
        let (begun, mut restless) = (field.generation(), Vec::new());
        field.trace(window, &mut self.clusters, control)?;
        self.name_clusters(begun, window, control, |spots| {
            restless.push(spots.to_vec());
            true
        })?;
        Ok(restless)
    }

    /// Gives the longest period, or `None` as soon as `tolerate` refuses a cluster that has none.
    fn name_clusters(
        &mut self,
        begun: u64,
        window: u64,
        control: &Control,
        mut tolerate: impl FnMut(&[Spot]) -> bool,
    ) -> Result<Option<u64>, Error> {
        self.found.clear();
        self.moving.clear();
        self.still.clear();
        let mut longest = 1;
        for index in 0..self.clusters.list.len() {
            let cluster @ &Cluster { area, keeps_population, .. } = &self.clusters.list[index];
            let origin = anchor(self.clusters.spots(cluster), &mut self.shape);
            if keeps_population && !self.known.contains_key(&self.shape[..]) {
                self.learn(window, control)?;
            }
            let Some(constellation) = self.known.get(&self.shape[..]).filter(|_| keeps_population)
            else {
                match tolerate(self.clusters.spots(&self.clusters.list[index])) {
                    true => continue,
                    false => return Ok(None),
                }
            };
            longest = constellation.period.max(longest);
            self.found.extend(constellation.objects.iter().map(|&(code, _)| code));
            if !constellation.objects.iter().any(|(_, track)| track.moves()) {
                self.still.push(Track::still(area));
                continue;
            }
            for (_, track) in &constellation.objects {
                let list = if track.moves() { &mut self.moving } else { &mut self.still };
                list.push(track.moved(origin).delayed(begun));
            }
        }
        Ok(Some(longest))
    }

    /// Remembers `shape`, if it is periodic as it stands.
    fn learn(&mut self, window: u64, control: &Control) -> Result<(), Error> {
        const SHORT_PERIOD: u64 = 64;
        // Most shapes have a short period, and the time that they take is in proportion to the hint.
        let mut separation = separate(&self.shape, &self.rule, 1, SHORT_PERIOD, control)?;
        if separation.is_none() && window > Field::STEP {
            separation = separate(&self.shape, &self.rule, window, 12 * window, control)?;
        }
        let Some(separation) = separation else { return Ok(()) };
        let mut at_first = separation.cells_at(0, &self.rule);
        at_first.sort_unstable();
        if at_first != self.shape {
            return Ok(());
        }
        let objects = Vec::from_iter(separation.objects.iter().map(|placed| {
            (self.number(placed.object.code_in_hauls()), placed.track().delayed(separation.elapsed))
        }));
        let (period, first) = (separation.period, &separation.objects[0].object);
        let flies =
            objects.iter().all(|(_, track)| track.moves() && track.moves_with(&first.track));
        let flight = (flies && period <= MAX_SHIP_PERIOD && self.shape.len() <= MAX_SHIP_CELLS)
            .then(|| {
                let phases =
                    std::iter::successors(Some(at_first), |cells| Some(step(cells, &self.rule)));
                let phases = Vec::from_iter(phases.take(period as usize));
                let shift = first.shift.map(|cells| cells * (period / first.period) as i64);
                let track =
                    track_of(&Vec::from_iter(phases.iter().map(|cells| extent(cells))), shift);
                Rc::new(Flight {
                    codes: objects.iter().map(|&(code, _)| code).collect(),
                    phases,
                    shift,
                    track,
                })
            });
        self.ship_sizes |= flight.as_ref().map_or(0, |_| 1 << self.shape.len());
        self.known_cells += self.shape.len();
        self.known
            .insert(self.shape[..].into(), Rc::new(Constellation { objects, period, flight }));
        Ok(())
    }

    /// Of the moving objects, those after the first `on_field` are not tested against each other.
    fn first_meeting(&self, on_field: usize, now: u64) -> Option<u64> {
        let areas = self.clusters.list.iter().map(|cluster| cluster.area);
        let all = Track::still(areas.reduce(|all, area| all.joined(&area))?);
        let mut meetings = self.moving.iter().enumerate().flat_map(|(index, ship)| {
            let others =
                self.moving[..index.min(on_field)].iter().filter(|other| !other.moves_with(ship));
            // Most ships have left all the ash behind.
            let is_near = ship.meeting(&all, now).is_some();
            self.still
                .iter()
                .take_while(move |_| is_near)
                .chain(others)
                .filter_map(move |other| ship.meeting(other, now))
        });
        let first = meetings.next()?;
        Some(meetings.fold(first, i128::min).min(u32::MAX.into()) as u64)
    }
}

/// Makes `shape` these cells with the first at the origin, and gives where that was.
fn anchor(spots: &[Spot], shape: &mut Vec<Spot>) -> [i64; 2] {
    let Spot { x, y, .. } = spots[0];
    shape.clear();
    shape.extend(spots.iter().map(|spot| spot.moved([-x, -y])));
    [x, y]
}
