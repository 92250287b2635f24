//! Runs a challenge. Each try is judged in the background as soon as it is laid out, and the
//! verdict is shown when the board reaches the generation that decided it.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{Screen, Turn, guest::Guest};
use crate::{
    app::{
        simulation::{Edit, Request},
        task::{Task, TaskError},
        window::{
            activity::{Activity, ReportActivity},
            editor::{Floating, Kind, Tool},
            settings::Settings,
        },
    },
    engine::{Pattern, Point},
    game::{Budget, Challenge, Outcome, Verdict, build, challenges},
};

const INTERVAL: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attempt>();
    app.report_activity(|attempt: &Attempt| Activity::Working.when(attempt.is_judging()));
    app.add_systems(
        Update,
        (begin.run_if(state_changed::<Screen>), referee).chain().in_set(Turn::Challenge),
    );
}

#[derive(Resource, Default)]
pub(in crate::app::window) struct Attempt {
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

    fn set_board(
        &mut self,
        guest: &mut Guest,
        requests: &mut MessageWriter<Request>,
    ) -> Result<(), TaskError> {
        let (challenge, universe) = (self.challenge(), guest.universe());
        let scene = build(&challenge.scene, &universe)?;
        guest.show(scene.clone(), INTERVAL, challenge.step);
        guest.view.pinned = Some(challenge.view.rect());
        let zones: Vec<_> = challenge.zones.iter().map(|zone| zone.rect()).collect();
        if let Budget::Stamps { of, .. } = &challenge.budget {
            self.put_away =
                Floating::new(of.pattern(&universe)?, zones[0].centre(), Kind::Stamp(None));
            guest.editor.tool = Tool::Pan;
        }
        guest.editor.zones = Some(zones);
        if self.is_assisted {
            requests.write(Request::Edit(Edit::Paste(
                build(&challenge.solution, &universe)?.into(),
                Point::default(),
                default(),
            )));
        }
        self.scene = Some(scene);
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
    fn hand_out_stamp(&mut self, guest: &mut Guest) {
        let is_at_start = guest.simulation.board().generation().bits() == 0
            && !guest.simulation.clock().is_running;
        if guest.editor.is_floating() {
            self.put_away.clone_from(&guest.editor.floating);
        }
        let may_stamp = is_at_start && self.spent < self.challenge().budget.limit();
        guest.editor.floating = self.put_away.clone().filter(|_| may_stamp);
    }
}

fn begin(screen: Res<State<Screen>>, mut attempt: ResMut<Attempt>) {
    let number = if let Screen::Challenge(number) = *screen.get() { number } else { 0 };
    *attempt = Attempt { number, ..default() };
}

fn referee(
    screen: Res<State<Screen>>,
    mut attempt: ResMut<Attempt>,
    mut guest: Guest,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
    mut next: ResMut<NextState<Screen>>,
) {
    if !matches!(screen.get(), Screen::Challenge(_)) {
        return;
    }
    if attempt.scene.is_none()
        && let Err(error) = attempt.set_board(&mut guest, &mut requests)
    {
        guest.notices.complain(error.message);
        return next.set(Screen::Challenges);
    }
    let board = guest.simulation.board().clone();
    if attempt.judged.as_ref().is_none_or(|judged| !Arc::ptr_eq(judged, &board.origin)) {
        attempt.judge(&board.origin);
    }
    attempt.hand_out_stamp(&mut guest);
    match Task::finish(&mut attempt.judging) {
        Some(Ok(verdict)) => attempt.verdict = Some(verdict),
        Some(Err(error)) => guest.notices.complain(error.message),
        None => {}
    }
    let challenge = attempt.challenge();
    guest.widen_view(challenge.view, challenge.widens_to, &mut attempt.has_started);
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
