//! Where the pointer is, and what its drag is doing.

use bevy::prelude::*;

/// Who owns a drag is decided when the button goes down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grip {
    Tool,
    Pan {
        button: MouseButton,
        frames: u32,
    },
    /// Pancam knows only the mouse.
    FingerPan,
    /// A finger carries the floating piece, which drops where it lifts.
    Carry,
}

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    pub position: Vec2,
    pub is_over_board: bool,
    pub grip: Option<Grip>,
    /// The last thing to move it was a finger, and not a mouse.
    pub is_finger: bool,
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
