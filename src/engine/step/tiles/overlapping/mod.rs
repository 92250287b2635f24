//! Tiles that the base case advances, up to 16 generations at a time. They run any rule.
//!
//! The kernel turns four leaves into the one in their middle. So each tile has two leaves, one on
//! the tree's grid and one 16 cells further right and down, and passes alternate between the
//! grids. A leaf that comes out as it was two passes ago wakes nobody, which puts still lifes and
//! short-period oscillators to sleep.

mod read;

use hashbrown::HashMap;
use parking_lot::Mutex;

use super::{Extent, NoRoom, Tiles};
use crate::{
    engine::{
        Pattern, Rect,
        kernel::{Evolver, max_generations},
        leaf::{Leaf, MAX_PLANES},
        store::{Halt, Node, Reservation, Worker},
        tree::PlacedLeaf,
    },
    rule::Phase,
};

/// Tiles are shared out among threads in runs of this many.
pub(super) const CHUNK: usize = 128;
/// The kernel is given so many at once.
const GROUP: usize = 4;
/// Tile 0 stays empty, and stands for every tile that does not exist.
const ABSENT: u32 = 0;

#[derive(Clone, Copy, Default)]
struct State {
    /// An input has changed since the leaf was computed.
    awake: bool,
    changed: bool,
    occupied: bool,
    /// Zero until counted.
    population: u16,
}

#[derive(Default)]
struct TileGrid {
    /// The planes of each tile in turn.
    leaves: Vec<Leaf>,
    states: Vec<State>,
    /// In reading order, the four tiles of the other grid that overlap each leaf. They are both
    /// its inputs and the leaves that depend on it.
    overlaps: Vec<[u32; 4]>,
    /// The length and the first phase of the last pass that wrote this grid.
    last_pass: (u32, Phase),
}

pub(super) struct OverlappingTiles {
    /// The tree's grid, then the offset one.
    grids: [TileGrid; 2],
    current: usize,
    planes: usize,
    positions: Vec<[i64; 2]>,
    numbers: HashMap<[i64; 2], u32>,
    /// How many tiles there were to begin with.
    initial: usize,
    /// Supplies the universe and the rule.
    template: Pattern,
    evolver: Evolver,
    reservation: Reservation,
}

impl OverlappingTiles {
    /// Two leaves for each plane, and their bookkeeping with the slack of the vectors and the map.
    fn bytes_per_tile(pattern: &Pattern) -> usize {
        2 * size_of::<Leaf>() * pattern.rule().planes() + 128
    }

    /// The rest of the budget is for the trees from before and after.
    pub fn most(pattern: &Pattern) -> usize {
        (pattern.universe().memory_budget() / 2 / Self::bytes_per_tile(pattern)).min(1 << 24)
    }

    pub fn new(pattern: &Pattern, extent: Extent) -> Result<Self, NoRoom> {
        let universe = pattern.universe();
        let mut tiles = Self {
            grids: Default::default(),
            current: 0,
            planes: pattern.rule().planes(),
            positions: Vec::new(),
            numbers: HashMap::new(),
            initial: 0,
            template: Pattern::empty(universe).numbered_for(pattern.rule().clone()),
            evolver: Evolver::new(universe, pattern.rule()).in_phase(pattern.phase()),
            reservation: universe.store.reservation(),
        };
        tiles.make_room(extent.leaves + extent.leaves / 4 + 64)?;
        tiles.push([0, 0])?;
        pattern.try_for_each_leaf(|position, leaf| tiles.load(position, leaf))?;
        tiles.wake_dependents()?;
        tiles.initial = tiles.positions.len();
        Ok(tiles)
    }

    fn load(&mut self, position: [i64; 2], leaf: Node<'_>) -> Result<(), NoRoom> {
        let tile = self.create(position)? as usize;
        let leaves = &mut self.grids[0].leaves[tile * self.planes..][..self.planes];
        for (copy, plane) in leaves.iter_mut().zip(leaf.planes()) {
            *copy = *plane.leaf();
        }
        self.grids[0].states[tile] =
            State { awake: true, changed: true, occupied: true, population: 0 };
        Ok(())
    }

