//! How to run each program on a workload.

use std::path::Path;

use crate::{process::Contender, workloads::Workload};

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// The word after the last `label`, without punctuation.
pub fn after(text: &str, label: &str) -> Option<String> {
    Some(text.rsplit_once(label)?.1.split_whitespace().next()?.replace([',', '_'], ""))
}

pub fn hashlife_with(arguments: &str) -> Contender {
    let mut command = vec![env!("CARGO_BIN_EXE_hashlife").into(), "run".into()];
    command.extend(words(arguments));
    Contender {
        command,
        input: String::new(),
        read: |text| Some((after(text, "population")?, None)),
    }
}

/// When stepping singly, it and bgolly report the population of every generation.
pub fn hashlife(workload: &Workload, flags: &str) -> Option<Contender> {
    let every = if workload.singly { "--every 1" } else { "" };
    let mut contender =
        hashlife_with(&format!("--gens {} {every} {flags}", workload.generations()));
    contender.command.push(workload.file.display().to_string());
    Some(contender)
}

pub fn bgolly(workload: &Workload, algorithm: &str) -> Option<Contender> {
    let (mut command, mut input) =
        (words(&format!("bgolly -M 8000 -a {algorithm}")), String::new());
    let generations = workload.generations();
    if workload.singly {
        command.extend(words(&format!("-i 1 -m {generations}")));
    } else {
        command.extend(words("--exec -"));
        input =
            workload.exponent.map_or("show\n".into(), |_| format!("step {generations}\nshow\n"));
    }
    command.push(workload.file.display().to_string());
    Some(Contender { command, input, read: |text| Some((after(text, ": ")?, None)) })
}

const LIFELIB: &str = "
import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=8000).load(sys.argv[1])
start = time.perf_counter()
for _ in range(int(sys.argv[2])):
    pattern = pattern.advance(int(sys.argv[3]))
print('seconds', time.perf_counter() - start, 'population', pattern.population)
";

/// `macrocell` holds the workload's pattern in a form that the peer reads.
pub fn lifelib(workload: &Workload, macrocell: &Path) -> Option<Contender> {
    let generations = workload.generations();
    let (steps, step) = if workload.singly { (generations, 1) } else { (1, generations) };
    let command = vec![
        "python3".into(),
        "-".into(),
        macrocell.display().to_string(),
        steps.to_string(),
        step.to_string(),
    ];
    let read = |text: &str| {
        Some((after(text, "population")?, Some(after(text, "seconds")?.parse().ok()?)))
    };
    Some(Contender { command, input: LIFELIB.into(), read })
}

pub fn gol_engines(workload: &Workload, macrocell: &Path, workers: usize) -> Option<Contender> {
    let step = if workload.singly { "--step-log2 0" } else { "" };
    let mut command = words(&format!(
        "gol_engines_cli update -p -m 4 -w {workers} -g {} {step} -o",
        workload.exponent?
    ));
    command.extend(
        [macrocell.with_extension("out.mc"), macrocell.into()]
            .map(|path| path.display().to_string()),
    );
    let read = |text: &str| {
        Some((after(text, "Population:")?, Some(after(text, "generations in")?.parse().ok()?)))
    };
    Some(Contender { command, input: String::new(), read })
}
