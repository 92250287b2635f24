//! `hashlife identify`: what does it do?

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;

use super::{Failure, Heading, Style, print_json, progress::with_progress};
use crate::{
    analysis::{Behaviour, Cycle, Emitter, Identity, identify},
    engine::{Control, Pattern},
};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Heading::is_none")]
    source: Heading<'a>,
    kind: &'static str,
    since: Option<String>,
    period: Option<String>,
    dx: Option<String>,
    dy: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    gain: Option<String>,
    growth: Option<&'static str>,
    lifespan: Option<String>,
    #[serde(rename = "mod")]
    modulus: Option<String>,
    heat: Option<String>,
    min_population: Option<String>,
    max_population: Option<String>,
    volatility: Option<String>,
    strict_volatility: Option<String>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    source_period: Option<String>,
    source_speed: Option<String>,
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity, source: Heading<'a>) -> Self {
        let (period, shift, gain) = match &identity.behaviour {
            Behaviour::Repeats { period, shift } => (Some(period), Some(shift), None),
            Behaviour::Grows { period, gain } => (Some(period), None, Some(gain)),
            Behaviour::Dies | Behaviour::Settles { .. } | Behaviour::Unknown { .. } => {
                (None, None, None)
            }
        };
        let (cycle, ratio) = (identity.cycle.as_ref(), |ratio: f64| format!("{ratio:.2}"));
        Self {
            source,
            kind: identity.behaviour.kind(),
            since: identity.since.as_ref().map(ToString::to_string),
            period: period.map(ToString::to_string),
            dx: shift.map(|shift| shift.x.to_string()),
            dy: shift.map(|shift| shift.y.to_string()),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name,
            gain: gain.map(ToString::to_string),
            growth: identity.behaviour.growth(),
            lifespan: identity.lifespan.as_ref().map(ToString::to_string),
            modulus: cycle.map(|cycle| cycle.modulus.to_string()),
            heat: cycle.map(|cycle| ratio(cycle.heat)),
            min_population: cycle.map(|cycle| cycle.min_population.to_string()),
            max_population: cycle.map(|cycle| cycle.max_population.to_string()),
            volatility: cycle.and_then(Cycle::volatility).map(ratio),
            strict_volatility: cycle.and_then(Cycle::strict_volatility).map(ratio),
            min_rule: identity.rule_range.as_ref().map(|[least, _]| least.to_string()),
            max_rule: identity.rule_range.as_ref().map(|[_, greatest]| greatest.to_string()),
            source_period: identity.emitter.as_ref().map(|emitter| emitter.period.to_string()),
            source_speed: identity.emitter.as_ref().map(Emitter::speed),
        }
    }
}

pub(crate) fn execute(
    pattern: &Pattern,
    max_generations: &BigUint,
    source: Heading<'_>,
    style: Style,
    control: &Control,
) -> Result<(), Failure> {
    let identity = with_progress(pattern, max_generations, control, |_| {
        identify(pattern, max_generations, control)
    })?;
    let mut out = io::stdout().lock();
    if style == Style::Json {
        return Ok(print_json(&mut out, &Report::new(&identity, source))?);
    }
    writeln!(out, "{}{identity}", source.prefix())?;
    let apgcode = identity.apgcode.as_ref().map(|code| format!("apgcode {code}"));
    for line in
        [apgcode, identity.caveat(), identity.figures(), identity.rules()].into_iter().flatten()
    {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
