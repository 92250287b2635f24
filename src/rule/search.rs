//! Finds a rule by its name: in a pattern, in folders, or among the built-in ones.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::{
    Origin, Rule, RuleError, RuleFile,
    aliases::name_key,
    error::{file_stem, quoted},
    parse,
};
use crate::platform::files::{self, File};

const BUILT_IN: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../assets/rules/Langtons-Ant.rule")),
];

/// Where to look, in order.
pub(crate) struct RuleSearch {
    /// The files that came with the pattern, each with its name.
    pub enclosed: Vec<(String, RuleFile)>,
    /// The user's. A file in one of these beats a well-known name such as `Maze`.
    folders: Vec<PathBuf>,
    /// The folders of an installed Golly, whose files for well-known names are only slower.
    installed: Vec<PathBuf>,
    /// The window's copies, which may be out of date, and so are the last resort.
    copies: Option<PathBuf>,
    /// The copies come before the folders, as they did in the first release.
    pub prefers_copies: bool,
    /// For compiling.
    max_bytes: usize,
}

pub(crate) fn gollys_user_folders() -> impl Iterator<Item = PathBuf> {
    let folders = BaseDirs::new().map(|base| {
        let own = if cfg!(target_os = "linux") { "golly/Rules" } else { "Golly/Rules" };
        [base.data_dir().join(own), base.home_dir().join(".golly/Rules")]
    });
    folders.into_iter().flatten()
}

impl RuleSearch {
    /// Notations, well-known names and built-in tables only.
    pub(super) const BUILT_IN: Self = Self {
        enclosed: Vec::new(),
        folders: Vec::new(),
        installed: Vec::new(),
        copies: None,
        prefers_copies: false,
        max_bytes: usize::MAX,
    };

    /// `pattern` is the file that names the rule.
    pub fn new(given: &[PathBuf], pattern: Option<&Path>, memory_budget: usize) -> Self {
        let pattern = pattern.and_then(|path| files::absolute(path).ok());
        let mut enclosing = pattern.iter().flat_map(|path| path.ancestors().skip(1));
        let mut folders = given.to_vec();
        folders.extend(enclosing.clone().next().map(PathBuf::from));
        folders.extend(gollys_user_folders());
        let collection = enclosing.find(|folder| folder.ends_with("Patterns"));
        let of_collection = collection.map(|folder| folder.with_file_name("Rules"));
        let of_system = ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules"];
        let mut installed =
            Vec::from_iter(of_system.map(PathBuf::from).into_iter().filter(|_| cfg!(unix)));
        // Golly's own collection lies beside its `Scripts`. Any other is the user's.
        match of_collection {
            Some(rules) if files::is_folder(&rules.with_file_name("Scripts")) => {
                installed.insert(0, rules)
            }
            Some(rules) => folders.insert(given.len() + 1, rules),
            None => {}
        }
        let copies = files::own_folders().map(|own| own.data.join("rules"));
        Self {
            enclosed: Vec::new(),
            folders,
            installed,
            copies,
            prefers_copies: false,
            max_bytes: memory_budget / 2,
        }
    }

    /// With another folder for the window's copies, if one is given.
    pub fn with_copies_in(self, folder: Option<&Path>) -> Self {
        Self { copies: folder.map(PathBuf::from).or(self.copies), ..self }
    }

    pub fn find(&self, text: &str) -> Result<Rule, RuleError> {
        parse::with_grid_of(text, self.find_unbounded(parse::without_grid(text))?)
    }

    /// The window's copy of a rule's file.
    fn copy_of(&self, name: &str) -> Result<Option<RuleFile>, RuleError> {
        let path = self.copies.as_ref().map(|folder| folder.join(file_stem(name) + ".rule"));
        let path = path.filter(|path| files::is_file(path));
        path.map(|path| read(name, &path, "", Origin::Copy(path.clone()))).transpose()
    }

