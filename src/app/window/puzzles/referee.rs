//! Sets a puzzle's board, and judges each try in the background as soon as it is laid out. The
//! verdict is shown when the board reaches the generation that decided it.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::attempt::{Attempt, CELEBRATION, Origin, Playing, Reading, Seen};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Pointer, View},
            shell::{Notices, Screen, Settings},
        },
    },
    game::{Goal, Judge, Outcome, StoredTry, daily_puzzle},
    workspace::{
        Assembler, Assembly, EditorRequest, Guest, Request, Scene, TabRequest, Task, TaskError,
        Tool, cell_of,
    },
};

pub(super) const INTERVAL: Duration = Duration::from_millis(50);
/// For a puzzle that is over in a few generations, or whose electrons are to be followed.
const SLOW_INTERVAL: Duration = Duration::from_millis(110);

pub(super) fn prepare(
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    (settings, mut notices): (Res<Settings>, ResMut<Notices>),
    (mut playing, mut simulation): (ResMut<Playing>, ResMut<Simulation>),
) {
    let is_playing = *screen == Screen::Puzzle;
    if !is_playing && screen.is_changed() {
        playing.take_if(|attempt| attempt.judge.is_some() || attempt.preparing.is_some());
    }
    let Some(attempt) = playing.0.as_mut().filter(|attempt| is_playing && attempt.judge.is_none())
    else {
        return;
    };
    if attempt.preparing.is_none() {
        let (universe, puzzle, origin) =
            (simulation.board().pattern.universe().clone(), attempt.puzzle.clone(), attempt.origin);
        attempt.preparing = Some(Task::spawn(move |control| {
            let puzzle = match (puzzle, origin) {
                (_, Origin::Daily(number)) => daily_puzzle(number, &universe, control)?.into(),
                (puzzle, _) => puzzle.ok_or_else(|| TaskError::new("there is no puzzle"))?,
            };
            let judge = Judge::new(puzzle, &universe, control)?;
            let is_solved = origin != Origin::Shared || judge.solution_scores_par(control)?;
            Ok((judge, is_solved))
        }));
    }
    let outcome = Task::finish(&mut attempt.preparing).map(|outcome| {
        let (judge, is_solved) = outcome?;
        if !is_solved {
            notices
                .complain("This puzzle's own solution does not score its par, so it may have none");
        }
        set_board(attempt, judge, &settings, &mut simulation)
    });
    if let Some(Err(error)) = outcome {
        notices.complain(format!("Cannot play the puzzle: {}", error.message));
        playing.0 = None;
        next.set(Screen::Campaign);
    }
}

fn set_board(
    attempt: &mut Attempt,
    judge: Judge,
    settings: &Settings,
    simulation: &mut Simulation,
) -> Result<(), TaskError> {
    let (puzzle, kit) = (&judge.puzzle, &judge.kit);
    let kept = settings.tries.get(&attempt.key).and_then(|stored| stored.assembly(kit));
    let assembly = kept.filter(|assembly| judge.fits(assembly)).unwrap_or_default();
    let hands_out = assembly.is_empty() && kit.parts.len() == 1 && kit.cells == 0;
    let assembler = Assembler::new(kit.clone(), judge.scenes[0].clone(), assembly);
    let is_slow = puzzle.generations <= 20 || judge.is_wired();
    let mut scene = Scene::new(
        assembler.pattern()?,
        if is_slow { SLOW_INTERVAL } else { INTERVAL },
        puzzle.step,
    );
    (scene.frame, scene.tool, scene.assembler) =
        (Some(puzzle.view.rect()), Tool::Pan, Some(assembler));
    simulation.send(TabRequest::Visit(Guest::Puzzle, Some(scene.into())));
    simulation.send_any(hands_out.then_some(EditorRequest::Take(0)));
    (attempt.puzzle, attempt.judge) = (Some(puzzle.clone()), Some(judge.into()));
    Ok(())
}

