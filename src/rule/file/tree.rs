//! The `@TREE` section, which is a decision diagram already.

use super::{Fault, Line};
use crate::rule::diagram::{Allowance, Diagram, Offset};

/// A von Neumann tree has only the last five.
const INPUTS: [Offset; 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub(super) fn read<'a>(
    heading: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
    allowance: &mut Allowance,
) -> Result<Diagram, Fault> {
    let (mut states, mut neighbours, mut claimed) = (None, None, None);
    let (mut levels, mut entries, mut last) = (Vec::new(), Vec::new(), heading);
    for line in lines {
        last = line;
        if let Some((key, value)) = line.text.split_once('=').filter(|_| levels.is_empty()) {
            match (key.trim_end(), value.trim_start()) {
                ("num_states", value) => states = Some(line.number_of_states(value)?),
                ("num_neighbors", value @ ("4" | "8")) => neighbours = value.parse::<usize>().ok(),
                ("num_neighbors", value) => return Err(line.expected("4 or 8 neighbours", value)),
                ("num_nodes", value) => {
                    claimed = Some(
                        value
                            .parse::<usize>()
                            .map_err(|_| line.expected("a number of nodes", value))?,
                    )
                }
                (key, _) => {
                    return Err(line.expected("num_states, num_neighbors or num_nodes", key));
                }
            }
            continue;
        }
        let states = states.ok_or_else(|| line.fault("num_states must come before the nodes"))?;
        let numbers: Option<Vec<usize>> =
            line.text.split_whitespace().take(states + 2).map(|word| word.parse().ok()).collect();
        let Some(numbers) = numbers.filter(|numbers| numbers.len() == states + 1) else {
            return Err(line.expected(&format!("a level and {states} numbers"), line.text));
        };
        allowance.spend(8 * (states + 2), 0)?;
        let level = numbers[0];
        for &entry in &numbers[1..] {
            entries.push(match level {
                1 if entry < states => entry as u32,
                1 => return Err(line.fault(format!("there is no state {entry}"))),
                _ if levels.get(entry).is_some_and(|&below| below + 1 == level) => {
                    (entry * states) as u32
                }
                _ => {
                    return Err(line
                        .fault(format!("node {entry} is not an earlier node of the level below")));
                }
            });
        }
        levels.push(level);
    }
    let (Some(states), Some(neighbours)) = (states, neighbours) else {
        return Err(heading.fault("a tree needs num_states and num_neighbors"));
    };
    if let Some(claimed) = claimed.filter(|&claimed| claimed != levels.len()) {
        return Err(last.fault(format!("num_nodes is {claimed}, but there are {}", levels.len())));
    }
    if levels.last() != Some(&(neighbours + 1)) {
        return Err(last.fault(format!("the last node must have level {}", neighbours + 1)));
    }
    let root = (entries.len() - states) as u32;
    Ok(Diagram::new(states, INPUTS[8 - neighbours..].into(), entries, root))
}