    fn make_room(&mut self, more: usize) -> Result<(), NoRoom> {
        let bytes = (self.positions.len() + more) * Self::bytes_per_tile(&self.template);
        if self.positions.len() > Self::most(&self.template) {
            return Err(NoRoom);
        }
        self.template.universe().grow(&mut self.reservation, bytes).map_err(|_| NoRoom)?;
        self.positions.reserve_exact(more);
        self.numbers.reserve(more);
        self.grids.iter_mut().for_each(|grid| grid.leaves.reserve_exact(more * self.planes));
        Ok(())
    }

    fn push(&mut self, position: [i64; 2]) -> Result<u32, NoRoom> {
        let tile = self.positions.len();
        if tile == self.positions.capacity() {
            self.make_room(tile / 4 + 64)?;
        }
        self.positions.push(position);
        for grid in &mut self.grids {
            grid.leaves.resize((tile + 1) * self.planes, Leaf::EMPTY);
            grid.states.push(State::default());
            grid.overlaps.push([ABSENT; 4]);
        }
        Ok(tile as u32)
    }

    /// Where the `i`th leaf that overlaps a leaf of `grid` is, relative to it.
    fn overlap_position([x, y]: [i64; 2], grid: usize, i: usize) -> [i64; 2] {
        [x + (i % 2 + grid) as i64 - 1, y + (i / 2 + grid) as i64 - 1]
    }

    fn create(&mut self, position: [i64; 2]) -> Result<u32, NoRoom> {
        let tile = self.push(position)?;
        self.numbers.insert(position, tile);
        for (grid, i) in (0..8).map(|n| (n / 4, n % 4)) {
            if let Some(&other) = self.numbers.get(&Self::overlap_position(position, grid, i)) {
                self.grids[grid].overlaps[tile as usize][i] = other;
                self.grids[1 - grid].overlaps[other as usize][3 - i] = tile;
            }
        }
        Ok(tile)
    }

    fn wake_dependents(&mut self) -> Result<(), NoRoom> {
        let grid = self.current;
        for tile in 1..self.positions.len() {
            if std::mem::take(&mut self.grids[grid].states[tile].changed) {
                for i in 0..4 {
                    let dependent = match self.grids[grid].overlaps[tile][i] {
                        ABSENT => {
                            self.create(Self::overlap_position(self.positions[tile], grid, i))?
                        }
                        dependent => dependent,
                    };
                    self.grids[1 - grid].states[dependent as usize].awake = true;
                }
            }
        }
        Ok(())
    }

    /// Advances by 1 to 16 generations. After `NoRoom` the cells have not advanced, and only
    /// reading them is left.
    fn pass(&mut self, generations: u32, threads: usize) -> Result<(), NoRoom> {
        let [aligned, offset] = &mut self.grids;
        let (source, target) =
            if self.current == 0 { (&*aligned, offset) } else { (&*offset, aligned) };
        let phase = self.evolver.phase;
        if std::mem::replace(&mut target.last_pass, (generations, phase)) != (generations, phase) {
            target.states[1..].iter_mut().for_each(|state| state.awake = true);
        }
        let (planes, backend) = (self.planes, self.template.universe().backend);
        let chunks = target.leaves.chunks_mut(CHUNK * planes).zip(target.states.chunks_mut(CHUNK));
        let chunks = Mutex::new(chunks.zip(target.overlaps.chunks(CHUNK)));
        let work = |evolver: &mut Evolver| {
            while let Some(((leaves, states), overlaps)) = { chunks.lock().next() } {
                match planes {
                    1 => backend.vectorise(
                        #[inline(always)]
                        || source.evolve(leaves, states, overlaps, generations, evolver),
                    ),
                    _ => source.evolve_planes(leaves, states, overlaps, generations, evolver),
                }
            }
        };
        let (universe, rule) = (self.template.universe(), self.template.rule());
        let helper = || work(&mut Evolver::new(universe, rule).in_phase(phase));
        universe.threads.share(threads, helper, || work(&mut self.evolver));
        self.evolver.phase = rule.phase_after(phase, generations);
        self.current ^= 1;
        self.wake_dependents().inspect_err(|_| self.current ^= 1)
    }
}

