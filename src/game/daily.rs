//! A puzzle for each day: steer a glider to a target with boats, among obstacles. It is made from
//! its solution outwards, and is kept only if the judge finds that the solution wins.

use std::sync::Arc;

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{
    Figure, Goal, Judge, LaneKind, Puzzle, Shape, StoredTry,
    scene::{Place, Turn},
    words::some,
};
use crate::{
    engine::{Control, Universe},
    rule::Symmetry,
    workspace::{Area, Assembly, Cell, Placement, Pose, TaskError},
};

/// Puzzle 1 is that of 1 January 2026.
const DAYS_BEFORE_FIRST: u64 = 20_453;
const FIELD: Area = Area([0, 0, 64, 48]);
const OBSTACLES: [&str; 4] = ["block", "beehive", "tub", "pond"];
const ZONE_MARGIN: i64 = 4;
const OBSTACLE_COUNT: usize = 9;
const MAX_DRAFTS: usize = 2000;

/// The number of today's puzzle, which changes at midnight UTC.
pub(crate) fn today() -> u64 {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    (seconds / 86_400).saturating_sub(DAYS_BEFORE_FIRST)
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn between(&mut self, least: i64, most: i64) -> i64 {
        least + (self.0.next_u64() % (most - least + 1) as u64) as i64
    }

    fn within(&mut self, area: Area) -> Cell {
        let [(left, top), (right, bottom)] = area.corners();
        (self.between(left, right), self.between(top, bottom))
    }
}

pub(crate) fn daily_puzzle(
    day: u64,
    universe: &Universe,
    control: &Control,
) -> Result<Puzzle, TaskError> {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(day));
    let boats = dice.between(2, 4) as usize;
    let mut puzzle = Puzzle::blank(&format!("Daily puzzle {day}"), FIELD, Goal::Vanishes);
    puzzle.brief = format!("Steer the glider to the target with up to {}.", some(boats, "boat"));
    puzzle.hints = vec![
        "A boat turns a glider by a right angle, once. Flip the boat to turn it the other way."
            .into(),
        "Work backwards too: only four lanes lead into the target, and some are blocked.".into(),
    ];
    (puzzle.tray, puzzle.generations, puzzle.step) = ([("boat".into(), boats)].into(), 700, 2);
    for _ in 0..MAX_DRAFTS {
        if let Some(puzzle) = draft(puzzle.clone(), &mut dice, universe, control)? {
            return Ok(puzzle);
        }
    }
    Err(TaskError::new("no puzzle could be made for today"))
}

/// `None` if the route leaves the field or crosses its own boats.
fn draft(
    mut puzzle: Puzzle,
    dice: &mut Dice,
    universe: &Universe,
    control: &Control,
) -> Result<Option<Puzzle>, TaskError> {
    let figure =
        |name: &str, at| Figure { cells: Shape(name.into()), at: Place(at), turn: Turn::default() };
    let start = dice.within(Area([2, 2, 30, 8]));
    puzzle.scene = vec![figure("glider", start)];
    let judge = Judge::new(puzzle.clone().into(), universe, control)?;
    let port = |kind| judge.ports[0].lanes.iter().find(|lane| lane.kind == kind).copied();
    let lane = judge.forecast(0, &Assembly::default(), None, control)?.lanes.first().copied();
    let (Some(mut lane), Some(entry), Some(exit)) =
        (lane, port(LaneKind::Entry), port(LaneKind::Open))
    else {
        return Ok(None);
    };
    let ahead = |lane: &super::Lane, cells: i64| {
        let [x, y] = lane.ends[0].map(|coordinate| coordinate.floor() as i64);
        (x + cells * lane.heading.0, y + cells * lane.heading.1)
    };
    let (mut solution, mut route) = (Assembly::default(), Vec::new());
    for _ in 0..puzzle.tray["boat"] {
        let length = dice.between(10, 24);
        let near = Area::of(ahead(&lane, length)).grown(3);
        let poses =
            near.cells().flat_map(|at| Symmetry::ALL.map(|turn| Pose { at, turn, phase: 0 }));
        let takes_it = |pose: &Pose| {
            let entry = entry.posed(*pose);
            (entry.heading, entry.offset()) == (lane.heading, lane.offset())
        };
        let poses = Vec::from_iter(poses.filter(takes_it));
        let Some(&pose) = poses.get(dice.between(0, poses.len().max(1) as i64 - 1) as usize) else {
            return Ok(None);
        };
        route.extend((0..length + 4).map(|cells| ahead(&lane, cells)));
        solution.pieces.push(Placement { part: 0, pose });
        lane = exit.posed(pose);
    }
    let length = dice.between(8, 18);
    route.extend((-4..length).map(|cells| ahead(&lane, cells)));
    let target = Area::of(ahead(&lane, length)).grown(1);
    let is_far = !Area::of(start).grown(20).overlaps(target);
    let boats = solution.pieces.iter().map(|boat| judge.kit.bounds_of(boat)).reduce(Area::joined);
    // A boat that could be put on the target would reach it from the start.
    let zone = boats.map_or(FIELD, |boats| boats.grown(ZONE_MARGIN));
    if !is_far
        || zone.overlaps(target.grown(2))
        || !FIELD.encloses(target)
        || judge.fault_in(&solution).is_some()
    {
        return Ok(None);
    }
    // Obstacles stand on the lanes that a shorter way into the target would take.
    let (x, y) = target.centre();
    let around = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
        .map(|(east, south)| (x + 6 * east - 1, y + 6 * south - 1));
    let scattered = Vec::from_iter((0..4 * OBSTACLE_COUNT).map(|_| dice.within(FIELD.grown(-3))));
    let mut taken = vec![target.grown(-1)];
    for at in around.into_iter().chain(scattered) {
        let area = Area([at.0, at.1, 4, 4]);
        let is_clear = !route.iter().any(|&cell| area.grown(4).contains(cell))
            && !taken.iter().any(|other| other.overlaps(area.grown(2)));
        if is_clear && taken.len() <= OBSTACLE_COUNT {
            taken.push(area);
            puzzle.scene.push(figure(OBSTACLES[dice.between(0, 3) as usize], at));
            puzzle.protected.push(area.grown(1));
        }
    }
    puzzle.zones = vec![zone];
    (puzzle.goal, puzzle.solution) = (Goal::Reaches(target), StoredTry::of(&solution, &judge.kit));
    let judge = Judge::new(Arc::new(puzzle.clone()), universe, control)?;
    let is_won_idly = judge.score(&Assembly::default(), control)?.is_some();
    let par = judge.score(&solution, control)?.filter(|_| !is_won_idly);
    Ok(par.map(|par| Puzzle { par, ..puzzle }))
}
