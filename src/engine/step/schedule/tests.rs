//! The choice between hashing and tiles, given scripted times.

use std::time::Duration;

use num_bigint::BigUint;

use super::{HashingShare, Jump, JumpCost, Survey, growth::Growth, pass_times::PassTimes};
use crate::engine::{
    Method, Pattern,
    step::{recursion::Effort, tiles::Extent},
    tests::scripted_universe,
};

/// The kernel is timed over four leaves, so it seems to take a microsecond for each.
const TICK: Duration = Duration::from_micros(4);
/// A random fill, of which a pass takes 15 ms on one thread.
const FILL: Extent = Extent { leaves: 10_000, margin: 0, branches: 0 };
const PASS: Duration = Duration::from_micros(7500);

fn share_for(extent: Option<Extent>) -> HashingShare {
    let mut universe = scripted_universe(TICK).0;
    universe.threads.useful = 2;
    let mut share = HashingShare::new(&Pattern::empty(&universe));
    share.survey(|_| Some(Survey { extent: extent?, per_generation: None }));
    share
}

fn far() -> BigUint {
    BigUint::from(1u8) << 12u8
}

/// Plans a jump, reports that it took this long, and gives its exponent.
fn jump(share: &mut HashingShare, took: Duration, collections: usize) -> Option<u32> {
    let (jump, _) = share.plan_jump(&far())?;
    share.jumped(jump, took, JumpCost { collections, ..JumpCost::default() });
    Some(jump.exponent())
}

#[test]
fn jumps_double_while_quick_hold_when_slow_and_halve_when_memory_is_short() {
    let mut share = share_for(None);
    let script = [(1, 0), (1, 0), (1, 0), (900, 0), (900, 0), (1, 4), (1, 0), (1, 0)];
    let exponents = script.map(|(milliseconds, collections)| {
        jump(&mut share, Duration::from_millis(milliseconds), collections).unwrap()
    });
    assert_eq!(exponents, [4, 5, 6, 7, 7, 7, 6, 7]);
}

#[test]
fn hashing_that_beats_the_tiles_is_never_left() {
    let mut share = share_for(Some(FILL));
    assert!((0..200).all(|_| jump(&mut share, PASS / 2, 0).is_some()));
}

#[test]
fn slow_hashing_gives_way_to_tiles_and_is_retried_only_after_many_passes() {
    let mut share = share_for(Some(FILL));
    let jumps = std::iter::from_fn(|| jump(&mut share, 8 * PASS, 0)).take(100).count();
    assert!((1..=3).contains(&jumps), "{jumps}");
    let passes = (1..10_000).find(|_| {
        share.passed(16, PASS);
        share.retries_hashing(&far())
    });
    assert!(passes.is_some_and(|passes| (50..1000).contains(&passes)), "{passes:?}");
    assert!(share.plan_jump(&far()).is_some());
}

#[test]
fn hashing_that_has_caught_up_keeps_the_lead_despite_its_slow_start() {
    let goes_on = |last| {
        let mut share = share_for(Some(FILL));
        for took in [100 * PASS, last] {
            share.jumped(Jump::of(&16u8.into()), took, JumpCost::default());
        }
        share.plan_jump(&far()).is_some()
    };
    assert_eq!([PASS / 2, PASS].map(goes_on), [true, false]);
}

#[test]
fn a_sparse_pattern_is_hashed_through_a_slow_start_that_a_fill_is_not() {
    let survives = |extent| {
        let mut share = share_for(Some(extent));
        (0..3).all(|_| jump(&mut share, 20 * PASS, 0).is_some())
    };
    assert!(survives(Extent { margin: 20_000, ..FILL }) && !survives(FILL));
}

#[test]
fn a_jump_has_a_deadline_only_if_tiles_could_take_over() {
    let deadline = |share: &HashingShare| share.plan_jump(&far()).unwrap().1.deadline;
    let mut share = share_for(Some(FILL));
    // Six hundredths of 256 passes, one to cut the tiles, and twice the one that the jump stands for.
    let passes = deadline(&share).unwrap().div_duration_f64(PASS);
    assert!((18.0..19.0).contains(&passes), "{passes}");
    share.rule_out_tiles();
    assert_eq!(deadline(&share), None);
}

