//! A page has no Lua.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    app::window::shell::{Command, Menu, Notices, Phase, Shell, commands},
    workspace::Event,
};

const NONE_HERE: &str = "This page has no scripts. The desktop program runs Golly's Lua scripts";

pub(crate) fn plugin(_: Option<PathBuf>) -> impl Plugin {
    |app: &mut App| _ = app.add_commands(COMMANDS).add_in(Phase::React, refuse)
}

commands! {
    RUN_SCRIPT = Command::new(Menu::File, 20, "Run Script…", "Shift+E", |world| world.resource_mut::<Notices>().complain(NONE_HERE))
        .tooltip(NONE_HERE);
}

fn refuse(mut events: MessageReader<Event>, mut notices: ResMut<Notices>) {
    if events.read().filter(|event| matches!(event, Event::ScriptOpened(_))).count() > 0 {
        notices.complain(NONE_HERE);
    }
}
