//! HashLife on one thread's own tables: the squares of one size, and what their middles become.
//!
//! Squares go through in groups, so that their cache misses overlap. Which are remembered cannot be
//! predicted, so each pass lists what is left for the next without branching.

use std::hint::select_unpredictable;

use super::square_map::{Key, MOST_PARTS, Part, Square, SquareMap};
use crate::{
    engine::{
        kernel::thread_cache::CacheBudget,
        sift::{ROOM, sift},
        store::{Slab, prefetch},
        tree::{grid_of, quad_at},
    },
    rule::{Decider, Diagram},
};

const GROUP: usize = (ROOM - 1) / 9;
const HASH_PLACES: usize = 2048;
/// The rows and columns of the five of a square's nine smaller ones that are not its quarters.
const CROSS: [(usize, usize); 5] = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)];
const UNKNOWN: Part = Part::MAX;
/// What a layer's lists take for each part.
const PART_BYTES: usize = size_of::<Square>() + size_of::<Part>();

/// Why squares were not advanced. All that was learnt on the way is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortfall {
    /// The cache would pass its budget, or `MOST_PARTS`.
    NoRoom,
    /// Too many squares were new.
    TooLong,
}

/// The squares of any size that were new, and the groups that they went in.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct WorkedOut {
    pub squares: usize,
    pub groups: usize,
}

/// What the layers have taken of a cache's budget, and of the time for one call.
pub(super) struct Account<'a> {
    pub bytes: &'a mut usize,
    pub budget: &'a mut CacheBudget,
    pub slab: &'a mut Slab,
    pub worked_out: WorkedOut,
    /// The most squares that may be worked out.
    pub allowed: usize,
}

impl Account<'_> {
    /// For a table that grows from one size to another, and takes both meanwhile.
    pub fn exchange(&mut self, old: usize, new: usize) -> Result<(), Shortfall> {
        self.budget.try_grow_to(*self.bytes + new).then_some(()).ok_or(Shortfall::NoRoom)?;
        *self.bytes += new - old;
        Ok(())
    }

    /// For other work, which takes as long as so many squares.
    pub fn spend(&mut self, squares: usize) -> Result<(), Shortfall> {
        self.allowed = self.allowed.checked_sub(squares).ok_or(Shortfall::TooLong)?;
        Ok(())
    }

    #[inline(always)]
    fn make_room<const EXACT: bool>(
        &mut self,
        map: &mut SquareMap<EXACT>,
        more: usize,
    ) -> Result<(), Shortfall> {
        let Some(bytes) = map.bytes_wanted_for(more) else { return Ok(()) };
        self.exchange(map.bytes(), bytes)?;
        map.grow_to(bytes, self.slab).ok_or(Shortfall::NoRoom)
    }
}

pub(super) struct Layer {
    /// By their parts.
    squares: Vec<Square>,
    parts: SquareMap<true>,
    /// Each square's middle, after a quarter of its side in generations.
    results: SquareMap<false>,
    /// The same by their parts, or `UNKNOWN`. That spares four of every thirteen lookups.
    results_by_part: Vec<Part>,
    stage: Box<Stage>,
}

/// The lookups of one stage of a group.
struct Stage {
    keys: [Key; ROOM],
    answers: [Part; ROOM],
    /// For the keys that are of quarters.
    parts: [Part; ROOM],
    /// The places of the keys that were not found.
    unfound: [u8; ROOM],
    /// For each of those, its number once repeats are left out.
    numbers: [u8; ROOM],
    /// By those numbers.
    distinct: [Key; ROOM],
    learnt: [Part; ROOM],
    /// By its hash, the number of the last such key of any stage.
    last_numbers: [u8; HASH_PLACES],
}

impl Stage {
    /// Starts to look a square up for `place`.
    #[inline(always)]
    fn ask<const EXACT: bool>(&mut self, map: &SquareMap<EXACT>, square: Square, place: usize) {
        self.keys[place % ROOM] = Key::new(square);
        map.prefetch(self.keys[place % ROOM]);
    }

    /// Answers the first `count` keys from their home lines, and counts those that are not there.
    #[inline(always)]
    fn find<const EXACT: bool>(&mut self, map: &SquareMap<EXACT>, count: usize) -> usize {
        let is_missing = |place: usize| {
            let is_found;
            (is_found, self.answers[place % ROOM]) = map.find_at_home(self.keys[place % ROOM]);
            !is_found
        };
        sift(count, &mut self.unfound, is_missing).len()
    }

