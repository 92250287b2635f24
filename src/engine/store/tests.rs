//! The store on its own.

use std::{sync::Barrier, thread};

use super::{
    Batch, Halt, Id, Key, Misses, Store, Tag, Worker, budget::Budget, id::Kind, memo::Memo,
    upkeep::Need,
};
use crate::engine::{Control, leaf::Leaf, threads::Threads};

fn least_store() -> Store {
    Store::new(Budget::MIN, Threads::new(None)).unwrap()
}

#[test]
fn threads_that_claim_at_once_never_overfill_the_index() {
    const THREADS: usize = 8;
    for _ in 0..300 {
        let (store, start) = (least_store(), Barrier::new(THREADS));
        let tables = store.tables.read();
        let claim_all = || {
            start.wait();
            let claims = std::iter::from_fn(|| tables.grant_slots(Kind::Leaf, &store).ok());
            claims.map(|claim| claim.len()).sum::<usize>()
        };
        let slots: usize = thread::scope(|scope| {
            let threads = [(); THREADS].map(|()| scope.spawn(claim_all));
            threads.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        assert!(slots <= tables.index.capacity(), "{slots} slots were granted");
        assert_eq!(tables.grant_slots(Kind::Leaf, &store).err(), Some(Need::Index));
    }
}

#[test]
#[should_panic = "an id was not held"]
fn the_collecting_mode_finds_an_id_that_is_not_held() {
    let store = Store { collects_always: true, ..least_store() };
    let control = Control::default();
    let mut worker = Worker::new(&store, &control);
    let leaf = worker.leaf(&Leaf::from_rows(|_| 1)).unwrap();
    worker.held.clear();
    let _: Result<Id, Halt> = worker.branch([leaf; 4]);
}

#[test]
fn a_crowded_collection_keeps_the_results_that_cost_most() {
    let store = Store { collects_always: false, ..least_store() };
    let control = Control::default();
    let mut worker = Worker::new(&store, &control);
    let leaves: Vec<Id> =
        (1..=32).map(|row| worker.leaf(&Leaf::from_rows(|_| row)).unwrap()).collect();
    let key = |n: usize| Key::new([0, 5, 10, 15].map(|shift| leaves[n >> shift & 31]), Tag(1));
    let is_dear = |n: &usize| n.is_multiple_of(7);
    let mut made = 0;
    while store.collections() == 0 {
        let cost = if is_dear(&made) { 1000 } else { 1 };
        worker.remember(&key(made), leaves[made % 32], cost).unwrap();
        made += 1;
    }
    let lost: Vec<usize> = (0..made).filter(|&n| worker.recall(&key(n)).is_none()).collect();
    assert!(lost.len() > made / 4, "{} of {made} were lost", lost.len());
    assert!(!lost.iter().any(is_dear));
}

/// Small, full pages make many entries run over from one part into the next.
#[test]
fn a_table_that_is_resized_in_parts_keeps_every_entry_that_is_wanted() {
    let key = |n: u32| Key::new([n, n + 1, 7, 9].map(Id::from_bits), Tag(1));
    for (parts, can_start) in [(1, true), (2, true), (3, false), (5, true), (11, true)] {
        let threads = Threads { useful: parts, can_start, ..Threads::new(None) };
        let mut memo = Memo::new(1 << 10).unwrap();
        let (mut count, pages) = (0, [23, 23, 33, 47, 94]);
        assert_eq!(memo.rebuild(pages[0], threads.at_most(1), None, |_| true), Some(0));
        for pages in pages {
            for n in count..memo.capacity() as u32 {
                memo.insert(&key(n), Id::from_bits(n), 1);
            }
            count = memo.capacity() as u32;
            assert_eq!(memo.rebuild(pages, threads, None, |_| true), Some(count as usize));
            assert_eq!((memo.pages(), memo.get(&key(count))), (pages, None));
            assert!(
                (0..count).all(|n| memo.get(&key(n)) == Some(Id::from_bits(n))),
                "{parts} parts"
            );
        }
        let is_kept = |n: u32| n.is_multiple_of(3);
        let kept = memo.rebuild(25, threads, None, |entry| is_kept(entry.result.bits()));
        assert_eq!(kept, Some(count.div_ceil(3) as usize));
        assert!((0..count).all(|n| memo.get(&key(n)).is_some() == is_kept(n)), "{parts} parts");
        assert_eq!(memo.rebuild(22, threads, Some(4), |_| true), Some(100));
        assert_eq!((0..count).filter(|&n| memo.get(&key(n)).is_some()).count(), 100);
    }
}

/// The tree is wide enough to be shared out, and its subtrees share their leaves.
#[test]
fn a_collection_on_several_threads_keeps_exactly_what_is_held() {
    const BRANCHES: usize = 1 << 18;
    let threads = Threads { useful: 4, ..Threads::new(None) };
    let store = Store { collects_always: false, ..Store::new(256 << 20, threads).unwrap() };
    let control = Control::default();
    let mut worker = Worker::new(&store, &control);
    let leaves =
        Vec::from_iter((1..=32).map(|row| worker.leaf(&Leaf::from_rows(|_| row)).unwrap()));
    let quad = |n: usize| [0, 5, 10, 15].map(|shift| leaves[n >> shift & 31]);
    let lowest = Vec::from_iter((0..2 * BRANCHES).map(|n| worker.branch(quad(n)).unwrap()));
    for (n, &id) in lowest.iter().enumerate() {
        let is_garbage = n >= BRANCHES;
        let key = Key::new(if is_garbage { [id; 4] } else { quad(n) }, Tag(1));
        worker.remember(&key, id, 1).unwrap();
    }
    let mut level = lowest[..BRANCHES].to_vec();
    while level.len() > 1 {
        level = level.as_chunks().0.iter().map(|&quad| worker.branch(quad).unwrap()).collect();
    }
    worker.held = level;
    let _held = worker.suspend();
    assert_eq!(store.threads_for(store.tables.read().index.pages()).useful, 4);

    store.collect_now();
    let mut worker = Worker::new(&store, &control);
    // Each count has the empty node too.
    let marked = Kind::ALL.map(|kind| store.tables.read().marks.count(kind));
    assert_eq!(marked[Kind::Branch as usize], 1 + (4 * BRANCHES - 1) / 3);
    assert_eq!(marked[Kind::Leaf as usize], 1 + leaves.len());
    assert!((0..BRANCHES).all(|n| worker.branch(quad(n)) == Ok(lowest[n])));
    let recalled = |n| worker.recall(&Key::new(quad(n), Tag(1))) == Some(lowest[n]);
    assert!((0..BRANCHES).filter(|&n| recalled(n)).count() > BRANCHES * 99 / 100);
}

/// Six of the nine squares are one and the same, and another has been remembered.
#[test]
fn a_batch_requests_each_new_square_once() {
    let (store, control) = (least_store(), Control::default());
    let mut worker = Worker::new(&store, &control);
    let [a, b, result] = [1, 2, 3].map(|row| worker.leaf(&Leaf::from_rows(|_| row)).unwrap());
    let (none, first) = (Id::EMPTY, worker.held.len());
    worker.remember(&Key::new([a, a, none, b], Tag(1)), result, 1).unwrap();
    worker.remember(&Key::new([a; 4], Tag(2)), result, 1).unwrap();

    let (mut batch, mut misses) = (Batch::new(), Misses::default());
    batch.add_squares_of(&[[a; 4], [a; 4], [a; 4], [none, none, b, a]]);
    batch.add_squares_of(&[[none; 2]; 2]);
    worker.look_up(&mut batch, Tag(1), false, &mut misses);

    assert_eq!(
        worker.held[first..],
        [none, none, none, none, none, none, none, result, none, none]
    );
    let requests =
        Vec::from_iter(misses.requests.iter().map(|it| (it.place - first, it.key.quad())));
    assert_eq!(requests, [(0, [a; 4]), (6, [a, a, none, none]), (8, [a, a, b, a])]);
    assert_eq!(misses.repeats, [1, 2, 3, 4, 5].map(|repeat| [first + repeat - 1, first + repeat]));
}
