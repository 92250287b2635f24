//! A pattern as tiles of bytes, of which only the surroundings of changes are computed.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use parking_lot::Mutex;

use super::layout::{Layout, Piece};
use crate::{
    engine::{
        Control, Error, Level, Pattern, Point, Reservation,
        area::Area,
        kernel::{Block, Counter},
        leaf::Leaf,
        planes::States,
        step::tiles::Extent,
        tree::PlacedLeaf,
    },
    rule::{Counting, Phase, Topology},
};

const LEAF: i64 = Leaf::SIDE as i64;
/// A thread is worth starting for this many terms of sums.
const TERMS_PER_THREAD: usize = 3 << 20;
/// What it takes to fetch, sum and store a cell, in terms.
const TERMS_PER_CELL: usize = 16;

pub(super) struct Field {
    /// Supplies the universe and the rule.
    template: Pattern,
    /// The offset from a leaf's place here to its place in the pattern.
    offset: Point,
    layout: Layout,
    /// Tiles that are missing are empty.
    tiles: HashMap<[i64; 2], Box<[u8]>>,
    /// Around what has just changed. Each lies on one tile.
    active: Vec<Area>,
    counters: Mutex<Vec<Counter>>,
    /// Kept from one generation to the next, for their memory.
    results: Vec<Vec<u8>>,
    reservation: Reservation,
}

/// The part of one tile that may change.
struct Job {
    tile: [i64; 2],
    area: Area,
    next: Vec<u8>,
    active: Option<Area>,
}

impl Field {
    pub fn new(pattern: &Pattern) -> Result<Self, Error> {
        let (rule, universe) = (pattern.rule(), pattern.universe());
        // Large enough for a tile's surroundings not to dwarf it.
        let side = i64::from((4 * rule.range()).next_power_of_two().clamp(256, 1024));
        let pattern = pattern.within_grid()?;
        // A small pattern then lies in the middle of one tile.
        let corner = |middle: BigInt| ((middle - side / 2) >> LEAF.ilog2()) << LEAF.ilog2();
        let offset = pattern.full_bounds().map_or_else(Point::default, |bounds| {
            let Point { x, y } = bounds.min() + bounds.max();
            Point::new(corner(x / 2), corner(y / 2))
        });
        let near = pattern.translate(&(&Point::default() - &offset))?;
        if near.tree().level > Level::MAX_FLAT {
            return Err(Error::TooWideForLongRange);
        }
        let mut layout = Layout { side, grid: Area::EVERYWHERE, wraps: false };
        if let Some(grid) = rule.bounded_grid() {
            // The first row of a leaf is at y = 1.
            let origin = [offset.x.clone(), &offset.y + 1].map(|line| line.to_i64().unwrap_or(0));
            let line =
                |axis: usize, end: usize| grid.extent(axis).unwrap_or_default()[end] - origin[axis];
            layout.grid =
                Area { min: [line(0, 0), line(1, 0)], end: [line(0, 1) + 1, line(1, 1) + 1] };
            layout.wraps = grid.topology != Topology::Plane;
        }
        let mut field = Self {
            template: Pattern::empty(universe).numbered_for(rule.clone()),
            offset,
            layout,
            tiles: HashMap::new(),
            active: Vec::new(),
            counters: Mutex::default(),
            results: Vec::new(),
            reservation: universe.reservation(),
        };
        field.load(&near).map(|()| field)
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Error> {
        let budget = pattern.universe().memory_budget();
        let leaves = Extent::of(pattern).ok_or(Error::OutOfMemory { budget })?.leaves;
        let side = self.layout.side;
        self.make_room(leaves / (side / LEAF).pow(2) as usize)?;
        // All are found before any is made, so that a pattern that is too large fails at once.
        let mut occupied = HashMap::new();

        pattern.try_for_each_leaf(|position, _| {
            let area = Area::square(position, LEAF);
            let known = occupied.entry(area.min.map(|line| line.div_euclid(side))).or_insert(area);
            *known = area.joined(known);
            self.make_room(occupied.len())
        })?;
        self.active.extend(occupied.values().flat_map(|&area| {
            self.layout.pieces(area).filter(|piece| piece.shift == [0, 0]).map(|piece| piece.area)
        }));
        pattern.try_for_each_leaf(|position, leaf| {
            let corner = position.map(|line| line * LEAF);
            let rows = leaf.states();
            self.write(corner, rows.iter().map(|row| &row[..]));
            Ok(())
        })
    }

    /// The rows lie on one tile.
    fn write<'a>(&mut self, corner: [i64; 2], rows: impl Iterator<Item = &'a [u8]>) {
        let side = self.layout.side;
        let tile = self.tiles.entry(corner.map(|line| line.div_euclid(side)));
        let cells = tile.or_insert_with(|| vec![0; (side * side) as usize].into());
        for (line, row) in cells[self.layout.index(corner)..].chunks_mut(side as usize).zip(rows) {
            line[..row.len()].copy_from_slice(row);
        }
    }

