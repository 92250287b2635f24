//! Everything that works with two states, with many.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{
    Dice,
    naive_states::{Board, FAMILIES, Family, board_of},
    sized, universe, universe_with,
};
use crate::{
    engine::{Control, Error, Ink, Method, Pattern, Point, Rect, Runner, Soup, Viewport},
    rule::{Rule, Symmetry},
};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn rect(x: i64, y: i64, reach: u8) -> Rect {
    Rect::spanning(Point::new(x, y), Point::new(x, y)).grown(&reach.into())
}

fn within(board: &Board, rect: &Rect) -> Board {
    board
        .iter()
        .filter(|((x, y), _)| rect.contains(&Point::new(*x, *y)))
        .map(|(cell, state)| (*cell, *state))
        .collect()
}

#[test]
fn edits_and_measures_keep_every_state() {
    let universe = universe();
    for seed in 0..sized(2 * FAMILIES, 3) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let [a, b] = [(); 2].map(|()| family.board(&mut dice, sized(4, 1), 40));
        let [first, second] = [&a, &b].map(|board| family.pattern(&universe, board));
        assert!(a.iter().all(|(&(x, y), &state)| first.state(&Point::new(x, y)) == state));

        let (dx, dy, part) =
            (dice.within(99), dice.within(99), rect(dice.within(20), dice.within(20), 25));
        let turned =
            first.transform(Symmetry::CLOCKWISE).unwrap().translate(&Point::new(dx, dy)).unwrap();
        assert_eq!(
            board_of(&turned),
            a.iter().map(|(&(x, y), &state)| ((dx - y, dy + x), state)).collect()
        );
        assert_eq!(board_of(&first.crop(&part).unwrap()), within(&a, &part));
        assert_eq!(
            board_of(&first.union(&second).unwrap()),
            a.clone().into_iter().chain(b.clone()).collect()
        );
        let rest = a.clone().into_iter().filter(|(cell, _)| !b.contains_key(cell));
        assert_eq!(board_of(&first.difference(&second).unwrap()), rest.collect());

        let mut counts = BTreeMap::<u8, BigUint>::new();
        a.values().for_each(|&state| *counts.entry(state).or_default() += 1u8);
        assert_eq!(first.state_counts(), counts);
        let is_live = |state: u8| match seed % FAMILIES {
            1 | 2 => state % 2 == 1,
            3 => state == 1,
            _ => true,
        };
        let live =
            Pattern::from_cells(&universe, a.keys().copied().filter(|cell| is_live(a[cell])))
                .unwrap();
        assert_eq!((first.population(), first.bounds()), (live.population(), live.bounds()));
        assert!(first.with_rule(Rule::default()).unwrap().has_same_cells(&live));
        for shift in [0, 2, 5, 7] {
            let viewport = Viewport::centred_on(&Point::default(), shift, 128, 128);
            assert_eq!(first.rasterise(&viewport), live.rasterise(&viewport));
        }
    }
}

#[test]
fn a_light_cone_is_a_crop_of_the_whole() {
    let universe = universe();
    for seed in 0..sized(FAMILIES, 1) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let (board, region) = (family.board(&mut dice, sized(12, 2), 70), rect(5, -9, 20));
        let mut runner =
            Runner::for_region(family.pattern(&universe, &board), region.clone(), &21u8.into());
        runner.advance(&21u8.into(), &Control::default()).unwrap();
        assert_eq!(
            board_of(&runner.pattern().unwrap()),
            within(&family.advance(&board, 21), &region)
        );
    }
}

/// The same cells run under each rule in one universe, so a shared result would be a wrong one.
#[test]
fn two_rules_never_share_a_result() {
    let names = [
        "Life",
        "23/3/3",
        "23/3/4",
        "LifeHistory",
        "LifeSuper",
        "LifeInvestigator",
        "B/S01234VHistory",
        "B/S012345678History",
        "WireWorld",
        "Langtons-Ant",
        "JvN29",
        "Nobili32",
        "Hutton32",
    ];
    let tables = (0..4).map(|seed| Family::of_kind(5 + seed % 2, &mut Dice::new(seed)).rule);
    let rules = Vec::from_iter(names.map(rule).into_iter().chain(tables));
    let start = Family::of_kind(4, &mut Dice::new(0));
    let (mut board, shared) = (start.board(&mut Dice::new(1), sized(5, 1), 20), universe());
    board.values_mut().for_each(|state| *state = 1 + *state % 2);
    for (i, rule) in rules.iter().enumerate() {
        assert_eq!(rules.iter().position(|other| other == rule), Some(i), "{rule}");
        let run = |universe| {
            board_of(
                &start
                    .pattern(universe, &board)
                    .with_rule(rule.clone())
                    .unwrap()
                    .advance(sized(48u8, 16))
                    .unwrap(),
            )
        };
        assert_eq!(run(&shared), run(&universe()), "{rule}");
    }
}

