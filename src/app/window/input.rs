//! Turns the window's events into actions.
//!
//! It reads them as one ordered stream, and not as each frame's final state: on a slow frame a
//! whole chord, or a whole stroke, begins and ends between two frames.

use bevy::{
    ecs::system::SystemParam,
    input::{ButtonState, keyboard::KeyboardInput, mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui;

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    camera::View,
    command::Command,
    editor::{Editor, Tool},
    keymap::Keymap,
    keys::{HeldKeys, arrow, is_modifier},
    pointer::{Grip, Pointer},
    screens::Screen,
    settings::DEFAULT_STAMPS,
    touch::{Fingers, Gesture},
};

const DOUBLINGS_PER_LINE: f32 = 0.4;
/// What a browser reports for one notch of a wheel. A touchpad's swipe is a few hundred.
const PIXELS_PER_LINE: f32 = 100.0;
const ARROW_PIXELS_PER_TAP: f32 = 24.0;
const ARROW_PIXELS_PER_SECOND: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelClaims>().init_resource::<Pointer>().init_resource::<HeldKeys>();
    app.init_resource::<Fingers>().add_message::<WindowEvent>();
    app.report_activity(|keys: &HeldKeys| Activity::Moving.when(keys.direction() != Vec2::ZERO));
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

#[derive(SystemParam)]
pub(super) struct Reader<'w> {
    claims: Res<'w, PanelClaims>,
    view: Res<'w, View>,
    editor: Res<'w, Editor>,
    screen: Res<'w, State<Screen>>,
    pointer: ResMut<'w, Pointer>,
    keys: ResMut<'w, HeldKeys>,
    fingers: ResMut<'w, Fingers>,
}

/// What a frame's events have added up to so far.
struct Tally {
    /// A key may have chosen one that the editor has not heard of yet.
    tool: Tool,
    /// Or taken up a piece, for the arrows to move.
    has_piece: bool,
    dragged: Vec2,
    by_arrows: Vec2,
}

pub(super) fn read(
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    mut reader: Reader,
    mut actions: MessageWriter<UserAction>,
) {
    let by_arrows = reader.keys.direction() * ARROW_PIXELS_PER_SECOND * time.delta_secs().min(0.1);
    let Editor { tool, takes_arrows: has_piece, .. } = *reader.editor;
    let mut tally = Tally { tool, has_piece, dragged: Vec2::ZERO, by_arrows };
    if let Some(Grip::Pan { frames, .. }) = &mut reader.pointer.grip {
        *frames += 1;
    }
    let screen = *reader.screen.get();
    for event in events.read() {
        let meant = match event {
            WindowEvent::TouchInput(touch) => reader.touch(touch, &mut tally),
            event => Vec::from_iter(reader.interpret(event, &mut tally)),
        };
        actions.write_batch(meant.into_iter().filter_map(|action| screen.admit(action)));
    }
    let is_pancams = reader.pointer.pancam_button().is_some();
    let is_nudging = tally.has_piece && screen == Screen::Board;
    let by_arrows = if is_nudging { Vec2::ZERO } else { tally.by_arrows };
    let pan = by_arrows + if is_pancams { Vec2::ZERO } else { tally.dragged };
    if pan != Vec2::ZERO && !screen.is_menu() {
        actions.write(UserAction::Pan(pan));
    }
}

