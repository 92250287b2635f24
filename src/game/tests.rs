//! Every challenge can be won and lost, and the lessons say what is true.

use super::{
    scene::{Piece, Shape},
    *,
};
use crate::{
    analysis::census,
    engine::{
        Control, Pattern,
        tests::{cells_of, naive::Naive, universe},
    },
};

fn outcome(challenge: &Challenge, placed: &Pattern) -> Outcome {
    challenge.judge(placed, &Control::default()).unwrap().outcome
}

fn piece(cells: &str, x: i64, y: i64, turn: usize) -> Piece {
    Piece { cells: Shape(cells.into()), at: [x, y], turn }
}

/// Each is within the zone and the budget, and a cell or a turn away from the solution.
fn near_miss(key: &str) -> Vec<Piece> {
    match key {
        "block" => vec![piece("3o!", 0, 1, 0)],
        "blinker" => vec![piece("2o$o!", 1, 1, 0)],
        "beehive" => vec![piece("3o$bo!", 0, 1, 0)],
        "vanish" => vec![piece("o!", 4, 2, 0)],
        "delivery" => vec![piece("glider", 1, 1, 0)],
        "demolition" => vec![piece("glider", 2, -3, 0)],
        "two-gliders" => vec![piece("glider", 0, 0, 0), piece("glider", 14, 3, 1)],
        "stop-the-stream" => vec![piece("eater", 31, 23, 0)],
        "five-cells" => vec![piece("b2o$2o$o!", 1, 1, 0)],
        "mend-the-gun" => vec![piece("block", 34, 5, 0)],
        "corner" => vec![piece("boat", 14, 13, 2)],
        "intercept" => vec![piece("glider", 7, -14, 0)],
        "cage" => vec![piece("block", 0, 3, 0), piece("block", 21, 3, 0)],
        "fifteen" => vec![piece("9o!", 1, 1, 0)],
        "seven-cells" => vec![piece("bo$2bo$2o2b3o!", 0, 0, 0)],
        other => panic!("{other} needs a near miss"),
    }
}

#[test]
fn each_challenge_is_won_by_its_solution_and_lost_by_nothing_a_near_miss_or_too_much() {
    let universe = universe();
    assert!(
        challenges().len() >= 12 && challenges().is_sorted_by_key(|challenge| challenge.difficulty)
    );
    for challenge @ Challenge { key, .. } in challenges() {
        let built = |pieces: &[Piece]| build(pieces, &universe).unwrap();
        let loss = |placed: &Pattern| match outcome(challenge, placed) {
            Outcome::Lost(reason) => reason,
            won => panic!("{key}: {won:?} with {placed:?}"),
        };
        let solution = built(&challenge.solution);
        assert!(
            matches!(outcome(challenge, &solution), Outcome::Won { .. }),
            "{key}: {}",
            loss(&solution)
        );
        for placed in [built(&[]), built(&near_miss(key))] {
            let reason = loss(&placed);
            assert!(reason.contains("generation"), "{key} should lose by running: {reason}");
        }
        let mut free = challenge.zones[0].cells().filter(|cell| !solution.is_alive(cell));
        let too_much = solution.set_cell(&free.next().unwrap(), true).unwrap();
        assert!(loss(&too_much).contains("over the budget"), "{key}");
        let astray = solution.translate(&crate::engine::Point::new(0, 100)).unwrap();
        assert!(loss(&astray).contains("outside the zone"), "{key}");
        // Or the player could rub out a part of the puzzle.
        assert!(
            challenge
                .zones
                .iter()
                .all(|zone| built(&challenge.scene).crop(&zone.rect()).unwrap().is_empty()),
            "{key}"
        );
    }
}

#[test]
fn loose_cells_do_not_pass_for_a_stamp_and_scores_are_the_published_lifespans() {
    let (universe, find) =
        (universe(), |key| challenges().iter().find(|challenge| challenge.key == key).unwrap());
    let loose = build(&[piece("r-pentomino", 0, 0, 0)], &universe).unwrap();
    assert!(
        matches!(outcome(find("demolition"), &loose), Outcome::Lost(reason) if reason.contains("whole"))
    );
    for (key, score) in [("five-cells", 1103), ("seven-cells", 5206), ("stop-the-stream", 7)] {
        assert_eq!(
            outcome(find(key), &build(&find(key).solution, &universe).unwrap()),
            Outcome::Won { score }
        );
    }
}

#[test]
fn the_lessons_boards_do_what_their_texts_say() {
    let universe = universe();
    let board = |lesson: usize, step: usize| {
        let step = &lessons()[lesson].steps[step];
        build(&[&step.scene[..], &step.wanted].concat(), &universe).unwrap()
    };
    let next = |lesson, step| Naive::life().advance(&cells_of(&board(lesson, step)), 1);
    assert_eq!([next(0, 0).len(), next(0, 1).len()], [4, 4]);
    assert_eq!(&next(0, 2) & &cells_of(&board(0, 2)), [(0, 0), (2, 0), (0, 2), (2, 2)].into());
    for ((lesson, step), expected) in [
        ((0, 3), "1 pentadecathlon"),
        ((1, 0), "1 beehive"),
        ((2, 0), "1 glider"),
        ((2, 2), "1 beehive, 1 block"),
        ((3, 1), "1 xp30"),
        ((4, 0), "12 blinker, 1 loaf"),
        ((4, 2), ""),
    ] {
        let found = census(&board(lesson, step), &2000u32.into(), &Control::default()).unwrap();
        let rows = found
            .objects
            .iter()
            .map(|tally| format!("{} {}", tally.count, tally.name.unwrap_or(&tally.apgcode[..4])));
        assert_eq!(Vec::from_iter(rows).join(", "), expected);
    }
    assert!(
        census(&board(3, 2), &9000u32.into(), &Control::default()).is_ok(),
        "the gun still fires"
    );
    assert_eq!(board(5, 3).advance(10u32.pow(9)).unwrap().population().to_string().len(), 18);
}
