//! The title screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, Button, Color32, Mesh, Rect, RichText, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::fill;

use crate::{
    app::window::{
        files::OPEN,
        gallery::SANDBOX,
        lessons::LESSONS,
        library::LIBRARY,
        puzzles::CAMPAIGN,
        shell::{
            Buttons, Command, Layout, Screen, Settings,
            style::{bold, colour},
            widgets::{main_button, pinned},
        },
    },
    game::{lessons, levels},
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
/// A lower window has the buttons beside the name.
const STACKED_HEIGHT: f32 = 560.0;

#[derive(SystemParam)]
pub(super) struct TitlePage<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,

    screen: Res<'w, State<Screen>>,
    settings: ResMut<'w, Settings>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: TitlePage) {
    if *panel.screen != Screen::Title {
        return;
    }
    let screen = panel.layout.board;
    let is_stacked = screen.height() >= STACKED_HEIGHT || screen.width() < 620.0;
    let cell = (screen.width() / 110.0).clamp(8.0, 12.0).floor();
    let (left, width) = ((0.06 * screen.width()).round(), cell * LOGO[0].len() as f32);
    let right = left + width + if is_stacked { 0.0 } else { 30.0 + BUTTON_SIZE.x };
    fade_backdrop(ui, screen, right, colour(panel.settings.theme.board));
    let layout = if is_stacked {
        egui::Layout::top_down(egui::Align::Min)
    } else {
        egui::Layout::left_to_right(egui::Align::Min)
    };
    pinned("title", Align2::LEFT_CENTER, pos2(left, screen.center().y)).show(ui.ctx(), |ui| {
        let scroller = egui::ScrollArea::vertical()
            .max_height(screen.height())
            .min_scrolled_height(screen.height());
        scroller.show(ui, |ui| {
            ui.with_layout(layout, |ui| {
                ui.vertical(|ui| name(ui, &panel, cell, width));
                ui.add_space(18.0);
                ui.vertical(|ui| menu(ui, &mut panel));
            })
        });
    });
}

fn name(ui: &mut Ui, panel: &TitlePage, cell: f32, width: f32) {
    ui.set_width(width);
    logo(ui, cell, &Palette::new(panel.settings.look()));
    ui.add_space(12.0);
    ui.label(RichText::new("Conway's Game of Life").font(bold(20.0)));
    let pitch = "Cells on an endless grid live or die by how many neighbours they have. Draw a few, and see what they become.";
    ui.label(RichText::new(pitch).size(15.0).weak().line_height(Some(21.0)));
}

fn menu(ui: &mut Ui, panel: &mut TitlePage) {
    ui.spacing_mut().item_spacing.y = 7.0;
    let settings = &panel.settings;
    let learnt =
        lessons().iter().filter(|lesson| settings.lessons_done.contains(&lesson.key)).count();
    let won = levels().filter(|level| settings.bests.contains_key(&level.key)).count();
    if ui
        .add(main_button(fill::TROPHY, CAMPAIGN.name(), settings.accent(), BUTTON_SIZE))
        .on_hover_text(format!("{won} of {} levels won", levels().count()))
        .clicked()
    {
        panel.buttons.press(&CAMPAIGN);
    }
    entry(ui, panel, &SANDBOX, [0, 0]);
    entry(ui, panel, &LESSONS, [learnt, lessons().len()]);
    entry(ui, panel, &LIBRARY, [0, 0]);
    entry(ui, panel, &OPEN, [0, 0]);
    ui.checkbox(
        &mut panel.settings.title_screen,
        RichText::new("Show this screen at the start").size(13.0).weak(),
    );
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
