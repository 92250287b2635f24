//! Gives egui the keys that are meant for a field or a dialog.
//!
//! bevy_egui would judge a frame's keys by the modifiers at the frame's end, so a chord that is
//! over within one frame would type its letter.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings, EguiInput, EguiPreUpdateSet, egui,
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};

use super::layout::PanelClaims;
use crate::platform::IS_BROWSER;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(
        PreUpdate,
        pass_keys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn pass_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    claims: Res<PanelClaims>,
    mut clipboard: ResMut<EguiClipboard>,
    mut input: Single<&mut EguiInput>,
    mut held: Local<ModifierKeysState>,
) {
    if focus_losses.read().count() > 0 {
        *held = default();
    }
    for key in keys.read() {
        input
            .0
            .events
            .extend(events_of(key, &mut held, || clipboard.get_text().filter(|_| claims.keyboard)));
    }
    // Otherwise keys are shortcuts, and egui must not see them too: Tab would move the focus, and
    // the key that opens a dialog would be typed into it.
    if !claims.keyboard {
        input.0.events.retain(|event| match event {
            egui::Event::Key { key, pressed, .. } => *key == egui::Key::Escape || !pressed,
            other => !matches!(other, egui::Event::Text(_)),
        });
    }
}

fn events_of(
    input: &KeyboardInput,
    held: &mut ModifierKeysState,
    pasted: impl FnOnce() -> Option<String>,
) -> Vec<egui::Event> {
    let (pressed, mut events) = (input.state.is_pressed(), Vec::new());
    let is_typed = pressed && held.text_input_is_allowed();
    match &input.logical_key {
        Key::Shift => held.shift = pressed,
        Key::Control => held.ctrl = pressed,
        Key::Alt => held.alt = pressed,
        Key::Super | Key::Meta => held.win = pressed,
        Key::Space if is_typed => events.push(egui::Event::Text(" ".into())),
        Key::Character(text) if is_typed && !text.contains(char::is_control) => {
            events.push(egui::Event::Text(text.to_string()))
        }
        _ => {}
    }
    // Where the layout is not Latin, a chord goes by the key's place.
    let (physical_key, modifiers) =
        (bevy_to_egui_physical_key(&input.key_code), held.to_egui_modifiers());
    let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { return events };
    events.push(egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    // A page is told of these by the browser.
    if pressed && modifiers.command && !IS_BROWSER {
        events.extend(match key {
            egui::Key::C => Some(egui::Event::Copy),
            egui::Key::X => Some(egui::Event::Cut),
            egui::Key::V => pasted().map(egui::Event::Text),
            _ => None,
        });
    }
    events
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{Pressed, Released};

    use super::*;

    #[test]
    fn a_chord_within_one_frame_types_nothing_and_the_letter_after_it_does() {
        let (a, mut held) = (Key::Character("a".into()), ModifierKeysState::default());
        let keys =
            [(Key::Control, Pressed), (a.clone(), Pressed), (Key::Control, Released), (a, Pressed)];
        let events = Vec::from_iter(keys.into_iter().flat_map(|(logical_key, state)| {
            let (key_code, window) = (KeyCode::Fn, Entity::PLACEHOLDER);
            let key =
                KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            events_of(&key, &mut held, || None)
        }));
        assert!(
            matches!(&events[..], [egui::Event::Key { modifiers, .. }, egui::Event::Text(text), _] if modifiers.ctrl && text == "a"),
            "{events:?}"
        );
    }
}
