//! Zip files of patterns and their rules. They are only ever read, and only into memory.

use std::{
    io::{self, Read, Seek},
    path::Path,
};

use zip::ZipArchive;

use super::{
    Document, Draft, Fault, LoadOptions, MAX_BYTES, decode, find::find, header::Header,
    lines::Lines,
};
use crate::{
    engine::Universe,
    rule::{Origin, RuleFile, file_stem},
};

const SCRIPT_SUFFIXES: [&str; 3] = ["lua", "py", "pl"];

struct Bundle<R> {
    archive: ZipArchive<R>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    index: usize,
    /// The entry's path in the zip, fit to be shown.
    name: String,
}

pub(super) fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

pub(super) fn read(
    universe: &Universe,
    input: impl Read + Seek,
    path: Option<&Path>,
    options: &LoadOptions,
) -> Result<Document, Fault> {
    let mut bundle = Bundle::open(input)?;
    let mut warnings = Vec::new();
    let entry = match &options.entry {
        Some(name) => bundle.named(name, options)?,
        None => match &bundle.patterns(options, &mut warnings)?[..] {
            [] => return Err(bundle.lacks_patterns(warnings)),
            [only] => only.clone(),
            several => {
                let cause = format!("it holds {} patterns", several.len());
                return Err(Fault::choice(cause, names_of(several)));
            }
        },
    };
    let text = bundle.contents(&entry).and_then(decode::text_of);
    let draft = text.and_then(|text| Draft::read(universe, text, options));
    let mut draft = draft.map_err(|fault| fault.in_entry(&entry.name))?;
    if let Some(name) = draft.header.rule.wanted_name().map(String::from) {
        draft.header.rule.enclosed.extend(bundle.rules_for(&name, &entry)?);
    }
    draft.header.warnings.extend(warnings);
    draft.finish(path, options).map_err(|fault| fault.in_entry(&entry.name))
}

fn names_of(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| entry.name.clone()).collect()
}

fn too_large() -> Fault {
    Fault::new("the zip passes the limit of 1 GiB, decompressed")
}

impl Entry {
    fn folder_and_file(&self) -> (&str, &str) {
        self.name.rsplit_once('/').unwrap_or(("", &self.name))
    }

    fn stem_and_suffix(&self) -> (&str, String) {
        let file = self.folder_and_file().1;
        let (stem, suffix) = file.rsplit_once('.').unwrap_or((file, ""));
        (stem, suffix.to_ascii_lowercase())
    }

    fn is_script(&self) -> bool {
        SCRIPT_SUFFIXES.contains(&self.stem_and_suffix().1.as_str())
    }

    /// macOS adds these to any folder that it zips.
    fn is_litter(&self) -> bool {
        let file = self.folder_and_file().1;
        self.name.starts_with("__MACOSX/") || file.starts_with("._") || file == ".DS_Store"
    }
}

impl<R: Read + Seek> Bundle<R> {
    fn open(input: R) -> Result<Self, Fault> {
        let damaged = |error| Fault::new(format!("the zip is damaged or cut off: {error}"));
        let archive = ZipArchive::new(input).map_err(damaged)?;
        let (mut entries, mut bytes) = (Vec::new(), 0u64);
        for index in 0..archive.len() {
            let data = archive.by_index_data(index).map_err(damaged)?;
            // The crate fails an entry that inflates to more than it declares.
            bytes = bytes.saturating_add(data.size());
            let name = data.name().map_err(damaged)?;
            let name = name.replace('\\', "/").replace(char::is_control, "\u{FFFD}");
            entries
                .extend(Some(Entry { index, name }).filter(|e| data.is_file() && !e.is_litter()));
        }
        if bytes > MAX_BYTES {
            return Err(too_large());
        }
        Ok(Self { archive, entries })
    }

    fn contents(&mut self, entry: &Entry) -> Result<impl Read, Fault> {
        self.archive.by_index(entry.index).map_err(Fault::new)
    }

