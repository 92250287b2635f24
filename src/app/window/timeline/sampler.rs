//! Fills in the population plot with real samples, while the simulation has nothing to do.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use num_bigint::BigUint;
use parking_lot::Mutex;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{Activity, Phase, ReportActivity, Settings, Shell},
    },
    engine::{Pattern, Runner},
    workspace::Task,
};

/// A plot is not worth more of the processor than this. The rest stays a gap.
const TIME_LIMIT: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sampler>();
    app.report_activity(|sampler: &Sampler| Activity::SLOW_POLL.when(sampler.is_busy()));
    app.add_in(Phase::Inspect, sample);
}

#[derive(Resource, Default)]
pub(crate) struct Sampler {
    /// The timeline's origin, and how far it went.
    asked: Option<(Arc<Pattern>, BigUint)>,
    task: Option<Task<()>>,
    /// Generations and their populations, as they come in.
    found: Arc<Mutex<Vec<(BigUint, BigUint)>>>,
}

impl Sampler {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    fn start(simulation: &Simulation) -> Self {
        let timeline = simulation.timeline();
        let with_checkpoint = |generation| (timeline.before(&generation).clone(), generation);
        let wanted = Vec::from_iter(timeline.unsampled().into_iter().map(with_checkpoint));
        let found = Arc::<Mutex<Vec<_>>>::default();
        let (shared, origin) = (Arc::clone(&found), Arc::clone(&simulation.board().origin));
        let mut runner = Runner::new(Pattern::clone(&origin));
        let task = (!wanted.is_empty()).then(|| {
            Task::spawn(move |control| {
                for (checkpoint, generation) in wanted {
                    if checkpoint.generation() > runner.generation() {
                        runner = Runner::new(checkpoint);
                    }
                    runner.advance(&(&generation - runner.generation()), control)?;
                    let population = runner.population()?;
                    shared.lock().push((generation, population));
                }
                Ok(())
            })
        });
        Self { asked: Some((origin, timeline.furthest().clone())), task, found }
    }
}

fn sample(
    mut simulation: ResMut<Simulation>,
    settings: Res<Settings>,
    mut sampler: ResMut<Sampler>,
) {
    let is_free = settings.timeline && !simulation.clock().is_running && simulation.job().is_none();
    let is_current = sampler.asked.as_ref().is_some_and(|(origin, furthest)| {
        Arc::ptr_eq(origin, &simulation.board().origin)
            && furthest == simulation.timeline().furthest()
    });
    if !is_current || (!is_free && sampler.is_busy()) {
        *sampler = if is_free { Sampler::start(&simulation) } else { Sampler::default() };
    }
    // A failure, such as a want of memory, only leaves the gap.
    Task::finish(&mut sampler.task);
    sampler.task.take_if(|task| task.elapsed() > TIME_LIMIT);
    for (generation, population) in sampler.found.lock().drain(..) {
        simulation.timeline_mut().add_sample(&generation, &population);
    }
}
