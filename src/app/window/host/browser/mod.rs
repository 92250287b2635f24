//! The window as a canvas that fills a page.

mod chooser;

use std::{panic, process::ExitCode};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
pub(in crate::app::window) use chooser::FileChooser;
use parking_lot::Mutex;

pub(in crate::app::window) use crate::platform::page::is_apple;
use crate::{
    app::{
        Launch,
        window::{
            Phase, UserAction, add_game, bevy_plugins,
            camera::View,
            command::Command,
            frame,
            input::{self, PanelClaims},
            link::PageAddress,
            notices::Notices,
            pointer::Pointer,
            screens::Screen,
        },
    },
    engine::{Control, Universe},
    format::Document,
    platform::page::{self, PageEvent},
    source::Source,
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
    let window =
        Window { canvas: Some("#game".into()), fit_canvas_to_parent: true, ..frame::window(None) };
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
    app.add_systems(
        Update,
        (
            (read_page, ask_for_clipboard).chain().in_set(Phase::Read).after(input::read),
            announce_notices.in_set(Phase::Draw),
            page::show_game.run_if((|view: Res<View>| view.is_laid_out).and_then(run_once)),
        ),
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

fn read_page(
    screen: Res<State<Screen>>,
    claims: Res<PanelClaims>,
    pointer: Res<Pointer>,
    mut notices: ResMut<Notices>,
    mut actions: MessageWriter<UserAction>,
) {
    let clipboard =
        |text: String| Source::Text { origin: "the clipboard".into(), text: text.into() };
    for event in std::mem::take(&mut *EVENTS.lock()) {
        let action = match event {
            PageEvent::Dropped(name) => Some(UserAction::Open(name.into())),
            PageEvent::Picked(name) => {
                chooser::answer(name);
                None
            }
            // A field has taken it.
            PageEvent::Pasted(_) if claims.keyboard => None,
            PageEvent::Pasted(text) if *screen == Screen::Board => {
                Some(UserAction::Float(clipboard(text)))
            }
            PageEvent::Pasted(_) if !screen.is_menu() => None,
            PageEvent::Pasted(text) | PageEvent::Opened(text) => {
                Some(UserAction::Load(clipboard(text)))
            }
            PageEvent::Link(fragment) => Some(UserAction::OpenLink(fragment)),
            PageEvent::Pinched(doublings) => {
                pointer.on_board().map(|about| UserAction::Zoom { doublings, about })
            }
            PageEvent::Typed => None,
            PageEvent::Complaint(text) => {
                notices.complain(text);
                None
            }
        };
        actions.write_batch(action.and_then(|action| screen.admit(action)));
    }
}

/// A page has to ask for the clipboard, and gets its answer later.
fn ask_for_clipboard(mut actions: MessageReader<UserAction>) {
    for command in actions.read().filter_map(UserAction::command) {
        if matches!(command, Command::Paste | Command::OpenClipboard) {
            page::read_clipboard(command == Command::OpenClipboard);
        }
    }
}

/// A screen reader cannot see what is drawn on the canvas.
fn announce_notices(notices: Res<Notices>, mut announced: Local<String>) {
    let latest = notices.0.last().map_or("", |notice| &notice.text);
    if *announced != latest {
        page::announce(latest);
        latest.clone_into(&mut announced);
    }
}
