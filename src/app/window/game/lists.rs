//! The lists of lessons and of challenges.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, Label, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use egui_phosphor::{fill, regular as icon};

use super::TITLE;
use crate::{
    app::window::shell::{
        Buttons, Layout, Screen, Settings,
        style::{bold, bubble, colour},
        widgets::{icon_button, pinned},
    },
    game,
};

const GAP: f32 = 8.0;
const MAX_DIFFICULTY: usize = 5;

#[derive(SystemParam)]
pub(super) struct ListPage<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    next_screen: ResMut<'w, NextState<Screen>>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: ListPage) {
    match *panel.screen.get() {
        Screen::Lessons => lessons(ui, panel.layout.board, &mut panel),
        Screen::Challenges => challenges(ui, panel.layout.board, &mut panel),
        _ => {}
    }
}

fn lessons(ui: &mut Ui, screen: Rect, panel: &mut ListPage) {
    page(
        ui,
        screen,
        panel,
        ["Learn", "Each takes about a minute, on the real board."],
        520.0,
        |ui, panel| {
            for (number, lesson) in game::lessons().iter().enumerate() {
                let is_done = panel.settings.lessons_done.contains(&lesson.key);
                let summary = |ui: &mut Ui| {
                    _ = ui.add(Label::new(RichText::new(&lesson.summary).weak()).truncate())
                };
                if tile(
                    ui,
                    panel,
                    vec2(ui.available_width(), 62.0),
                    (number, &lesson.title, is_done),
                    summary,
                ) {
                    panel.next_screen.set(Screen::Lesson(number));
                }
            }
        },
    );
}

fn challenges(ui: &mut Ui, screen: Rect, panel: &mut ListPage) {
    page(
        ui,
        screen,
        panel,
        ["Challenges", "Place a few cells, run them, and the engine is the judge."],
        840.0,
        |ui, panel| {
            let columns = (ui.available_width() / 220.0).floor().clamp(1.0, 3.0);
            let size = vec2(((ui.available_width() + GAP) / columns - GAP).floor() - 1.0, 62.0);
            ui.horizontal_wrapped(|ui| {
                for (number, challenge) in game::challenges().iter().enumerate() {
                    let best = panel.settings.bests.get(&challenge.key).copied();
                    let details = |ui: &mut Ui| match best {
                        Some(best) => {
                            _ = ui.add(
                                Label::new(
                                    RichText::new(format!(
                                        "Best: {}",
                                        challenge.score.describe(best)
                                    ))
                                    .weak(),
                                )
                                .truncate(),
                            )
                        }
                        None => stars(ui, challenge.difficulty),
                    };
                    if tile(ui, panel, size, (number, &challenge.title, best.is_some()), details) {
                        panel.next_screen.set(Screen::Challenge(number));
                    }
                }
            });
        },
    );
}

fn stars(ui: &mut Ui, count: usize) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for star in 0..MAX_DIFFICULTY {
            let ink = ui.visuals().weak_text_color().gamma_multiply(if star < count {
                1.0
            } else {
                0.25
            });
            ui.label(RichText::new(fill::STAR).font(bold(12.0)).color(ink));
        }
    });
}

fn page(
    ui: &Ui,
    screen: Rect,
    panel: &mut ListPage,
    [title, subtitle]: [&str; 2],
    width: f32,
    contents: impl FnOnce(&mut Ui, &mut ListPage),
) {
    ui.painter().rect_filled(screen, 0, colour(panel.settings.theme.board).gamma_multiply(0.6));
    let name = if *panel.screen == Screen::Lessons { "lessons" } else { "challenges" };
    pinned(name, Align2::CENTER_CENTER, screen.center()).show(ui.ctx(), |ui| {
        bubble(ui).inner_margin(20).corner_radius(16).show(ui, |ui| {
            ui.set_width(width.min(screen.width() - 70.0).max(120.0));
            ui.horizontal(|ui| {
                if ui
                    .add(icon_button(icon::ARROW_LEFT, "Title Screen", false))
                    .on_hover_text("Back  (Esc)")
                    .clicked()
                {
                    panel.buttons.press(&TITLE);
                }
                ui.label(RichText::new(title).font(bold(24.0)));
            });
            ui.weak(subtitle);
            ui.add_space(GAP);
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let height = (screen.height() - 150.0).max(60.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| contents(ui, panel));
        });
    });
}

/// True if it was clicked.
fn tile(
    ui: &mut Ui,
    panel: &ListPage,
    size: Vec2,
    (number, title, is_done): (usize, &str, bool),
    details: impl FnOnce(&mut Ui),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
    let (theme, badge) = (panel.settings.theme, rect.left_center() + vec2(28.0, 0.0));
    let painter = ui.painter();
    painter.rect_filled(rect, 10, ui.style().interact(&response).bg_fill);
    painter.circle_filled(
        badge,
        16.0,
        if is_done { panel.settings.accent() } else { colour(theme.inset) },
    );
    match is_done {
        true => painter.text(
            badge,
            Align2::CENTER_CENTER,
            icon::CHECK,
            egui::FontId::proportional(18.0),
            colour(theme.board),
        ),
        false => painter.text(
            badge,
            Align2::CENTER_CENTER,
            number + 1,
            bold(14.0),
            panel.settings.accent(),
        ),
    };
    let words = Rect::from_min_max(rect.min + vec2(54.0, 11.0), rect.max - vec2(6.0, 4.0));
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(words).layout(egui::Layout::top_down(egui::Align::Min)),
    );
    (inside.spacing_mut().item_spacing.y, inside.spacing_mut().interact_size.y) = (4.0, 0.0);
    inside.add(Label::new(RichText::new(title).font(bold(15.0))).truncate());
    details(&mut inside);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