    /// Lists each of the missed keys once, and counts them.
    #[inline(always)]
    fn drop_repeats(&mut self, misses: usize) -> usize {
        let mut count = 0u8;
        for (&place, number) in self.unfound[..misses].iter().zip(&mut self.numbers) {
            let key = self.keys[usize::from(place)];
            let last = &mut self.last_numbers[key.hash() as usize % HASH_PLACES];
            let is_repeat = (*last < count) & self.distinct[usize::from(*last)].is(key);
            *last = select_unpredictable(is_repeat, *last, count);
            (*number, self.distinct[usize::from(count)]) = (*last, key);
            count += u8::from(!is_repeat);
        }
        count.into()
    }
}

impl Layer {
    pub fn new(slab: &mut Slab) -> Option<Self> {
        let stage = Stage {
            keys: [Key::default(); _],
            answers: [0; _],
            parts: [0; _],
            unfound: [0; _],
            numbers: [0; _],
            distinct: [Key::default(); _],
            learnt: [0; _],
            last_numbers: [0; _],
        };
        let (parts, results) = (SquareMap::new(slab)?, SquareMap::new(slab)?);
        let (squares, results_by_part) = (vec![[0; 4]], vec![0]);
        Some(Self { squares, parts, results, results_by_part, stage: stage.into() })
    }

    pub fn bytes(&self) -> usize {
        self.squares.capacity() * PART_BYTES
            + self.parts.bytes()
            + self.results.bytes()
            + size_of::<Stage>()
    }

    /// How many squares have parts.
    pub fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    pub fn square(&self, part: Part) -> Square {
        self.squares[part as usize]
    }

    /// Gives the parts of no more than `ROOM` squares.
    #[inline(always)]
    pub fn intern(
        &mut self,
        squares: &[Square],
        parts: &mut [Part],
        account: &mut Account<'_>,
    ) -> Result<(), Shortfall> {
        for (place, &square) in squares.iter().enumerate() {
            self.stage.ask(&self.parts, square, place);
        }
        self.intern_asked(parts, account)
    }

    #[inline(always)]
    fn intern_asked(
        &mut self,
        parts: &mut [Part],
        account: &mut Account<'_>,
    ) -> Result<(), Shortfall> {
        let stage = &mut *self.stage;
        let misses = stage.find(&self.parts, parts.len());
        account.make_room(&mut self.parts, misses)?;
        if self.squares.len() + misses > self.squares.capacity() {
            let old = self.squares.capacity();
            let new = MOST_PARTS.min(2 * self.squares.len() + ROOM);
            if self.squares.len() + misses > new {
                return Err(Shortfall::NoRoom);
            }
            account.exchange(old * PART_BYTES, new * PART_BYTES)?;
            self.squares.reserve_exact(new - self.squares.len());
            self.results_by_part.resize(self.squares.capacity(), UNKNOWN);
        }
        parts.copy_from_slice(&stage.answers[..parts.len()]);
        for place in stage.unfound[..misses].iter().map(|&place| usize::from(place)) {
            let (key, next) = (stage.keys[place], self.squares.len() as Part);
            parts[place] = self.parts.add(key, next);
            if parts[place] == next {
                self.squares.push(key.square());
            }
        }
        Ok(())
    }

    /// The sixteen parts within four of this layer's, by row and column.
    #[inline(always)]
    pub fn grid_of(&self, [nw, ne, sw, se]: Square) -> [[Part; 4]; 4] {
        grid_of([self.square(nw), self.square(ne), self.square(sw), self.square(se)])
    }

    /// Answers the first `asked` keys of the stage, working out those that are not remembered.
    #[inline(always)]
    fn answer(
        &mut self,
        below: &mut [Layer],
        asked: usize,
        diagram: &Diagram,
        account: &mut Account<'_>,
    ) -> Result<(), Shortfall> {
        let stage = &mut *self.stage;
        let misses = stage.find(&self.results, asked);
        if misses == 0 {
            return Ok(());
        }
        let count = stage.drop_repeats(misses);
        account.worked_out.squares += count;
        account.worked_out.groups += count.div_ceil(GROUP);
        if account.worked_out.squares > account.allowed {
            return Err(Shortfall::TooLong);
        }
        advance(below, &stage.distinct[..count], &mut stage.learnt[..count], diagram, account)?;
        // Without more room it only forgets more.
        let _ = account.make_room(&mut self.results, count);
        for (&key, &result) in stage.distinct[..count].iter().zip(&stage.learnt) {
            self.results.add(key, result);
        }
        for (&place, &number) in stage.unfound[..misses].iter().zip(&stage.numbers) {
            stage.answers[usize::from(place)] = stage.learnt[usize::from(number)];
        }
        Ok(())
    }
}

