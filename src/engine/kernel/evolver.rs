//! The choice of a method for the base case, by the rule and the squares.

use super::{
    Backend, MAX_GENERATIONS, evolve, lanes,
    lookup::{self, Lookup, NodeTask, WorkedOut},
    rows, sliced,
    thread_cache::ThreadCache,
};
use crate::{
    engine::{
        Level, Universe,
        leaf::Leaf,
        store::{Halt, Id, Quad, Worker},
    },
    rule::{Phase, Program, Rule, Transition},
};

/// A backend bound to a rule, with the scratch space that one thread needs to run it.
pub(in crate::engine) struct Evolver {
    pub(super) backend: Backend,
    pub(super) rule: Rule,
    /// The phase of the first generation to be computed.
    pub phase: Phase,
    is_life: bool,
    wires: Vec<lanes::Plane>,
    universe: Universe,
    cache: Option<Box<ThreadCache>>,
    /// For each phase of a rule with two diagrams, since a cache serves only one.
    halves: Option<Box<[Evolver; 2]>>,
}

impl Evolver {
    pub fn new(universe: &Universe, rule: &Rule) -> Self {
        let program = rule.program(|| false);
        let wires = match program {
            Program::TwoState(transition) => evolve::wires_for([transition; 2]),
            Program::Alternating(transitions) | Program::Sliced(transitions, _) => {
                evolve::wires_for(transitions)
            }
            Program::Diagram(_) | Program::Diagrams(_) => Vec::new(),
        };
        Self {
            backend: universe.backend,
            rule: rule.clone(),
            phase: Phase::Even,
            is_life: matches!(program, Program::TwoState(Transition::Life)),
            wires,
            universe: universe.clone(),
            cache: None,
            halves: None,
        }
    }

    pub fn in_phase(mut self, phase: Phase) -> Self {
        self.phase = phase;
        self
    }

    /// The middle of four leaves, given in reading order, after `generations`. The rule must have
    /// two states.
    #[inline(always)]
    pub fn evolve(&mut self, quad: [&Leaf; 4], generations: u32) -> Leaf {
        debug_assert!(generations <= MAX_GENERATIONS);
        match self.is_life {
            true => self.backend.run(evolve::LifeTask { quad, generations }),
            false => self.evolve_other(quad, None, generations),
        }
    }

    /// As `evolve`, for several squares, which is quicker.
    #[inline(always)]
    pub fn evolve_each(&mut self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) {
        let done =
            if self.is_life { self.backend.run_folded(quads, generations, middles) } else { 0 };
        for (&quad, middle) in quads.iter().zip(middles).skip(done) {
            *middle = self.evolve(quad, generations);
        }
    }

    /// As `evolve_each`, for squares whose parts are likely to come again.
    #[inline(always)]
    pub fn evolve_cached(&mut self, quads: &[[&Leaf; 4]], generations: u32, to: &mut [Leaf]) {
        if self.is_life || generations < MAX_GENERATIONS || !self.evolve_by_patches(quads, to) {
            self.evolve_each(quads, generations, to);
        }
    }

    /// False, with nothing done, where the cache would not save time.
    pub(super) fn evolve_by_patches(&mut self, quads: &[[&Leaf; 4]], middles: &mut [Leaf]) -> bool {
        let table = match self.rule.program(|| false) {
            Program::TwoState(Transition::General(..)) if self.backend.has_quick_rows() => {
                return false;
            }
            Program::TwoState(Transition::General(_, table) | Transition::Counted(_, table)) => {
                table
            }
            _ => return false,
        };
        let ThreadCache { patches, budget, .. } =
            &mut **self.cache.get_or_insert_with(|| self.universe.take_thread_cache(&self.rule));
        let task = patches.task(quads, middles, budget);
        task.map(|task| self.backend.run_by_rows(table, task)).is_some()
    }

    pub(super) fn evolve_other(
        &mut self,
        quad: [&Leaf; 4],
        walls: Option<[&Leaf; 4]>,
        generations: u32,
    ) -> Leaf {
        let transitions = match self.rule.program(|| false) {
            Program::TwoState(Transition::General(_, table))
                if walls.is_none() && self.backend.prefers_rows(quad) =>
            {
                return self.backend.run_by_rows(table, rows::Task { quad, generations });
            }
            Program::TwoState(transition) => [transition; 2],
            Program::Alternating(transitions) => in_turn(transitions, self.phase),
            _ => unreachable!("{} has more than one plane", self.rule),
        };
        self.backend.run(evolve::Task {
            quad,
            generations,
            transitions,
            walls,
            wires: &mut self.wires,
        })
    }

