//! Advancing, by whatever mix of methods the runner chooses.

use num_bigint::BigUint;

use super::{Dice, cells_of, naive::Naive, pattern_of, sized, universe};
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, Runner},
    format::Document,
};

#[test]
fn random_splits_and_edits_match_the_naive_simulator() {
    let universe = universe();
    for seed in 0..sized(18, 9) {
        let mut dice = Dice::new(seed);
        let naive = Naive::of_kind(seed, &mut dice);
        let mut cells = dice.cells(3, 60);
        let mut pattern = pattern_of(&universe, &cells).with_rule(naive.rule()).unwrap();
        for _ in 0..3 {
            let mut runner = Runner::new(pattern);
            for _ in 0..3 {
                let step = dice.below(if naive.rule().is_life() { 70 } else { 7 });
                runner.advance(&step.into(), &Control::default()).unwrap();
                cells = naive.advance(&cells, step);
                assert_eq!(runner.population(), Ok(cells.len().into()), "seed {seed}");
                assert_eq!(
                    runner.bounds(),
                    Ok(pattern_of(&universe, &cells).bounds()),
                    "seed {seed}"
                );
            }
            let (cell, alive) = ((dice.within(60), dice.within(60)), dice.below(2) == 0);
            pattern =
                runner.pattern().unwrap().set_cell(&Point::new(cell.0, cell.1), alive).unwrap();
            _ = if alive { cells.insert(cell) } else { cells.remove(&cell) };
            assert_eq!(cells_of(&pattern), cells, "seed {seed}");
        }
    }
}

#[test]
fn a_region_equals_the_crop_of_the_full_run() {
    let universe = universe();
    for seed in 0..sized(40, 8) {
        let mut dice = Dice::new(seed);
        let pattern = pattern_of(&universe, &dice.cells(sized(30, 10), 150));
        let region = Rect::spanning(
            Point::new(dice.within(90), dice.within(90)),
            Point::new(dice.within(90), dice.within(90)),
        );
        let steps = [dice.below(40), dice.below(1 << (seed % 13))];
        let mut runner =
            Runner::for_region(pattern.clone(), region.clone(), &(steps[0] + steps[1]).into());
        for step in steps {
            runner.advance(&step.into(), &Control::default()).unwrap();
            let whole = pattern.advance(runner.generation().clone()).unwrap();
            assert!(
                runner.pattern().unwrap().has_same_cells(&whole.crop(&region).unwrap()),
                "seed {seed}"
            );
        }
        assert_eq!(runner.advance(&1u8.into(), &Control::default()), Err(Error::TooLong));
    }
}

#[test]
fn a_glider_is_exact_at_the_last_generation_and_stops_there() {
    let glider = Document::from_library(&universe(), "glider").unwrap().pattern;
    let generations = BigUint::from(1u8) << sized(1200u32, 8);
    let glider = glider.with_generation((BigUint::from(1u8) << 1200u32) - &generations).unwrap();
    let last = glider.advance(generations.clone()).unwrap();
    let distance = generations / 4u8;
    assert!(
        last.has_same_cells(&glider.translate(&Point::new(distance.clone(), distance)).unwrap())
    );
    assert_eq!(last.advance(1u8).unwrap_err(), Error::TooLong);
}

#[test]
fn the_gun_has_its_published_populations_far_ahead() {
    let gun = Document::from_library(&universe(), "gun").unwrap().pattern;
    let (generations, population) = sized((10u64.pow(12), 166_666_666_713u64), (100, 63));
    assert_eq!(gun.advance(generations).unwrap().population(), population.into());
    // Five cells every 30 generations. So many different jumps also use up the memo's tags.
    let periods = (BigUint::from(1u8) << sized(300u32, 4)) - 1u8;
    assert_eq!(gun.advance(&periods * 30u8).unwrap().population(), periods * 5u8 + 36u8);
}

#[test]
fn no_result_serves_another_rule() {
    let (universe, cells) = (universe(), Dice::new(1).cells(4, 30));
    for naive in [Naive::life(), Naive::totalistic(&[3, 6], &[2, 3]), Naive::life()] {
        let pattern = pattern_of(&universe, &cells).with_rule(naive.rule()).unwrap();
        assert_eq!(cells_of(&pattern.advance(64u8).unwrap()), naive.advance(&cells, 64));
    }
}

#[test]
fn an_empty_board_advances_at_once() {
    let later = Pattern::empty(&universe()).advance(u128::MAX).unwrap();
    assert_eq!((later.generation(), later.bounds()), (&u128::MAX.into(), None));
}
