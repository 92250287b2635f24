//! Every try at a puzzle, and random ones.

use std::collections::HashSet;

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

use super::*;
use crate::{
    rule::Symmetry,
    workspace::{Area, Cell, Placement, Pose},
};

/// A level with more tries than this that could beat its par is not searched.
const MAX_SEARCHED: f64 = 1e6;
/// The same, for circuits and for long runs, where a try takes milliseconds.
const MAX_SLOW_SEARCHED: f64 = 5e3;

#[derive(Clone, Copy)]
enum Item {
    Drawn(Cell),
    Piece(Placement),
}

/// All that could be placed of one kind.
struct Choice {
    items: Vec<Item>,
    budget: usize,
    cost: u64,
}

pub(super) struct Survey<'a> {
    judge: &'a Judge,
    /// The drawn cells, and then each part.
    choices: Vec<Choice>,
}

fn assembly_of(items: &[Item]) -> Assembly {
    let mut assembly = Assembly::default();
    for item in items {
        match *item {
            Item::Drawn(cell) => _ = assembly.drawn.insert(cell),
            Item::Piece(piece) => assembly.pieces.push(piece),
        }
    }
    assembly
}

impl<'a> Survey<'a> {
    pub fn of(judge: &'a Judge) -> Self {
        let kit = &judge.kit;
        let all = kit.zones.iter().copied().reduce(Area::joined).unwrap();
        let is_free = |&(x, y): &Cell| judge.scenes[0].state(&crate::Point::new(x, y)) == 0;
        let cells = all.cells().filter(|&cell| kit.cells > 0 && kit.has_room_for(Area::of(cell)));
        let items = cells.filter(is_free).map(Item::Drawn).collect();
        let mut choices = vec![Choice { items, budget: kit.cells, cost: 1 }];
        for (number, (part, budget)) in kit.parts.iter().enumerate() {
            // Ways round that give the same cells count once.
            let (mut seen, mut items) = (HashSet::new(), Vec::new());
            for (turn, phase) in Symmetry::ALL
                .into_iter()
                .flat_map(|turn| (0..part.phases.len()).map(move |phase| (turn, phase)))
            {
                let pose = Pose { at: (0, 0), turn, phase };
                let Area([left, top, width, height]) = part.bounds(pose);
                let mut shape = Vec::from_iter(part.cells(pose.moved((-left, -top))));
                shape.sort_unstable();
                if seen.insert(shape) {
                    let corners =
                        all.cells().filter(|&(x, y)| kit.has_room_for(Area([x, y, width, height])));
                    let poses = corners.map(|(x, y)| pose.moved((x - left, y - top)));
                    items.extend(poses.map(|pose| Item::Piece(Placement { part: number, pose })));
                }
            }
            choices.push(Choice { items, budget: *budget, cost: part.cost() });
        }
        Self { judge, choices }
    }

    /// As many cells and pieces as `like` has, anywhere that is legal.
    pub fn random_try(&self, like: &Assembly, random: &mut Xoshiro256PlusPlus) -> Assembly {
        let mut items = Vec::new();
        for (number, choice) in self.choices.iter().enumerate() {
            let count = if number == 0 { like.drawn.len() } else { like.count_of(number - 1) };
            let mut picked = Vec::new();
            while picked.len() < count {
                let position = random.next_u64() as usize % choice.items.len();
                picked.extend((!picked.contains(&position)).then_some(position));
            }
            items.extend(picked.into_iter().map(|position| choice.items[position]));
        }
        assembly_of(&items)
    }

    pub fn random_wins(&self, tries: usize) -> usize {
        let (solution, mut random) = (self.judge.solution(), Xoshiro256PlusPlus::seed_from_u64(1));
        let all = std::iter::repeat_with(|| self.random_try(&solution, &mut random));
        let legal = all.filter(|assembly| self.judge.fault_in(assembly).is_none());
        legal.take(tries).filter(|assembly| self.judge.wins(assembly).is_some()).count()
    }

    /// The most that a try may cost and still beat par.
    fn allowance(&self) -> u64 {
        let puzzle = &self.judge.puzzle;
        if puzzle.score == Score::FewestCells { puzzle.par - 1 } else { u64::MAX }
    }