impl Reader<'_> {
    fn interpret(&mut self, event: &WindowEvent, tally: &mut Tally) -> Option<UserAction> {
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
                Some(UserAction::Open(path_buf.clone()))
            }
            _ => None,
        }
    }

    fn touch(&mut self, touch: &TouchInput, tally: &mut Tally) -> Vec<UserAction> {
        let is_free = self.claims.leave_free(touch.position, &self.view) && !self.claims.next_click;
        if touch.phase == TouchPhase::Started && !is_free {
            return Vec::new();
        }
        let gestures = self.fingers.follow(touch).into_iter();
        let actions = gestures.filter_map(|gesture| match gesture {
            Gesture::Press(position) => {
                self.pointer.position = position;
                let action = self.press(MouseButton::Left, tally.tool);
                if let Some(grip @ Grip::Pan { .. }) = &mut self.pointer.grip {
                    *grip = Grip::FingerPan;
                }
                action
            }
            Gesture::MoveTo(position) => self.move_to(position, tally),
            Gesture::Release => {
                self.pointer.is_over_board = false;
                self.release(MouseButton::Left)
            }
            Gesture::Pan(pixels) => Some(UserAction::Pan(pixels)),
            Gesture::Zoom { doublings, about } => Some(UserAction::Zoom { doublings, about }),
        });
        actions.collect()
    }

    fn points_at_board(&self) -> bool {
        self.claims.leave_free(self.pointer.position, &self.view)
    }

    fn move_to(&mut self, position: Vec2, tally: &mut Tally) -> Option<UserAction> {
        let step = position - std::mem::replace(&mut self.pointer.position, position);
        self.pointer.is_over_board = self.points_at_board();
        match self.pointer.grip? {
            Grip::Tool => Some(UserAction::Drag(self.view.cell_at(position))),
            Grip::Pan { .. } | Grip::FingerPan => {
                tally.dragged += step;
                None
            }
        }
    }

    fn press(&mut self, button: MouseButton, tool: Tool) -> Option<UserAction> {
        if self.pointer.grip.is_some() || self.claims.next_click || !self.points_at_board() {
            return None;
        }
        if self.screen.is_menu() {
            return (*self.screen == Screen::Title).then_some(UserAction::OnOwnBoard(None));
        }
        let draws = tool.uses_brush() && self.view.can_draw();
        let uses_tool = button == MouseButton::Left
            && (draws || matches!(tool, Tool::Select | Tool::Pick) || self.editor.is_floating());
        self.pointer.grip =
            Some(if uses_tool { Grip::Tool } else { Grip::Pan { button, frames: 0 } });
        uses_tool.then(|| UserAction::Press(self.view.cell_at(self.pointer.position)))
    }

    fn release(&mut self, released: MouseButton) -> Option<UserAction> {
        let grip = self.pointer.grip.take_if(|grip| match *grip {
            Grip::Tool | Grip::FingerPan => released == MouseButton::Left,
            Grip::Pan { button, .. } => released == button,
        });
        (grip == Some(Grip::Tool)).then_some(UserAction::Release)
    }

    fn zoom(&self, doublings: f32) -> Option<UserAction> {
        self.points_at_board().then(|| UserAction::Zoom { doublings, about: self.pointer.position })
    }

    fn key(&mut self, key: &KeyboardInput, tally: &mut Tally) -> Option<UserAction> {
        if key.state == ButtonState::Released {
            self.keys.release(key);
            return None;
        }
        let direction = arrow(&key.logical_key);
        // A modifier still counts if it is held until after a field lets go of the keyboard.
        let is_new = (direction.is_none() || !self.claims.keyboard) && self.keys.press(key);
        if self.claims.keyboard {
            return None;
        }
        if is_new {
            tally.by_arrows += direction.unwrap_or_default() * ARROW_PIXELS_PER_TAP;
        }
        if let Some(offset) = self.keys.nudge(key).filter(|_| *self.screen == Screen::Board) {
            return Some(UserAction::MovePiece(offset));
        }
        let spelled = self.keys.spell(key).filter(|_| !is_modifier(&key.logical_key))?;
        let command = Keymap::current().command(&spelled);
        let action = match (command, spelled.parse()) {
            (Some(command), _) => Some(UserAction::Command(command)),
            (None, Ok(number)) if (1..=DEFAULT_STAMPS.len()).contains(&number) => {
                Some(UserAction::Slot(number - 1))
            }
            _ => None,
        };
        let action = action.filter(|action| self.screen.admit(action.clone()).is_some());
        if *self.screen == Screen::Title {
            return action.or(Some(UserAction::OnOwnBoard(None)));
        }
        tally.has_piece |=
            matches!(action, Some(UserAction::Slot(_) | UserAction::Command(Command::Paste)));
        tally.tool =
            command.filter(|_| action.is_some()).and_then(Tool::chosen_by).unwrap_or(tally.tool);
        action.filter(|_| !key.repeat || command.is_some_and(Command::repeats))
    }
}
