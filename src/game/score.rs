//! Scores, and the medals that they earn.

use serde::{Deserialize, Serialize};

use super::{Goal, Puzzle, words::counted};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Score {
    FewestCells,
    Soonest,
    Longest,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Score {
    pub fn is_better(self, score: u64, than: u64) -> bool {
        if self == Self::Longest { score > than } else { score < than }
    }

    pub fn describe(self, score: u64) -> String {
        counted(score, if self == Self::FewestCells { "cell" } else { "generation" })
    }

    pub fn aim(self) -> &'static str {
        match self {
            Self::FewestCells => "Fewer cells",
            Self::Soonest => "Sooner",
            Self::Longest => "Longer",
        }
    }
}

impl Puzzle {
    /// The worst score that earns silver: a quarter from par, but no more than 16 where sooner is better.
    pub fn silver(&self) -> u64 {
        let (par, quarter) = (self.par, self.par.div_ceil(4).max(1));
        match (self.score, &self.goal) {
            (Score::FewestCells, _) => par.saturating_add(quarter),
            (Score::Soonest, _) => par.saturating_add(quarter.min(16)),
            // A quarter from par may be less than the goal, which would leave no score for bronze.
            (Score::Longest, &Goal::Lasts(least)) => {
                par.saturating_sub(quarter).max(par.midpoint(least))
            }
            (Score::Longest, _) => par.saturating_sub(quarter),
        }
    }

    /// Any win earns bronze.
    pub fn medal(&self, score: u64) -> Medal {
        match () {
            () if !self.score.is_better(self.par, score) => Medal::Gold,
            () if !self.score.is_better(self.silver(), score) => Medal::Silver,
            () => Medal::Bronze,
        }
    }
}
