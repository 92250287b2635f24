//! The folders that `getdir` names, and where Golly is.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use directories::{BaseDirs, UserDirs};
use tempfile::TempDir;

use super::fault::{Fault, Result, refuse};
use crate::rule::gollys_user_folders;

#[derive(Clone)]
pub(super) struct Folders {
    pub chosen_golly: Option<PathBuf>,
    /// That of the script now running.
    pub golly: Option<PathBuf>,
    data: Option<PathBuf>,
    /// Made when it is first asked for, and deleted when the program ends.
    temporary: Arc<OnceLock<TempDir>>,
    rules: Option<PathBuf>,
    files: Option<PathBuf>,
    download: Option<PathBuf>,
}

/// The folder that holds Golly's `Scripts`: the user's choice, one that holds the script, or one in
/// a usual place.
pub(crate) fn find_golly(chosen: Option<&Path>, script: Option<&Path>) -> Option<PathBuf> {
    let given = chosen.map(PathBuf::from).or_else(|| env::var_os("HASHLIFE_GOLLY").map(Into::into));
    let is_golly = |folder: &PathBuf| folder.join("Scripts/Lua").is_dir();
    if given.is_some() {
        return given.filter(is_golly);
    }
    let around = script.into_iter().flat_map(Path::ancestors).map(PathBuf::from);
    let of_system = ["/usr/share/golly", "/usr/local/share/golly"].map(PathBuf::from);
    let parents = [
        Some("/Applications".into()),
        env::var_os("ProgramFiles").map(PathBuf::from),
        BaseDirs::new().map(|base| base.home_dir().into()),
    ];
    let unpacked = parents.into_iter().flatten().flat_map(fs::read_dir).flatten().flatten();
    let unpacked = unpacked
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
    around.chain(of_system).chain(unpacked.map(|entry| entry.path())).find(is_golly)
}

impl Folders {
    pub fn new(data: Option<PathBuf>) -> Self {
        let (chosen_golly, golly, temporary, rules, files, download) = Default::default();
        Self { chosen_golly, golly, data, temporary, rules, files, download }
    }

    /// Those in which a script may have written a rule.
    pub fn of_rules(&self) -> impl Iterator<Item = PathBuf> {
        self.rules.clone().into_iter().chain(self.temporary.get().map(|temp| temp.path().into()))
    }

    fn temporary(&self) -> io::Result<PathBuf> {
        let folder = match self.temporary.get() {
            Some(folder) => folder,
            None => {
                let new = TempDir::with_prefix("hashlife-")?;
                self.temporary.get_or_init(|| new)
            }
        };
        Ok(folder.path().into())
    }

    /// It is made if it is missing, since scripts write there.
    pub fn get(&self, name: &str) -> Result<PathBuf> {
        let data = || self.data.as_ref().map(|data| data.join("script-data"));
        let wanted = match name {
            "app" => self.golly.clone().or_else(data),
            "data" => data(),
            "temp" => None,
            // Golly's own, which every command searches.
            "rules" => self.rules.clone().or_else(|| {
                gollys_user_folders().find(|it| it.is_dir()).or(gollys_user_folders().next())
            }),
            "files" => self.files.clone().or_else(|| self.golly.clone()).or_else(data),
            "download" => {
                let usual = || UserDirs::new()?.download_dir().map(PathBuf::from);
                self.download.clone().or_else(usual).or_else(data)
            }
            _ => return refuse(format!("there is no folder called {name:?}")),
        };
        match wanted.filter(|folder| fs::create_dir_all(folder).is_ok()) {
            Some(folder) => Ok(folder),
            None => self
                .temporary()
                .map_err(|error| Fault::new(format!("cannot make a folder: {error}"))),
        }
    }

    pub fn set(&mut self, name: &str, folder: PathBuf) -> Result<()> {
        let slot = match name {
            "rules" => &mut self.rules,
            "files" => &mut self.files,
            "download" => &mut self.download,
            _ => return refuse(r#"only the folders "rules", "files" and "download" can be set"#),
        };
        if !folder.is_dir() {
            return refuse(format!("there is no folder {}", folder.display()));
        }
        *slot = Some(folder);
        Ok(())
    }
}
