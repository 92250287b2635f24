//! Why a rule was refused.

use std::path::PathBuf;

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The rule belongs to a family of rules that this program does not run.
    #[error("rule \"{rule}\" is not supported: it is {family}")]
    Unsupported {
        /// The rule as it was given.
        rule: String,
        /// The family, such as "a three-dimensional rule".
        family: &'static str,
    },
    /// The text is not a rule.
    #[error("rule \"{rule}\" is malformed: {cause}")]
    Malformed {
        /// The rule as it was given.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No rule file has this name.
    #[error(
        "rule \"{rule}\" is not known, and there is no {}.rule in {}",
        file_stem(rule),
        listed(folders)
    )]
    NotFound {
        /// The rule as it was given.
        rule: String,
        /// Where it was looked for.
        folders: Vec<PathBuf>,
    },
    /// The rule's file is unreadable, malformed or too large.
    #[error("rule \"{rule}\" cannot be used: {cause}")]
    File {
        /// The rule as it was given.
        rule: String,
        /// The file, any line, and what is wrong.
        cause: String,
    },
}

/// The stem of the file that holds a rule.
pub(crate) fn file_stem(name: &str) -> String {
    name.replace(['/', '\\'], "_")
}

fn listed(folders: &[PathBuf]) -> String {
    Vec::from_iter(folders.iter().map(|folder| folder.display().to_string())).join(", ")
}

/// A rule as it can be shown in a message.
pub(super) fn quoted(text: &str) -> String {
    text.trim().chars().take(200).filter(|c| !c.is_control()).collect()
}
