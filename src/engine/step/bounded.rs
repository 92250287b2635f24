//! A bounded grid, run on the open plane.
//!
//! - Cells that are `n` away from every edge need nothing for `n` generations.
//! - A plane gets a wall: a ring of cells that stay empty, marked in one more bit plane.
//! - Where edges are joined, `n` lines of what lies beyond them are copied there, which is right
//!   for `n` generations. A turned or reflected copy is right for only one, unless the rule has
//!   that symmetry.

use num_bigint::{BigInt, BigUint};

use super::{cone::Cone, legs::LegRunner, open::OpenRunner};
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, edit::Combine, leaf::MAX_PLANES},
    rule::{BoundedGrid, GridCopy, Program, Topology},
};

/// A margin of this share of a side adds half to the cells, and makes copying a small cost.
const SIDES_PER_MARGIN: i64 = 8;
/// Below these, making the copies would cost more than running them.
const LEAST_MARGIN: i64 = 64;
const LEAST_MARGIN_OF_DIAGRAM: i64 = 16;
/// A margin this wide is tripled, to keep the chaos at its cut edge out of the cone.
const WIDE_MARGIN: i64 = 512;

pub(super) struct BoundedRunner {
    grid: BoundedGrid,
    /// Where this leg began.
    start: Pattern,
    open: OpenRunner,
    /// What to keep of the open plane, if not all.
    kept: Option<Rect>,
    /// The generations for which the copies are made.
    margin: i64,
    /// How long the last wall was built for.
    walled_for: BigUint,
    /// Whether this leg has neither copies nor a wall.
    is_free: bool,
}

/// A stretch of generations on the open plane.
struct Leg {
    cells: Pattern,
    kept: Option<Rect>,
    length: Option<BigUint>,
}

impl BoundedRunner {
    pub fn new(pattern: Pattern, grid: BoundedGrid) -> Self {
        let rule = pattern.rule();
        let is_symmetric = |place| rule.has_symmetry(grid.copy_at(place).symmetry);
        let side = grid.size.into_iter().flatten().min().unwrap_or(1);
        let least = match rule.program(|| false) {
            Program::Diagram(_) => LEAST_MARGIN_OF_DIAGRAM,
            _ => LEAST_MARGIN,
        };
        let margin = match (side / SIDES_PER_MARGIN).max(least).min(side) / i64::from(rule.range())
        {
            _ if !is_symmetric([0, 1]) || !is_symmetric([1, 0]) => 1,
            margin @ 16.. => 1 << margin.ilog2(),
            margin => margin,
        };
        let open = OpenRunner::new(pattern.clone().unbounded(), None);
        Self {
            grid,
            start: pattern,
            open,
            kept: None,
            margin,
            walled_for: BigUint::ZERO,
            is_free: false,
        }
    }

    fn plan(&mut self, cells: Pattern) -> Result<Leg, Error> {
        let free = |cells, length| Ok(Leg { cells, kept: None, length });
        let Some(bounds) = cells.full_bounds() else { return free(cells, None) };
        let is_plane = self.grid.topology == Topology::Plane;
        let Some(clearance) = self.grid.clearance(&bounds) else {
            // As in Golly, cells outside the grid are neighbours for one generation.
            return self.among_copies(cells, &bounds, 1);
        };
        // From here on it is in generations.
        let clearance = clearance / cells.rule().range();
        if (is_plane || clearance.bits() > 0) && !cells.rule().can_spread() {
            free(cells, None)
        } else if clearance >= BigUint::from(LEAST_MARGIN as u64) {
            free(cells, Some(BigUint::from(1u8) << (clearance.bits() - 1)))
        } else if !is_plane {
            match u64::try_from(&clearance).is_ok_and(|gap| gap >= self.margin as u64) {
                true => free(cells, Some(clearance)),
                false => self.among_copies(cells, &bounds, self.margin),
            }
        } else if cells.rule().planes() < MAX_PLANES {
            self.within_wall(cells, &bounds)
        } else if clearance.bits() > 0 {
            free(cells, Some(clearance))
        } else {
            self.among_copies(cells, &bounds, 1)
        }
    }

