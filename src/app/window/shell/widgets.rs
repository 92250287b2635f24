//! Pieces that several panels use.

use bevy_egui::egui::{
    self, Align, Align2, Area, Button, Color32, FontId, Layout, Pos2, RichText, Sense, Ui, Vec2,
    Widget, WidgetInfo, WidgetType,
};
use egui_phosphor::regular as icon;

use super::{
    settings::DEFAULT_STAMPS,
    style::{bold, bubble, card},
};

/// Between the edge of the board and what floats over it.
use crate::engine::SoupSymmetry;

pub(crate) const MARGIN: f32 = 10.0;
pub(crate) const ICON_SIDE: f32 = 32.0;
pub(crate) const SLOT_GAP: f32 = 4.0;

/// As on a phone, where a bar's contents do not fit in one row.
pub(crate) fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 700.0
}

/// Gives a window's contents this width, or as much of it as the screen has.
pub(crate) fn fit_width(ui: &mut Ui, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 4.0 * MARGIN).max(100.0));
}

/// `label` is for screen readers.
pub(crate) fn icon_button(icon: &str, label: &str, is_on: bool) -> impl Widget {
    move |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_on, label)
        });
        let visuals = ui.style().interact_selectable(&response, is_on);
        if is_on || (response.hovered() && ui.is_enabled()) {
            ui.painter().rect_filled(rect, 7, visuals.weak_bg_fill);
        }
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            icon,
            FontId::proportional(19.0),
            visuals.text_color(),
        );
        response
    }
}

/// The button that most people want next. `label` alone is for screen readers.
pub(crate) fn main_button(icon: &str, label: &str, fill: Color32, size: Vec2) -> impl Widget {
    move |ui: &mut Ui| {
        let ink = if fill.intensity() > 0.55 { Color32::from_gray(16) } else { Color32::WHITE };
        let text = RichText::new(format!("{icon}  {label}")).font(bold(15.0)).color(ink);
        let response = ui.add_sized(size, Button::new(text).fill(fill).corner_radius(8));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).font(bold(11.0)).weak().extra_letter_spacing(1.0));
}

/// A side panel's title. True if its cross was clicked.
pub(crate) fn title_row(ui: &mut Ui, title: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.set_height(ICON_SIDE);
        ui.heading(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(icon_button(icon::X, "Close", false)).clicked()
        })
        .inner
    });
    row.inner
}

/// A window that starts in a corner of the board.
pub(crate) fn window<'a>(title: &str, board: egui::Rect, corner: Align2) -> egui::Window<'a> {
    let place = corner.pos_in_rect(&board.shrink(12.0));
    egui::Window::new(title).collapsible(false).resizable(false).pivot(corner).default_pos(place)
}

/// An area that floats over the board, with its `pivot` at `position`.
pub(crate) fn pinned(name: &'static str, pivot: Align2, position: Pos2) -> Area {
    Area::new(name.into()).pivot(pivot).fixed_pos(position).fade_in(false)
}

/// A floating strip of icons.
pub(crate) fn strip(ui: &Ui, area: Area, contents: impl FnOnce(&mut Ui)) {
    area.show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        bubble(ui).inner_margin(4).show(ui, contents);
    });
}

pub(crate) fn progress(ui: &mut Ui, share: f64, width: f32) {
    ui.add(egui::ProgressBar::new(share as f32).desired_width(width).desired_height(6.0));
}

/// A label and its control, lined up with the other rows.
pub(crate) fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        let label = ui.label(label).id;
        ui.add_space(left + 72.0 - ui.cursor().left());
        ui.spacing_mut().slider_width = ui.available_width() - 76.0;
        ui.spacing_mut().interact_size.x = 68.0;
        control(ui, label);
    });
}

/// With a capital first letter.
pub(crate) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Text to be read at leisure.
pub(crate) fn prose(text: &str) -> RichText {
    RichText::new(text).size(14.5).line_height(Some(21.0))
}

/// A box that stands out from the text around it.
pub(crate) fn callout(ui: &mut Ui, ink: Color32, title: &str, text: &str) {
    card(ui).stroke((1.0, ink.gamma_multiply(0.7))).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(title).font(bold(14.0)).color(ink));
        ui.label(prose(text));
    });
}

/// Buttons that share the width equally. Gives the label of any that was clicked.
pub(crate) fn choice<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.columns(labels.len(), |columns| {
        let is_clicked = |ui: &mut Ui, label: &str| {
            ui.add_sized([ui.available_width(), 30.0], Button::new(label).truncate()).clicked()
        };
        columns
            .iter_mut()
            .zip(labels)
            .filter_map(|(ui, &label)| is_clicked(ui, label).then_some(label))
            .last()
    })
}

/// The side of each of the hotbar's slots.
pub(crate) fn slot_side(board: egui::Rect) -> f32 {
    ((board.width() - 4.0 * MARGIN) / DEFAULT_STAMPS.len() as f32 - SLOT_GAP)
        .clamp(24.0, 50.0)
        .floor()
}

/// What the other strips must keep clear at the bottom of the board.
pub(crate) fn hotbar_height(board: egui::Rect) -> f32 {
    slot_side(board) + 10.0
}

/// The strips are sizes that a seed can have, and mean nothing to a fill.
pub(crate) fn symmetry_choice(
    ui: &mut Ui,
    id: &str,
    chosen: &mut SoupSymmetry,
    has_strips: bool,
) -> egui::Response {
    let label = |symmetry: SoupSymmetry| match symmetry == SoupSymmetry::default() {
        true => "None".into(),
        false => format!("{symmetry}: {}", symmetry.description()),
    };
    let list = egui::ComboBox::from_id_salt(id)
        .width(ui.available_width())
        .height(360.0)
        .selected_text(label(*chosen));
    let shown = list.show_ui(ui, |ui| {
        for symmetry in SoupSymmetry::ALL.into_iter().filter(|it| has_strips || !it.is_strip()) {
            ui.selectable_value(chosen, symmetry, label(symmetry));
        }
    });
    shown.response.on_hover_text("Catagolue's symmetries. The last digit counts the cells at the centre, or across a lone mirror")
}
