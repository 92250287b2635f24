//! The file that a board came from or was last saved to, and what a save would do to it.

use std::path::PathBuf;

use num_bigint::BigUint;

use super::Edition;
use crate::{
    count::readable,
    platform::{Stamp, files},
};

#[derive(Clone, Default, PartialEq, Debug)]
pub(super) struct Stored {
    pub path: Option<PathBuf>,
    /// The file's time and size when it was read or written.
    pub stamp: Option<Stamp>,
    pub edition: Edition,
    pub generation: BigUint,
    /// What the file holds and the board does not, in words.
    pub left_out: Vec<String>,
}

impl Stored {
    /// What would be lost if the file were replaced by a board of this generation.
    pub fn losses(&self, generation: &BigUint) -> Vec<String> {
        // A download replaces nothing, and nor does a file that is gone.
        let stamp = self.path.as_deref().and_then(files::stamp);
        let Some(stamp) = stamp.filter(|_| files::SAVES_ARE_CERTAIN) else { return Vec::new() };
        if Some(stamp) != self.stamp {
            return vec!["changes that were made to it since it was opened or saved here".into()];
        }
        let other_generation = (*generation != self.generation).then(|| {
            let [held, shown] = [&self.generation, generation].map(readable);
            format!("generation {held}, since the board is now at {shown}")
        });
        self.left_out.iter().cloned().chain(other_generation).collect()
    }
}
