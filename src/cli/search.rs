//! The arguments of `hashlife search` and `hashlife merge`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;

use super::{
    commands::{StyleArgs, check_folder},
    input::{EngineArgs, warn_of_spelling},
    interrupt, values,
};
use crate::{
    batch::{
        Failure,
        search::{Job, merge},
    },
    count,
    engine::SoupSymmetry,
    rule::RuleSearch,
    search::MAX_SOUPS,
};

#[derive(Args)]
pub(super) struct SearchArgs {
    /// How many soups [default: until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = soup_number)]
    soups: Option<u64>,
    /// What each seed starts with, before its number [default: drawn at random, and shown]
    #[arg(long, value_name = "TEXT", value_parser = root)]
    root: Option<Arc<str>>,
    /// The number of the first seed
    #[arg(long, value_name = "K", default_value = "0", value_parser = soup_number)]
    first: u64,
    /// One of Catagolue's, such as C2_4, D8_1 or 8x32
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: SoupSymmetry,
    /// A rule of two states, or Generations
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// A folder of .rule files, searched before the usual ones; may be repeated
    #[arg(long, value_name = "DIR", value_parser = values::folder, value_hint = clap::ValueHint::DirPath)]
    rules: Vec<PathBuf>,
    /// Takes only the Ith of N parts of the soups, counting from 0
    #[arg(long, value_name = "I/N", requires_all = ["soups", "root"], value_parser = shard)]
    shard: Option<Shard>,
    /// Saves the haul as it goes, and goes on from it if it is there
    #[arg(short, long, value_name = "HAUL")]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
}

#[derive(Args)]
pub(super) struct MergeArgs {
    /// Hauls of ours or of apgsearch; - is standard input
    #[arg(required = true, value_name = "HAUL", value_hint = clap::ValueHint::FilePath)]
    hauls: Vec<PathBuf>,
    /// Saves the sum
    #[arg(short, long, value_name = "HAUL")]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
}

#[derive(Clone, Copy)]
struct Shard {
    index: u64,
    count: u64,
}

fn soup_number(text: &str) -> Result<u64, &'static str> {
    let number = count::parse(text.trim()).ok().and_then(|number| u64::try_from(number).ok());
    number.filter(|&number| number <= MAX_SOUPS).ok_or("expected a whole number, up to 10^18")
}

/// A haul holds a root as one word of a line.
fn root(text: &str) -> Result<Arc<str>, &'static str> {
    let is_word = !text.contains(|c: char| c.is_whitespace() || c.is_control());
    (is_word && (1..=200).contains(&text.len()))
        .then(|| text.into())
        .ok_or("expected one word, of up to 200 bytes")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| soup_number(index).ok().zip(soup_number(count).ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count });
    shard
        .filter(|shard| shard.index < shard.count)
        .ok_or("expected I/N, with I from 0 to N - 1, such as 0/8")
}

fn check_output(path: Option<&Path>) -> Result<(), Failure> {
    match path {
        Some(path) if path == "-" => Err(Failure::Usage(
            "-o takes a file here, since the report is on standard output".into(),
        )),
        _ => path.map_or(Ok(()), check_folder),
    }
}

impl SearchArgs {
    pub fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        let end = self.soups.map_or(MAX_SOUPS, |soups| self.first + soups);
        if end > MAX_SOUPS {
            return Err(Failure::Usage(
                "--first and --soups together pass the limit of 10^18".into(),
            ));
        }
        check_output(self.output.as_deref())?;
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 0, count: 1 });
        let edge = |index: u64| {
            self.first
                + (u128::from(end - self.first) * u128::from(index) / u128::from(count)) as u64
        };
        interrupt::install();
        let universe = engine.universe()?;
        let rule = RuleSearch::new(&self.rules, None, universe.memory_budget())
            .find(&self.rule)
            .map_err(Failure::new)?;
        warn_of_spelling(&self.rule);
        let job = Job {
            rule,
            symmetry: self.symmetry,
            root: self.root,
            soups: edge(index)..edge(index + 1),
            planned: self.soups.map(|_| self.first..end),
            output: self.output,
            style: self.style.get(),
        };
        job.execute(&universe, interrupt::graceful())
    }
}

impl MergeArgs {
    pub fn execute(self) -> Result<(), Failure> {
        check_output(self.output.as_deref())?;
        interrupt::install();
        merge(&self.hauls, self.output.as_deref(), self.style.get())
    }
}
