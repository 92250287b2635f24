//! What a pattern was found to do, and how to say it.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{Cycle, Emitter};
use crate::{count::readable, engine::Point, rule::Rule};

/// What a pattern does in the end.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Behaviour {
    /// It is a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Repeats {
        /// The smallest.
        period: u64,
        /// How far it moves in a period.
        shift: Point,
    },
    /// No cell is left.
    Dies,
    /// It becomes separate objects that never meet again, some of them moving.
    #[non_exhaustive]
    Settles {
        /// Every object repeats after this many generations.
        period: u64,
    },
    /// Its population grows linearly, as far as was searched.
    #[non_exhaustive]
    Grows {
        /// The least at which every phase gains a constant number of cells.
        period: u64,
        /// The least of those numbers.
        gain: u64,
    },
    /// Nothing was established.
    #[non_exhaustive]
    Unknown {
        /// The generations that were searched.
        searched: u64,
        /// The population was seen to grow with the square of the time.
        is_quadratic: bool,
    },
}

/// What [`identify`](crate::identify) found. It displays as a line of plain words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identity {
    /// What the pattern does.
    pub behaviour: Behaviour,
    /// The generation from which that holds. For one that settles, it is the generation from
    /// which the population repeats.
    pub since: Option<BigUint>,
    /// The first generation that consists of nothing but the final objects, if there are such.
    pub lifespan: Option<BigUint>,
    /// For a pattern that repeats.
    pub cycle: Option<Cycle>,
    /// Catagolue's code for a pattern that repeats.
    pub apgcode: Option<String>,
    /// The name of a well-known object.
    pub name: Option<&'static str>,
    /// The least and the greatest isotropic rules in which a pattern that repeats evolves the same.
    /// Its own must be isotropic, with two states and no B0.
    pub rule_range: Option<[Rule; 2]>,
    /// For a pattern that grows, under a rule of two states.
    pub emitter: Option<Emitter>,
    /// What kept objects from being told apart and coded.
    pub(super) obstacle: Option<&'static str>,
}

impl Identity {
    pub(super) fn new(behaviour: Behaviour, since: Option<BigUint>) -> Self {
        let (lifespan, cycle, apgcode, name, rule_range, emitter, obstacle) = Default::default();
        Self { behaviour, since, lifespan, cycle, apgcode, name, rule_range, emitter, obstacle }
    }

    /// The figures that its display leaves out.
    pub(crate) fn figures(&self) -> Option<String> {
        match (&self.cycle, &self.behaviour) {
            (Some(cycle), _) if self.behaviour.kind() == "still-life" => {
                Some(format!("population {}", readable(&cycle.min_population)))
            }
            (Some(cycle), _) => Some(cycle.to_string()),
            (_, Behaviour::Settles { .. }) => {
                Some(format!("lifespan {}", readable(self.lifespan.as_ref()?)))
            }
            _ => self.emitter.as_ref().map(ToString::to_string),
        }
    }

    /// Its range of rules, in words.
    pub(crate) fn rules(&self) -> Option<String> {
        let [least, greatest] = self.rule_range.as_ref()?;
        Some(if least == greatest {
            format!("only in {least}")
        } else {
            format!("rules from {least} to {greatest}")
        })
    }

    /// What could not be looked for.
    pub(crate) fn caveat(&self) -> Option<String> {
        let obstacle = self.obstacle?;
        match self.behaviour {
            Behaviour::Repeats { .. } => {
                Some(format!("no apgcode: there are none with {obstacle}"))
            }
            Behaviour::Unknown { .. } => {
                Some(format!("with {obstacle}, objects that fly apart are not recognised"))
            }
            _ => None,
        }
    }
}

impl Behaviour {
    /// `linear` or `quadratic`, where that was seen.
    pub(crate) fn growth(&self) -> Option<&'static str> {
        match self {
            Self::Grows { .. } => Some("linear"),
            Self::Unknown { is_quadratic: true, .. } => Some("quadratic"),
            _ => None,
        }
    }

    /// `still-life`, `oscillator`, `spaceship`, `dies`, `settles`, `grows` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Repeats { shift, .. } if *shift != Point::default() => "spaceship",
            Self::Repeats { period: 1, .. } => "still-life",
            Self::Repeats { .. } => "oscillator",
            Self::Dies => "dies",
            Self::Settles { .. } => "settles",
            Self::Grows { .. } => "grows",
            Self::Unknown { .. } => "unknown",
        }
    }
}

/// As Life people write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
pub(super) fn speed(shift: &Point, period: u64) -> String {
    let (x, y) = (shift.x.abs(), shift.y.abs());
    let (long, short) = if x > y { (x, y) } else { (y, x) };
    if !short.is_zero() && short != long {
        return format!("({long},{short})c/{period} oblique");
    }
    let common = long.gcd(&period.into());
    let part = |prefix: &str, value: BigInt| {
        if value == 1.into() { String::new() } else { format!("{prefix}{value}") }
    };
    let direction = if short.is_zero() { "orthogonal" } else { "diagonal" };
    format!("{}c{} {direction}", part("", long / &common), part("/", period / common))
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = self.since.as_ref().map(readable).unwrap_or_default();
        let from = if since == "0" { String::new() } else { format!(", from generation {since}") };
        if let Some(name) = &self.name {
            write!(f, "{name}: ")?;
        }
        match (&self.behaviour, self.behaviour.kind()) {
            (Behaviour::Repeats { .. }, "still-life") => write!(f, "still life{from}"),
            (Behaviour::Repeats { period, .. }, "oscillator") => {
                write!(f, "oscillator of period {period}{from}")
            }
            (Behaviour::Repeats { period, shift }, _) => {
                write!(f, "spaceship of period {period}, {}{from}", speed(shift, *period))
            }
            (Behaviour::Dies, _) => write!(f, "dies at generation {since}"),
            (Behaviour::Settles { .. }, _) => write!(f, "settles at generation {since}"),
            (Behaviour::Grows { period, gain }, _) => {
                write!(f, "grows by {gain} cells every {period} generations{from}")
            }
            (Behaviour::Unknown { searched, is_quadratic }, _) => {
                let growth = if *is_quadratic { ", and growing quadratically" } else { "" };
                write!(f, "unknown after {} generations{growth}", readable(searched))
            }
        }
    }
}
