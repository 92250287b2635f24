//! The classic patterns of `patterns/`, embedded in the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::{
    engine::Universe,
    format::{Document, LoadError, LoadOptions, Notes},
};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The folders of `patterns/`, in the order in which a newcomer should meet them.
pub(crate) const CATEGORIES: [&str; 12] = [
    "spaceships",
    "guns",
    "methuselahs",
    "growth",
    "eaters-and-reflectors",
    "far-in-time",
    "machines",
    "oscillators",
    "still-lifes",
    "other-rules",
    "many-states",
    "other-worlds",
];
const ALIASES: [(&str, &str); 4] = [
    ("max", "spacefiller"),
    ("gun", "gosper-glider-gun"),
    ("glidergun", "gosper-glider-gun"),
    ("gospergun", "gosper-glider-gun"),
];

pub(crate) struct Entry {
    /// What to type: the file's name without its suffix.
    pub key: &'static str,
    pub category: &'static str,
    pub title: &'static str,
    pub discoverer: Option<&'static str>,
    pub description: &'static str,
    text: &'static str,
}

pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let folders = CATEGORIES
            .into_iter()
            .filter_map(|category| Some((category, FILES.get_dir(category)?)));
        let simplest_first = |(category, folder): (_, &'static Dir)| {
            let mut entries =
                Vec::from_iter(folder.files().filter_map(|file| Entry::new(category, file)));
            entries.sort_by_key(|entry| {
                entry
                    .text
                    .lines()
                    .filter(|line| !line.starts_with('#'))
                    .map(str::len)
                    .sum::<usize>()
            });
            entries
        };
        folders.flat_map(simplest_first).collect()
    });
    &ENTRIES
}

/// Case, blanks and punctuation do not matter.
pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let name = name_key(name);
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name).map(|&(_, key)| key);
    entries().iter().find(|entry| {
        Some(entry.key) == alias || name_key(entry.key) == name || name_key(entry.title) == name
    })
}

pub(crate) fn load(
    name: &str,
    universe: &Universe,
    options: &LoadOptions,
) -> Result<Document, LoadError> {
    let entry =
        find(name).ok_or_else(|| LoadError::new(name, "the library has no such pattern"))?;
    entry.load(universe, options)
}

/// Whether these are a built-in pattern's own notes, which hold for it alone.
pub(crate) fn owns(notes: &Notes) -> bool {
    entries().iter().any(|entry| {
        notes.name.as_deref() == Some(entry.title)
            && notes.author.as_deref() == entry.discoverer
            && notes
                .comments
                .iter()
                .eq(entry.text.lines().filter_map(|line| line.strip_prefix("#C ")))
    })
}

fn name_key(name: &str) -> String {
    name.replace([' ', '-', '_', '\''], "").to_lowercase()
}

/// Whether every word of `query` is in one of `fields`.
pub(crate) fn matches_words(query: &str, fields: &[&str]) -> bool {
    let text = fields.join(" ").to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

impl Entry {
    fn new(category: &'static str, file: &'static include_dir::File<'static>) -> Option<Self> {
        let text = file.contents_utf8()?;
        let field = |tag: &str| text.lines().find_map(|line| line.strip_prefix(tag));
        let key = file.path().file_stem()?.to_str()?;
        Some(Self {
            key,
            category,
            title: field("#N ")?,
            discoverer: field("#O "),
            description: field("#C ")?,
            text,
        })
    }

    pub fn matches(&self, query: &str) -> bool {
        let discoverer = self.discoverer.unwrap_or_default();
        matches_words(query, &[self.key, self.category, self.title, discoverer, self.description])
    }

    pub fn load(&self, universe: &Universe, options: &LoadOptions) -> Result<Document, LoadError> {
        Document::read(universe, self.text.as_bytes(), self.key, options)
    }
}

impl Document {
    /// A built-in pattern, by a name that `hashlife patterns` lists.
    pub fn from_library(universe: &Universe, name: &str) -> Result<Self, LoadError> {
        load(name, universe, &LoadOptions::default())
    }
}
