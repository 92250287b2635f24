//! Finds out what a pattern does.

use num_bigint::BigUint;

use super::{
    Behaviour, Cycle, Identity,
    annotations::simplified,
    cells::{cells_of, normalised, obstacle},
    names::name_of,
    object::{MAX_CODED_CELLS, Object},
    search::FateSearch,
};
use crate::engine::{Control, Error, Pattern, Point};

pub(crate) const DEFAULT_MAX_GENERATIONS: u32 = 100_000;

/// Watches a pattern for up to `max_generations`, and no more than 2^22, and says what it does.
///
/// ```
/// use hashlife::{Behaviour, Control, Document, Universe, identify};
///
/// let ship = Document::from_library(&Universe::new()?, "lwss")?.pattern;
/// let identity = identify(&ship, &1000u32.into(), &Control::default())?;
/// assert!(matches!(identity.behaviour, Behaviour::Repeats { period: 4, .. }));
/// assert_eq!(identity.apgcode.as_deref(), Some("xq4_6frc"));
/// assert_eq!(identity.cycle.map(|cycle| (cycle.modulus, cycle.heat)), Some((2, 11.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identify(
    pattern: &Pattern,
    max_generations: &BigUint,
    control: &Control,
) -> Result<Identity, Error> {
    let pattern = simplified(pattern)?;
    let mut search = FateSearch::new(pattern.clone(), max_generations, control)?;
    let (behaviour, since) = search.run()?;
    let mut identity = Identity::new(behaviour, since.map(|since| pattern.generation() + since));
    identity.obstacle = obstacle(pattern.rule());
    let Some(since) = since else { return Ok(identity) };
    match &identity.behaviour {
        Behaviour::Repeats { period, shift } => {
            let (phase, moves) = (search.at(since)?, *shift != Point::default());
            identity.cycle = Some(Cycle::of(&phase, *period, moves, &control.unwatched())?);
            if identity.obstacle.is_none() {
                identity.apgcode = apgcode(&phase, *period, control)?;
            }
            identity.name =
                identity.apgcode.as_deref().and_then(|code| name_of(code, pattern.rule()));
            identity.lifespan.clone_from(&identity.since);
        }
        Behaviour::Dies => identity.lifespan.clone_from(&identity.since),
        Behaviour::Settles { .. } => {
            identity.lifespan = lifespan(&search, since)?.map(|age| pattern.generation() + age)
        }
        Behaviour::Grows { .. } | Behaviour::Unknown { .. } => {}
    }
    Ok(identity)
}

fn apgcode(phase: &Pattern, period: u64, control: &Control) -> Result<Option<String>, Error> {
    let cells = cells_of(phase).filter(|cells| cells.len() as u64 * period <= MAX_CODED_CELLS);
    let object =
        cells.map(|cells| Object::of(&normalised(&cells).0, phase.rule(), period, control));
    Ok(object.transpose()?.flatten().and_then(|object| object.apgcode))
}

/// The first generation that is nothing but the final objects, each as it would have been then.
/// The population can fall into their rhythm before that, from `since`, but never after.
fn lifespan(search: &FateSearch<'_>, since: usize) -> Result<Option<usize>, Error> {
    let Some((separation, taken_apart)) = &search.settled else { return Ok(None) };
    let Some(bounds) = search.at(*taken_apart)?.bounds() else { return Ok(None) };
    let (mut low, mut high) = (since, taken_apart + separation.elapsed as usize);
    while low < high {
        let middle = low.midpoint(high);
        let actual = search.at(middle)?;
        let cells = separation.cells_at(middle as i64 - *taken_apart as i64, actual.rule());
        let objects = Pattern::from_cells(actual.universe(), cells)?.translate(bounds.min())?;
        if objects.has_same_cells(&actual) { high = middle } else { low = middle + 1 }
    }
    Ok(Some(low))
}
