//! Counts the objects that a pattern settles into.

use std::{cmp::Reverse, fmt};

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{
    Behaviour, cells::obstacle, essence::simplified, identify::identify_with_last, names::name_of,
    separate::separate,
};
use crate::{
    count::readable,
    engine::{Control, Error, Pattern},
};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Census {
    /// When the pattern settled.
    pub generation: BigUint,
    /// The commonest first.
    pub objects: Vec<Tally>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Tally {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("the pattern does not settle: {0}")]
    Unsettled(String),
    #[error("the pattern settles, but is too large to take apart")]
    TooLarge,
    #[error("a census counts objects by their apgcodes, and there are none with {0}")]
    Uncoded(&'static str),
    #[error("walls (state 6) take part in this pattern, so its objects have no apgcodes")]
    Walls,
    #[error(transparent)]
    Engine(#[from] Error),
}

pub(crate) fn census(
    pattern: &Pattern,
    max_generations: &BigUint,
    control: &Control,
) -> Result<Census, CensusError> {
    let pattern = &simplified(pattern)?;
    let has_walls = pattern.rule().is_annotated();
    let unmarked = pattern.rule().unmarked().filter(|_| has_walls);
    if let Some(obstacle) = obstacle(unmarked.as_ref().unwrap_or(pattern.rule())) {
        return Err(CensusError::Uncoded(obstacle));
    }
    let (identity, settled) = identify_with_last(pattern, max_generations, control)?;
    let settled = settled.flattened()?;
    let (generation, period) = match (identity.since.clone(), &identity.behaviour) {
        (Some(since), Behaviour::Dies) => (since, 1),
        (Some(since), Behaviour::Repeats { period, .. } | Behaviour::Settles { period }) => {
            (since, *period)
        }
        _ => return Err(CensusError::Unsettled(identity.to_string())),
    };
    let separation = separate(&settled, period, control)?.ok_or(if has_walls {
        CensusError::Walls
    } else {
        CensusError::TooLarge
    })?;
    let mut counts: HashMap<&str, u64> = HashMap::new();
    for placed in &separation.objects {
        *counts
            .entry(placed.object.apgcode.as_ref().unwrap_or(&placed.object.oversized_code))
            .or_default() += 1;
    }
    let tally = |(code, count): (&str, u64)| Tally {
        apgcode: code.into(),
        name: name_of(code, settled.rule()),
        count,
    };
    let mut objects: Vec<Tally> = counts.into_iter().map(tally).collect();
    objects.sort_by_cached_key(|tally| {
        (Reverse(tally.count), tally.name.is_none(), tally.name, tally.apgcode.clone())
    });
    Ok(Census { generation, objects })
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: u64 = self.objects.iter().map(|tally| tally.count).sum();
        if total == 0 {
            return write!(
                f,
                "dies at generation {}, and leaves nothing",
                readable(&self.generation)
            );
        }
        let plural = if total == 1 { "" } else { "s" };
        write!(
            f,
            "settles at generation {} into {} object{plural}",
            readable(&self.generation),
            readable(&total)
        )
    }
}
