//! Telling a script from a pattern, so that it is offered and never run unasked.

use super::{CLIPBOARD, Source};

impl Source {
    /// Whether it is a `.lua` file, or pasted text that calls `golly()` or needs `gplus`. Nothing
    /// in a zip or a link is one.
    pub fn is_script(&self) -> bool {
        let is_call = |line: &str| {
            let is_comment = line.trim_start().starts_with(['#', '!']);
            let needs_gplus = line.contains("require") && line.contains("gplus");
            !is_comment && (line.contains("golly()") || needs_gplus)
        };
        match self {
            Self::File(path) => path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua")),
            Self::Text { origin, text } if origin == CLIPBOARD => {
                text.lines().take(1000).any(is_call)
            }
            _ => false,
        }
    }
}
