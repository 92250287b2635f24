//! Objects and numbers, in a player's words.

use std::cmp::Reverse;

use crate::{analysis::Cluster, count::readable, workspace::Cell};

/// More kinds than this are summed up.
const MAX_LISTED: usize = 3;

/// Such as "1 cell" or "1,103 generations".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", readable(&count), if count == 1 { "" } else { "s" })
}

/// Such as "a block" or "two loaves".
pub(super) fn some(count: usize, noun: &str) -> String {
    const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let noun = noun.strip_suffix(" 1").unwrap_or(noun);
    if count == 1 {
        return format!(
            "{} {noun}",
            if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }
        );
    }
    let number = NUMBERS.get(count.wrapping_sub(2)).map_or(readable(&count), |&word| word.into());
    match noun {
        "loaf" => format!("{number} loaves"),
        "half-bakery" => format!("{number} half-bakeries"),
        _ => format!("{number} {noun}s"),
    }
}

pub(super) fn heading((x, y): Cell) -> &'static str {
    const HEADINGS: [[&str; 3]; 3] = [
        ["north-west", "north", "north-east"],
        ["west", "nowhere", "east"],
        ["south-west", "south", "south-east"],
    ];
    HEADINGS[(y.signum() + 1) as usize][(x.signum() + 1) as usize]
}

fn noun_for(cluster: &Cluster) -> &'static str {
    match &cluster.kind {
        Some(kind) if let Some(name) = kind.name => name,
        _ if cluster.is_ship() => "spaceship",
        Some(kind) if kind.period == 1 => "still life",
        Some(_) => "oscillator",
        None => "cluster",
    }
}

/// Each distinct item with its count, the commonest first.
fn tally<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

fn joined(mut phrases: Vec<String>) -> Option<String> {
    let last = phrases.pop()?;
    Some(if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) })
}

/// Such as "two blocks and a blinker". `None` if there are none.
pub(super) fn list<'a>(clusters: impl Iterator<Item = &'a Cluster>) -> Option<String> {
    let mut kinds = tally(clusters.map(noun_for));
    if kinds.len() > MAX_LISTED {
        let others = kinds.drain(MAX_LISTED - 1..).map(|(_, count)| count).sum();
        kinds.push(("other object", others));
    }
    joined(kinds.into_iter().map(|(noun, count)| some(count, noun)).collect())
}

/// Such as "a glider leaves north-east". `None` if none is a ship.
pub(super) fn departures(clusters: &[Cluster]) -> Option<String> {
    let ships = Vec::from_iter(clusters.iter().filter(|cluster| cluster.is_ship()));
    let ways = tally(ships.iter().filter_map(|ship| Some(heading(ship.kind.as_ref()?.shift))));
    let ways = joined(ways.into_iter().map(|(way, _)| way.into()).collect())?;
    let verb = if ships.len() == 1 { "leaves" } else { "leave" };
    Some(format!("{} {verb} {ways}", list(ships.into_iter())?))
}

/// Such as "leaves a block; a glider leaves north-east".
pub(super) fn remains(clusters: &[Cluster]) -> String {
    let staying = list(clusters.iter().filter(|cluster| !cluster.is_ship()));
    match (staying, departures(clusters)) {
        (Some(staying), Some(leaving)) => format!("leaves {staying}; {leaving}"),
        (Some(staying), None) => format!("leaves {staying}"),
        (None, Some(leaving)) => leaving,
        (None, None) => "leaves nothing".into(),
    }
}
