//! The arguments of `hashlife script`.

use std::path::PathBuf;

use clap::Args;

use super::{
    commands::destination,
    input::{EngineArgs, PatternArgs},
    interrupt, values,
};
use crate::{
    batch::{Failure, script::Script},
    platform::files,
    script::{Preferences, Program},
    source::Source,
};

#[derive(Args)]
pub(super) struct ScriptArgs {
    /// A Lua script written for Golly, or the name of an example
    #[arg(value_name = "FILE.lua", value_hint = clap::ValueHint::FilePath)]
    script: PathBuf,
    #[command(flatten)]
    pattern: PatternArgs,
    /// The answer to the script's next question; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// The selection that the script starts with
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::region)]
    select: Option<crate::engine::Rect>,
    /// Saves the final board as .rle, .mc, .cells or .lif; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The folder that holds Golly's Scripts [default: HASHLIFE_GOLLY, or an installed Golly]
    #[arg(long, value_name = "DIR", value_parser = values::folder, value_hint = clap::ValueHint::DirPath)]
    golly: Option<PathBuf>,
    /// Lua's `arg`
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

impl ScriptArgs {
    pub fn execute(self, engine: &EngineArgs) -> Result<(), Failure> {
        let output = self.output.as_deref().map(|path| destination(path, None)).transpose()?;
        let example =
            self.script.to_str().filter(|_| !self.script.exists()).and_then(Program::example);
        let mut program =
            example.map_or_else(|| Program::load(&self.script), Ok).map_err(Failure::new)?;
        program.arguments = self.arguments;
        let mut preferences = Preferences::new(files::own_folders().map(|folders| folders.data));
        if let Some(folder) = self.golly.as_ref().filter(|it| !it.join("Scripts/Lua").is_dir()) {
            return Err(Failure::Usage(format!(
                "{} has no Scripts/Lua, so it is not Golly's folder",
                folder.display()
            )));
        }
        preferences.point_to_golly(self.golly.and_then(|folder| files::absolute(folder).ok()));
        let empty =
            || Source::Text { origin: "the empty board".into(), text: "x = 0, y = 0\n!".into() };
        let source = self.pattern.source()?.unwrap_or_else(empty);
        let document = self.pattern.load_from(&source, engine)?;
        let (answers, rule_folders, selection) = (self.answer, self.pattern.rules, self.select);
        let script = Script { program, preferences, answers, rule_folders, selection };
        let left = script.execute(document, source.path(), interrupt::graceful())?;
        output.map_or(Ok(()), |(destination, format)| destination.save(&left, format))
    }
}
