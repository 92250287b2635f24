//! Soup search, beside the first release's `census` of the same soups.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use crate::{
    process::{print_heading, rounds, times},
    workloads::Setup,
};

const BINARY: &str = env!("CARGO_BIN_EXE_hashlife");
const RELEASE: &str = "4b418d8";
/// The release is given fewer soups, since each takes it so long.
const RELEASED_SOUPS: u32 = 3000;
/// Each with its soups and its other arguments. HighLife's are those of the conformance suite, among
/// which is no replicator. So few bear all the cost of starting, and of learning each shape.
const SEARCHES: [(&str, u32, &str); 4] = [
    ("Life", 200_000, "--threads 1"),
    ("Life, on two cores", 200_000, "--threads 2"),
    ("HighLife, soups that settle", 827, "--threads 1 --rule HighLife --first 909"),
    ("tlife", 200_000, "--threads 1 --rule B3/S2-i34q"),
];

/// `released_census.rs`, built with the release's library, which is taken from the git history.
fn released_census() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    fs::create_dir_all(folder.join("examples")).ok()?;
    fs::write(folder.join("examples/census.rs"), include_str!("released_census.rs")).ok()?;
    let script = format!(
        r#"git -C "$0" archive {RELEASE} | tar -x && cargo build -q --locked --release --no-default-features --example census --target-dir target"#
    );
    let built = Command::new("sh")
        .args(["-c", &script, env!("CARGO_MANIFEST_DIR")])
        .current_dir(&folder)
        .status();
    built.ok()?.success().then(|| folder.join("target/release/examples/census"))
}

fn printed(arguments: &str) -> String {
    String::from_utf8(Command::new(BINARY).args(arguments.split(' ')).output().unwrap().stdout)
        .unwrap()
}

pub fn soups(_: &Setup) -> Vec<String> {
    let kernel = if printed("run glider --kernel avx2").is_empty() { "auto" } else { "avx2" };
    let soup = |index| {
        let rle = printed(&format!("run --soup-id k_shared{index} -o -"));
        rle.lines().filter(|line| !line.starts_with(['#', 'x'])).chain(["\n"]).collect::<String>()
    };
    let (released, soups) = (released_census(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&soups, String::from_iter((0..RELEASED_SOUPS).map(soup))).unwrap();

    let (mut costs, mut reports) = ([const { Vec::new() }; SEARCHES.len() + 1], Vec::new());
    for _ in 0..rounds() {
        for ((name, count, arguments), costs) in SEARCHES.into_iter().zip(&mut costs) {
            let began = Instant::now();
            let report = printed(&format!(
                "search --root k_shared --soups {count} --kernel {kernel} {arguments}"
            ));
            costs.push(began.elapsed().as_secs_f64() * 1e6 / f64::from(count));
            reports.extend(name.starts_with("Life").then_some(report));
        }
        costs[SEARCHES.len()].extend(released.as_ref().and_then(|program| {
            let output = Command::new(program).stdin(File::open(&soups).ok()?).output().ok()?;
            let seconds = str::from_utf8(&output.stdout).ok()?.trim().parse::<f64>().ok()?;
            Some(seconds * 1e6 / f64::from(RELEASED_SOUPS))
        }));
    }
    let costs = costs.map(|mut costs: Vec<f64>| {
        costs.sort_by(f64::total_cmp);
        costs.get(costs.len() / 2).copied()
    });
    let speed = |own: Option<f64>, other: Option<f64>| {
        times(own.zip(other).map(|(own, other)| other / own))
    };
    print_heading(&[
        &format!("Kernel {kernel}"),
        "µs a soup",
        "Speed, to Life's",
        "To the release's",
    ]);
    for (name, cost) in
        SEARCHES.map(|search| search.0).into_iter().chain(["The release's census"]).zip(costs)
    {
        let shown = cost.map_or("-".into(), |cost| format!("{cost:.1}"));
        let released = costs[SEARCHES.len()].filter(|_| name.starts_with("Life"));
        println!("| {name} | {shown} | {} | {} |", speed(cost, costs[0]), speed(cost, released));
    }
    let differs = reports.iter().any(|report| report.is_empty() || *report != reports[0]);
    Vec::from_iter(differs.then(|| "the hauls of Life".into()))
}
