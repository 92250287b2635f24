//! A haul, as both commands print it.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::{
    analysis::name_of,
    batch::{Failure, Style, print_json, printable},
    count::readable,
    rule::Rule,
    search::{Haul, Stretch},
};

#[derive(Serialize)]
struct Report<'a> {
    rule: &'a str,
    symmetry: &'a str,
    soups: String,
    objects: Vec<Row<'a>>,
    searched: Vec<Seeds<'a>>,
    gaps: Vec<Seeds<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    count: String,
    samples: Vec<String>,
}

#[derive(Serialize)]
struct Seeds<'a> {
    root: &'a str,
    first: String,
    soups: String,
}

fn seeds(stretches: &[Stretch]) -> Vec<Seeds<'_>> {
    let seeds = stretches.iter().map(|Stretch { root, soups }| Seeds {
        root,
        first: soups.start.to_string(),
        soups: (soups.end - soups.start).to_string(),
    });
    seeds.collect()
}

/// `rule` is the haul's, if that is known here.
pub(super) fn print(
    haul: &Haul,
    rule: Option<&Rule>,
    gaps: &[Stretch],
    style: Style,
) -> Result<(), Failure> {
    let rows = haul.table().into_iter().map(|(apgcode, find)| Row {
        apgcode,
        name: rule.and_then(|rule| name_of(apgcode, rule)),
        count: find.count.to_string(),
        samples: find.samples.iter().map(ToString::to_string).collect(),
    });
    let (rows, symmetry) = (Vec::from_iter(rows), &haul.symmetry);
    let (rule, mut out) =
        (&rule.map_or(haul.rule.clone(), Rule::to_string), BufWriter::new(io::stdout().lock()));
    if style == Style::Json {
        let (soups, searched, gaps) =
            (haul.soups().to_string(), seeds(&haul.searched), seeds(gaps));
        print_json(&mut out, &Report { rule, symmetry, soups, objects: rows, searched, gaps })?;
        return Ok(out.flush()?);
    }
    let (soups, objects) = (readable(&haul.soups()), readable(&haul.objects()));
    let plural = |count: &str| if count == "1" { "" } else { "s" };
    let heading = format!(
        "{soups} soup{} of {rule} in {symmetry} left {objects} object{}",
        plural(&soups),
        plural(&objects)
    );
    writeln!(out, "{}", printable(&heading))?;
    let width = rows.first().map_or(0, |row| row.count.len()).max(7);
    for Row { apgcode, name, count, samples } in &rows {
        let line = format!(
            "{count:>width$}  {:<23} {apgcode:<31} {}",
            name.unwrap_or("-"),
            samples.first().map_or("", String::as_str)
        );
        writeln!(out, "{}", printable(line.trim_end()))?;
    }
    Ok(out.flush()?)
}
