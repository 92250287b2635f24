//! Tiles of two states, which `kernel::staggered` advances a generation at a time.
//!
//! They go in *rounds*. Before each, every tile that a change could reach within it is made and
//! listed, so the kernel's threads never allocate.

use std::mem::{replace, swap};

use super::{
    NoRoom, Tiles,
    atlas::{Atlas, MIDDLE},
    lockstep::Lockstep,
};
use crate::engine::{
    Pattern, Point, Rect, Universe,
    kernel::{Parity, Round, Sheet, StaggeredKernel, Tile},
    store::{Halt, Worker},
    tree::PlacedLeaf,
};

/// With fewer changing blocks than this for each, threads lose more by waiting than they gain.
const BLOCKS_PER_THREAD: usize = 150;
/// Starting a thread costs about as much as computing a fifth of this many blocks.
const BLOCKS_TO_START_THREAD: usize = 15_000;

const LEAVES_PER_SIDE: i64 = Sheet::LEAVES_PER_SIDE as i64;

pub(super) struct StaggeredTiles {
    atlas: Atlas<Tile>,
    kernel: StaggeredKernel,
    parity: Parity,
    /// The tiles of the last round, which include all that are changing, and of the one before.
    visited: Vec<u32>,
    spare_list: Vec<u32>,
    /// For each tile, whether it is on the list being made.
    is_listed: Vec<bool>,
    lockstep: Lockstep,
    universe: Universe,
}

struct RoundPlan {
    threads: usize,
    generations: u32,
    /// The changing blocks, if there are enough for several threads.
    blocks_to_share: Option<usize>,
}

impl StaggeredTiles {
    pub fn new(pattern: &Pattern) -> Result<Self, NoRoom> {
        let universe = pattern.universe().clone();
        let kernel = StaggeredKernel::new(universe.backend, pattern.rule(), pattern.phase())
            .expect("the layout is chosen by the rule");
        let mut atlas = Atlas::<Tile>::new(pattern);
        pattern.try_for_each_leaf(|position, leaf| {
            let tile = atlas.at(position.map(|leaves| leaves.div_euclid(LEAVES_PER_SIDE)))?;
            let within = position.map(|leaves| leaves.rem_euclid(LEAVES_PER_SIDE) as usize);
            atlas.tiles[tile as usize].sheet_mut(Parity::Even).load(
                within,
                leaf.leaf(),
                kernel.reach(),
            );
            Ok(())
        })?;
        Ok(Self {
            visited: atlas.all().map(|tile| tile as u32).collect(),
            atlas,
            kernel,
            parity: Parity::Even,
            spare_list: Vec::new(),
            is_listed: Vec::new(),
            lockstep: Lockstep::default(),
            universe,
        })
    }

    /// Lists the tiles that are within so many blocks of a change.
    fn list_within(&mut self, reach: u32) -> Result<(), NoRoom> {
        const EACH_ROW: u64 = 0x0101_0101_0101_0101;
        let (west, north) = (0xFF >> (8 - reach), u64::MAX >> (64 - 8 * reach));
        let columns = [west * EACH_ROW, u64::MAX, (west << (8 - reach)) * EACH_ROW];
        let rows = [north, u64::MAX, north.swap_bytes()];
        self.spare_list.clear();
        for &tile in &self.visited {
            let changed = [Parity::Even, Parity::Odd]
                .map(|parity| self.atlas.tiles[tile as usize].sheet(parity).changed_blocks());
            for side in 0..9 {
                if (changed[0] | changed[1]) & columns[side % 3] & rows[side / 3] != 0 {
                    let reached = self.atlas.beside(tile, side)?;
                    self.is_listed.resize(self.atlas.tiles.len(), false);
                    if !replace(&mut self.is_listed[reached as usize], true) {
                        self.spare_list.push(reached);
                    }
                }
            }
        }
        swap(&mut self.visited, &mut self.spare_list);
        self.visited.iter().for_each(|&tile| self.is_listed[tile as usize] = false);
        Ok(())
    }

    /// A longer round lists more idle tiles.
    fn plan_round(&self, generations: u32, threads: usize) -> RoundPlan {
        let per_block = Sheet::BLOCK_SIDE / self.kernel.reach() as usize;
        let within =
            |blocks: usize| generations.min((blocks * per_block) as u32 - self.parity as u32);
        let alone = RoundPlan { threads: 1, generations: within(1), blocks_to_share: None };
        if threads == 1 {
            return alone;
        }
        let (blocks, longest) = (self.activity(), within(Sheet::SIDE / Sheet::BLOCK_SIDE));
        let worth_starting = blocks * longest as usize / BLOCKS_TO_START_THREAD;
        let blocks_to_share = Some(blocks);
        match threads.min(blocks / BLOCKS_PER_THREAD).min(worth_starting) {
            0 | 1 => alone,
            _ if !self.lockstep.is_worth_trying() => RoundPlan { blocks_to_share, ..alone },
            threads => RoundPlan { threads, generations: longest, blocks_to_share },
        }
    }
}

