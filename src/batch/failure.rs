//! How a command ends when it does not succeed.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use crate::{count::CountError, engine::Error, format::LoadError};

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, a limit or an I/O failure.
    Message(String),
    /// With what there is to choose from, or a traceback.
    Lines(String, Vec<String>),
    /// A script has asked for this exit status.
    Status(u8),
    Usage(String),
    Interrupted,
    ClosedPipe,
}

impl Failure {
    pub const INTERRUPTED_STATUS: u8 = 130;

    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot write {}: {cause}", path.display()))
    }

    /// Says what there is to say, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Message(message) => (message, 1),
            Self::Lines(message, items) => {
                list(message, &items);
                return ExitCode::FAILURE;
            }
            Self::Usage(message) => (message, 2),
            Self::Status(status) => return status.into(),
            Self::Interrupted => return Self::INTERRUPTED_STATUS.into(),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        warn(message);
        status.into()
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn warn(message: impl Display) {
    list(message, &[]);
}

fn list(message: impl Display, items: &[String]) {
    let items = String::from_iter(items.iter().map(|item| format!("\n  {}", printable(item))));
    let _ = writeln!(io::stderr(), "hashlife: {}{items}", printable(&message.to_string()));
}

/// The text with its control codes spelled out, which a terminal would otherwise obey.
pub(crate) fn printable(text: &str) -> String {
    let spelled = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spelled).collect()
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Interrupted,
            Error::OutOfMemory { .. } => Self::new(format!("{error}; --memory sets it")),
            _ => Self::new(error),
        }
    }
}

/// A failure of standard output. Files go through `Failure::writing`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error.engine_error() {
            Some(Error::OutOfMemory { .. }) => Self::new(format!("{error}; --memory sets it")),
            _ if !error.rules().is_empty() => Self::new(format!("{error}; choose one with --rule")),
            _ if error.is_in_viewer_script() => {
                Self::new(format!("{error}; --no-viewer-script opens it without"))
            }
            _ if error.entries().is_empty() => Self::new(error),
            _ => Self::Lines(
                format!("{error}; choose one with --entry NAME:"),
                error.entries().into(),
            ),
        }
    }
}

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        Self::new(error)
    }
}
