//! Rule files: finding them, reading them and refusing them.

use std::fs;

use super::{
    Document, FORMATS, Format, LoadError, LoadOptions, Point, read, universe, universe_with,
    written,
};
use crate::{
    engine::{Pattern, tests::Dice},
    rule::{Rule, RuleError},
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
    let rule = format!("{}{}", SETTINGS.replace(":3", ":256"), "1,2,3,4,5,6\n".repeat(5000));
    let error = read(&universe_with(1 << 20, 1), with_rule("A", &rule).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("is too large"), "{error}");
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

/// A cell is born east of a live one.
const EASTWARD: &str = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";

fn population_after_five(document: Document) -> u32 {
    document.pattern.advance(5u8).unwrap().population().try_into().unwrap()
}

#[test]
fn tables_run_as_people_write_them() {
    for rule in [
        format!("{EASTWARD}0,0,0,0,1,1;"),
        format!("{EASTWARD}0,0,0,0,1,1 birth: from the west"),
        format!("{EASTWARD}0,0,0,0,1,1// birth"),
        format!("{EASTWARD}Var a={{0,1}};\na,0,0,0,1,1"),
        format!("{EASTWARD}var a={{1]\n0,0,0,0,a,a;"),
        format!("{EASTWARD}var a={{0}} 1 state: dead\na,a,a,a,1,1"),
        format!("{EASTWARD}0,{{0,1}},0,0,1,1"),
        format!("@table is below\n@TABLE was generated\n{EASTWARD}000011"),
        EASTWARD.replace("n_states:2", "n_states: 2;").replace("neighbor", "Neighbour") + "000011",
    ] {
        let document = read(&universe(), with_rule("o", &rule).as_bytes());
        assert_eq!(population_after_five(document.expect(&rule)), 6, "{rule}");
    }
}

#[test]
fn a_rule_may_stand_above_its_pattern_or_among_prose() {
    let (rule, pattern) =
        (format!("@RULE Mine\n{EASTWARD}000011\n"), "x = 1, y = 1, rule = Mine\no!\n");
    for text in [
        format!("{rule}{pattern}"),
        format!("{rule}\n#N Seed\n{pattern}"),
        format!("Code: Select all\n\n{rule}\nNow try this one.\nCode: Select all\n\n{pattern}"),
        format!("```\n{rule}```\nand\n```\n{pattern}```"),
        format!("{pattern}```\n{rule}```\nthanks for reading"),
        format!("{pattern}{rule}@RULE Other\n{SETTINGS}"),
        format!(
            "@RULE Mine\nFor example:\nx = 2, y = 1, rule = Mine\n2o!\n{EASTWARD}000011\n{pattern}"
        ),
    ] {
        let document = read(&universe(), text.as_bytes()).expect(&text);
        assert_eq!(document.notes.name.is_some(), text.contains("#N"));
        assert_eq!(population_after_five(document), 6, "{text}");
    }
    let error = read(&universe(), rule.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("this is a rule, not a pattern"), "{error}");
}

#[test]
fn a_table_whose_diagram_would_be_too_large_is_matched_directly() {
    let all = Vec::from_iter((1..256).map(|state| state.to_string())).join(",");
    let variables = format!("var a={{{all}}}\nvar b=a\nvar c=a\n");
    let rule = format!("{}{variables}a,a,b,b,c,c\n0,b,b,0,0,b", SETTINGS.replace(":3", ":256"));
    let text = with_rule(".E4.yO$E.C.2B$.C4.D$5.D", &rule);
    let next =
        read(&universe_with(1 << 20, 1), text.as_bytes()).unwrap().pattern.advance(1u8).unwrap();
    // Between two of a state, a cell takes it. Amid two pairs, it matches no line.
    let states =
        [(0, 0), (1, 1), (2, 2), (5, 2), (6, 3)].map(|(x, y)| next.state(&Point::new(x, y)));
    assert_eq!(states, [5, 0, 3, 0, 4]);
    assert_eq!(load("A", &rule).unwrap().advance(1000u32).unwrap().population(), 1u8.into());
}

#[test]
fn a_file_beats_a_well_known_name_and_goes_with_a_save() {
    let (universe, folder) = (universe(), tempfile::tempdir().unwrap());
    let path = folder.path().join("seed.rle");
    let load = || Document::load(&universe, &path, &LoadOptions::default());
    for name in ["Maze", "HighLifeHistory", "WireWorld", "Life-", "Conway---"] {
        let (pattern, rule) = (
            format!("x = 1, y = 1, rule = {name}\no!\n"),
            format!("@RULE {name}\n{EASTWARD}000011"),
        );
        fs::write(&path, &pattern).unwrap();
        assert_eq!(load().is_ok(), !name.ends_with('-'), "{name}");
        fs::write(&path, format!("{pattern}{rule}")).unwrap();
        assert_eq!(population_after_five(load().unwrap()), 6, "{name}");
        fs::write(&path, &pattern).unwrap();
        fs::write(folder.path().join(format!("{name}.rule")), rule).unwrap();
        let saved = written(&load().unwrap(), Format::Rle);
        assert_eq!(population_after_five(load().unwrap()), 6, "{name}");
        let elsewhere = read(&universe, &saved).map(population_after_five);
        assert_eq!(elsewhere.ok(), (!name.ends_with('-')).then_some(6), "{name}");
    }
}

#[test]
fn a_kept_copy_is_the_last_resort_and_says_so() {
    let (universe, root) = (universe(), tempfile::tempdir().unwrap());
    let [given, copies] = ["given", "copies"].map(|name| root.path().join(name));
    let options = LoadOptions {
        rule_folders: vec![given.clone()],
        rule_copies: Some(copies.clone()),
        ..LoadOptions::default()
    };
    let open = |name: &str| {
        let text = format!("x = 1, y = 1, rule = {name}\no!");
        Document::read(&universe, text.as_bytes(), "", &options).unwrap()
    };
    fs::create_dir(&given).and_then(|()| fs::create_dir(&copies)).unwrap();
    for name in ["Mine", "WireWorld", "Maze"] {
        fs::write(copies.join(format!("{name}.rule")), format!("{EASTWARD}000011")).unwrap();
    }
    assert_eq!(
        (open("WireWorld").pattern.rule().states(), open("WireWorld").warnings.len()),
        (4, 0)
    );
    assert_eq!(open("Maze").pattern.rule().to_string(), "B3/S12345");
    assert!(open("Mine").warnings[0].contains("runs under the copy"));
    assert_eq!(population_after_five(open("Mine")), 6);
    fs::write(given.join("Mine.rule"), format!("{EASTWARD}100000")).unwrap();
    assert_eq!((open("Mine").warnings.len(), population_after_five(open("Mine"))), (0, 0));
}

#[test]
fn a_file_of_colours_alone_dresses_the_rule_and_misplaced_names_are_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let find = |text: &str| {
        fs::write(folder.path().join("WireWorld.rule"), text).unwrap();
        Rule::find("WireWorld", &[folder.path().into()]).unwrap()
    };
    let dressed = find("@RULE WireWorld\n@COLORS\n3 1 2 3");
    assert_eq!(
        (dressed.state_colour(3), &dressed),
        (Some([1, 2, 3]), &"WireWorld".parse().unwrap())
    );
    let own = include_str!("../../../assets/rules/WireWorld.rule");
    let exchanged = find(&own.replace("1 head\n2 tail", "1 electron tail\n2 electron head"));
    assert_eq!([1, 2].map(|state| exchanged.state_name(state)), [Some("head"), Some("tail")]);
    assert_eq!(find(&own.replace("1 head", "1 Kopf")).state_name(1), Some("Kopf"));
}