impl Tiles for StaggeredTiles {
    fn advance(&mut self, wanted: u32, most_threads: usize) -> u32 {
        let mut done = 0;
        while done < wanted {
            let RoundPlan { threads, generations, blocks_to_share } =
                self.plan_round(wanted - done, most_threads);
            let timed = blocks_to_share.map(|blocks| (blocks, self.universe.clock.now()));
            // The odd sheets' offset counts as a generation, so that their cells never lie in an absent tile.
            let cells = (generations + self.parity as u32) * self.kernel.reach() as u32;
            if self.list_within(cells.div_ceil(Sheet::BLOCK_SIDE as u32)).is_err() {
                break;
            }
            let Self { atlas: Atlas { tiles, neighbours, positions, .. }, visited, .. } = self;
            if threads > 1 {
                visited.sort_unstable_by_key(|&tile| {
                    let [x, y] = positions[tile as usize];
                    (y, x)
                });
            }
            let round = Round { tiles, neighbours, visited, parity: self.parity, generations };
            self.kernel.advance(round, self.universe.threads, threads);
            if let Some((blocks, began)) = timed {
                let (work, took) =
                    (blocks * generations as usize, self.universe.clock.since(began));
                self.lockstep.record(threads, work, took);
            }
            self.parity = self.parity.after(generations);
            done += generations;
        }
        done
    }

    fn leaves(&self, worker: &mut Worker<'_>) -> Result<Vec<PlacedLeaf>, Halt> {
        let Atlas { tiles, neighbours, positions, .. } = &self.atlas;
        let mut placed = Vec::new();
        for tile in self.atlas.all() {
            let sheets = [0, 1, 3, MIDDLE]
                .map(|side| tiles[neighbours[tile][side] as usize].sheet(self.parity));
            for i in 0..LEAVES_PER_SIDE * LEAVES_PER_SIDE {
                let within = [i % LEAVES_PER_SIDE, i / LEAVES_PER_SIDE];
                let leaf = Sheet::leaf(
                    sheets,
                    self.parity,
                    within.map(|leaves| leaves as usize),
                    self.kernel.reach(),
                );
                if !leaf.is_empty() {
                    let position =
                        [0, 1].map(|axis| LEAVES_PER_SIDE * positions[tile][axis] + within[axis]);
                    placed.push(PlacedLeaf { position, id: worker.leaf(&leaf)? });
                }
            }
        }
        Ok(placed)
    }

    fn number(&self) -> usize {
        // Few patterns fill their tiles.
        4 * self.atlas.tiles.len()
    }

    fn activity(&self) -> usize {
        let sheets =
            self.visited.iter().map(|&tile| self.atlas.tiles[tile as usize].sheet(self.parity));
        sheets.map(|sheet| sheet.changed_blocks().count_ones() as usize).sum()
    }

    fn has_many_spare(&mut self) -> bool {
        self.atlas.has_many_spare(|tile| tile.sheet_mut(self.parity).population() == 0)
    }

    fn population(&mut self) -> Option<u64> {
        let (tiles, parity) = (&mut self.atlas.tiles, self.parity);
        self.universe.backend.vectorise(
            #[inline(always)]
            || {
                let mut sum = 0;
                for tile in tiles {
                    sum += u64::from(tile.sheet_mut(parity).population());
                }
                Some(sum)
            },
        )
    }

    fn bounds(&mut self) -> Option<Option<Rect>> {
        self.population();
        let Atlas { tiles, positions, .. } = &mut self.atlas;
        let sheets = tiles.iter_mut().map(|tile| tile.sheet_mut(self.parity));
        let occupied = Vec::from_iter(
            sheets
                .zip(&*positions)
                .filter_map(|(sheet, at)| (sheet.population() > 0).then_some((&*sheet, at))),
        );
        let offsets = [self.kernel.reach() as i64, 1].map(|cells| cells * self.parity as i64);
        // For one axis, the first live line and the last.
        let ends = |axis: usize| {
            let along = || occupied.iter().map(|(_, position)| position[axis]);
            let lines_at = |end: i64| {
                let outermost = occupied.iter().filter(|(_, position)| position[axis] == end);
                outermost.fold(0, |lines, (sheet, _)| lines | sheet.live_lines()[axis])
            };
            let line = |tile: i64, within: u32| {
                Sheet::SIDE as i64 * tile + i64::from(within) + offsets[axis]
            };
            let (first, last) = (along().min()?, along().max()?);
            Some([
                line(first, lines_at(first).trailing_zeros()),
                line(last, lines_at(last).ilog2()),
            ])
        };
        // The tree's middle is at (0, 1).
        Some(ends(0).zip(ends(1)).map(|([left, right], [top, bottom])| {
            Rect::spanning(Point::new(left, top + 1), Point::new(right, bottom + 1))
        }))
    }
}
