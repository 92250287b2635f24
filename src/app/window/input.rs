//! Turns the window's events into intents.
//!
//! It reads them as one ordered stream, and not as each frame's final state: on a slow frame a
//! whole chord, or a whole stroke, begins and ends between two frames.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui;
use hashbrown::HashSet;

use super::{
    Intent, Phase,
    camera::View,
    command::Command,
    editor::{Editor, Tool},
};
use crate::app::simulation::Simulation;

const DOUBLINGS_PER_LINE: f32 = 0.4;
const PIXELS_PER_LINE: f32 = 50.0;
/// What a tap on an arrow key pans, and then what each second of holding it does.
const ARROW_PIXELS: [f32; 2] = [24.0, 700.0];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelClaims>().init_resource::<Pointer>().init_resource::<HeldKeys>();
    app.add_message::<WindowEvent>();
    app.add_systems(Update, read.in_set(Phase::Read));
}

/// What the panels took for themselves when they were last drawn.
#[derive(Resource, Default)]
pub(super) struct PanelClaims {
    pub context: Option<egui::Context>,
    /// A field or a dialog has it.
    pub keyboard: bool,
    /// A menu is open, and a click outside only closes it.
    pub next_click: bool,
}

impl PanelClaims {
    fn leave_free(&self, position: Vec2, view: &View) -> bool {
        let layer = self
            .context
            .as_ref()
            .and_then(|context| context.layer_id_at(position.to_array().into()));
        view.area.contains(position)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    }
}

/// Who owns a drag is decided when the button goes down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    Tool,
    Pan { button: MouseButton, frames: u32 },
}

#[derive(Resource, Default)]
pub(super) struct Pointer {
    position: Vec2,
    is_over_board: bool,
    pub grip: Option<Grip>,
}

impl Pointer {
    pub fn on_board(&self) -> Option<Vec2> {
        (self.is_over_board || self.grip.is_some()).then_some(self.position)
    }

    /// The button whose drag pancam is to follow. It measures a drag from frame to frame, so it
    /// takes over once it has seen where the pointer is, and the ends are measured here.
    pub fn pancam_button(&self) -> Option<MouseButton> {
        if let Some(Grip::Pan { button, frames: 2.. }) = self.grip { Some(button) } else { None }
    }
}

#[derive(Resource, Default)]
pub(super) struct HeldKeys(HashSet<KeyCode>);

