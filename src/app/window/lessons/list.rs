//! The list of lessons.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Label, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use crate::{
    app::window::shell::{
        Layout, Screen, Settings,
        page::page,
        style::{bold, colour},
    },
    game::{Lesson, lessons},
};

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    (layout, settings): (Res<Layout>, Res<Settings>),
) {
    if *screen != Screen::Lessons {
        return;
    }
    let is_left =
        page(ui, layout.board, settings.theme, ["Learn", "About a minute each."], 520.0, |ui| {
            for (number, lesson) in lessons().iter().enumerate() {
                if tile(ui, &settings, number, lesson) {
                    next_screen.set(Screen::Lesson(number));
                }
            }
        });
    if is_left {
        next_screen.set(Screen::Title);
    }
}

/// True if it was clicked.
fn tile(ui: &mut Ui, settings: &Settings, number: usize, lesson: &Lesson) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &lesson.title));
    let (theme, badge, painter) =
        (settings.theme, rect.left_center() + vec2(28.0, 0.0), ui.painter());
    painter.rect_filled(rect, 10, ui.style().interact(&response).bg_fill);
    let (mark, fill, ink) = match settings.lessons_done.contains(&lesson.key) {
        true => (icon::CHECK.into(), settings.accent(), colour(theme.board)),
        false => ((number + 1).to_string(), colour(theme.inset), settings.accent()),
    };
    painter.circle_filled(badge, 16.0, fill);
    painter.text(badge, Align2::CENTER_CENTER, mark, egui::FontId::proportional(16.0), ink);
    let words = Rect::from_min_max(rect.min + vec2(54.0, 11.0), rect.max - vec2(6.0, 4.0));
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(words).layout(egui::Layout::top_down(egui::Align::Min)),
    );
    (inside.spacing_mut().item_spacing.y, inside.spacing_mut().interact_size.y) = (4.0, 0.0);
    inside.add(Label::new(RichText::new(&lesson.title).font(bold(15.0))).truncate());
    inside.add(Label::new(RichText::new(&lesson.summary).weak()).truncate());
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