    fn size(choices: &[Choice], allowance: u64) -> f64 {
        let Some((Choice { items, budget, cost }, rest)) = choices.split_first() else {
            return 1.0;
        };
        let (mut ways, mut size) = (1.0, 0.0);
        for count in (0..=*budget).take_while(|&count| count as u64 * cost <= allowance) {
            size += ways * Self::size(rest, allowance - count as u64 * cost);
            ways *= items.len().saturating_sub(count) as f64 / (count + 1) as f64;
        }
        size
    }

    pub fn is_feasible(&self) -> bool {
        let puzzle = &self.judge.puzzle;
        let is_slow = matches!(puzzle.goal, Goal::Signals(_)) || puzzle.generations > 5000;
        Self::size(&self.choices, self.allowance())
            <= if is_slow { MAX_SLOW_SEARCHED } else { MAX_SEARCHED }
    }

    /// Visits each set of items once. `first` and `used` are those of the first choice.
    fn each(
        choices: &[Choice],
        (first, used): (usize, usize),
        allowance: u64,
        chosen: &mut Vec<Item>,
        visit: &mut impl FnMut(&[Item]),
    ) {
        let Some((choice, rest)) = choices.split_first() else { return visit(chosen) };
        Self::each(rest, (0, 0), allowance, chosen, visit);
        for position in
            (first..choice.items.len()).filter(|_| used < choice.budget && choice.cost <= allowance)
        {
            chosen.push(choice.items[position]);
            Self::each(choices, (position + 1, used + 1), allowance - choice.cost, chosen, visit);
            chosen.pop();
        }
    }

    /// The best of all tries that beat par.
    fn better_than_par(&self) -> Option<(u64, Assembly)> {
        let (puzzle, mut best, mut count) = (&self.judge.puzzle, None, 0.0);
        Self::each(&self.choices, (0, 0), self.allowance(), &mut Vec::new(), &mut |items| {
            let (assembly, to_beat) =
                (assembly_of(items), best.as_ref().map_or(puzzle.par, |&(score, _)| score));
            let score =
                self.judge.wins(&assembly).filter(|&score| puzzle.score.is_better(score, to_beat));
            best = score.map(|score| (score, assembly)).or(best.take());
            count += 1.0;
        });
        assert!((count / Self::size(&self.choices, self.allowance()) - 1.0).abs() < 1e-9);
        best
    }

    /// The best that is reached from the solution by moving one piece at a time, each for the better.
    fn better_nearby(&self) -> Option<(u64, Assembly)> {
        let puzzle = &self.judge.puzzle;
        let (mut score, mut best) = (puzzle.par, self.judge.solution());
        loop {
            let before = score;
            for position in 0..best.pieces.len() {
                for &item in &self.choices[1 + best.pieces[position].part].items {
                    let Item::Piece(piece) = item else { continue };
                    let mut moved = best.clone();
                    moved.pieces[position] = piece;
                    let won = self.judge.wins(&moved);
                    if let Some(won) = won.filter(|&won| puzzle.score.is_better(won, score)) {
                        (score, best) = (won, moved);
                    }
                }
            }
            if score == before {
                return (score != puzzle.par).then_some((score, best));
            }
        }
    }
}

/// `PUZZLE=FILE` searches that file instead, which is how a new level's par is found.
#[test]
#[ignore = "it takes a minute, optimised"]
fn no_try_beats_a_proven_par() {
    let given = std::env::var("PUZZLE").ok().map(|path| std::fs::read_to_string(path).unwrap());
    let given = given.map(|text| std::sync::Arc::new(Puzzle::parse(&text).unwrap()));
    let proven = || levels().map(|level| level.puzzle.clone()).filter(|puzzle| puzzle.proven);
    for puzzle in given.map_or_else(|| Vec::from_iter(proven()), |given| vec![given]) {
        let judge = judge_of(&puzzle);
        let survey = Survey::of(&judge);
        println!("{}: its solution gives {:?}", puzzle.title, judge.outcome(&judge.solution()));
        let is_feasible = survey.is_feasible();
        let better = if is_feasible { survey.better_than_par() } else { survey.better_nearby() };
        if let Some((score, assembly)) = better {
            let stored = toml::to_string(&StoredTry::of(&assembly, &judge.kit)).unwrap();
            panic!("this scores {score}:\n{stored}");
        }
        assert!(is_feasible, "no move of one piece is better, but it has too many tries to search");
    }
}
