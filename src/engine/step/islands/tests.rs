//! Islands against the naive simulators and, for long runs, against hashing.

use std::time::Duration;

use num_bigint::BigUint;

use super::{IslandEvolution, IslandSize, Islands, REACH, Stop, Track};
use crate::{
    engine::{
        Control, Error, Pattern, Point, Runner, Universe,
        area::Area,
        step::{
            bounded::BoundedRunner,
            hashing::Hashing,
            legs::LegRunner,
            method::{Evolution, Limits, Outcome, Turn},
            schedule::{Plan, Position, Report, Scheduler},
            tests::{jump, jump_of},
        },
        tests::{
            Dice, cells_of,
            naive::{Cells, Naive},
            naive_states::{FAMILIES, Family, board_of},
            pattern_of, scripted_universe, sized, universe, universe_for_each_kernel,
        },
    },
    format::Document,
    rule::Symmetry,
};

fn islands_of(pattern: &Pattern) -> Option<Islands> {
    Islands::new(pattern, usize::MAX, i64::MAX)
}

/// In small slices, so that a run is taken up again from every kind of work.
fn advance(islands: &mut Islands, target: impl Into<BigUint>) -> Pattern {
    let (target, control) = (target.into(), Control::default());
    let stop = std::iter::repeat_with(|| islands.run(&target, 50, &control).unwrap())
        .find(|&stop| stop != Stop::Paused);
    assert_eq!(stop, Some(Stop::Arrived));
    islands.pattern_at(&target, &control).unwrap()
}

fn hashed(pattern: &Pattern, generations: u64) -> Pattern {
    jump(pattern, jump_of(generations), 1, None)
}

fn named(universe: &Universe, name: &str) -> Pattern {
    Document::from_library(universe, name).unwrap().pattern.placed_at(&Point::default()).unwrap()
}

fn collection(universe: &Universe, objects: &[(&str, i64, i64)]) -> Pattern {
    objects.iter().fold(Pattern::empty(universe), |all, &(name, x, y)| {
        all.union(&named(universe, name).translate(&Point::new(x, y)).unwrap()).unwrap()
    })
}

#[test]
fn two_states_go_as_in_the_naive_simulator_on_every_kernel() {
    let universes = universe_for_each_kernel(128 << 20, None);
    for seed in 0..sized(30, 3) {
        let mut dice = Dice::new(seed);
        let (naive, cells) = (Naive::of_kind(seed, &mut dice), dice.cells(5, 70));
        let (few, more) = (dice.below(9), if seed % 3 == 0 { 200 } else { 30 });
        let soon = naive.advance(&cells, few);
        let later = naive.advance(&soon, more);
        for universe in &universes {
            let start = pattern_of(universe, &cells).with_rule(naive.rule()).unwrap();
            let mut islands = islands_of(&start).unwrap();
            assert_eq!(cells_of(&advance(&mut islands, few)), soon, "seed {seed}");
            assert_eq!(cells_of(&advance(&mut islands, few + more)), later, "seed {seed}");
        }
    }
}

#[test]
fn many_states_go_as_their_definitions_say_on_every_kernel() {
    let universes = universe_for_each_kernel(128 << 20, None);
    for seed in 0..sized(9, 1) * FAMILIES {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let board = family.board(&mut dice, sized(4, 1), 40);
        let expected = family.advance(&board, 29);
        for universe in &universes {
            let mut islands = islands_of(&family.pattern(universe, &board)).unwrap();
            let result = board_of(&advance(&mut islands, 29u8));
            assert_eq!(result, expected, "{}, seed {seed}", family.rule);
        }
    }
}

#[test]
fn under_a_strobing_rule_a_cycle_is_even_from_either_phase() {
    let universe = universe();
    for seed in 0..sized(24, 2) {
        let mut dice = Dice::new(seed);
        let rule = ["B017/S1", "B0123/S01234", "B026/S1", "B01245/S0125"][dice.below(4)];
        let scattered = (0..40).map(|_| (dice.within(14), dice.within(14)));
        let start =
            pattern_of(&universe, &scattered.collect()).with_rule(rule.parse().unwrap()).unwrap();
        let (start, generations) = (start.with_generation(seed % 2).unwrap(), 60 + seed / 2);
        let result = advance(&mut islands_of(&start).unwrap(), seed % 2 + generations);
        assert!(result.has_same_cells(&hashed(&start, generations)), "{rule}, seed {seed}");
    }
}

/// They are close enough for some to touch at once, some to collide later, and some only to pass.
#[test]
fn scattered_objects_meet_or_miss_as_they_do_in_hashing() {
    let universe = universe();
    let objects = ["glider", "lwss", "copperhead", "pentadecathlon", "queen-bee-shuttle", "block"]
        .map(|name| named(&universe, name));
    let mut settled = 0;
    for seed in 0..sized(150, 1) {
        let (mut dice, mut start) = (Dice::new(seed), Pattern::empty(&universe));
        for _ in 0..4 {
            let object = hashed(&objects[dice.below(objects.len())], 1 + dice.below(30) as u64);
            let [swap_axes, flip_x, flip_y] = [(); 3].map(|()| dice.below(2) == 0);
            let place = Point::new(dice.within(45), dice.within(45));
            let placed = object.transform_then_move(Symmetry { swap_axes, flip_x, flip_y }, &place);
            start = start.union(&placed.unwrap()).unwrap();
        }
        let (mut islands, generations) = (islands_of(&start).unwrap(), sized(500, 40) + seed);
        let result = advance(&mut islands, generations);
        assert!(result.has_same_cells(&hashed(&start, generations)), "seed {seed}");
        settled += usize::from(islands.searched.is_empty());
    }
    assert!(settled >= sized(50, 0), "{settled}");
}

