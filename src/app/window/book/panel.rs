//! The book's pages.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, RichText, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::{fill, regular};

use super::BOOK;
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Layout, Notices, Settings, Thumbnails, side_panel,
            style::{bold, colour},
            widgets::{progress, sentence, title_row},
        },
    },
    game::{Specimen, specimens},
    source::Source,
    workspace::{EditorRequest, PieceKind},
};

const COLUMNS: usize = 3;
const CAPTION_HEIGHT: f32 = 34.0;

#[derive(SystemParam)]
pub(super) struct Book<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    notices: ResMut<'w, Notices>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut book: Book) {
    if book.layout.has_drawer(&BOOK) {
        side_panel(ui, 380.0, |ui| contents(ui, &mut book));
    }
}

fn contents(ui: &mut Ui, book: &mut Book) {
    if title_row(ui, "Collection") {
        book.buttons.press(&BOOK);
    }
    let found = &book.settings.discoveries | &book.settings.search_finds;
    let listed = specimens().iter().filter(|specimen| found.contains(&specimen.apgcode)).count();
    let others =
        found.iter().filter(|&code| specimens().iter().all(|specimen| specimen.apgcode != *code));
    let all =
        Vec::from_iter(specimens().iter().cloned().chain(others.map(|code| Specimen::of(code))));
    let more =
        (found.len() > listed).then(|| format!(", and {} rarer still", found.len() - listed));
    ui.label(format!("{listed} of {} found{}", specimens().len(), more.unwrap_or_default()));
    progress(ui, listed as f64 / specimens().len() as f64, ui.available_width());
    ui.label(RichText::new("Spray some cells, and let them settle.").small().weak());
    let width = ((ui.available_width() - 8.0) / COLUMNS as f32 - ui.spacing().item_spacing.x)
        .floor()
        .max(20.0);
    let size = vec2(width, 0.7 * width + CAPTION_HEIGHT);
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        size.y,
        all.len().div_ceil(COLUMNS),
        |ui, rows| {
            for row in all.chunks(COLUMNS).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| row.iter().for_each(|specimen| tile(ui, book, specimen, size)));
            }
        },
    );
}

fn tile(ui: &mut Ui, book: &mut Book, specimen: &Specimen, size: egui::Vec2) {
    let (is_found, theme) = (book.settings.has_found(&specimen.apgcode), book.settings.theme);
    let is_by_search = is_found && !book.settings.discoveries.contains(&specimen.apgcode);
    let (name, (stars, rarity)) =
        (if is_found { sentence(&specimen.name()) } else { "?".into() }, specimen.rarity());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    ui.painter().rect_filled(
        rect,
        8,
        colour(if is_found && response.hovered() { theme.widget } else { theme.inset }),
    );
    let side = size.y - CAPTION_HEIGHT - 8.0;
    let picture = egui::Rect::from_center_size(
        rect.center_top() + vec2(0.0, 5.0 + side / 2.0),
        vec2(side, side),
    );
    let source = Source::Text { origin: name.clone(), text: specimen.apgcode.as_str().into() };
    match is_found {
        true => book.thumbnails.play(ui, &source, picture, book.settings.accent(), 1),
        false => _ = book.thumbnails.paint(ui, &source, picture, colour(theme.widget)),
    }
    let (painter, faint) = (ui.painter_at(rect.shrink(2.0)), colour(theme.faint_text));
    let size = (1.75 * rect.width() / name.len() as f32).clamp(8.0, 12.5).floor();
    painter.text(
        rect.center_bottom() - vec2(0.0, 17.0),
        Align2::CENTER_BOTTOM,
        &name,
        bold(size),
        if is_found { colour(theme.text) } else { faint },
    );
    painter.text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        fill::STAR.repeat(stars),
        bold(10.0),
        if is_found { book.settings.accent() } else { faint },
    );
    if is_by_search {
        painter.text(
            rect.right_top() + vec2(-5.0, 5.0),
            Align2::RIGHT_TOP,
            regular::MAGNIFYING_GLASS,
            egui::FontId::proportional(13.0),
            faint,
        );
    }
    let origin = if is_by_search { " Found by search, and not yet on your own board." } else { "" };
    let about = format!("{rarity}. {}.{origin}", specimen.frequency());
    if response.on_hover_text(&about).clicked() {
        book.notices.tell(about);
        book.simulation
            .send_any(is_found.then_some(EditorRequest::Float(source, PieceKind::Stamp(None))));
    }
}