#[test]
fn an_abandoned_jump_is_tried_again_at_half_the_size() {
    let mut share = share_for(None);
    share.abandoned(Jump::of(&512u32.into()), PASS, 0);
    assert_eq!(jump(&mut share, PASS, 0), Some(8));
}

#[test]
fn a_large_tree_starts_with_a_long_jump_and_starts_again_if_that_is_too_slow() {
    let large = Extent { margin: 20_000, branches: 5000, ..FILL };
    let exponents = |mut share: HashingShare| [(); 2].map(|()| jump(&mut share, PASS, 0).unwrap());
    assert_eq!(exponents(share_for(Some(large))), [10, 11]);
    assert_eq!(exponents(share_for(Some(Extent { margin: 0, ..large }))), [4, 5]);

    let mut share = share_for(Some(large));
    let (first, limits) = share.plan_jump(&far()).unwrap();
    assert!(limits.deadline.is_some_and(|deadline| deadline < Duration::from_millis(1001)));
    share.abandoned(first, PASS, 0);
    assert_eq!(exponents(share), [4, 5]);
}

#[test]
fn only_long_work_gets_threads_and_one_stall_does_not_make_it_long() {
    let threads = |leaves| {
        share_for(Some(Extent { leaves, margin: 0, branches: 0 }))
            .plan_jump(&far())
            .unwrap()
            .1
            .threads
    };
    assert_eq!([threads(10), threads(10_000)], [1, 2]);
    let mut share = share_for(Some(FILL));
    share.passed(16, Duration::from_secs(1));
    assert_eq!([share.threads_for_pass(10, 16), share.threads_for_pass(10_000, 16)], [1, 2]);
}

#[test]
fn tiles_that_prove_slower_than_hashing_was_are_soon_left() {
    let mut share = share_for(Some(FILL));
    while jump(&mut share, 8 * PASS, 0).is_some() {}
    let passes = (1..10_000).find(|_| {
        share.passed(16, 20 * PASS);
        share.retries_hashing(&far())
    });
    assert!(passes.is_some_and(|passes| passes < 20), "{passes:?}");
    assert!(share.plan_jump(&far()).is_some());
}

#[test]
fn tiles_that_prove_quicker_than_estimated_are_not_left_for_the_hashing_that_was_level() {
    let is_retried = |pass| {
        let mut share = share_for(Some(FILL));
        share.jumped(Jump::of(&16u8.into()), PASS, JumpCost::default());
        share.jumped(Jump::of(&1024u32.into()), 64 * PASS, JumpCost::default());
        (0..12).for_each(|_| share.passed(16, pass));
        share.retries_hashing(&far())
    };
    assert_eq!([PASS, PASS / 4].map(is_retried), [true, false]);
}

#[test]
fn a_jump_that_only_went_through_the_tree_is_set_aside_for_a_far_longer_one() {
    let mut share = share_for(None);
    let (first, _) = share.plan_jump(&far()).unwrap();
    let effort = Effort { squares: 100_000, at_full_speed: 500, ..Effort::default() };
    share.jumped(first, PASS, JumpCost { effort, collections: 0 });
    assert!(share.sets_aside(first, &far()) && !share.sets_aside(first, &48u8.into()));
    assert_eq!(jump(&mut share, PASS, 0), Some(10));
}

#[test]
fn a_size_that_outgrows_the_budget_is_given_up_early_and_not_tried_again_at_once() {
    let mut share = share_for(None);
    (0..3).for_each(|_| _ = jump(&mut share, PASS, 1));
    let (trial, limits) = share.plan_jump(&far()).unwrap();
    assert_eq!((trial.exponent(), limits.collections), (7, 4));
    share.abandoned(trial, PASS, 4);
    assert_eq!([(); 6].map(|()| jump(&mut share, PASS, 1).unwrap()), [6, 6, 6, 6, 6, 7]);
}

#[test]
fn a_universe_times_its_kernel_once_when_cold_and_once_when_warm() {
    use super::kernel_times::Core::{Cold, Warm};

    let (universe, clock) = scripted_universe(TICK);
    let times = [(Cold, 4), (Cold, 2), (Warm, 1), (Warm, 0), (Cold, 0)].map(|(core, ticks)| {
        *clock.tick.lock() = ticks * TICK;
        universe.time_per_leaf(&Default::default(), core)
    });
    assert_eq!(times, [4e-6, 4e-6, 1e-6, 1e-6, 1e-6]);
}

