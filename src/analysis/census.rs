//! Counts the objects that a pattern settles into.

use std::{cmp::Reverse, fmt};

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{
    Behaviour, Identity, annotations::simplified, cells::obstacle, names::name_of,
    search::FateSearch, separate::separate,
};
use crate::{
    count::readable,
    engine::{Control, Error, Pattern},
};

/// What a pattern settles into.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Census {
    /// When the pattern settled.
    pub generation: BigUint,
    /// The commonest first.
    pub objects: Vec<Tally>,
}

/// One kind of object in a [`Census`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// Catagolue's code for it.
    pub apgcode: String,
    /// The name of a well-known object.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

/// Why there is no census.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The pattern does not settle. This holds what it was seen to do instead.
    #[error("the pattern does not settle: {0}")]
    Unsettled(String),
    /// The pattern has more than 2^19 cells, or its objects take too long to repeat together.
    #[error("the pattern settles, but is too large to take apart")]
    TooLarge,
    /// Catagolue's codes do not cover the rule. This holds the reason.
    #[error("a census counts objects by their apgcodes, and there are none with {0}")]
    Uncoded(&'static str),
    /// Under a History rule, its objects depend on walls.
    #[error("walls (state 6) take part in this pattern, so its objects have no apgcodes")]
    Walls,
    /// The census was cancelled, or met a limit of the engine.
    #[error(transparent)]
    Engine(#[from] Error),
}

/// Runs a pattern until it settles, for up to `max_generations`, and counts what is left.
///
/// ```
/// use hashlife::{Control, Document, Universe, census};
///
/// let pentomino = Document::from_library(&Universe::new()?, "r-pentomino")?.pattern;
/// let ash = census(&pentomino, &5000u32.into(), &Control::default())?;
/// assert_eq!(ash.generation, 1103u32.into());
/// assert_eq!((ash.objects[0].name, ash.objects[0].count), (Some("block"), 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(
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
    let mut search = FateSearch::new(pattern.clone(), max_generations, control)?;
    let (behaviour, since) = search.run()?;
    let identity = Identity::new(behaviour, since.map(|since| pattern.generation() + since));
    let settled = search.last()?.flattened()?;
    let (generation, period) = match (identity.since.clone(), &identity.behaviour) {
        (Some(since), Behaviour::Dies) => (since, 1),
        (Some(since), Behaviour::Repeats { period, .. } | Behaviour::Settles { period }) => {
            (since, *period)
        }
        _ => return Err(CensusError::Unsettled(identity.to_string())),
    };
    let separation = separate(&settled, period, period.max(64), control)?.ok_or(if has_walls {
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
