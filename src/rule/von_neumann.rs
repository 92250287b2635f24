//! Von Neumann's rule of 29 states, and Nobili's and Hutton's of 32.
//!
//! Headings and sides are numbered 0 to 3: east, north, west, south.

use std::array::from_fn;

use super::diagram::{Allowance, Diagram, Reader};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    Original,
    Nobili,
    Hutton,
}

/// Each variant, with its name and its older name.
pub(super) const VARIANTS: [(Variant, [&str; 2]); 3] = [
    (Variant::Original, ["JvN29", "JvN-29"]),
    (Variant::Nobili, ["Nobili32", "JvN-32"]),
    (Variant::Hutton, ["Hutton32", "modJvN-32"]),
];

const MOST_STATES: usize = 32;
pub(super) const CONFLUENT: u8 = 25;
const EMITTER: u8 = 27;
/// What states 0 to 8 become when they are not hit, and when they are.
const CONSTRUCTION: [[u8; 9]; 2] =
    [[0, 2, 4, 6, 8, 12, 18, 20, 9], [1, 3, 5, 7, 11, 17, 19, 25, 10]];

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    pub heading: usize,
    pub is_excited: bool,
    pub is_special: bool,
}

impl Arrow {
    pub fn of(state: u8) -> Option<Self> {
        let bits = state.checked_sub(9).filter(|&bits| bits < 16)?;
        Some(Self {
            heading: usize::from(bits % 4),
            is_excited: bits & 4 != 0,
            is_special: bits & 8 != 0,
        })
    }

    fn state(self, is_special: bool, is_excited: bool) -> u8 {
        9 + self.heading as u8 % 4 + 4 * u8::from(is_excited) + 8 * u8::from(is_special)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Cross {
    centre: u8,
    sides: [u8; 4],
}

fn points_in(arrow: &Arrow, side: usize) -> bool {
    arrow.heading == (side + 2) % 4
}

fn emits(state: u8, side: usize) -> bool {
    matches!((state, side % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1))
}

impl Cross {
    fn entering(&self, side: usize) -> Option<Arrow> {
        Arrow::of(self.sides[side]).filter(|arrow| points_in(arrow, side))
    }

    fn entries(&self) -> impl Iterator<Item = Arrow> {
        (0..4).filter_map(|side| self.entering(side))
    }

    fn is_hit_by(&self, is_special: bool) -> bool {
        self.entries().any(|arrow| arrow.is_excited && arrow.is_special == is_special)
    }

    fn exits(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&side| {
            Arrow::of(self.sides[side]).is_some_and(|arrow| !points_in(&arrow, side))
        })
    }

    fn is_fed(&self, heading: usize) -> bool {
        let is_hit = |side| self.entering(side).is_some_and(|arrow| arrow.is_excited);
        (0..4).any(|side| side != heading && (is_hit(side) || emits(self.sides[side], side)))
    }
}

impl Variant {
    pub fn diagram(self) -> Diagram {
        let states = if self == Self::Original { 29 } else { MOST_STATES };
        let inputs = vec![(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)];
        Diagram::compile(&CrossReader::new(self), Cross::default(), states, inputs, &mut {
            Allowance::UNLIMITED
        })
        .unwrap_or_else(|_| unreachable!("the allowance has no limit"))
    }

    /// The simplest state that does to this centre what `state` does from this side.
    fn simplest(self, centre: u8, side: usize, state: u8) -> u8 {
        let own = Arrow::of(centre);
        let is_target = self == Self::Hutton && own.is_some_and(|arrow| arrow.heading == side);
        match (Arrow::of(state), centre) {
            _ if is_target && (state <= 8 || (17..=20).contains(&state)) => state,
            (Some(arrow), 0..=8) if !arrow.is_excited => CONFLUENT,
            (Some(arrow), _) if points_in(&arrow, side) => state,
            (Some(_), CONFLUENT..) => 9 + side as u8,
            _ if own.is_some() && emits(state, side) => EMITTER,
            _ => CONFLUENT,
        }
    }

    fn construct(self, cross: &Cross) -> u8 {
        let next = |is_hit: bool| CONSTRUCTION[usize::from(is_hit)][usize::from(cross.centre)];
        if self != Self::Hutton {
            return next(cross.is_hit_by(false) || cross.is_hit_by(true));
        }
        let is_hit = cross.is_hit_by(false);
        let mut entries = [2, 3, 0, 1].into_iter().filter_map(|side| cross.entering(side));
        let Some(first) = entries.find(|arrow| arrow.is_excited) else {
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(cross.centre)];
        };
        match (cross.centre, Arrow::of(next(is_hit))) {
            (0, _) if !is_hit => first.state(false, false),
            (5, _) if is_hit && first.is_special => CONFLUENT + first.heading as u8,
            (_, Some(built)) => Arrow { heading: built.heading + first.heading, ..built }
                .state(built.is_special, false),
            (_, None) => next(is_hit),
        }
    }