impl Tiles for OverlappingTiles {
    fn advance(&mut self, generations: u32, threads: usize) -> u32 {
        let (most, mut done) = (max_generations(self.template.rule()), 0);
        while done < generations && self.pass(most.min(generations - done), threads).is_ok() {
            done = generations.min(done + most);
        }
        done
    }

    fn leaves(&self, worker: &mut Worker<'_>) -> Result<Vec<PlacedLeaf>, Halt> {
        self.aligned_leaves(worker)
    }

    fn number(&self) -> usize {
        self.positions.len()
    }

    fn activity(&self) -> usize {
        self.grids[1 - self.current].states.iter().filter(|state| state.awake).count()
    }

    fn has_many_spare(&mut self) -> bool {
        self.positions.len() > 2 * self.initial + 256
    }

    fn population(&mut self) -> Option<u64> {
        (self.planes == 1).then(|| self.two_state_population())
    }

    fn bounds(&mut self) -> Option<Option<Rect>> {
        (self.planes == 1).then(|| self.two_state_bounds())
    }
}

impl State {
    /// Gives its tile these planes.
    #[inline(always)]
    fn update(&mut self, leaves: &mut [Leaf], next: &[Leaf]) {
        if (0..next.len()).any(|plane| next[plane] != leaves[plane]) {
            let occupied = next.iter().any(|leaf| !leaf.is_empty());
            *self = Self { changed: true, occupied, ..Self::default() };
            leaves.copy_from_slice(next);
        }
    }
}

impl TileGrid {
    /// Computes those that are awake among some two-state tiles of the other grid.
    #[inline(always)]
    fn evolve(
        &self,
        leaves: &mut [Leaf],
        states: &mut [State],
        overlaps: &[[u32; 4]],
        generations: u32,
        evolver: &mut Evolver,
    ) {
        let (mut quads, mut next) = ([[&Leaf::EMPTY; 4]; GROUP], [Leaf::EMPTY; GROUP]);
        let (mut tiles, mut count) = ([0; GROUP], 0);
        for (tile, &inputs) in overlaps.iter().enumerate() {
            if std::mem::take(&mut states[tile].awake) {
                if self.is_any_occupied(inputs) {
                    (tiles[count], quads[count]) = (tile, self.quad(inputs, 0, 1));
                    count += 1;
                } else {
                    states[tile].update(&mut leaves[tile..][..1], &[Leaf::EMPTY]);
                }
            }
            if count == GROUP || tile + 1 == overlaps.len() {
                evolver.evolve_each(&quads[..count], generations, &mut next);
                for (&tile, next) in tiles.iter().zip(&next).take(std::mem::take(&mut count)) {
                    states[tile].update(&mut leaves[tile..][..1], std::slice::from_ref(next));
                }
            }
        }
    }

    /// As `evolve`, for any number of planes.
    fn evolve_planes(
        &self,
        leaves: &mut [Leaf],
        states: &mut [State],
        overlaps: &[[u32; 4]],
        generations: u32,
        evolver: &mut Evolver,
    ) {
        let planes = leaves.len() / states.len();
        let (mut quads, mut next) = ([[&Leaf::EMPTY; 4]; MAX_PLANES], [Leaf::EMPTY; MAX_PLANES]);
        let (quads, next) = (&mut quads[..planes], &mut next[..planes]);
        for ((leaves, state), &inputs) in leaves.chunks_exact_mut(planes).zip(states).zip(overlaps)
        {
            if !std::mem::take(&mut state.awake) {
                continue;
            }
            if self.is_any_occupied(inputs) {
                for (plane, quad) in quads.iter_mut().enumerate() {
                    *quad = self.quad(inputs, plane, planes);
                }
                evolver.evolve_planes(quads, generations, next);
            } else {
                next.fill(Leaf::EMPTY);
            }
            state.update(leaves, next);
        }
    }

    #[inline(always)]
    fn is_any_occupied(&self, tiles: [u32; 4]) -> bool {
        tiles.iter().fold(false, |any, &tile| any | self.states[tile as usize].occupied)
    }

    #[inline]
    fn quad(&self, tiles: [u32; 4], plane: usize, planes: usize) -> [&Leaf; 4] {
        std::array::from_fn(|i| &self.leaves[tiles[i] as usize * planes + plane])
    }
}
