//! Turns the window's events into commands and requests.
//!
//! It reads them as one ordered stream, and not as each frame's final state: on a slow frame a
//! whole chord, or a whole stroke, begins and ends between two frames.

mod diversion;
mod keys;
mod touch;

use std::{path::PathBuf, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    input::{ButtonState, keyboard::KeyboardInput, mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui;
pub(crate) use diversion::{Diversion, Diverted, Modifiers, SpareKey};
use keys::HeldKeys;
use touch::{FingerGesture, Fingers};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{self, Grip, Pointer, View},
            files,
            shell::{
                Activity, Command, CommandTable, DEFAULT_STAMPS, Embedded, Keymap, PanelClaims,
                Phase, ReportActivity, Screen, Settings, Shell, send,
            },
        },
    },
    source::Source,
    workspace::{Area, Cell, EditorRequest, Tool, cell_of},
};

const DOUBLINGS_PER_LINE: f32 = 0.4;
/// What a browser reports for one notch of a wheel. A touchpad's swipe is a few hundred.
const PIXELS_PER_LINE: f32 = 100.0;
/// In a lesson or a puzzle, a finger that would draw on smaller cells than this zooms in instead.
const LEAST_FINGER_ZOOM: f64 = 4.0;
const ARROW_PIXELS_PER_TAP: f32 = 24.0;
const ARROW_PIXELS_PER_SECOND: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldKeys>().init_resource::<Fingers>().add_message::<WindowEvent>();
    app.init_resource::<Diversion>().add_message::<SpareKey>();
    app.report_activity(|keys: &HeldKeys| Activity::Moving.when(keys.direction() != Vec2::ZERO));
    app.report_activity(|fingers: &Fingers| Activity::Working.when(fingers.resting_at().is_some()));
    app.add_in(Phase::Read, read);
}

/// What one event asks for.
enum Action {
    Command(&'static Command),
    Edit(EditorRequest),
    Pan(Vec2),
    /// Doubles the scale this many times, about a point of the window.
    Zoom {
        doublings: f32,
        about: Vec2,
    },
    Open(PathBuf),
    LeaveTitle,
    Spare(String),
}

#[derive(SystemParam)]
struct Reader<'w> {
    claims: Res<'w, PanelClaims>,
    embedded: Option<Res<'w, Embedded>>,
    view: Res<'w, View>,
    simulation: Res<'w, Simulation>,
    settings: Res<'w, Settings>,
    commands: Res<'w, CommandTable>,
    screen: Res<'w, State<Screen>>,
    pointer: ResMut<'w, Pointer>,
    keys: ResMut<'w, HeldKeys>,
    fingers: ResMut<'w, Fingers>,
    diversion: ResMut<'w, Diversion>,
}

/// How far a frame's events have moved the board. That takes effect after them all, since their
/// positions refer to the view that was on show.
#[derive(Default)]
struct Tally {
    dragged: Vec2,
    by_arrows: Vec2,
    by_fingers: Vec2,
}

fn read(
    world: &mut World,
    events: &mut bevy::ecs::system::SystemState<MessageReader<WindowEvent>>,
    reader: &mut bevy::ecs::system::SystemState<Reader>,
) -> Result {
    let seconds = world.resource::<Time<Real>>().delta_secs().min(0.1);
    let by_arrows = world.resource::<HeldKeys>().direction() * ARROW_PIXELS_PER_SECOND * seconds;
    let (mut tally, has_board) = (Tally { by_arrows, ..default() }, !Screen::of(world).is_menu());
    if let Some(Grip::Pan { frames, .. }) = &mut world.resource_mut::<Pointer>().grip {
        *frames += 1;
    }
    for event in Vec::from_iter(events.get_mut(world)?.read().cloned()) {
        if reader.get_mut(world)?.divert(&event) {
            continue;
        }
        let actions = match (&event, reader.get_mut(world)?) {
            (WindowEvent::TouchInput(touch), mut reader) => reader.touch(touch, &mut tally),
            (event, mut reader) => Vec::from_iter(reader.interpret(event, &mut tally)),
        };
        for action in actions {
            match action {
                Action::Command(command) => command.perform(world),
                Action::Open(_) | Action::Edit(_) | Action::Spare(_)
                    if world.contains_resource::<Embedded>() => {}
                Action::Open(path) => files::open(world, Source::File(path)),
                Action::LeaveTitle => Screen::Board.open(world),
                _ if !has_board => {}
                Action::Spare(key) => _ = world.write_message(SpareKey(key)),
                Action::Edit(request) => send(world, request),
                Action::Pan(pixels) => tally.by_fingers += pixels,
                Action::Zoom { doublings, about } => {
                    camera::pan(world, std::mem::take(&mut tally.by_fingers));
                    world.resource_mut::<View>().zoom_by(doublings.into(), about)
                }
            }
        }
    }
    let now = world.resource::<Time<Real>>().elapsed();
    let mut reader = reader.get_mut(world)?;
    reader.notice_long_press(now);
    let by_arrows = if reader.arrows_move_piece() { Vec2::ZERO } else { tally.by_arrows };
    let dragged = if reader.pointer.pancam_button().is_some() { Vec2::ZERO } else { tally.dragged };
    if has_board {
        camera::pan(world, by_arrows + dragged + tally.by_fingers);
    }
    Ok(())
}

