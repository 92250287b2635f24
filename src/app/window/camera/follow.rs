//! Keeps the pattern in view while it runs.

use std::sync::Arc;

use bevy::prelude::*;
use num_bigint::BigUint;

use super::{View, view::Aim};
use crate::{
    analysis::Subject,
    app::{
        simulation::{Board, Happening, Simulation},
        task::Task,
        window::settings::{FollowMode, Settings},
    },
    engine::{Pattern, Rect as CellRect},
    picture::Framing,
};

#[derive(Resource)]
pub(in crate::app::window) struct Follow {
    pub is_on: bool,
    /// What `subject` was found for.
    origin: Option<Arc<Pattern>>,
    subject: Option<Subject>,
    search: Option<Task<Option<Subject>>>,
    /// The generation that the view was last moved for.
    generation: BigUint,
    was_running: bool,
}

impl Default for Follow {
    fn default() -> Self {
        Self {
            is_on: true,
            origin: None,
            subject: None,
            search: None,
            generation: BigUint::ZERO,
            was_running: false,
        }
    }
}

impl Follow {
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    fn search_from(&mut self, pattern: &Pattern) {
        let pattern = pattern.clone();
        self.search = Some(Task::spawn(move |control| Ok(Subject::travelling(&pattern, control)?)));
    }

    /// Where the subject is now. If nothing is left there, the fullest place takes its part.
    fn locate(&mut self, board: &Board) -> CellRect {
        if self.origin.as_ref().is_none_or(|origin| !Arc::ptr_eq(origin, &board.origin)) {
            self.origin = Some(Arc::clone(&board.origin));
            self.subject = board.origin.bounds().map(Subject::stationary);
            self.search_from(&board.origin);
        }
        if let Some(Ok(Some(subject))) = Task::finish(&mut self.search) {
            self.subject = Some(subject);
        }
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
    mut happenings: MessageReader<Happening>,
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    mut follow: ResMut<Follow>,
    mut view: ResMut<View>,
) {
    let board = simulation.board();
    let happenings: Vec<_> = happenings.read().collect();
    let then = std::mem::replace(&mut follow.generation, board.generation().clone());
    if let Some(Ok(Some(subject))) = Task::finish(&mut follow.search) {
        follow.subject = Some(subject);
    }
    // The last step of a run lands in the frame in which the run ends.
    let is_running = simulation.clock().is_running;
    let is_running = std::mem::replace(&mut follow.was_running, is_running) || is_running;
    let is_new = happenings.iter().any(|happening| matches!(happening, Happening::Loaded { .. }));
    let Some(bounds) =
        board.bounds.as_ref().filter(|_| follow.is_on && !is_new && then != *board.generation())
    else {
        return;
    };
    let mut subject = bounds.clone();
    if settings.follow_mode == FollowMode::Subject {
        subject = follow.locate(board);
        if let (true, Some(lock)) = (is_running, &follow.subject) {
            let [now, then] = [board.generation(), &then]
                .map(|generation| lock.travel(generation, View::FRACTION_BITS));
            view.carry(&(&now - &then));
        }
    }
    let mut ahead = view.clone();
    ahead.jump_to(view.destination());
    let shows_all_of = |cells| ahead.area.union(ahead.area_of(cells)) == ahead.area;
    let centred = Aim { centre: View::middle_of(&subject), ..view.destination() };
    if settings.zoom_out_to_follow {
        if !shows_all_of(bounds) {
            // With room to spare, so that a growing pattern does not keep the view on the move.
            let aim = view.fitting(
                Some(&bounds.grown(&(bounds.width().max(bounds.height()) / 5u8))),
                centred.zoom,
            );
            if view.is_moving() { view.jump_to(aim) } else { view.glide_to(aim) }
        }
    } else if settings.follow_mode == FollowMode::BoundingBox && is_running {
        let by = &centred.centre - &view.destination().centre;
        view.carry(&by);
    } else {
        let seen = ahead.area_of(&subject);
        let is_off_screen = !subject.intersects(&ahead.visible_cells());
        let is_cut_off = is_running
            && seen.size().cmplt(ahead.area.size() / 2.0).all()
            && !shows_all_of(&subject);
        // A glide towards something that is flying off would never arrive.
        if is_off_screen
            && (view.is_moving()
                || seen.center().distance(ahead.area.center()) > 2.0 * ahead.area.size().length())
        {
            view.jump_to(centred);
        } else if is_off_screen || is_cut_off {
            view.glide_to(centred);
        }
    }
}
