//! Short messages to the user.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use web_time::Instant;

use super::{
    Phase, Shell,
    activity::{Activity, ReportActivity},
    settings::Settings,
    style::{bubble, colour},
};
use crate::{app::simulation::Simulation, count::readable, workspace::Event};

const MAX_NOTICES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.report_activity(|notices: &Notices| {
        notices.until_next_expiry().map_or(Activity::Idle, Activity::DueIn)
    });
    app.add_in(Phase::React, relay);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    News,
    Problem,
}

pub(crate) struct Notice {
    pub text: String,
    pub tone: Tone,
    expires: Instant,
}

#[derive(Resource, Default)]
pub(crate) struct Notices(pub Vec<Notice>);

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
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    mut notices: ResMut<Notices>,
) {
    notices.0.retain(|notice| notice.expires > Instant::now());
    for event in events.read() {
        match event {
            Event::Failed(message) | Event::Warned(message) => notices.complain(message),
            Event::Told(news) => notices.tell(news),
            Event::Loaded { warnings, .. } => {
                warnings.iter().for_each(|warning| notices.complain(warning))
            }
            // A puzzle gives its own verdict.
            Event::DiedOut
                if simulation.assembler().is_some() && !simulation.board().origin.is_blank() => {}
            Event::DiedOut if simulation.board().origin.is_blank() => {
                notices.tell("The board is empty: click on it to draw")
            }
            Event::DiedOut => notices.tell(format!(
                "Died out at generation {}",
                readable(simulation.board().generation())
            )),
            _ => {}
        }
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let problem = colour(world.resource::<Settings>().theme.death);
    world.resource_mut::<Notices>().0.retain(|notice| {
        let frame = if notice.tone == Tone::Problem {
            bubble(ui).stroke((1.0, problem))
        } else {
            bubble(ui)
        };
        let label = egui::Label::new(&notice.text).wrap().sense(egui::Sense::click());
        !frame.show(ui, |ui| ui.add(label).on_hover_text("Click to dismiss").clicked()).inner
    });
}
