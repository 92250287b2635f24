//! The command line: its definition, and the dispatch to a front-end or a subcommand.

mod arrange;
mod commands;
mod input;
mod interrupt;
mod near_miss;
mod script;
mod search;
mod several;
mod values;
mod watch;

use std::{ffi::OsString, process::ExitCode};

use clap::{
    CommandFactory, FromArgMatches, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
    parser::ValueSource,
};

use crate::{
    batch::{Failure, printable},
    engine::return_freed_memory,
};

const EXAMPLES: &str = "\
Examples:
  hashlife --gun                              watch the Gosper glider gun
  hashlife acorn --console --frames 50        watch in the terminal
  hashlife run breeder.rle --gens 1e12        population and bounds, far ahead
  hashlife run old.lif -o new.rle             convert
  hashlife identify xq4_153                   what does it do?
  hashlife census --soup 16x16 --seed 7       what is left once it settles?
  hashlife search --soups 100000              what do random soups leave?
  hashlife render pulsar -o p.gif --frames 3  make a picture
  hashlife script build.lua -o built.rle      run one of Golly's Lua scripts
  hashlife patterns gun                       search the library";

/// Conway's Game of Life on an unbounded plane.
///
/// With no command it shows a pattern: in a window where there is a display, and otherwise in the
/// console.
#[derive(Parser)]
#[command(name = "hashlife", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(
    override_usage = "hashlife [PATTERN] [OPTIONS]\n       hashlife <COMMAND> [PATTERN] [OPTIONS]"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
    #[command(flatten)]
    watch: watch::WatchArgs,
    #[command(flatten)]
    engine: input::EngineArgs,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    return_freed_memory();
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let cli = parse()
        .unwrap_or_else(|error| with_advice(without_control_codes(error), &arguments).exit());
    let outcome = match cli.command {
        Some(command) => command.execute(&cli.engine),
        None => cli.watch.execute(&cli.engine).map_err(|failure| {
            match (failure, near_miss::advice(&arguments, None)) {
                (Failure::Message(message), Some(advice)) => {
                    Failure::Message(format!("{message}. For the command, {advice}"))
                }
                (failure, _) => failure,
            }
        }),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// A subcommand, within this process.
#[cfg(all(test, feature = "window"))]
pub(crate) fn execute<'a>(arguments: impl Iterator<Item = &'a &'a str>) -> Result<(), Failure> {
    let cli = Cli::try_parse_from(arguments).map_err(Failure::new)?;
    cli.command.map_or(Ok(()), |command| command.execute(&cli.engine))
}

/// Clap quotes the arguments that it refuses, which may be the names of files.
fn without_control_codes(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if text.contains(char::is_control) => {
            Some((kind, printable(text)))
        }
        _ => None,
    });
    for (kind, text) in Vec::from_iter(quoted) {
        error.insert(kind, ContextValue::String(text));
        error.remove(ContextKind::Suggested);
    }
    error
}

fn with_advice(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let refused = [ContextKind::InvalidArg, ContextKind::InvalidSubcommand];
    let unexpected = refused.into_iter().find_map(|kind| error.get(kind)).map(ToString::to_string);
    if matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand)
        && let Some(advice) = near_miss::advice(arguments, unexpected.as_deref())
    {
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    }
    error
}

fn parse() -> Result<Cli, clap::Error> {
    let mut definition = Cli::command();
    let matches = definition.try_get_matches_from_mut(std::env::args_os())?;
    // Left to itself, clap would accept `hashlife --gun run`, and the flag would have no effect.
    let is_given = |argument: &&clap::Arg| {
        let id = argument.get_id().as_str();
        matches.try_contains_id(id).is_ok()
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let stray =
        definition.get_arguments().filter(|argument| !argument.is_global_set()).find(is_given);
    if let (Some(command), Some(stray)) = (matches.subcommand_name(), stray) {
        let message = format!("'{stray}' cannot come before '{command}': put the command first");
        return Err(definition.error(ErrorKind::ArgumentConflict, message));
    }
    Cli::from_arg_matches(&matches)
}
