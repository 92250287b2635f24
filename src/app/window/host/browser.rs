//! The window as a canvas that fills a page.

use std::{panic, process::ExitCode};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use parking_lot::Mutex;

use crate::{
    app::{
        Launch,
        simulation::Simulation,
        window::{
            add_game, bevy_plugins,
            camera::{Pointer, View},
            embed::Sighting,
            files,
            links::{self, PageAddress},
            shell::{
                Notices, PanelClaims, Phase, Screen, Shell, answer_picker, frame, send,
                take_field_places,
            },
        },
    },
    engine::{Control, Universe},
    format::Document,
    platform::page::{self, PageEvent},
    source::Source,
    workspace::{ClipboardAnswer, EditorRequest, PieceKind},
};

/// What the page has reported since the last frame.
static EVENTS: Mutex<Vec<PageEvent>> = Mutex::new(Vec::new());

/// Starts the game, which goes on after this returns.
pub fn main() -> ExitCode {
    panic::set_hook(Box::new(|panic| page::show_failure(&panic.to_string())));
    let launch = match launch() {
        Ok(launch) => launch,
        Err(error) => {
            page::show_failure(&error.to_string());
            return ExitCode::FAILURE;
        }
    };
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        focused: !launch.is_embedded,
        ..frame::window(None)
    };
    let mut app = App::new();
    app.add_plugins(bevy_plugins(window));
    add_game(&mut app, launch);
    // The page decides which keys the browser keeps. Had bevy_egui seen this, it would not bring up
    // a phone's keyboard.
    let world = app.world_mut();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.prevent_default_event_handling = false;
    }
    app.insert_resource(PageAddress(page::address()));
    app.add_systems(Startup, listen);
    let show_game = page::show_game.run_if((|view: Res<View>| view.is_laid_out).and_then(run_once));
    app.add_in(Phase::Read, read_page).add_in(
        Phase::Draw,
        (announce_notices, place_fields, keep_history.run_if(state_changed::<Screen>), show_game),
    );
    app.run();
    ExitCode::SUCCESS
}

fn launch() -> Result<Launch, Box<dyn std::error::Error>> {
    Ok(Launch {
        document: Document::from_library(&Universe::new()?, "glider")?,
        source: None,
        rule_folders: Vec::new(),
        frames: None,
        interval: Launch::DEFAULT_INTERVAL,
        step: 1u8.into(),
        size: None,
        colour: None,
        theme: None,
        shows_title: !page::has_link(),
        to_open: None,
        is_embedded: page::is_embedded(),
        interrupt: Control::default(),
    })
}

fn listen(proxy: Res<EventLoopProxyWrapper>) {
    let proxy = (**proxy).clone();
    page::listen(move |event| {
        EVENTS.lock().push(event);
        let _ = proxy.send_event(WinitUserEvent::WakeUp);
    });
}

fn read_page(world: &mut World) {
    let screen = Screen::of(world);
    let answer =
        |world: &mut World, answer| world.resource_mut::<Simulation>().answer_clipboard(answer);
    for event in std::mem::take(&mut *EVENTS.lock()) {
        match event {
            PageEvent::Dropped(name) => files::open(world, Source::File(name.into())),
            PageEvent::Picked(name) => answer_picker(name),
            // A field has taken it.
            PageEvent::Pasted(_) if world.resource::<PanelClaims>().keyboard => {}
            PageEvent::Pasted(text) if screen == Screen::Board => {
                send(world, EditorRequest::Float(Source::pasted(text.into()), PieceKind::Paste))
            }
            PageEvent::Pasted(_) if !screen.is_menu() => {}
            PageEvent::Pasted(text) | PageEvent::Opened(text) => {
                files::open(world, Source::pasted(text.into()))
            }
            PageEvent::Copied(true) => answer(world, ClipboardAnswer::Written),
            PageEvent::Clipboard(Some(text)) => answer(world, ClipboardAnswer::Holds(Some(text))),
            PageEvent::Copied(false) | PageEvent::Clipboard(None) => {
                answer(world, ClipboardAnswer::Refused)
            }
            PageEvent::Link(fragment) => links::follow(world, &fragment),
            PageEvent::Pinched(doublings) => {
                if let Some(about) =
                    world.resource::<Pointer>().on_board().filter(|_| !screen.is_menu())
                {
                    world.resource_mut::<View>().zoom_by(doublings.into(), about);
                }
            }
            PageEvent::WentBack(depth) => lineage(screen)
                .nth(depth_of(screen).saturating_sub(depth))
                .unwrap_or(Screen::Title)
                .open(world),
            PageEvent::InSight(is_in_sight) => {
                if let Some(mut sighting) = world.get_resource_mut::<Sighting>() {
                    sighting.is_out_of_sight = !is_in_sight;
                }
            }
            PageEvent::Woken => {}
            PageEvent::Complaint(text) => world.resource_mut::<Notices>().complain(text),
        }
    }
}

/// A screen, and then each that Back would lead to. A board that a link opened has none behind it.
fn lineage(screen: Screen) -> impl Iterator<Item = Screen> {
    std::iter::successors(Some(screen), |&screen| {
        screen.parent().filter(|_| screen != Screen::Board || !page::has_link())
    })
}

fn depth_of(screen: Screen) -> usize {
    lineage(screen).count() - 1
}

fn keep_history(screen: Res<State<Screen>>) {
    page::set_depth(depth_of(**screen));
}

fn place_fields(claims: Res<PanelClaims>) {
    let places = claims.context.iter().flat_map(take_field_places);
    page::place_fields(
        places.flat_map(|rect| [rect.left(), rect.top(), rect.right(), rect.bottom()]).collect(),
    );
}

/// A screen reader cannot see what is drawn on the canvas.
fn announce_notices(notices: Res<Notices>, mut announced: Local<String>) {
    let latest = notices.0.last().map_or("", |notice| &notice.text);
    if *announced != latest {
        page::announce(latest);
        latest.clone_into(&mut announced);
    }
}
