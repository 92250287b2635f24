//! `hashlife search` and `merge`, and the commands on several patterns.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    path::Path,
    time::Duration,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{command, eventually, run, run_in};

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn saved_soups(haul: &Path) -> u64 {
    let text = fs::read_to_string(haul).unwrap_or_default();
    text.lines().find_map(|line| line.strip_prefix("@NUM_SOUPS ")?.parse().ok()).unwrap_or(0)
}

#[test]
fn a_find_is_replayed_by_its_seed() {
    let report =
        json(&run("search --root k_replay --first 3 --soups 40 --symmetry d4_+1 --json").success());
    assert_eq!([&report["rule"], &report["symmetry"], &report["soups"]], ["B3/S23", "D4_+1", "40"]);
    let rarest = report["objects"].as_array().unwrap().last().unwrap();
    let [code, seed] = [&rarest["apgcode"], &rarest["samples"][0]].map(|it| it.as_str().unwrap());
    assert!(run(&format!("census --soup-id {seed} --symmetry D4_+1")).success().contains(code));
}

#[test]
fn a_search_that_is_killed_at_random_moments_goes_on_and_counts_each_soup_once() {
    let folder = TempDir::new().unwrap();
    let (haul, search) =
        (folder.path().join("haul.txt"), "search --first 7 --threads 2 -o haul.txt");
    let mut pauses = Vec::new();
    for round in 0..4u8 {
        let (before, mut child) =
            (saved_soups(&haul), command(folder.path(), search).spawn().unwrap());
        if round % 2 == 1 {
            eventually(|| {
                Some(()).filter(|()| saved_soups(&haul) > before).ok_or("it saved nothing".into())
            });
        }
        pauses.push(RandomState::new().hash_one(round) % if round % 2 == 1 { 50 } else { 1200 });
        std::thread::sleep(Duration::from_millis(pauses[pauses.len() - 1]));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(saved_soups(&haul) >= before);
    }
    let soups = saved_soups(&haul) + 100;
    let resumed = run_in(folder.path(), &format!("{search} --soups {soups} --json"));
    assert!(resumed.err.contains("going on after"), "{resumed:?}");
    let resumed = json(&resumed.success());
    let root = resumed["searched"][0]["root"].as_str().unwrap();
    let whole = run(&format!("search --first 7 --root {root} --soups {soups} --json")).success();
    assert_eq!(resumed, json(&whole), "after pauses of {pauses:?} ms");
}

#[test]
#[cfg(unix)]
fn an_interrupted_search_saves_and_reports_what_it_has() {
    let folder = TempDir::new().unwrap();
    let (haul, child) =
        (folder.path().join("h"), command(folder.path(), "search -o h --json").spawn().unwrap());
    eventually(|| Some(()).filter(|()| saved_soups(&haul) > 0).ok_or("it saved nothing".into()));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(
        json(str::from_utf8(&output.stdout).unwrap())["soups"],
        saved_soups(&haul).to_string()
    );
}

#[test]
fn shards_add_up_to_the_whole_and_a_missing_one_is_named() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    (0..3).for_each(|shard| {
        _ = run(&format!("search --root k_s --soups 100 --shard {shard}/3 -o {shard}")).success()
    });
    assert_eq!(
        run("merge 2 0 1 -o all --json").success(),
        run("search --root k_s --soups 100 --json").success()
    );
    let short = run("merge 0 1");
    assert!(
        short.err.contains("no haul has the seeds k_s66 to k_s99")
            && short.success().starts_with("66 soups")
    );
    run("merge all 1").fails_with(1, "all and 1 overlap: both have the seed k_s33");
}

#[test]
fn a_file_that_is_not_this_searchs_haul_is_never_written_over() {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("search --root k_a --soups 20 -o haul").success();
    run("run glider -o glider.rle").success();
    let contents =
        || ["haul", "glider.rle"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    for (arguments, status, cause) in [
        ("--root k_b --soups 30 -o haul", 1, "has the seeds k_a0 to k_a19"),
        ("--soups 10 -o haul", 1, "it was left as it is"),
        ("--soups 30 --first 1 -o haul", 1, "it was left as it is"),
        ("--soups 30 --rule HighLife -o haul", 1, "different rules"),
        ("--soups 30 -o glider.rle", 1, "glider.rle: this is not a whole haul"),
        ("--rule WireWorld", 1, "more than two states"),
        ("--rule Life:T20", 1, "a bounded grid"),
        ("--root k --soups 9 --shard 3/3", 2, "from 0 to N - 1"),
        ("--soups 9 --shard 0/3", 2, "--root"),
        ("--symmetry C3", 2, "the symmetries are C1, C2_1"),
        ("--first 1e18 --soups 1", 2, "limit of 10^18"),
        ("gun", 2, "hashlife patterns WORD"),
    ] {
        run(&format!("search {arguments}")).fails_with(status, cause);
    }
    assert_eq!(contents(), before);
}

#[test]
fn each_of_several_patterns_has_its_report_and_a_failure_stops_none() {
    for command in ["run", "identify", "census"] {
        let outcome = run(&format!("{command} glider absent.rle xs4_33 --json"));
        let sources = Vec::from_iter(outcome.out.lines().map(|line| json(line)["source"].clone()));
        assert!(
            sources == ["glider", "xs4_33"]
                && outcome.err.contains("absent.rle")
                && outcome.status == Some(1),
            "{outcome:?}"
        );
    }
    assert!(
        run("census acorn block --max-gens 50").err.contains("acorn: the pattern does not settle")
    );
    assert_eq!(
        run("run xs4_33 xp2_7 --csv").success(),
        "generation,population,x,y,width,height,source\n0,4,0,0,2,2,\"xs4_33\"\n0,3,0,0,1,3,\"xp2_7\"\n"
    );
    run("run glider block -o two.rle").fails_with(2, "-o saves one pattern");
}
