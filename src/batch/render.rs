//! `hashlife render`: a PNG, or an animated GIF.

use std::path::Path;

use super::{Failure, progress::with_progress};
use crate::{
    engine::Control,
    picture::{Export, ExportError},
};

pub(crate) fn execute(export: &Export, path: &Path, control: &Control) -> Result<(), Failure> {
    let saved =
        with_progress(&export.pattern, &export.span(), control, |_| export.save(path, control));
    saved.map_err(|error| match error {
        ExportError::Engine(error) => error.into(),
        ExportError::TooLarge { .. } => {
            Failure::new(format!("{error}; --size and --memory set them"))
        }
        ExportError::Io(error) => Failure::writing(path, error),
    })
}
