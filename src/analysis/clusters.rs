//! Sorts cells into clusters, and says which of those are objects. Unlike a census it needs nothing
//! to have settled, and proves nothing about what the objects will do to each other.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::{
    cells::{Cell, normalised, step},
    names::name_of,
    object::Object,
};
use crate::{
    engine::{Control, Error, Pattern, Spot},
    rule::Rule,
};

const MAX_OBJECT_CELLS: usize = 128;
/// The parts of a pentadecathlon lie this far apart, and of no common object further.
const WIDEST_GAP: i64 = 8;

/// A still life, an oscillator or a spaceship, in one phase.
#[derive(Debug)]
pub(crate) struct Kind {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub period: u64,
    /// How far it moves in a period.
    pub shift: Cell,
    /// The mean of its cells over all phases, from the corner of this one. A ship's path runs through it.
    pub middle: [f64; 2],
    object: Object,
}

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    /// In order.
    pub cells: Vec<Cell>,
    pub corner: Cell,
    /// `None` if it would not come back on its own.
    pub kind: Option<Arc<Kind>>,
}

impl Cluster {
    pub fn is_ship(&self) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind.shift != (0, 0))
    }

    /// An object's cells some generations later, or earlier, were it left alone.
    pub fn cells_at(&self, generations: i64, rule: &Rule) -> Option<Vec<Cell>> {
        let cells = self.kind.as_ref()?.object.cells_at(generations, rule);
        Some(cells.into_iter().map(|spot| spot.moved(self.corner.into()).cell()).collect())
    }
}

/// Remembers each shape that it has seen.
pub(crate) struct Sorter {
    rule: Rule,
    max_period: u64,
    known: HashMap<Vec<Spot>, Option<Arc<Kind>>>,
}

impl Sorter {
    /// `None` for a rule whose objects cannot be followed one by one.
    pub fn new(rule: &Rule, max_period: u64) -> Option<Self> {
        rule.is_life_like().then(|| Self { rule: rule.clone(), max_period, known: HashMap::new() })
    }

    /// `None` if the pattern has over `max_cells`, or lies beyond 2^48.
    pub fn cells_of(pattern: &Pattern, max_cells: usize) -> Option<Vec<Cell>> {
        let Some(bounds) = pattern.bounds() else { return Some(Vec::new()) };
        let near = |value| i64::try_from(value).ok().filter(|value| value.abs() < 1 << 48);
        let (left, top) = (near(&bounds.min().x)?, near(&bounds.min().y)?);
        let is_listed = pattern.rule().states() == 2 && pattern.population() <= max_cells.into();
        Some(
            is_listed
                .then(|| pattern.spots())??
                .into_iter()
                .map(|spot| spot.moved([left, top]).cell())
                .collect(),
        )
    }

    /// All the cells as one cluster.
    pub fn whole(&mut self, mut cells: Vec<Cell>, control: &Control) -> Result<Cluster, Error> {
        cells.sort_unstable();
        let (shape, corner) = normalised(&Vec::from_iter(cells.iter().copied().map(Spot::live)));
        let corner = corner.into();
        if shape.is_empty() || shape.len() > MAX_OBJECT_CELLS {
            return Ok(Cluster { cells, corner, kind: None });
        }
        if !self.known.contains_key(&shape) {
            let object = Object::of(&shape, &self.rule, self.max_period, control)?;
            self.known.insert(shape.clone(), object.map(|object| self.kind_of(object).into()));
        }
        Ok(Cluster { cells, corner, kind: self.known[&shape].clone() })
    }

    /// Objects that stand side by side, as in a bi-block, are told apart.
    pub fn sort(&mut self, cells: &[Cell], control: &Control) -> Result<Vec<Cluster>, Error> {
        let (mut clusters, mut unknown) = (Vec::new(), Vec::new());
        for group in linked(cells, 2) {
            let whole = self.whole(group, control)?;
            if whole.kind.is_none() {
                unknown.push(whole);
                continue;
            }
            let parts = linked(&whole.cells, 1).into_iter().map(|part| self.whole(part, control));
            let parts = parts.collect::<Result<Vec<_>, _>>()?;
            match parts.iter().all(|part| part.kind.is_some()) {
                true => clusters.extend(parts),
                false => clusters.push(whole),
            }
        }
        let rest = Vec::from_iter(unknown.iter().flat_map(|cluster| cluster.cells.clone()));
        if rest.len() > 2 * MAX_OBJECT_CELLS {
            return Ok([clusters, unknown].concat());
        }
        for group in linked(&rest, WIDEST_GAP) {
            clusters.push(self.whole(group, control)?);
        }
        Ok(clusters)
    }

    /// Quicker than `sort`, since it passes over all that is larger than a heavyweight spaceship.
    pub fn small_ships(
        &mut self,
        cells: &[Cell],
        control: &Control,
    ) -> Result<Vec<Cluster>, Error> {
        let small = linked(cells, 2).into_iter().filter(|group| (3..=20).contains(&group.len()));
        let clusters = small.map(|group| self.whole(group, control));
        clusters.filter(|cluster| cluster.as_ref().map_or(true, Cluster::is_ship)).collect()
    }

    fn kind_of(&self, object: Object) -> Kind {
        let mut middle = [0.0; 2];
        let mut cells = object.shape.clone();
        for _ in 0..object.period {
            let weight = 1.0 / (cells.len() as u64 * object.period) as f64;
            for &Spot { x, y, .. } in &cells {
                middle[0] += (x as f64 + 0.5) * weight;
                middle[1] += (y as f64 + 0.5) * weight;
            }
            cells = step(&cells, &self.rule);
        }
        let apgcode = object.code().to_owned();
        let name = name_of(&apgcode, &self.rule);
        Kind { apgcode, name, period: object.period, shift: object.shift.into(), middle, object }
    }
}

/// The groups of cells that are linked by steps of at most `reach`.
pub(super) fn linked(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut left: HashSet<Cell> = cells.iter().copied().collect();
    let mut groups = Vec::new();
    for &start in cells {
        if !left.remove(&start) {
            continue;
        }
        let (mut group, mut next) = (vec![start], 0);
        while let Some(&(x, y)) = group.get(next) {
            for dy in -reach..=reach {
                group.extend((-reach..=reach).filter_map(|dx| left.take(&(x + dx, y + dy))));
            }
            next += 1;
        }
        groups.push(group);
    }
    groups
}