    fn find_unbounded(&self, name: &str) -> Result<Rule, RuleError> {
        let known = parse::notation(name);
        if !parse::could_be_name(name) || (known.is_ok() && !parse::is_alias(name)) {
            return known;
        }
        let built_in = BUILT_IN.iter().find(|(known, _)| name_key(known) == name_key(name));
        let built_in = built_in.map(|&(name, text)| {
            (name, RuleFile { text: text.into(), origin: Origin::BuiltIn, lines_above: 0 })
        });
        let is_well_known = known.is_ok() && !parse::is_viewer_alias(name);
        let installed = if is_well_known { &[][..] } else { &self.installed };
        let (mut defining, mut legends) = (None, Vec::new());
        for file in self.files_of(name, installed) {
            match file? {
                file if file.has_definition() => {
                    defining = Some(file);
                    break;
                }
                file => legends.push(file),
            }
        }
        let (name, mut file) = match (defining, &built_in, &known) {
            (Some(file), ..) => (name, file),
            (None, Some((name, file)), _) => (*name, file.clone()),
            (None, None, Ok(_)) if is_well_known => return known,
            (None, None, Ok(_)) => match self.copy_of(name)? {
                Some(file) => (name, file),
                None => return known,
            },
            (None, None, Err(refusal)) => {
                match self.copy_of(name)?.or_else(|| legends.first().cloned()) {
                    Some(file) => (name, file),
                    None if parse::is_name(name) && !self.folders.is_empty() => {
                        let folders = [&self.folders[..], &self.installed].concat();
                        return Err(RuleError::NotFound { rule: quoted(name), folders });
                    }
                    None => return Err(refusal.clone()),
                }
            }
        };
        legends.iter().rev().for_each(|legend| file.override_legend(legend));
        file.borrow_legend(|| {
            self.files_of(&RuleFile::shared_by(name)?, &self.installed).next()?.ok()
        });
        let rule = match built_in.filter(|_| file.origin != Origin::BuiltIn) {
            Some((name, built_in)) => self.compile_in_place_of(name, file, built_in)?,
            None => Rule::from_file(name, file, self.max_bytes)?,
        };
        // A table for Conway's rule, say, is better known by its notation.
        Ok(known.ok().filter(|known| is_well_known && *known == rule).unwrap_or(rule))
    }

    /// Golly's WireWorld has no names for its states in some releases, and in others has those of
    /// the head and the tail exchanged.
    fn compile_in_place_of(
        &self,
        name: &str,
        mut file: RuleFile,
        built_in: RuleFile,
    ) -> Result<Rule, RuleError> {
        let standard = Rule::from_file(name, built_in.clone(), self.max_bytes)?;
        let rule = Rule::from_file(name, file.clone(), self.max_bytes)?;
        if rule != standard {
            return Ok(rule);
        }
        let states = || (0..rule.states()).map(|state| state as u8);
        let is_named_as = |state, other| {
            let names = rule.state_name(state).zip(standard.state_name(other));
            names.is_some_and(|(given, standard)| given.ends_with(standard))
        };
        let is_misnamed =
            |state| !is_named_as(state, state) && states().any(|other| is_named_as(state, other));
        if states().any(is_misnamed) {
            file.take_section("@NAMES", &built_in);
        }
        file.borrow_legend(|| Some(built_in));
        Rule::from_file(name, file, self.max_bytes)
    }

    /// Each is read only when it is asked for.
    fn files_of<'a>(
        &'a self,
        name: &'a str,
        installed: &'a [PathBuf],
    ) -> impl Iterator<Item = Result<RuleFile, RuleError>> + 'a {
        let enclosed =
            self.enclosed.iter().filter(|(known, _)| file_stem(known) == file_stem(name));
        let places = self.folders.iter().chain(installed).flat_map(|folder| {
            RuleFile::SUFFIXES.map(|(suffix, heading)| {
                (folder.join(format!("{}.{suffix}", file_stem(name))), heading)
            })
        });
        let found = places.filter(|(path, _)| files::is_file(path));
        let found =
            found.map(|(path, heading)| read(name, &path, heading, Origin::File(path.clone())));
        let copy = self.prefers_copies.then(|| self.copy_of(name).transpose()).flatten();
        enclosed.map(|(_, file)| Ok(file.clone())).chain(copy).chain(found)
    }
}

fn read(name: &str, path: &Path, heading: &str, origin: Origin) -> Result<RuleFile, RuleError> {
    File::open(path).and_then(|file| RuleFile::read(file, heading, origin)).map_err(|error| {
        RuleError::File { rule: quoted(name), cause: format!("{}: {error}", path.display()) }
    })
}