#[test]
fn a_glider_meets_a_distant_eater_without_the_generations_between() {
    let universe = universe();
    let distance = 1 << 40;
    let eater = [(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)];
    let eater = Cells::from_iter(eater.map(|(x, y)| (x + distance, y + distance)));
    let mut cells = Cells::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    cells.extend(&eater);
    let mut islands = islands_of(&pattern_of(&universe, &cells)).unwrap();
    assert_eq!(advance(&mut islands, 4 * distance as u64 - 40).population(), 12u8.into());
    assert_eq!(cells_of(&advance(&mut islands, BigUint::from(10u8).pow(30))), eater);
}

#[test]
fn a_collection_is_read_at_a_generation_that_no_machine_word_holds() {
    let universe = universe();
    let still = collection(&universe, &[("pulsar", 0, 0), ("queen-bee-shuttle", 0, 18)]);
    let glider = pattern_of(&universe, &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into());
    let start = still.union(&glider.translate(&Point::new(40, 40)).unwrap()).unwrap();
    let distance = BigUint::from(15u8) << 100u8;
    let result = advance(&mut islands_of(&start).unwrap(), &distance * 4u8);
    let place = Point::new(&distance + 40u8, distance + 40u8);
    assert!(result.has_same_cells(&still.union(&glider.translate(&place).unwrap()).unwrap()));
}

#[test]
fn a_gun_is_given_up_and_a_pattern_of_too_many_leaves_is_not_begun() {
    let gun = named(&universe(), "gosper-glider-gun");
    let mut islands = Islands::new(&gun, 9, 48).unwrap();
    let stop = islands.run(&10_000u32.into(), usize::MAX, &Control::default());
    assert_eq!(stop, Ok(Stop::Outgrown));
    assert!(islands.now < 300 && Islands::new(&gun, 1, 48).is_none());
}

#[test]
fn tracks_meet_at_the_first_generation_at_which_they_are_within_reach() {
    let mut dice = Dice::new(1);
    let mut later_meetings = 0;
    for _ in 0..3000 {
        let [a, b] = [(); 2].map(|()| {
            let (min, period) = ([dice.within(20), dice.within(20)], 1 + dice.below(6) as i64);
            let area = Area { min, end: min.map(|edge| edge + 1 + dice.below(9) as i64) };
            (area, [dice.within(period), dice.within(period)], period)
        });
        // In sixtieths of a cell, of which every period's share is whole.
        let is_past = |(a, a_shift, a_period): (Area, [i64; 2], i64), other, time: i64| {
            let (b, b_shift, b_period): (Area, [i64; 2], i64) = other;
            (0..2).any(|axis| {
                60 * a.min[axis] + 60 * a_shift[axis] * time / a_period
                    > 60 * (b.end[axis] - 1 + REACH) + 60 * b_shift[axis] * time / b_period
            })
        };
        let expected = (7..2000).find(|time| !is_past(a, b, time - 5) && !is_past(b, a, time - 5));
        let [a, b] = [a, b].map(|(area, shift, period)| Track::new(area, 5, shift, period as u64));
        assert_eq!(a.meeting(&b, 7), expected.map(i128::from), "{a:?} {b:?}");
        later_meetings += usize::from(expected > Some(7));
    }
    assert!(later_meetings > 100, "{later_meetings}");
}

fn oscillators(universe: &Universe) -> Pattern {
    collection(universe, &[("pulsar", 0, 0), ("fumarole", 17, 0), ("pentadecathlon", 0, 24)])
}

#[test]
fn a_runner_takes_the_islands_cells_step_after_step() {
    let (universe, clock) = scripted_universe(Duration::from_millis(1));
    let start = oscillators(&universe);
    let (mut runner, mut phase) = (Runner::new(start.clone()), 0);
    for _ in 0..sized(20, 2) {
        // Hashing would need hundreds of jumps to get so far, with a look at the clock for each.
        let before = universe.clock.now();
        runner.advance(&((BigUint::from(15u8) << 1000u32) + 7u8), &Control::default()).unwrap();
        assert!(universe.clock.since(before) < 200 * *clock.tick.lock());
        phase = (phase + 7) % 15;
        let expected = Naive::life().advance(&cells_of(&start), phase);
        assert_eq!(cells_of(&runner.pattern().unwrap()), expected);
    }
}

