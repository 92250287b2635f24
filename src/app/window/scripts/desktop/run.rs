//! A frame's share of a running script.

use std::time::Duration;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::EguiClipboard;

use super::{
    Scripts, State, clipboard_text,
    dialogs::Asking,
    events,
    exchange::{Asked, Choices, Exchange, FromScript},
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Pointer, View},
            input::Diversion,
            shell::{Notices, Screen, Settings, send, simulation_of},
        },
    },
    script::{Cursor, Ending, Finished, Glance, Program, Running},
    workspace::{EditorRequest, MAX_SHARED_BYTES, Tool},
};

/// A quick script shows its result in the frame that starts it.
const FIRST_WAIT: Duration = Duration::from_millis(4);
/// A script that never asks for them must not have events pile up for ever.
const MAX_EVENTS: usize = 1000;

pub(super) struct Run {
    /// Its name, or the title that it has set.
    pub title: String,
    pub asking: Option<Asking>,
    running: Running,
    exchange: Exchange,
    /// How many of the script's moves the view has made.
    view_moves: u64,
}

impl Run {
    pub fn stop(&mut self) {
        match self.asking.is_some() {
            true => self.answer(None),
            false => self.running.stop(),
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.running.is_stopping()
    }

    pub fn answer(&mut self, answer: Option<String>) {
        self.asking = None;
        self.exchange.with(|mail| mail.answer = Some(answer));
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.exchange.with(|mail| mail.is_closed = true);
    }
}

pub(super) fn attend(world: &mut World) {
    if !world.resource::<Scripts>().is_busy() {
        return;
    }
    let (mut run, wait) =
        match std::mem::replace(&mut world.resource_mut::<Scripts>().state, State::Idle) {
            State::Running(run) => (run, Duration::ZERO),
            State::Waiting(program, ticket) => match begin(world, &program) {
                Some(run) => (run, FIRST_WAIT),
                None => {
                    return world.resource_mut::<Scripts>().state = State::Waiting(program, ticket);
                }
            },
            State::Idle => return,
        };
    if Screen::of(world) != Screen::Board && (run.asking.is_some() || !run.is_stopping()) {
        run.stop();
    }
    let passed =
        if run.asking.is_some() { Duration::ZERO } else { world.resource::<Time<Real>>().delta() };
    let finished = run.running.wait(wait, passed);
    let from_script = swap_mail(world, &run.exchange, run.view_moves);
    take_in(world, &mut run, from_script);
    match finished {
        Some(finished) => end(world, &run, finished),
        None => world.resource_mut::<Scripts>().state = State::Running(run),
    }
}

fn begin(world: &mut World, program: &Program) -> Option<Box<Run>> {
    simulation_of(world).lent_tabs()?;
    let mut preferences = world.resource::<Scripts>().preferences.clone();
    preferences.point_to_golly(world.resource::<Settings>().golly_folder.clone());
    let exchange = Exchange::default();
    swap_mail(world, &exchange, 0);
    let running =
        Running::start(program.clone(), simulation_of(world), preferences, exchange.clone())?;
    let title = program.name.rsplit(['/', '\\']).next().unwrap_or_default().into();
    Some(Box::new(Run { title, asking: None, running, exchange, view_moves: 0 }))
}

fn cursor_of(tool: Tool) -> Cursor {
    match tool {
        Tool::Pick => Cursor::Pick,
        Tool::Select => Cursor::Select,
        Tool::Pan => Cursor::Move,
        _ => Cursor::Draw,
    }
}

fn tool_of(cursor: Cursor) -> Tool {
    match cursor {
        Cursor::Draw => Tool::Draw,
        Cursor::Pick => Tool::Pick,
        Cursor::Select => Tool::Select,
        Cursor::Move | Cursor::ZoomIn | Cursor::ZoomOut => Tool::Pan,
    }
}

fn choices_of(world: &World) -> Choices {
    let editor = simulation_of(world).editor();
    let drawing_state = if editor.tool == Tool::Erase { 0 } else { editor.brush.state };
    Choices {
        drawing_state,
        shows_grid: world.resource::<Settings>().grid,
        cursor: cursor_of(editor.tool),
    }
}

/// Tells the script what the user has done, and takes what it has sent.
fn swap_mail(world: &mut World, exchange: &Exchange, view_moves: u64) -> FromScript {
    let wanted_tab = world.resource_mut::<Simulation>().take_wanted_tab();
    let (view, tab) = (world.resource::<View>(), simulation_of(world).tab());
    let glance = Glance {
        view_size: Some(view.area.size().as_uvec2().max(UVec2::splat(2)).to_array()),
        view: tab.view.clone().map(|view| (tab.id, view, view_moves)),
        pointer: world.resource::<Pointer>().on_board().map(|position| view.cell_at(position)),
    };
    let (choices, mut diversion) = (choices_of(world), world.resource_mut::<Diversion>());
    exchange.with(|mail| {
        let from_script = std::mem::take(&mut mail.from_script);
        if from_script.choices.is_none() {
            // The window has no tools for zooming, so those cursors are only remembered.
            let is_same = |last: &Choices| tool_of(last.cursor) == tool_of(choices.cursor);
            let cursor = mail.choices.filter(is_same).map_or(choices.cursor, |last| last.cursor);
            mail.choices = Some(Choices { cursor, ..choices });
        }
        mail.glance = Glance { view_size: from_script.view_size.or(glance.view_size), ..glance };
        mail.wanted_tab = wanted_tab.or(mail.wanted_tab);
        mail.events.extend(diversion.taken.drain(..).filter_map(events::in_gollys_words));
        mail.events.truncate(MAX_EVENTS);
        diversion.is_on = mail.is_listening;
        from_script
    })
}

fn take_in(world: &mut World, run: &mut Run, from_script: FromScript) {
    let FromScript { tabs, status, title, errors, asked, view_size, choices, presses, clipboard } =
        from_script;
    if let Some(tabs) = tabs {
        run.view_moves = tabs.view_moves;
        world.resource_mut::<Simulation>().take_in_lent(tabs);
    }
    if let Some(status) = status {
        world.resource_mut::<Scripts>().status = Some(status).filter(|it| !it.trim().is_empty());
    }
    title.into_iter().for_each(|title| run.title = super::dialogs::shortened(&title, 80));
    for error in errors.iter().filter(|error| !error.trim().is_empty()) {
        world.resource_mut::<Notices>().complain(super::dialogs::shortened(error, 1000));
    }
    view_size.into_iter().for_each(|size| resize_view(world, size));
    choices.into_iter().for_each(|choices| choose(world, choices));
    presses.iter().for_each(|[key, modifiers]| events::press(world, key, modifiers));
    if let (Some(text), Some(mut system)) = (clipboard, world.get_resource_mut::<EguiClipboard>())
        && text.len() <= MAX_SHARED_BYTES
    {
        system.set_text(&text);
    }
    match asked {
        Some(Asked::Question(question)) => run.asking = Some(Asking::new(question)),
        Some(Asked::Clipboard) => run.answer(clipboard_text(world)),
        None => {}
    }
}

fn resize_view(world: &mut World, size: [u32; 2]) {
    const LEAST: Vec2 = Vec2::new(320.0, 240.0);
    const MOST: Vec2 = Vec2::splat(4096.0);
    let change = UVec2::from(size).as_vec2() - world.resource::<View>().area.size();
    if let Ok(mut window) =
        world.query_filtered::<&mut Window, With<PrimaryWindow>>().single_mut(world)
    {
        let size = (window.size() + change).clamp(LEAST, MOST / window.scale_factor());
        window.resolution.set(size.x, size.y);
    }
}

fn choose(world: &mut World, choices: Choices) {
    let present = choices_of(world);
    if choices.shows_grid != present.shows_grid {
        world.resource_mut::<Settings>().grid = choices.shows_grid;
    }
    let is_erasing = choices.drawing_state == 0 && choices.cursor == Cursor::Draw;
    let tool = if is_erasing { Tool::Erase } else { tool_of(choices.cursor) };
    if (choices.cursor, choices.drawing_state == 0) != (present.cursor, present.drawing_state == 0)
    {
        send(world, EditorRequest::Choose(tool));
    }
    if choices.drawing_state != 0 {
        world.resource_mut::<Simulation>().editor_mut().brush.state = choices.drawing_state;
    }
}

fn end(world: &mut World, run: &Run, Finished { ending, left }: Finished) {
    let is_left_behind = left.is_none() && ending == Ending::Stopped;
    if let Some((tabs, preferences)) = left {
        world.resource_mut::<Simulation>().take_in_lent(tabs);
        world.resource_mut::<Scripts>().preferences = preferences;
    }
    world.resource_mut::<Simulation>().take_back();
    *world.resource_mut::<Diversion>() = Diversion::default();
    if ending != Ending::Done {
        world.resource_mut::<Scripts>().status = None;
    }
    let mut notices = world.resource_mut::<Notices>();
    match ending {
        Ending::Done => {}
        Ending::Stopped if is_left_behind => notices.complain(format!(
            "{} would not stop. It can no longer change the board, but may use the processor until you quit",
            run.title
        )),
        Ending::Stopped => notices.tell(format!("Stopped {}", run.title)),
        Ending::Refused(message) => notices.complain(super::dialogs::shortened(&message, 1000)),
        Ending::Status(status) => notices.complain(format!("{} ended with status {status}", run.title)),
        Ending::Failed(problem) => world.resource_mut::<Scripts>().failure = Some(problem),
    }
}
