//! Rules against bgolly, for what the naive simulator cannot vouch for: what the letters mean.

use std::process::Command;

use crate::program::run_in;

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
