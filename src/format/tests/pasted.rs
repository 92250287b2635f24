//! Patterns within text, as people copy them from posts, mail and wikis.

use super::{GLIDER, cells_of, read, universe};
use crate::engine::tests::naive::Cells;

#[test]
fn blanks_are_dead_cells_in_a_picture_with_no_dots() {
    let universe = universe();
    for text in [
        " *\n  *\n***",
        "    O\n     O\n   OOO",
        "\t X\n\t  X\n        XXX",
        ">  x\n>   x\n> xxx",
        "[code] o\n  o\nooo[/code]",
        "A glider:\n\n\u{A0}O\n\u{A0}\u{A0}O\nOOO\n\nIt moves.",
        "#Life 1.05\n#P 0 0\n *\n  *\n***",
        // With a dot anywhere, indentation means nothing.
        "   .O\n..O\n OOO",
    ] {
        assert_eq!(
            cells_of(&read(&universe, text.as_bytes()).unwrap().pattern),
            Cells::from(GLIDER),
            "{text:?}"
        );
    }
    let cells = |text: &str| cells_of(&read(&universe, text.as_bytes()).unwrap().pattern);
    assert_eq!(cells(" OO\nO  O\n OO"), cells(".OO\nO..O\n.OO"));
    assert_eq!(cells("oo\noo"), cells("2o$2o!"));
    assert_eq!(cells("ooo\nb$o!"), cells("3o$o!"));
}

#[test]
fn the_pattern_is_found_and_the_prose_is_kept() {
    let universe = universe();
    for (text, comments) in [
        ("Code: Select all\n\nbo$2bo$3o!", &["Code: Select all"][..]),
        ("Try this: bo$2bo$\n3o! It moves.", &["Try this:", "It moves."]),
        ("Code: x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", &["Code:"]),
        ("***\nIt cost 100$\nx = 3, y = 3\nbo$2bo$3o!", &["***", "It cost 100$"]),
        ("Not 2o$2o! but\nx = 3, y = 3\nbo$2bo$3o!", &["Not 2o$2o! but"]),
        ("<someone> look\n.O\n..O\nOOO\nToo cool", &["<someone> look", "Too cool"]),
        ("x = 3, y = 3, rule = B3/S23 #C [[ GRID ]]\nbo$2bo$3o!", &["[[ GRID ]]"]),
        ("#R Found by chance\nx = 3, y = 3, rule = Life\nbo$2bo$3o!", &["Found by chance"]),
        ("[[ ZOOM 4 ]]\nx = 3, y = 3\nbo$2bo$3o!", &["[[ ZOOM 4 ]]"]),
    ] {
        let document =
            read(&universe, text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells_of(&document.pattern), Cells::from(GLIDER), "{text:?}");
        assert_eq!(document.notes.comments, comments);
        assert_eq!(document.warnings, [""; 0], "{text:?}");
    }
}

#[test]
fn a_second_pattern_or_a_rule_in_the_prose_is_warned_of() {
    let universe = universe();
    for (text, warning) in [
        ("bo$2bo$3o!\n2o$2o!", "more than one"),
        ("bo$2bo$3o! 2o$2o!", "more than one"),
        ("First:\nbo$2bo$3o!\nSecond:\nOO\nOO", "more than one"),
        (".O\n..O\nOOO\n\nAnd a block\nOO\nOO", "more than one"),
        ("```\n.O\n..O\nOOO\n```\n```\nOO\nOO\n```", "more than one"),
        ("In B36/S23, try\nbo$2bo$3o!", "B36/S23"),
        ("#R Frozen Ponds\nbo$2bo$3o!", "Frozen Ponds"),
    ] {
        let document = read(&universe, text.as_bytes()).unwrap();
        assert_eq!(cells_of(&document.pattern), Cells::from(GLIDER), "{text:?}");
        assert!(document.warnings.concat().contains(warning), "{text:?}: {:?}", document.warnings);
    }
}

#[test]
fn prose_alone_and_damaged_patterns_are_refused() {
    let universe = universe();
    for (text, line, cause) in [
        ("Dear all,\n***\nIt cost 100$\n...\nLove,\nxoxo", 1, "expected a pattern"),
        ("* * *\nThe end", 1, "expected a pattern"),
        ("Here:\n.O?.\n..O\nOOO", 2, "a row"),
        ("Here:\n.0\n..O\nOOO", 2, "a row"),
        (".O\n..O\n\nOO0", 4, "a row"),
        (". O .\n. . O\nO O O", 1, "a row"),
        ("Here:\nbo$2bk$\n2o$3o!", 2, "cells"),
        ("x = three, y = three, rule = B36/S23\nbo$2bo$3o!", 1, "header"),
        ("#Life 1.06\n1 0\nand then\n2 1", 3, "comment"),
        ("#Life 1.06\n1 0\none 2", 3, "two whole numbers"),
        ("#Life 1.05\n.*\nand then\n***", 3, "comment"),
        ("[M2]\n*$\nand then\n4 1 0 0 0", 3, "comment"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, "linear growth"),
        ("ov_p177", 1, "holds no cells"),
        ("zz_LINEAR", 1, "holds no cells"),
    ] {
        let error = read(&universe, text.as_bytes()).expect_err(text);
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{text:?} gave {error}"
        );
    }
}
