//! Old formats, joined and cut-off files, and the rule that a file gives in passing.

use super::{GLIDER, at_origin, cells_of, read, universe};
use crate::{
    engine::tests::naive::Cells,
    format::{Document, LoadOptions},
};

fn rule_and_warnings(text: &str) -> (String, String) {
    let document =
        read(&universe(), text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    (document.pattern.rule().to_string(), document.warnings.concat())
}

#[test]
fn older_pictures_and_lists_give_the_same_cells() {
    let universe = universe();
    for text in [
        "! glider\n.O\n2.O\n3O",
        "! \"glider\" (cells 5)\n1k1h@!\n.O\n2.O\n3O",
        ".#.\n..#\n###",
        "#C A glider\n.#\n..#\n###",
        " #\n  #\n###",
        "Look:\n\n-O-\n--O\nOOO\n\nIt moves.",
        "Look:\n.@.\n..@\n@@@",
        "010\n001\n111",
        "⬜⬛\u{FE0F}⬜\n⬜⬜⬛\u{FE0F}\n⬛\u{FE0F}⬛\u{FE0F}⬛\u{FE0F}",
        ".A.\n..A\nAAA",
        "-=-=-\n=-=-=\nBelow the divider:\n.O\n..O\nOOO",
        "#Life 1.05\n#N\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life 1.02\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#C Xlife\n#R\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#P 1 0\nO\n#P 0 1\n..O\nOOO",
    ] {
        let document =
            read(&universe, text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(cells_of(&document.pattern), Cells::from(GLIDER), "{text}");
        assert_eq!(document.warnings, [""; 0], "{text}");
    }
    let far = read(&universe, b"!\n2O1000000000000.O").unwrap().pattern;
    assert_eq!(far.bounds().unwrap().width(), 1_000_000_000_003u64.into());
    for prose in ["Dear all,\n###\n###\nBye", "######\n# Name\n######\n.#.\n..#", "!\n.O\n2.O\n3O7"]
    {
        assert!(read(&universe, prose.as_bytes()).is_err(), "{prose}");
    }
}

#[test]
fn a_second_pattern_is_never_merged_into_the_first() {
    let universe = universe();
    for text in [
        "!Name: one\n.O.\n..O\nOOO\n\n!Name: two\n.OO\nOO.\n.O.",
        "!one\n.O.\n..O\nOOO\n!two\n!hashlife: generation = 9\nOO\nOO",
        "!one\n.O\n2.O\n3O\n!two\n4O",
        "#Life 1.05\n#P 0 0\n.*\n..*\n***\n#Life 1.05\n#R 2/2\n#P 0 0\n**\n**",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n#Life 1.06\n0 0",
        "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n[M2]\n**$\n4 1 0 0 0",
        "#MCell 4.20\n#L .A$..A$3A\n#MCell 4.20\n#L $4A",
    ] {
        let document =
            read(&universe, text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(at_origin(&document.pattern), Cells::from(GLIDER), "{text}");
        assert!(document.pattern.rule().is_life() && document.pattern.generation().bits() == 0);
        assert!(document.warnings.concat().contains("more than one"), "{text}");
        assert_eq!(document.left_out, ["its second pattern"]);
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let universe = universe();
    let long = format!("x = 2, y = 900000\n{}", "ob$\n".repeat(800_000));
    for text in [
        "x = 3, y = 3\nbo$2bo$",
        "x = 3, y = 3\nbo$2b",
        "x = 3, y = 3",
        "x = 3, y = 3\nbo$2bo$3",
        "bo$2bo$o2",
        &long,
        "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n**$\n4 4 0 0 0",
    ] {
        let error = read(&universe, text.as_bytes()).expect_err(&text[..12.min(text.len())]);
        assert!(error.to_string().contains("cut off"), "{error}");
    }
    let whole = read(&universe, b"x = 3, y = 3\nbo$2bo$3o").unwrap();
    assert_eq!(cells_of(&whole.pattern), Cells::from(GLIDER));
}

#[test]
fn the_one_rule_that_prose_spells_is_taken() {
    for (text, rule) in [
        ("Try this in B36/S23:\n\nb2o$obo$2o!", "B36/S23"),
        ("It is small (b36s23).\nx = 3, y = 1\n3o!", "B36/S23"),
        ("3o$o!\nThat was in HighLife, which is S23/B36.", "B36/S23"),
        ("3o$o! rule=B2-a/S12", "B2-a/S12"),
        ("5, B3/S2-i34q, 1, 1, 4, bo$2bo$3o!", "B3/S2-i34q"),
        ("16, R2,C2,S6-9,B7-8, 0, 0, 1, 2o2bo$ob3o!", "R2,C0,S6-9,B7-8"),
        ("Use the rule 345/2/4 for\nx = 3, y = 1\nABC!", "345/2/4"),
        ("On B3/S23:T20,20.\n.O\nOO", "B3/S23:T20,20"),
        ("!Rule: B36/S23\n.O\nOO", "B36/S23"),
    ] {
        let (taken, warnings) = rule_and_warnings(text);
        assert_eq!(taken.parse::<crate::Rule>(), rule.parse(), "{text}");
        assert!(warnings.contains("which the text names"), "{text}: {warnings}");
    }
    for text in [
        "In B3/S23, on 12/3/24, at c/4 or 2/5:\nbo$2bo$3o!",
        "Not in B36/S23:\nx = 3, y = 1, rule = Life\n3o!",
        "Not in B36/S23:\n#Life 1.05\n#N\n***",
        "#C It also works in B36/S23\nx = 3, y = 1\n3o!",
        "Seeds of a Maze, by B52s:\nbo$2bo$3o!",
    ] {
        assert_eq!(rule_and_warnings(text), ("B3/S23".into(), String::new()), "{text}");
    }
    let (rule, _) = rule_and_warnings("First:\n3o$o!\nAnd in B36/S23:\n2o$2o!");
    assert_eq!(rule, "B3/S23");
}

#[test]
fn several_rules_in_prose_must_be_chosen_from_and_an_unknown_one_is_refused() {
    let (universe, text) = (universe(), "From B3/S23 to B38/S238:\nbo$2bo$3o!");
    assert_eq!(read(&universe, text.as_bytes()).unwrap_err().rules(), ["B3/S23", "B38/S238"]);
    let options = LoadOptions { rule: "B38/S238".parse().ok(), ..LoadOptions::default() };
    let chosen = Document::read(&universe, text.as_bytes(), "", &options).unwrap();
    assert_eq!((chosen.pattern.rule(), chosen.warnings.len()), (options.rule.as_ref().unwrap(), 0));
    let error = read(&universe, b"In B03/S23/C3:\nbo$2bo$3o!").unwrap_err();
    assert!(error.to_string().contains("Generations rule with B0"), "{error}");
}

#[test]
fn the_header_beats_a_rule_line_wherever_that_stands() {
    for text in
        ["x = 3, y = 1, rule = B3/S23\n#r 23/36\n3o!", "#r 23/36\nx = 3, y = 1, rule = B3/S23\n3o!"]
    {
        let (rule, warnings) = rule_and_warnings(text);
        assert!(rule == "B3/S23" && warnings.contains("also gives the rule \"23/36\""), "{text}");
    }
    assert_eq!(rule_and_warnings("x = 3, y = 1\n#r 23/36\n3o!"), ("B36/S23".into(), String::new()));
    assert_eq!(rule_and_warnings("#r 23/3\nx = 3, y = 1, rule = Life\n3o!").1, "");
}
