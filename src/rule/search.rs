//! Finds a rule by its name: in a pattern, in folders, or among the built-in tables.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::{
    Origin, Rule, RuleError, RuleFile,
    error::{file_stem, quoted},
    parse,
};
use crate::platform::files::{self, File};

const BUILT_IN: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../assets/rules/Langtons-Ant.rule")),
];

/// Where to look, in order.
pub(crate) struct Search {
    /// The files that came with the pattern, each with its name.
    pub enclosed: Vec<(String, RuleFile)>,
    folders: Vec<PathBuf>,
    /// For compiling.
    max_bytes: usize,
}

/// Where the window keeps a copy of each rule file that it has used.
fn own_folder() -> Option<PathBuf> {
    Some(files::own_folders()?.data.join("rules"))
}

fn gollys_folders() -> Vec<PathBuf> {
    let of_user = BaseDirs::new().map(|base| {
        let own = if cfg!(target_os = "linux") { "golly/Rules" } else { "Golly/Rules" };
        [base.data_dir().join(own), base.home_dir().join(".golly/Rules")]
    });
    let installed = ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules"].map(PathBuf::from);
    of_user.into_iter().flatten().chain(installed.into_iter().filter(|_| cfg!(unix))).collect()
}

impl Search {
    /// Notations and built-in tables only.
    pub(super) const BUILT_IN: Self =
        Self { enclosed: Vec::new(), folders: Vec::new(), max_bytes: usize::MAX };

    /// `pattern` is the file that names the rule.
    pub fn new(given: &[PathBuf], pattern: Option<&Path>, memory_budget: usize) -> Self {
        let pattern = pattern.and_then(|path| files::absolute(path).ok());
        let mut enclosing = pattern.iter().flat_map(|path| path.ancestors().skip(1));
        let mut folders = given.to_vec();
        folders.extend(enclosing.clone().next().map(PathBuf::from));
        let collection = enclosing.find(|folder| folder.ends_with("Patterns"));
        folders.extend(collection.map(|folder| folder.with_file_name("Rules")));
        folders.extend(own_folder().into_iter().chain(gollys_folders()));
        Self { enclosed: Vec::new(), folders, max_bytes: memory_budget / 2 }
    }

    pub fn find(&self, text: &str) -> Result<Rule, RuleError> {
        parse::with_grid_of(text, self.find_unbounded(parse::without_grid(text))?)
    }

    fn find_unbounded(&self, name: &str) -> Result<Rule, RuleError> {
        let refusal = match parse::notation(name) {
            Ok(rule) => return Ok(rule),
            Err(refusal) => refusal,
        };
        if !parse::could_be_name(name) {
            return Err(refusal);
        }
        let unreadable = |cause| RuleError::File { rule: quoted(name), cause };
        let built_in =
            BUILT_IN.iter().find(|(known, _)| parse::essence(known) == parse::essence(name));
        let built_in = built_in.map(|&(name, text)| {
            (name, RuleFile { text: text.into(), origin: Origin::BuiltIn, lines_above: 0 })
        });
        if let Some(mut file) = self.file_of(name).map_err(unreadable)? {
            file.borrow_legend(|| self.file_of(&RuleFile::shared_by(name)?).ok()?);
            // Golly's copy may not name its states.
            file.borrow_legend(|| built_in.map(|(_, file)| file));
            return Rule::from_file(name, file, self.max_bytes);
        }
        match built_in {
            Some((name, file)) => Rule::from_file(name, file, self.max_bytes),
            None if parse::is_name(name) && !self.folders.is_empty() => {
                Err(RuleError::NotFound { rule: quoted(name), folders: self.folders.clone() })
            }
            None => Err(refusal),
        }
    }

    fn file_of(&self, name: &str) -> Result<Option<RuleFile>, String> {
        if let Some((_, file)) =
            self.enclosed.iter().find(|(known, _)| file_stem(known) == file_stem(name))
        {
            return Ok(Some(file.clone()));
        }
        let mut places = self.folders.iter().flat_map(|folder| {
            RuleFile::SUFFIXES.map(|(suffix, heading)| {
                (folder.join(format!("{}.{suffix}", file_stem(name))), heading)
            })
        });
        let found = places.find(|(path, _)| files::is_file(path));
        let Some((path, heading)) = found else { return Ok(None) };
        let read = |file| RuleFile::read(file, heading, Origin::File(path.clone()));
        File::open(&path)
            .and_then(read)
            .map(Some)
            .map_err(|error| format!("{}: {error}", path.display()))
    }
}
