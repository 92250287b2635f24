//! Races against bgolly over collections of patterns, of which none is chosen by hand.

use std::{collections::BTreeMap, fs, path::PathBuf};

use hashlife::Rule;

use crate::{
    collection::{GollyPattern, pattern_files},
    peers::{after, hashlife_with},
    process::{
        Contender, Outcome, disagreement, faster, geometric_mean, print_heading, race, ratio, times,
    },
    workloads::Setup,
};

/// One pattern in so many is raced.
const STRIDE: usize = 5;
/// The generations are multiplied by four until bgolly takes this long, in seconds.
const LEAST_TIME: f64 = 0.15;
/// A pattern that bgolly still finds quicker than that is raced for so many.
const MOST_GENERATIONS: u64 = 1 << 32;

fn bgolly(pattern: &GollyPattern, algorithm: &str, generations: u64) -> Contender {
    let command = pattern.bgolly(algorithm, generations, None);
    // On a bounded grid it prints no population.
    let read = |text: &str| Some((after(text, ": ").unwrap_or_default(), None));
    Contender { command, input: String::new(), read }
}

fn hashlife(pattern: &GollyPattern, generations: u64) -> Contender {
    let mut contender = hashlife_with(&format!("--json --gens {generations}"));
    contender.command.push(pattern.file.display().to_string());
    // Golly's population counts the cells of every state.
    contender.read = |text| {
        let report: serde_json::Value = serde_json::from_str(text).ok()?;
        let counts = match report["states"].as_object() {
            Some(states) => states.values().collect(),
            None => vec![&report["population"]],
        };
        let cells = counts.into_iter().map(|count| count.as_str()?.parse::<u128>().ok());
        Some((cells.sum::<Option<u128>>()?.to_string(), None))
    };
    contender
}

/// The generations to race for, and the algorithms that are not far behind the best on the way.
fn course(pattern: &GollyPattern) -> Option<(u64, Vec<&'static str>)> {
    let far_behind = |best: f64| (2.0 * best).max(10.0 * LEAST_TIME);
    let (mut generations, mut algorithms) = (16, pattern.algorithms());
    loop {
        let (mut best, mut seconds) = (f64::INFINITY, Vec::new());
        for algorithm in &algorithms {
            let contender = bgolly(pattern, algorithm, generations);
            let took = contender.run_within(far_behind(best)).ok()?.seconds()?;
            best = best.min(took);
            seconds.push(took);
        }
        let mut seconds = seconds.into_iter();
        algorithms.retain(|_| seconds.next() < Some(far_behind(best)));
        if best >= LEAST_TIME || generations >= MOST_GENERATIONS {
            return (!algorithms.is_empty()).then_some((generations, algorithms));
        }
        generations *= 4;
    }
}

pub fn collection(_: &Setup) -> Vec<String> {
    race_all(pattern_files().into_iter().step_by(STRIDE))
}

/// Patterns that the engine has never been tuned on, and must not be: some of Alan Hensel's in
/// Conway's rule, and a soup under some of the rules that have names.
pub fn unseen(setup: &Setup) -> Vec<String> {
    const NAMES_PER_SOUP: usize = 12;
    let listing = fs::read_dir(setup.conformance.join("lifep")).into_iter().flatten();
    let mut classics = Vec::from_iter(listing.map(|entry| entry.unwrap().path()));
    classics.sort();
    let names =
        include_str!("../../assets/rules/names.tsv").lines().skip(1).step_by(NAMES_PER_SOUP);
    let rules = names.filter_map(|line| line.split('\t').nth(1)?.parse::<Rule>().ok());
    // Golly counts the cells of a B0 rule in its own way.
    let rules = rules
        .map(|rule| rule.to_string())
        .filter(|rule| !rule.starts_with("B0") && rule != "B3/S23");
    race_all(classics.into_iter().step_by(STRIDE).chain(rules.map(|rule| setup.soup(128, &rule))))
}

fn race_all(files: impl Iterator<Item = PathBuf>) -> Vec<String> {
    let (mut groups, mut faults) = (BTreeMap::<_, Vec<f64>>::new(), Vec::new());
    print_heading(&["Pattern", "Generations", "hashlife", "bgolly", "Ratio"]);
    for pattern in files.map(GollyPattern::load) {
        let name = pattern.file.file_name().unwrap().to_string_lossy();
        let Some((generations, algorithms)) = course(&pattern) else {
            println!("| {name} | skipped, since bgolly does not run it | | | |");
            continue;
        };
        let peer = |i: usize| Some(bgolly(&pattern, algorithms.get(i)?, generations));
        let outcomes = race([Some(hashlife(&pattern, generations)), peer(0), peer(1)]);
        let compared = if pattern.is_bounded() { &outcomes[..1] } else { &outcomes };
        faults.extend(disagreement(&name, compared));
        let [ours, first, second]: [Outcome; 3] = outcomes;
        let theirs = faster(first, second);
        let ratio = ratio(&theirs, &ours);
        println!("| {name} | {generations} | {ours} | {theirs} | {} |", times(ratio));
        let rule = pattern.document.pattern.rule();
        let group = match rule.states() {
            _ if pattern.is_bounded() || rule.range() > 1 => "Bounded grids and long ranges",
            _ if rule.to_string() == "B3/S23" => "Conway's rule",
            2 => "Other rules of two states",
            _ => "More states",
        };
        groups.entry(group).or_default().extend(ratio);
    }
    println!();
    print_heading(&["Group", "Patterns", "Geometric mean", "Median", "Least"]);
    for (group, mut ratios) in groups {
        ratios.sort_by(f64::total_cmp);
        let [mean, median, least] = [
            Some(geometric_mean(&ratios)),
            ratios.get(ratios.len() / 2).copied(),
            ratios.first().copied(),
        ]
        .map(times);
        println!("| {group} | {} | {mean} | {median} | {least} |", ratios.len());
    }
    faults
}
