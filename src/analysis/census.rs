//! Counts the objects that a pattern settles into.

use std::{cmp::Reverse, fmt, sync::Arc};

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::{
    Behaviour, Identity,
    annotations::simplified,
    cells::obstacle,
    fate::FateSearch,
    growth,
    identify::{ENDLESS_PASTES, after_passing_pastes},
    names::name_of,
    separate::separate_pattern,
};
use crate::{
    count::readable,
    engine::{Control, Error, Pattern},
};

/// What a pattern settles into.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Census {
    /// When the pattern settled, or began to grow steadily.
    pub generation: BigUint,
    /// It grows for ever. What makes it grow has a code that starts with `yl`, or is `zz_LINEAR`,
    /// and the other objects are those that it had left behind by `generation`.
    pub grows: bool,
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
    /// The pattern neither settles nor grows steadily. This holds what it was seen to do instead.
    #[error("the pattern does not settle: {0}")]
    Unsettled(String),
    /// The pattern has more than 2^19 cells, or its objects take too long to repeat together.
    #[error("the pattern is too large to take apart")]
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

/// Runs a pattern until it settles or grows steadily, for up to `max_generations`, and counts what is left.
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
    let unfinished = || CensusError::Unsettled("its script has cells still to paste".into());
    let pattern =
        after_passing_pastes(pattern, max_generations, control)?.ok_or_else(unfinished)?;
    if pattern.has_pastes() {
        return Err(CensusError::Uncoded(ENDLESS_PASTES));
    }
    let pattern = &simplified(&pattern)?;
    let has_walls = pattern.rule().is_annotated();
    let unmarked = pattern.rule().unmarked().filter(|_| has_walls);
    if let Some(obstacle) = obstacle(unmarked.as_ref().unwrap_or(pattern.rule())) {
        return Err(CensusError::Uncoded(obstacle));
    }
    let mut search = FateSearch::new(pattern.clone(), max_generations, control)?;
    let (behaviour, since) = search.run()?;
    let identity = Identity::new(behaviour, since.map(|since| pattern.generation() + since));
    let too_large = if has_walls { CensusError::Walls } else { CensusError::TooLarge };
    let plain = |pattern: Pattern| if has_walls { pattern.flattened() } else { Ok(pattern) };
    let (Some(since), Some(generation)) = (since, identity.since.clone()) else {
        return Err(CensusError::Unsettled(identity.to_string()));
    };
    let codes = match identity.behaviour {
        Behaviour::Grows { .. } if has_walls => None,
        Behaviour::Grows { period, .. } => growth::take_apart(&search.at(since)?, period, control)?,
        Behaviour::Repeats { period, .. } | Behaviour::Settles { period } => {
            let separation =
                separate_pattern(&plain(search.last()?)?, period, period.max(64), control)?;
            separation.map(|found| {
                found.objects.iter().map(|placed| placed.object.code().into()).collect()
            })
        }
        Behaviour::Dies | Behaviour::Unknown { .. } => Some(Vec::new()),
    };
    let mut counts: HashMap<Arc<str>, u64> = HashMap::new();
    codes.ok_or(too_large)?.into_iter().for_each(|code| *counts.entry(code).or_default() += 1);
    let tally = |(code, count): (Arc<str>, u64)| Tally {
        apgcode: code.to_string(),
        name: name_of(&code, unmarked.as_ref().unwrap_or(pattern.rule())),
        count,
    };
    let mut objects: Vec<Tally> = counts.into_iter().map(tally).collect();
    objects.sort_by_cached_key(|tally| {
        (Reverse(tally.count), tally.name.is_none(), tally.name, tally.apgcode.clone())
    });
    Ok(Census { generation, grows: matches!(identity.behaviour, Behaviour::Grows { .. }), objects })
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
        let (generation, total) = (readable(&self.generation), readable(&total));
        match self.grows {
            true => write!(
                f,
                "grows for ever from generation {generation}, when it is {total} object{plural}"
            ),
            false => write!(f, "settles at generation {generation} into {total} object{plural}"),
        }
    }
}
