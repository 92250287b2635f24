//! `hashlife run`: advance, report, convert.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use num_bigint::BigUint;
use serde::Serialize;

use super::{Failure, Heading, print_json, progress::with_progress, warn};
use crate::{
    engine::{Control, Error, Pattern, Rect, Runner, is_valid_generation},
    format::{Document, Format, SaveError},
    rule::Rule,
};

pub(crate) enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub fn save(&self, document: &Document, format: Format) -> Result<(), Failure> {
        let warnings = match self {
            Self::File(path) => {
                document.save_as(path, format).map_err(|error| Failure::writing(path, error))
            }
            Self::StandardOutput => {
                document.write(format, io::stdout().lock()).map_err(|error| match error {
                    SaveError::Io(error) => error.into(),
                    refusal => Failure::new(refusal),
                })
            }
        };
        warnings?.iter().for_each(|warning| warn(format!("warning: {warning}")));
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReportStyle {
    Text,
    Json,
    Csv,
}

pub(crate) struct Run {
    pub generations: BigUint,
    pub every: Option<BigUint>,
    pub region: Option<Rect>,
    pub output: Option<(Destination, Format)>,
    pub style: ReportStyle,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Heading::is_none")]
    source: Heading<'a>,
    generation: String,
    population: String,
    rule: String,
    bounds: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, String>>,
}

#[derive(Serialize)]
struct Bounds {
    x: String,
    y: String,
    width: String,
    height: String,
}

impl Run {
    /// What comes before all the reports.
    pub fn begin(&self, has_sources: bool) -> Result<(), Failure> {
        if self.style == ReportStyle::Csv && self.has_reports() {
            let source = if has_sources { ",source" } else { "" };
            writeln!(io::stdout(), "generation,population,x,y,width,height{source}")?;
        }
        Ok(())
    }

    pub fn execute(
        &self,
        mut document: Document,
        source: Heading<'_>,
        control: &Control,
    ) -> Result<(), Failure> {
        // Holding no cells, this lets the first generation be collected.
        let start = Pattern::empty(document.pattern.universe())
            .with_rule(document.pattern.rule().clone())?
            .with_generation(document.pattern.generation().clone())?;
        let pattern = std::mem::replace(&mut document.pattern, start.clone());
        let end = start.generation() + &self.generations;
        if !is_valid_generation(&end) {
            return Err(Error::TooLong.into());
        }
        let mut runner = match &self.region {
            Some(region) => Runner::for_region(pattern, region.clone(), &self.generations),
            None => Runner::new(pattern),
        };
        let mut reported = None;
        let outcome = with_progress(&start, &self.generations, control, |bar| {
            while *runner.generation() < end {
                let mut step = &end - runner.generation();
                if let Some(every) = &self.every {
                    bar.suspend(|| self.report(&mut runner, start.rule(), source))?;
                    reported = Some(runner.generation().clone());
                    step = step.min(every.clone());
                }
                runner.advance(&step, control)?;
            }
            Ok(())
        });
        if matches!(outcome, Err(Failure::ClosedPipe)) {
            return outcome;
        }
        // However the run ended, the last generation that it completed is saved and reported.
        let stored = self.output.as_ref().map_or(Ok(()), |_| runner.pattern().map(drop));
        let saved = self.save(&mut runner, document);
        if reported.as_ref() != Some(runner.generation()) {
            self.report(&mut runner, start.rule(), source)?;
        }
        if outcome.is_err() || stored.is_err() {
            warn(format!("stopped at generation {}", runner.generation()));
        }
        saved.and(stored.map_err(Failure::from)).and(outcome)
    }

    fn save(&self, runner: &mut Runner, mut document: Document) -> Result<(), Failure> {
        let Some((destination, format)) = &self.output else { return Ok(()) };
        document.pattern = runner.pattern()?;
        destination.save(&document, *format)
    }

    fn has_reports(&self) -> bool {
        !matches!(self.output, Some((Destination::StandardOutput, _)))
    }

    fn report(&self, runner: &mut Runner, rule: &Rule, source: Heading<'_>) -> Result<(), Failure> {
        if !self.has_reports() {
            return Ok(());
        }
        let counts = (rule.states() > 2 && self.style == ReportStyle::Json)
            .then(|| runner.pattern())
            .transpose()?;
        let spelled = |(state, count): (u8, BigUint)| (state, count.to_string());
        let report = Report {
            source,
            states: counts.map(|pattern| pattern.state_counts().into_iter().map(spelled).collect()),
            population: runner.population()?.to_string(),
            generation: runner.generation().to_string(),
            rule: rule.to_string(),
            bounds: runner.bounds()?.map(|bounds| Bounds {
                x: bounds.min().x.to_string(),
                y: bounds.min().y.to_string(),
                width: bounds.width().to_string(),
                height: bounds.height().to_string(),
            }),
        };
        let mut out = io::stdout().lock();
        if self.style == ReportStyle::Json {
            return Ok(print_json(&mut out, &report)?);
        }
        let Report { generation, population, rule, bounds, .. } = report;
        if self.style == ReportStyle::Csv {
            let bounds = bounds.map(|Bounds { x, y, width, height }| [x, y, width, height]);
            let bounds = bounds.unwrap_or_default().join(",");
            let source = source.0.map(|name| format!(",{}", csv_field(name))).unwrap_or_default();
            return Ok(writeln!(out, "{generation},{population},{bounds}{source}")?);
        }
        let bounds = bounds
            .map(|Bounds { x, y, width, height }| format!("  bounds {width}x{height} at {x},{y}"));
        Ok(writeln!(
            out,
            "{}generation {generation}  population {population}  rule {rule}{}",
            source.prefix(),
            bounds.unwrap_or_default()
        )?)
    }
}

/// A spreadsheet would run a file's name that starts as a formula does, so that is given its folder.
fn csv_field(name: &str) -> String {
    let folder = if name.len() > 1 && name.starts_with(['=', '+', '-', '@']) { "./" } else { "" };
    format!("\"{folder}{}\"", super::printable(name).replace('"', "\"\""))
}
