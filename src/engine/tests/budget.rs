//! The smallest budget, many threads and cancellation change no result.

use std::{thread, time::Duration};

use num_bigint::BigUint;

use super::{Dice, cells_of, naive::Naive, pattern_of, sized, universe, universe_with};
use crate::engine::{Control, Error, Point, Runner, Soup, Viewport};

const TINY: usize = 1 << 20;

/// The scripted clock cancels after a seeded number of readings, so also in the middle of a jump.
#[test]
fn cancelling_at_random_moments_loses_nothing() {
    let cells = Dice::new(3).cells(sized(25, 4), sized(120, 40));
    let target = BigUint::from(sized(30_000u32, 400));
    let expected = cells_of(&pattern_of(&universe(), &cells).advance(target.clone()).unwrap());
    for threads in [1, 2, 8] {
        let (mut universe, mut dice) = (universe_with(TINY, threads), Dice::new(threads as u64));
        let clock = universe.script_clock(Duration::from_millis(1));
        let mut runner = Runner::new(pattern_of(&universe, &cells));
        let mut cancellations = 0;
        while *runner.generation() < target {
            let control = Control::default();
            let (shared, mut readings) = (control.clone(), 0..dice.below(8 << (cancellations / 4)));
            *clock.on_reading.lock() = Box::new(move || {
                if readings.next().is_none() {
                    shared.cancel();
                }
            });
            if let Err(error) = runner.advance(&(&target - runner.generation()), &control) {
                assert_eq!(error, Error::Cancelled);
                cancellations += 1;
            }
        }
        assert!(cancellations >= 3, "{cancellations}");
        assert_eq!(cells_of(&runner.pattern().unwrap()), expected, "{threads} threads");
    }
}

#[test]
fn the_account_matches_the_pages_in_use_after_collections() {
    let universe = universe_with(TINY, 2);
    let mut pattern = pattern_of(&universe, &Dice::new(3).cells(sized(25, 2), 120));
    let mut rounds = 0;
    while universe.store.collections() < sized(5, 0) || rounds < 10 {
        rounds += 1;
        pattern = pattern.translate(&Point::new(rounds, 1)).unwrap().advance(16u8).unwrap();
        let pages = universe.store.bytes_of_pages();
        assert!(pages == universe.memory_used() && pages <= TINY, "{pages} in round {rounds}");
    }
}

#[test]
fn a_pattern_can_be_drawn_and_edited_while_others_advance_and_collect() {
    let universe = universe_with(TINY, 2);
    let cells = Dice::new(4).cells(6, 60);
    let (kept, viewport) =
        (pattern_of(&universe, &cells), Viewport::centred_on(&Point::default(), 1, 80, 80));
    let picture = kept.rasterise(&viewport);
    thread::scope(|scope| {
        let runs = [5, 6].map(|seed| {
            let (universe, cells) = (&universe, Dice::new(seed).cells(8, 50));
            scope.spawn(move || {
                let mut pattern = pattern_of(universe, &cells);
                for _ in 0..sized(300, 20) {
                    pattern = pattern.advance(1u8).unwrap();
                }
                assert_eq!(cells_of(&pattern), Naive::life().advance(&cells, sized(300, 20)));
            })
        });
        let mut distance = 0;
        while runs.iter().any(|run| !run.is_finished())
            || universe.store.collections() < sized(3, 0)
        {
            distance += 1;
            let there = kept.translate(&Point::new(distance, distance / 32)).unwrap();
            assert!(
                there
                    .translate(&Point::new(-distance, -(distance / 32)))
                    .unwrap()
                    .has_same_cells(&kept)
            );
            assert_eq!(
                (kept.rasterise(&viewport), there.population()),
                (picture.clone(), cells.len().into())
            );
        }
    });
}

#[test]
fn a_pattern_that_outgrows_the_budget_stops_at_a_good_generation() {
    let soup = Soup { width: 300, height: 300, density: 0.3, seed: 2 };
    let explosive =
        |universe| soup.generate(universe).unwrap().with_rule("B2/S".parse().unwrap()).unwrap();
    let (tiny, roomy) = (universe_with(TINY, 2), universe_with(256 << 20, 2));
    let mut runner = Runner::new(explosive(&tiny));
    assert_eq!(
        runner.advance(&100_000u32.into(), &Control::default()),
        Err(Error::OutOfMemory { budget: TINY })
    );
    let last = runner.pattern().unwrap();
    assert!(last.generation().bits() > 0);
    assert_eq!(
        cells_of(&last),
        cells_of(&explosive(&roomy).advance(last.generation().clone()).unwrap())
    );
}
