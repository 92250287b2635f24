//! Tiles of a byte for each cell, under a rule that is a decision diagram.
//!
//! Only the *candidates* are computed. While most restless cells move, those are the cells that they
//! unsettle, so an ant costs two cells a generation however long its trail. Otherwise they are the
//! cells to which a change in the last generation could make a difference.

use std::{array::from_fn, mem::replace};

use super::{NoRoom, Tiles, atlas::Atlas, recurrence::Recurrence};
use crate::{
    engine::{
        Pattern, Universe,
        leaf::{Leaf, set_bits},
        planes::States,
        store::{Halt, Reservation, Worker},
        tree::PlacedLeaf,
    },
    rule::{Diagram, Offset, Program, Rule},
};

const SIDE: usize = 2 * Leaf::SIDE;
const CELLS: usize = SIDE * SIDE;

#[derive(Clone, Copy, Default, PartialEq)]
struct Cell {
    state: u8,
    is_candidate: bool,
}

/// In reading order. A tile starts a leaf to the north-west of the tree's grid, since patterns
/// crowd the axes and a cell at the edge is slower.
#[derive(Clone, PartialEq)]
struct Tile([Cell; CELLS]);

impl Default for Tile {
    fn default() -> Self {
        Self([Cell::default(); CELLS])
    }
}

/// A tile's number, above a cell's place in it.
#[derive(Clone, Copy, Default)]
struct Place(u32);

impl Place {
    #[inline(always)]
    fn new(tile: u32, cell: usize) -> Self {
        Self(tile * CELLS as u32 + cell as u32)
    }

    #[inline(always)]
    fn tile(self) -> usize {
        self.0 as usize / CELLS
    }

    #[inline(always)]
    fn cell(self) -> usize {
        self.0 as usize % CELLS
    }

    /// Whether its neighbours are all in its own tile.
    #[inline(always)]
    fn is_inner(self) -> bool {
        let is_inner = |line: usize| line.wrapping_sub(1) < SIDE - 2;
        is_inner(self.cell() % SIDE) & is_inner(self.cell() / SIDE)
    }

    /// Which of the tile's neighbours has the cell at this offset, and its place there.
    #[inline(always)]
    fn beside(self, (east, south): Offset) -> (usize, usize) {
        let x = (self.cell() % SIDE + SIDE).wrapping_add_signed(east.into());
        let y = (self.cell() / SIDE + SIDE).wrapping_add_signed(south.into());
        (y / SIDE * 3 + x / SIDE, y % SIDE * SIDE + x % SIDE)
    }
}

#[derive(Clone, Copy, Default)]
struct Change {
    place: Place,
    state: u8,
    old_state: u8,
}

pub(super) struct CellTiles {
    atlas: Atlas<Tile>,
    rule: Rule,
    /// Only the first `candidate_count` are in use.
    candidates: Vec<Place>,
    candidate_count: usize,
    /// The cells whose readers are to be the next candidates.
    changes: Vec<Change>,
    follows_restless: bool,
    recurrence: Recurrence<Tile>,
    /// A candidate was lost for want of a tile.
    is_full: bool,
    universe: Universe,
    lists_reservation: Reservation,
}

fn diagram_of(rule: &Rule) -> &Diagram {
    match rule.program(|| false) {
        Program::Diagram(diagram) => diagram,
        _ => unreachable!("the layout is chosen by the rule"),
    }
}

impl CellTiles {
    pub fn new(pattern: &Pattern) -> Result<Self, NoRoom> {
        let mut tiles = Self {
            atlas: Atlas::new(pattern),
            rule: pattern.rule().clone(),
            candidates: Vec::new(),
            candidate_count: 0,
            changes: Vec::new(),
            follows_restless: true,
            recurrence: Recurrence::new(),
            is_full: false,
            universe: pattern.universe().clone(),
            lists_reservation: pattern.universe().reservation(),
        };
        let diagram = diagram_of(pattern.rule());
        pattern
            .try_for_each_leaf(|position, leaf| tiles.load(position, &leaf.states(), diagram))?;
        if tiles.is_full { Err(NoRoom) } else { Ok(tiles) }
    }

