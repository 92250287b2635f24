//! Running, stepping and going back: the commands, the bar along the bottom and the status line.

mod progress;
mod status;
mod transport;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Command, Escape, Menu, Prompt, Reach, Shell, Slot, commands, send, simulation_of,
        },
    },
    count,
    workspace::{Edit, Request},
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_panel(Slot::Transport, transport::show);
    app.add_panel(Slot::Strip, status::show).add_panel(Slot::AboveNotices, progress::show);
    app.on_escape(Escape::LongWork, |world| {
        cancel_if(simulation_of(world).job().is_some_and(|job| job.is_noticeable()), world)
    });
    app.on_escape(Escape::Run, |world| {
        cancel_if(
            simulation_of(world).job().is_some() || simulation_of(world).clock().is_running,
            world,
        )
    });
}

commands! {
    RUN_OR_STOP = Command::new(Menu::Run, 0, "Simulate / Stop", "Enter", |world| send(world, Request::RunOrPause))
        .tooltip("Run the pattern, or stop it")
        .reach(Reach::AnyBoard);
    ONE_GENERATION = Command::new(Menu::Run, 1, "One Generation", "Space", |world| send(world, Request::PauseOrNudge))
        .tooltip("Pause, or when paused advance one generation")
        .reach(Reach::AnyBoard)
        .repeating();
    NEXT = Command::new(Menu::Run, 2, "Next", "Tab", |world| send(world, Request::Next))
        .tooltip("Advance by one step")
        .icon(icon::SKIP_FORWARD)
        .reach(Reach::AnyBoard)
        .repeating();
    BACK = Command::new(Menu::Run, 20, "Back", "B", |world| send(world, Request::Back))
        .tooltip("Go back by one step")
        .icon(icon::SKIP_BACK)
        .reach(Reach::AnyBoard)
        .repeating()
        .available_when(|world| {
            let board = simulation_of(world).board();
            !board.is_at_origin() || board.can_rewind()
        });
    REVERSE_TIME = Command::new(Menu::Run, 24, "Reverse Time", "Ctrl+Shift+B", |world| send(world, Edit::ReverseTime))
        .tooltip("Under a reversible Margolus rule, make the run retrace its steps")
        .available_when(|world| simulation_of(world).board().pattern.rule().inverse().is_some());
    SET_GENERATION = Command::new(Menu::Run, 22, "Set Generation…", "Ctrl+Shift+G", ask_for_generation)
        .tooltip("Count these cells as another generation");
    RESET = Command::new(Menu::Run, 23, "Reset", "Ctrl+R", |world| send(world, Request::Reset))
        .tooltip("Return to the pattern as it was last loaded or edited")
        .icon(icon::REWIND)
        .in_browser("Shift+R")
        .reach(Reach::AnyBoard)
        .available_when(|world| simulation_of(world).can_reset());
    FASTER = Command::new(Menu::Run, 30, "Faster", "+", |world| send(world, Request::DoubleStep))
        .tooltip("Double the step")
        .also(&["="])
        .reach(Reach::AnyBoard)
        .repeating();
    SLOWER = Command::new(Menu::Run, 31, "Slower", "-", |world| send(world, Request::HalveStep))
        .tooltip("Halve the step")
        .also(&["_"])
        .reach(Reach::AnyBoard)
        .repeating();
    MAX_SPEED = Command::new(Menu::Run, 32, "Max speed", "M", |world| send(world, Request::ToggleMaxSpeed))
        .tooltip("Build up to whichever step is measured to be fastest")
        .icon(icon::LIGHTNING)
        .reach(Reach::Lessons)
        .on_when(|world| simulation_of(world).clock().max_speed);
}

fn cancel_if(has_work: bool, world: &mut World) -> bool {
    world.resource_mut::<Simulation>().send_any(has_work.then_some(Request::Cancel));
    has_work
}

fn ask_for_generation(world: &mut World) {
    world.insert_resource(Prompt::new(SET_GENERATION.name(), "0, 1e6 or 2^20", |text| {
        let generation = count::parse(text).map_err(|error| error.to_string())?;
        Ok(Box::new(|world| send(world, Edit::SetGeneration(generation))))
    }));
}
