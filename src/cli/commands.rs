//! The subcommands' arguments.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, CommandFactory, Subcommand, ValueEnum};
use clap_complete::Shell;
use num_bigint::BigUint;

use super::{
    Cli,
    input::{EngineArgs, PatternArgs},
    interrupt,
    script::ScriptArgs,
    search::{MergeArgs, SearchArgs},
    several::SeveralArgs,
    values::{self, Count},
};
use crate::{
    analysis::DEFAULT_MAX_GENERATIONS,
    batch::{
        self, Failure, Heading, Style,
        run::{Destination, ReportStyle, Run},
    },
    engine::{Control, Pattern, Rect},
    format::{Document, Format, SaveError},
    picture::{Animation, Colour, Export, ImageFormat, Look, Staging, Theme},
    platform::files::check_destination,
};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Advance a pattern, report on it, or convert it
    #[command(
        after_help = "Examples:\n  hashlife run --gun --gens 1e12 --json\n  hashlife run acorn --gens 5206 --every 1000\n  hashlife run big.rle --gens 2^20 -o later.mc.gz\n  hashlife run glider --add block@9,11 --gens 100"
    )]
    Run(RunArgs),
    /// Say what a pattern does
    #[command(after_help = "Example:\n  hashlife identify copperhead")]
    Identify(FateArgs),
    /// Count the objects that are left once a pattern settles
    #[command(after_help = "Example:\n  hashlife census --rpentomino")]
    Census(FateArgs),
    /// Run random soups, and count the objects that they leave
    #[command(
        after_help = "Examples:\n  hashlife search --soups 100000\n  hashlife search --rule HighLife --symmetry D4_+1 -o haul.txt\n  hashlife census --soup-id k_shared17"
    )]
    Search(SearchArgs),
    /// Add up the hauls of searches
    #[command(after_help = "Example:\n  hashlife merge hauls/*.txt -o all.txt")]
    Merge(MergeArgs),
    /// Draw a PNG, or an animated GIF
    #[command(
        after_help = "Examples:\n  hashlife render acorn --gens 1000 -o acorn.png\n  hashlife render --gun --frames 30 --region -2,-2,48,32 -o gun.gif"
    )]
    Render(RenderArgs),
    /// Run a Lua script written for Golly, with no display
    #[command(
        after_help = "Examples:\n  hashlife script build.lua -o built.rle\n  hashlife script goto.lua acorn --answer 5206 -o later.rle\n  hashlife script glider-collisions beehive"
    )]
    Script(ScriptArgs),
    /// List or search the built-in library
    Patterns {
        /// Words to look for in the names and descriptions
        word: Vec<String>,
        #[command(flatten)]
        style: StyleArgs,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub(super) struct StyleArgs {
    /// Prints one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct RunArgs {
    /// Generations to advance: 1000000, 1_000_000, 1,000,000, 1e6 or 2^20
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count)]
    gens: Count,
    /// Reports at the start, after every N generations, and at the end
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    every: Option<Count>,
    /// Reports and writes only this rectangle, computing only what can reach it
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::region)]
    region: Option<Rect>,
    /// Saves the result as .rle, .mc, .cells or .lif, with .gz to compress; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to save in, whatever the suffix
    #[arg(long, value_enum, requires = "output", ignore_case = true)]
    format: Option<FormatName>,
    /// Prints a header, then a row for each report
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    patterns: SeveralArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Rle,
    #[value(alias = "macrocell")]
    Mc,
    #[value(alias = "plaintext")]
    Cells,
    #[value(aliases = ["life", "life105", "life1.05"])]
    Lif,
}

#[derive(Args)]
pub(super) struct FateArgs {
    /// How far to search [default: 100000]
    #[arg(long, value_name = "N", value_parser = values::count)]
    max_gens: Option<Count>,
    /// Takes only the cells in this rectangle
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::region)]
    region: Option<Rect>,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    patterns: SeveralArgs,
}

#[derive(Args)]
pub(super) struct RenderArgs {
    /// A .png or a .gif
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Generations to advance first [default: 0, or where its script starts]
    #[arg(long, value_name = "N", value_parser = values::count)]
    gens: Option<Count>,
    /// In pixels [default: the pattern's shape, up to 800 a side]
    #[arg(long, value_name = "WxH", value_parser = values::view_size)]
    size: Option<[u16; 2]>,
    /// Draws only this rectangle, computing only what can reach it
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::region)]
    region: Option<Rect>,
    /// The colour of live cells
    #[arg(long, alias = "color", value_name = "NAME", default_value_t)]
    colour: Colour,
    /// neon, ember, ocean, aurora, paper and clear have age colours and trails [default: classic, or its script's]
    #[arg(long, value_name = "NAME")]
    theme: Option<Theme>,
    /// Frames in a GIF [default: 120, or as many as its script takes]
    #[arg(long, value_name = "N", value_parser = values::frames)]
    frames: Option<u32>,
    /// Generations between a GIF's frames [default: 1, or its script's speed]
    #[arg(long, value_name = "N", value_parser = values::positive_count)]
    step: Option<Count>,
    /// Milliseconds between a GIF's frames [default: 80, or its script's speed]
    #[arg(long, value_name = "MS", value_parser = values::milliseconds)]
    sleep: Option<Duration>,
    #[command(flatten)]
    pattern: PatternArgs,
}

