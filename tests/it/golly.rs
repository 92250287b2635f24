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
