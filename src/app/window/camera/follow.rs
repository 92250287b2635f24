//! Keeps the pattern in view while it runs.

use std::sync::Arc;

use bevy::prelude::*;
use num_bigint::BigUint;

use super::view::{Aim, View};
use crate::{
    analysis::Subject,
    app::{
        simulation::Simulation,
        window::shell::{FollowMode, Settings},
    },
    engine::{Pattern, Rect as CellRect},
    picture::Framing,
    workspace::{Board, Event, Following, Task},
};

#[derive(Resource, Default)]
pub(crate) struct Follow {
    /// What `subject` was found for.
    origin: Option<Arc<Pattern>>,
    subject: Option<Subject>,
    search: Option<Task<Option<Subject>>>,
    /// The generation that the view was last moved for.
    generation: BigUint,
    was_running: bool,
}

impl Follow {
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// The view has been put where it should be for this board.
    pub(super) fn skip_to(&mut self, board: &Board) {
        self.generation.clone_from(board.generation());
    }

    fn search_from(&mut self, pattern: &Pattern) {
        let pattern = pattern.clone();
        self.search = Some(Task::spawn(move |control| Ok(Subject::travelling(&pattern, control)?)));
    }

    fn take_up_search(&mut self) {
        if let Some(Ok(Some(subject))) = Task::finish(&mut self.search) {
            self.subject = Some(subject);
        }
    }

    /// Where the subject is now. If nothing is left there, the fullest place takes its part.
    fn locate(&mut self, board: &Board) -> CellRect {
        if self.origin.as_ref().is_none_or(|origin| !Arc::ptr_eq(origin, &board.origin)) {
            self.origin = Some(Arc::clone(&board.origin));
            self.subject = board.origin.full_bounds().map(Subject::stationary);
            self.search_from(&board.origin);
        }
        self.take_up_search();
        let expected = self
            .subject
            .as_ref()
            .map(|subject| subject.rect.moved(&subject.travel(board.generation(), 0)));
        let is_occupied = |rect: &CellRect| {
            let shades = Framing::new(&rect.grown(&4u8.into()), [48, 48]).paint(&board.pattern);
            shades.iter().any(|&shade| shade > Framing::GRID_SHADE)
        };
        expected.filter(is_occupied).unwrap_or_else(|| {
            let is_small = |bounds: &CellRect| bounds.width().max(bounds.height()) < 256u32.into();
            let rect = board
                .bounds
                .clone()
                .filter(is_small)
                .unwrap_or_else(|| board.pattern.crowded_square());
            self.subject = Some(Subject::stationary(rect.clone()));
            if self.search.is_none() {
                self.search_from(&board.pattern);
            }
            rect
        })
    }
}

pub(super) fn follow(
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    settings: Res<Settings>,

    mut follow: ResMut<Follow>,
    mut view: ResMut<View>,
) {
    let board = simulation.board();
    let is_new = events.read().filter(|event| matches!(event, Event::Loaded { .. })).count() > 0;
    let then = std::mem::replace(&mut follow.generation, board.generation().clone());
    follow.take_up_search();
    // The last step of a run lands in the frame in which the run ends.
    let is_running = simulation.clock().is_running;
    let is_running = std::mem::replace(&mut follow.was_running, is_running) || is_running;
    let Some(bounds) = &board.bounds else { return };
    // The board must hold still under a piece that is being placed.
    if simulation.desk().following != Following::On
        || simulation.editor().is_floating()
        || is_new
        || view.is_steered
        || then == *board.generation()
    {
        return;
    }
    let mut subject = bounds.clone();
    if settings.follow_mode == FollowMode::Subject {
        subject = follow.locate(board);
        if is_running && let Some(lock) = &follow.subject {
            let [now, then] = [board.generation(), &then]
                .map(|generation| lock.travel(generation, View::FRACTION_BITS));
            view.carry(&(&now - &then));
        }
    }
    if settings.zoom_out_to_follow {
        zoom_out_to_hold(&mut view, bounds);
    } else if settings.follow_mode == FollowMode::BoundingBox && is_running {
        let by = &View::middle_of(&subject) - &view.destination().centre;
        view.carry(&by);
    } else {
        recentre_if_lost(&mut view, &subject, is_running);
    }
}

/// The view once its present motion has ended.
fn arrived(view: &View) -> View {
    let mut ahead = view.clone();
    ahead.jump_to(view.destination());
    ahead
}

fn shows_all_of(view: &View, cells: &CellRect) -> bool {
    view.area.union(view.area_of(cells)) == view.area
}

fn zoom_out_to_hold(view: &mut View, bounds: &CellRect) {
    if !shows_all_of(&arrived(view), bounds) {
        // With room to spare, so that a growing pattern does not keep the view on the move.
        let roomy = bounds.grown(&(bounds.width().max(bounds.height()) / 5u8));
        let aim = view.fitting(Some(&roomy), view.destination().zoom);
        if view.is_moving() { view.jump_to(aim) } else { view.glide_to(aim) }
    }
}

fn recentre_if_lost(view: &mut View, subject: &CellRect, is_running: bool) {
    let ahead = arrived(view);
    let seen = ahead.area_of(subject);
    let centred = Aim { centre: View::middle_of(subject), ..view.destination() };
    let is_off_screen = !subject.intersects(&ahead.visible_cells());
    let is_far = seen.center().distance(ahead.area.center()) > 2.0 * ahead.area.size().length();
    let is_small = seen.size().cmplt(ahead.area.size() / 2.0).all();
    // A glide towards something that is flying off would never arrive.
    if is_off_screen && (view.is_moving() || is_far) {
        view.jump_to(centred);
    } else if is_off_screen || (is_running && is_small && !shows_all_of(&ahead, subject)) {
        view.glide_to(centred);
    }
}
