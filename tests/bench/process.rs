//! Timing programs.

use std::{
    fmt,
    io::{Read, Seek, Write},
    process::{Command, Stdio},
    time::Instant,
};

/// A peer that takes longer than this, in seconds, is stopped.
pub const TIME_OUT: u32 = 25;

#[derive(Clone)]
pub struct Sample {
    pub seconds: f64,
    pub peak_megabytes: f64,
    pub population: String,
}

#[derive(Clone)]
pub enum Outcome {
    Done(Sample),
    TimedOut,
    /// Not installed, or unable to do this.
    Absent,
}

/// How to find the population, and the seconds if the program times itself, in its output.
pub type Reading = fn(&str) -> Option<(String, Option<f64>)>;

pub struct Contender {
    pub command: Vec<String>,
    pub input: String,
    pub read: Reading,
}

impl Outcome {
    pub fn sample(&self) -> Option<&Sample> {
        if let Self::Done(sample) = self { Some(sample) } else { None }
    }

    /// A time-out counts as its limit, which understates it.
    pub fn seconds(&self) -> Option<f64> {
        match self {
            Self::Done(sample) => Some(sample.seconds),
            Self::TimedOut => Some(TIME_OUT.into()),
            Self::Absent => None,
        }
    }

    pub fn peak(&self) -> String {
        self.sample().map_or("-".into(), |sample| format!("{:.0}", sample.peak_megabytes))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done(sample) => write!(f, "{:.3}", sample.seconds),
            Self::TimedOut => write!(f, "over {TIME_OUT}"),
            Self::Absent => f.write_str("-"),
        }
    }
}

impl Contender {
    pub fn run(&self) -> std::io::Result<Outcome> {
        self.run_within(TIME_OUT.into())
    }

    /// GNU `time` gives the peak memory, and `timeout` the limit.
    pub fn run_within(&self, seconds: f64) -> std::io::Result<Outcome> {
        let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let memory = tempfile::NamedTempFile::new()?;
        input.write_all(self.input.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new("time");
        command
            .args(["-f", "%M", "-o"])
            .arg(memory.path())
            .args(["timeout", &seconds.min(TIME_OUT.into()).to_string()]);
        command.args(&self.command).stdin(input).stdout(output.try_clone()?).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status()?;
        let elapsed = start.elapsed().as_secs_f64();
        let mut text = String::new();
        output.rewind()?;
        output.read_to_string(&mut text)?;
        let kilobytes = std::fs::read_to_string(memory.path())?.trim().parse::<f64>();
        Ok(match (status.code(), (self.read)(&text), kilobytes) {
            (Some(124), ..) => Outcome::TimedOut,
            (Some(0), Some((population, seconds)), Ok(kilobytes)) => Outcome::Done(Sample {
                seconds: seconds.unwrap_or(elapsed),
                peak_megabytes: kilobytes / 1024.0,
                population,
            }),
            _ => Outcome::Absent,
        })
    }
}

pub fn rounds() -> usize {
    std::env::var("BENCH_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(3).max(1)
}

/// Runs the contenders in turn, round after round, and gives each one's median. The first is
/// hashlife. One that is over ten times slower than that runs only once.
pub fn race<const N: usize>(contenders: [Option<Contender>; N]) -> [Outcome; N] {
    let mut results: [Vec<Outcome>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds() {
        for (i, contender) in contenders.iter().enumerate() {
            let ours = results[0].first().and_then(Outcome::seconds).unwrap_or(f64::MAX);
            let is_settled = |first: &Outcome| {
                first.sample().is_none_or(|s| s.seconds > 3.0 && s.seconds > 10.0 * ours)
            };
            if !results[i].first().is_some_and(is_settled) {
                let run =
                    |contender: &Contender| contender.run().expect("the benchmark needs GNU time");
                results[i].push(contender.as_ref().map_or(Outcome::Absent, run));
            }
        }
    }
    results.map(|mut outcomes| {
        outcomes.sort_by(|a, b| {
            a.seconds().unwrap_or(f64::MAX).total_cmp(&b.seconds().unwrap_or(f64::MAX))
        });
        outcomes.swap_remove(outcomes.len() / 2)
    })
}

/// What is wrong, unless hashlife finished and all who did found the same population.
pub fn disagreement(name: &str, outcomes: &[Outcome]) -> Option<String> {
    let populations: Vec<_> =
        outcomes.iter().map(|outcome| outcome.sample().map(|s| &s.population)).collect();
    let agreed =
        populations[0].is_some() && populations.iter().all(|p| p.is_none() || *p == populations[0]);
    (!agreed).then(|| format!("{name}: {populations:?}"))
}

/// How many times longer `theirs` took.
pub fn ratio(theirs: &Outcome, ours: &Outcome) -> Option<f64> {
    Some(theirs.seconds()? / ours.sample()?.seconds)
}

pub fn times(ratio: Option<f64>) -> String {
    ratio.map_or("-".into(), |ratio| format!("{ratio:.2}x"))
}

pub fn faster(a: Outcome, b: Outcome) -> Outcome {
    if b.seconds().unwrap_or(f64::MAX) < a.seconds().unwrap_or(f64::MAX) { b } else { a }
}

pub fn print_heading(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
