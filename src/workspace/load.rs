//! Opening a pattern, a backup or a rule file for a board, and reading its rule again.

use std::path::{Path, PathBuf};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Board, Edition, Event, Outcome, TaskError, Workspace, stored::Stored};
use crate::{
    engine::Universe,
    format::{Document, LoadOptions},
    platform::{Stamp, files},
    rule::{Origin, Rule, RuleError, RuleFile},
    source::Source,
};

/// A file of unsaved work.
#[derive(Clone, Debug)]
pub(crate) struct Backup {
    pub file: PathBuf,
    /// `None` for one of the first release, which has none.
    pub notes: Option<BackupNotes>,
}

/// What a backup's pattern file does not say about its tab.
#[derive(Clone, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BackupNotes {
    /// The generation that it had run to.
    generation: String,
    file: Option<PathBuf>,
    file_stamp: Option<Stamp>,
    file_generation: String,
    left_out: Vec<String>,
    rule_file: Option<PathBuf>,
    /// Otherwise any LifeViewer script in it was only a comment.
    follows_script: bool,
}

impl BackupNotes {
    pub fn of(board: &Board) -> Self {
        let Stored { path, stamp, generation, left_out, .. } = board.stored();
        let is_text = |path: &PathBuf| path.to_str().is_some();
        Self {
            generation: board.generation().to_string(),
            file: path.filter(is_text),
            file_stamp: stamp,
            file_generation: generation.to_string(),
            left_out,
            rule_file: rule_path(board.pattern.rule()).map(PathBuf::from).filter(is_text),
            follows_script: board.notes.anchor.is_some() || board.origin.has_pastes(),
        }
    }

    pub(super) fn generation(&self) -> Option<BigUint> {
        self.generation.parse().ok()
    }
}

fn rule_path(rule: &Rule) -> Option<&Path> {
    if let Origin::File(path) = &rule.file()?.origin { Some(path) } else { None }
}

pub(super) enum Opened {
    Pattern(Box<Document>),
    Rule(Rule),
    Puzzle(String),
    Script,
}

/// The files that serve the board's rule, for a pattern that is pasted on it.
pub(super) fn rule_files_of(board: &Board) -> Vec<(String, RuleFile)> {
    let rule = board.pattern.rule();
    Vec::from_iter(rule.file().map(|file| (rule.unbounded().to_string(), file.clone())))
}

pub(super) fn open(
    source: &Source,
    universe: &Universe,
    options: &LoadOptions,
) -> Result<Opened, TaskError> {
    if let Some(text) = source.puzzle()? {
        return Ok(Opened::Puzzle(text));
    }
    if source.is_script() {
        return Ok(Opened::Script);
    }
    let rule_file = source.path().filter(|path| path.extension().is_some_and(|end| end == "rule"));
    if let Some(path) = rule_file {
        let options = LoadOptions { rule_folders: Vec::new(), ..options.clone() };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        return Ok(Opened::Rule(options.search(Some(path), universe).find(&name)?));
    }
    let error = match source.load(universe, options) {
        Ok(document) => return Ok(Opened::Pattern(document.into())),
        Err(error) => error,
    };
    let Some((name, text)) = error.rule_file() else { return Err(error.into()) };
    let mut search = options.search(source.path(), universe);
    let file = RuleFile { text: text.into(), origin: Origin::Embedded, lines_above: 0 };
    search.enclosed.insert(0, (name.into(), file));
    Ok(Opened::Rule(search.find(name)?))
}

pub(super) fn restore(
    backup: &Backup,
    universe: &Universe,
    options: LoadOptions,
) -> Result<(Board, Vec<String>), TaskError> {
    // The first release kept a backup's rule only as the window's copy, and followed no script.
    let is_of_first_release = backup.notes.is_none();
    let ignores_viewer_script = backup.notes.as_ref().is_none_or(|notes| !notes.follows_script);
    let options =
        LoadOptions { prefers_rule_copies: is_of_first_release, ignores_viewer_script, ..options };
    let mut document = Document::load(universe, &backup.file, &options)?;
    let notes = backup.notes.clone().unwrap_or_default();
    let rule = document.pattern.rule().clone();
    if let (Some(path), Some(file)) = (notes.rule_file, rule.file()) {
        let mut search = options.search(None, universe);
        let file = RuleFile { origin: Origin::File(path), ..file.clone() };
        search.enclosed.push((rule.unbounded().to_string(), file));
        document.pattern = document.pattern.with_rule(search.find(&rule.to_string())?)?;
    }
    let warnings = std::mem::take(&mut document.warnings);
    let board = Board::new(document).stored_as(Stored {
        path: notes.file,
        stamp: notes.file_stamp,
        edition: Edition::default(),
        generation: notes.file_generation.parse().unwrap_or_default(),
        left_out: notes.left_out,
    });
    Ok((board.edited(board.pattern.clone()), warnings))
}

