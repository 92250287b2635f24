//! `hashlife patterns`: list or search the built-in library.

use std::io::{self, Write};

use serde::Serialize;

use super::{Failure, Style, print_json};
use crate::library::{self, Entry};

#[derive(Serialize)]
struct Row {
    name: &'static str,
    title: &'static str,
    category: &'static str,
    discoverer: Option<&'static str>,
    description: &'static str,
}

pub(crate) fn execute(query: &str, style: Style) -> Result<(), Failure> {
    let found: Vec<&Entry> =
        library::entries().iter().filter(|entry| entry.matches(query)).collect();
    if found.is_empty() {
        return Err(Failure::new(format!(
            "no pattern matches {query:?}; `hashlife patterns` lists them all"
        )));
    }
    let mut out = io::stdout().lock();
    for group in found.chunk_by(|a, b| a.category == b.category) {
        if style == Style::Text {
            writeln!(out, "{}", group[0].category.replace('-', " "))?;
        }
        for &&Entry { key: name, title, category, discoverer, description, .. } in group {
            let credit =
                discoverer.map(|discoverer| format!(" ({discoverer})")).unwrap_or_default();
            match style {
                Style::Text => writeln!(out, "  {name:<24}{description}{credit}")?,
                Style::Json => {
                    print_json(&mut out, &Row { name, title, category, discoverer, description })?
                }
            }
        }
    }
    Ok(())
}