#[test]
fn a_region_and_a_history_rule_are_run_as_islands_too() {
    let (universe, clock) = scripted_universe(Duration::from_millis(1));
    let (start, generations) = (oscillators(&universe), (BigUint::from(15u8) << 1000u32) + 7u8);
    let run = |mut runner: Runner| {
        let before = universe.clock.now();
        runner.advance(&generations, &Control::default()).unwrap();
        assert!(universe.clock.since(before) < 200 * *clock.tick.lock());
        runner.pattern().unwrap()
    };
    let region = Area { min: [3, 3], end: [20, 26] }.rect();
    let part = run(Runner::for_region(start.clone(), region.clone(), &generations));
    assert!(part.has_same_cells(&hashed(&start, 7).crop(&region).unwrap()));
    for rule in ["LifeHistory", "LifeSuper"] {
        let marked = start.with_rule(rule.parse().unwrap()).unwrap();
        assert!(run(Runner::new(marked.clone())).has_same_cells(&hashed(&marked, 22)), "{rule}");
    }
}

#[test]
fn a_bounded_grid_needs_no_more_legs_once_its_islands_are_known_to_stay_inside() {
    let (universe, _clock) = scripted_universe(Duration::from_millis(1));
    let glider = named(&universe, "glider").translate(&Point::new(-60, 60)).unwrap();
    let confined = oscillators(&universe);
    for grid in ["Life:P600", "Life:T600"] {
        for (cells, stays) in [(confined.clone(), true), (confined.union(&glider).unwrap(), false)]
        {
            let start = cells.with_rule(grid.parse().unwrap()).unwrap();
            let mut runner =
                BoundedRunner::new(start.clone(), start.rule().bounded_grid().unwrap());
            let is_endless = (0..6).any(|_| {
                let pattern = runner.pattern().unwrap();
                let Some(length) = runner.start_leg(pattern).unwrap() else { return true };
                runner.advance_to(&(runner.generation() + length), &Control::default()).unwrap();
                false
            });
            assert_eq!(is_endless, stays, "{grid}");
        }
    }
}

#[test]
fn islands_that_outgrow_their_limit_keep_the_generations_that_they_have_skipped() {
    let universe = universe();
    let (distance, control) = (1 << 30, Control::default());
    let glider = pattern_of(&universe, &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into());
    let outgrown = (-4..=4).take(sized(9, 0)).filter(|offset| {
        let block = collection(&universe, &[("block", distance + offset, distance)]);
        let start = glider.union(&block).unwrap();
        let size = IslandSize { most_leaves: 9, max_growth: 20 };
        let mut scout = IslandEvolution::new(&start, size).unwrap();
        let turn = Turn { generations: (1u64 << 40).into(), limits: Limits::ONE_THREAD };
        let is_outgrown = !scout.advance(&turn, None, &control).unwrap().can_go_on();
        let reached = u64::try_from(scout.generation()).unwrap();
        assert!(reached > 4 * distance as u64 - 40);
        assert!(scout.pattern(&control).unwrap().has_same_cells(&hashed(&start, reached)));
        is_outgrown
    });
    assert!(outgrown.count() >= sized(1, 0));
}

#[test]
fn a_runner_that_is_cancelled_at_any_point_goes_on_rightly() {
    for readings in (1..sized(90, 9)).step_by(2) {
        let (universe, clock) = scripted_universe(Duration::from_millis(1));
        let (start, control) = (oscillators(&universe), Control::default());
        let (mut runner, canceller, mut left) =
            (Runner::new(start.clone()), control.clone(), readings);
        *clock.on_reading.lock() = Box::new(move || {
            left -= 1;
            (left == 0).then(|| canceller.cancel());
        });
        let outcome = runner.advance(&1_000_000u32.into(), &control);
        assert!(matches!(outcome, Ok(()) | Err(Error::Cancelled)));
        runner.advance(&100u8.into(), &Control::default()).unwrap();
        let phase = usize::try_from(runner.generation() % 15u8).unwrap();
        let expected = Naive::life().advance(&cells_of(&start), phase);
        assert_eq!(cells_of(&runner.pattern().unwrap()), expected, "{readings}");
    }
}

#[test]
fn islands_that_have_passed_the_target_are_given_up() {
    let (universe, _clock) = scripted_universe(Duration::ZERO);
    let start = named(&universe, "r-pentomino");
    let size = IslandSize { most_leaves: 9, max_growth: 99 };
    let (mut scout, control) = (IslandEvolution::new(&start, size).unwrap(), Control::default());
    let turn = Turn { generations: 130u8.into(), limits: Limits::ONE_THREAD };
    scout.advance(&turn, None, &control).unwrap();
    assert!(scout.pattern(&control).unwrap().has_same_cells(&hashed(&start, 130)));

    let (mut scheduler, lead) = (Scheduler::new(&start), Hashing(start));
    let outcome = Outcome::Jumped(Default::default());
    let report = Report { outcome, took: Duration::from_secs(1), collections: 0 };
    scheduler.lead_advanced(&turn, report, &turn.generations);
    let mut plan = |target: u8| {
        let (scout, target) = (Some(&scout as &dyn Evolution), &target.into());
        scheduler.plan(&Position { lead: &lead, scout, target }, |_| None)
    };
    assert!(matches!((plan(140), plan(120)), (Plan::Scout(_), Plan::DropScout)));
}