impl HeldKeys {
    fn any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.0.contains(key))
    }

    /// The way that the arrow keys move the board.
    pub fn direction(&self) -> Vec2 {
        self.0.iter().filter_map(|&key| arrow(key)).sum()
    }

    /// A key press as the table of commands spells it.
    fn spell(&self, press: &KeyboardInput) -> Option<String> {
        let control = self.any(&[
            KeyCode::ControlLeft,
            KeyCode::ControlRight,
            KeyCode::SuperLeft,
            KeyCode::SuperRight,
        ]);
        let mut shift = self.any(&[KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        let name = match &press.logical_key {
            _ if self.any(&[KeyCode::AltLeft]) => return None,
            // Where the layout is not Latin, letters go by their place on the keyboard.
            Key::Character(text) if !text.is_ascii() => {
                format!("{:?}", press.key_code).strip_prefix("Key")?.to_owned()
            }
            Key::Character(text) => {
                // Shift is part of a symbol, and a capital on its own is still that letter.
                shift &= control && text.chars().all(char::is_alphabetic);
                text.to_uppercase()
            }
            Key::Escape => "Esc".into(),
            named => format!("{named:?}"),
        };
        Some(format!(
            "{}{}{name}",
            if control { "Ctrl+" } else { "" },
            if shift { "Shift+" } else { "" }
        ))
    }
}

fn arrow(key: KeyCode) -> Option<Vec2> {
    match key {
        KeyCode::ArrowLeft => Some(Vec2::X),
        KeyCode::ArrowRight => Some(Vec2::NEG_X),
        KeyCode::ArrowUp => Some(Vec2::Y),
        KeyCode::ArrowDown => Some(Vec2::NEG_Y),
        _ => None,
    }
}

fn read(
    mut events: MessageReader<WindowEvent>,
    (claims, view, editor, simulation): (Res<PanelClaims>, Res<View>, Res<Editor>, Res<Simulation>),
    time: Res<Time<Real>>,
    mut pointer: ResMut<Pointer>,
    mut keys: ResMut<HeldKeys>,
    mut intents: MessageWriter<Intent>,
) {
    let (mut tool, mut dragged) = (editor.tool, Vec2::ZERO);
    let mut pan = keys.direction() * ARROW_PIXELS[1] * time.delta_secs().min(0.1);
    if let Some(Grip::Pan { frames, .. }) = &mut pointer.grip {
        *frames += 1;
    }
    for event in events.read() {
        let is_free = claims.leave_free(pointer.position, &view);
        let intent = match event {
            WindowEvent::CursorMoved(moved) => {
                let step =
                    moved.position - std::mem::replace(&mut pointer.position, moved.position);
                pointer.is_over_board = claims.leave_free(moved.position, &view);
                dragged +=
                    if matches!(pointer.grip, Some(Grip::Pan { .. })) { step } else { Vec2::ZERO };
                (pointer.grip == Some(Grip::Tool))
                    .then(|| Intent::Drag(view.cell_at(moved.position)))
            }
            WindowEvent::CursorLeft(_) => {
                pointer.is_over_board = false;
                None
            }
            WindowEvent::MouseButtonInput(click) => match (click.state, pointer.grip) {
                (ButtonState::Pressed, None) if is_free && !claims.next_click => {
                    let can_draw = !simulation.clock().is_running && view.can_draw();
                    let uses_tool = editor.is_floating()
                        || tool == Tool::Select
                        || (tool == Tool::Draw && can_draw);
                    let uses_tool = uses_tool && click.button == MouseButton::Left;
                    pointer.grip = Some(if uses_tool {
                        Grip::Tool
                    } else {
                        Grip::Pan { button: click.button, frames: 0 }
                    });
                    uses_tool.then(|| Intent::Press(view.cell_at(pointer.position)))
                }
                (ButtonState::Released, Some(Grip::Tool)) if click.button == MouseButton::Left => {
                    pointer.grip.take().map(|_| Intent::Release)
                }
                (ButtonState::Released, Some(Grip::Pan { button, .. }))
                    if click.button == button =>
                {
                    pointer.grip.take().and(None)
                }
                _ => None,
            },
            WindowEvent::MouseWheel(wheel) if is_free => {
                let lines = if wheel.unit == MouseScrollUnit::Line {
                    wheel.y
                } else {
                    wheel.y / PIXELS_PER_LINE
                };
                Some(Intent::Zoom {
                    doublings: lines * DOUBLINGS_PER_LINE,
                    about: pointer.position,
                })
            }
            WindowEvent::PinchGesture(pinch) if is_free => {
                Some(Intent::Zoom { doublings: 2.0 * pinch.0, about: pointer.position })
            }
            WindowEvent::KeyboardInput(key) if key.state == ButtonState::Released => {
                keys.0.remove(&key.key_code);
                None
            }
            WindowEvent::KeyboardInput(key) if !claims.keyboard => {
                if keys.0.insert(key.key_code) {
                    pan += arrow(key.key_code).unwrap_or_default() * ARROW_PIXELS[0];
                }
                let command = keys.spell(key).and_then(|name| Command::for_key(&name));
                tool = command.and_then(Tool::chosen_by).unwrap_or(tool);
                command.filter(|command| !key.repeat || command.repeats()).map(Intent::Command)
            }
            WindowEvent::KeyboardFocusLost(_) => {
                keys.0.clear();
                None
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Intent::Open(path_buf.clone()))
            }
            _ => None,
        };
        intents.write_batch(intent);
    }
    if pointer.pancam_button().is_none() {
        pan += dragged;
    }
    intents.write_batch((pan != Vec2::ZERO).then_some(Intent::Pan(pan)));
}
