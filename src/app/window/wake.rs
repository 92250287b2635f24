//! Lets the window sleep whenever nothing is happening.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use super::{
    Intent,
    camera::{Follow, View},
    editor::{Editor, Preview},
    files::{Files, Recovery},
    input::HeldKeys,
    insight::Insight,
    notices::Notices,
    panels::Panels,
};
use crate::{
    app::simulation::{Request, Simulation},
    engine::Control,
};

/// A change takes this many frames to pass through the panels, the systems and the renderer.
const FRAMES_TO_SETTLE: u8 = 4;
const POLL: Duration = Duration::from_millis(30);
const DOZE: Duration = Duration::from_secs(60);

pub(super) fn plugin(interrupt: Control) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Interrupt(interrupt.clone()))
            .insert_resource(FrameStart(Instant::now()));
        app.add_systems(Startup, watch_for_signals);
        app.add_systems(
            First,
            (|mut start: ResMut<FrameStart>| start.0 = Instant::now(), exit_on_signal),
        );
        app.add_systems(Last, (schedule_next_frame, log_frame));
    }
}

#[derive(Resource)]
struct Interrupt(Control);

#[derive(Resource)]
struct FrameStart(Instant);

/// A signal does not wake the event loop, so a thread does that.
fn watch_for_signals(interrupt: Res<Interrupt>, proxy: Res<EventLoopProxyWrapper>) {
    let (interrupt, proxy) = (interrupt.0.clone(), (**proxy).clone());
    let _ = thread::Builder::new().spawn(move || {
        while !interrupt.is_cancelled() {
            thread::sleep(Duration::from_millis(200));
        }
        proxy.send_event(WinitUserEvent::WakeUp).is_ok()
    });
}

fn exit_on_signal(interrupt: Res<Interrupt>, mut exit: MessageWriter<AppExit>) {
    if interrupt.0.is_cancelled() {
        exit.write(AppExit::Success);
    }
}

fn schedule_next_frame(
    (simulation, view, keys, notices): (Res<Simulation>, Res<View>, Res<HeldKeys>, Res<Notices>),
    (editor, preview, insight, follow): (Res<Editor>, Res<Preview>, Res<Insight>, Res<Follow>),
    (files, recovery, panels): (Res<Files>, Res<Recovery>, Res<Panels>),
    mut news: (MessageReader<WindowEvent>, MessageReader<Intent>, MessageReader<Request>),
    mut settings: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut last: Local<(u64, u8)>,
) {
    let (revision, quiet_frames) = &mut *last;
    let is_input = |event: &&WindowEvent| {
        !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_))
    };
    let is_working = editor.is_busy()
        || preview.is_busy()
        || insight.is_busy()
        || files.is_busy()
        || panels.is_busy();
    let has_news =
        news.0.read().filter(is_input).count() + news.1.read().count() + news.2.read().count() > 0
            || std::mem::replace(revision, simulation.revision()) != simulation.revision();
    let is_moving = view.is_moving() || keys.direction() != Vec2::ZERO;
    *quiet_frames =
        if has_news || is_moving || is_working { 0 } else { quiet_frames.saturating_add(1) };

    let waits = [
        simulation
            .patience()
            .map(|wait| if simulation.job().is_some() { wait.max(POLL / 3) } else { wait }),
        notices.patience(),
        (recovery.is_busy() || follow.is_busy()).then_some(10 * POLL),
    ];
    let wait = if is_working && !has_news && !is_moving {
        POLL
    } else if *quiet_frames < FRAMES_TO_SETTLE {
        Duration::ZERO
    } else {
        waits.into_iter().flatten().min().unwrap_or(DOZE)
    };
    if wait.is_zero() {
        redraw.write(RequestRedraw);
    } else {
        let mode = UpdateMode::reactive_low_power(wait);
        *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
    }
}

/// The benchmark reads this, with `RUST_LOG=frame=debug`.
fn log_frame(start: Res<FrameStart>, simulation: Res<Simulation>) {
    let milliseconds = start.0.elapsed().as_secs_f64() * 1e3;
    debug!(target: "frame", "work {milliseconds:.2} computing {}", simulation.job().is_some());
}
