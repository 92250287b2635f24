//! Each method of advancing on its own, and the changes between them under a scripted clock.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    cone::Cone,
    jump::Jump,
    method::{Limits, Method},
    tiles::tests::in_each_layout,
};
use crate::engine::{
    Control, Pattern, Point, Rect, Runner,
    tests::{
        Dice, cells_of,
        naive::Naive,
        naive_states::{FAMILIES, Family, board_of},
        pattern_of, scripted_universe, sized, universe, universe_for_each_kernel, universe_with,
    },
};

pub(super) fn jump_of(generations: u64) -> Jump {
    Jump::of(&generations.into())
}

pub(super) fn jump(
    pattern: &Pattern,
    jump: Jump,
    threads: usize,
    needed: Option<&Rect>,
) -> Pattern {
    let limits = Limits { threads, deadline: None, collections: usize::MAX };
    jump.run(pattern, needed, limits, &Control::default()).unwrap().0
}

#[test]
fn every_kernel_jumps_and_tiles_as_the_naive_simulator_does() {
    let universes = universe_for_each_kernel(16 << 20, None);
    for seed in 0..sized(24, 9) {
        let mut dice = Dice::new(seed);
        let (naive, cells) = (Naive::of_kind(seed, &mut dice), dice.cells(3, 50));
        let (few, exponent) = (
            1 + dice.below(15) as u32,
            4 + dice.below(if seed % 3 == 0 { sized(5, 3) } else { sized(2, 1) }) as u32,
        );
        let expected = naive.advance(&cells, (few + (1 << exponent)) as usize);
        for universe in &universes {
            let start = pattern_of(universe, &cells).with_rule(naive.rule()).unwrap();
            let jumped =
                jump(&jump(&start, jump_of(few.into()), 1, None), jump_of(1 << exponent), 2, None);
            assert_eq!(cells_of(&jumped), expected, "seed {seed}");

            for mut tiles in in_each_layout(&start) {
                for generations in [few, 1 << exponent] {
                    assert_eq!(tiles.advance(generations, 1 + seed as usize % 3), generations);
                    assert_eq!(
                        tiles.bounds(),
                        Some(tiles.store(&start).unwrap().bounds()),
                        "seed {seed}"
                    );
                }
                assert_eq!(tiles.population(), Some(expected.len() as u64), "seed {seed}");
                assert!(tiles.store(&jumped).unwrap().has_same_cells(&jumped), "seed {seed}");
            }
        }
    }
}

