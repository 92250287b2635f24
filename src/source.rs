//! The one way in which every command and front-end gets a pattern.

use std::{ffi::OsStr, io, path::PathBuf, sync::Arc};

use crate::{
    engine::{Soup, Universe},
    format::{Document, LoadError, LoadOptions, apgcode},
    library,
};

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    StandardInput,
    /// A library pattern's name.
    Library(String),
    /// The contents of a file, or an apgcode.
    Text {
        origin: String,
        text: Arc<str>,
    },
    Soup(Soup),
}

impl Source {
    /// What a `PATTERN` argument means. An existing file wins.
    pub fn named(argument: &OsStr) -> Self {
        let path = PathBuf::from(argument);
        match argument.to_str() {
            Some("-") => Self::StandardInput,
            _ if path.exists() && !path.is_dir() => Self::File(path),
            Some(name) if library::find(name).is_some() => Self::Library(name.into()),
            Some(code) if apgcode::is_apgcode(code) => {
                Self::Text { origin: code.into(), text: code.into() }
            }
            _ => Self::File(path),
        }
    }

    pub fn path(&self) -> Option<&std::path::Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn load(&self, universe: &Universe, options: &LoadOptions) -> Result<Document, LoadError> {
        match self {
            Self::File(path) if !path.exists() && path.extension().is_none() => {
                Err(LoadError::new(
                    &path.display().to_string(),
                    "there is no such file or library pattern; `hashlife patterns` lists the library",
                ))
            }
            Self::File(path) => Document::load(universe, path, options),
            Self::StandardInput => {
                Document::read(universe, io::stdin().lock(), "standard input", options)
            }
            Self::Library(name) => library::load(name, universe, options),
            Self::Text { origin, text } => {
                Document::read(universe, text.as_bytes(), origin, options)
            }
            Self::Soup(soup) => {
                let pattern = soup
                    .generate(universe)
                    .map_err(|error| LoadError::of_engine("the soup", error))?;
                let mut document =
                    Document::new(pattern.with_rule(options.rule.clone().unwrap_or_default()));
                let Soup { width, height, density, seed } = soup;
                document.notes.name = Some(format!("Soup {width}x{height}"));
                document
                    .notes
                    .comments
                    .push(format!("A random fill of density {density}, from seed {seed}."));
                Ok(document)
            }
        }
    }
}