    /// Whether `evolve_nodes` can take this square.
    #[inline(always)]
    pub fn takes_nodes(&self, quad: Quad, worker: &Worker<'_>) -> bool {
        let is_open = |id| worker.plane_ids(id)[self.rule.planes() - 1].is_empty();
        matches!(self.rule.program(|| false), Program::Diagram(_))
            && (!self.rule.has_walls() || quad.into_iter().all(is_open))
    }

    /// The highest level of the squares that `evolve_nodes` can take, whatever is in them.
    pub fn highest_level_taken(&self) -> Level {
        let is_cached =
            matches!(self.rule.program(|| false), Program::Diagram(_)) && !self.rule.has_walls();
        let height = if is_cached { lookup::MOST_HEIGHT } else { 0 };
        (0..height).fold(Level::BASE, |level, _| level.above())
    }

    /// Holds the middle of each square after a quarter of its side in generations, from a diagram's
    /// remembered small squares, and counts those that were new. `None`, with nothing done, if they
    /// have no room or are too many.
    pub fn evolve_nodes(
        &mut self,
        quads: &[Quad],
        level: Level,
        worker: &mut Worker<'_>,
        results: &mut [Id],
    ) -> Result<Option<WorkedOut>, Halt> {
        let Program::Diagram(diagram) = self.rule.program(|| false) else { return Ok(None) };
        let ThreadCache { lookup, budget, .. } =
            &mut **self.cache.get_or_insert_with(|| self.universe.take_thread_cache(&self.rule));
        let (planes, height) = (self.rule.planes(), (level.get() - Level::BASE.get()) as usize);
        let task = NodeTask { backend: self.backend, diagram, planes, quads, height };
        lookup.get_or_insert_with(Lookup::new).evolve_nodes(task, worker, budget, results)
    }

    /// As `evolve`, for each of any rule's planes.
    pub fn evolve_planes(&mut self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) {
        debug_assert!(generations <= MAX_GENERATIONS && quads.len() == self.rule.planes());
        match self.rule.has_walls() {
            true => self.evolve_within_walls(quads, generations, middles),
            false => self.evolve_states(quads, generations, middles),
        }
    }

    #[inline]
    pub(super) fn evolve_states(
        &mut self,
        quads: &[[&Leaf; 4]],
        generations: u32,
        middles: &mut [Leaf],
    ) {
        match self.rule.program(|| has_state_past_six(quads)) {
            Program::TwoState(_) | Program::Alternating(_) => {
                middles[0] = self.evolve(quads[0], generations)
            }
            Program::Sliced(transitions, layers) => self.backend.run(sliced::Task {
                quads,
                generations,
                transitions: in_turn(transitions, self.phase),
                layers,
                wires: &mut self.wires,
                middles,
            }),
            Program::Diagram(diagram) => {
                let ThreadCache { lookup, .. } = &mut **self
                    .cache
                    .get_or_insert_with(|| self.universe.take_thread_cache(&self.rule));
                let task = lookup::Task { backend: self.backend, diagram, quads, generations };
                lookup.get_or_insert_with(Lookup::new).evolve(task, middles)
            }
            Program::Diagrams(_) if generations > 1 => {
                self.evolve_singly(quads, None, generations, middles)
            }
            Program::Diagrams(rules) => {
                let new = || Box::new(rules.each_ref().map(|rule| Self::new(&self.universe, rule)));
                let half = &mut self.halves.get_or_insert_with(new)[self.phase as usize];
                half.evolve_states(quads, generations, middles)
            }
        }
    }
}

impl Drop for Evolver {
    fn drop(&mut self) {
        if let Some(cache) = self.cache.take() {
            self.universe.keep_thread_cache(&self.rule, cache);
        }
    }
}

#[inline(always)]
fn in_turn(by_phase: [&Transition; 2], first: Phase) -> [&Transition; 2] {
    [by_phase[first as usize], by_phase[first.next() as usize]]
}

fn has_state_past_six(quads: &[[&Leaf; 4]]) -> bool {
    let both = |a: &Leaf, b: &Leaf| a.zip_with(b, |a, b| a & b);
    let has_seven = |i: usize| !both(&both(quads[0][i], quads[1][i]), quads[2][i]).is_empty();
    quads[3..].as_flattened().iter().any(|leaf| !leaf.is_empty()) || (0..4).any(has_seven)
}
