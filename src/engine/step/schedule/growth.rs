//! How the cost of tiles grows as a run goes on, taken to be as a power of its generations.
//!
//! Without it, every jump of a growing pattern would seem slower than tiles.

/// A pattern that fills the plane.
const MAX_POWER: f64 = 2.0;
/// Surveys must be so many times as far into the run to show a trend.
const LEAST_SPAN: f64 = 1.4;

#[derive(Default)]
pub(super) struct Growth {
    generations: f64,
    /// The `generations` for which the cost of a pass was last found.
    known_at: f64,
    /// The survey that the next is compared with.
    earlier: Option<Sample>,
    power: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    generations: f64,
    leaves: f64,
    cost: f64,
}

impl Growth {
    pub fn advanced(&mut self, generations: f64) {
        self.generations = (self.generations + generations).min(1e30);
    }

    pub fn generations(&self) -> f64 {
        self.generations
    }

    pub fn measured(&mut self) {
        self.known_at = self.generations;
    }

    pub fn surveyed(&mut self, leaves: usize, cost: Option<f64>) {
        self.measured();
        let Some(cost) = cost.filter(|_| self.generations > 0.0) else { return };
        let now = Sample { generations: self.generations, leaves: leaves as f64, cost };
        if let Some(earlier) = self.earlier {
            let span = now.generations / earlier.generations;
            if span < LEAST_SPAN {
                return;
            }
            // A trail adds leaves but no cost, and a cost that grows without leaves is noise.
            let factor = (now.leaves / earlier.leaves).min(now.cost / earlier.cost);
            self.power = factor.max(1.0).log(span).min(MAX_POWER);
        }
        self.earlier = Some(now);
    }

    /// The mean cost of the next so many generations, as a multiple of the one last found.
    pub fn mean_over(&self, generations: f64) -> f64 {
        if self.power == 0.0 || generations == 0.0 {
            return 1.0;
        }
        let (span, power) = (generations / self.generations, self.power);
        let so_far = (self.generations / self.known_at).powf(power);
        so_far * ((power + 1.0) * span.ln_1p()).exp_m1() / ((power + 1.0) * span)
    }
}
