//! Identify and Census, for the board or the selection.

use bevy::prelude::*;

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    command::Command,
    editor::Editor,
    escape::Dismiss,
};
use crate::{
    analysis::{Census, DEFAULT_MAX_GENERATIONS, Identity, census, identify},
    app::{
        simulation::Simulation,
        task::{Task, TaskError},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>();
    app.report_activity(|insight: &Insight| Activity::Working.when(insight.is_busy()));
    app.add_systems(Update, inquire.in_set(Phase::Inspect));
}

pub(super) enum Finding {
    Identity(Identity),
    Census(Census),
}

pub(super) struct Inquiry {
    pub command: Command,
    pub is_of_selection: bool,
    pub task: Option<Task<Finding>>,
    pub finding: Option<Result<Finding, TaskError>>,
}

/// Dropping the inquiry cancels it.
#[derive(Resource, Default)]
pub(super) struct Insight(pub Option<Inquiry>);

impl Insight {
    pub fn is_busy(&self) -> bool {
        self.0.as_ref().is_some_and(|inquiry| inquiry.task.is_some())
    }
}

fn inquire(
    mut actions: MessageReader<UserAction>,
    mut dismissals: MessageReader<Dismiss>,
    simulation: Res<Simulation>,
    editor: Res<Editor>,
    mut insight: ResMut<Insight>,
) {
    if dismissals.read().filter(|&&dismissal| dismissal == Dismiss::Insight).count() > 0 {
        insight.0 = None;
    }
    for command in actions.read().filter_map(UserAction::command) {
        if matches!(command, Command::Identify | Command::Census) {
            let (board, selection) = (simulation.board().pattern.clone(), editor.selection.clone());
            let is_of_selection = selection.is_some();
            let task = Task::spawn(move |control| {
                let pattern = selection.map_or(Ok(board.clone()), |rect| board.crop(&rect))?;
                let limit = DEFAULT_MAX_GENERATIONS.into();
                Ok(match command {
                    Command::Census => Finding::Census(census(&pattern, &limit, control)?),
                    _ => Finding::Identity(identify(&pattern, &limit, control)?),
                })
            });
            insight.0 = Some(Inquiry { command, is_of_selection, task: Some(task), finding: None });
        }
    }
    if let Some(inquiry) = insight.0.as_mut().filter(|inquiry| inquiry.task.is_some()) {
        inquiry.finding = Task::finish(&mut inquiry.task);
    }
}
