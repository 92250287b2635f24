//! The window on Linux, Windows and macOS.

mod preflight;

use std::{thread, time::Duration};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::LogPlugin,
    prelude::*,
    time::common_conditions::on_real_timer,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

pub(crate) use preflight::has_display;

use crate::{
    app::{
        Abort, Launch,
        window::{add_game, bevy_plugins, shell::frame},
    },
    engine::{Control, return_gaps},
};

/// Each frame frees buffers of megabytes, and the allocator would keep every page that one has used.
const TRIM_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) fn run(launch: Launch) -> Result<(), Abort> {
    preflight::check()?;
    let mut app = preflight::guard(|| {
        let plugins =
            bevy_plugins(frame::window(launch.size)).disable::<TerminalCtrlCHandlerPlugin>();
        let logs = std::env::var_os("RUST_LOG").is_some();
        let mut app = App::new();
        app.add_plugins(if logs { plugins } else { plugins.disable::<LogPlugin>() });
        app
    })?;
    let interrupt = launch.interrupt.clone();
    add_game(&mut app, launch);
    app.insert_resource(Interrupt(interrupt.clone()));
    app.add_systems(Startup, watch_for_signals).add_systems(First, exit_on_signal);
    app.add_systems(Last, return_gaps.run_if(on_real_timer(TRIM_INTERVAL)));
    match app.run() {
        _ if interrupt.is_cancelled() => Err(Abort::Interrupted),
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Abort::Failed(
            "the renderer failed; RUST_LOG=warn shows why, and --console needs none".into(),
        )),
    }
}

#[derive(Resource)]
struct Interrupt(Control);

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
