//! Isotropic hexagonal, tripod, triangular, Margolus and alternating rules.

use super::{
    Dice,
    grids::{assert_follows, pattern_of},
    kernels,
    naive_states::{Board, Family, board_of},
    naive_viewer::{Definition, KINDS},
    sized, universe,
};
use crate::{
    engine::{Control, Method, Options, Pattern, Point, Rect, Runner, Universe},
    format::{Document, Format, LoadOptions},
    rule::Rule,
};

fn placed(universe: &Universe, rule: &str, board: &Board) -> Pattern {
    Family { rule: rule.parse().unwrap(), next: Box::new(|_| 0) }.pattern(universe, board)
}

fn advanced(definition: &Definition, board: &Board, generations: std::ops::Range<usize>) -> Board {
    generations.fold(board.clone(), |board, now| definition.step(&board, now, None))
}

#[test]
fn every_kernel_and_method_follows_each_definition() {
    let methods = [Method::Hashing, Method::Tiles, Method::Islands].map(Some);
    let options = kernels().into_iter().flat_map(|kernel| {
        methods.map(|method| Options { method, kernel, memory: Some(32 << 20), threads: None })
    });
    let universes =
        Vec::from_iter(options.map(|options| Universe::with_options(&options).unwrap()));
    for seed in 0..sized(4, 1) * KINDS {
        let mut dice = Dice::new(seed);
        let definition = Definition::of_kind(seed, &mut dice);
        let (board, few) = (definition.board(&mut dice, sized(2, 1), 30), 1 + dice.below(15));
        let more = sized(21, 4) + dice.below(8);
        let expected = advanced(&definition, &board, 0..few + more);
        for universe in &universes[..sized(universes.len(), 2)] {
            let soon = placed(universe, &definition.spelling, &board).advance(few).unwrap();
            assert!(board_of(&soon.advance(more).unwrap()) == expected, "{}", definition.spelling);
        }
    }
}

#[test]
fn each_runs_on_a_torus_and_a_plane() {
    for seed in 0..sized(6 * KINDS, 3) {
        let mut dice = Dice::new(seed);
        let definition = Definition::of_kind(seed, &mut dice);
        let (side, is_torus) = (
            2 * (2 + dice.below(if seed < KINDS { 24 } else { 9 }) as i64),
            (seed / KINDS).is_multiple_of(2),
        );
        let mut board = definition.board(&mut dice, 6, side / 2);
        board.retain(|(x, y), _| [x, y].iter().all(|line| (-side / 2..side / 2).contains(line)));
        let rule = format!("{}:{}{side}", definition.spelling, if is_torus { 'T' } else { 'P' });
        let start = pattern_of(&rule.parse().unwrap(), &board);
        assert_follows(&start, sized(&[1, 2, 17, 70], &[1, 4]), |board, now| {
            definition.step(board, now, Some((side, is_torus)))
        });
    }
}

#[test]
fn a_light_cone_is_a_crop_of_the_whole() {
    let region = Rect::spanning(Point::new(-9, 3), Point::new(12, 20));
    for seed in 0..sized(2 * KINDS, 3) {
        let mut dice = Dice::new(seed);
        let definition = Definition::of_kind(seed, &mut dice);
        let start = placed(
            &universe(),
            &definition.spelling,
            &definition.board(&mut dice, sized(40, 2), 120),
        );
        let generations = sized(70u8, 9);
        let mut runner = Runner::for_region(start.clone(), region.clone(), &generations.into());
        runner.advance(&generations.into(), &Control::default()).unwrap();
        let whole = start.advance(generations).unwrap();
        assert!(
            runner.pattern().unwrap().has_same_cells(&whole.crop(&region).unwrap()),
            "{}",
            definition.spelling
        );
    }
}

/// The same cells run in one universe, so a shared result would be a wrong one.
#[test]
fn two_phases_or_rules_never_share_a_result() {
    let names = [
        "B3/S23",
        "B36/S125",
        "B3/S23|B36/S125",
        "B36/S125|B3/S23",
        "B3/S23L",
        "B3/S23LI",
        "B3/S23LO",
        "B03/S23L",
        "23/3/3L",
        "B2o/S23H",
        "B2m/S23H",
        "B2/S23HT",
        "BBM",
        "HPP_Gas",
        "BBM|HPP_Gas",
        "HPP_Gas|BBM",
        "Critters",
        "B3/S23|B36/S125History",
        "23/3/3|23/36/3",
    ];
    let board = Dice::new(3).cells(sized(4, 1), 20).into_iter().map(|cell| (cell, 1)).collect();
    let (shared, mut results) = (universe(), Vec::new());
    for (name, generation) in names.into_iter().flat_map(|name| [(name, 0u8), (name, 1)]) {
        let run = |universe| {
            let start = placed(universe, name, &board).with_generation(generation).unwrap();
            board_of(&start.advance(sized(32u8, 8)).unwrap())
        };
        results.push(run(&shared));
        assert!(results.last() == Some(&run(&universe())), "{name} from {generation}");
    }
    for (name, from_each) in names.iter().zip(results.chunks(2)) {
        assert_eq!(
            from_each[0] != from_each[1],
            name.parse::<Rule>().unwrap().has_phases(),
            "{name}"
        );
    }
}

