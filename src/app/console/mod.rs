//! The console: a `MinimalPlugins` app that needs no display and no GPU.

mod keys;
mod screen;
mod view;

use std::{sync::Arc, time::Duration};

use bevy::{app::ScheduleRunnerPlugin, ecs::schedule::SingleThreadedExecutor, prelude::*};
use num_traits::ToPrimitive;
use parking_lot::Mutex;
use screen::Screen;
pub(crate) use view::Glyphs;
use view::View;

use super::{
    Abort, Launch,
    simulation::{self, Simulation, Stage},
};
use crate::{
    engine::Control,
    picture::Look,
    workspace::{Event, Request, Workspace},
};

const DEFAULT_FRAMES: u64 = 120;

pub(crate) fn run(launch: Launch, glyphs: Glyphs) -> Result<(), Abort> {
    let ending = Arc::new(Mutex::new(Ok(())));
    let look = Look {
        theme: launch.theme.unwrap_or_default(),
        colour: launch.colour.unwrap_or_default(),
        is_plain: false,
    };
    let screen = Screen::open(launch.size, look).map_err(Abort::Output)?;
    let mut app = App::new();
    // The loop does not wait: reading the keys does, for just as long as the simulation allows.
    app.add_plugins((
        MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::ZERO)),
        simulation::plugin,
        plugin,
    ));
    app.insert_resource(View::new(if screen.is_terminal() { glyphs } else { Glyphs::Ascii }));
    app.insert_resource(screen);
    app.insert_resource(Playback {
        frames_left: launch
            .frames
            .map_or(DEFAULT_FRAMES, |frames| frames.to_u64().unwrap_or(u64::MAX)),
        drawn: None,
        quitting: false,
        interrupt: launch.interrupt,
        ending: Arc::clone(&ending),
    });
    app.insert_resource(Simulation::new(Workspace::new(
        launch.document,
        None,
        launch.interval,
        launch.step,
    )));
    app.run();
    std::mem::replace(&mut *ending.lock(), Ok(()))
}

fn plugin(app: &mut App) {
    app.add_systems(Update, (present, keys::wait_and_read).chain().in_set(Stage::Present));
    // These few systems form one chain, and waking other threads for them would take most of a frame.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// How far the console has got.
#[derive(Resource)]
struct Playback {
    frames_left: u64,
    /// The revision of the board that was last drawn.
    drawn: Option<u64>,
    quitting: bool,
    interrupt: Control,
    ending: Arc<Mutex<Result<(), Abort>>>,
}

fn present(
    mut simulation: ResMut<Simulation>,
    view: Res<View>,
    mut playback: ResMut<Playback>,
    mut screen: ResMut<Screen>,
    mut events: MessageReader<Event>,

    mut exit: MessageWriter<AppExit>,
) {
    let board = simulation.board();
    let is_new = playback.drawn != Some(simulation.revision());
    let failure = events.read().find_map(|event| match event {
        Event::Failed(message) => Some(Abort::Failed(message.clone())),
        _ => None,
    });
    let abort = failure.or_else(|| playback.interrupt.is_cancelled().then_some(Abort::Interrupted));
    let outcome = if board.has_died_out() {
        screen.close(&format!("died out: generation {}", board.generation())).map_err(Abort::Output)
    } else if abort.is_some() || playback.quitting || (is_new && playback.frames_left == 0) {
        let verb = if abort.is_some() { "stopped" } else { "finished" };
        let last_line =
            format!("{verb}: generation {}  population {}", board.generation(), board.population);
        screen.close(&last_line).map_err(Abort::Output).and(abort.map_or(Ok(()), Err))
    } else {
        let is_first = playback.drawn.replace(simulation.revision()).is_none();
        if is_first {
            simulation.send(Request::Run);
        }
        playback.frames_left -= u64::from(is_new);
        let is_running = is_first || simulation.clock().is_running;
        let Err(error) = screen.draw(&simulation, &view, is_new, is_running) else { return };
        Err(Abort::Output(error))
    };
    *playback.ending.lock() = outcome;
    playback.quitting = true;
    exit.write(AppExit::Success);
}
