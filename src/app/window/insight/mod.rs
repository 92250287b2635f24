//! Identify and Census, for the board or the selection, and the name of the object under the pointer.

mod anatomy;
mod hover;
mod report;

use std::sync::Arc;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
#[cfg(test)]
pub(crate) use hover::Hover;
use num_bigint::BigUint;

use crate::{
    analysis::{Census, DEFAULT_MAX_GENERATIONS, Identity, census, identify},
    app::{
        simulation::Simulation,
        window::shell::{
            Activity, Command, Escape, Menu, Phase, Reach, ReportActivity, Shell, Slot, commands,
        },
    },
    engine::{Pattern, Rect},
    workspace::{Board, Task, TaskError},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>().add_commands(COMMANDS).add_plugins(hover::plugin);
    app.report_activity(|insight: &Insight| Activity::Working.when(insight.is_busy()));
    app.add_in(Phase::Inspect, inquire).add_panel(Slot::Window, report::show);
    app.on_escape(Escape::Report, |world| world.resource_mut::<Insight>().inquiry.take().is_some());
}

commands! {
    IDENTIFY = Command::new(Menu::View, 20, "Identify", "I", |world| world.resource_mut::<Insight>().asked = Some(&IDENTIFY))
        .tooltip("Find out what the board, or the selection, does")
        .icon(icon::MAGNIFYING_GLASS)
        .reach(Reach::AnyBoard);
    CENSUS = Command::new(Menu::View, 21, "Census", "C", |world| world.resource_mut::<Insight>().asked = Some(&CENSUS))
        .tooltip("Count the objects that the board, or the selection, settles into")
        .reach(Reach::AnyBoard);
}

pub(super) enum Finding {
    Identity(Box<Identity>),
    Census(Census),
}

pub(super) struct Inquiry {
    pub command: &'static Command,
    pub selection: Option<Rect>,
    origin: Arc<Pattern>,
    generation: BigUint,
    /// With neither, it waits for the board and the selection to hold still.
    pub task: Option<Task<Finding>>,
    pub finding: Option<Result<Finding, TaskError>>,
}

impl Inquiry {
    fn new(command: &'static Command, board: &Board, selection: Option<Rect>) -> Self {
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
            Ok(match *command == CENSUS {
                true => Finding::Census(census(&pattern, &limit, control)?),
                false => Finding::Identity(identify(&pattern, &limit, control)?.into()),
            })
        }));
    }
}

/// Dropping the inquiry cancels it.
#[derive(Resource, Default)]
pub(crate) struct Insight {
    inquiry: Option<Inquiry>,
    /// The command that has just been given.
    asked: Option<&'static Command>,
}

impl Insight {
    pub fn is_busy(&self) -> bool {
        self.inquiry.as_ref().is_some_and(|inquiry| inquiry.task.is_some())
    }
}

fn inquire(simulation: Res<Simulation>, mut insight: ResMut<Insight>) {
    let (board, selection, asked) =
        (simulation.board(), &simulation.tab().selection, insight.asked.take());
    let stale = insight.inquiry.as_ref().filter(|inquiry| !inquiry.holds_for(board, selection));
    if let Some(command) = asked.or(stale.map(|inquiry| inquiry.command)) {
        insight.inquiry = Some(Inquiry::new(command, board, selection.clone()));
    }
    let Some(inquiry) = insight.inquiry.as_mut().filter(|inquiry| inquiry.finding.is_none()) else {
        return;
    };
    let is_still = !simulation.clock().is_running && !simulation.editor().is_selecting();
    if inquiry.task.is_none() && (is_still || asked.is_some()) {
        *inquiry = Inquiry::new(inquiry.command, board, selection.clone());
        inquiry.start(board);
    }
    inquiry.finding = Task::finish(&mut inquiry.task);
}