    /// Only as much of the wall is built as can be reached, since the grid may be vast.
    fn within_wall(&mut self, cells: Pattern, bounds: &Rect) -> Result<Leg, Error> {
        self.walled_for = (&self.walled_for * 2u8).max(BigUint::from(LEAST_MARGIN as u64));
        let thickness = BigUint::from(cells.rule().range());
        let reached = bounds.grown(&(&self.walled_for * &thickness));
        let inside = self.grid.along(&reached).intersection(&reached).unwrap_or(reached.clone());
        let outer = self.grid.along(&reached).grown(&thickness).intersection(&reached);
        let outer = outer.unwrap_or(reached);
        let is_whole = outer == inside.grown(&thickness);
        let wall_state = 1 << cells.rule().planes();
        let walled = cells.derive(|worker| {
            let [outer, inside] = [&outer, &inside].map(|rect| worker.solid(rect, wall_state));
            let wall = worker.combine(outer?, inside?, Combine::Difference)?;
            worker.combine(cells.tree(), wall, Combine::Union)
        })?;
        Ok(Leg {
            cells: walled.numbered_for(cells.rule().with_walls()),
            kept: Some(inside),
            length: (!is_whole).then(|| self.walled_for.clone()),
        })
    }

    fn among_copies(&self, cells: Pattern, bounds: &Rect, length: i64) -> Result<Leg, Error> {
        let generations = BigUint::from(length as u64);
        let distance = &generations * cells.rule().range();
        let inside = self.grid.along(&bounds.grown(&distance));
        // See `Cone::needed_at`.
        let needed = inside.grown(&(distance * if length < WIDE_MARGIN { 1u8 } else { 3 }));
        let mut surrounded = cells.clone();
        for copy in self.copies() {
            let Some((source, offset)) = source_of(&copy, &inside, &needed) else { continue };
            if source.intersects(bounds) {
                let part = cells.crop(&source)?.transform_then_move(copy.symmetry, &offset)?;
                surrounded = surrounded.union(&part)?;
            }
        }
        Ok(Leg { cells: surrounded, kept: Some(inside), length: Some(generations) })
    }

    /// All that can lie within a side's length of the grid. A shift moves copies west or north.
    fn copies(&self) -> impl Iterator<Item = GridCopy> {
        let is_joined = self.grid.topology != Topology::Plane;
        let last = if self.grid.is_shifted() { 2 } else { 1 };
        let [columns, rows] =
            self.grid.size.map(|side| if is_joined && side.is_some() { -1..=last } else { 0..=0 });
        let places = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
        places.filter(|&place| place != [0, 0]).map(|place| self.grid.copy_at(place))
    }
}

/// The part of the grid whose copy is needed, and how far that moves once it is turned.
fn source_of(copy: &GridCopy, grid: &Rect, needed: &Rect) -> Option<(Rect, Point)> {
    let place = grid.moved(&Point::new(copy.offset[0], copy.offset[1]));
    let part = place.intersection(needed)?;
    let offset = place.min() - grid.turned(copy.symmetry).min();
    let back = Point::new(BigInt::ZERO - &offset.x, BigInt::ZERO - &offset.y);
    Some((part.moved(&back).turned(copy.symmetry.inverse()), offset))
}

impl LegRunner for BoundedRunner {
    fn generation(&self) -> &BigUint {
        self.open.generation()
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        if self.open.generation() == self.start.generation() {
            return Ok(self.start.clone());
        }
        let all = self.open.pattern()?;
        let cells = self.kept.as_ref().map_or(Ok(all.clone()), |kept| all.crop(kept))?;
        Ok(cells.numbered_for(self.start.rule().clone()))
    }

    fn start_leg(&mut self, pattern: Pattern) -> Result<Option<BigUint>, Error> {
        let Leg { cells, kept, length } = self.plan(pattern.clone().unbounded())?;
        let was_free = std::mem::replace(&mut self.is_free, kept.is_none());
        // No cell has met an edge, so the run goes on, and with it any search for the islands' cycles.
        if was_free && self.is_free && pattern.generation() == self.open.generation() {
            self.start = pattern;
            let stays_inside = self.open.confinement().is_some_and(|area| {
                self.grid.clearance(&area).is_some_and(|gap| gap >= cells.rule().range().into())
            });
            return Ok(length.filter(|_| !stays_inside));
        }
        let has_copies = !cells.rule().has_walls();
        let cone = kept.clone().zip(length.as_ref()).filter(|_| has_copies);
        let speed = pattern.rule().range();
        let cone = cone.map(|(region, length)| Cone {
            region,
            until: pattern.generation() + length,
            speed,
        });
        // A cone does its own cropping.
        (self.start, self.kept) = (pattern, kept.filter(|_| cone.is_none()));
        self.open.resume(cells, cone);
        Ok(length)
    }

    fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        self.open.advance_to(target, control)
    }
}
