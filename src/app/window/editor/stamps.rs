//! The user's own stamps, which are Macrocell files.

use std::path::PathBuf;

use bevy::prelude::*;
use web_time::SystemTime;

use crate::{
    app::window::shell::{DEFAULT_STAMPS, Notices, Settings},
    platform::files,
    source::Source,
    workspace::{EditorRequest, Event},
};

#[derive(Resource)]
pub(super) struct StampFolder(pub Option<PathBuf>);

impl StampFolder {
    /// The request to put the floating piece, or else the selection, in a slot.
    pub fn keep_in(&self, slot: usize, notices: &mut Notices) -> Option<EditorRequest> {
        if self.0.is_none() {
            notices.complain("there is no home folder to keep stamps in");
        }
        // A new name each time, since another window may still have the old stamp.
        let name =
            format!("{}.mc", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros());
        Some(EditorRequest::KeepAsStamp(slot, self.0.as_ref()?.join(name)))
    }
}

pub(super) fn fill_slots(
    mut events: MessageReader<Event>,
    folder: Res<StampFolder>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    for event in events.read() {
        let Event::StampKept { slot, path } = event else { continue };
        let replaced = settings.stamp(*slot);
        settings.set_stamp(*slot, &Source::File(path.clone()));
        notices.tell(format!("Kept as stamp {}", slot + 1));
        let is_in_use = (0..DEFAULT_STAMPS.len()).any(|slot| settings.stamp(slot) == replaced);
        if let Some(old) =
            replaced.path().filter(|old| old.parent() == folder.0.as_deref() && !is_in_use)
        {
            // One that cannot be removed only takes a little room.
            let _ = files::remove_file(old);
        }
    }
}
