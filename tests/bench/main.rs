//! The benchmark: `cargo bench --no-default-features [-- SECTION...]`.
//!
//! Every figure is a median of alternating runs, and every target is a ratio within one run.

mod baseline;
mod cliffs;
#[path = "../it/collection.rs"]
mod collection;
mod desktop;
mod families;
mod features;
mod peers;
mod process;
mod race;
mod resources;
mod scripts;
mod search;
mod stepping;
mod window;
mod workloads;

use std::process::ExitCode;

/// Prints a table, and returns the disagreements that it found.
type Section = fn(&workloads::Setup) -> Vec<String>;

const SECTIONS: [(&str, Section); 25] = [
    ("race", race::collection),
    ("unseen", race::unseen),
    ("baseline", baseline::twelve),
    ("peers", stepping::twelve),
    ("classics", stepping::classics),
    ("files", stepping::files),
    ("hard", stepping::hard),
    ("torus", stepping::torus),
    ("cliffs", cliffs::far_runs),
    ("families", families::soups),
    ("resources", resources::threads_and_kernels),
    ("giants", resources::giants),
    ("budget", resources::half_budget),
    ("tight", resources::tight_budget),
    ("busy", resources::busy_machine),
    ("scale", resources::ten_times),
    ("raster", features::raster),
    ("time", features::time_travel),
    ("scripts", scripts::beside_golly),
    ("search", search::soups),
    ("window", window::responsiveness),
    ("aiming", window::aiming),
    ("first-step", window::first_step),
    ("themes", window::themes),
    ("max-speed", window::max_speed),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let chosen: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) =
        chosen.iter().find(|name| !SECTIONS.iter().any(|(known, _)| known == *name))
    {
        eprintln!("there is no section {unknown}; there are {:?}", SECTIONS.map(|(name, _)| name));
        return ExitCode::FAILURE;
    }
    let setup = workloads::Setup::new();
    let mut faults = Vec::new();
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| *chosen == name) {
            println!("\n## {name}\n");
            faults.extend(section(&setup));
        }
    }
    faults.iter().for_each(|fault| eprintln!("DISAGREEMENT: {fault}"));
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