pub(super) fn referee(
    (mut playing, mut simulation): (ResMut<Playing>, ResMut<Simulation>),
    (mut settings, mut notices): (ResMut<Settings>, ResMut<Notices>),
    (view, pointer, time): (Res<View>, Res<Pointer>, Res<Time<Real>>),
) {
    let assembler = simulation.assembler().filter(|_| simulation.shows(Guest::Puzzle));
    let Some(((attempt, judge), assembler)) = playing.ready().zip(assembler) else { return };
    let (board, settled) = (simulation.board(), assembler.assembly().clone());
    let (mut prospect, piece) = assembler.prospect();
    // A cell under the pointer is tried as a piece in hand is, unless the point is to work it out.
    let tries_cells = !judge.is_wired()
        && judge.puzzle.goal != Goal::Holds
        && prospect.drawn.len() < judge.kit.cells;
    let is_hovering = pointer.grip.is_none()
        && !pointer.is_finger
        && board.is_at_origin()
        && !simulation.clock().is_running;
    let pointed = pointer
        .on_board()
        .filter(|_| tries_cells && is_hovering)
        .and_then(|at| cell_of(&view.cell_at(at)));
    prospect.drawn.extend(pointed.filter(|&cell| assembler.draws_at(cell)));

    let [aimer, reader] = [(); 2].map(|()| Arc::clone(&judge));
    let aim = (!judge.is_wired()).then(|| (attempt.scene, prospect.clone(), piece));
    let aimed = attempt.forecasts.ask(aim, move |(scene, assembly, piece), control| {
        Ok(aimer.forecast(scene, &assembly, piece, control)?)
    });
    // Only a chart or a count of changes follows the piece in hand. Other verdicts wait for it to be dropped.
    let is_live = matches!(judge.puzzle.goal, Goal::Signals(_) | Goal::Holds);
    let asked = attempt.readings.ask(
        Some(if is_live { prospect } else { settled.clone() }),
        move |assembly, control| {
            Ok(Reading { verdict: reader.verdict(&assembly, control)?, assembly })
        },
    );
    let asked = aimed.and(asked);
    if let Err(error) = asked {
        notices.complain(format!("Cannot judge this try: {}", error.message));
    }
    if simulation.is_settled() {
        attempt.replaced.take_if(|earlier| settled.is_empty() || settled == *earlier);
    }
    if attempt.replaced.is_none() {
        keep_try(&mut settings, &attempt.key, &settled, &judge);
    }

    let verdict = attempt.verdict_on(&settled).cloned();
    let is_reached = |at: u64| {
        !board.is_at_origin() && (*board.generation() >= at.into() || board.pattern.is_blank())
    };
    match verdict
        .as_ref()
        .filter(|verdict| verdict.scene == attempt.scene && is_reached(verdict.at))
    {
        None => attempt.seen = None,
        Some(_) if attempt.seen.is_some() => {}
        Some(verdict) => {
            let is_new_best = match verdict.outcome {
                Outcome::Won { score } if attempt.replaced.is_none() => {
                    keep_win(&mut settings, &attempt.key, score, &settled, &judge)
                }
                _ => false,
            };
            let outcome = verdict.outcome.clone();
            attempt.seen =
                Some(Seen { outcome, at: time.elapsed(), is_new_best, has_stopped: false });
        }
    }
    let is_fresh = attempt.seen.as_ref().is_some_and(|seen| time.elapsed() < seen.at + CELEBRATION);
    attempt.is_celebrating = is_fresh && attempt.own_win().is_some() && !settings.reduce_motion;

    // The test that decides it is the one to watch.
    if let Some(verdict) = verdict.filter(|verdict| verdict.scene != attempt.scene) {
        let was_running = simulation.clock().is_running;
        attempt.scene = verdict.scene;
        simulation.send(EditorRequest::SetScene(judge.scenes[verdict.scene].clone().into()));
        simulation.send_any(was_running.then_some(Request::Run));
    }
}

fn keep_try(settings: &mut ResMut<Settings>, key: &str, assembly: &Assembly, judge: &Judge) {
    let stored = StoredTry::of(assembly, &judge.kit);
    if settings.tries.get(key).map_or(!assembly.is_empty(), |kept| *kept != stored) {
        settings.tries.insert(key.into(), stored);
    }
}

/// True if it is the best so far.
fn keep_win(
    settings: &mut Settings,
    key: &str,
    score: u64,
    assembly: &Assembly,
    judge: &Judge,
) -> bool {
    let best = settings.bests.get(key).copied();
    let is_new_best = best.is_none_or(|best| judge.puzzle.score.is_better(score, best));
    // The first release kept scores without their solutions.
    if is_new_best || (best == Some(score) && !settings.solutions.contains_key(key)) {
        settings.bests.insert(key.into(), score);
        settings.solutions.insert(key.into(), StoredTry::of(assembly, &judge.kit));
    }
    is_new_best
}
