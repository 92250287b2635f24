//! Short messages to the user.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::{
    Phase,
    activity::{Activity, ReportActivity},
};
use crate::{
    app::simulation::{Simulation, SimulationEvent},
    count::readable,
};

const MAX_NOTICES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.report_activity(|notices: &Notices| {
        notices.until_next_expiry().map_or(Activity::Idle, Activity::DueIn)
    });
    app.add_systems(Update, relay.in_set(Phase::Inspect));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    News,
    Problem,
}

pub(super) struct Notice {
    pub text: String,
    pub tone: Tone,
    expires: Instant,
}

#[derive(Resource, Default)]
pub(super) struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), Tone::News, Duration::from_secs(4));
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.add(text.into(), Tone::Problem, Duration::from_secs(20));
    }

    fn add(&mut self, text: String, tone: Tone, lifetime: Duration) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, tone, expires: Instant::now() + lifetime });
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES));
    }

    /// The time until one of them goes.
    pub fn until_next_expiry(&self) -> Option<Duration> {
        self.0.iter().map(|notice| notice.expires.saturating_duration_since(Instant::now())).min()
    }
}

fn relay(
    mut events: MessageReader<SimulationEvent>,
    simulation: Res<Simulation>,
    mut notices: ResMut<Notices>,
) {
    notices.0.retain(|notice| notice.expires > Instant::now());
    for event in events.read() {
        match event {
            SimulationEvent::Failed(message) | SimulationEvent::Warned(message) => {
                notices.complain(message)
            }
            SimulationEvent::Loaded { warnings, .. } => {
                warnings.iter().for_each(|warning| notices.complain(warning))
            }
            SimulationEvent::DiedOut if simulation.board().origin.is_blank() => {
                notices.tell("The board is empty: click on it to draw")
            }
            SimulationEvent::DiedOut => notices.tell(format!(
                "Died out at generation {}",
                readable(simulation.board().generation())
            )),
            _ => {}
        }
    }
}