    /// The entries in which a pattern starts. One that cannot be unpacked gets a warning.
    fn patterns(
        &mut self,
        options: &LoadOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Entry>, Fault> {
        let (mut patterns, mut room) = (Vec::new(), MAX_BYTES);
        for entry in self.entries.clone() {
            options.control.check()?;
            if entry.is_script() || RuleFile::heading_for(&entry.stem_and_suffix().1).is_some() {
                continue;
            }
            match self.length_of_text(&entry) {
                Ok(length) => room = room.checked_sub(length).ok_or_else(too_large)?,
                Err(fault) => {
                    warnings.push(fault.in_file(&entry.name).to_string());
                    continue;
                }
            }
            let mut lines = Lines::new(decode::text_of(self.contents(&entry)?)?, &options.control);
            if find(&mut lines, &mut Header::of_any_rule()).is_ok() {
                patterns.push(entry.clone());
            }
        }
        options.control.check()?;
        patterns.sort_by_cached_key(|entry| entry.name.to_lowercase());
        Ok(patterns)
    }

    /// An entry may itself be gzipped, and swell further than the zip says.
    fn length_of_text(&mut self, entry: &Entry) -> Result<u64, Fault> {
        match io::copy(&mut decode::text_of(self.contents(entry)?)?, &mut io::sink()) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Ok(u64::MAX),
            length => Ok(length?),
        }
    }

    /// The name's folders may be left out, if that leaves no doubt.
    fn named(&mut self, name: &str, options: &LoadOptions) -> Result<Entry, Fault> {
        let name = name.replace('\\', "/");
        let ending = format!("/{name}");
        let exact = self.entries.iter().find(|entry| entry.name == name);
        let near = self.entries.iter().filter(|entry| entry.name.ends_with(&ending));
        match (exact, &Vec::from_iter(near.cloned())[..]) {
            (Some(entry), _) | (None, [entry]) => Ok(entry.clone()),
            (None, []) => {
                let patterns = self.patterns(options, &mut Vec::new())?;
                Err(Fault::choice(format!("it holds no {name:?}"), names_of(&patterns)))
            }
            (None, several) => {
                Err(Fault::choice(format!("it holds several of {name:?}"), names_of(several)))
            }
        }
    }

    fn lacks_patterns(&self, unreadable: Vec<String>) -> Fault {
        Fault::new(match unreadable.first() {
            Some(cause) => format!("the zip holds no pattern that can be unpacked: {cause}"),
            None if self.entries.iter().any(Entry::is_script) => {
                "the zip holds a script, which is never run, and no pattern".into()
            }
            None => "the zip holds no pattern".into(),
        })
    }

    /// The rule's file, and the one that it may share its colours with, each with its name.
    fn rules_for(&mut self, name: &str, pattern: &Entry) -> Result<Vec<(String, RuleFile)>, Fault> {
        let mut files = Vec::new();
        for name in [Some(name.into()), RuleFile::shared_by(name)].into_iter().flatten() {
            let candidates = self.entries.iter().filter_map(|entry| {
                let (stem, suffix) = entry.stem_and_suffix();
                Some((entry, RuleFile::heading_for(&suffix)?)).filter(|_| stem == file_stem(&name))
            });
            let nearest = candidates.min_by_key(|(entry, heading)| {
                (!heading.is_empty(), entry.folder_and_file().0 != pattern.folder_and_file().0)
            });
            let Some((entry, heading)) = nearest.map(|(e, heading)| (e.clone(), heading)) else {
                continue;
            };
            let file = self.contents(&entry).and_then(|contents| {
                Ok(RuleFile::read(contents, heading, Origin::Bundled(entry.name.clone()))?)
            });
            let file = file.map_err(|fault| fault.in_entry(&entry.name))?.headed(&name);
            files.push((name, file));
        }
        Ok(files)
    }
}
