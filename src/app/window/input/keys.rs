//! The keys that are held, and how a press is spelled in the table of commands.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use hashbrown::HashMap;

use super::Modifiers;
use crate::engine::Point;

/// What each meant when it went down. The layout decides that: Caps Lock may be a Ctrl.
#[derive(Resource, Default)]
pub(super) struct HeldKeys(HashMap<KeyCode, Key>);

impl HeldKeys {
    /// True unless it was held already.
    pub fn press(&mut self, key: &KeyboardInput) -> bool {
        self.0.insert(key.key_code, key.logical_key.clone()).is_none()
    }

    pub fn release(&mut self, key: &KeyboardInput) {
        // A browser on a Mac reports no release of a key that was let go while Cmd was down.
        if self.0.remove(&key.key_code) == Some(Key::Super) {
            self.0.retain(|_, held| is_modifier(held));
        }
    }

    pub fn release_all(&mut self) {
        self.0.clear();
    }

    fn any(&self, keys: &[Key]) -> bool {
        self.0.values().any(|key| keys.contains(key))
    }

    pub fn modifiers(&self) -> Modifiers {
        let [alt, command, control, shift] =
            [Key::Alt, Key::Super, Key::Control, Key::Shift].map(|key| self.any(&[key]));
        Modifiers { alt, command, control, shift }
    }

    /// The way that the arrow keys move the board.
    pub fn direction(&self) -> Vec2 {
        self.0.values().filter_map(arrow).sum()
    }

    /// The cells by which an arrow key moves a piece.
    pub fn nudge(&self, press: &KeyboardInput) -> Option<Point> {
        let step =
            -arrow(&press.logical_key)?.as_ivec2() * if self.any(&[Key::Shift]) { 10 } else { 1 };
        Some(Point::new(step.x, step.y))
    }

    pub fn spell(&self, press: &KeyboardInput) -> Option<String> {
        let control = self.any(&[Key::Control, Key::Super]);
        let mut shift = self.any(&[Key::Shift]);
        let name = match &press.logical_key {
            // Option on a Mac, and Ctrl with Alt on Windows, are how many layouts type a symbol.
            // With any other key, Alt is the desktop's.
            key if self.any(&[Key::Alt, Key::Meta]) => {
                let Key::Character(text) = key else { return None };
                return text.chars().all(|c| c.is_ascii_punctuation()).then(|| text.to_string());
            }
            // Where the layout is not Latin, letters go by their place on the keyboard.
            Key::Character(text) if !text.is_ascii() => {
                format!("{:?}", press.key_code).strip_prefix("Key")?.to_owned()
            }
            Key::Character(text) => {
                // Shift is part of a symbol.
                shift &= text.chars().all(char::is_alphabetic);
                text.to_uppercase()
            }
            Key::Escape => "Esc".into(),
            named => format!("{named:?}"),
        };
        let (control, shift) =
            (if control { "Ctrl+" } else { "" }, if shift { "Shift+" } else { "" });
        Some(format!("{control}{shift}{name}"))
    }
}

pub(super) fn arrow(key: &Key) -> Option<Vec2> {
    match key {
        Key::ArrowLeft => Some(Vec2::X),
        Key::ArrowRight => Some(Vec2::NEG_X),
        Key::ArrowUp => Some(Vec2::Y),
        Key::ArrowDown => Some(Vec2::NEG_Y),
        _ => None,
    }
}

pub(super) fn is_modifier(key: &Key) -> bool {
    matches!(key, Key::Control | Key::Shift | Key::Alt | Key::AltGraph | Key::Super | Key::Meta)
}
