//! The row of tabs, and the question before one with unsaved work is closed.

use bevy_egui::egui::{self, Align2, Button, Context, Key, Rect, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{
    Model,
    style::colour,
    widgets::{fit_width, window},
};
use crate::app::{
    simulation::{Board, TabId, TabRequest},
    window::{UserAction, command::Command},
};

const MAX_TITLE_CHARACTERS: usize = 28;

/// A tab that is to be closed, once its work is saved or given up.
#[derive(Clone, Copy)]
pub(super) enum Closing {
    Asking(TabId),
    Saving(TabId),
}

/// With a mark if it is unsaved.
fn title(id: TabId, board: &Board) -> String {
    let name = board.title().unwrap_or_else(|| format!("Untitled {}", id.number()));
    let mut title: String = name.chars().take(MAX_TITLE_CHARACTERS).collect();
    title += if title.len() < name.len() { "…" } else { "" };
    title + if board.is_unsaved() { " •" } else { "" }
}

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let tabs =
        Vec::from_iter(model.simulation.tabs().into_iter().map(|(id, board)| (id, board.clone())));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (id, board) in &tabs {
                ui.push_id(id, |ui| tab(ui, *id, board, model));
            }
            let new = small(ui, icon::PLUS.into(), "New Tab");
            model.bind(Command::NewTab, new);
        });
    });
}

fn small(ui: &mut Ui, icon: RichText, label: &str) -> egui::Response {
    let response = ui.add(Button::new(icon).frame_when_inactive(false));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
    response
}

fn tab(ui: &mut Ui, id: TabId, board: &Board, model: &mut Model) {
    let (is_shown, title, theme) =
        (id == model.simulation.tab(), title(id, board), model.settings.theme);
    let fill = colour(if is_shown { theme.hovered } else { theme.inset });
    let frame = egui::Frame::new().fill(fill).corner_radius(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let text = RichText::new(&title).color(colour(if is_shown {
            theme.text
        } else {
            theme.faint_text
        }));
        let mut name = ui.add(Button::new(text).frame_when_inactive(false));
        if let Some(path) = board.file() {
            name = name.on_hover_text(path.display().to_string());
        }
        if name.clicked() {
            model.act(UserAction::Tab(TabRequest::Show(id)));
        }
        ui.spacing_mut().button_padding.x = 5.0;
        let is_ghost = model.editor.ghost_tab() == Some(id);
        let ghost = RichText::new(icon::GHOST).color(colour(if is_ghost {
            theme.selection
        } else {
            theme.faint_text
        }));
        let ghost =
            ui.add_enabled_ui(!is_shown, |ui| small(ui, ghost, &format!("Ghost of {title}"))).inner;
        if ghost.on_hover_text("Show it as a ghost over this board  (Shift+G)").clicked() {
            model.editor.toggle_ghost(id);
        }
        let close = small(ui, icon::X.into(), &format!("Close {title}"));
        if close.on_hover_text(format!("Close  ({})", Command::CloseTab.key())).clicked()
            || name.middle_clicked()
        {
            if board.is_unsaved() || is_shown {
                model.act(UserAction::Tab(TabRequest::Show(id)));
                model.act(UserAction::Command(Command::CloseTab));
            } else {
                model.act(UserAction::Tab(TabRequest::Close(id)));
            }
        }
    });
    if is_shown && model.panels.scrolled_to.replace(id) != Some(id) {
        frame.response.scroll_to_me(None);
    }
}

pub(super) fn confirm_closing(context: &Context, area: Rect, model: &mut Model) {
    let Some(closing @ (Closing::Asking(id) | Closing::Saving(id))) = model.panels.closing.take()
    else {
        return;
    };
    let Some(board) = model.simulation.board_of(id).cloned() else { return };
    if !board.is_unsaved() {
        return model.act(UserAction::Tab(TabRequest::Close(id)));
    }
    if let Closing::Saving(_) = closing {
        let is_under_way = model.panels.dialogs.is_open() || model.files.is_busy();
        model.panels.closing = is_under_way.then_some(closing);
        return;
    }
    model.panels.closing =
        (!context.input(|input| input.key_pressed(Key::Escape))).then_some(closing);
    window("Save before closing?", area, Align2::CENTER_CENTER).show(context, |ui| {
        fit_width(ui, 320.0);
        ui.label(format!(
            "{} has unsaved work.",
            board.title().unwrap_or_else(|| "This board".into())
        ));
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                model.panels.dialogs.save(&board, &mut model.files);
                model.panels.closing = Some(Closing::Saving(id));
            }
            if ui.button("Close without saving").clicked() {
                model.act(UserAction::Tab(TabRequest::Close(id)));
                model.panels.closing = None;
            }
            if ui.button("Cancel").clicked() {
                model.panels.closing = None;
            }
        });
    });
}
