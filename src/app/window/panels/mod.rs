//! The egui panels. They read the window's state and record actions and requests.

mod controls;
mod dialogs;
mod export;
mod fields;
mod help;
mod insight;
mod library;
mod menu;
mod overlay;
mod status;
mod style;
mod thumbnails;
mod timeline;
mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass,
    egui::{self, Panel, Ui, UiBuilder},
};

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    camera::{Follow, View},
    command::Command,
    editor::{Editor, Preview},
    files::{Files, Recovery},
    input::PanelClaims,
    insight::Insight,
    notices::Notices,
    pointer::Pointer,
    settings::Settings,
};
use crate::app::simulation::{Request, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.add_systems(
        PreUpdate,
        withhold_keys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(EguiPrimaryContextPass, draw);
}

/// The part that needs no display.
pub(super) fn state_plugin(app: &mut App) {
    app.init_resource::<Panels>();
    app.report_activity(|panels: &Panels| Activity::Working.when(panels.is_busy()));
    app.add_systems(Update, handle_commands.in_set(Phase::Persist).before(super::settings::store));
}

/// Which windows are open, and what has been typed.
#[derive(Resource, Default)]
pub(super) struct Panels {
    is_styled: bool,
    shows_help: bool,
    shows_notes: bool,
    hides_recovery: bool,
    fields: fields::Fields,
    timeline: timeline::State,
    dialogs: dialogs::Dialogs,
    export: export::Form,
    library: library::Browser,
    thumbnails: thumbnails::ThumbnailCache,
}

impl Panels {
    pub fn is_busy(&self) -> bool {
        self.thumbnails.is_busy() || self.library.is_busy()
    }
}

/// All that a panel may read or set.
#[derive(SystemParam)]
pub(super) struct Model<'w> {
    simulation: Res<'w, Simulation>,
    editor: Res<'w, Editor>,
    pointer: Res<'w, Pointer>,
    view: ResMut<'w, View>,
    follow: ResMut<'w, Follow>,
    preview: ResMut<'w, Preview>,
    insight: ResMut<'w, Insight>,
    files: ResMut<'w, Files>,
    recovery: ResMut<'w, Recovery>,
    settings: ResMut<'w, Settings>,
    notices: ResMut<'w, Notices>,
    panels: ResMut<'w, Panels>,
    claims: ResMut<'w, PanelClaims>,
    actions: MessageWriter<'w, UserAction>,
    requests: MessageWriter<'w, Request>,
}

fn handle_commands(
    mut actions: MessageReader<UserAction>,
    simulation: Res<Simulation>,
    mut panels: ResMut<Panels>,
) {
    for command in actions.read().filter_map(UserAction::command) {
        match command {
            Command::Help => panels.shows_help ^= true,
            Command::Notes => panels.shows_notes ^= true,
            Command::Library => panels.library.toggle(),
            Command::Export => panels.export.is_open ^= true,
            Command::GoTo => panels.timeline.wants_focus = true,
            Command::Open => panels.dialogs.ask(dialogs::Purpose::Open, simulation.board()),
            Command::SaveAs => panels.dialogs.ask(dialogs::Purpose::Save, simulation.board()),
            Command::Cancel => {
                (
                    panels.shows_help,
                    panels.shows_notes,
                    panels.library.is_open,
                    panels.export.is_open,
                ) = Default::default()
            }
            _ => {}
        }
    }
}

/// Unless a field has the keyboard, keys are shortcuts and egui must not see them too: Tab would
/// move the focus, and the key that opens a dialog would be typed into it.
fn withhold_keys(claims: Res<PanelClaims>, mut inputs: Query<&mut EguiInput>) {
    use egui::{Event, Key};
    for mut input in inputs.iter_mut().filter(|_| !claims.keyboard) {
        input.0.events.retain(|event| match event {
            Event::Key { key, pressed, .. } => *key == Key::Escape || !pressed,
            other => !matches!(other, Event::Text(_)),
        });
    }
}

fn draw(mut contexts: EguiContexts, mut model: Model) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let builder =
        UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    show(&mut Ui::new(context.clone(), "window".into(), builder), &mut model);
}

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let context = ui.ctx().clone();
    if !std::mem::replace(&mut model.panels.is_styled, true) {
        style::apply(&context);
        ui.set_style(context.global_style());
    }
    Panel::top("menu").frame(style::bar()).show_inside(ui, |ui| menu::show(ui, model));
    Panel::bottom("status").frame(style::bar()).show_inside(ui, |ui| status::show(ui, model));
    Panel::left("controls")
        .frame(style::side())
        .resizable(false)
        .exact_size(controls::WIDTH)
        .show_inside(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| controls::show(ui, model));
        });
    Panel::bottom("timeline").frame(style::bar()).show_inside(ui, |ui| timeline::show(ui, model));

    let free = ui.available_rect_before_wrap();
    let corner = Vec2::new(free.min.x, free.min.y);
    model.view.area =
        Rect::from_corners(corner, corner + Vec2::new(free.width(), free.height()).max(Vec2::ONE));
    // egui learns a panel's height by drawing it once.
    model.view.is_laid_out |= context.cumulative_frame_nr() > 1;

    overlay::show(ui, free, model);
    for window in
        [help::keys, help::notes, library::show, insight::show, export::show, dialogs::show]
    {
        window(&context, free, model);
    }
    model.panels.thumbnails.work(&context, model.simulation.board().pattern.universe());

    let is_typing = context.text_edit_focused() || model.panels.dialogs.is_open();
    // A focused button would take Space and Enter for itself.
    if let Some(focused) = context.memory(egui::Memory::focused).filter(|_| !is_typing) {
        context.memory_mut(|memory| memory.surrender_focus(focused));
    }
    *model.claims = PanelClaims {
        keyboard: is_typing,
        next_click: egui::Popup::is_any_open(&context),
        context: Some(context),
    };
}
