//! What is measured, and where its files are.

use std::{
    env,
    path::{Path, PathBuf},
};

use hashlife::{Document, Point, Soup, Universe};
use tempfile::TempDir;

#[derive(Clone)]
pub struct Workload {
    pub name: String,
    pub file: PathBuf,
    /// It runs for two to this power of generations; `None` only loads it.
    pub exponent: Option<u32>,
    /// Each generation is a step of its own.
    pub singly: bool,
}

pub struct Setup {
    pub scratch: TempDir,
    golly: PathBuf,
    pub conformance: PathBuf,
}

impl Workload {
    pub fn new(file: PathBuf, exponent: Option<u32>) -> Self {
        let stem =
            file.file_name().unwrap().to_string_lossy().split('.').next().unwrap().to_owned();
        let name =
            exponent.map_or(format!("load {stem}"), |exponent| format!("{stem}, 2^{exponent}"));
        Self { name, file, exponent, singly: false }
    }

    pub fn singly(self) -> Self {
        Self { name: format!("{} singly", self.name), singly: true, ..self }
    }

    pub fn generations(&self) -> u64 {
        self.exponent.map_or(0, |exponent| 1 << exponent)
    }
}

impl Setup {
    pub fn new() -> Self {
        let folder =
            |variable, default: PathBuf| env::var_os(variable).map_or(default, PathBuf::from);
        Self {
            scratch: TempDir::new().unwrap(),
            golly: crate::collection::patterns_folder(),
            conformance: folder(
                "CONFORMANCE",
                Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance"),
            ),
        }
    }

    /// A 37.5% soup as an RLE file, which every peer can read.
    pub fn soup(&self, side: u32, rule: &str) -> PathBuf {
        let label = if rule == "B3/S23" {
            String::new()
        } else {
            format!(" in {}", rule.replace('/', "").replace(':', " "))
        };
        let path = self.scratch.path().join(format!("soup {side}²{label}.rle"));
        if !path.exists() {
            let soup = Soup { width: side, height: side, density: 0.375, seed: 1 };
            let pattern = soup.generate(&Universe::new().unwrap()).unwrap();
            let pattern = pattern.with_rule(rule.parse().unwrap()).unwrap();
            let [left, top] =
                pattern.rule().grid_size().map(|side| -i64::from(side.unwrap_or(0) / 2));
            Document::new(pattern.translate(&Point::new(left, top)).unwrap()).save(&path).unwrap();
        }
        path
    }

    pub fn golly(&self, file: &str, exponent: u32) -> Workload {
        Workload::new(self.golly.join(file), Some(exponent))
    }

    pub fn gemini(&self, exponent: u32) -> Workload {
        Workload::new(self.conformance.join("giants/gemini.mc.gz"), Some(exponent))
    }

    pub fn twelve(&self) -> Vec<Workload> {
        let soup = |side, exponent| Workload::new(self.soup(side, "B3/S23"), Some(exponent));
        let turing = "Life/Signal-Circuitry/Turing-Machine-3-state.rle";
        present(vec![
            soup(1024, 12),
            soup(4096, 10),
            self.golly("Life/Puffers/line-puffer-unstable.rle", 15),
            self.golly("HashLife/metapixel-galaxy.mc.gz", 22),
            self.golly(turing, 22),
            self.golly("HashLife/hexadecimal.mc.gz", 16),
            self.golly("Life/Miscellaneous/twinprimes.rle", 18),
            self.golly("HashLife/metacatacryst.mc", 30),
            self.golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
            self.golly("HashLife/linear-propagator-p237228340.mc.gz", 22),
            soup(1024, 10).singly(),
            self.golly(turing, 12).singly(),
        ])
    }
}

/// Leaves out, and says so, those whose file is not on this machine.
pub fn present(mut workloads: Vec<Workload>) -> Vec<Workload> {
    for missing in workloads.extract_if(.., |workload| !workload.file.exists()) {
        println!("skipped, for want of {}\n", missing.file.display());
    }
    workloads
}
