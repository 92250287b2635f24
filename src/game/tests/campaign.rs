//! Every level can be won at par, and is lost by nothing, a near miss, too much, or luck.

use super::{survey::Survey, *};
use crate::{
    engine::tests::{cells_of, naive::Naive},
    game::campaign::FILES,
    workspace::Area,
};

/// These teach the controls, and any likely try may win them.
const FIRST_FEW: usize = 2;
const RANDOM_TRIES: usize = 300;

/// The solution with one piece or one cell moved a little, the least first.
fn near_misses(judge: &Judge) -> impl Iterator<Item = Assembly> {
    let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let moves =
        (1..=5).flat_map(move |far| ways.map(|(x, y)| (far * x, far * y))).flat_map(|(x, y)| {
            let solution = judge.solution();
            let pieces = (0..solution.pieces.len()).map(|position| {
                let mut moved = solution.clone();
                moved.pieces[position].pose = moved.pieces[position].pose.moved((x, y));
                moved
            });
            let cells = solution.drawn.iter().map(|cell| {
                let mut moved = solution.clone();
                moved.drawn.remove(cell);
                moved.drawn.insert((cell.0 + x, cell.1 + y));
                moved
            });
            Vec::from_iter(pieces.chain(cells))
        });
    moves.filter(|assembly| judge.fault_in(assembly).is_none())
}

#[test]
fn each_level_is_won_at_par_and_lost_by_nothing_a_near_miss_or_too_much() {
    for Level { key, puzzle } in levels() {
        let judge = judge_of(puzzle);
        let solution = judge.solution();
        assert_eq!(judge.outcome(&solution), Outcome::Won { score: puzzle.par }, "{key}");

        let near_miss = near_misses(&judge).find(|assembly| judge.wins(assembly).is_none());
        for assembly in [Assembly::default(), near_miss.expect(key)] {
            assert_eq!(judge.fault_in(&assembly), None);
            assert!(judge.reason(&assembly).len() > 20, "{key}");
        }

        for piece in (0..judge.kit.parts.len()).filter_map(|part| judge.kit.offered(part)) {
            let untouched = Assembly { pieces: vec![piece], ..Assembly::default() };
            assert!(judge.wins(&untouched).is_none(), "{key} is won by a part as it is offered");
        }

        let mut too_much = solution.clone();
        match solution.pieces.first() {
            Some(&piece) => too_much.pieces.extend(vec![piece; judge.kit.parts[piece.part].1]),
            None => too_much
                .drawn
                .extend(puzzle.zones.iter().flat_map(|zone| zone.cells()).take(puzzle.cells + 1)),
        }
        assert!(judge.reason(&too_much).contains("over the budget"), "{key}");
        let mut astray = solution;
        astray.drawn.insert((0, 1000));
        assert!(judge.reason(&astray).contains("outside the zone"), "{key}");
    }
}

#[test]
fn each_medal_has_scores_that_win() {
    for (key, [bronze, silver, gold]) in
        [("five-cells", [1000, 1052, 1105]), ("clock", [31, 30, 24]), ("demolition", [39, 38, 30])]
    {
        let puzzle = &level(key).unwrap().puzzle;
        let medals = [bronze, silver, gold].map(|score| puzzle.medal(score));
        assert_eq!(medals, [Medal::Bronze, Medal::Silver, Medal::Gold], "{key}");
    }
}

#[test]
fn under_one_in_ten_random_tries_wins() {
    let wins = levels()
        .skip(FIRST_FEW)
        .map(|level| (&level.key, Survey::of(&judge_of(&level.puzzle)).random_wins(RANDOM_TRIES)));
    assert_eq!(Vec::from_iter(wins.filter(|&(_, wins)| 10 * wins >= RANDOM_TRIES)), []);
}

#[test]
fn par_is_called_proven_wherever_it_can_be_searched() {
    let is_wrong =
        |level: &&Level| level.puzzle.proven != Survey::of(&judge_of(&level.puzzle)).is_feasible();
    assert_eq!(Vec::from_iter(levels().filter(is_wrong).map(|level| &level.key)), [""; 0]);
}