pub(super) fn find_rule(
    name: &str,
    board: &Board,
    options: &LoadOptions,
) -> Result<Rule, RuleError> {
    let (rule, mut options) = (board.pattern.rule(), options.clone());
    let is_its_own = crate::rule::without_grid(name) == rule.unbounded().to_string();
    match rule.file().filter(|_| is_its_own).map(|file| &file.origin) {
        Some(Origin::File(path)) => {
            options.rule_folders.splice(..0, path.parent().map(PathBuf::from));
        }
        Some(Origin::Embedded | Origin::Bundled(_)) => options.rule_files = rule_files_of(board),
        Some(Origin::BuiltIn | Origin::Copy(_)) | None => {}
    }
    options.search(board.file().as_deref(), board.pattern.universe()).find(name)
}

/// Whether Reset has a file to look at again.
pub(super) fn has_rule_on_disk(board: &Board) -> bool {
    let origin = board.pattern.rule().file().map(|file| &file.origin);
    matches!(origin, Some(Origin::File(_) | Origin::Copy(_)))
}

/// The board's rule as its file now is, if that has changed. One that came with the board's
/// pattern is read from that.
pub(super) fn changed_rule(
    board: &Board,
    options: &LoadOptions,
) -> Result<Option<Rule>, TaskError> {
    let (old, universe) = (board.pattern.rule(), board.pattern.universe());
    let own_file = board.file().filter(|path| files::is_file(path));
    let new = match (old.file().map(|file| &file.origin), own_file) {
        (Some(Origin::Embedded), Some(path)) => {
            let held = Document::load(universe, path, options)?.pattern.rule().unbounded();
            Some(held.on_grid_of(old)).filter(|new| new.to_string() == old.to_string())
        }
        _ => Some(find_rule(&old.to_string(), board, options)?),
    };
    // The board's own rule is at least as good as a copy.
    Ok(new.filter(|new| !new.is_written_as(old) && new.caveat().is_none()))
}

impl Workspace {
    /// Says why a source was not opened or pasted, or asks what is needed for it.
    pub(super) fn fail_to_open(&mut self, source: &Source, is_paste: bool, error: TaskError) {
        let entries = source.path().into_iter().flat_map(|zip| {
            error.entries.iter().map(|name| (name.clone(), Source::Entry(zip.into(), name.clone())))
        });
        let under =
            |rule: &String| Source::Under { rule: rule.clone(), source: source.clone().into() };
        let unscripted = Source::Unscripted(source.clone().into());
        let unscripted = error.is_in_script.then(|| ("Without its script".into(), unscripted));
        let rules = error.rules.iter().map(|rule| (rule.clone(), under(rule)));
        let choices = Vec::from_iter(entries.chain(rules).chain(unscripted));
        if choices.is_empty() {
            let missing = error.missing_rule.filter(|_| !is_paste);
            self.events
                .extend(missing.map(|rule| Event::RuleMissing { rule, source: source.clone() }));
            return self.fail(error.message);
        }
        let name = source.path().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let question = match error.entries.len() {
            _ if error.is_in_script => error.message,
            _ if let Some(name) = error.ambiguous_name => {
                format!("{name} is the first of these rules here, and the second in LifeViewer.")
            }
            0 => "The pattern has no rule, and the text names several.".into(),
            count => format!("{name} holds {count} patterns."),
        };
        self.tell(Event::Ambiguous { question, choices, is_paste });
        self.reply_in_hand(Outcome::Failed);
    }

    /// Gives the board a rule that was opened or pasted.
    pub(super) fn install_rule(&mut self, rule: &Rule) {
        let rule = rule.on_grid_of(self.board().pattern.rule());
        self.tell(Event::Told(format!("The board's rule is now {rule}")));
        self.queue.continue_with(super::Edit::SetRule(rule).into());
    }
}