#[test]
fn a_small_budget_gives_the_same_states() {
    for name in ["345/2/4", "LifeHistory"].into_iter().take(sized(2, 0)) {
        let run = |memory| {
            let (universe, soup) =
                (universe_with(memory, 2), Soup { width: 90, height: 90, density: 0.4, seed: 1 });
            let start = soup.generate(&universe).unwrap().with_rule(rule(name)).unwrap();
            let end = (0..150).fold(start, |pattern, _| pattern.advance(3u8).unwrap());
            (board_of(&end), universe.store.collections())
        };
        let (tight, roomy) = (run(1 << 20), run(256 << 20));
        assert!(tight.0 == roomy.0 && tight.1 > 0, "{name}");
    }
}

/// With no room, with room that is outgrown, and with plenty. Collections give the ids of leaves
/// that have been taken apart to other cells.
#[test]
fn remembering_small_squares_changes_no_state() {
    for seed in [5, 6, 13].into_iter().take(sized(3, 0)) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let board = family.board(&mut dice, 4, 40);
        let expected = family.advance(&board, 96);
        for memory in [8 << 20, 25 << 20, 256 << 20] {
            let universe = universe_with(memory, 1);
            let end = (0..6).fold(family.pattern(&universe, &board), |pattern, _| {
                universe.store.collect_now();
                pattern.advance(16u8).unwrap()
            });
            assert_eq!(board_of(&end), expected, "seed {seed} in {memory} bytes");
        }
    }
}

/// Only a jump of over 16 generations gives a diagram's cache squares above the base case.
#[test]
fn remembering_larger_squares_changes_no_state() {
    let generations = sized(128u8, 64);
    for seed in [5, 6, 13].into_iter().take(sized(3, 1)) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let board = family.board(&mut dice, sized(4, 1), sized(40, 1));
        let run = |memory, threads, step| {
            let mut universe = universe_with(memory, threads);
            universe.method = Some(Method::Hashing);
            let start = family.pattern(&universe, &board);
            let end = (0..generations / step).try_fold(start, |pattern, _| pattern.advance(step));
            board_of(&end.unwrap())
        };
        let expected = run(256 << 20, 1, 16);
        let cases = [(256 << 20, 1), (256 << 20, 2), (25 << 20, 1)];
        for (memory, threads) in cases.into_iter().take(sized(3, 1)) {
            let is_right = run(memory, threads, generations) == expected;
            assert!(is_right, "seed {seed} in {memory} bytes on {threads} threads");
        }
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_or_converted() {
    let (origin, empty) = (Point::default(), Pattern::empty(&universe()));
    assert_eq!(empty.set_state(&origin, 2).err(), Some(Error::NoSuchState { state: 2, states: 2 }));
    let label = empty.with_rule(rule("LifeSuper")).unwrap().set_state(&origin, 14).unwrap();
    assert!(label.is_empty() && !label.is_blank());
    let states = ["Life", "LifeHistory", "WireWorld", "JvN29"]
        .map(|name| label.with_rule(rule(name)).unwrap().state(&origin));
    assert_eq!(states, [0, 0, 3, 14]);
}

#[test]
fn a_change_of_rule_that_finds_no_memory_fails_and_can_be_tried_again() {
    let (universe, side) = (universe_with(1 << 20, 1), sized(800, 0));
    let soup =
        Soup { width: side, height: side, density: 0.4, seed: 1 }.generate(&universe).unwrap();
    let wires = soup.with_rule(rule("WireWorld")).unwrap().renumbered(|_| 2).unwrap();
    let mixed = wires.union(&soup.translate(&Point::new(1, 0)).unwrap()).unwrap();
    drop((soup, wires));
    let hog: Vec<_> =
        std::iter::from_fn(|| universe.reserve(4096).ok()).take(sized(usize::MAX, 0)).collect();
    let is_refused = matches!(mixed.with_rule(Rule::default()), Err(Error::OutOfMemory { .. }));
    assert_eq!(is_refused, side > 0);
    drop(hog);
    let flat = mixed.with_rule(Rule::default()).unwrap();
    let expected = board_of(&mixed).into_keys().map(|cell| (cell, 1));
    assert_eq!(board_of(&flat), expected.collect());
}

#[test]
fn far_out_a_pixel_blends_its_states_by_their_weights() {
    let wire = Pattern::empty(&universe()).with_rule(rule("WireWorld")).unwrap();
    let cells = wire.fill_with(&Rect::spanning(Point::new(0, 1), Point::new(2, 1)), 3).unwrap();
    let cells = cells.set_state(&Point::new(3, 1), 1).unwrap();
    let inks = [([0; 3], 1), ([200, 0, 0], 3), ([0; 3], 1), ([0, 0, 100], 1)]
        .map(|(rgb, weight)| Ink { rgb, weight });
    for (shift, colour) in [(0, [0, 0, 100]), (2, [100, 0, 50]), (9, [100, 0, 50])] {
        assert_eq!(
            cells.rasterise_states(&Viewport::centred_on(&Point::new(0, 1), shift, 1, 1), &inks).1,
            [colour]
        );
    }
}
