//! The patterns of an installed Golly, and how bgolly runs each. The benchmark shares this file.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use hashlife::{Document, Universe};

const ALGORITHMS: [&str; 6] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader"];

pub struct GollyPattern {
    pub file: PathBuf,
    pub document: Document,
}

pub fn patterns_folder() -> PathBuf {
    env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

/// Every pattern file, in the order of their paths. bgolly opens neither zips nor scripts.
pub fn pattern_files() -> Vec<PathBuf> {
    let (mut pending, mut files) = (vec![patterns_folder()], Vec::new());
    while let Some(path) = pending.pop() {
        match path.extension().and_then(|suffix| suffix.to_str()) {
            _ if path.is_dir() => {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()))
            }
            Some("rle" | "mc" | "gz" | "lif" | "mcl") => files.push(path),
            _ => {}
        }
    }
    assert!(!files.is_empty(), "there are no patterns in {}", patterns_folder().display());
    files.sort();
    files
}

impl GollyPattern {
    pub fn load(file: PathBuf) -> Self {
        let document = Document::load(&Universe::new().unwrap(), &file, &Default::default());
        Self { document: document.unwrap_or_else(|error| panic!("{file:?}: {error}")), file }
    }

    pub fn is_macrocell(&self) -> bool {
        self.file.to_string_lossy().trim_end_matches(".gz").ends_with(".mc")
    }

    pub fn is_bounded(&self) -> bool {
        self.document.pattern.rule().grid_size() != [None; 2]
    }

    /// Those of bgolly's that can run it. The last is only for a rule that no other knows.
    pub fn algorithms(&self) -> Vec<&'static str> {
        let loads = |algorithm: &&str| {
            let command = self.bgolly(algorithm, 0, None);
            let output = Command::new(&command[0]).args(&command[1..]).output().unwrap();
            output.status.success() && output.stderr.is_empty()
        };
        let [two_states, others] =
            [&ALGORITHMS[usize::from(self.is_macrocell())..2], &ALGORITHMS[2..]];
        match Vec::from_iter(two_states.iter().copied().filter(loads)) {
            found if found.is_empty() => others.iter().copied().find(loads).into_iter().collect(),
            found => found,
        }
    }

    pub fn bgolly(&self, algorithm: &str, generations: u64, output: Option<&Path>) -> Vec<String> {
        let rules = format!("{}/", patterns_folder().with_file_name("Rules").display());
        let end = (self.document.pattern.generation() + generations).to_string();
        let mut words = vec!["bgolly", "-M", "8000", "-s", &rules, "-a", algorithm, "-m", &end];
        // It takes a bounded grid a generation at a time, and would print every population.
        let step = generations.max(1).to_string();
        words.extend(if self.is_bounded() {
            vec!["-i", "1", "-q", "-q"]
        } else {
            vec!["-i", &step]
        });
        words.extend(output.into_iter().flat_map(|path| ["-o", path.to_str().unwrap()]));
        words.push(self.file.to_str().unwrap());
        words.into_iter().map(String::from).collect()
    }
}
