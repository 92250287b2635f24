//! The campaign, the judge, aiming and the lessons, against the naive simulator and published facts.

mod aiming;
mod campaign;
mod files;
mod lessons;
mod survey;

use super::*;
use crate::{
    engine::{Control, tests::universe},
    workspace::Assembly,
};

fn judge_of(puzzle: &Puzzle) -> Judge {
    Judge::new(puzzle.clone().into(), &universe(), &Control::default()).unwrap()
}

fn judge_for(key: &str) -> Judge {
    judge_of(&level(key).unwrap().puzzle)
}

impl Judge {
    fn solution(&self) -> Assembly {
        self.puzzle.solution.assembly(&self.kit).unwrap()
    }

    fn outcome(&self, assembly: &Assembly) -> Outcome {
        self.verdict(assembly, &Control::default()).unwrap().outcome
    }

    fn wins(&self, assembly: &Assembly) -> Option<u64> {
        self.score(assembly, &Control::default()).unwrap()
    }

    fn reason(&self, assembly: &Assembly) -> String {
        match self.outcome(assembly) {
            Outcome::Lost { reason, .. } => reason,
            won => panic!("{}: {won:?} with {assembly:?}", self.puzzle.title),
        }
    }
}