/// Under a diagram, whose tiles were tried out at so many nanoseconds a generation.
fn share_for_cells(nanoseconds: f64) -> HashingShare {
    let ant = Pattern::empty(&scripted_universe(TICK).0).with_rule("Langtons-Ant".parse().unwrap());
    let mut share = HashingShare::new(&ant.unwrap());
    let (extent, per_generation) =
        (Extent { leaves: 1, margin: 3, branches: 0 }, Some(nanoseconds * 1e-9));
    share.survey(|_| Some(Survey { extent, per_generation }));
    share
}

#[test]
fn cells_take_over_only_where_their_trial_beat_hashing() {
    let jumps = |mut share| std::iter::from_fn(|| jump(&mut share, PASS / 10, 0)).take(8).count();
    assert_eq!([30.0, 1e6].map(|nanoseconds| jumps(share_for_cells(nanoseconds))), [2, 8]);
}

#[test]
fn cells_that_lose_are_left_after_one_long_turn() {
    let mut share = share_for_cells(30.0);
    while jump(&mut share, PASS / 10, 0).is_some() {}
    share.passed(16, PASS);
    assert!(share.retries_hashing(&far()));
}

#[test]
fn threads_that_repeat_each_other_are_left_out_for_a_while() {
    let threads_after = |repeated, by_helpers| {
        let mut share = share_for(Some(FILL));
        let by_busiest_helper = by_helpers;
        let effort =
            Effort { squares: 1000, repeated, by_helpers, by_busiest_helper, ..Effort::default() };
        share.jumped(Jump::of(&16u8.into()), PASS, JumpCost { effort, collections: 0 });
        [(); 14].map(|()| {
            let threads = share.plan_jump(&far()).unwrap().1.threads;
            jump(&mut share, PASS * 9 / 10, 0);
            threads
        })
    };
    let first_shared = |threads: [usize; 14]| threads.iter().position(|&threads| threads == 2);
    assert_eq!(threads_after(20, 700), [2; 14]);
    // It makes no difference which thread did most.
    for by_helpers in [700, 3000] {
        assert_eq!(first_shared(threads_after(250, by_helpers)), Some(13));
    }
}

#[test]
fn small_groups_get_no_helpers_until_the_run_is_long() {
    let threads_after = |groups, took| {
        let mut share = share_for(None);
        let effort = Effort { squares: 1000, groups, ..Effort::default() };
        share.jumped(Jump::of(&16u8.into()), took, JumpCost { effort, collections: 0 });
        share.plan_jump(&far()).unwrap().1.threads
    };
    let threads = [(50, PASS), (500, PASS), (500, 100 * PASS)];
    assert_eq!(threads.map(|(groups, took)| threads_after(groups, took)), [2, 1, 2]);
}

#[test]
fn a_cost_is_expected_to_grow_only_if_the_leaves_and_the_cost_both_did() {
    let next_200 = |leaves, cost| {
        let mut growth = Growth::default();
        for (leaves, cost) in [(10, 1.0), (leaves, cost)] {
            growth.advanced(100.0);
            growth.surveyed(leaves, Some(cost));
        }
        (growth.mean_over(200.0) * 1000.0).round()
    };
    // The means of t and of its square, from 1 to 2.
    assert_eq!([next_200(20, 2.0), next_200(40, 4.0)], [1500.0, 2333.0]);
    assert_eq!([next_200(40, 1.0), next_200(10, 4.0)], [1000.0; 2]);
}

#[test]
fn hashing_keeps_the_lead_that_forced_tiles_hand_it() {
    let mut universe = scripted_universe(TICK).0;
    universe.method = Some(Method::Tiles);
    let mut share = HashingShare::new(&Pattern::empty(&universe));
    (0..20).for_each(|_| share.passed(16, TICK * 2));
    assert!((0..20).all(|_| jump(&mut share, PASS, 0).is_some()));
}

#[test]
fn a_coarse_clock_and_one_stall_do_not_mislead() {
    let mut times = PassTimes::default();
    (1..=40).for_each(|turn| times.record(1.0, if turn % 10 == 0 { 1e-3 } else { 0.0 }));
    times.record(1.0, 1.0);
    assert_eq!((times.count(), times.latest(None)), (5, Some(1e-4)));
}
