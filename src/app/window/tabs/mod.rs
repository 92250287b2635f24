//! The row of tabs, and the question before one with unsaved work is closed.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, Button, Key, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            files::{Dialogs, LossyQuestion},
            shell::{
                Buttons, Command, Layout, Menu, PanelClaims, Phase, Screen, Settings, Shell, Slot,
                commands, send, simulation_of,
                style::{self, colour},
                widgets::{fit_width, window},
            },
        },
    },
    workspace::{Board, Event, SaveRequest, TabId, TabRequest},
};

const MAX_TITLE_CHARACTERS: usize = 28;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TabClosing>().add_commands(COMMANDS).add_in(Phase::React, take_questions);
    app.add_panel(Slot::Tabs, show).add_panel(Slot::Window, confirm_closing);
}

commands! {
    NEW_TAB = Command::new(Menu::Tabs, 0, "New Tab", "Ctrl+Shift+N", |world| send(world, TabRequest::New))
        .tooltip("Add an empty board, with its own file, undo and view")
        .in_browser("Shift+B");
    DUPLICATE_TAB = Command::new(Menu::Tabs, 1, "Duplicate Tab", "Ctrl+D", |world| send(world, TabRequest::Duplicate))
        .tooltip("Copy this board to a new tab");
    NEXT_TAB = Command::new(Menu::Tabs, 10, "Next Tab", "Ctrl+Tab", |world| send(world, TabRequest::Next))
        .tooltip("Show the tab to the right")
        .also(&["Ctrl+PageDown"])
        .in_browser("PageDown")
        .available_when(has_several);
    PREVIOUS_TAB = Command::new(Menu::Tabs, 11, "Previous Tab", "Ctrl+Shift+Tab", |world| send(world, TabRequest::Previous))
        .tooltip("Show the tab to the left")
        .also(&["Ctrl+PageUp"])
        .in_browser("PageUp")
        .available_when(has_several);
    GHOST_TAB = Command::new(Menu::Tabs, 12, "Ghost", "Shift+G", |world| send(world, TabRequest::NextGhost))
        .tooltip("Show each other tab in turn as a ghost over this one")
        .on_when(|world| simulation_of(world).ghost().is_some())
        .available_when(has_several);
    STACK_TABS = Command::new(Menu::Tabs, 13, "Stack", "Shift+V", |world| send(world, TabRequest::ToggleStack))
        .tooltip("Show all the other tabs beneath this one")
        .on_when(|world| simulation_of(world).is_stacked())
        .available_when(has_several);
    CLOSE_TAB = Command::new(Menu::Tabs, 20, "Close Tab", "Ctrl+W", |world| send(world, TabRequest::CloseIfSaved))
        .tooltip("Close this board; it asks first about unsaved work")
        .in_browser("Shift+W");
}

fn has_several(world: &World) -> bool {
    simulation_of(world).tabs().len() > 1
}

#[derive(Resource, Default)]
struct TabClosing(Option<Closing>);

fn take_questions(mut events: MessageReader<Event>, mut closing: ResMut<TabClosing>) {
    for event in events.read() {
        if let Event::CloseQuestioned(id) = event {
            closing.0 = Some(Closing::Asking(*id));
        }
    }
}

/// A tab that is to be closed, once its work is saved or given up.
#[derive(Clone, Copy)]
enum Closing {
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

#[derive(SystemParam)]
struct TabsPanel<'w, 's> {
    buttons: ResMut<'w, Buttons>,
    claims: ResMut<'w, PanelClaims>,
    closing: ResMut<'w, TabClosing>,
    dialogs: ResMut<'w, Dialogs>,
    layout: Res<'w, Layout>,
    lossy: Res<'w, LossyQuestion>,
    screen: Res<'w, State<Screen>>,
    scrolled_to: Local<'s, Option<TabId>>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
}

fn show(InMut(ui): InMut<Ui>, mut panel: TabsPanel) {
    if *panel.screen == Screen::Board && panel.simulation.tabs().len() > 1 {
        let frame = style::bar(ui).inner_margin(egui::Margin::symmetric(8, 3));
        egui::Panel::top("tabs").frame(frame).show_inside(ui, |ui| contents(ui, &mut panel));
    }
}

fn contents(ui: &mut Ui, panel: &mut TabsPanel) {
    let tabs =
        Vec::from_iter(panel.simulation.tabs().into_iter().map(|tab| (tab.id, tab.board.clone())));
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (id, board) in &tabs {
                ui.push_id(id, |ui| tab(ui, *id, board, panel));
            }
            let new = small(ui, icon::PLUS.into(), "New Tab");
            panel.buttons.bind(&NEW_TAB, new);
        });
    });
}

