//! Why a script's call failed.

use std::fmt::Display;

use crate::{engine::Error, format::LoadError, rule::RuleError};

/// The error that ends a script on purpose. Scripts look for these very words.
pub(super) const ABORT: &str = "GOLLY: ABORT SCRIPT";

#[derive(Debug)]
pub(super) enum Fault {
    /// The user or the script itself has asked for the end.
    Abort,
    /// Boxed, since every call returns one of these and few fail.
    Error(Box<mlua::Error>),
}

pub(super) type Result<T, E = Fault> = std::result::Result<T, E>;

pub(super) fn refuse<T>(message: impl Display) -> Result<T> {
    Err(Fault::new(message))
}

impl Fault {
    #[cold]
    pub fn new(message: impl Display) -> Self {
        mlua::Error::runtime(message).into()
    }

    pub fn into_lua(self) -> mlua::Error {
        match self {
            Self::Abort => mlua::Error::runtime(ABORT),
            Self::Error(error) => *error,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if error == Error::Cancelled { Self::Abort } else { Self::new(error) }
    }
}

impl From<LoadError> for Fault {
    fn from(error: LoadError) -> Self {
        if error.engine_error() == Some(&Error::Cancelled) { Self::Abort } else { Self::new(error) }
    }
}

impl From<RuleError> for Fault {
    fn from(error: RuleError) -> Self {
        Self::new(error)
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::Error(error.into())
    }
}

/// An error of a function of ours, in words for the author of a script.
pub(super) fn in_words(error: &mlua::Error) -> String {
    use mlua::Error::*;
    match error {
        CallbackError { cause, .. } => in_words(cause),
        RuntimeError(message) | MemoryError(message) | SyntaxError { message, .. } => {
            message.clone()
        }
        BadArgument { pos, cause, .. } => format!("argument {pos} {}", in_words(cause)),
        FromLuaConversionError { from, to, .. } => {
            let wanted = match to.to_lowercase().as_str() {
                "i64" => "a whole number",
                "f64" => "a number",
                "table" => "a table",
                _ => "a string",
            };
            match *from {
                "nil" => format!("is missing: it must be {wanted}"),
                "number" if to == "i64" => format!("must be {wanted}, with no fraction"),
                other => format!("must be {wanted}, and not a {other}"),
            }
        }
        other => other.to_string(),
    }
}
