//! The keyboard, and the wait between frames.

use std::{
    cell::OnceCell,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use bevy::{diagnostic::FrameCount, prelude::*};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::{Playback, screen::Screen, view::View};
use crate::{app::simulation::Simulation, workspace::Request};

/// Signals are noticed at least this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Events are read on a thread of their own: once the terminal has closed, crossterm never returns
/// from a read, and the signal to end would go unseen.
fn read_events() -> Option<Receiver<Event>> {
    let (sender, events) = mpsc::channel();
    let read = move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {};
    thread::Builder::new().spawn(read).ok().map(|_| events)
}

pub(super) fn wait_and_read(
    events: Local<OnceCell<Option<Receiver<Event>>>>,
    mut simulation: ResMut<Simulation>,
    screen: Res<Screen>,
    mut view: ResMut<View>,
    mut playback: ResMut<Playback>,

    frame: Res<FrameCount>,
) {
    // The request to run, sent with the first frame, should not wait.
    let is_hurried = playback.quitting || frame.0 == 0;
    let mut wait = if is_hurried {
        Duration::ZERO
    } else {
        simulation.until_next_frame().unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)
    };
    let Some(events) = events.get_or_init(|| screen.has_keyboard().then(read_events)?) else {
        return thread::sleep(wait);
    };
    loop {
        let wait = std::mem::take(&mut wait);
        let key = match events.recv_timeout(wait) {
            Ok(Event::Key(key)) => key,
            Err(RecvTimeoutError::Disconnected) => return thread::sleep(wait),
            _ => return,
        };
        let (board, size) = (simulation.board(), screen.size());
        let [across, down] = size.map(|characters| i32::from(characters / 8).max(1));
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                playback.interrupt.cancel()
            }
            KeyCode::Char('q') | KeyCode::Esc => playback.quitting = true,
            KeyCode::Char(' ' | 'p') | KeyCode::Enter => _ = simulation.send(Request::RunOrPause),
            KeyCode::Char('n' | '.') | KeyCode::Tab => _ = simulation.send(Request::Next),
            KeyCode::Char('+' | '=') => _ = simulation.send(Request::DoubleStep),
            KeyCode::Char('-' | '_') => _ = simulation.send(Request::HalveStep),
            KeyCode::Char(']') => view.zoom_out(-1),
            KeyCode::Char('[') => view.zoom_out(1),
            KeyCode::Char('f') => view.fit(board, size),
            KeyCode::Char('s') => view.next_glyphs(),
            KeyCode::Left => view.pan(board, [-across, 0]),
            KeyCode::Right => view.pan(board, [across, 0]),
            KeyCode::Up => view.pan(board, [0, -down]),
            KeyCode::Down => view.pan(board, [0, down]),
            _ => {}
        }
    }
}
