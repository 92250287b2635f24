//! Keys and clicks in Golly's words, and back.

use bevy::{input::keyboard::Key, prelude::*};

use crate::app::window::{
    camera,
    input::{Diverted, Modifiers},
    shell::{CommandTable, Keymap},
};

const ARROW_PIXELS: f32 = 40.0;

/// Golly's name for each key that is no character, and its name in the table of commands.
const NAMED_KEYS: [(&str, &str); 15] = [
    ("space", "Space"),
    ("home", "Home"),
    ("end", "End"),
    ("pageup", "PageUp"),
    ("pagedown", "PageDown"),
    ("help", "Help"),
    ("insert", "Insert"),
    ("delete", "Delete"),
    ("delete", "Backspace"),
    ("tab", "Tab"),
    ("return", "Enter"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
];

fn key_name(key: &Key) -> Option<String> {
    if let Key::Character(text) = key {
        return matches!(text.as_bytes(), [b'!'..=b'~']).then(|| text.to_lowercase());
    }
    let ours = format!("{key:?}");
    let is_function_key = ours.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    let named =
        NAMED_KEYS.iter().find(|(_, name)| *name == ours).map(|(golly, _)| golly.to_string());
    named.or_else(|| is_function_key.then(|| ours.to_lowercase()))
}

fn modifier_names(Modifiers { alt, command, control, shift }: Modifiers) -> String {
    let command_name = if cfg!(target_os = "macos") { "cmd" } else { "meta" };
    let all = [(alt, "alt"), (command, command_name), (control, "ctrl"), (shift, "shift")];
    let held =
        String::from_iter(all.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)));
    if held.is_empty() { "none".into() } else { held }
}

fn button_name(button: MouseButton) -> Option<&'static str> {
    match button {
        MouseButton::Left => Some("left"),
        MouseButton::Middle => Some("middle"),
        MouseButton::Right => Some("right"),
        _ => None,
    }
}

/// `None` for one that Golly has no words for.
pub(super) fn in_gollys_words(event: Diverted) -> Option<String> {
    Some(match event {
        Diverted::Key(key, mut modifiers, _) => {
            let name = key_name(&key)?;
            // Shift is part of a symbol.
            modifiers.shift &= name.starts_with(char::is_alphabetic);
            format!("key {name} {}", modifier_names(modifiers))
        }
        Diverted::KeyUp(key) => format!("kup {}", key_name(&key)?),
        Diverted::Click(cell, button, modifiers) => {
            format!(
                "click {} {} {} {}",
                cell.x,
                cell.y,
                button_name(button)?,
                modifier_names(modifiers)
            )
        }
        Diverted::MouseUp(button) => format!("mup {}", button_name(button)?),
        Diverted::Wheel { is_inwards, position } => {
            let way = if is_inwards { "in" } else { "out" };
            format!("zoom{way} {} {}", position.x as i32, position.y as i32)
        }
        Diverted::File(path) => format!("file {}", path.display()),
    })
}

/// Does what the key would have done. The workspace itself refuses what would change the board.
pub(super) fn press(world: &mut World, key: &str, modifiers: &str) {
    let arrows =
        [("left", Vec2::X), ("right", Vec2::NEG_X), ("up", Vec2::Y), ("down", Vec2::NEG_Y)];
    if let Some((_, way)) = arrows.iter().find(|(name, _)| *name == key) {
        return camera::pan(world, way * ARROW_PIXELS);
    }
    let named = NAMED_KEYS.iter().find(|(golly, _)| *golly == key);
    let name = named.map_or_else(|| key.to_uppercase(), |(_, ours)| ours.to_string());
    let prefix = |words: &[&str], ours| {
        if words.iter().any(|it| modifiers.contains(it)) { ours } else { "" }
    };
    let spelled =
        format!("{}{}{name}", prefix(&["ctrl", "cmd"], "Ctrl+"), prefix(&["shift"], "Shift+"));
    let command = Keymap::current().command(&spelled, world.resource::<CommandTable>());
    if let Some(command) = command.filter(|_| !modifiers.contains("alt")) {
        command.perform(world);
    }
}
