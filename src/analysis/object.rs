//! One periodic object on its own: its motion, the space that it takes, and its apgcode.

use num_integer::Integer;

use super::cells::{extent, normalised, step};
use crate::{
    engine::{Area, Control, CycleFinder, Error, Spot, Track},
    format::apgcode,
    rule::Rule,
};

/// An object with more cells than this, over all its phases, gets no code.
pub(super) const MAX_CODED_CELLS: u64 = 1 << 19;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// Its first phase, normalised.
    pub shape: Vec<Spot>,
    pub period: u64,
    /// How far it moves in a period.
    pub shift: [i64; 2],
    /// Where its cells may be, from its first phase at generation 0.
    pub track: Track,
    pub apgcode: Option<String>,
    /// For an object without a code, as Catagolue writes it.
    pub oversized_code: String,
    /// Catagolue would give it no code, even if it has one here.
    is_oversized: bool,
}

impl Object {
    /// `None` unless `shape`, which is normalised, recurs within `max_period`.
    pub fn of(
        shape: &[Spot],
        rule: &Rule,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let mut extents = Vec::new();
        let (mut phases, mut total_cells) = (Vec::new(), 0);
        let mut cells = shape.to_vec();
        // This shows when the object has fallen into a cycle that lacks `shape`.
        let mut finder = CycleFinder::<Vec<Spot>>::from_step(1);
        for period in 1..=max_period {
            control.check()?;
            extents.push(extent(&cells));
            let next = step(&cells, rule);
            total_cells += cells.len() as u64;
            phases.extend((total_cells <= MAX_CODED_CELLS).then_some(cells));
            // An object that dies, or that swells this much, is not coming back.
            if next.is_empty() || next.len() > 64 * shape.len() + 1024 {
                break;
            }
            if next.len() == shape.len()
                && let (same, shift) = normalised(&next)
                && same == shape
            {
                let prefix = match (shift, period) {
                    ([0, 0], 1) => format!("s{}", shape.len()),
                    ([0, 0], _) => format!("p{period}"),
                    _ => format!("q{period}"),
                };
                let code = canonical_code(&phases, rule).filter(|_| total_cells <= MAX_CODED_CELLS);
                let is_wide = |area: &Area| {
                    area.grown([1, 1]).size().into_iter().fold(1, usize::saturating_mul) > 40_000
                };
                return Ok(Some(Self {
                    shape: same,
                    period,
                    shift,
                    track: track_of(&extents, shift),
                    is_oversized: code.as_ref().is_none_or(|code| code.len() > 1280)
                        || extents.iter().all(is_wide),
                    apgcode: code.map(|code| format!("x{prefix}_{code}")),
                    oversized_code: format!("ov_{prefix}"),
                }));
            }
            let is_landmark = |landmark: &mut Vec<Spot>| {
                next.len() == landmark.len() && normalised(&next).0 == *landmark
            };
            if finder.landmark().is_some_and(is_landmark) {
                break;
            }
            finder.step(|| normalised(&next).0);
            cells = next;
        }
        Ok(None)
    }

    /// Its cells some generations later, or earlier.
    pub fn cells_at(&self, generations: i64, rule: &Rule) -> Vec<Spot> {
        let (periods, phase) = generations.div_mod_floor(&(self.period as i64));
        let offset = self.shift.map(|shift| shift * periods);
        let moved = self.shape.iter().map(|spot| spot.moved(offset)).collect();
        (0..phase).fold(moved, |cells: Vec<Spot>, _| step(&cells, rule))
    }

    pub fn code(&self) -> &str {
        self.apgcode.as_ref().unwrap_or(&self.oversized_code)
    }

    pub fn code_in_hauls(&self) -> &str {
        if self.is_oversized { &self.oversized_code } else { self.code() }
    }
}

/// For an object that has these extents in turn, and then starts again this far on.
pub(super) fn track_of(extents: &[Area], shift: [i64; 2]) -> Track {
    let mut track = Track::new(extents[0], 0, shift, extents.len() as u64);
    extents.iter().zip(0..).for_each(|(&area, generation)| track.take_in(area, generation));
    track
}

/// The shortest, then the first, over all phases and the orientations that the rule allows.
fn canonical_code(phases: &[Vec<Spot>], rule: &Rule) -> Option<String> {
    // A code spells out its gaps, so far-flung cells would make it endless.
    const MAX_SIDE: usize = 1 << 14;
    if phases.iter().any(|cells| extent(cells).size().iter().any(|&side| side > MAX_SIDE + 1)) {
        return None;
    }
    let codes = rule.grid().symmetries().flat_map(|symmetry| {
        let turned = move |spot: &Spot| spot.mapped(symmetry);
        phases.iter().map(move |cells| apgcode::encode(cells.iter().map(turned), rule.states()))
    });
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}
