//! A script's text, and where it came from.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Scripts that hold their patterns reach a few megabytes.
const MAX_BYTES: u64 = 256 << 20;

/// The scripts that come with the program. The first line of each says what it does.
pub(crate) const EXAMPLES: [(&str, &str); 4] = [
    ("glider-collisions", include_str!("../../assets/scripts/glider-collisions.lua")),
    ("mark-in-history", include_str!("../../assets/scripts/mark-in-history.lua")),
    ("rewind-gliders", include_str!("../../assets/scripts/rewind-gliders.lua")),
    ("tile-selection", include_str!("../../assets/scripts/tile-selection.lua")),
];

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Program {
    /// What messages call it.
    pub name: String,
    pub(super) text: Vec<u8>,
    /// What its paths are relative to.
    pub(super) folder: PathBuf,
    pub arguments: Vec<String>,
}

impl Program {
    pub fn of_text(name: &str, text: &str) -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        Self { name: name.into(), text: text.into(), folder, arguments: Vec::new() }
    }

    pub fn example(name: &str) -> Option<Self> {
        let found = EXAMPLES.iter().find(|(known, _)| *known == name.trim_end_matches(".lua"));
        found.map(|(name, text)| Self::of_text(&format!("{name}.lua"), text))
    }

    /// The error names the file.
    pub fn load(path: &Path) -> Result<Self, String> {
        let read = || {
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("py")) {
                return Err(io::Error::other("this is Python, and only Lua scripts are run"));
            }
            let mut decoder = DecodeReaderBytesBuilder::new();
            let decoder = decoder.utf8_passthru(true).strip_bom(true).build(File::open(path)?);
            let mut text = Vec::new();
            if decoder.take(MAX_BYTES + 1).read_to_end(&mut text)? as u64 > MAX_BYTES {
                return Err(io::Error::other("it passes the limit of 256 MiB on a script"));
            }
            let folder = std::path::absolute(path)?.parent().map(PathBuf::from).unwrap_or_default();
            Ok(Self { name: path.display().to_string(), text, folder, arguments: Vec::new() })
        };
        read().map_err(|error| format!("{}: {error}", path.display()))
    }
}