impl Command {
    pub fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        match self {
            Self::Run(args) => args.execute(engine),
            Self::Identify(args) => args.execute(engine, batch::identify::execute),
            Self::Census(args) => args.execute(engine, batch::census::execute),
            Self::Search(args) => args.execute(engine),
            Self::Merge(args) => args.execute(),
            Self::Render(args) => args.execute(engine),
            Self::Script(args) => args.execute(engine),
            Self::Patterns { word, style } => {
                batch::patterns::execute(&word.join(" "), style.get())
            }
            Self::Completions { shell } => {
                // The generator panics if a write fails, so it is not given the real output.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "hashlife", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
        }
    }
}

impl StyleArgs {
    pub fn get(&self) -> Style {
        if self.json { Style::Json } else { Style::Text }
    }
}

type FateCommand = fn(&Pattern, &BigUint, Heading<'_>, Style, &Control) -> Result<(), Failure>;

impl FateArgs {
    fn execute(&self, engine: &EngineArgs, search: FateCommand) -> Result<(), Failure> {
        let limit =
            self.max_gens.as_ref().map_or(Ok(DEFAULT_MAX_GENERATIONS.into()), Count::get)?;
        self.patterns.for_each(engine, |Document { mut pattern, .. }, source| {
            if let Some(region) = &self.region {
                pattern = pattern.crop(region)?;
            }
            search(&pattern, &limit, source, self.style.get(), interrupt::graceful())
        })
    }
}

impl RunArgs {
    fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        if self.output.is_some() && !self.patterns.is_one() {
            return Err(Failure::Usage(
                "-o saves one pattern, and several were named; --add joins two".into(),
            ));
        }
        let format = self.format.map(|name| match name {
            FormatName::Rle => Format::Rle,
            FormatName::Mc => Format::Macrocell,
            FormatName::Cells => Format::Plaintext,
            FormatName::Lif => Format::Life105,
        });
        let run = Run {
            generations: self.gens.get()?,
            every: self.every.as_ref().map(Count::get).transpose()?,
            output: self.output.as_deref().map(|path| destination(path, format)).transpose()?,
            region: self.region,
            style: match (self.csv, self.style.json) {
                (true, _) => ReportStyle::Csv,
                (_, true) => ReportStyle::Json,
                _ => ReportStyle::Text,
            },
        };
        let mut has_begun = false;
        let outcome = self.patterns.for_each(engine, |document, source| {
            if !std::mem::replace(&mut has_begun, true) {
                run.begin(source.0.is_some())?;
            }
            run.execute(document, source, interrupt::graceful())
        });
        if self.patterns.may_mean_to_save() {
            batch::warn("to save, try `hashlife run PATTERN -o FILE`");
        }
        outcome
    }
}

/// Where `-o` leads. With no format, the suffix says.
pub(super) fn destination(
    path: &Path,
    format: Option<Format>,
) -> Result<(Destination, Format), Failure> {
    if path == "-" {
        return Ok((Destination::StandardOutput, format.unwrap_or(Format::Rle)));
    }
    let unknown = || {
        let advice = match ImageFormat::of_path(path) {
            Some(_) => "; `hashlife render` makes pictures",
            None => ", or give --format to `hashlife run`",
        };
        Failure::Usage(format!("{}: {}{advice}", path.display(), SaveError::UnknownSuffix))
    };
    let format = format.or_else(|| Format::of_path(path)).ok_or_else(unknown)?;
    check_folder(path)?;
    Ok((Destination::File(path.into()), format))
}

impl RenderArgs {
    fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        let unknown = || {
            let advice =
                Format::of_path(&self.output).map_or("", |_| "; `hashlife run` saves patterns");
            let path = self.output.display();
            Failure::Usage(format!("{path}: the suffix must be .png or .gif{advice}"))
        };
        let format = ImageFormat::of_path(&self.output).ok_or_else(unknown)?;
        check_folder(&self.output)?;
        let animation = Animation {
            frames: self.frames.unwrap_or(120),
            step: self.step.as_ref().map_or(Ok(1u8.into()), Count::get)?,
            delay: self.sleep.unwrap_or(Duration::from_millis(80)),
        };
        let lead = self.gens.as_ref().map(Count::get).transpose()?;
        let Document { pattern, notes, .. } = self.pattern.load(engine)?;
        let staging = notes.show().map(|show| Staging {
            show: show.into(),
            first_cells: pattern.full_bounds(),
            sets_view: self.region.is_none(),
            sets_theme: self.theme.is_none() && self.colour == Colour::default(),
            sets_pace: self.step.is_none() && self.sleep.is_none(),
            sets_length: self.frames.is_none(),
        });
        let start_from = staging.as_ref().and_then(|staging| staging.show.start_from);
        let export = Export {
            lead: lead.unwrap_or(start_from.unwrap_or(0).into()),
            pattern,
            region: self.region,
            size: self.size,
            look: Look {
                theme: self.theme.unwrap_or(Theme::CLASSIC),
                colour: self.colour,
                is_plain: false,
            },
            staging,
            animation: (format == ImageFormat::Gif).then_some(animation),
        };
        batch::render::execute(&export, &self.output, interrupt::graceful())
    }
}

/// Finds out before a long run, and not after it, that its result has nowhere to go.
pub(super) fn check_folder(path: &Path) -> Result<(), Failure> {
    check_destination(path).map_err(|error| Failure::writing(path, error))
}
