//! hashlife beside itself, with fewer threads, a lesser kernel, less memory or more to do.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use crate::{
    peers::{hashlife, hashlife_with},
    process::{Contender, Outcome, disagreement, print_heading, race, ratio, times},
    workloads::{Setup, Workload, present},
};

pub fn threads_and_kernels(setup: &Setup) -> Vec<String> {
    print_heading(&["Workload", "Two threads", "One thread", "Gain", "AVX2", "Portable"]);
    let row = |workload| {
        let flags = [
            "--threads 2",
            "--threads 1",
            "--threads 2 --kernel avx2",
            "--threads 2 --kernel portable",
        ];
        let outcomes = race(flags.map(|flags| hashlife(workload, flags)));
        let [two, one, avx2, portable] = &outcomes;
        println!(
            "| {} | {two} | {one} | {} | {avx2} | {portable} |",
            workload.name,
            times(ratio(one, two))
        );
        disagreement(&workload.name, &outcomes)
    };
    setup.twelve().iter().filter_map(row).collect()
}

/// Long runs, whose tables grow many times.
pub fn giants(setup: &Setup) -> Vec<String> {
    print_heading(&["Workload", "One thread", "Two threads", "Gain", "Peak MB"]);
    let row = |workload| {
        let outcomes = race(["--threads 1", "--threads 2"].map(|flags| hashlife(workload, flags)));
        let [one, two] = &outcomes;
        println!(
            "| {} | {one} | {two} | {} | {} |",
            workload.name,
            times(ratio(one, two)),
            two.peak()
        );
        disagreement(&workload.name, &outcomes)
    };
    let demonoid = setup.golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 22);
    let chaos = Workload::new(setup.soup(2048, "B34-a/S23-q4"), Some(12));
    present(vec![setup.gemini(17), demonoid, chaos]).iter().filter_map(row).collect()
}

pub fn half_budget(setup: &Setup) -> Vec<String> {
    print_heading(&["Workload", "Free peak MB", "Budget MB", "Peak MB", "Time"]);
    let row = |workload| {
        let [free] = race([hashlife(workload, "")]);
        let budget =
            free.sample().map_or(0.0, |sample| sample.peak_megabytes / 2.0).max(64.0).round();
        let outcomes =
            race([hashlife(workload, &format!("--memory {budget}M")), hashlife(workload, "")]);
        let [tight, free] = &outcomes;
        println!(
            "| {} | {} | {budget} | {} | {} |",
            workload.name,
            free.peak(),
            tight.peak(),
            times(ratio(tight, free))
        );
        disagreement(&workload.name, &outcomes)
    };
    setup.twelve().iter().filter_map(row).collect()
}

pub fn tight_budget(setup: &Setup) -> Vec<String> {
    print_heading(&["Workload", "At 64M", "At 32M", "Ratio"]);
    let row = |workload| {
        let outcomes =
            race(["--memory 64M", "--memory 32M"].map(|flags| hashlife(workload, flags)));
        let [roomy, tight] = &outcomes;
        println!("| {} | {roomy} | {tight} | {} |", workload.name, times(ratio(tight, roomy)));
        disagreement(&workload.name, &outcomes)
    };
    present(vec![setup.golly("HashLife/metacatacryst.mc", 30)]).iter().filter_map(row).collect()
}

/// More threads than there are cores to spare, beside one thread in the same conditions.
pub fn busy_machine(setup: &Setup) -> Vec<String> {
    let Some(gemini) = present(vec![setup.gemini(8)]).pop() else { return Vec::new() };
    print_heading(&[&gemini.name, "One thread", "16 threads", "Time", "Memory"]);
    let row = |conditions: &str, prefix: &[&str]| {
        let contender = |flags| {
            let plain = hashlife(&gemini, flags)?;
            let command = prefix.iter().map(ToString::to_string).chain(plain.command).collect();
            Some(Contender { command, ..plain })
        };
        let outcomes = race(["--threads 1", "--threads 16"].map(contender));
        let [one, many] = &outcomes;
        let peak = |outcome: &Outcome| outcome.sample().map(|sample| sample.peak_megabytes);
        let memory = peak(many).zip(peak(one)).map(|(many, one)| many / one);
        println!(
            "| {conditions} | {one} | {many} | {} | {} |",
            times(ratio(many, one)),
            times(memory)
        );
        disagreement(conditions, &outcomes)
    };
    let on_one_core = row("On one core", &["taskset", "-c", "0"]);
    let is_done = AtomicBool::new(false);
    let beside_others = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let fault = row("With every core busy", &[]);
        is_done.store(true, Relaxed);
        fault
    });
    on_one_core.into_iter().chain(beside_others).collect()
}

pub fn ten_times(setup: &Setup) -> Vec<String> {
    print_heading(&["Ten times the", "Seconds", "At ten times", "Peak MB", "At ten times"]);
    let soup = |side: u32| format!("--soup {side}x{side} --density 0.375 --seed 1 --gens 2^10");
    let longer = |file, exponent| {
        let workload = setup.golly(file, exponent);
        let arguments = [1, 10].map(|factor| {
            format!("{} --gens {}", workload.file.display(), factor * workload.generations())
        });
        (format!("generations: {}", workload.name), arguments)
    };
    let pairs = [
        ("cells: soup 4096², 2^10".to_owned(), [soup(4096), soup(12953)]),
        longer("Life/Miscellaneous/twinprimes.rle", 18),
        longer("HashLife/metapixel-galaxy.mc.gz", 22),
        longer("HashLife/linear-propagator-p237228340.mc.gz", 22),
    ];
    for (name, arguments) in pairs {
        let [small, large] = race(arguments.map(|arguments| Some(hashlife_with(&arguments))));
        println!("| {name} | {small} | {large} | {} | {} |", small.peak(), large.peak());
    }
    Vec::new()
}