#[test]
fn marks_alternate_as_their_two_rules_do_in_turn() {
    for (seed, marking) in (0..sized(4, 1)).zip(["Super", "History", "Investigator", "History:P40"])
    {
        let (mut dice, universe) = (Dice::new(seed), universe());
        let halves =
            ["B3/S23", "B36/S125"].map(|half| format!("{half}{marking}").parse::<Rule>().unwrap());
        let family = Family {
            rule: format!("B3/S23|B36/S125{marking}").parse().unwrap(),
            next: Box::new(|_| 0),
        };
        let start = family.pattern(&universe, &family.board(&mut dice, 5, 10));
        let step = |pattern: Pattern, now: usize| {
            pattern.numbered_for(halves[now % 2].clone()).advance(1u8).unwrap()
        };
        let generations = sized(37, 5);
        assert!(
            start.advance(generations).unwrap().has_same_cells(&(0..generations).fold(start, step)),
            "{marking}"
        );
    }
}

#[test]
fn a_reversible_rule_retraces_its_steps() {
    let mut reversible = 0;
    for seed in 0..sized(30, 3) {
        let mut dice = Dice::new(seed);
        let definition = Definition::of_kind(5 + seed % 3, &mut dice);
        let rule = definition.spelling.clone() + ["", ":T64"][seed as usize % 2];
        let start = placed(&universe(), &rule, &definition.board(&mut dice, 2, 15));
        let generations = sized(40, 4) + dice.below(9);
        if let Some(reversed) = start.advance(generations).unwrap().reversed() {
            assert!(reversed.advance(generations).unwrap().has_same_cells(&start), "{rule}");
            assert_eq!(reversed.reversed().unwrap().rule(), start.rule());
            reversible += 1;
        }
    }
    assert!(reversible >= sized(8, 0), "{reversible}");
    for irreversible in ["Sand", "Critters:P20", "Life"] {
        assert!(
            Pattern::empty(&universe())
                .with_rule(irreversible.parse().unwrap())
                .unwrap()
                .reversed()
                .is_none()
        );
    }
}

/// LifeViewer counts steps from the loading, and blocks and triangles from the corner. Without its
/// first line, a file is read so here too.
#[test]
fn a_save_at_an_odd_step_goes_on_the_same_here_and_in_lifeviewer() {
    let universe = universe();
    let read = |text: &str| {
        Document::read(&universe, text.as_bytes(), "", &LoadOptions::default()).unwrap().pattern
    };
    for seed in 0..sized(3 * KINDS, 0) {
        let mut dice = Dice::new(seed);
        let definition = Definition::of_kind(seed, &mut dice);
        let grid = if seed >= 2 * KINDS { ":T42" } else { "" };
        let start = placed(
            &universe,
            &(definition.spelling.clone() + grid),
            &definition.board(&mut dice, 3, 10),
        );
        let (saved, expected) = (start.advance(7u8).unwrap(), start.advance(18u8).unwrap());
        let written = |format| {
            let mut text = Vec::new();
            Document::new(saved.clone()).write(format, &mut text).unwrap();
            String::from_utf8(text).unwrap()
        };
        let formats = [Format::Rle, Format::Macrocell, Format::Plaintext];
        for format in formats
            .into_iter()
            .filter(|it| it.has_states() || definition.states == 2 && !saved.is_blank())
        {
            let reopened = read(&written(format));
            assert_eq!(reopened.rule(), start.rule());
            assert!(
                reopened.advance(11u8).unwrap().has_same_cells(&expected),
                "{} as {format}",
                start.rule()
            );
        }
        let in_viewer =
            read(written(Format::Rle).split_once('\n').unwrap().1).advance(11u8).unwrap();
        let shape = |pattern: &Pattern| pattern.placed_at(&Point::default()).unwrap();
        assert!(
            !grid.is_empty() || shape(&in_viewer).has_same_cells(&shape(&expected)),
            "{}",
            start.rule()
        );
    }
}
