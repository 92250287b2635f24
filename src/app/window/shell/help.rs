//! The list of keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Grid, RichText, ScrollArea, Ui};

use super::{
    Shell,
    command::{Command, CommandTable, Menu},
    commands,
    escape::Escape,
    layout::{Layout, Slot},
    screen::Reach,
    settings::Settings,
    widgets::{heading, window},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HelpWindow>().add_commands(COMMANDS).add_panel(Slot::Window, show);
    app.on_escape(Escape::Window, |world| {
        std::mem::take(&mut world.resource_mut::<HelpWindow>().is_open)
    });
}

commands! {
    HELP = Command::new(Menu::Game, 10, "Keys", "H", |world| world.resource_mut::<HelpWindow>().is_open ^= true)
        .tooltip("List every key")
        .also(&["F1", "?", "Help"])
        .reach(Reach::AnyBoard)
        .on_when(|world| world.resource::<HelpWindow>().is_open);
}

#[derive(Resource, Default)]
struct HelpWindow {
    is_open: bool,
}

const OTHERS: [(&str, &str); 7] = [
    ("1 to 9", "Take a stamp"),
    ("Left drag", "Use the tool"),
    ("Right drag", "Pan"),
    ("Arrows", "Nudge a piece, or pan"),
    ("Shift+Arrows", "Nudge by ten"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Pan and pinch"),
];

fn show(
    InMut(ui): InMut<Ui>,
    (layout, settings, commands): (Res<Layout>, Res<Settings>, Res<CommandTable>),
    mut help: ResMut<HelpWindow>,
) {
    let (context, board) = (ui.ctx(), layout.board);
    let (accent, screen) = (settings.accent(), context.content_rect());
    let table = |ui: &mut egui::Ui, title: &str, rows: &[(String, &str)]| {
        heading(ui, title);
        Grid::new(title).min_row_height(15.0).min_col_width(88.0).spacing([6.0, 2.0]).show(
            ui,
            |ui| {
                for (key, meaning) in rows {
                    ui.label(RichText::new(key).size(13.0).color(accent));
                    ui.label(RichText::new(*meaning).size(13.0));
                    ui.end_row();
                }
            },
        );
    };
    let keys = window("Keyboard and mouse", board, Align2::CENTER_CENTER).open(&mut help.is_open);
    keys.order(egui::Order::Foreground).show(context, |ui| {
        let height = screen.height() - 70.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let menus = commands.menus();
                let columns = menus.chunks(match screen.width() {
                    1150.0.. => 2,
                    780.0.. => 3,
                    _ => menus.len(),
                });
                let last = columns.len() - 1;
                for (column, menus) in columns.enumerate() {
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        for (title, commands) in menus {
                            let rows =
                                commands.iter().map(|command| (command.key(), command.label));
                            table(ui, title, &Vec::from_iter(rows));
                        }
                        if column == last {
                            table(
                                ui,
                                "On the board",
                                &OTHERS.map(|(key, meaning)| (key.into(), meaning)),
                            );
                        }
                    });
                    ui.add_space(12.0);
                }
            });
        });
    });
}