fn small(ui: &mut Ui, icon: RichText, label: &str) -> egui::Response {
    let response = ui.add(Button::new(icon).frame_when_inactive(false));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
    response
}

fn tab(ui: &mut Ui, id: TabId, board: &Board, panel: &mut TabsPanel) {
    let (is_shown, title, theme) =
        (id == panel.simulation.tab().id, title(id, board), panel.settings.theme);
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
            panel.simulation.send(TabRequest::Show(id));
        }
        ui.spacing_mut().button_padding.x = 5.0;
        let is_ghost = panel.simulation.ghost().is_some_and(|ghost| ghost.id == id);
        let ghost = RichText::new(icon::GHOST).color(colour(if is_ghost {
            theme.selection
        } else {
            theme.faint_text
        }));
        let ghost =
            ui.add_enabled_ui(!is_shown, |ui| small(ui, ghost, &format!("Ghost of {title}"))).inner;
        if ghost.on_hover_text("Show it as a ghost over this board  (Shift+G)").clicked() {
            panel.simulation.send(TabRequest::ToggleGhost(id));
        }
        let close = small(ui, icon::X.into(), &format!("Close {title}"));
        if close.on_hover_text(format!("Close  ({})", CLOSE_TAB.key())).clicked()
            || name.middle_clicked()
        {
            if board.is_unsaved() || is_shown {
                panel.simulation.send(TabRequest::Show(id));
                panel.simulation.send(TabRequest::CloseIfSaved);
            } else {
                panel.simulation.send(TabRequest::Close(id));
            }
        }
    });
    if is_shown && panel.scrolled_to.replace(id) != Some(id) {
        frame.response.scroll_to_me(None);
    }
}

fn confirm_closing(InMut(ui): InMut<Ui>, mut panel: TabsPanel) {
    let panel = &mut panel;
    let (context, area) = (ui.ctx(), panel.layout.board);
    let Some(closing @ (Closing::Asking(id) | Closing::Saving(id))) = panel.closing.0.take() else {
        return;
    };
    let Some(board) = panel.simulation.board_of(id).cloned() else { return };
    if !board.is_unsaved() {
        panel.simulation.send(TabRequest::Close(id));
        return;
    }
    if let Closing::Saving(_) = closing {
        let is_under_way = panel.dialogs.is_open()
            || panel.lossy.is_open()
            || panel.simulation.is_saving()
            || !panel.simulation.is_settled();
        panel.closing.0 = is_under_way.then_some(closing);
        return;
    }
    panel.closing.0 = (!context.input(|input| input.key_pressed(Key::Escape))).then_some(closing);
    panel.claims.keyboard = true;
    window("Save before closing?", area, Align2::CENTER_CENTER).show(context, |ui| {
        fit_width(ui, 320.0);
        ui.label(format!(
            "{} has unsaved work.",
            board.title().unwrap_or_else(|| "This board".into())
        ));
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                panel.simulation.send(SaveRequest::ToOwnFile);
                panel.closing.0 = Some(Closing::Saving(id));
            }
            if ui.button("Close without saving").clicked() {
                panel.simulation.send(TabRequest::Close(id));
                panel.closing.0 = None;
            }
            if ui.button("Cancel").clicked() {
                panel.closing.0 = None;
            }
        });
    });
}
