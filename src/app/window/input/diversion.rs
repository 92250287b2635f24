//! Input for a feature that wants the keys and clicks themselves, and not what they would do.

use std::path::PathBuf;

use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::*,
    window::WindowEvent,
};

use super::{Reader, keys};
use crate::engine::Point;

/// While it is on, only Esc, the wheel and the drags that pan have their usual effect.
#[derive(Resource, Default)]
pub(crate) struct Diversion {
    pub is_on: bool,
    pub taken: Vec<Diverted>,
    /// The buttons whose press was taken.
    held: Vec<MouseButton>,
}

#[derive(Clone, Copy)]
pub(crate) struct Modifiers {
    pub alt: bool,
    pub command: bool,
    pub control: bool,
    pub shift: bool,
}

pub(crate) enum Diverted {
    /// With its name in the table of commands, if it could have one.
    Key(Key, Modifiers, Option<String>),
    KeyUp(Key),
    Click(Point, MouseButton, Modifiers),
    MouseUp(MouseButton),
    /// At a position counted from the corner of the board.
    Wheel {
        is_inwards: bool,
        position: Vec2,
    },
    File(PathBuf),
}

/// A key that no command has, by its name in their table.
#[derive(Message)]
pub(crate) struct SpareKey(pub String);

impl Reader<'_> {
    /// True if the event is to have no other effect.
    pub(super) fn divert(&mut self, event: &WindowEvent) -> bool {
        if !self.diversion.is_on {
            self.diversion.held.clear();
            return false;
        }
        let is_on_board = self.points_at_board() && !self.claims.next_click;
        let (diversion, modifiers) = (&mut *self.diversion, self.keys.modifiers());
        let (taken, is_spent) = match event {
            WindowEvent::KeyboardInput(key)
                if !self.claims.keyboard
                    && key.logical_key != Key::Escape
                    && !keys::is_modifier(&key.logical_key) =>
            {
                let name = key.logical_key.clone();
                match key.state {
                    ButtonState::Pressed => {
                        (Diverted::Key(name, modifiers, self.keys.spell(key)), true)
                    }
                    ButtonState::Released => (Diverted::KeyUp(name), false),
                }
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() && is_on_board => {
                diversion.held.push(click.button);
                let cell = self.view.cell_at(self.pointer.position);
                (Diverted::Click(cell, click.button, modifiers), click.button == MouseButton::Left)
            }
            WindowEvent::MouseButtonInput(click) if diversion.held.contains(&click.button) => {
                diversion.held.retain(|&button| button != click.button);
                (Diverted::MouseUp(click.button), false)
            }
            WindowEvent::MouseWheel(wheel) if is_on_board && wheel.y != 0.0 => {
                let position = self.pointer.position - self.view.area.min;
                (Diverted::Wheel { is_inwards: wheel.y > 0.0, position }, false)
            }
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                (Diverted::File(path_buf.clone()), true)
            }
            _ => return false,
        };
        diversion.taken.push(taken);
        is_spent
    }
}