    /// The first candidates are the cells that some state unsettles.
    fn load(
        &mut self,
        position: [i64; 2],
        states: &States,
        diagram: &Diagram,
    ) -> Result<(), NoRoom> {
        let tile = self.atlas.at(position.map(|leaves| (leaves + 1).div_euclid(2)))?;
        let [left, top] = position.map(|leaves| (leaves + 1).rem_euclid(2) as usize * Leaf::SIDE);
        for (y, row) in states.iter().enumerate().filter(|(_, row)| **row != [0; Leaf::SIDE]) {
            let first = (top + y) * SIDE + left;
            let mut restless = 0u32;
            for (x, cell) in
                self.atlas.tiles[tile as usize].0[first..][..Leaf::SIDE].iter_mut().enumerate()
            {
                cell.state = row[x];
                restless |= u32::from(diagram.unsettles[usize::from(row[x])] != 0) << x;
            }
            self.make_room(self.candidate_count + Leaf::SIDE * diagram.inputs.len())?;
            for x in set_bits(restless) {
                let inputs = diagram.unsettles[usize::from(row[x])];
                self.list_readers(Place::new(tile, first + x), inputs, &diagram.inputs);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, candidates: usize) -> Result<(), NoRoom> {
        if candidates < self.candidates.len() { Ok(()) } else { self.grow_lists(candidates) }
    }

    #[cold]
    fn grow_lists(&mut self, candidates: usize) -> Result<(), NoRoom> {
        let length = candidates + candidates / 2 + 1;
        let bytes = length * (size_of::<Place>() + size_of::<Change>());
        if bytes > self.universe.memory_budget() / 8 {
            return Err(NoRoom);
        }
        self.universe.grow(&mut self.lists_reservation, bytes).map_err(|_| NoRoom)?;
        self.candidates.reserve_exact(length - self.candidates.len());
        self.candidates.resize(length, Place::default());
        self.changes.reserve_exact(length - self.changes.len());
        self.changes.resize(length, Change::default());
        Ok(())
    }

    /// Makes candidates of the cells that have this one at any of these inputs, in whichever tile.
    #[inline(never)]
    fn list_readers(&mut self, place: Place, inputs: u16, offsets: &[Offset]) {
        for (east, south) in set_bits(inputs).map(|input| offsets[input]) {
            let (side, cell) = place.beside((-east, -south));
            let Ok(tile) = self.atlas.beside(place.tile() as u32, side) else {
                self.is_full = true;
                continue;
            };
            if !replace(&mut self.atlas.tiles[tile as usize].0[cell].is_candidate, true) {
                self.candidates[self.candidate_count] = Place::new(tile, cell);
                self.candidate_count += 1;
            }
        }
    }

    fn run<const INPUTS: usize>(&mut self, diagram: &Diagram, generations: u32) -> u32 {
        let offsets: [Offset; INPUTS] = from_fn(|input| diagram.inputs[input]);
        // Padded, so that no input's number is out of bounds.
        let mut distances = [0; 16];
        for (distance, (east, south)) in distances.iter_mut().zip(offsets) {
            *distance = (isize::from(east) + isize::from(south) * SIDE as isize) as usize;
        }
        let influence = diagram.influence();
        for done in 0..generations {
            let changes = match self.follows_restless {
                true => self.find_changes::<INPUTS, true>(diagram, &offsets, &distances),
                false => self.find_changes::<INPUTS, false>(diagram, &offsets, &distances),
            };
            if self.is_full || self.make_room(changes * INPUTS).is_err() {
                self.is_full = true;
                return done;
            }
            let mut count = 0;
            for i in 0..changes {
                let Change { place, state, old_state } = self.changes[i];
                let inputs = match self.follows_restless {
                    true => diagram.unsettles[usize::from(state)],
                    false => influence.of(old_state, state),
                };
                let Tile(cells) = &mut *self.atlas.tiles[place.tile()];
                cells[place.cell()].state = state;
                if place.is_inner() {
                    for input in set_bits(inputs) {
                        let reader = Place(place.0.wrapping_sub(distances[input % 16] as u32));
                        self.candidates[count] = reader;
                        count +=
                            usize::from(!replace(&mut cells[reader.cell()].is_candidate, true));
                    }
                } else {
                    self.candidate_count = count;
                    self.list_readers(place, inputs, &offsets);
                    count = self.candidate_count;
                }
            }
            self.candidate_count = count;
            let changes = self.changes[..changes].iter();
            let changes = changes.map(|change| (change.place.0, change.old_state, change.state));
            self.recurrence.visit(&self.atlas.tiles, changes);
        }
        generations
    }

    /// Puts them first in `changes`, with the restless cells if those are followed, and counts them.
    /// Which cells change cannot be predicted, so nothing branches on it.
    #[inline(always)]
    fn find_changes<const INPUTS: usize, const FOLLOWS_RESTLESS: bool>(
        &mut self,
        diagram: &Diagram,
        offsets: &[Offset; INPUTS],
        distances: &[usize; 16],
    ) -> usize {
        let (Atlas { tiles, neighbours, .. }, mut count, mut changed) = (&mut self.atlas, 0, 0);
        for &place in &self.candidates[..self.candidate_count] {
            let Tile(cells) = &mut *tiles[place.tile()];
            cells[place.cell()].is_candidate = false;
            let (old_state, mut inputs) = (cells[place.cell()].state, [0; INPUTS]);
            if place.is_inner() {
                for (input, distance) in inputs.iter_mut().zip(distances) {
                    *input = cells[place.cell().wrapping_add(*distance) % CELLS].state;
                }
            } else {
                for (input, &offset) in inputs.iter_mut().zip(offsets) {
                    let (side, cell) = place.beside(offset);
                    *input = tiles[neighbours[place.tile()][side] as usize].0[cell].state;
                }
            }
            let state = diagram.decide(&inputs);
            self.changes[count] = Change { place, state, old_state };
            let is_restless = FOLLOWS_RESTLESS && diagram.unsettles[usize::from(state)] != 0;
            count += usize::from((state != old_state) | is_restless);
            changed += usize::from(state != old_state);
        }
        self.follows_restless &= count <= 2 * changed;
        count
    }
}

impl Tiles for CellTiles {
    fn advance(&mut self, generations: u32, _threads: usize) -> u32 {
        let rule = self.rule.clone();
        let diagram = diagram_of(&rule);
        match diagram.inputs.len() {
            3 => self.run::<3>(diagram, generations),
            5 => self.run::<5>(diagram, generations),
            7 => self.run::<7>(diagram, generations),
            _ => self.run::<9>(diagram, generations),
        }
    }

    fn leaves(&self, worker: &mut Worker<'_>) -> Result<Vec<PlacedLeaf>, Halt> {
        let mut placed = Vec::new();
        for tile in self.atlas.all() {
            let (Tile(cells), [x, y]) = (&*self.atlas.tiles[tile], self.atlas.positions[tile]);
            for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let corner = &cells[Leaf::SIDE * (row * SIDE + column)..];
                let mut states = States::default();
                for (states, cells) in states.iter_mut().zip(corner.chunks(SIDE)) {
                    states.iter_mut().zip(cells).for_each(|(state, cell)| *state = cell.state);
                }
                if states != States::default() {
                    let position = [2 * x + column as i64 - 1, 2 * y + row as i64 - 1];
                    placed.push(PlacedLeaf { position, id: worker.stack_of_states(&states)? });
                }
            }
        }
        Ok(placed)
    }

    fn number(&self) -> usize {
        4 * self.atlas.tiles.len()
    }

    fn activity(&self) -> usize {
        self.candidate_count
    }

    fn period(&self) -> Option<u64> {
        self.recurrence.period()
    }

    fn has_many_spare(&mut self) -> bool {
        self.atlas
            .has_many_spare(|Tile(cells)| cells.iter().fold(0, |all, cell| all | cell.state) == 0)
    }
}
