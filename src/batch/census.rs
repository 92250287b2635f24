//! `hashlife census`: what is left once it settles?

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;

use super::{Failure, Heading, Style, print_json, progress::with_progress};
use crate::{
    analysis::{Census, CensusError, census},
    engine::{Control, Pattern},
};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Heading::is_none")]
    source: Heading<'a>,
    generation: String,
    objects: Vec<Row<'a>>,
    grows: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    count: String,
}

pub(crate) fn execute(
    pattern: &Pattern,
    max_generations: &BigUint,
    source: Heading<'_>,
    style: Style,
    control: &Control,
) -> Result<(), Failure> {
    let outcome = with_progress(pattern, max_generations, control, |_| {
        census(pattern, max_generations, control)
    });
    let census = outcome.map_err(|error| match error {
        CensusError::Engine(error) => error.into(),
        refusal => Failure::new(refusal),
    })?;
    let Census { generation, grows, objects } = &census;
    let mut out = io::stdout().lock();
    if style == Style::Json {
        let rows = objects.iter().map(|tally| Row {
            apgcode: &tally.apgcode,
            name: tally.name,
            count: tally.count.to_string(),
        });
        return Ok(print_json(
            &mut out,
            &Report {
                source,
                generation: generation.to_string(),
                grows: *grows,
                objects: rows.collect(),
            },
        )?);
    }
    writeln!(out, "{}{census}", source.prefix())?;
    for tally in objects {
        writeln!(out, "{:>7}  {:<23} {}", tally.count, tally.name.unwrap_or("-"), tally.apgcode)?;
    }
    Ok(())
}
