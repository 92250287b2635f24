//! What a pattern was found to do, and how to say it.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::{count::readable, engine::Point};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Behaviour {
    /// A still life, an oscillator or a spaceship.
    Repeats {
        period: u64,
        shift: Point,
    },
    Dies,
    /// Into separate objects that never meet again, some of them moving.
    Settles {
        period: u64,
    },
    Grows {
        period: u64,
        gain: u64,
    },
    Unknown {
        searched: u64,
    },
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Identity {
    pub behaviour: Behaviour,
    /// The generation from which it holds.
    pub since: Option<BigUint>,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    /// What kept objects from being told apart and coded.
    pub obstacle: Option<&'static str>,
}

impl Identity {
    /// What could not be looked for.
    pub fn caveat(&self) -> Option<String> {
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
fn speed(shift: &Point, period: u64) -> String {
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
            (Behaviour::Unknown { searched }, _) => {
                write!(f, "unknown after {} generations", readable(searched))
            }
        }
    }
}
