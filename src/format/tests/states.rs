//! Files with more than two states.

use super::{Document, Format, LoadOptions, Point, read, universe, written};
use crate::engine::tests::{
    Dice,
    naive_states::{Board, FAMILIES, Family, board_of},
};

fn row(states: &[u8]) -> Board {
    (0..).zip(states).filter(|(_, state)| **state > 0).map(|(x, &state)| ((x, 0), state)).collect()
}

#[test]
fn every_family_comes_back_from_rle_and_macrocell() {
    let universe = universe();
    for seed in 0..2 * FAMILIES {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        let board = family.board(&mut dice, 5, 90);
        let document = Document::new(family.pattern(&universe, &board));
        let again = read(&universe, &written(&document, Format::Rle)).unwrap();
        assert!(
            board_of(&again.pattern) == board && *again.pattern.rule() == family.rule,
            "seed {seed}"
        );
        assert!(again.warnings.is_empty() && again.notes.comments.is_empty());

        let (mut bytes, options) =
            (Vec::new(), LoadOptions { rule: Some(family.rule), ..Default::default() });
        let warnings = document.write(Format::Macrocell, &mut bytes).unwrap();
        assert_eq!(warnings.len(), usize::from(seed % FAMILIES > 4), "only RLE embeds a rule");
        assert_eq!(
            board_of(&Document::read(&universe, &bytes[..], "", &options).unwrap().pattern),
            board
        );
    }
}

#[test]
fn states_are_spelled_as_golly_spells_them() {
    let universe = universe();
    let load = |text: &str| read(&universe, text.as_bytes()).unwrap();
    let document = load("x = 9, y = 1, rule = /2/256\no.2pByO\nXp\nA2xbq!");
    assert_eq!(board_of(&document.pattern), row(&[1, 0, 26, 26, 255, 24, 25, 1, 1, 0, 1]));
    assert!(written(&document, Format::Rle).ends_with(b"A.2pByOXpA2A.A!\n"));
    for text in ["x = 2, y = 1, rule = LifeSuper pAG!", "#r LifeSuper\npAG$!"] {
        assert_eq!(board_of(&load(text).pattern), row(&[25, 7]));
    }
    assert_eq!(load("[M2]\n#R WireWorld\n1 0 0 0 3").pattern.state(&Point::new(0, 1)), 3);
    assert_eq!(
        load("x = 1, y = 1, rule = /2/3\n5000B!").pattern.state_counts(),
        [(2, 5000u32.into())].into()
    );
    for text in [
        "x = 1, y = 1, rule = /2/3\nA$\nC!",
        "x = 1, y = 1, rule = WireWorld\nA$\nD$\nA!",
        "[M2]\n#R /2/3\n1 0 0 0 300",
    ] {
        let error = read(&universe, text.as_bytes()).unwrap_err();
        assert!(
            error.line() == Some(3) && error.to_string().contains("a cell has state"),
            "{error}"
        );
    }
}

#[test]
fn history_is_kept_whole_and_flattened_only_for_two_states() {
    let (universe, text) = (universe(), "x = 6, y = 1, rule = B36/S23History\nABCDEF!");
    let whole = read(&universe, text.as_bytes()).unwrap();
    assert!(board_of(&whole.pattern) == row(&[1, 2, 3, 4, 5, 6]) && whole.warnings.is_empty());

    let options = LoadOptions { rule: "Life".parse().ok(), ..Default::default() };
    let flat = Document::read(&universe, text.as_bytes(), "", &options).unwrap();
    assert!(board_of(&flat.pattern) == row(&[1, 0, 1, 0, 1]) && flat.warnings[0].contains("wall"));

    let mut bytes = Vec::new();
    assert!(whole.write(Format::Life105, &mut bytes).unwrap()[0].contains("only two states"));
    let saved = read(&universe, &bytes).unwrap().pattern;
    assert!(saved.has_same_cells(&flat.pattern) && saved.rule().to_string() == "B36/S23");
}
