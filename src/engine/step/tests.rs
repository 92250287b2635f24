//! Each method of advancing on its own, since a runner chooses among them by the clock.

use super::{
    cone::Cone,
    jump::{Jump, Limits},
    tiles::{Extent, Tiles},
};
use crate::engine::{
    Control, Kernel, Options, Pattern, Point, Rect, Universe,
    tests::{Dice, cells_of, naive::Naive, pattern_of, universe, universe_with},
};

fn jump(pattern: &Pattern, jump: Jump, threads: usize, needed: Option<&Rect>) -> Pattern {
    let limits = Limits { threads, deadline: None, collections: usize::MAX };
    jump.run(pattern, needed, limits, &Control::default()).unwrap()
}

#[test]
fn every_kernel_jumps_and_tiles_as_the_naive_simulator_does() {
    let kernels = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512];
    let universes = kernels.map(|kernel| {
        Universe::with_options(&Options { memory: Some(16 << 20), kernel, threads: None })
    });
    assert!(universes[0].is_ok());
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let (naive, cells) = (Naive::of_kind(seed, &mut dice), dice.cells(3, 50));
        let (few, exponent) =
            (1 + dice.below(15) as u32, 4 + dice.below(if seed % 3 == 0 { 5 } else { 2 }) as u32);
        let expected = naive.advance(&cells, (few + (1 << exponent)) as usize);
        for universe in universes.iter().flatten() {
            let start = pattern_of(universe, &cells).with_rule(naive.rule());
            let jumped =
                jump(&jump(&start, Jump::Few(few), 1, None), Jump::PowerOfTwo(exponent), 2, None);
            assert_eq!(cells_of(&jumped), expected, "seed {seed}");

            let mut tiles = Tiles::new(&start, Extent::of(&start).unwrap()).ok().unwrap();
            for pass in [few].into_iter().chain(vec![16; 1 << (exponent - 4)]) {
                assert!(tiles.pass(pass, 1 + seed as usize % 3).is_ok());
            }
            assert_eq!(
                (tiles.population(), tiles.bounds()),
                (expected.len() as u64, jumped.bounds()),
                "seed {seed}"
            );
            assert!(
                tiles.store(jumped.generation()).unwrap().has_same_cells(&jumped),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn sleeping_tiles_wake_when_the_step_changes_or_something_arrives() {
    let mut dice = Dice::new(9);
    let mut cells = dice.cells(6, 90);
    let start = pattern_of(&universe(), &cells);
    let mut tiles = Tiles::new(&start, Extent::of(&start).unwrap()).ok().unwrap();
    for _ in 0..30 {
        let (generations, passes) = ([1, 2, 3, 16][dice.below(4)], 1 + dice.below(9));
        (0..passes).for_each(|_| assert!(tiles.pass(generations, 1).is_ok()));
        cells = Naive::life().advance(&cells, generations as usize * passes);
        assert_eq!(cells_of(&tiles.store(&0u8.into()).unwrap()), cells);
    }
}

#[test]
fn collecting_in_mid_jump_changes_nothing() {
    let cells = Dice::new(2).cells(120, 250);
    let expected = Naive::life().advance(&cells, 512);
    for threads in [1, 2, 8] {
        let universe = universe_with(1 << 20, threads);
        let jumped = jump(&pattern_of(&universe, &cells), Jump::PowerOfTwo(9), threads, None);
        assert_eq!(cells_of(&jumped), expected, "{threads} threads");
        assert!(universe.store.collections() > 0);
    }
}

#[test]
fn jumps_within_a_cone_leave_out_only_what_cannot_reach_it() {
    let start = pattern_of(&universe(), &Dice::new(5).cells(400, 900));
    let cone = Cone {
        region: Rect::spanning(Point::new(-40, 10), Point::new(35, 90)),
        until: 99u8.into(),
    };
    let mut pattern = start.clone();
    for next in [Jump::Few(3), Jump::PowerOfTwo(6), Jump::PowerOfTwo(5)] {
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
