//! Pastes that are made as a pattern runs, against a naive simulation.

use num_bigint::BigUint;

use super::{
    Dice, cells_of,
    naive::{Cells, Naive},
    pattern_of, sized, universe,
};
use crate::{
    engine::{Clip, Control, Error, Mode, Paste, Pattern, Point, Rect, Repeat, Runner, Universe},
    rule::Symmetry,
};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// Of the rectangle that a mode acts on.
const SIDE: i64 = 4;

fn paste(
    universe: &Universe,
    cells: &Cells,
    (x, y): (i64, i64),
    mode: Mode,
    time: u64,
    repeat: Option<Repeat>,
) -> Paste {
    let area = Rect::spanning(Point::default(), Point::new(SIDE - 1, SIDE - 1));
    let clip = Clip { cells: pattern_of(universe, cells), area }.into();
    Paste { clip, offset: Point::new(x, y), mode, time, repeat }
}

fn every(period: u64) -> Option<Repeat> {
    Some(Repeat { period, last: None, delta: [0; 2] })
}

fn make_pastes(cells: &mut Cells, pastes: &[Paste], now: u64) {
    for Paste { clip, offset, mode, time, repeat } in
        pastes.iter().filter(|paste| paste.time <= now)
    {
        let (made, [dx, dy]) = match *repeat {
            None if *time == now => (0, [0; 2]),
            Some(Repeat { period, last, delta })
                if (now - time).is_multiple_of(period) && last.is_none_or(|last| now <= last) =>
            {
                (((now - time) / period) as i64, delta)
            }
            _ => continue,
        };
        let ([left, top], pasted) =
            ([&offset.x, &offset.y].map(|it| i64::try_from(it).unwrap()), cells_of(&clip.cells));
        for (x, y) in (0..SIDE * SIDE).map(|i| (i % SIDE, i / SIDE)) {
            let cell = (left + made * dx + x, top + made * dy + y);
            let case = 2 * u8::from(pasted.contains(&(x, y))) + u8::from(cells.remove(&cell));
            cells.extend((case > 0 && mode.bits() >> (3 - case) & 1 == 1).then_some(cell));
        }
    }
}

#[test]
fn steps_jumps_cones_and_turns_all_make_the_same_pastes() {
    let (universe, life) = (universe(), Naive::life());
    for seed in 0..sized(24, 2) {
        let mut dice = Dice::new(seed);
        let pastes = Vec::from_iter((0..6).map(|_| {
            let cells = (0..9).map(|_| (dice.below(4) as i64, dice.below(4) as i64)).collect();
            let repeat = (dice.below(2) == 0).then(|| Repeat {
                period: 1 + dice.below(12) as u64,
                last: (dice.below(2) == 0).then(|| dice.below(60) as u64),
                delta: [dice.within(1), dice.within(1)],
            });
            let mode = Mode::new(dice.below(16) as u8).unwrap();
            paste(
                &universe,
                &cells,
                (dice.within(12), dice.within(12)),
                mode,
                dice.below(30) as u64,
                repeat,
            )
        }));
        let (mut cells, end) = (dice.cells(3, 10), sized(70, 20));
        let start =
            pattern_of(&universe, &cells).with_pastes(pastes.clone(), &Point::default()).unwrap();
        let mut runner = Runner::new(start.clone());
        for now in 0..=end {
            make_pastes(&mut cells, &pastes, now);
            assert_eq!(cells_of(&runner.pattern().unwrap()), cells, "seed {seed} at {now}");
            if now < end {
                runner.advance(&1u8.into(), &Control::default()).unwrap();
                cells = life.advance(&cells, 1);
            }
        }
        let whole = start.advance(13u8).unwrap().advance(end - 13).unwrap();
        assert_eq!(cells_of(&whole), cells, "seed {seed}");

        let region = Rect::spanning(Point::new(-5, -5), Point::new(8, 3));
        let mut cone = Runner::for_region(start.clone(), region.clone(), &end.into());
        cone.advance(&end.into(), &Control::default()).unwrap();
        assert!(
            cone.pattern().unwrap().has_same_cells(&whole.crop(&region).unwrap()),
            "seed {seed}"
        );

        let moved = |pattern: &Pattern| {
            let turned = pattern
                .translate(&Point::new(3, 70))
                .unwrap()
                .transform(Symmetry::CLOCKWISE)
                .unwrap();
            turned.transform(Symmetry::FLIP_X).unwrap().with_generation(1000u32).unwrap()
        };
        assert!(moved(&start).advance(end).unwrap().has_same_cells(&moved(&whole)), "seed {seed}");
    }
}

#[test]
fn a_leap_over_repeated_pastes_is_the_same_as_making_each() {
    let (universe, glider) = (universe(), Cells::from(GLIDER));
    for rule in
        ["B3/S23", "B3/S23:T64,48", "B3/S23|B36/S23", "B3/S23:P90,0"].into_iter().take(sized(4, 0))
    {
        let pastes = vec![
            paste(&universe, &glider, (0, 0), Mode::OR, 3, every(15)),
            paste(&universe, &[(0, 0), (1, 0), (2, 0)].into(), (22, 19), Mode::COPY, 0, every(5)),
            paste(&universe, &glider, (-20, 6), Mode::OR, 9000, None),
        ];
        let blank = Pattern::empty(&universe).with_rule(rule.parse().unwrap()).unwrap();
        let start = blank.with_pastes(pastes, &Point::default()).unwrap();
        // Steps of under 256 generations never leap.
        let singly = (0..100).fold(start.clone(), |pattern, _| pattern.advance(201u8).unwrap());
        assert!(start.advance(20_100u32).unwrap().has_same_cells(&singly), "{rule}");
    }
}

#[test]
fn a_stream_of_pasted_gliders_reaches_a_trillion_generations() {
    let universe = universe();
    let pastes = vec![paste(&universe, &GLIDER.into(), (0, 0), Mode::OR, 0, every(20))];
    let start = Pattern::empty(&universe).with_pastes(pastes, &Point::default()).unwrap();
    let generations: u64 = sized(1_000_000_000_000, 100);
    let end = start.advance(generations).unwrap();
    assert_eq!(end.population(), BigUint::from(5 * (generations / 20 + 1)));
    assert_eq!(end.bounds().unwrap().width(), (generations / 4 + 3).into());
}

#[test]
fn a_cancelled_run_never_stands_at_a_paste_that_it_has_not_made() {
    let (universe, control) = (universe(), Control::default());
    let pastes = vec![paste(&universe, &GLIDER.into(), (0, 0), Mode::OR, 5, None)];
    let mut runner =
        Runner::new(Pattern::empty(&universe).with_pastes(pastes, &Point::default()).unwrap());
    control.cancel();
    assert_eq!(runner.advance(&9u8.into(), &control), Err(Error::Cancelled));
    assert!(!runner.pattern().unwrap().has_died_out());
    runner.advance(&(9u8 - runner.generation()), &Control::default()).unwrap();
    assert_eq!(runner.population().unwrap(), 5u8.into());
}