/// Advances squares that are made of the last layer's parts, by a quarter of their side.
pub(super) fn advance(
    layers: &mut [Layer],
    squares: &[Key],
    middles: &mut [Part],
    diagram: &Diagram,
    account: &mut Account<'_>,
) -> Result<(), Shortfall> {
    let (layer, below) = layers.split_last_mut().expect("2x2 cells have no results to work out");
    if below.is_empty() {
        for (place, key) in squares.iter().enumerate() {
            let middle = decide(layer.grid_of(key.square()), diagram);
            layer.stage.ask(&layer.parts, middle, place);
        }
        return layer.intern_asked(middles, account);
    }
    for (squares, middles) in squares.chunks(GROUP).zip(middles.chunks_mut(GROUP)) {
        let crosses = CROSS.len() * squares.len();
        let mut asked = crosses;
        for (i, key) in squares.iter().enumerate() {
            let (quarters, first) = (key.square(), CROSS.len() * i);
            let grid = layer.grid_of(quarters);
            for (place, (row, column)) in (first..).zip(CROSS) {
                layer.stage.ask(&layer.results, quad_at(&grid, row, column), place);
            }
            for part in quarters {
                if layer.results_by_part[part as usize] == UNKNOWN {
                    layer.stage.ask(&layer.results, layer.square(part), asked);
                    layer.stage.parts[asked % ROOM] = part;
                    asked += 1;
                }
            }
            prefetch_quarters(below, grid.as_flattened());
        }
        layer.answer(below, asked, diagram, account)?;
        for place in crosses..asked {
            layer.results_by_part[layer.stage.parts[place] as usize] = layer.stage.answers[place];
        }
        for (i, key) in squares.iter().enumerate() {
            let [nw, ne, sw, se] = key.square().map(|part| layer.results_by_part[part as usize]);
            let [north, west, middle, east, south] = layer.stage.answers.as_chunks().0[i];
            let nine = [[nw, north, ne], [west, middle, east], [sw, south, se]];
            for quarter in 0..4 {
                let square = quad_at(&nine, quarter / 2, quarter % 2);
                layer.stage.ask(&layer.results, square, 4 * i + quarter);
            }
            prefetch_quarters(below, nine.as_flattened());
        }
        layer.answer(below, 4 * squares.len(), diagram, account)?;
        for i in 0..squares.len() {
            let four = layer.stage.answers.as_chunks().0[i];
            layer.stage.ask(&layer.parts, four, i);
        }
        layer.intern_asked(middles, account)?;
    }
    Ok(())
}

/// Starts to load what working out a square of these parts would read first. The smallest layers stay
/// in the processor's cache anyway.
#[inline(always)]
fn prefetch_quarters(layers: &[Layer], parts: &[Part]) {
    if let [_, _, .., layer] = layers {
        for &part in parts {
            prefetch(layer.squares.as_ptr().wrapping_add(part as usize));
        }
    }
}

/// The middle 2x2 of 4x4 cells, a generation later.
#[inline(always)]
fn decide(states: [[Part; 4]; 4], diagram: &Diagram) -> Square {
    const MIDDLE: [i8; 4] = [5, 6, 9, 10];
    let state_at =
        |place: i8, (x, y): (i8, i8)| states.as_flattened()[(place + x + 4 * y) as usize % 16];
    match &diagram.decider {
        // The four cells go through the diagram together, so that their cache misses overlap.
        Decider::Nodes(diagram_nodes) => {
            let mut nodes = [diagram_nodes.root; 4];
            for &input in &diagram.inputs {
                for (node, place) in nodes.iter_mut().zip(MIDDLE) {
                    let state = state_at(place, input) as usize;
                    *node = diagram_nodes.entries[*node as usize + state];
                }
            }
            nodes.map(Part::from)
        }
        Decider::Direct(_) => {
            MIDDLE.map(|place| diagram.next_state(|input| state_at(place, input) as u8).into())
        }
    }
}
