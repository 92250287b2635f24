//! The lessons say what is true.

use super::*;
use crate::{
    analysis::census,
    engine::tests::{cells_of, naive::Naive},
    rule::Rule,
};

#[test]
fn the_lessons_boards_do_what_their_texts_say() {
    let universe = universe();
    let board = |lesson: usize, step: usize| {
        let step = &lessons()[lesson].steps[step];
        build(&[&step.scene[..], &step.wanted].concat(), &universe, &Rule::default()).unwrap()
    };
    let next = |lesson, step| Naive::life().advance(&cells_of(&board(lesson, step)), 1);
    assert_eq!([next(0, 0).len(), next(0, 1).len()], [4, 4]);
    assert_eq!(&next(0, 2) & &cells_of(&board(0, 2)), [(0, 0), (2, 0), (0, 2), (2, 2)].into());
    for ((lesson, step), expected) in [
        ((0, 4), "1 pentadecathlon"),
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
