//! A ghost of the visible board some generations on, computed from its light cone alone.

use std::time::Duration;

use bevy::prelude::*;
use num_bigint::BigUint;
use num_traits::One;

use super::{Editor, floating::Kind};
use crate::{
    app::{
        simulation::{PasteMode, Simulation},
        task::{Task, TaskError},
        window::{UserAction, camera::View, command::Command, notices::Notices},
    },
    engine::{Control, Pattern, Point, Rect, Runner},
};

/// A newer question does not interrupt a task younger than this, so that a ghost keeps up with a
/// moving hand.
const GRACE: Duration = Duration::from_millis(150);

pub(in crate::app::window) enum Ghost {
    Later(Pattern),
    /// For one generation of two states.
    Changes {
        births: Pattern,
        deaths: Pattern,
    },
}

#[derive(Clone)]
struct Question {
    board: Pattern,
    floating: Option<(Pattern, Point, PasteMode)>,
    region: Rect,
    generations: BigUint,
}

#[derive(Resource)]
pub(in crate::app::window) struct Preview {
    pub is_on: bool,
    pub generations: BigUint,
    asked: Option<Question>,
    task: Option<Task<Ghost>>,
    ghost: Option<Ghost>,
}

impl Default for Preview {
    fn default() -> Self {
        Self { is_on: false, generations: BigUint::one(), asked: None, task: None, ghost: None }
    }
}

impl Preview {
    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

impl Question {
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
        Ok(Ghost::Changes { births: later.difference(&now)?, deaths: now.difference(&later)? })
    }
}

pub(super) fn update(
    mut actions: MessageReader<UserAction>,
    (simulation, editor, view): (Res<Simulation>, Res<Editor>, Res<View>),
    mut preview: ResMut<Preview>,
    mut notices: ResMut<Notices>,
) {
    preview.is_on ^=
        actions.read().filter(|action| action.command() == Some(Command::Preview)).count() % 2 == 1;
    if !preview.is_on || simulation.clock().is_running {
        (preview.asked, preview.task, preview.ghost) = (None, None, None);
        return;
    }
    let pasted = editor.floating.as_ref().filter(|floating| floating.kind != Kind::Lifted);
    let question = Question {
        board: simulation.board().pattern.clone(),
        floating: pasted
            .map(|floating| (floating.pattern.clone(), floating.offset(), editor.paste_mode)),
        region: view.visible_cells(),
        generations: preview.generations.clone(),
    };
    let mut collect = |preview: &mut Preview| match Task::finish(&mut preview.task) {
        Some(Ok(ghost)) => preview.ghost = Some(ghost),
        Some(Err(error)) => {
            preview.is_on = false;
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
