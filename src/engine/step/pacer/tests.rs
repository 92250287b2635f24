//! The pacer's choices, given scripted times.

use std::time::Duration;

use num_bigint::BigUint;

use super::{Effort, Extent, Jump, Outcome, Pacer};
use crate::engine::{Pattern, tests::scripted_universe};

/// The kernel is timed over four leaves, so it seems to take a microsecond for each.
const TICK: Duration = Duration::from_micros(4);
/// A random fill, of which a pass takes 15 ms on one thread.
const FILL: Extent = Extent { leaves: 10_000, margin: 0 };
const PASS: Duration = Duration::from_micros(7500);

fn pacer_for(extent: Option<Extent>) -> Pacer {
    let mut universe = scripted_universe(TICK).0;
    universe.threads.useful = 2;
    let mut pacer = Pacer::new(&Pattern::empty(&universe));
    pacer.survey(|| extent);
    pacer
}

fn far() -> BigUint {
    BigUint::from(1u8) << 12u8
}

/// Plans a jump, reports that it took this long, and gives its exponent.
fn jump(pacer: &mut Pacer, took: Duration, collections: usize) -> Option<u32> {
    let (jump, _) = pacer.plan_jump(&far())?;
    pacer.jumped(jump, took, Outcome { collections, ..Outcome::default() });
    Some(jump.exponent())
}

#[test]
fn jumps_double_while_quick_hold_when_slow_and_halve_when_memory_is_short() {
    let mut pacer = pacer_for(None);
    let script = [(1, 0), (1, 0), (1, 0), (900, 0), (900, 0), (1, 4), (1, 0), (1, 0)];
    let exponents = script.map(|(milliseconds, collections)| {
        jump(&mut pacer, Duration::from_millis(milliseconds), collections).unwrap()
    });
    assert_eq!(exponents, [4, 5, 6, 7, 7, 7, 6, 7]);
}

#[test]
fn hashing_that_beats_the_tiles_is_never_left() {
    let mut pacer = pacer_for(Some(FILL));
    assert!((0..200).all(|_| jump(&mut pacer, PASS / 2, 0).is_some()));
}

#[test]
fn slow_hashing_gives_way_to_tiles_and_is_retried_only_after_many_passes() {
    let mut pacer = pacer_for(Some(FILL));
    let jumps = std::iter::from_fn(|| jump(&mut pacer, 8 * PASS, 0)).take(100).count();
    assert!((1..=3).contains(&jumps), "{jumps}");
    let passes = (1..10_000).find(|_| {
        pacer.passed(16, PASS);
        pacer.retries_hashing(&far())
    });
    assert!(passes.is_some_and(|passes| (100..1000).contains(&passes)), "{passes:?}");
    assert!(pacer.plan_jump(&far()).is_some());
}

#[test]
fn a_sparse_pattern_is_hashed_through_a_slow_start_that_a_fill_is_not() {
    let survives = |extent| {
        let mut pacer = pacer_for(Some(extent));
        (0..3).all(|_| jump(&mut pacer, 20 * PASS, 0).is_some())
    };
    assert!(survives(Extent { margin: 20_000, ..FILL }) && !survives(FILL));
}

#[test]
fn a_jump_has_a_deadline_only_if_tiles_could_take_over() {
    let deadline = |pacer: &Pacer| pacer.plan_jump(&far()).unwrap().1.deadline;
    let mut pacer = pacer_for(Some(FILL));
    // Six hundredths of 256 passes, one to cut the tiles, and the one that the jump stands for.
    let passes = deadline(&pacer).unwrap().div_duration_f64(PASS);
    assert!((17.0..18.0).contains(&passes), "{passes}");
    pacer.rule_out_tiles();
    assert_eq!(deadline(&pacer), None);
}

#[test]
fn an_abandoned_jump_is_tried_again_at_half_the_size() {
    let mut pacer = pacer_for(None);
    pacer.abandoned(Jump::of(512), PASS, 0);
    assert_eq!(jump(&mut pacer, PASS, 0), Some(8));
}

#[test]
fn only_long_work_gets_threads_and_one_stall_does_not_make_it_long() {
    let threads =
        |leaves| pacer_for(Some(Extent { leaves, margin: 0 })).plan_jump(&far()).unwrap().1.threads;
    assert_eq!([threads(10), threads(10_000)], [1, 2]);
    let mut pacer = pacer_for(Some(FILL));
    pacer.passed(16, Duration::from_secs(1));
    assert_eq!([pacer.threads_for_pass(10, 16), pacer.threads_for_pass(10_000, 16)], [1, 2]);
}

#[test]
fn tiles_that_prove_slower_than_hashing_was_are_soon_left() {
    let mut pacer = pacer_for(Some(FILL));
    while jump(&mut pacer, 8 * PASS, 0).is_some() {}
    let passes = (1..10_000).find(|_| {
        pacer.passed(16, 20 * PASS);
        pacer.retries_hashing(&far())
    });
    assert!(passes.is_some_and(|passes| passes < 20), "{passes:?}");
    assert!(pacer.plan_jump(&far()).is_some());
}

#[test]
fn a_jump_that_only_went_through_the_tree_is_set_aside_for_a_far_longer_one() {
    let mut pacer = pacer_for(None);
    let (first, _) = pacer.plan_jump(&far()).unwrap();
    let effort = Effort { squares: 100_000, at_full_speed: 500 };
    pacer.jumped(first, PASS, Outcome { effort, collections: 0 });
    assert!(pacer.sets_aside(first, &far()) && !pacer.sets_aside(first, &48u8.into()));
    assert_eq!(jump(&mut pacer, PASS, 0), Some(10));
}

#[test]
fn a_size_that_outgrows_the_budget_is_given_up_early_and_not_tried_again_at_once() {
    let mut pacer = pacer_for(None);
    (0..3).for_each(|_| _ = jump(&mut pacer, PASS, 1));
    let (trial, limits) = pacer.plan_jump(&far()).unwrap();
    assert_eq!((trial.exponent(), limits.collections), (7, 4));
    pacer.abandoned(trial, PASS, 4);
    assert_eq!([(); 6].map(|()| jump(&mut pacer, PASS, 1).unwrap()), [6, 6, 6, 6, 6, 7]);
}
