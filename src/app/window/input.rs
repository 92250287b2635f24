//! Turns the window's events into intents.
//!
//! It reads them as one ordered stream, and not as each frame's final state: on a slow frame a
//! whole chord, or a whole stroke, begins and ends between two frames.

use bevy::{
    ecs::system::SystemParam,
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
const ARROW_PIXELS_PER_TAP: f32 = 24.0;
const ARROW_PIXELS_PER_SECOND: f32 = 700.0;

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

#[derive(SystemParam)]
struct Reader<'w> {
    claims: Res<'w, PanelClaims>,
    view: Res<'w, View>,
    editor: Res<'w, Editor>,
    simulation: Res<'w, Simulation>,
    pointer: ResMut<'w, Pointer>,
    keys: ResMut<'w, HeldKeys>,
}

/// What a frame's events have added up to so far.
struct Tally {
    /// A key may have chosen one that the editor has not heard of yet.
    tool: Tool,
    dragged: Vec2,
    by_arrows: Vec2,
}

fn read(
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    mut reader: Reader,
    mut intents: MessageWriter<Intent>,
) {
    let by_arrows = reader.keys.direction() * ARROW_PIXELS_PER_SECOND * time.delta_secs().min(0.1);
    let mut tally = Tally { tool: reader.editor.tool, dragged: Vec2::ZERO, by_arrows };
    if let Some(Grip::Pan { frames, .. }) = &mut reader.pointer.grip {
        *frames += 1;
    }
    intents.write_batch(events.read().filter_map(|event| reader.interpret(event, &mut tally)));
    let is_pancams = reader.pointer.pancam_button().is_some();
    let pan = tally.by_arrows + if is_pancams { Vec2::ZERO } else { tally.dragged };
    if pan != Vec2::ZERO {
        intents.write(Intent::Pan(pan));
    }
}

impl Reader<'_> {
    fn interpret(&mut self, event: &WindowEvent, tally: &mut Tally) -> Option<Intent> {
        match event {
            WindowEvent::CursorMoved(moved) => self.move_to(moved.position, tally),
            WindowEvent::CursorLeft(_) => {
                self.pointer.is_over_board = false;
                None
            }
            WindowEvent::MouseButtonInput(click) => match click.state {
                ButtonState::Pressed => self.press(click.button, tally.tool),
                ButtonState::Released => self.release(click.button),
            },
            WindowEvent::MouseWheel(wheel) => self.zoom(match wheel.unit {
                MouseScrollUnit::Line => wheel.y * DOUBLINGS_PER_LINE,
                MouseScrollUnit::Pixel => wheel.y / PIXELS_PER_LINE * DOUBLINGS_PER_LINE,
            }),
            WindowEvent::PinchGesture(pinch) => self.zoom(2.0 * pinch.0),
            WindowEvent::KeyboardInput(key) => self.key(key, tally),
            WindowEvent::KeyboardFocusLost(_) => {
                self.keys.0.clear();
                None
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                Some(Intent::Open(path_buf.clone()))
            }
            _ => None,
        }
    }

    fn points_at_board(&self) -> bool {
        self.claims.leave_free(self.pointer.position, &self.view)
    }

    fn move_to(&mut self, position: Vec2, tally: &mut Tally) -> Option<Intent> {
        let step = position - std::mem::replace(&mut self.pointer.position, position);
        self.pointer.is_over_board = self.points_at_board();
        match self.pointer.grip? {
            Grip::Tool => Some(Intent::Drag(self.view.cell_at(position))),
            Grip::Pan { .. } => {
                tally.dragged += step;
                None
            }
        }
    }

    fn press(&mut self, button: MouseButton, tool: Tool) -> Option<Intent> {
        if self.pointer.grip.is_some() || self.claims.next_click || !self.points_at_board() {
            return None;
        }
        let draws =
            tool == Tool::Draw && !self.simulation.clock().is_running && self.view.can_draw();
        let uses_tool = button == MouseButton::Left
            && (draws || tool == Tool::Select || self.editor.is_floating());
        self.pointer.grip =
            Some(if uses_tool { Grip::Tool } else { Grip::Pan { button, frames: 0 } });
        uses_tool.then(|| Intent::Press(self.view.cell_at(self.pointer.position)))
    }

    fn release(&mut self, released: MouseButton) -> Option<Intent> {
        let grip = self.pointer.grip.take_if(|grip| match *grip {
            Grip::Tool => released == MouseButton::Left,
            Grip::Pan { button, .. } => released == button,
        });
        (grip == Some(Grip::Tool)).then_some(Intent::Release)
    }

    fn zoom(&self, doublings: f32) -> Option<Intent> {
        self.points_at_board().then(|| Intent::Zoom { doublings, about: self.pointer.position })
    }

    fn key(&mut self, key: &KeyboardInput, tally: &mut Tally) -> Option<Intent> {
        if key.state == ButtonState::Released {
            self.keys.0.remove(&key.key_code);
            return None;
        }
        if self.claims.keyboard {
            return None;
        }
        if self.keys.0.insert(key.key_code) {
            tally.by_arrows += arrow(key.key_code).unwrap_or_default() * ARROW_PIXELS_PER_TAP;
        }
        let command = Command::for_key(&self.keys.spell(key)?)?;
        tally.tool = Tool::chosen_by(command).unwrap_or(tally.tool);
        (!key.repeat || command.repeats()).then_some(Intent::Command(command))
    }
}
