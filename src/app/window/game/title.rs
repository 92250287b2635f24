//! The title screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, Button, Color32, Mesh, Rect, RichText, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::fill;

use super::{CHALLENGES, LESSONS};
use crate::{
    app::window::{
        files::OPEN,
        library::LIBRARY,
        shell::{
            Buttons, Command, Layout, Screen, Settings,
            style::{bold, colour},
            widgets::{main_button, pinned},
        },
    },
    game::{challenges, lessons},
    picture::Palette,
};

const LOGO: [&str; 7] = [
    "#..............#....#.#..##.....",
    "#..............#....#...#.......",
    "###...###..###.###..#.#.###..##.",
    "#..#.#..#.#....#..#.#.#.#...#..#",
    "#..#.#..#..##..#..#.#.#.#...####",
    "#..#.#..#....#.#..#.#.#.#...#...",
    "#..#..###.###..#..#.#.#.#....###",
];
const BUTTON_SIZE: egui::Vec2 = vec2(250.0, 42.0);

#[derive(SystemParam)]
pub(super) struct TitlePage<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    next_screen: ResMut<'w, NextState<Screen>>,
    screen: Res<'w, State<Screen>>,
    settings: ResMut<'w, Settings>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: TitlePage) {
    let panel = &mut panel;
    if *panel.screen != Screen::Title {
        return;
    }
    let screen = panel.layout.board;
    let cell = (screen.width() / 110.0).clamp(8.0, 12.0).floor();
    let left = (0.06 * screen.width()).round();
    let width = cell * LOGO[0].len() as f32;
    fade_backdrop(ui, screen, left + width, colour(panel.settings.theme.board));
    pinned("title", Align2::LEFT_CENTER, pos2(left, screen.center().y)).show(ui.ctx(), |ui| {
        ui.set_width(width);
        logo(ui, cell, &Palette::new(panel.settings.look()));
        ui.add_space(12.0);
        ui.label(RichText::new("Conway's Game of Life").font(bold(20.0)));
        let pitch = "Cells on an endless grid live or die by how many neighbours they have. Draw a few, and see what they become.";
        ui.label(RichText::new(pitch).size(15.0).weak().line_height(Some(21.0)));
        ui.add_space(18.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        if ui.add(main_button(fill::PLAY, "Play", panel.settings.accent(), BUTTON_SIZE)).clicked() {
            panel.next_screen.set(Screen::Board);
        }
        let settings = &panel.settings;
        let learnt = lessons().iter().filter(|lesson| settings.lessons_done.contains(&lesson.key)).count();
        let won = challenges().iter().filter(|challenge| settings.bests.contains_key(&challenge.key)).count();
        entry(ui, panel, &LESSONS, [learnt, lessons().len()]);
        entry(ui, panel, &CHALLENGES, [won, challenges().len()]);
        entry(ui, panel, &LIBRARY, [0, 0]);
        entry(ui, panel, &OPEN, [0, 0]);
        ui.add_space(6.0);
        ui.checkbox(&mut panel.settings.title_screen, RichText::new("Show this screen at the start").size(13.0).weak());
    });
}

fn entry(ui: &mut Ui, panel: &mut TitlePage, command: &'static Command, [done, all]: [usize; 2]) {
    let label = command.name();
    let tally = if done == 0 { String::new() } else { format!("{done} of {all}") };
    let text = RichText::new(format!("{}   {label}", command.icon)).font(bold(15.0));
    ui.spacing_mut().button_padding.x = 16.0;
    let response = ui.add(
        Button::new(text)
            .right_text(RichText::new(tally).weak())
            .min_size(BUTTON_SIZE)
            .corner_radius(8),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        panel.buttons.press(command);
    }
}

/// Draws the name in cells, which age from left to right.
fn logo(ui: &mut Ui, cell: f32, palette: &Palette) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(LOGO[0].len() as f32, LOGO.len() as f32) * cell,
        egui::Sense::hover(),
    );
    for (y, row) in LOGO.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let square = Rect::from_min_size(
                rect.min + vec2(x as f32, y as f32) * cell,
                egui::Vec2::splat(cell - 1.0),
            );
            ui.painter().rect_filled(square, 1.5, colour(palette.live(2 + (x * x / 20) as u8)));
        }
    }
}

/// Hides the cells behind the menu, and lets them come through to the right of it.
fn fade_backdrop(ui: &Ui, screen: Rect, menu_right: f32, board: Color32) {
    let mut mesh = Mesh::default();
    for (x, opacity) in
        [(screen.left(), 0.99), (menu_right - 10.0, 0.98), (menu_right + 130.0, 0.0)]
    {
        let first = mesh.vertices.len() as u32;
        for y in [screen.top(), screen.bottom()] {
            mesh.colored_vertex(pos2(x, y), board.gamma_multiply(opacity));
        }
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    ui.painter().add(mesh);
}
