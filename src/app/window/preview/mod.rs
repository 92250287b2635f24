//! A ghost of the visible board some generations on, computed from its light cone alone.

use std::time::Duration;

use bevy::prelude::*;
use num_bigint::BigUint;
use num_traits::One;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{
                Activity, Command, Menu, Notices, Phase, Reach, ReportActivity, Shell, commands,
                simulation_of,
            },
        },
    },
    engine::{Control, Pattern, Point, Rect, Runner},
    workspace::{PasteMode, PieceKind, Task, TaskError},
};

/// A newer question does not interrupt a task younger than this, so that a ghost keeps up with a
/// moving hand.
const GRACE: Duration = Duration::from_millis(150);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Preview>().add_commands(COMMANDS).add_in(Phase::Inspect, update);
    app.report_activity(|preview: &Preview| Activity::Working.when(preview.is_busy()));
}

commands! {
    PREVIEW = Command::new(Menu::View, 12, "Preview", "P", |world| world.resource_mut::<Simulation>().desk_mut().shows_preview ^= true)
        .tooltip("While paused, show a ghost of the board some generations on")
        .reach(Reach::AnyBoard)
        .on_when(|world| simulation_of(world).desk().shows_preview);
}

pub(crate) enum Ghost {
    Later(Pattern),
    /// For one generation of two states.
    Changes {
        births: Box<Pattern>,
        deaths: Box<Pattern>,
    },
}

#[derive(Clone)]
struct PreviewQuestion {
    board: Pattern,
    floating: Option<(Pattern, Point, PasteMode)>,
    region: Rect,
    generations: BigUint,
}

#[derive(Resource, Default)]
pub(crate) struct Preview {
    asked: Option<PreviewQuestion>,
    task: Option<Task<Ghost>>,
    ghost: Option<Ghost>,
}

impl Preview {
    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

impl PreviewQuestion {
    fn is_answered_by(&self, other: &Self) -> bool {
        let same_floating = match (&self.floating, &other.floating) {
            (Some(a), Some(b)) => a.0.has_same_cells(&b.0) && a.1 == b.1 && a.2 == b.2,
            (a, b) => a.is_none() && b.is_none(),
        };
        let same_board = self.board.has_same_cells(&other.board)
            && self.board.rule() == other.board.rule()
            && self.board.behaves_as(&other.board, &Point::default());
        same_floating
            && same_board
            && self.generations == other.generations
            && other.region.encloses(&self.region)
    }

    fn answer(self, control: &Control) -> Result<Ghost, TaskError> {
        let now = match &self.floating {
            Some((cells, offset, mode)) => {
                mode.apply(&self.board, &cells.translate(offset)?)?.within_grid()?
            }
            None => self.board,
        };
        let mut runner = Runner::for_region(now.clone(), self.region.clone(), &self.generations);
        runner.advance(&self.generations, control)?;
        let later = runner.pattern()?;
        if !self.generations.is_one() || now.rule().states() > 2 {
            return Ok(Ghost::Later(later));
        }
        let now = now.crop(&self.region)?;
        Ok(Ghost::Changes {
            births: later.difference(&now)?.into(),
            deaths: now.difference(&later)?.into(),
        })
    }
}

fn update(
    mut simulation: ResMut<Simulation>,
    view: Res<View>,
    mut preview: ResMut<Preview>,
    mut notices: ResMut<Notices>,
) {
    let editor = simulation.editor();
    if !simulation.desk().shows_preview || simulation.clock().is_running {
        (preview.asked, preview.task, preview.ghost) = (None, None, None);
        return;
    }
    let pasted = editor.floating.as_ref().filter(|floating| floating.kind != PieceKind::Lifted);
    let question = PreviewQuestion {
        board: simulation.board().pattern.clone(),
        floating: pasted
            .map(|floating| (floating.pattern.clone(), floating.offset(), editor.paste_mode)),
        region: view.visible_cells(),
        generations: simulation.desk().preview_generations.clone(),
    };
    let mut collect = |preview: &mut Preview| match Task::finish(&mut preview.task) {
        Some(Ok(ghost)) => preview.ghost = Some(ghost),
        Some(Err(error)) => {
            simulation.desk_mut().shows_preview = false;
            notices.complain(format!("No preview: {}", error.message));
        }
        None => {}
    };
    collect(&mut preview);
    let is_stale = preview.asked.as_ref().is_none_or(|asked| !question.is_answered_by(asked));
    if is_stale && preview.task.as_ref().is_none_or(|task| task.elapsed() > GRACE) {
        if preview.task.is_some() {
            preview.ghost = None;
        }
        preview.asked = Some(question.clone());
        preview.task = Some(Task::spawn(|control| question.answer(control)));
        collect(&mut preview);
    }
}
