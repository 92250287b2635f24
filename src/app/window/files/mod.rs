//! Opening, saving and exporting.

mod recovery;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;
pub(super) use recovery::Recovery;

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    notices::Notices,
    rules::is_rule_file,
    settings::Settings,
};
use crate::{
    app::{
        simulation::{Board, Request, SimulationEvent},
        task::{Task, TaskError},
    },
    count::{readable, share},
    picture::Export,
    source::Source,
};

pub(super) fn plugin(recovery_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.init_resource::<Files>().insert_resource(Recovery::new(recovery_folder.as_deref()));
        app.report_activity(|files: &Files| Activity::Working.when(files.is_busy()));
        app.report_activity(|recovery: &Recovery| Activity::SLOW_POLL.when(recovery.is_busy()));
        app.add_systems(Update, (open, finish_writing).chain().in_set(Phase::Files));
        app.add_systems(Update, recovery::keep.in_set(Phase::Draw));
    }
}

#[derive(Resource, Default)]
pub(super) struct Files {
    saves: Vec<Save>,
    pub export: Option<Exporting>,
}

struct Save {
    path: PathBuf,
    board: Board,
    /// It gives warnings of what the format lost.
    task: Option<Task<Vec<String>>>,
}

pub(super) struct Exporting {
    path: PathBuf,
    export: Export,
    task: Option<Task<()>>,
}

impl Exporting {
    pub fn progress(&self) -> f64 {
        let reached = self.task.as_ref().and_then(|task| task.control.generation());
        reached.map_or(0.0, |reached| {
            share(&(reached - self.export.pattern.generation()), &self.export.span())
        })
    }
}

impl Files {
    pub fn is_busy(&self) -> bool {
        !self.saves.is_empty() || self.export.is_some()
    }

    pub fn save(&mut self, board: &Board, path: PathBuf) {
        let (document, target) = (board.document(), path.clone());
        // Of two saves to one file, the later must be the one that stays.
        let earlier =
            self.saves.iter_mut().rfind(|save| save.path == path).and_then(|save| save.task.take());
        self.saves.retain(|save| save.task.is_some());
        let task = Task::spawn(move |_| {
            earlier.map(|earlier| earlier.wait(Duration::MAX));
            document.save(&target).map_err(|error| cannot_write(&target, &error))
        });
        self.saves.push(Save { path, board: board.clone(), task: Some(task) });
    }

    pub fn start_export(&mut self, export: Export, path: PathBuf) {
        let (job, target) = (export.clone(), path.clone());
        let task = Task::spawn(move |control| {
            job.save(&target, control).map_err(|error| cannot_write(&target, &error))
        });
        self.export = Some(Exporting { path, export, task: Some(task) });
    }
}

fn cannot_write(path: &Path, error: &dyn std::error::Error) -> TaskError {
    TaskError::new(format!("cannot write {}: {error}", path.display()))
}

fn open(
    mut actions: MessageReader<UserAction>,
    mut events: MessageReader<SimulationEvent>,
    recovery: Res<Recovery>,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
) {
    for action in actions.read() {
        let source = match action {
            UserAction::Open(path) if !is_rule_file(path) => Source::File(path.clone()),
            UserAction::Load(source) => source.clone(),
            _ => continue,
        };
        requests.write(Request::Load(source));
    }
    for event in events.read() {
        if let SimulationEvent::Loaded { source, .. } = event
            && let Some(path) = source.path()
            && !recovery.holds(path)
        {
            settings.note_recent(path);
        }
    }
}

fn finish_writing(
    mut files: ResMut<Files>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let Files { saves, export } = &mut *files;
    for Save { path, board, task } in &mut *saves {
        match Task::finish(task) {
            Some(Ok(warnings)) => {
                let when = (board.generation() != board.origin.generation())
                    .then(|| format!(", at generation {}", readable(board.generation())));
                notices.tell(format!("Saved {}{}", path.display(), when.unwrap_or_default()));
                settings.note_recent(path);
                board.set_file(Some(path));
                if warnings.is_empty() {
                    board.note_saved();
                }
                warnings.into_iter().for_each(|warning| notices.complain(warning));
            }
            Some(Err(error)) => notices.complain(error.message),
            None => {}
        }
    }
    saves.retain(|save| save.task.is_some());
    if let Some(Exporting { path, task, .. }) = export {
        match Task::finish(task) {
            Some(Ok(())) => notices.tell(format!("Exported {}", path.display())),
            Some(Err(error)) => notices.complain(error.message),
            None => {}
        }
    }
    export.take_if(|export| export.task.is_none());
}

impl Drop for Files {
    fn drop(&mut self) {
        for task in self.saves.iter().filter_map(|save| save.task.as_ref()) {
            task.wait(recovery::EXIT_TIMEOUT);
        }
    }
}
