//! What the kernel takes for a leaf under each rule. A universe measures that once.

use std::{hint::black_box, sync::Arc};

use parking_lot::Mutex;

use crate::{
    engine::{
        Universe,
        kernel::{Evolver, max_generations},
        leaf::Leaf,
    },
    rule::Rule,
};

/// A coarse clock can make the kernel look free, and tiles would then never be left.
const LEAST_PER_LEAF: f64 = 100e-9;
const MOST_RULES: usize = 16;

/// Intel cores run wide vectors several times slower until they have warmed up. So a timing from
/// before any work was done is repeated after some.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Core {
    Cold,
    Warm,
}

/// The latest rule is the last.
#[derive(Clone, Default)]
pub(in crate::engine) struct KernelTimes(Arc<Mutex<Vec<Timing>>>);

struct Timing {
    rule: Rule,
    core: Core,
    per_leaf: f64,
}

impl Universe {
    /// In seconds, for 16 generations.
    pub(super) fn time_per_leaf(&self, rule: &Rule, core: Core) -> f64 {
        let mut timings = self.kernel_times.0.lock();
        let per_leaf = match timings.iter().position(|timing| timing.rule == *rule) {
            Some(known) if timings[known].core >= core => return timings[known].per_leaf,
            Some(cold) => timings.remove(cold).per_leaf.min(self.time_kernel(rule)),
            None => self.time_kernel(rule),
        };
        if timings.len() == MOST_RULES {
            timings.remove(0);
        }
        timings.push(Timing { rule: rule.clone(), core, per_leaf });
        per_leaf
    }

    fn time_kernel(&self, rule: &Rule) -> f64 {
        const LEAVES: u32 = 4;
        let (mut evolver, planes) = (Evolver::new(self, rule), rule.planes());
        // Full, so that no kernel takes a short cut.
        let full = Leaf::from_rows(|_| u32::MAX);
        let (mut quads, mut middles) = (vec![[&Leaf::EMPTY; 4]; planes], vec![Leaf::EMPTY; planes]);
        quads[0] = [&full; 4];
        let generations = max_generations(rule);
        let mut sample = || {
            let start = self.clock.now();
            match quads[..] {
                [quad] => evolver.evolve_each(
                    black_box(&[quad; LEAVES as usize]),
                    generations,
                    black_box(&mut [Leaf::EMPTY; LEAVES as usize]),
                ),
                _ => (0..LEAVES).for_each(|_| {
                    let (quads, middles) = black_box((&quads, &mut middles));
                    evolver.evolve_planes(quads, generations, middles)
                }),
            }
            self.clock.since(start).as_secs_f64() / f64::from(LEAVES)
        };
        (sample().min(sample()) * f64::from(rule.range())).max(LEAST_PER_LEAF)
    }
}
