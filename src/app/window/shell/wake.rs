//! Lets the window sleep whenever nothing is happening.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use web_time::Instant;

use super::{
    activity::{Activity, Reports},
    screen::Screen,
};
use crate::{app::simulation::Simulation, workspace::Event};

/// A change takes this many frames to pass through the panels, the systems and the renderer.
const FRAMES_TO_SETTLE: u8 = 4;
const POLL: Duration = Duration::from_millis(30);
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, read_clock.before(TimeSystems));
    app.add_systems(Last, (schedule_next_frame, log_frame).after(Reports));
}

/// Bevy would use the time at which it last rendered, which is from before any sleep. A press that
/// woke the window would then seem to be held for too long to be a click.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn schedule_next_frame(
    activity: Res<Activity>,
    mut input: MessageReader<WindowEvent>,
    mut events: MessageReader<Event>,
    mut settings: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    (screen, next_screen): (Res<State<Screen>>, Res<NextState<Screen>>),
    mut quiet_frames: Local<u8>,
) {
    let is_input = |event: &&WindowEvent| {
        !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_))
    };
    let has_news = input.read().filter(is_input).count() + events.read().count() > 0
        || screen.is_changed()
        || !matches!(*next_screen, NextState::Unchanged);
    let is_active = has_news || matches!(*activity, Activity::Moving | Activity::Working);
    *quiet_frames = if is_active { 0 } else { quiet_frames.saturating_add(1) };
    let wait = match *activity {
        Activity::Working if !has_news => POLL,
        _ if *quiet_frames < FRAMES_TO_SETTLE => Duration::ZERO,
        Activity::DueIn(wait) => wait,
        _ => LONGEST_SLEEP,
    };
    if wait.is_zero() {
        redraw.write(RequestRedraw);
    } else {
        let mode = UpdateMode::reactive_low_power(wait);
        *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

/// The benchmark reads this, with `RUST_LOG=frame=debug`.
fn log_frame(time: Res<Time<Real>>, simulation: Res<Simulation>) {
    let milliseconds = time.last_update().map_or(0.0, |start| start.elapsed().as_secs_f64() * 1e3);
    debug!(target: "frame", "work {milliseconds:.2} computing {} generation {}", simulation.job().is_some(), simulation.board().generation());
}
