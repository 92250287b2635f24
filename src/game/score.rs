//! Scores, and the medals that they earn.

use serde::{Deserialize, Serialize};

use super::words::counted;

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

    /// The worst score that earns silver: a quarter from par, but no more than 16 where time counts.
    pub fn silver(self, par: u64) -> u64 {
        let quarter = par.div_ceil(4).max(1);
        match self {
            Self::FewestCells => par.saturating_add(quarter),
            Self::Soonest => par.saturating_add(quarter.min(16)),
            Self::Longest => par.saturating_sub(quarter),
        }
    }

    /// Any win earns bronze.
    pub fn medal(self, score: u64, par: u64) -> Medal {
        match () {
            () if !self.is_better(par, score) => Medal::Gold,
            () if !self.is_better(self.silver(par), score) => Medal::Silver,
            () => Medal::Bronze,
        }
    }
}
