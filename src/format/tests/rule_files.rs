//! Rule files: finding them, reading them and refusing them.

use std::fs;

use super::{Document, LoadError, LoadOptions, Point, read, universe, universe_with};
use crate::{
    engine::{Pattern, tests::Dice},
    rule::RuleError,
};

const SETTINGS: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n";

/// Its first line is the file's fourth.
fn with_rule(cells: &str, rule: &str) -> String {
    format!("x = 0, y = 0, rule = Mine\n{cells}!\n@RULE Mine\n{rule}")
}

fn load(cells: &str, rule: &str) -> Result<Pattern, LoadError> {
    read(&universe(), with_rule(cells, rule).as_bytes()).map(|document| document.pattern)
}

#[test]
fn variables_bind_as_in_golly() {
    for (lines, expected) in [
        ("var a={2,1}\nvar b={1,2}\n0,a,b,0,0,a", 2),
        ("var a={2,1}\nvar b={2,1}\nvar c=0\n0,a,b,c,c,b", 2),
        ("var a{1,2}\n0,a,a,0,0,1 # both alike, which they are not", 0),
        ("var a={1,2}\nvar b=a\nvar a={0}\n0 b 2 a 0 1 surplus", 1),
        ("012002\n012001", 2),
    ] {
        let next = load("A.B", &format!("{SETTINGS}{lines}")).unwrap().advance(1u8).unwrap();
        assert_eq!([0, 1].map(|x| next.state(&Point::new(x, 0))), [1, expected], "{lines}");
    }
}

#[test]
fn a_bad_rule_is_refused_with_its_line() {
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n";
    for (rule, cause) in [
        (format!("{SETTINGS}\n0,1,0,0,1"), "line 9: expected 5 inputs"),
        (format!("{SETTINGS}0,1,0,0,3,1"), "line 8: there is no state 3"),
        (format!("{SETTINGS}0,1,0,0,x,1"), "line 8: expected a state or a variable"),
        (format!("{SETTINGS}var a={{1,2}}\n1,0,0,0,0,a"), "line 9: the new state is a variable"),
        (SETTINGS.replace("permute", "rotate8"), "line 7: expected symmetries"),
        (SETTINGS.replace(":3", ":257"), "line 5: expected from 2 to 256"),
        (SETTINGS.replace("neighborhood:vonNeumann", ""), "line 4: the table lacks neighborhood"),
        (format!("{SETTINGS}000001"), "empty space comes alive"),
        (format!("{tree}5 3 2"), "line 12: node 2 is not"),
        (format!("{tree}5 3"), "line 12: expected a level and 2 numbers"),
        (tree.into(), "line 11: num_nodes is 5"),
        ("@COLORS\n1 2 3 4".into(), "no @TABLE or @TREE"),
    ] {
        let error = load("A", &rule).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("\"Mine\""), "{error}");
    }
}

#[test]
fn a_rule_too_large_for_the_budget_is_refused() {
    let all = Vec::from_iter((1..256).map(|state| state.to_string())).join(",");
    let variables = format!("var a={{{all}}}\nvar b=a\nvar c=a\n");
    for (lines, memory) in [("a,a,b,b,c,c", 1 << 30), ("a,a,b,0,0,b", 1 << 20)] {
        let text = with_rule("A", &format!("{}{variables}{lines}", SETTINGS.replace(":3", ":256")));
        let error = read(&universe_with(memory, 1), text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("too large to compile"), "{error}");
    }
}

#[test]
fn a_mutated_rule_is_refused_or_runs() {
    let (mut dice, mut runs) = (Dice::new(3), 0);
    let tree = "@TREE\nnum_states=3\nnum_neighbors=4\n1 0 2 1\n1 1 0 0\n2 0 1 0\n3 2 2 2\n4 3 3 3\n5 4 4 4\n";
    let table = format!(
        "{SETTINGS}var a={{1,2}}\n0,a,0,0,0,a\n112220\n@COLORS\n1 9 9 9\n0 0 0 9 9 9\n@NAMES\n2 é"
    );
    for round in 0..1500 {
        let mut text: Vec<char> = [tree, &table][round % 2].chars().collect();
        for _ in 0..1 + dice.below(2) {
            let place = dice.below(text.len());
            text[place] = "0129,a \n={:@#é".chars().nth(dice.below(14)).unwrap();
        }
        runs += load("AB$BA", &String::from_iter(text))
            .map_or(0, |pattern| pattern.advance(3u8).map(|_| 1).unwrap());
    }
    assert!((100..1400).contains(&runs), "{runs}");
}

#[test]
fn rules_are_searched_for_in_order_and_a_missing_one_says_where() {
    let root = tempfile::tempdir().unwrap();
    let folders = ["given", "Patterns/Loops", "Rules"].map(|name| root.path().join(name));
    for (number, folder) in folders.iter().enumerate() {
        fs::create_dir_all(folder).unwrap();
        // As Notepad saves it, from a web page.
        let text = format!("\u{feff}@RULE Mine-2\n{SETTINGS}var\u{a0}a={{1,\u{a0}2}}\n@NAMES\n1\u{a0}from {number}\n")
            .replace('\n', "\r\n");
        fs::write(
            folder.join("Mine-2.rule"),
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
        )
        .unwrap();
    }
    fs::write(
        folders[2].join("Mine-shared.rule"),
        "@RULE Mine-shared\r@COLORS\r2 1 2 3 grey\r@NAMES\r1 no",
    )
    .unwrap();
    let (path, options) = (
        folders[1].join("a.rle"),
        LoadOptions { rule_folders: folders[..1].into(), ..Default::default() },
    );
    let rule = || {
        Document::load(&universe(), &path, &options).map(|document| document.pattern.rule().clone())
    };

    fs::write(
        &path,
        with_rule("B", &format!("{SETTINGS}@NAMES\n1 within")).replace("Mine", "Mine-2"),
    )
    .unwrap();
    assert_eq!(rule().unwrap().state_name(1), Some("within"));
    fs::write(&path, "x = 1, y = 1, rule = Mine-2\nB!").unwrap();
    for (number, folder) in folders.iter().enumerate() {
        let found = rule().unwrap();
        assert_eq!(
            (found.state_name(1), found.state_colour(2)),
            (Some(&*format!("from {number}")), Some([1, 2, 3]))
        );
        fs::remove_file(folder.join("Mine-2.rule")).unwrap();
    }
    let error = rule().unwrap_err();
    assert!(
        matches!(error.rule_error(), Some(RuleError::NotFound { folders: places, .. }) if places.starts_with(&folders))
    );
    assert!(error.line() == Some(1) && error.to_string().contains("no Mine-2.rule in"), "{error}");
}
