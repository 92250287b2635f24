//! Runs a lesson: sets the board for each step, and sees when the step is done.

use bevy::prelude::*;
use num_bigint::BigUint;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{Notices, Phase, Screen, Settings, Shell},
        },
    },
    engine::{Pattern, Point},
    game::{Lesson, Step, build, lessons},
    rule::Rule,
    workspace::{
        Board, Cell, Edit, EditorRequest, Floating, Guest, PieceKind, Request, Scene, TabRequest,
        TaskError, Tool,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>();
    app.add_in(Phase::Game, (begin.run_if(state_changed::<Screen>), teach));
}

#[derive(Resource, Default)]
pub(crate) struct Progress {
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
    /// How many of the step's questions are over, and the guess at the present one.
    answered: usize,
    guess: Option<bool>,
}

impl Progress {
    pub fn current(&self) -> (&'static Lesson, &'static Step) {
        let lesson = &lessons()[self.lesson];
        (lesson, &lesson.steps[self.step])
    }

    pub fn go_to(&mut self, step: usize) {
        *self = Self { lesson: self.lesson, step, ..default() };
    }

    /// The cell that the player is asked about, and whether they have said that it will be alive.
    pub fn question(&self) -> Option<(Cell, Option<bool>)> {
        self.current().1.questions.get(self.answered).map(|&cell| (cell, self.guess))
    }

    pub fn answer(&mut self, will_live: bool) {
        self.guess = Some(will_live);
    }

    pub fn next_question(&mut self) {
        (self.answered, self.guess) = (self.answered + 1, None);
    }

    /// Has the step done for the player.
    pub fn demonstrate(&mut self) {
        self.go_to(self.step);
        (self.wants_help, self.answered) = (true, self.current().1.questions.len());
    }

    fn set_board(&mut self, simulation: &mut Simulation) -> Result<(), TaskError> {
        let ((_, step), universe) = (self.current(), simulation.board().pattern.universe());
        let wanted = build(&step.wanted, universe, &Rule::default())?;
        let mut scene =
            Scene::new(build(&step.scene, universe, &Rule::default())?, step.interval(), step.step);
        self.population = scene.pattern.population() + wanted.population();
        scene.frame = Some(step.view.rect());
        // A touch of the board would spoil a question.
        scene.tool = if step.questions.is_empty() { Tool::Draw } else { Tool::Pan };
        if step.by_stamp {
            let middle = wanted.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
            scene.piece =
                Floating::new(wanted.clone(), &middle + &Point::new(0, -8), PieceKind::Paste);
            scene.snap_to = Some(middle);
        }
        simulation.send(TabRequest::Visit(Guest::Lesson(self.lesson), Some(scene.into())));
        self.marks = step
            .view
            .cells()
            .map(|(x, y)| Point::new(x, y))
            .filter(|cell| wanted.is_alive(cell))
            .collect();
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
        self.question().is_none()
            && self.is_placed(board)
            && (has_died || elapsed >= self.current().1.generations.into())
    }
}

/// A lesson that was left in the middle goes on from there.
fn begin(
    screen: Res<State<Screen>>,
    mut progress: ResMut<Progress>,
    mut simulation: ResMut<Simulation>,
) {
    let Screen::Lesson(lesson) = *screen.get() else { return };
    let is_finished = progress.is_done && progress.step + 1 == progress.current().0.steps.len();
    match progress.lesson == lesson && progress.wanted.is_some() && !is_finished {
        true => _ = simulation.send(TabRequest::Visit(Guest::Lesson(lesson), None)),
        false => *progress = Progress { lesson, ..default() },
    }
}

fn teach(
    screen: Res<State<Screen>>,
    mut progress: ResMut<Progress>,
    (mut simulation, mut view): (ResMut<Simulation>, ResMut<View>),
    (mut settings, mut notices): (ResMut<Settings>, ResMut<Notices>),
    mut next: ResMut<NextState<Screen>>,
) {
    if !matches!(screen.get(), Screen::Lesson(_)) {
        return;
    }
    let (lesson, step) = progress.current();
    if progress.wanted.is_none()
        && let Err(error) = progress.set_board(&mut simulation)
    {
        notices.complain(error.message);
        return next.set(Screen::Lessons);
    }
    if std::mem::take(&mut progress.wants_help) {
        simulation.send(EditorRequest::Drop(None));
        simulation.send_any(progress.wanted.clone().map(Edit::adding));
        let generations = step.generations.into();
        simulation.send(if step.leap.is_some() {
            Request::Seek(generations)
        } else {
            Request::RunFor(generations)
        });
    }
    if !simulation.shows(Guest::Lesson(progress.lesson)) {
        return;
    }
    if step.widens_to.is_some() {
        let has_started = !simulation.board().is_at_origin();
        view.widen_on_start(has_started, &mut progress.has_started, step.view, step.widens_to);
    }
    // The board waits at its start for the answers.
    if progress.question().is_some()
        && !simulation.board().is_at_origin()
        && simulation.is_settled()
    {
        simulation.send(Request::Reset);
        notices.tell("Answer the question first");
    }
    if progress.is_done || !progress.is_met(simulation.board()) {
        return;
    }
    progress.is_done = true;
    if progress.step + 1 == lesson.steps.len() {
        settings.lessons_done.insert(lesson.key.clone());
    }
}
