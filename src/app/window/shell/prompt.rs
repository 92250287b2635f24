//! A small window that asks for one value.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};

use super::{
    Shell,
    field::{Field, Typed},
    layout::{Layout, Slot},
    widgets::window,
};

const WIDTH: f32 = 260.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Window, show);
}

/// What to do with a good value.
pub(crate) type Reply = Box<dyn FnOnce(&mut World)>;

/// A question for one line of text, on show for as long as this resource exists.
#[derive(Resource)]
pub(crate) struct Prompt {
    title: &'static str,
    hint: &'static str,
    parse: fn(&str) -> Result<Reply, String>,
    field: Field,
    has_had_focus: bool,
}

impl Prompt {
    pub fn new(
        title: &'static str,
        hint: &'static str,
        parse: fn(&str) -> Result<Reply, String>,
    ) -> Self {
        Self { title, hint, parse, field: Field::default(), has_had_focus: false }
    }
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let Some(mut prompt) = world.remove_resource::<Prompt>() else { return };
    let mut is_open = true;
    window(prompt.title, world.resource::<Layout>().board, Align2::CENTER_CENTER).show(
        ui.ctx(),
        |ui| {
            let Typed { response, value, .. } =
                prompt.field.show(ui, "", prompt.hint, WIDTH, prompt.parse);
            value.into_iter().for_each(|reply| reply(world));
            if !prompt.has_had_focus {
                prompt.has_had_focus = response.has_focus();
                response.request_focus();
            }
            is_open = response.has_focus();
        },
    );
    if is_open {
        world.insert_resource(prompt);
    }
}
