//! A haul as text: apgsearch's, with lines of our own that say just which soups it has.

use std::{
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use hashbrown::HashMap;
use md5::{Digest, Md5};

use super::{
    Find, Haul, Seed, Stretch,
    haul::{SAMPLES, join},
};
use crate::platform::files::{File, write_atomically};

/// Enough for millions of kinds of object.
const MAX_BYTES: u64 = 1 << 29;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Header,
    Table,
    Samples,
}

impl Haul {
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, |out| self.write(out))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let root = &self.searched[0].root;
        // The first line is where apgsearch would prove who it is to Catagolue.
        writeln!(out, "testing\n@VERSION hashlife-{}", env!("CARGO_PKG_VERSION"))?;
        writeln!(out, "@MD5 {:x}\n@ROOT {root}", Md5::digest(root.as_bytes()))?;
        writeln!(out, "@RULE {}\n@SYMMETRY {}", self.rule, self.symmetry)?;
        writeln!(out, "@NUM_SOUPS {}\n@NUM_OBJECTS {}", self.soups(), self.objects())?;
        for (key, stretches) in [("@SEARCHED", &self.searched), ("@PLANNED", &self.planned)] {
            for Stretch { root, soups } in stretches {
                writeln!(out, "{key} {root} {} {}", soups.start, soups.end - soups.start)?;
            }
        }
        let table = self.table();
        writeln!(out, "\n@CENSUS TABLE")?;
        table.iter().try_for_each(|(code, find)| writeln!(out, "{code} {}", find.count))?;
        writeln!(out, "\n@SAMPLE_SOUPIDS")?;
        for (code, find) in table {
            write!(out, "{code}")?;
            for seed in &find.samples {
                write!(out, " {}", seed.index)?;
                if seed.root != *root {
                    write!(out, "@{}", seed.root)?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// The error names the file.
    pub fn load(path: &Path) -> Result<Self, String> {
        let haul = File::open(path).map_err(|error| error.to_string()).and_then(Self::read);
        haul.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    pub fn read(input: impl Read) -> Result<Self, String> {
        let (decoder, mut text) =
            (DecodeReaderBytesBuilder::new().strip_bom(true).build(input), Vec::new());
        if decoder.take(MAX_BYTES + 1).read_to_end(&mut text).map_err(|error| error.to_string())?
            as u64
            > MAX_BYTES
        {
            return Err("it passes the limit of 512 MiB on a haul".into());
        }
        let (mut draft, text) = (Draft::default(), String::from_utf8_lossy(&text));
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let words = Vec::from_iter(line.split_whitespace().take(1 + SAMPLES));
            draft.take(&words, number).map_err(|cause| format!("line {number}: {cause}"))?;
        }
        draft.finish()
    }
}

struct Draft {
    section: Section,
    header: HashMap<&'static str, String>,
    searched: Vec<Stretch>,
    planned: Vec<Stretch>,
    finds: HashMap<Arc<str>, Find>,
}

impl Default for Draft {
    fn default() -> Self {
        let (header, searched, planned, finds) = Default::default();
        Self { section: Section::Header, header, searched, planned, finds }
    }
}

fn whole_number(word: &str) -> Result<u64, String> {
    word.parse().map_err(|_| {
        format!("expected a whole number, and not {:?}", String::from_iter(word.chars().take(40)))
    })
}

impl Draft {
    const KEYS: [&str; 5] = ["@ROOT", "@RULE", "@SYMMETRY", "@NUM_SOUPS", "@NUM_OBJECTS"];

    fn take(&mut self, words: &[&str], number: u64) -> Result<(), String> {
        const LATEST_FIRST_KEY: u64 = 100;
        match (self.section, words) {
            (_, []) => {}
            (Section::Header, ["@CENSUS", "TABLE"]) => self.section = Section::Table,
            (Section::Table, ["@SAMPLE_SOUPIDS"]) => self.section = Section::Samples,
            (Section::Header, [key @ ("@SEARCHED" | "@PLANNED"), root, first, count]) => {
                let first = whole_number(first)?;
                let end = first
                    .checked_add(whole_number(count)?)
                    .ok_or("these seeds pass the limit of 2^64")?;
                let list = if *key == "@SEARCHED" { &mut self.searched } else { &mut self.planned };
                list.push(Stretch { root: (*root).into(), soups: first..end });
            }
            (Section::Header, [key, value @ ..]) => {
                match Self::KEYS.iter().find(|known| *known == key) {
                    Some(key) if self.header.insert(key, value.join(" ")).is_some() => {
                        return Err(format!("{key} comes twice"));
                    }
                    None if number > LATEST_FIRST_KEY && self.header.is_empty() => {
                        return Err(Self::lacks("@ROOT"));
                    }
                    _ => {}
                }
            }
            (_, [key, ..]) if key.starts_with('@') || *key == "testing" => {
                return Err("a second haul starts here: give each its own file".into());
            }
            (Section::Table, [code, count]) => {
                let find = Find { count: whole_number(count)?, samples: Vec::new() };
                if self.finds.insert((*code).into(), find).is_some() {
                    return Err("this code comes twice".into());
                }
            }
            (Section::Table, _) => return Err("expected a code and its count".into()),
            (Section::Samples, [code, samples @ ..]) => {
                let own_root = Arc::<str>::from(self.value("@ROOT")?);
                let find = self
                    .finds
                    .get_mut(*code)
                    .ok_or("these are samples of a code that the table lacks")?;
                for sample in samples {
                    let (index, root) = sample
                        .split_once('@')
                        .map_or((*sample, Arc::clone(&own_root)), |(index, root)| {
                            (index, root.into())
                        });
                    find.samples.push(Seed { root, index: whole_number(index)? });
                }
            }
        }
        Ok(())
    }

    fn lacks(key: &str) -> String {
        format!("this is not a whole haul: it has no {key} line")
    }

    fn value(&self, key: &str) -> Result<&str, String> {
        self.header.get(key).map(String::as_str).ok_or_else(|| Self::lacks(key))
    }

    fn finish(mut self) -> Result<Haul, String> {
        let [root, rule, symmetry, soups, objects] =
            Self::KEYS.map(|key| self.value(key).map(String::from));
        let (root, rule, symmetry) = (root?, rule?, symmetry?);
        let (soups, objects) = (whole_number(&soups?)?, whole_number(&objects?)?);
        if root.is_empty() || root.contains(' ') {
            return Err("its @ROOT must be one word".into());
        }
        if self.section != Section::Samples {
            return Err(Self::lacks("@SAMPLE_SOUPIDS"));
        }
        if self.searched.is_empty() {
            self.searched.push(Stretch { root: root.into(), soups: 0..soups });
        }
        [&mut self.searched, &mut self.planned].into_iter().for_each(join);
        let haul = Haul {
            rule,
            symmetry,
            searched: self.searched,
            planned: self.planned,
            finds: self.finds,
        };
        for (key, stated, actual) in
            [("@NUM_SOUPS", soups, haul.soups()), ("@NUM_OBJECTS", objects, haul.objects())]
        {
            if stated != actual {
                return Err(format!(
                    "it is damaged: its {key} is {stated}, but its lines add up to {actual}"
                ));
            }
        }
        Ok(haul)
    }
}
