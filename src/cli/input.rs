//! The arguments that every command shares: which pattern, and the engine's resources.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
    path::PathBuf,
};

use clap::{Args, ValueEnum};

use super::{arrange::ArrangeArgs, interrupt, values};
use crate::{
    batch::{Failure, warn},
    engine::{Kernel, Method, Options, Soup, SoupSymmetry, Universe},
    format::{Document, LoadOptions},
    rule::{RuleError, RuleSearch, is_alias, spelling_warning},
    source::Source,
};

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// The memory budget, such as 256M or 4G [default: half of what is allowed]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::memory)]
    memory: Option<usize>,
    /// The result never depends on it [default: the cores available]
    #[arg(long, global = true, value_name = "N", value_parser = values::threads)]
    threads: Option<NonZeroUsize>,
    /// For tests and benchmarks
    #[arg(long, global = true, value_enum, default_value_t)]
    kernel: KernelName,
    /// For tests and benchmarks
    #[arg(long, global = true, value_enum, default_value_t)]
    method: MethodName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MethodName {
    #[default]
    Auto,
    Hashing,
    Tiles,
    Islands,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum KernelName {
    #[default]
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

impl EngineArgs {
    pub fn universe(&self) -> Result<Universe, Failure> {
        let kernel = match self.kernel {
            KernelName::Auto => Kernel::Auto,
            KernelName::Portable => Kernel::Portable,
            KernelName::Avx2 => Kernel::Avx2,
            KernelName::Avx512 => Kernel::Avx512,
            KernelName::Neon => Kernel::Neon,
        };
        let method = match self.method {
            MethodName::Auto => None,
            MethodName::Hashing => Some(Method::Hashing),
            MethodName::Tiles => Some(Method::Tiles),
            MethodName::Islands => Some(Method::Islands),
        };
        let Self { memory, threads, .. } = *self;
        Ok(Universe::with_options(&Options { memory, threads, kernel, method })?)
    }
}

#[derive(Args)]
pub(super) struct PatternArgs {
    /// A file, - for standard input, a library name (acorn) or an apgcode (xq4_153)
    #[arg(group = "which", value_hint = clap::ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// The glider
    #[arg(long, group = "which", help_heading = "Pattern")]
    glider: bool,
    /// The Gosper glider gun
    #[arg(long, group = "which", help_heading = "Pattern")]
    gun: bool,
    /// The R-pentomino
    #[arg(long, group = "which", help_heading = "Pattern")]
    rpentomino: bool,
    /// A random fill with its corner at (0, 0), or in the middle of a bounded grid
    #[arg(long, group = "which", value_name = "WxH", value_parser = values::soup_size, help_heading = "Pattern")]
    soup: Option<[u32; 2]>,
    /// Catagolue's soup for this seed, such as k_shared17
    #[arg(long, group = "which", value_name = "SEED", help_heading = "Pattern")]
    soup_id: Option<String>,
    /// The soup's symmetry: one of Catagolue's, such as C2_4 or D8_1 [default: C1]
    #[arg(long, value_name = "NAME", help_heading = "Pattern")]
    symmetry: Option<SoupSymmetry>,
    /// The soup's share of live cells [default: 0.5]
    #[arg(long, value_parser = values::density, help_heading = "Pattern")]
    density: Option<f64>,
    /// The soup's seed [default: drawn at random, and shown]
    #[arg(long, value_name = "N", help_heading = "Pattern")]
    seed: Option<u64>,
    /// Overrides the file's rule
    #[arg(long, help_heading = "Pattern")]
    rule: Option<String>,
    /// A folder of .rule files, searched before the usual ones; may be repeated
    #[arg(long, value_name = "DIR", value_parser = values::folder, value_hint = clap::ValueHint::DirPath, help_heading = "Pattern")]
    pub rules: Vec<PathBuf>,
    /// Which pattern of a zip to open
    #[arg(long, value_name = "NAME", requires = "pattern", help_heading = "Pattern")]
    entry: Option<String>,
    /// Keeps a Life 1.05 file's coordinates, instead of moving its corner to (16, 16)
    #[arg(long, help_heading = "Pattern")]
    keep_position: bool,
    /// Takes a pattern's [[ ]] script as only a comment
    #[arg(long, help_heading = "Pattern")]
    pub no_viewer_script: bool,
    #[command(flatten)]
    pub arrangement: ArrangeArgs,
}

impl PatternArgs {
    /// `None` if no pattern was named.
    pub fn source(&self) -> Result<Option<Source>, Failure> {
        let symmetry = self.symmetry.unwrap_or_default();
        if let Some([width, height]) = self.soup {
            if symmetry.is_strip() {
                return Err(Failure::Usage(format!(
                    "{symmetry} is a size, which --soup gives; it goes with --soup-id"
                )));
            }
            let seed = self.seed.unwrap_or_else(|| {
                let seed = RandomState::new().hash_one(()) % 1_000_000_000;
                warn(format!("soup from --seed {seed}"));
                seed
            });
            let soup = Soup { width, height, density: self.density.unwrap_or(0.5), seed };
            return Ok(Some(Source::Soup(soup, symmetry)));
        }
        if self.density.is_some() || self.seed.is_some() {
            return Err(Failure::Usage("--density and --seed go with --soup".into()));
        }
        if let Some(seed) = &self.soup_id {
            return Ok(Some(Source::SoupId(seed.trim().into(), symmetry)));
        }
        if self.symmetry.is_some() {
            return Err(Failure::Usage("--symmetry goes with --soup or --soup-id".into()));
        }
        let built_ins =
            [(self.glider, "glider"), (self.gun, "gun"), (self.rpentomino, "r-pentomino")];
        let built_in = built_ins
            .iter()
            .find(|(named, _)| *named)
            .map(|&(_, name)| Source::Library(name.into()));
        Ok(built_in.or_else(|| self.pattern.as_ref().map(|path| Source::named(path.as_os_str()))))
    }

    #[cfg(feature = "console")]
    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    pub fn load_from(&self, source: &Source, engine: &EngineArgs) -> Result<Document, Failure> {
        interrupt::install();
        let universe = engine.universe()?;
        let find =
            |name| RuleSearch::new(&self.rules, source.path(), universe.memory_budget()).find(name);
        let rule = match self.rule.as_deref().map(find).transpose() {
            Err(RuleError::NotFound { .. })
                if !matches!(source, Source::Soup(..) | Source::SoupId(..)) =>
            {
                None
            }
            found => found.map_err(Failure::new)?,
        };
        let rule_name = self.rule.clone().filter(|name| {
            is_alias(name) || rule.as_ref().is_none_or(|rule| rule.file().is_some())
        });
        self.rule.as_deref().into_iter().for_each(warn_of_spelling);
        let options = LoadOptions {
            rule,
            rule_name,
            rule_folders: self.rules.clone(),
            keep_position: self.keep_position,
            ignores_viewer_script: self.no_viewer_script,
            entry: self.entry.clone(),
            keeps_overflow: self.arrangement.moves(),
            ..LoadOptions::default()
        };
        let mut document = source.load(&universe, &options)?;
        self.arrangement.apply(&mut document, &options)?;
        document.warnings.iter().for_each(|warning| warn(format!("warning: {warning}")));
        if let Some(remark) = document.notes.show().and_then(|show| show.remark()) {
            warn(format!("note: {remark}"));
        }
        Ok(document)
    }

    pub fn load(&self, engine: &EngineArgs) -> Result<Document, Failure> {
        let missing = || {
            Failure::Usage(
                "name a pattern: a file, a library name, an apgcode, --gun or --soup WxH".into(),
            )
        };
        self.load_from(&self.source()?.ok_or_else(missing)?, engine)
    }
}

pub(super) fn warn_of_spelling(rule: &str) {
    spelling_warning(rule).into_iter().for_each(|warning| warn(format!("warning: {warning}")));
}
