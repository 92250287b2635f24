//! Finds out what a pattern does.

use num_bigint::BigUint;

use super::{
    Behaviour, Cycle, Emitter, Identity,
    annotations::simplified,
    cells::{normalised, obstacle, squares_of, step},
    fate::FateSearch,
    names::name_of,
    object::{MAX_CODED_CELLS, Object},
};
use crate::{
    engine::{Control, Error, Pattern, Point, Runner, Spot},
    rule::Rule,
};

pub(crate) const DEFAULT_MAX_GENERATIONS: u32 = 100_000;
pub(super) const ENDLESS_PASTES: &str = "a script that pastes cells for ever";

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
    let Some(pattern) = after_passing_pastes(pattern, max_generations, control)? else {
        let searched = max_generations.try_into().unwrap_or(u64::MAX);
        return Ok(Identity::new(Behaviour::Unknown { searched, is_quadratic: false }, None));
    };
    let pattern = simplified(&pattern)?;
    let mut search = FateSearch::new(pattern.clone(), max_generations, control)?;
    let (mut behaviour, since) = search.run()?;
    // Cells that neither of a rule's two steps changes are a still life.
    if let (Behaviour::Repeats { period: period @ 2, .. }, Some(since)) = (&mut behaviour, since)
        && pattern.rule().is_viewers_own()
        && search.at(since)?.has_same_cells(&search.at(since + 1)?)
        && search.at(since)?.has_same_cells(&search.at(since + 2)?)
    {
        *period = 1;
    }
    let mut identity = Identity::new(behaviour, since.map(|since| pattern.generation() + since));
    identity.obstacle = pattern.has_pastes().then_some(ENDLESS_PASTES).or(obstacle(pattern.rule()));
    let Some(since) = since else { return Ok(identity) };
    match &identity.behaviour {
        Behaviour::Repeats { period, shift } => {
            let (phase, moves) = (search.at(since)?, *shift != Point::default());
            identity.cycle = Some(Cycle::of(&phase, *period, moves, &control.unwatched())?);
            let is_small = |spots: &Vec<Spot>| spots.len() as u64 * period <= MAX_CODED_CELLS;
            if let Some(spots) =
                phase.spots().filter(is_small).filter(|_| identity.obstacle.is_none())
            {
                let object = Object::of(&normalised(&spots).0, phase.rule(), *period, control)?;
                identity.apgcode = object.and_then(|object| object.apgcode);
                identity.rule_range = rule_range(spots, phase.rule(), *period, control)?;
            }
            identity.name =
                identity.apgcode.as_deref().and_then(|code| name_of(code, pattern.rule()));
            identity.lifespan.clone_from(&identity.since);
        }
        Behaviour::Dies => identity.lifespan.clone_from(&identity.since),
        Behaviour::Settles { .. } => {
            identity.lifespan = lifespan(&search, since)?.map(|age| pattern.generation() + age)
        }
        Behaviour::Grows { .. } if pattern.has_pastes() => {}
        Behaviour::Grows { period, .. } => {
            identity.emitter = match Emitter::of(&search.at(since)?, *period, &control.unwatched())
            {
                // That it grows is still worth telling.
                Err(Error::OutOfMemory { .. }) => None,
                found => found?,
            }
        }
        Behaviour::Unknown { .. } => {}
    }
    Ok(identity)
}

/// The pattern once its script has no pastes left to make but endless ones. `None` if that takes
/// more than `max_generations`.
pub(super) fn after_passing_pastes(
    pattern: &Pattern,
    max_generations: &BigUint,
    control: &Control,
) -> Result<Option<Pattern>, Error> {
    let wait = BigUint::from(pattern.time_until_pastes_are_steady());
    if wait > *max_generations {
        return Ok(None);
    }
    let mut pattern = pattern.clone();
    if wait.bits() > 0 {
        let mut runner = Runner::new(pattern);
        runner.advance(&wait, control)?;
        pattern = runner.pattern()?;
    }
    Ok(Some(if pattern.has_pastes() { pattern } else { pattern.without_pastes() }))
}

fn rule_range(
    mut spots: Vec<Spot>,
    rule: &Rule,
    period: u64,
    control: &Control,
) -> Result<Option<[Rule; 2]>, Error> {
    if !rule.is_isotropic() {
        return Ok(None);
    }
    let mut is_seen = [false; 512];
    for _ in 0..period {
        control.check()?;
        squares_of(&spots)
            .into_values()
            .for_each(|(_, square)| is_seen[usize::from(square)] = true);
        spots = step(&spots, rule);
    }
    Ok(Some(rule.range_agreeing_on(&is_seen)))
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
        let objects = Pattern::from_spots(actual.universe(), actual.rule(), cells)?
            .translate(bounds.min())?;
        if objects.has_same_cells(&actual) { high = middle } else { low = middle + 1 }
    }
    Ok(Some(low))
}
