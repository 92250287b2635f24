//! The widgets that stand for commands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Response, RichText, Ui};

use super::{
    command::{Command, CommandTable},
    screen::Screen,
    style::bold,
    widgets::icon_button,
};

#[derive(Resource, Default)]
pub(crate) struct Buttons {
    /// As they were when the panels were about to be drawn.
    on: Vec<&'static Command>,
    available: Vec<&'static Command>,
    pressed: Vec<&'static Command>,
    /// The command whose button has a ring, and the one that is to have it in the next frame.
    pointed_at: [Option<&'static Command>; 2],
}

pub(super) fn refresh(world: &mut World) {
    let (all, screen) = (world.resource::<CommandTable>().all().iter().copied(), Screen::of(world));
    let on = all.clone().filter(|command| (command.is_on)(world)).collect();
    let available = all
        .filter(|command| screen.allows(command.reach) && (command.is_available)(world))
        .collect();
    let pointed_at = [world.resource::<Buttons>().pointed_at[1], None];
    world.insert_resource(Buttons { on, available, pressed: Vec::new(), pointed_at });
}

pub(super) fn perform_pressed(world: &mut World) {
    for command in std::mem::take(&mut world.resource_mut::<Buttons>().pressed) {
        command.perform(world);
    }
}

impl Buttons {
    /// The command is performed once the present panel has been drawn.
    pub fn press(&mut self, command: &'static Command) {
        self.pressed.push(command);
    }

    /// Rings a command's button, for as long as this is called in each frame.
    pub fn point_at(&mut self, command: &'static Command) {
        self.pointed_at[1] = Some(command);
    }

    pub fn is_available(&self, command: &Command) -> bool {
        self.available.contains(&command)
    }

    pub fn is_on(&self, command: &Command) -> bool {
        self.on.contains(&command)
    }

    /// Makes a widget stand for a command.
    pub fn bind(&mut self, command: &'static Command, response: Response) -> Response {
        if response.clicked() {
            self.press(command);
        }
        if self.pointed_at[0] == Some(command) {
            let (painter, ink) = (
                response.ctx.layer_painter(response.layer_id),
                response.ctx.global_style().visuals.text_color(),
            );
            painter.rect_stroke(
                response.rect.expand(1.0),
                9,
                (2.5, ink),
                egui::StrokeKind::Outside,
            );
        }
        let tooltip = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new(command.name()).font(bold(14.0)));
                ui.weak(command.key());
            });
            ui.label(command.tooltip);
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }

    pub fn icon(&mut self, ui: &mut Ui, command: &'static Command) {
        let button = icon_button(command.icon, command.name(), self.is_on(command));
        let response = ui.add_enabled(self.is_available(command), button);
        self.bind(command, response);
    }

    /// Buttons with words, which share the width equally.
    pub fn button_row(&mut self, ui: &mut Ui, commands: &[&'static Command]) {
        ui.columns(commands.len(), |columns| {
            for (ui, &command) in columns.iter_mut().zip(commands) {
                ui.vertical_centered_justified(|ui| {
                    let button = Button::new(command.name()).wrap_mode(egui::TextWrapMode::Extend);
                    let response = ui.add_enabled(self.is_available(command), button);
                    self.bind(command, response);
                });
            }
        });
    }

    pub fn switch(&mut self, ui: &mut Ui, command: &'static Command) {
        let response = ui.checkbox(&mut self.is_on(command), command.label);
        self.bind(command, response);
    }
}
