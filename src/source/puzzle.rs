//! The ways in which the text of a puzzle travels: as a file, pasted, or packed in a link. The game
//! reads the text itself.

#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window plays puzzles"))]

use std::io::{self, Read};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use encoding_rs_io::DecodeReaderBytes;
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};

use super::{Source, link};
use crate::{format::LoadError, platform::files::File};

pub(crate) const SUFFIX: &str = "puzzle";
/// The largest of the campaign has under 4,000.
pub(crate) const MAX_BYTES: usize = 256 << 10;

/// Reads a byte more than the limit, so that the game can refuse it.
fn read(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(input).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Whether a line is the first of a puzzle, which gives the version of its format.
pub(crate) fn is_first_line(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim().trim_start_matches("[code]") == "puzzle")
}

impl Source {
    pub fn is_puzzle_file(&self) -> bool {
        matches!(self, Self::File(path) if path.extension().is_some_and(|end| end.eq_ignore_ascii_case(SUFFIX)))
    }

    /// The text of a puzzle, if that is what this is.
    pub fn puzzle(&self) -> Result<Option<String>, LoadError> {
        match self {
            Self::File(path) if self.is_puzzle_file() => {
                let text = File::open(path).and_then(read);
                text.map(Some).map_err(|error| LoadError::new(&path.display().to_string(), error))
            }
            Self::Text { text, .. } if text.lines().take(20).any(is_first_line) => {
                Ok(Some(text.to_string()))
            }
            _ => Ok(None),
        }
    }
}

/// What follows the `#` of a link.
pub(crate) fn fragment(text: &str) -> Result<String, &'static str> {
    let mut bytes = Vec::new();
    let packed = ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut bytes);
    let fragment = packed.ok().map(|_| format!("puzzle={}", BASE64_URL_SAFE_NO_PAD.encode(bytes)));
    let fragment = fragment.filter(|fragment| fragment.len() <= link::MAX_BYTES);
    fragment.ok_or("This puzzle is too large for a link: save it as a file")
}

pub(super) fn unpack(packed: &str) -> Result<String, &'static str> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).ok();
    let text = bytes.and_then(|bytes| read(ZlibDecoder::new(&bytes[..])).ok());
    text.ok_or("The puzzle in this link is damaged. Perhaps the link was cut short")
}
