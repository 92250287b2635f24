//! Runs a challenge. Each try is judged in the background as soon as it is laid out, and the
//! verdict is shown when the board reaches the generation that decided it.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use hashbrown::HashMap;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{Activity, Notices, Phase, ReportActivity, Screen, Settings, Shell},
        },
    },
    engine::Pattern,
    game::{Budget, Challenge, Outcome, Verdict, build, challenges},
    workspace::{Edit, Floating, Guest, PieceKind, Scene, TabRequest, Task, TaskError, Tool},
};

const INTERVAL: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attempt>();
    app.report_activity(|attempt: &Attempt| Activity::Working.when(attempt.is_judging()));
    app.add_in(Phase::Game, (begin.run_if(state_changed::<Screen>), referee));
}

#[derive(Resource, Default)]
pub(crate) struct Attempt {
    pub number: usize,
    /// Cells or stamps, as the budget counts.
    pub spent: u64,
    /// Once the player has seen it happen.
    pub outcome: Option<Outcome>,
    pub is_new_best: bool,
    pub shows_hint: bool,
    /// The stored solution was put on the board, so a win is not the player's.
    pub is_assisted: bool,
    /// `None` asks for the board to be set.
    scene: Option<Pattern>,
    /// What `verdict` is for.
    judged: Option<Arc<Pattern>>,
    judging: Option<Task<Verdict>>,
    verdict: Option<Verdict>,
    /// The stamp, while it may not be used.
    put_away: Option<Floating>,
    has_started: bool,
}

impl Attempt {
    pub fn challenge(&self) -> &'static Challenge {
        &challenges()[self.number]
    }

    pub fn is_judging(&self) -> bool {
        self.judging.is_some()
    }

    pub fn start_over(&mut self, is_assisted: bool) {
        *self = Self { number: self.number, shows_hint: self.shows_hint, is_assisted, ..default() };
    }

    fn set_board(&mut self, simulation: &mut Simulation) -> Result<(), TaskError> {
        let (challenge, universe) =
            (self.challenge(), simulation.board().pattern.universe().clone());
        let mut scene = Scene::new(build(&challenge.scene, &universe)?, INTERVAL, challenge.step);
        let zones: Vec<_> = challenge.zones.iter().map(|zone| zone.rect()).collect();
        if let Budget::Stamps { of, .. } = &challenge.budget {
            self.put_away =
                Floating::new(of.pattern(&universe)?, zones[0].centre(), PieceKind::Stamp(None));
            scene.tool = Tool::Pan;
        }
        let solution =
            self.is_assisted.then(|| build(&challenge.solution, &universe)).transpose()?;
        (scene.frame, scene.zones) = (Some(challenge.view.rect()), Some(zones));
        self.scene = Some(scene.pattern.clone());
        simulation.send(TabRequest::Visit(Guest::Challenge(self.number), Some(scene.into())));
        simulation.send_any(solution.map(Edit::adding));
        Ok(())
    }

    fn judge(&mut self, origin: &Arc<Pattern>) {
        let Some(scene) = self.scene.clone() else { return };
        let (challenge, board) = (self.challenge(), Pattern::clone(origin));
        let added =
            u64::try_from(board.population()).ok().zip(u64::try_from(scene.population()).ok());
        let per_stamp =
            self.put_away.as_ref().and_then(|stamp| u64::try_from(stamp.pattern.population()).ok());
        self.spent = added
            .map_or(0, |(all, scene)| all.saturating_sub(scene))
            .div_ceil(per_stamp.unwrap_or(1));
        self.judging = Some(Task::spawn(move |control| {
            Ok(challenge.judge(&board.difference(&scene)?, control)?)
        }));
        (self.judged, self.verdict, self.outcome) = (Some(Arc::clone(origin)), None, None);
    }

    /// The stamp is in hand while there is one to spend and the board is at its start.
    fn hand_out_stamp(&mut self, simulation: &mut Simulation) {
        let is_at_start =
            simulation.board().generation().bits() == 0 && !simulation.clock().is_running;
        let floating = &mut simulation.editor_mut().floating;
        if floating.is_some() {
            self.put_away.clone_from(floating);
        }
        let may_stamp = is_at_start && self.spent < self.challenge().budget.limit();
        *floating = self.put_away.clone().filter(|_| may_stamp);
    }
}

/// A challenge that was left has its try as it was.
fn begin(
    screen: Res<State<Screen>>,
    mut attempt: ResMut<Attempt>,
    mut simulation: ResMut<Simulation>,
    mut others: Local<HashMap<usize, Attempt>>,
) {
    let mut left = std::mem::take(&mut *attempt);
    if left.scene.is_some() {
        // It is judged afresh when it comes back.
        (left.judged, left.judging) = (None, None);
        others.insert(left.number, left);
    }
    let Screen::Challenge(number) = *screen.get() else { return };
    *attempt = others.remove(&number).unwrap_or(Attempt { number, ..default() });
    simulation.send_any(
        attempt.scene.is_some().then_some(TabRequest::Visit(Guest::Challenge(number), None)),
    );
}

fn referee(
    screen: Res<State<Screen>>,
    mut attempt: ResMut<Attempt>,
    (mut simulation, mut view): (ResMut<Simulation>, ResMut<View>),
    (mut settings, mut notices): (ResMut<Settings>, ResMut<Notices>),
    mut next: ResMut<NextState<Screen>>,
) {
    if !matches!(screen.get(), Screen::Challenge(_)) {
        return;
    }
    if attempt.scene.is_none()
        && let Err(error) = attempt.set_board(&mut simulation)
    {
        notices.complain(error.message);
        return next.set(Screen::Challenges);
    }
    if !simulation.shows(Guest::Challenge(attempt.number)) {
        return;
    }
    let board = simulation.board().clone();
    if attempt.judged.as_ref().is_none_or(|judged| !Arc::ptr_eq(judged, &board.origin)) {
        attempt.judge(&board.origin);
    }
    attempt.hand_out_stamp(&mut simulation);
    match Task::finish(&mut attempt.judging) {
        Some(Ok(verdict)) => attempt.verdict = Some(verdict),
        Some(Err(error)) => notices.complain(error.message),
        None => {}
    }
    let challenge = attempt.challenge();
    super::widen_view(
        &mut view,
        &board,
        challenge.view,
        challenge.widens_to,
        &mut attempt.has_started,
    );
    let has_started = attempt.has_started;
    let is_seen = |verdict: &Verdict| {
        has_started && (*board.generation() >= verdict.at.into() || board.pattern.is_empty())
    };
    let outcome = attempt.verdict.clone().filter(is_seen).map(|verdict| verdict.outcome);
    if let (Some(Outcome::Won { score }), None) = (&outcome, &attempt.outcome) {
        let best = settings.bests.get(&challenge.key);
        attempt.is_new_best = !attempt.is_assisted
            && best.is_none_or(|&best| challenge.score.is_better(*score, best));
        if attempt.is_new_best {
            settings.bests.insert(challenge.key.clone(), *score);
        }
    }
    attempt.outcome = outcome;
}
