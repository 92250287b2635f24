//! Tiles of any kind on the plane, each linked to those around it.

use hashbrown::HashMap;

use super::NoRoom;
use crate::engine::{Pattern, Universe, store::Reservation};

/// Tile 0 stays empty, and stands for every tile that does not exist.
pub(super) const ABSENT: u32 = 0;
/// A tile's own place among its neighbours.
pub(super) const MIDDLE: usize = 4;

/// So that a tile's number and a cell of it fit in 32 bits.
const MAX_TILES: usize = 1 << 20;

pub(super) struct Atlas<T> {
    /// Boxed, so that growing never holds two copies.
    pub tiles: Vec<Box<T>>,
    /// In tiles.
    pub positions: Vec<[i64; 2]>,
    /// For each tile, the numbers of the 3x3 around it in reading order.
    pub neighbours: Vec<[u32; 9]>,
    numbers: HashMap<[i64; 2], u32>,
    /// The number of tiles at which the empty ones are next counted.
    next_count: usize,
    universe: Universe,
    reservation: Reservation,
}

impl<T: Default> Atlas<T> {
    /// With the slack of the vectors and the map.
    const BYTES_PER_TILE: usize = size_of::<T>() + 256;

    pub fn new(pattern: &Pattern) -> Self {
        Self {
            tiles: vec![Box::default()],
            positions: vec![[0; 2]],
            neighbours: vec![[ABSENT; 9]],
            numbers: HashMap::new(),
            next_count: 0,
            universe: pattern.universe().clone(),
            reservation: pattern.universe().reservation(),
        }
    }

    /// The numbers of the tiles that exist.
    pub fn all(&self) -> std::ops::Range<usize> {
        1..self.tiles.len()
    }

    /// Makes the tile if there is none.
    pub fn at(&mut self, position: [i64; 2]) -> Result<u32, NoRoom> {
        match self.numbers.get(&position) {
            Some(&tile) => Ok(tile),
            None => self.create(position),
        }
    }

    /// Makes the neighbour if there is none.
    #[inline]
    pub fn beside(&mut self, tile: u32, side: usize) -> Result<u32, NoRoom> {
        match self.neighbours[tile as usize][side] {
            ABSENT => self.create(position_beside(self.positions[tile as usize], side)),
            neighbour => Ok(neighbour),
        }
    }

    /// Whether most tiles are empty. They are counted only each time that their number doubles.
    pub fn has_many_spare(&mut self, mut is_empty: impl FnMut(&mut T) -> bool) -> bool {
        let count = self.tiles.len();
        if count < self.next_count {
            return false;
        }
        let is_first = std::mem::replace(&mut self.next_count, 2 * count + 64) == 0;
        !is_first
            && 4 * self.tiles.iter_mut().map(|tile| usize::from(is_empty(tile))).sum::<usize>()
                > 3 * count
    }

    #[cold]
    fn create(&mut self, position: [i64; 2]) -> Result<u32, NoRoom> {
        let (tile, bytes) = (self.tiles.len(), (self.tiles.len() + 1) * Self::BYTES_PER_TILE);
        // The rest of the budget is for the trees from before and after.
        if tile == MAX_TILES || bytes > self.universe.memory_budget() / 2 {
            return Err(NoRoom);
        }
        self.universe.grow(&mut self.reservation, bytes).map_err(|_| NoRoom)?;
        self.tiles.push(Box::default());
        self.positions.push(position);
        self.neighbours.push([ABSENT; 9]);
        self.numbers.insert(position, tile as u32);
        for side in 0..9 {
            if let Some(&other) = self.numbers.get(&position_beside(position, side)) {
                self.neighbours[tile][side] = other;
                self.neighbours[other as usize][8 - side] = tile as u32;
            }
        }
        Ok(tile as u32)
    }
}

fn position_beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + side as i64 % 3 - 1, y + side as i64 / 3 - 1]
}