#[test]
fn every_family_jumps_and_tiles_as_its_definition_says_on_every_kernel() {
    // Enough for each thread to remember small squares.
    let universes = universe_for_each_kernel(128 << 20, std::num::NonZero::new(2));
    for seed in 0..sized(9, 1) * FAMILIES {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let (board, few) = (family.board(&mut dice, sized(3, 1), 40), 1 + dice.below(15) as u32);
        let (soon, later) = (family.advance(&board, few as usize), sized(32, 16));
        let expected = family.advance(&soon, later);
        for universe in &universes {
            let start = family.pattern(universe, &board);
            let stepped = jump(&start, jump_of(few.into()), 1, None);
            assert_eq!(board_of(&stepped), soon, "{}, seed {seed}", family.rule);
            let jumped = jump(&stepped, jump_of(later as u64), 2, None);
            assert_eq!(board_of(&jumped), expected, "{}, seed {seed}", family.rule);

            for mut tiles in in_each_layout(&start) {
                for (generations, cells) in [(few, &stepped), (later as u32, &jumped)] {
                    assert_eq!(tiles.advance(generations, 2), generations);
                    assert!(tiles.store(cells).unwrap().has_same_cells(cells), "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn one_jump_takes_any_number_of_generations() {
    let universe = universe();
    for seed in 0..sized(40, 3) {
        let mut dice = Dice::new(seed);
        let (naive, cells) = (Naive::of_kind(seed, &mut dice), dice.cells(2, 24));
        let generations = 17 + dice.below(sized(140, 30));
        let start = pattern_of(&universe, &cells).with_rule(naive.rule()).unwrap();
        let jumped = jump(&start, jump_of(generations as u64), 1 + seed as usize % 2, None);
        assert_eq!(cells_of(&jumped), naive.advance(&cells, generations), "seed {seed}");
    }
}

#[test]
fn a_long_count_is_taken_from_its_low_bits_up() {
    let first = |count: &BigUint, exponent| Jump::towards(count, exponent).generations();
    let wide = (BigUint::from(1u8) << 100u8) - 2u8;
    assert_eq!(first(&wide, 90), (BigUint::from(1u8) << 64u8) - 2u8);
    assert_eq!(
        [4, 6, 20].map(|exponent| first(&1000u32.into(), exponent)),
        [8u32, 40, 1000].map(Into::into)
    );
    assert_eq!(first(&4096u32.into(), 5), 32u8.into());
}

#[test]
fn collecting_in_mid_jump_changes_nothing() {
    let cells = Dice::new(2).cells(sized(120, 6), 250);
    let exponent = sized(9, 6);
    let expected = Naive::life().advance(&cells, 1 << exponent);
    for threads in [1, 2, 8] {
        let universe = universe_with(1 << 20, threads);
        let jumped = jump(&pattern_of(&universe, &cells), jump_of(1 << exponent), threads, None);
        assert_eq!(cells_of(&jumped), expected, "{threads} threads");
        assert!(universe.store.collections() >= sized(1, 0));
    }
}

#[test]
fn jumps_within_a_cone_leave_out_only_what_cannot_reach_it() {
    let start = pattern_of(&universe(), &Dice::new(5).cells(sized(400, 100), 900));
    let cone = Cone {
        speed: 1,
        region: Rect::spanning(Point::new(-40, 10), Point::new(35, 90)),
        until: 99u8.into(),
    };
    let mut pattern = start.clone();
    for next in [3, 72, 24].map(jump_of) {
        pattern = jump(
            &pattern,
            next,
            2,
            Some(&cone.needed_at(&(pattern.generation() + next.generations()))),
        );
    }
    let whole = start.advance(99u8).unwrap();
    assert!(pattern.crop(&cone.region).unwrap().has_same_cells(&whole.crop(&cone.region).unwrap()));
    assert!(pattern.population() * 10u8 < whole.population());
}

#[test]
fn a_runner_leaves_slow_hashing_for_tiles_and_comes_back_with_the_right_cells() {
    let (mut universe, clock) = scripted_universe(Duration::from_micros(4));
    universe.refuse_threads();
    let mut cells = Dice::new(6).cells(5, 40);
    let mut runner = Runner::new(pattern_of(&universe, &cells));
    pattern_of(&universe, &cells).advance(1u8).unwrap();
    // That timed the kernel. From here on all takes far longer than the kernel's timing promised.
    *clock.tick.lock() = Duration::from_millis(1);
    let mut methods = Vec::new();
    for _ in 0..100 {
        runner.advance(&16u8.into(), &Control::default()).unwrap();
        methods.push(runner.method() == Some(Method::Tiles));
        cells = Naive::life().advance(&cells, 16);
        assert_eq!(runner.population(), Ok(cells.len().into()));
    }
    methods.dedup();
    assert!(methods.windows(3).any(|changes| changes == [false, true, false]), "{methods:?}");
    assert_eq!(cells_of(&runner.pattern().unwrap()), cells);
}

#[test]
fn a_forced_method_is_used_until_it_hands_over_and_gives_the_same_cells() {
    for method in [Method::Hashing, Method::Tiles, Method::Islands] {
        let (mut universe, clock) = scripted_universe(Duration::from_micros(1));
        universe.method = Some(method);
        let cells = Dice::new(6).cells(3, 20);
        let mut runner = Runner::new(pattern_of(&universe, &cells));
        runner.advance(&150u8.into(), &Control::default()).unwrap();
        assert_eq!(runner.method(), Some(method));
        assert_eq!(cells_of(&runner.pattern().unwrap()), Naive::life().advance(&cells, 150));

        // A glider goes a cell diagonally in four generations.
        let glider = pattern_of(&universe, &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into());
        let cells: u64 = sized(1 << 40, 4);
        let far = glider.advance(4 * cells).unwrap();
        assert!(far.has_same_cells(&glider.translate(&Point::new(cells, cells)).unwrap()));

        *clock.tick.lock() = Duration::from_millis(600);
        (0..2).for_each(|_| runner.advance(&16u8.into(), &Control::default()).unwrap());
        assert_eq!(runner.method(), Some(Method::Hashing));
    }
}

#[test]
fn every_method_runs_every_family_within_a_cone_and_on_a_torus() {
    let region = Rect::spanning(Point::new(0, 0), Point::new(15, 15));
    for seed in 0..sized(3, 1) * FAMILIES {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let board = family.board(&mut dice, 2, 30);
        let expected = family.advance(&board, 21);
        let on_torus = [Method::Hashing, Method::Tiles, Method::Islands].map(|method| {
            let mut universe = universe();
            universe.method = Some(method);
            let start = family.pattern(&universe, &board);
            assert_eq!(board_of(&start.advance(21u8).unwrap()), expected, "{method:?} {seed}");

            let mut runner = Runner::for_region(start.clone(), region.clone(), &21u8.into());
            runner.advance(&21u8.into(), &Control::default()).unwrap();
            let mut within = expected.clone();
            within.retain(|&(x, y), _| region.contains(&Point::new(x, y)));
            assert_eq!(board_of(&runner.pattern().unwrap()), within, "{method:?} {seed}");

            let torus = start
                .crop(&region)
                .unwrap()
                .with_rule(start.rule().on_grid_of(&"Life:T40,40".parse().unwrap()))
                .unwrap();
            board_of(&torus.advance(70u8).unwrap())
        });
        assert!(on_torus.iter().all(|board| *board == on_torus[0]), "seed {seed}");
    }
}
