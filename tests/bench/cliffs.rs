//! Small changes to a quick run that must leave it quick.

use crate::{
    peers::hashlife_with,
    process::{Contender, Outcome, print_heading, race, ratio, times},
    workloads::Setup,
};

/// Each with the most that it may take, as a ratio to the plain run.
const VARIANTS: [(&str, f64); 5] = [
    ("--region 0,0,100,100", 2.0),
    ("--rule LifeHistory", 20.0),
    ("--rule LifeSuper", 20.0),
    ("--rule Life:P5000", 20.0),
    ("--rule Life:T5000", 20.0),
];
const REPEATS: usize = 10;
/// The slowest of those runs may take so many times the fastest, or else so many seconds.
const MOST_SPREAD: f64 = 4.0;
const QUICK_ENOUGH: f64 = 0.5;

pub fn far_runs(setup: &Setup) -> Vec<String> {
    let folder = setup.conformance.join("faults");
    if !folder.exists() {
        println!("skipped: there is no {}", folder.display());
        return Vec::new();
    }
    let far = |name: &str, flags: &str| -> Contender {
        let mut contender = hashlife_with(&format!("--gens 1e12 {flags}"));
        contender.command.push(folder.join(name).display().to_string());
        contender
    };
    let mut faults = Vec::new();
    print_heading(&["unique-high-period, 10^12", "Seconds", "Time, to the plain run's"]);
    for (flags, most) in VARIANTS {
        let [plain, varied] = race(["", flags].map(|it| Some(far("unique-high-period.rle", it))));
        let cost = ratio(&varied, &plain);
        println!("| `{flags}` | {varied} | {} |", times(cost));
        faults.extend(cost.is_none_or(|cost| cost > most).then(|| format!("{flags} is slow")));
    }
    let run = |_| far("late-collision.rle", "").run().ok().as_ref().and_then(Outcome::seconds);
    let mut seconds = Vec::from_iter((0..REPEATS).map(|it| run(it).unwrap_or(f64::INFINITY)));
    seconds.sort_by(f64::total_cmp);
    let (fastest, slowest) = (seconds[0], seconds[REPEATS - 1]);
    println!("\nlate-collision, 10^12, {REPEATS} times: {fastest:.3} to {slowest:.3} s");
    let is_uneven = slowest > QUICK_ENOUGH && slowest >= MOST_SPREAD * fastest;
    faults.extend(is_uneven.then(|| "late-collision takes very different times".into()));
    faults
}
