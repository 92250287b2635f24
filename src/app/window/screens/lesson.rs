//! Runs a lesson: sets the board for each step, and sees when the step is done.

use bevy::prelude::*;
use num_bigint::BigUint;

use super::{Screen, Turn, guest::Guest};
use crate::{
    app::{
        simulation::{Board, Edit, Request},
        task::TaskError,
        window::{
            camera::View,
            editor::{Floating, Kind},
            settings::Settings,
        },
    },
    engine::{Pattern, Point},
    game::{Lesson, Step, build, lessons},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>();
    app.add_systems(
        Update,
        (begin.run_if(state_changed::<Screen>), teach).chain().in_set(Turn::Lesson),
    );
}

#[derive(Resource, Default)]
pub(in crate::app::window) struct Progress {
    pub lesson: usize,
    pub step: usize,
    pub is_done: bool,
    /// The cells to be drawn or stamped.
    pub marks: Vec<Point>,
    /// `None` asks for the step's board to be set.
    wanted: Option<Pattern>,
    wants_help: bool,
    /// With the marks filled.
    population: BigUint,
    has_started: bool,
}

impl Progress {
    pub fn current(&self) -> (&'static Lesson, &'static Step) {
        let lesson = &lessons()[self.lesson];
        (lesson, &lesson.steps[self.step])
    }

    pub fn go_to(&mut self, step: usize) {
        *self = Self { lesson: self.lesson, step, ..default() };
    }

    /// Has the step done for the player.
    pub fn demonstrate(&mut self) {
        self.go_to(self.step);
        self.wants_help = true;
    }

    fn set_board(&mut self, guest: &mut Guest) -> Result<(), TaskError> {
        let ((_, step), universe) = (self.current(), guest.universe());
        let wanted = build(&step.wanted, &universe)?;
        let scene = build(&step.scene, &universe)?;
        self.population = scene.population() + wanted.population();
        guest.show(scene, step.interval(), step.step);
        guest.view.pinned = Some(step.view.rect());
        guest.preview.is_on = step.preview;
        if step.by_stamp {
            let middle = wanted.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
            guest.editor.floating =
                Floating::new(wanted.clone(), &middle + &Point::new(0, -8), Kind::Paste);
            guest.editor.snap_to = Some(middle);
        }
        self.marks = step.view.cells().filter(|cell| wanted.is_alive(cell)).collect();
        self.wanted = Some(wanted);
        Ok(())
    }

    /// Whether the board started with the wanted cells, and no others of the player's.
    pub fn is_placed(&self, board: &Board) -> bool {
        self.marks.is_empty()
            || (self.marks.iter().all(|cell| board.origin.is_alive(cell))
                && board.origin.population() == self.population)
    }

    fn is_met(&self, board: &Board) -> bool {
        let elapsed = board.generation() - board.origin.generation();
        let has_died = elapsed.bits() > 0 && board.pattern.is_empty();
        self.is_placed(board) && (has_died || elapsed >= self.current().1.generations.into())
    }
}

fn begin(screen: Res<State<Screen>>, mut progress: ResMut<Progress>) {
    let lesson = if let Screen::Lesson(lesson) = *screen.get() { lesson } else { 0 };
    *progress = Progress { lesson, ..default() };
}

fn teach(
    screen: Res<State<Screen>>,
    mut progress: ResMut<Progress>,
    mut guest: Guest,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
    mut next: ResMut<NextState<Screen>>,
) {
    if !matches!(screen.get(), Screen::Lesson(_)) {
        return;
    }
    let (lesson, step) = progress.current();
    if progress.wanted.is_none()
        && let Err(error) = progress.set_board(&mut guest)
    {
        guest.notices.complain(error.message);
        return next.set(Screen::Lessons);
    }
    if std::mem::take(&mut progress.wants_help) {
        guest.editor.floating = None;
        requests.write_batch(
            progress
                .wanted
                .clone()
                .map(|cells| Request::Edit(Edit::Paste(cells.into(), Point::default(), default()))),
        );
        let generations = step.generations.into();
        requests.write(if step.leap.is_some() {
            Request::Seek(generations)
        } else {
            Request::RunFor(generations)
        });
    }
    guest.widen_view(step.view, step.widens_to, &mut progress.has_started);
    if progress.is_done || !progress.is_met(guest.simulation.board()) {
        return;
    }
    progress.is_done = true;
    if step.fits {
        let aim = guest.view.fitting(guest.simulation.board().bounds.as_ref(), View::HOME_ZOOM);
        guest.view.glide_to(aim);
    }
    if progress.step + 1 == lesson.steps.len() {
        settings.lessons_done.insert(lesson.key.clone());
    }
}