    /// For this many tiles or results, and for one thread.
    fn make_room(&mut self, tiles: usize) -> Result<(), Error> {
        let bytes = self.bytes_for(tiles, 1);
        self.template.universe().grow(&mut self.reservation, bytes)
    }

    fn bytes_for(&self, tiles: usize, threads: usize) -> usize {
        let side = self.layout.side as usize;
        tiles * side * side + threads * Counter::bytes_for(side, self.reach())
    }

    fn reach(&self) -> [usize; 2] {
        self.template.rule().reach().map(|reach| reach as usize)
    }

    /// Whether nothing will change again.
    pub fn is_still(&self) -> bool {
        self.active.is_empty()
    }

    /// How many tiles there are for each that is changing.
    pub fn tiles_per_active(&self) -> usize {
        self.tiles.len().div_ceil(self.active.len().max(1)).max(1)
    }

    /// Advances by one generation, or else changes nothing.
    pub fn step(&mut self, rule: &Counting, phase: Phase, control: &Control) -> Result<(), Error> {
        let mut jobs = self.jobs();
        let new_tiles = jobs.iter().filter(|job| !self.tiles.contains_key(&job.tile)).count();
        let tiles = self.tiles.len() + new_tiles + jobs.len();
        self.make_room(tiles)?;
        let mut threads = self.threads_for(&jobs, rule);
        let bytes = self.bytes_for(tiles, threads);
        if !self.reservation.try_grow_to(bytes) {
            threads = 1;
        }
        let (queue, universe) = (Mutex::new(jobs.iter_mut()), self.template.universe());
        let work = || {
            let spare = self.counters.lock().pop();
            let mut counter = spare.unwrap_or_else(|| Counter::new(universe.backend));
            while let Some(job) = { queue.lock().next() }.filter(|_| control.check().is_ok()) {
                self.compute(job, &mut counter, rule, phase);
            }
            self.counters.lock().push(counter);
        };
        universe.threads.share(threads, work, work);
        control.check()?;
        self.commit(jobs);
        Ok(())
    }

    fn jobs(&mut self) -> Vec<Job> {
        let (mut areas, reach) = (HashMap::new(), self.template.rule().reach());
        for piece in self.active.iter().flat_map(|area| self.layout.pieces(area.grown(reach))) {
            let known = areas.entry(piece.tile).or_insert(piece.area);
            *known = piece.area.joined(known);
        }
        let mut spare = std::mem::take(&mut self.results);
        let job =
            |(tile, area)| Job { tile, area, next: spare.pop().unwrap_or_default(), active: None };
        areas.into_iter().map(job).collect()
    }