#[test]
fn every_format_brings_back_a_rule_that_came_with_its_pattern() {
    let universe = universe();
    let remark = format!("{EASTWARD}var a={{{}1}}\n0,0,0,0,a,a", "1, ".repeat(3000));
    let document = read(&universe, with_rule("o", &remark).as_bytes()).unwrap();
    for format in FORMATS {
        let mut text = Vec::new();
        let warnings = document.write(format, &mut text).unwrap();
        assert_eq!(warnings.concat().contains("Golly cannot"), format != Format::Rle);
        let again = read(&universe, &text).unwrap();
        assert_eq!((&again.notes, &again.warnings), (&document.notes, &Vec::new()), "{format}");
        assert_eq!(population_after_five(again), 6, "{format}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(document.save(folder.path().join("a.rle.gz")).unwrap()[0].contains("Golly cannot"));
    let strobing = read(&universe, b"x = 3, y = 1, rule = B03/S23\n3o!").unwrap();
    assert!(strobing.write(Format::Macrocell, Vec::new()).unwrap()[0].contains("Golly cannot"));
}

#[test]
fn comments_and_a_rule_count_in_the_budget_while_they_are_kept() {
    let comments = format!("{}o!", format!("#C {}\n", "c".repeat(1000)).repeat(4000));
    let rule =
        with_rule("o", &format!("{}{EASTWARD}", format!("{}\n", "c".repeat(1000)).repeat(4000)));
    for (text, what) in [(comments, "its comments"), (rule, "its rule")] {
        let error = read(&universe_with(2 << 20, 1), text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(&format!("{what} does not fit")), "{error}");
        let universe = universe_with(64 << 20, 1);
        let document = read(&universe, text.as_bytes()).unwrap();
        let used = universe.memory_used();
        drop(document);
        assert!(used - universe.memory_used() > 3_900_000, "{what}");
    }
}