impl Reader<'_> {
    fn arrows_move_piece(&self) -> bool {
        let has_selected_piece =
            self.simulation.selection().is_some() && !self.simulation.clock().is_running;
        let has_placed_piece =
            self.simulation.assembler().is_some_and(|assembler| assembler.active().is_some());
        let is_own = *self.screen == Screen::Board && self.simulation.lent_tabs().is_none();
        has_placed_piece || is_own && (self.simulation.has_piece() || has_selected_piece)
    }

    fn cell_at(&self, position: Vec2) -> Option<Cell> {
        cell_of(&self.view.cell_at(position))
    }

    /// A finger may rest on a piece for as long as it likes, and then drag it.
    fn notice_long_press(&mut self, now: Duration) {
        let cell = self.fingers.resting_at().and_then(|position| self.cell_at(position));
        let is_on_piece = self
            .simulation
            .assembler()
            .zip(cell)
            .is_some_and(|(it, cell)| it.acts_at(cell) && !it.draws_at(cell));
        if !is_on_piece
            && !self.simulation.has_piece()
            && let Some(FingerGesture::PointAt(position)) = self.fingers.long_press(now)
        {
            (self.pointer.position, self.pointer.is_over_board) = (position, true);
        }
    }

    fn press_with_finger(&mut self, position: Vec2) -> Option<Action> {
        (self.pointer.position, self.pointer.is_over_board) = (position, false);
        let draws = match self.simulation.assembler().zip(self.cell_at(position)) {
            Some((assembler, cell)) => {
                assembler.draws_at(cell) && self.simulation.board().is_at_origin()
            }
            None => {
                self.screen.is_guided()
                    && self.simulation.coming_tool().uses_brush()
                    && !self.simulation.has_piece()
            }
        };
        if draws && self.view.aim().zoom < LEAST_FINGER_ZOOM - 0.01 {
            let doublings =
                (LEAST_FINGER_ZOOM + 0.6 - self.view.destination().zoom).max(0.0) as f32;
            return Some(Action::Zoom { doublings, about: position });
        }
        if self.simulation.editor().is_floating()
            && self.pointer.grip.is_none()
            && !self.screen.is_menu()
        {
            self.pointer.grip = Some(Grip::Carry);
            return None;
        }
        let action = self.press(MouseButton::Left);
        if let Some(grip @ Grip::Pan { .. }) = &mut self.pointer.grip {
            *grip = Grip::FingerPan;
        }
        action
    }

    /// Whether a position is on the board, and under no panel.
    fn is_free(&self, position: Vec2) -> bool {
        let layer = self
            .claims
            .context
            .as_ref()
            .and_then(|context| context.layer_id_at(position.to_array().into()));
        self.view.area.contains(position)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    }

    fn interpret(&mut self, event: &WindowEvent, tally: &mut Tally) -> Option<Action> {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer.is_finger = false;
                self.move_to(moved.position, tally)
            }
            WindowEvent::CursorLeft(_) => {
                self.pointer.is_over_board = false;
                None
            }
            WindowEvent::MouseButtonInput(click) => match click.state {
                ButtonState::Pressed => self.press(click.button),
                ButtonState::Released => self.release(click.button),
            },
            WindowEvent::MouseWheel(wheel) => self.zoom(match wheel.unit {
                MouseScrollUnit::Line => wheel.y * DOUBLINGS_PER_LINE,
                // These are the screen's pixels, where positions are in the window's.
                MouseScrollUnit::Pixel => {
                    wheel.y / self.view.scale_factor / PIXELS_PER_LINE * DOUBLINGS_PER_LINE
                }
            }),
            WindowEvent::PinchGesture(pinch) => self.zoom((1.0 + pinch.0).log2()),
            WindowEvent::KeyboardInput(key) => self.key(key, tally),
            WindowEvent::KeyboardFocusLost(_) => {
                self.keys.release_all();
                None
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Action::Open(path_buf.clone()))
            }
            _ => None,
        }
    }

    fn touch(&mut self, touch: &TouchInput, tally: &mut Tally) -> Vec<Action> {
        self.pointer.is_finger = true;
        // The name that a long press has shown stays until the next touch.
        self.pointer.is_over_board &= touch.phase != TouchPhase::Started;
        let is_free = self.is_free(touch.position) && !self.claims.next_click;
        if touch.phase == TouchPhase::Started && !is_free {
            return Vec::new();
        }
        let gestures = self.fingers.follow(touch).into_iter();
        let actions = gestures.filter_map(|gesture| match gesture {
            FingerGesture::Press(position) => self.press_with_finger(position),
            FingerGesture::PointAt(position) => self.move_to(position, tally),
            FingerGesture::Cancel => {
                self.pointer.is_over_board = false;
                (self.pointer.grip.take() == Some(Grip::Tool))
                    .then_some(Action::Edit(EditorRequest::Abandon))
            }
            FingerGesture::MoveTo(position) => self.move_to(position, tally),
            FingerGesture::Release => {
                self.pointer.is_over_board = false;
                self.release(MouseButton::Left)
            }
            FingerGesture::Pan(pixels) => Some(Action::Pan(pixels)),
            FingerGesture::Zoom { doublings, about } => Some(Action::Zoom { doublings, about }),
        });
        actions.collect()
    }

    fn points_at_board(&self) -> bool {
        self.is_free(self.pointer.position)
    }

    fn move_to(&mut self, position: Vec2, tally: &mut Tally) -> Option<Action> {
        let step = position - std::mem::replace(&mut self.pointer.position, position);
        self.pointer.is_over_board = self.points_at_board();
        match self.pointer.grip? {
            Grip::Tool => {
                Some(Action::Edit(EditorRequest::Drag(vec![self.view.cell_at(position)])))
            }
            Grip::Carry => None,
            Grip::Pan { .. } | Grip::FingerPan => {
                tally.dragged += step;
                None
            }
        }
    }

    fn press(&mut self, button: MouseButton) -> Option<Action> {
        if self.pointer.grip.is_some() || self.claims.next_click || !self.points_at_board() {
            return None;
        }
        if self.screen.is_menu() {
            return (*self.screen == Screen::Title).then_some(Action::LeaveTitle);
        }
        let tool = self.simulation.coming_tool();
        let draws = tool.uses_brush() && self.view.can_draw();
        let has_use = match self.simulation.assembler().zip(self.cell_at(self.pointer.position)) {
            _ if self.simulation.lent_tabs().is_some() || self.embedded.is_some() => false,
            Some(_) if self.simulation.clock().is_running => false,
            Some((assembler, cell)) if self.simulation.board().is_at_origin() => {
                assembler.acts_at(cell)
            }
            // This goes back to the start.
            Some((assembler, cell)) => assembler.kit.has_room_for(Area::of(cell)),
            None => {
                draws || matches!(tool, Tool::Select | Tool::Pick) || self.simulation.has_piece()
            }
        };
        let uses_tool = button == MouseButton::Left && has_use;
        self.pointer.grip =
            Some(if uses_tool { Grip::Tool } else { Grip::Pan { button, frames: 0 } });
        uses_tool
            .then(|| Action::Edit(EditorRequest::Press(self.view.cell_at(self.pointer.position))))
    }

    fn release(&mut self, released: MouseButton) -> Option<Action> {
        let grip = self.pointer.grip.take_if(|grip| match *grip {
            Grip::Tool | Grip::FingerPan | Grip::Carry => released == MouseButton::Left,
            Grip::Pan { button, .. } => released == button,
        });
        match grip? {
            Grip::Tool => Some(Action::Edit(EditorRequest::Release)),
            Grip::Carry if self.points_at_board() => Some(Action::Edit(EditorRequest::Drop(Some(
                self.view.cell_at(self.pointer.position),
            )))),
            _ => None,
        }
    }

    fn zoom(&self, doublings: f32) -> Option<Action> {
        self.points_at_board().then(|| Action::Zoom { doublings, about: self.pointer.position })
    }

    fn key(&mut self, key: &KeyboardInput, tally: &mut Tally) -> Option<Action> {
        if key.state == ButtonState::Released {
            self.keys.release(key);
            return None;
        }
        let direction = keys::arrow(&key.logical_key);
        // A modifier still counts if it is held until after a field lets go of the keyboard.
        let is_new = (direction.is_none() || !self.claims.keyboard) && self.keys.press(key);
        if self.claims.keyboard {
            return None;
        }
        if is_new {
            tally.by_arrows += direction.unwrap_or_default() * ARROW_PIXELS_PER_TAP;
        }
        if let Some(offset) = self
            .keys
            .nudge(key)
            .filter(|_| *self.screen == Screen::Board || self.arrows_move_piece())
        {
            return Some(Action::Edit(EditorRequest::MovePiece(offset)));
        }
        let spelled = self.keys.spell(key).filter(|_| !keys::is_modifier(&key.logical_key))?;
        let command = Keymap::current().command(&spelled, &self.commands);
        let slot = spelled.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match (command.filter(|command| self.screen.allows(command.reach)), slot) {
            (Some(command), _) => {
                (command.repeats || !key.repeat).then_some(Action::Command(command))
            }
            _ if *self.screen == Screen::Title => Some(Action::LeaveTitle),
            (None, Some(slot))
                if slot < DEFAULT_STAMPS.len() && *self.screen == Screen::Board && !key.repeat =>
            {
                let (_, stamp) =
                    self.settings.stamp_under(self.simulation.board().pattern.rule(), slot)?;
                Some(Action::Edit(EditorRequest::ToggleStamp(slot, stamp)))
            }
            (None, Some(slot))
                if self.simulation.assembler().is_some_and(|it| slot < it.kit.parts.len())
                    && !key.repeat =>
            {
                Some(Action::Edit(EditorRequest::Take(slot)))
            }
            _ if *self.screen == Screen::Board && !key.repeat => Some(Action::Spare(spelled)),
            _ => None,
        }
    }
}
