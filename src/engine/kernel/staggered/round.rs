//! Several generations of some tiles, on any number of threads.
//!
//! Each thread keeps to a share of the tiles, which stays in its cache. A generation starts when
//! every tile of the last is done. A thread that has waited long for that takes the others' tiles,
//! so one that is late or never starts holds nobody up for long.

use std::{
    hint::spin_loop,
    ops::Range,
    sync::atomic::{
        AtomicUsize,
        Ordering::{AcqRel, Acquire, Relaxed},
    },
};

use hashbrown::HashSet;

use super::{Parity, Tile, rules::BlockRule};
use crate::engine::kernel::lanes::BlockLanes;

/// Some 50 µs. Taking another's tile any sooner costs more in cache misses than it saves.
const SPINS_BEFORE_HELPING: u32 = 2000;

pub(in crate::engine) struct Round<'a> {
    pub tiles: &'a mut [Box<Tile>],
    /// For each tile, the numbers of the 3x3 around it in reading order.
    pub neighbours: &'a [[u32; 9]],
    /// Once each, all the tiles that can change. Those that are listed together go to one thread.
    pub visited: &'a [u32],
    pub parity: Parity,
    pub generations: u32,
}

/// On a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

struct Share {
    /// Positions in `Round::visited`.
    tiles: Range<usize>,
    /// How many have been taken, over all generations.
    taken: Counter,
}

pub(super) struct Shares<'a> {
    round: Round<'a>,
    /// Empty with one thread.
    shares: Vec<Share>,
    threads_begun: AtomicUsize,
    /// How many tiles are finished, over all generations.
    done: Counter,
}

/// One thread's place in a round.
struct Progress {
    own_share: usize,
    generation: u32,
    /// Of this generation: the shares that it has found empty, and the tiles that it has taken.
    shares_tried: usize,
    taken: usize,
    /// Whether it takes from shares other than its own. It goes on doing so while a thread is missing.
    is_helping: bool,
}

impl<'a> Shares<'a> {
    pub fn new(round: Round<'a>, threads: usize) -> Self {
        let mut shares = Vec::new();
        if threads > 1 && !round.visited.is_empty() {
            let count = round.visited.len();
            assert_eq!(round.visited.iter().collect::<HashSet<_>>().len(), count);
            let weight = |&tile: &u32| {
                2 + round.tiles[tile as usize].sheet(round.parity).changed_blocks().count_ones()
                    as usize
            };
            let add = |sum: &mut usize, weight| Some(std::mem::replace(sum, *sum + weight));
            let before = Vec::from_iter(round.visited.iter().map(weight).scan(0, add));
            let total = before[count - 1] + 1;
            let start = |share| before.partition_point(|&sum| sum * threads < total * share);
            shares.extend((0..threads).map(|share| Share {
                tiles: start(share)..start(share + 1),
                taken: Counter::default(),
            }));
        }
        Self { round, shares, threads_begun: AtomicUsize::new(0), done: Counter::default() }
    }

    /// The rules are for the steps from even sheets, and from odd ones.
    #[inline(always)]
    pub fn work<V: BlockLanes, R: BlockRule<V>>(&self, [even, odd]: [&R; 2]) {
        let own_share = self.threads_begun.fetch_add(1, Relaxed);
        let is_alone = self.shares.is_empty();
        if is_alone && own_share > 0 {
            return;
        }
        let mut progress =
            Progress { own_share, generation: 0, shares_tried: 0, taken: 0, is_helping: false };
        while progress.generation < self.round.generations {
            let parity = self.round.parity.after(progress.generation);
            let tiles = match is_alone {
                true => self.round.visited,
                false => self.take(&mut progress),
            };
            progress.generation += u32::from(is_alone);
            for &tile in tiles {
                let [nw, n, _, w, _, e, _, s, se] = self.round.neighbours[tile as usize];
                match parity {
                    Parity::Even => self.advance::<V, true>(tile, [tile, e, s, se], even),
                    Parity::Odd => self.advance::<V, false>(tile, [nw, n, w, tile], odd),
                }
            }
        }
    }

    #[inline(always)]
    fn advance<V: BlockLanes, const FROM_EVEN: bool>(
        &self,
        tile: u32,
        [nw, ne, sw, se]: [u32; 4],
        rule: &impl BlockRule<V>,
    ) {
        let (tiles, from) =
            (&*self.round.tiles, if FROM_EVEN { Parity::Even } else { Parity::Odd });
        let sources = [
            tiles[nw as usize].sheet(from),
            tiles[ne as usize].sheet(from),
            tiles[sw as usize].sheet(from),
            tiles[se as usize].sheet(from),
        ];
        // SAFETY: the round borrows every tile exclusively. All of its threads are in this generation,
        // in which they read only sheets of the other parity, and only this one has taken the tile.
        let target = unsafe { &mut *tiles[tile as usize].0[from.after(1) as usize].get() };
        target.follow::<V, _, FROM_EVEN>(&sources, rule);
    }

    /// The next tile of the thread's generation. If there is none, it waits for a later generation.
    #[inline(always)]
    fn take(&self, progress: &mut Progress) -> &[u32] {
        let generation = progress.generation as usize;
        while progress.shares_tried < if progress.is_helping { self.shares.len() } else { 1 } {
            let Share { tiles, taken } =
                &self.shares[(progress.own_share + progress.shares_tried) % self.shares.len()];
            let (first, end) = (generation * tiles.len(), (generation + 1) * tiles.len());
            let mut next = taken.0.load(Relaxed);
            while next < end {
                match taken.0.compare_exchange_weak(next, next + 1, Relaxed, Relaxed) {
                    Ok(_) => {
                        progress.taken += 1;
                        return &self.round.visited[tiles.start + next - first..][..1];
                    }
                    Err(later) => next = later,
                }
            }
            progress.shares_tried += 1;
        }
        self.wait(progress);
        &[]
    }

    /// Counts this thread's tiles as done, and waits for a later generation or until it is time to help.
    fn wait(&self, progress: &mut Progress) {
        let (count, taken) = (self.round.visited.len(), std::mem::take(&mut progress.taken));
        let (mut done, mut spins) = (self.done.0.fetch_add(taken, AcqRel) + taken, 0);
        while done < (progress.generation as usize + 1) * count {
            if spins < SPINS_BEFORE_HELPING {
                spins += 1;
                spin_loop();
            } else if progress.is_helping {
                // The thread that has the last tile may need this core.
                std::thread::yield_now();
            } else {
                progress.is_helping = true;
                return;
            }
            done = self.done.0.load(Acquire);
        }
        (progress.generation, progress.shares_tried) = ((done / count) as u32, 0);
        progress.is_helping &= self.threads_begun.load(Relaxed) < self.shares.len();
    }
}
