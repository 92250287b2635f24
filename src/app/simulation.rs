//! The plugin that both front-ends share: a workspace as a resource, and the timer that paces its
//! runs. They send it requests, and read it and its `Event`s.

use std::time::Duration;

use bevy::prelude::*;

use crate::workspace::{Event, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Event>();
    app.configure_sets(Update, (Stage::Input, Stage::Simulate, Stage::Present).chain());
    app.add_systems(Update, (tick, carry_out).chain().in_set(Stage::Simulate));
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Stage {
    /// Front-ends turn input into requests.
    Input,
    Simulate,
    /// Front-ends show the board.
    Present,
}

impl Message for Event {}

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Simulation {
    #[deref]
    workspace: Workspace,
    timer: Timer,
    /// The run that the timer is counting for.
    run: Option<u64>,
}

impl Simulation {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, timer: Timer::new(Duration::ZERO, TimerMode::Repeating), run: None }
    }

    /// How long a front-end may sleep before the simulation needs a frame.
    pub fn until_next_frame(&self) -> Option<Duration> {
        let clock = self.clock();
        let elapsed =
            if self.run == clock.present_run() { self.timer.elapsed() } else { Duration::ZERO };
        let is_free = !clock.is_held_at(self.board().generation());
        let step =
            (clock.is_running && is_free && self.job().is_none()).then(|| match clock.is_due() {
                true => Duration::ZERO,
                false => clock.interval.saturating_sub(elapsed),
            });
        self.until_next_update().into_iter().chain(step).min()
    }
}

/// By real time, since virtual time is clamped and would slow a run on a slow renderer.
fn tick(mut simulation: ResMut<Simulation>, time: Res<Time<Real>>) {
    let Simulation { workspace, timer, run } = &mut *simulation;
    let clock = workspace.clock();
    if std::mem::replace(run, clock.present_run()) != *run {
        timer.reset();
    }
    if clock.is_running {
        timer.set_duration(clock.interval);
        workspace.pass_time(time.delta(), timer.tick(time.delta()).just_finished());
    }
}

fn carry_out(mut simulation: ResMut<Simulation>, mut events: MessageWriter<Event>) {
    events.write_batch(simulation.update());
}

#[cfg(test)]
mod tests {
    use bevy::time::TimeUpdateStrategy;

    use super::*;
    use crate::{engine::tests::universe, format::Document, workspace::Request};

    #[test]
    fn the_timer_paces_a_run() {
        const FRAME: Duration = Duration::from_millis(20);
        let glider = Document::from_library(&universe(), "glider").unwrap();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugin));
        app.insert_resource(Simulation::new(Workspace::new(glider, None, 4 * FRAME, 1u8.into())));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).update();
        app.world_mut().resource_mut::<Simulation>().send(Request::Run);
        for _ in 0..=20 {
            app.update();
            while app.world().resource::<Simulation>().job().is_some() {
                app.world_mut().run_system_cached(carry_out).unwrap();
            }
        }
        assert_eq!(*app.world().resource::<Simulation>().board().generation(), 5u8.into());
    }
}
