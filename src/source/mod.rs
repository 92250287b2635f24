//! The one way in which every command and front-end gets a pattern.

pub(crate) mod link;
pub(crate) mod puzzle;
mod script;

use std::{ffi::OsStr, io, path::PathBuf, sync::Arc};

use crate::{
    engine::{Error, Pattern, Point, Soup, SoupSymmetry, Universe},
    format::{Document, LoadError, LoadOptions, apgcode, place_soup},
    library,
    platform::IS_BROWSER,
};

const CLIPBOARD: &str = "the clipboard";

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    /// A zip, and one of its patterns.
    Entry(PathBuf, String),
    StandardInput,
    /// A library pattern's name.
    Library(String),
    /// The contents of a file, or an apgcode.
    Text {
        origin: String,
        text: Arc<str>,
    },
    Soup(Soup, SoupSymmetry),
    /// Catagolue's soup for a seed.
    SoupId(String, SoupSymmetry),
    /// With the rule that the user chose for it.
    Under {
        rule: String,
        source: Box<Source>,
    },
    /// With any LifeViewer script as only a comment.
    Unscripted(Box<Source>),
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

    /// What the text of a clipboard means: a pattern, or one of our links.
    pub fn pasted(text: Arc<str>) -> Self {
        let link = link::fragment_of(&text).and_then(|fragment| link::parse(fragment).ok());
        link.map_or(Self::Text { origin: CLIPBOARD.into(), text }, |link| link.source)
    }

    pub fn path(&self) -> Option<&std::path::Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Entry(path, _) => Some(path),
            Self::Under { source, .. } | Self::Unscripted(source) => source.path(),
            _ => None,
        }
    }

    pub fn load(&self, universe: &Universe, options: &LoadOptions) -> Result<Document, LoadError> {
        match self {
            Self::File(path) if !IS_BROWSER && !path.exists() && path.extension().is_none() => {
                Err(LoadError::new(
                    &path.display().to_string(),
                    "there is no such file or library pattern; `hashlife patterns` lists the library",
                ))
            }
            Self::File(path) if self.is_puzzle_file() => Err(LoadError::new(
                &path.display().to_string(),
                "this is a puzzle, which only the window plays",
            )),
            Self::File(path) if self.is_script() => Err(LoadError::new(
                &path.display().to_string(),
                "this is a script, and not a pattern: `hashlife script` runs it",
            )),
            Self::File(path) => Document::load(universe, path, options),
            Self::Under { rule, source } => {
                let rule = rule.parse().map_err(|error| LoadError::new("the pattern", error))?;
                source.load(universe, &LoadOptions { rule: Some(rule), ..options.clone() })
            }
            Self::Unscripted(source) => source
                .load(universe, &LoadOptions { ignores_viewer_script: true, ..options.clone() }),
            Self::Entry(path, name) => {
                let options = LoadOptions { entry: Some(name.clone()), ..options.clone() };
                Document::load(universe, path, &options)
            }
            Self::StandardInput => {
                Document::read(universe, io::stdin().lock(), "standard input", options)
            }
            Self::Library(name) => library::load(name, universe, options),
            Self::Text { origin, text } => {
                Document::read(universe, text.as_bytes(), origin, options)
            }
            &Self::Soup(soup @ Soup { width, height, density, seed }, symmetry) => {
                let mut document = soup_document(
                    symmetry.fill(universe, soup),
                    Point::new(width, height),
                    options,
                )?;
                let symmetry = Some(format!(" in {symmetry}"))
                    .filter(|_| symmetry.order() > 1)
                    .unwrap_or_default();
                document.notes.name = Some(format!("Soup {width}x{height}"));
                document.notes.comments.push(format!(
                    "A random fill of density {density}{symmetry}, from seed {seed}."
                ));
                Ok(document)
            }
            Self::SoupId(seed, symmetry) => {
                let placed = symmetry
                    .soup(universe, seed)
                    .and_then(|cells| cells.placed_at(&Point::default()));
                let bounds = placed.as_ref().ok().and_then(Pattern::bounds);
                let size =
                    bounds.map(|bounds| bounds.max() + &Point::new(1, 1)).unwrap_or_default();
                let mut document = soup_document(placed, size, options)?;
                document.notes.name = Some(format!("Soup {seed}"));
                document
                    .notes
                    .comments
                    .push(format!("Catagolue's soup of this seed in {symmetry}."));
                Ok(document)
            }
        }
    }
}

fn soup_document(
    cells: Result<Pattern, Error>,
    size: Point,
    options: &LoadOptions,
) -> Result<Document, LoadError> {
    let rule = options.rule.clone().unwrap_or_default();
    let document = cells.and_then(|cells| place_soup(cells.with_rule(rule)?, &size, options));
    let mut document = document.map_err(|error| LoadError::of_engine("the soup", error))?;
    document.warnings.extend(document.pattern.rule().caveat());
    Ok(document)
}
