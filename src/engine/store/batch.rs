//! Looking many squares up in the memo together.
//!
//! Every lookup is started before any is read, so their cache misses overlap. Which squares are
//! empty, and which are remembered, cannot be predicted, so the first passes list what is left
//! for the next without branching.

use std::{hint::select_unpredictable, ptr::NonNull};

use super::{
    Id, Key, Memo, Tag,
    id::pack,
    memo::Line,
    prefetch::{IS_A_LOAD, prefetch},
};
use crate::engine::{
    sift::{ROOM, sift},
    tree::quad_at,
};

const HASH_PLACES: usize = 2048;

/// A square that is not remembered.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Request {
    pub key: Key,
    /// Where among the held ids the result goes.
    pub place: usize,
}

/// Stacks of what the memo lacks, for each level of the recursion.
#[derive(Default)]
pub(in crate::engine) struct Misses {
    pub requests: Vec<Request>,
    /// For a square that came again in a batch, the last place of its result and this one. They must be
    /// copied in order.
    pub repeats: Vec<[usize; 2]>,
}

#[derive(Clone, Copy)]
struct Square {
    /// Its northern ids, which become `Key::mixed`, and its southern ones.
    words: [u64; 2],
    home: NonNull<Line>,
    /// Among all the squares, with the empty ones.
    number: usize,
}

pub(in crate::engine) struct Batch {
    squares: [Square; ROOM],
    len: u8,
    /// With the empty ones.
    all: usize,
    /// The squares that were not in their home lines.
    unfound: [u8; ROOM],
    /// By its hash, the last such square of any batch.
    last_unfound: [u8; HASH_PLACES],
}

impl Batch {
    pub const MOST_SQUARES: usize = ROOM - 1;

    pub fn new() -> Self {
        let square = Square { words: [0; 2], home: NonNull::dangling(), number: 0 };
        Self { squares: [square; _], len: 0, all: 0, unfound: [0; _], last_unfound: [0; _] }
    }

    /// Adds each square of four adjacent nodes.
    #[inline(always)]
    pub fn add_squares_of<const N: usize>(&mut self, grid: &[[Id; N]; N]) {
        let (mut len, mut all) = (self.len, self.all);
        for row in 0..N - 1 {
            for column in 0..N - 1 {
                let (words, square) =
                    (pack(quad_at(grid, row, column)), &mut self.squares[usize::from(len)]);
                (square.words, square.number) = (words, all);
                len += u8::from(words[0] | words[1] != 0);
                all += 1;
            }
        }
        (self.len, self.all) = (len, all);
    }

    /// Empties the batch, giving each square a place in `held` with its result, if that is known.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        memo: &Memo,
        tag: Tag,
        counts_hits: bool,
        held: &mut Vec<Id>,
        misses: &mut Misses,
    ) {
        let Self { squares, len, all, unfound, last_unfound } = self;
        let (len, first_place) = (usize::from(std::mem::take(len)), held.len());
        for Square { words, home, .. } in &mut squares[..len] {
            let key = Key::of_rows(*words, tag);
            (words[0], *home) = (key.mixed, memo.home_bucket(key.hash()).into());
            if !IS_A_LOAD {
                prefetch_from(*home);
            }
        }
        if IS_A_LOAD {
            squares[..len].iter().for_each(|square| prefetch_from(square.home));
        }
        held.resize(first_place + std::mem::take(all), Id::EMPTY);
        let results = &mut held[first_place..];
        // SAFETY: each of these squares was just given a line of the memo, which is still borrowed.
        let home_of = |square: &Square| unsafe { square.home.as_ref() };
        let key_of = |square: &Square| Key::from_parts(square.words[0], square.words[1], tag);
        let unfound = sift(len, unfound, |i| {
            let square = &squares[i % ROOM];
            let (way, is_found, result) = home_of(square).find(&key_of(square));
            results[square.number] = select_unpredictable(is_found, result, Id::EMPTY);
            if counts_hits && is_found {
                home_of(square).count_hit(way);
            }
            !is_found
        });
        for &i in unfound {
            let square = &squares[..len][usize::from(i)];
            let (key, place) = (key_of(square), first_place + square.number);
            if home_of(square).is_full()
                && let Some(result) =
                    memo.get_from(memo.next(memo.home(key.hash())), &key, counts_hits)
            {
                results[square.number] = result;
                continue;
            }
            let last = std::mem::replace(&mut last_unfound[key.hash() as usize % HASH_PLACES], i);
            let earlier = &squares[usize::from(last)];
            if (last < i) & (earlier.words[0] == key.mixed) & (earlier.words[1] == key.south) {
                misses.repeats.push([first_place + earlier.number, place]);
            } else {
                misses.requests.push(Request { key, place });
            }
        }
    }
}

/// About one probe in five runs over into the next line.
#[inline(always)]
fn prefetch_from(home: NonNull<Line>) {
    prefetch(home.as_ptr());
    prefetch(home.as_ptr().wrapping_add(1));
}
