//! Where cells go on a bounded grid, and MCell's files.

use super::*;
use crate::engine::tests::naive_states::{Board, board_of};

fn open(text: &str, rule: Option<&str>) -> Result<Document, LoadError> {
    let options =
        LoadOptions { rule: rule.map(|rule| rule.parse().unwrap()), ..LoadOptions::default() };
    Document::read(&universe(), text.as_bytes(), "test", &options)
}

#[test]
fn a_pattern_with_no_position_is_centred() {
    let centred = Cells::from(GLIDER.map(|(x, y)| (x - 1, y - 1)));
    for text in [GLIDERS[0], GLIDERS[1], GLIDERS[2], GLIDERS[6]] {
        let document = open(text, Some("Life:T10,0")).unwrap();
        assert_eq!((cells_of(&document.pattern), document.warnings), (centred.clone(), vec![]));
    }
}

#[test]
fn rle_is_placed_and_cut_as_in_golly() {
    for (text, cells, warning) in [
        ("x = 4, y = 2, rule = Life:P5,4\no!", &[(-2, -1)][..], None),
        ("x = 0, y = 0, rule = Life:P5,4\no!", &[(-2, -2)], None),
        ("x = 1, y = 9, rule = Life:T0,4\no!", &[(0, -2)], None),
        ("x = 3, y = 3, rule = Life:T2\n3o2$o!", &[(-1, -1), (0, -1)], Some("left out")),
        ("#CXRLE Pos=0,0\nx = 3, y = 1, rule = Life:T2\n3o!", &[(0, 0), (1, 0)], Some("outside")),
        ("x = 1, y = 1, rule = R2,C2,S,B1,N#:T9 # a remark\no!", &[(0, 0)], None),
    ] {
        let document = open(text, None).unwrap();
        assert_eq!(Vec::from_iter(cells_of(&document.pattern)), cells, "{text}");
        assert_eq!(document.warnings.is_empty(), warning.is_none(), "{text}");
        assert!(document.warnings.concat().contains(warning.unwrap_or_default()), "{text}");
    }
    let refusal = open("#CXRLE Pos=20,0\nx = 1, y = 1, rule = Bosco:T20\no!", None).unwrap_err();
    assert!(refusal.to_string().contains("outside the grid :T20,20"), "{refusal}");
}

#[test]
fn every_family_comes_back_from_a_file() {
    let universe = universe();
    for rule in
        ["Life:K9*,12", "B017/S1:S14", "W30", "R2,C4,S3-5,B4,N#:P20", "R1,C2,S,B1,NW123456789"]
    {
        let start = pattern_of(&universe, &GLIDER.into()).with_rule(rule.parse().unwrap()).unwrap();
        let document = Document::new(start.advance(3u8).unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            let again = read(&universe, &written(&document, format)).unwrap().pattern;
            assert_eq!(board_of(&again), board_of(&document.pattern), "{rule} as {format}");
            assert_eq!((again.rule(), again.generation()), (start.rule(), &3u8.into()));
        }
    }
}

#[test]
fn mcell_gives_its_rule_its_board_and_its_states() {
    let history = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    for (lines, rule, cells) in [
        ("#L .A$\n#L 2\n#L A", "B3/S23", &[((1, 0), 1), ((0, 1), 1), ((1, 1), 1)][..]),
        ("#RULE 23/36\n#BOARD 6x5\n#L AB", "B36/S23:P6,5", &[((-1, 0), 1), ((0, 0), 1)]),
        (
            "#L bC\n#game generations\n#WRAP 1\n#BOARD 4x4\n#RULE /2/99",
            "/2/99:T4,4",
            &[((0, 0), 51)],
        ),
        (
            "#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#L CD",
            "WireWorld",
            &[((0, 0), 3), ((1, 0), 1)],
        ),
        (&format!("#GAME Rules table\n#RULE {history}\n#L C"), "LifeHistory", &[((0, 0), 3)]),
        (&format!("#RULE {history},1\n#L CH"), "LifeHistory", &[((0, 0), 5), ((1, 0), 4)]),
    ] {
        let document = open(&format!("#MCell 4.20\n#D About it\n{lines}"), None).unwrap();
        assert_eq!(document.pattern.rule().to_string(), rule);
        assert_eq!(board_of(&document.pattern), Board::from_iter(cells.iter().copied()), "{lines}");
        assert_eq!(document.notes.comments, ["About it"]);
    }
}

#[test]
fn mcell_rules_that_golly_lacks_are_refused_by_name() {
    let vote = "#MCell 4.00\n#GAME Vote for Life\n#RULE 46789\n#L 3A";
    for (text, line, cause) in [
        (vote, 3, "\"46789\" of the game \"Vote for Life\""),
        ("#MCell\n#BOARD wide\n#L A", 2, "60x40"),
        ("#MCell\n#L Ao", 2, "MCell's cells"),
        ("#MCell\n#L A$\nA$A", 3, "#L"),
    ] {
        let error = open(text, None).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(cells_of(&open(vote, Some("Life")).unwrap().pattern).len(), 3);
}