    fn threads_for(&self, jobs: &[Job], rule: &Counting) -> usize {
        let cells = |area: Area| area.size().iter().product::<usize>();
        let reach = self.template.rule().reach();
        let terms = jobs.iter().map(|job| {
            cells(job.area.grown(reach)) * TERMS_PER_CELL + cells(job.area) * rule.taps.taps.len()
        });
        let most = self.template.universe().threads.useful.min(jobs.len());
        (terms.sum::<usize>() / TERMS_PER_THREAD).min(most).max(1)
    }

    fn compute(&self, job: &mut Job, counter: &mut Counter, rule: &Counting, phase: Phase) {
        let surroundings = job.area.grown(self.template.rule().reach());
        counter.block.reset(job.area.size(), self.reach());
        for Piece { tile, area, shift } in self.layout.pieces(surroundings) {
            let Some(cells) = self.tiles.get(&tile) else { continue };
            let [x, y] = [0, 1].map(|i| (area.min[i] + shift[i] - surroundings.min[i]) as usize);
            let [width, height] = area.size();
            let rows = cells[self.layout.index(area.min)..].chunks(self.layout.side as usize);
            for (y, row) in (y..y + height).zip(rows) {
                counter.block.row_mut([x, y])[..width].copy_from_slice(&row[..width]);
            }
        }
        // Triangles are counted from a bounded grid's corner, or else from the cell (0, 0).
        let is_bounded = self.template.rule().bounded_grid().is_some();
        let [x, y] = if is_bounded { self.layout.grid.min } else { [0, -1] };
        let is_odd = (job.area.min[0] - x + job.area.min[1] - y) % 2 != 0;
        job.active = counter.step(rule, phase, is_odd, &mut job.next).map(|[columns, rows]| {
            let [min, end] = [[columns.start, rows.start], [columns.end, rows.end]];
            Area { min: min.map(|i| i as i64), end: end.map(|i| i as i64) }.moved(job.area.min)
        });
    }

    fn commit(&mut self, jobs: Vec<Job>) {
        let side = self.layout.side;
        let were_active = std::mem::take(&mut self.active);
        let mut calmed: hashbrown::HashSet<_> =
            were_active.iter().map(|area| area.min.map(|line| line.div_euclid(side))).collect();
        for Job { tile, area, next, active } in jobs {
            if active.is_some() || self.tiles.contains_key(&tile) {
                let width = area.size()[0];
                let rows = next.chunks(Block::result_stride(width));
                self.write(area.min, rows.map(|row| &row[..width]));
            }
            if let Some(active) = active {
                self.active.push(active);
                calmed.remove(&tile);
            }
            self.results.push(next);
        }
        for tile in calmed {
            if self.tiles.get(&tile).is_some_and(|cells| is_blank(cells)) {
                self.tiles.remove(&tile);
            }
        }
    }

    pub fn store(&self, generation: &BigUint) -> Result<Pattern, Error> {
        let (side, across) = (self.layout.side as usize, self.layout.side / LEAF);
        let near = self.template.derive(|worker| {
            let mut placed = Vec::new();
            for (&[column, row], cells) in &self.tiles {
                let bands = (row * across..).zip(cells.chunks(side * Leaf::SIDE));
                for (y, band) in bands.filter(|(_, band)| !is_blank(band)) {
                    for (x, left) in (column * across..).zip((0..side).step_by(Leaf::SIDE)) {
                        let mut states: States = Default::default();
                        for (line, row) in states.iter_mut().zip(band.chunks(side)) {
                            line.copy_from_slice(&row[left..left + Leaf::SIDE]);
                        }
                        if !is_blank(states.as_flattened()) {
                            let id = worker.stack_of_states(&states)?;
                            placed.push(PlacedLeaf { position: [x, y], id });
                        }
                    }
                }
            }
            worker.assemble(&mut placed)
        });
        near?.translate(&self.offset)?.with_generation(generation.clone())
    }
}

fn is_blank(cells: &[u8]) -> bool {
    cells.iter().fold(0, |all, cell| all | cell) == 0
}
