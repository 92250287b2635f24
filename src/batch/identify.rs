//! `hashlife identify`: what does it do?

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;

use super::{Failure, Style, print_json, progress::with_progress};
use crate::{
    analysis::{Behaviour, Identity, identify},
    engine::{Control, Pattern},
};

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    since: Option<String>,
    period: Option<String>,
    dx: Option<String>,
    dy: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    gain: Option<String>,
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity) -> Self {
        let (period, shift, gain) = match &identity.behaviour {
            Behaviour::Repeats { period, shift } => (Some(period), Some(shift), None),
            Behaviour::Grows { period, gain } => (Some(period), None, Some(gain)),
            Behaviour::Dies | Behaviour::Settles { .. } | Behaviour::Unknown { .. } => {
                (None, None, None)
            }
        };
        Self {
            kind: identity.behaviour.kind(),
            since: identity.since.as_ref().map(ToString::to_string),
            period: period.map(ToString::to_string),
            dx: shift.map(|shift| shift.x.to_string()),
            dy: shift.map(|shift| shift.y.to_string()),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name,
            gain: gain.map(ToString::to_string),
        }
    }
}

pub(crate) fn execute(
    pattern: &Pattern,
    max_generations: &BigUint,
    style: Style,
    control: &Control,
) -> Result<(), Failure> {
    let identity = with_progress(pattern, max_generations, control, |_| {
        identify(pattern, max_generations, control)
    })?;
    let mut out = io::stdout().lock();
    match (style, &identity.apgcode) {
        (Style::Json, _) => print_json(&mut out, &Report::new(&identity))?,
        (Style::Text, Some(apgcode)) => writeln!(out, "{identity}\napgcode {apgcode}")?,
        (Style::Text, None) => {
            writeln!(out, "{identity}")?;
            identity.caveat().map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))?
        }
    }
    Ok(())
}