    fn transmit(self, cross: &Cross, arrow: Arrow) -> u8 {
        let (is_fed, is_destroyed) =
            (cross.is_fed(arrow.heading), cross.is_hit_by(!arrow.is_special));
        let usual = if is_destroyed { 0 } else { arrow.state(arrow.is_special, is_fed) };
        let has_ordinary_entry = cross.entries().any(|entry| !entry.is_special);
        match (arrow.is_special, arrow.is_excited, cross.sides[arrow.heading]) {
            _ if self != Self::Hutton => usual,
            (false, ..) if is_destroyed => 0,
            (false, true, 7) => is_fed.into(),
            (false, _, 8 | 17..=20) | (false, true, 4) | (false, false, 5) if is_fed => 0,
            (false, true, 0..=3) if !is_fed => arrow.state(true, true),
            (true, true, 0) => arrow.state(true, cross.is_hit_by(true)),
            (true, true, 1..=4) if has_ordinary_entry => arrow.state(!is_destroyed, true),
            (true, true, 5..=8) if has_ordinary_entry && !is_destroyed => arrow.state(false, false),
            _ => usual,
        }
    }

    fn join(self, cross: &Cross) -> u8 {
        let ordinary = || cross.entries().filter(|arrow| !arrow.is_special);
        let passes_on = |axis| {
            ordinary().any(|arrow| arrow.heading % 2 == axis)
                && cross.exits().any(|side| side % 2 == axis)
        };
        let crosses = match (self, cross.centre) {
            (Self::Nobili, _) => passes_on(0) && passes_on(1),
            (Self::Hutton, CONFLUENT) => cross.exits().count() == 2 && cross.entries().count() == 2,
            (_, centre) => centre >= 29,
        };
        let hit_axes = ordinary()
            .filter(|arrow| arrow.is_excited)
            .fold(0, |axes, arrow| axes | 1 << (arrow.heading % 2));
        let is_charged = hit_axes != 0 && ordinary().all(|arrow| arrow.is_excited);
        let is_stuck = self == Self::Nobili && !is_charged && cross.exits().next().is_none();
        match cross.centre {
            _ if cross.is_hit_by(true) => 0,
            _ if crosses => [CONFLUENT, 29, 30, 31][hit_axes],
            26..=28 if is_stuck => cross.centre,
            26 | 28 => EMITTER + u8::from(is_charged),
            _ => CONFLUENT + u8::from(is_charged),
        }
    }
}

/// Keeps each side as the simplest state that does the same to the centre.
struct CrossReader {
    variant: Variant,
    /// For each centre and each side, the least state that is read as each state is.
    alike: Vec<[[u8; MOST_STATES]; 4]>,
}

impl CrossReader {
    fn new(variant: Variant) -> Self {
        let alike_at = |centre: usize, side: usize| {
            let mut first_with = [None; MOST_STATES];
            from_fn(|state| {
                let simplest = variant.simplest(centre as u8, side, state as u8);
                *first_with[usize::from(simplest)].get_or_insert(state as u8)
            })
        };
        let alike = (0..MOST_STATES).map(|centre| from_fn(|side| alike_at(centre, side))).collect();
        Self { variant, alike }
    }
}

impl Reader for CrossReader {
    type Summary = Cross;

    fn read(&self, cross: &Cross, input: usize, state: u8) -> Cross {
        let mut cross = *cross;
        match input.checked_sub(1) {
            Some(side) => cross.sides[side] = self.variant.simplest(cross.centre, side, state),
            None => cross.centre = state,
        }
        cross
    }

    fn alike(&self, cross: &Cross, input: usize) -> [u8; 256] {
        let mut alike = from_fn(|state| state as u8);
        if let Some(side) = input.checked_sub(1) {
            alike[..MOST_STATES].copy_from_slice(&self.alike[usize::from(cross.centre)][side]);
        }
        alike
    }

    fn decide(&self, cross: &Cross) -> u8 {
        match Arrow::of(cross.centre) {
            Some(arrow) => self.variant.transmit(cross, arrow),
            None if cross.centre < CONFLUENT => self.variant.construct(cross),
            None => self.variant.join(cross),
        }
    }
}
