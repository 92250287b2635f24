//! Identify and Census, for the board or the selection.

use std::sync::Arc;

use bevy::prelude::*;
use num_bigint::BigUint;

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
        simulation::{Board, Simulation},
        task::{Task, TaskError},
    },
    engine::{Pattern, Rect},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>();
    app.report_activity(|insight: &Insight| Activity::Working.when(insight.is_busy()));
    app.add_systems(Update, inquire.in_set(Phase::Inspect));
}

pub(super) enum Finding {
    Identity(Box<Identity>),
    Census(Census),
}

pub(super) struct Inquiry {
    pub command: Command,
    pub selection: Option<Rect>,
    origin: Arc<Pattern>,
    generation: BigUint,
    /// With neither, it waits for the board and the selection to hold still.
    pub task: Option<Task<Finding>>,
    pub finding: Option<Result<Finding, TaskError>>,
}

impl Inquiry {
    fn new(command: Command, board: &Board, selection: Option<Rect>) -> Self {
        let (origin, generation) = (Arc::clone(&board.origin), board.generation().clone());
        Self { command, selection, origin, generation, task: None, finding: None }
    }

    /// What was found of a whole board still holds as it runs on.
    fn holds_for(&self, board: &Board, selection: &Option<Rect>) -> bool {
        Arc::ptr_eq(&self.origin, &board.origin)
            && self.selection == *selection
            && (self.generation == *board.generation()
                || (selection.is_none() && self.generation < *board.generation()))
    }

    fn start(&mut self, board: &Board) {
        let (command, board, selection) =
            (self.command, board.pattern.clone(), self.selection.clone());
        self.task = Some(Task::spawn(move |control| {
            let pattern = selection.map_or(Ok(board.clone()), |rect| board.crop(&rect))?;
            let limit = DEFAULT_MAX_GENERATIONS.into();
            Ok(match command {
                Command::Census => Finding::Census(census(&pattern, &limit, control)?),
                _ => Finding::Identity(identify(&pattern, &limit, control)?.into()),
            })
        }));
    }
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
    let (board, selection) = (simulation.board(), &editor.selection);
    let asked = actions.read().filter_map(UserAction::command);
    let asked =
        asked.filter(|command| matches!(command, Command::Identify | Command::Census)).last();
    let stale = insight.0.as_ref().filter(|inquiry| !inquiry.holds_for(board, selection));
    if let Some(command) = asked.or(stale.map(|inquiry| inquiry.command)) {
        insight.0 = Some(Inquiry::new(command, board, selection.clone()));
    }
    let Some(inquiry) = insight.0.as_mut().filter(|inquiry| inquiry.finding.is_none()) else {
        return;
    };
    let is_still = !simulation.clock().is_running && !editor.is_selecting();
    if inquiry.task.is_none() && (is_still || asked.is_some()) {
        *inquiry = Inquiry::new(inquiry.command, board, selection.clone());
        inquiry.start(board);
    }
    inquiry.finding = Task::finish(&mut inquiry.task);
}