#[test]
fn the_campaign_lists_every_file_keeps_the_first_releases_keys_and_gives_each_part_before_its_use()
{
    assert_eq!(levels().count(), FILES.files().count());
    let main_path = chapters().iter().filter(|chapter| !chapter.extra);
    assert!(main_path.flat_map(|chapter| &chapter.levels).count() >= 40);
    let released = [
        (
            Score::Soonest,
            "block blinker beehive vanish delivery demolition two-gliders corner intercept",
        ),
        (Score::FewestCells, "stop-the-stream mend-the-gun cage fifteen"),
        (Score::Longest, "five-cells seven-cells"),
    ];
    for (score, keys) in released {
        keys.split(' ')
            .for_each(|key| assert_eq!(level(key).unwrap().puzzle.score, score, "{key}"));
    }
    let mut won = Vec::new();
    for level in levels() {
        assert!(level.missing_part(|key| won.contains(&key)).is_none(), "{}", level.key);
        assert_eq!(
            level.missing_part(|_| false).is_some(),
            !level.puzzle.tray.is_empty(),
            "{}",
            level.key
        );
        assert!(level.puzzle.hints.len() >= 2 && !level.puzzle.moral.is_empty(), "{}", level.key);
        won.push(&level.key);
    }
}

#[test]
fn scores_are_the_published_lifespans_and_the_naive_simulators_times() {
    for (key, score) in [("five-cells", 1103), ("seven-cells", 5206)] {
        let judge = judge_for(key);
        assert!(judge.wins(&judge.solution()) >= Some(score));
    }
    for Level { key, puzzle } in levels()
        .filter(|level| level.puzzle.generations < 1000 && level.puzzle.score == Score::Soonest)
    {
        let judge = judge_of(puzzle);
        let holds = |cells: &crate::engine::tests::naive::Cells| match &puzzle.goal {
            Goal::Vanishes => Some(cells.is_empty()),
            Goal::Reaches(target) => Some(cells.iter().any(|&cell| Area::contains(*target, cell))),
            Goal::Builds(_) => Some(*cells == cells_of(&judge.wanted)),
            _ => None,
        };
        let mut cells = cells_of(&judge.board(0, &judge.solution()).unwrap());
        for generation in 0..=puzzle.par {
            let Some(holds) = holds(&cells) else { break };
            assert_eq!(holds, generation == puzzle.par, "{key} at {generation}");
            cells = Naive::life().advance(&cells, 1);
        }
    }
}

#[test]
fn a_loss_says_what_happened_and_where_as_soon_as_it_is_certain() {
    let judge = judge_for("block");
    let row = Assembly { drawn: [(0, 1), (1, 1), (2, 1)].into(), ..Assembly::default() };
    let verdict = judge.verdict(&row, &Control::default()).unwrap();
    let (reason, places) =
        ("From the start, a blinker will stay.".into(), vec![Area([0, 1, 3, 1])]);
    assert_eq!((verdict.at, verdict.outcome), (0, Outcome::Lost { reason, places }));

    let judge = judge_for("stop-the-stream");
    let verdict = judge.verdict(&Assembly::default(), &Control::default()).unwrap();
    let (guarded, scene) = (judge.puzzle.protected[0], cells_of(&judge.scenes[0]));
    let inside = |generations| {
        Naive::life()
            .advance(&scene, generations)
            .into_iter()
            .filter(|&cell| guarded.contains(cell))
            .count()
    };
    assert!(inside(verdict.at as _) > inside(0) && inside((verdict.at - 1) as _) == inside(0));
    assert!(matches!(verdict.outcome, Outcome::Lost { places, .. } if places == [guarded]));

    // A straight wire is too short.
    let judge = judge_for("wire-delay");
    let straight = Assembly { drawn: (0..9).map(|x| (x, 0)).collect(), ..Assembly::default() };
    assert_eq!(
        judge.reason(&straight),
        "In test 1, the first pulse reaches Out at generation 15, and is wanted at 21."
    );
}

#[test]
fn each_day_has_its_own_puzzle_which_its_solution_wins() {
    let (universe, control) = (universe(), Control::default());
    let make = |day| daily_puzzle(day, &universe, &control).unwrap();
    assert_eq!(make(7), make(7));
    for day in 360..375 {
        let puzzle = Puzzle::parse(&make(day).text()).unwrap();
        let judge = judge_of(&puzzle);
        assert_eq!(judge.outcome(&judge.solution()), Outcome::Won { score: puzzle.par });
        assert!(judge.wins(&Assembly::default()).is_none() && puzzle.scene != make(day + 1).scene);
    }
}
