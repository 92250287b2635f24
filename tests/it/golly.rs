//! Rules against bgolly, for what the naive simulator cannot vouch for: what the letters mean.

use std::process::Command;

use hashlife::{Document, LoadOptions, Pattern, Point};

use crate::{
    collection::{GollyPattern, pattern_files},
    program::{command, finish, run_in},
};

#[test]
#[ignore = "needs bgolly"]
fn each_letter_and_neighbourhood_runs_as_in_golly() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let lettered = (1..).zip(letters).flat_map(|(count, letters)| {
        letters.chars().map(move |letter| format!("B{count}{letter}8/S{count}-{letter}"))
    });
    let lopsided_hexagonal = "MAPYbcdEwQx9kLm3Zp0aTu7Hg";
    let others =
        ["B13/S012V", "B245/S3H", "MAPYbcdEw", "MAPFgFoF2gXgH5oF4B+gH4A6A", lopsided_hexagonal]
            .map(String::from);
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).success();
    for rule in lettered.chain(others) {
        run(&format!("run --soup 64x64 --seed 1 --density 0.55 --rule {rule} -o soup.rle"));
        let golly = Command::new("bgolly")
            .args(["-m", "2", "-o", "golly.rle", "soup.rle"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(golly.status.success(), "{golly:?}");
        let cells = |arguments: &str| {
            run(&format!("run {arguments} -o - --format cells"))
                .lines()
                .filter(|line| !line.starts_with('!'))
                .collect::<Vec<_>>()
                .join("\n")
        };
        assert_eq!(cells("soup.rle --gens 2"), cells("golly.rle"), "{rule}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_the_states_that_we_save_and_runs_them_alike() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).success();
    for (rule, states, algorithm) in [
        ("345/2/40", 40, "Generations"),
        ("12/2/2", 2, "Generations"),
        ("JvN29", 29, "JvN"),
        ("Nobili32", 32, "JvN"),
        ("Hutton32", 32, "JvN"),
        ("WireWorld", 4, "RuleLoader"),
        ("Langtons-Ant", 10, "RuleLoader"),
    ] {
        let mut seed = 1u32;
        let mut cell = |_| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let state = ((seed >> 16) % states) as u8;
            let letters =
                [b'o' + state.saturating_sub(1) / 24, b'A' + state.saturating_sub(1) % 24];
            if state == 0 {
                ".".into()
            } else {
                String::from_utf8_lossy(&letters[usize::from(state < 25)..]).into_owned()
            }
        };
        let rows = Vec::from_iter((0..200).map(|_| String::from_iter((0..200).map(&mut cell))))
            .join("$\n");
        // The rule is this program's own copy, whatever Golly's folder has.
        let own = std::fs::read_to_string(format!(
            "{}/assets/rules/{rule}.rule",
            env!("CARGO_MANIFEST_DIR")
        ));
        let soup = format!("x = 200, y = 200, rule = {rule}\n{rows}!\n{}", own.unwrap_or_default());
        std::fs::write(folder.path().join("soup.rle"), soup).unwrap();
        let cells = |arguments: &str| {
            let text = run(&format!("run {arguments} -o -"));
            text[text.find("x = ").unwrap()..text.find('!').unwrap()].to_owned()
        };
        for saved in ["saved.rle", "saved.mc"] {
            run(&format!("run soup.rle -o {saved}"));
            let mut golly = Command::new("bgolly");
            golly.args([
                "-a",
                algorithm,
                "-s",
                "/usr/share/golly/Rules/",
                "-m",
                "3",
                "-o",
                "golly.rle",
                saved,
            ]);
            assert!(golly.current_dir(&folder).output().unwrap().status.success());
            assert!(cells("soup.rle --gens 3") == cells("golly.rle"), "{rule}, {saved}");
        }
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn a_slow_gun_of_ships_with_an_uncommon_period_is_seen_to_grow() {
    let gun = "/usr/share/golly/Patterns/Life/Guns/Cordership-gun-p784.rle";
    let report = crate::program::run(&format!("identify {gun} --max-gens 80000 --json")).success();
    assert!(report.contains(r#""kind":"grows""#), "{report}");
}

/// Golly's RLE leaves out the position.
fn at_the_origin(pattern: &Pattern) -> Pattern {
    let corner = pattern.full_bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
    pattern.translate(&(&Point::default() - &corner)).unwrap()
}

#[test]
#[ignore = "needs bgolly"]
fn every_pattern_of_gollys_runs_as_in_golly_under_each_method() {
    const GENERATIONS: u64 = 70;
    let (folder, mut compared, mut faults) = (tempfile::tempdir().unwrap(), 0, Vec::new());
    for (number, file) in pattern_files().into_iter().enumerate() {
        let pattern = GollyPattern::load(file);
        let Some(algorithm) = pattern.algorithms().pop() else {
            println!("skipped, since bgolly does not open it: {}", pattern.file.display());
            continue;
        };
        let suffix = if pattern.is_macrocell() { "mc" } else { "rle" };
        let [theirs, ours] =
            ["golly", "ours"].map(|name| folder.path().join(name).with_extension(suffix));
        let bgolly = pattern.bgolly(algorithm, GENERATIONS, Some(&theirs));
        assert!(Command::new("bgolly").args(&bgolly[1..]).output().unwrap().status.success());
        let method = ["auto", "hashing", "tiles", "islands"][number % 4];
        let arguments = format!("run --gens {GENERATIONS} --method {method} -o ours.{suffix}");
        finish(command(folder.path(), &arguments).arg(&pattern.file), b"").success();

        let universe = pattern.document.pattern.universe();
        let mut options = LoadOptions::default();
        options.rule = Some(pattern.document.pattern.rule().clone());
        let [theirs, ours] = [theirs, ours]
            .map(|path| at_the_origin(&Document::load(universe, &path, &options).unwrap().pattern));
        faults.extend((!ours.has_same_cells(&theirs)).then_some((pattern.file, method)));
        compared += 1;
    }
    println!("{compared} patterns were compared with bgolly, cell by cell");
    assert!(faults.is_empty() && compared > 0, "{faults:#?}");
}
