//! Hand-made work is backed up in the background, and offered again after a quit or a crash.

mod backups;
mod offers;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::window::shell::{Activity, Phase, ReportActivity, Shell, Slot};

pub(crate) use backups::Recovery;

pub(super) fn plugin(folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Recovery::new(folder.as_deref()));
        app.report_activity(|recovery: &Recovery| Activity::SLOW_POLL.when(recovery.is_busy()));
        app.add_in(Phase::Persist, backups::keep).add_panel(Slot::AboveNotices, offers::show);
    }
}
