//! This build beside an earlier one: `BASELINE=path/to/hashlife cargo bench -- baseline`.

use crate::{
    peers::hashlife,
    process::{disagreement, geometric_mean, print_heading, race, ratio, times},
    workloads::Setup,
};

pub fn twelve(setup: &Setup) -> Vec<String> {
    let Ok(baseline) = std::env::var("BASELINE") else {
        println!("skipped: BASELINE names the binary to compare with");
        return Vec::new();
    };
    let (mut time_ratios, mut memory_ratios, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    print_heading(&[
        "Workload",
        "Seconds",
        "Baseline",
        "Time ratio",
        "Peak MB",
        "Baseline",
        "Memory ratio",
    ]);
    for workload in setup.twelve() {
        let mut earlier = hashlife(&workload, "");
        earlier.iter_mut().for_each(|contender| contender.command[0].clone_from(&baseline));
        let outcomes = race([hashlife(&workload, ""), earlier]);
        faults.extend(disagreement(&workload.name, &outcomes));
        let [ours, theirs] = outcomes;
        let Some((new, old)) = ours.sample().zip(theirs.sample()) else {
            faults.push(format!(
                "{}: this build gave {ours}, and the baseline {theirs}",
                workload.name
            ));
            continue;
        };
        let (time, memory) = (ratio(&ours, &theirs), Some(new.peak_megabytes / old.peak_megabytes));
        time_ratios.extend(time);
        memory_ratios.extend(memory);
        let (name, [new_peak, old_peak]) = (&workload.name, [ours.peak(), theirs.peak()]);
        println!(
            "| {name} | {ours} | {theirs} | {} | {new_peak} | {old_peak} | {} |",
            times(time),
            times(memory)
        );
    }
    let [time, memory] = [time_ratios, memory_ratios].map(|ratios| geometric_mean(&ratios));
    println!("\nGeometric mean, where less is better: time {time:.2}x, peak memory {memory:.2}x");
    faults
}
