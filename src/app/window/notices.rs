//! Short messages to the user.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Phase;
use crate::{
    app::simulation::{Happening, Simulation},
    count::readable,
};

const MAX_NOTICES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(Update, relay.in_set(Phase::Inspect));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    News,
    Trouble,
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
        self.add(text.into(), Tone::Trouble, Duration::from_secs(20));
    }

    fn add(&mut self, text: String, tone: Tone, lifetime: Duration) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, tone, expires: Instant::now() + lifetime });
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES));
    }

    /// The time until one of them goes.
    pub fn patience(&self) -> Option<Duration> {
        self.0.iter().map(|notice| notice.expires.saturating_duration_since(Instant::now())).min()
    }
}

fn relay(
    mut happenings: MessageReader<Happening>,
    simulation: Res<Simulation>,
    mut notices: ResMut<Notices>,
) {
    notices.0.retain(|notice| notice.expires > Instant::now());
    for happening in happenings.read() {
        match happening {
            Happening::Failed(message) => notices.complain(message),
            Happening::Loaded { warnings, .. } => {
                warnings.iter().for_each(|warning| notices.complain(warning))
            }
            Happening::DiedOut if simulation.board().origin.is_empty() => {
                notices.tell("The board is empty: click on it to draw")
            }
            Happening::DiedOut => notices.tell(format!(
                "Died out at generation {}",
                readable(simulation.board().generation())
            )),
            Happening::Changed | Happening::Advanced => {}
        }
    }
}
