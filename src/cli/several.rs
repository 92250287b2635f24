//! A command that reports on each of several patterns.

use std::path::PathBuf;

use clap::Args;

use super::input::{EngineArgs, PatternArgs};
use crate::{
    batch::{Failure, Heading},
    format::{Document, Format},
    source::Source,
};

#[derive(Args)]
pub(super) struct SeveralArgs {
    #[command(flatten)]
    first: PatternArgs,
    /// More patterns, each with a report of its own
    #[arg(value_name = "MORE", value_hint = clap::ValueHint::FilePath)]
    more: Vec<PathBuf>,
}

impl SeveralArgs {
    pub fn is_one(&self) -> bool {
        self.more.is_empty()
    }

    /// Whether there are two, and the second is a file that is not there.
    pub fn may_mean_to_save(&self) -> bool {
        matches!(&self.more[..], [path] if !path.exists() && Format::of_path(path).is_some())
    }

    /// One that fails is named, and does not stop the rest.
    pub fn for_each(
        &self,
        engine: &EngineArgs,
        mut report: impl FnMut(Document, Heading<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(first) = self.first.pattern.as_ref().filter(|_| !self.is_one()) else {
            return report(self.first.load(engine)?, Heading(None));
        };
        // This refuses options that go only with a soup.
        self.first.source()?;
        let mut outcome = Ok(());
        for argument in [first].into_iter().chain(&self.more) {
            let name = argument.to_string_lossy();
            let loaded = self.first.load_from(&Source::named(argument.as_os_str()), engine);
            let reported = loaded.and_then(|document| {
                report(document, Heading(Some(&name))).map_err(|failure| match failure {
                    Failure::Message(message) => Failure::Message(format!("{name}: {message}")),
                    other => other,
                })
            });
            match reported {
                Err(failure @ (Failure::Message(_) | Failure::Lines(..))) => {
                    failure.report();
                    outcome = Err(Failure::Status(1));
                }
                other => other?,
            }
        }
        outcome
    }
}
