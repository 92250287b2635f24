//! The egui panels. They read the window's state and record actions and requests.

mod anatomy;
mod challenge;
mod controls;
mod dialogs;
mod edges;
mod entries;
mod export;
mod fields;
mod help;
mod hotbar;
mod icons;
mod insight;
mod lesson;
mod library;
mod markings;
mod menus;
mod minimap;
mod model;
mod notes;
mod overlay;
mod piece;
mod prompt;
mod recovered;
mod states;
mod status;
mod style;
mod tabs;
mod thumbnails;
mod timeline;
mod title;
mod toolbars;
mod top_bar;
mod transport;
pub(super) mod widgets;
mod world;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::{
    EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass,
    egui::{self, Panel, Ui, UiBuilder},
};
pub(super) use model::Model;

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    command::Command,
    editor::BoardCommand,
    escape::Dismiss,
    files::Files,
    input::PanelClaims,
    screens::Screen,
};
use crate::{
    app::simulation::{Simulation, SimulationEvent, TabId},
    picture::Look,
};

/// A smaller window has no room for the bars, and shows only the board.
const LEAST_SIZE: Vec2 = Vec2::new(320.0, 320.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.add_systems(
        PreUpdate,
        withhold_keys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    // Otherwise a new texture can reach the renderer a frame late, and one that is replaced on
    // every frame is never seen.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(EguiPrimaryContextPass, draw);
}

/// The part that needs no display.
pub(super) fn state_plugin(app: &mut App) {
    app.init_resource::<Panels>();
    app.report_activity(|panels: &Panels| Activity::Working.when(panels.is_busy()));
    app.add_systems(Update, handle_commands.in_set(Phase::Persist).before(super::settings::store));
}

/// What is open, and what has been typed.
#[derive(Resource, Default)]
pub(super) struct Panels {
    pub are_hidden: bool,
    has_fonts: bool,
    styled_for: Option<Look>,
    drawer: Option<Drawer>,
    /// Which menu a narrow window shows.
    menu: usize,
    shows_help: bool,
    shows_notes: bool,
    draft: Option<notes::Draft>,
    prompt: Option<prompt::Prompt>,
    closing: Option<tabs::Closing>,
    /// The tab that the row last brought into sight.
    scrolled_to: Option<TabId>,
    recovered: recovered::State,
    minimap: minimap::Cache,
    anatomy: anatomy::Picture,
    /// The board has been run or edited, so a newcomer needs no more prompting.
    has_played: bool,
    fields: fields::Fields,
    sides: world::Sides,
    picker: Option<entries::Picker>,
    timeline: timeline::State,
    dialogs: dialogs::Dialogs,
    export: export::Form,
    library: library::Browser,
    thumbnails: thumbnails::ThumbnailCache,
}

/// The panel beside the user's board, or on a phone below it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drawer {
    Library,
    Controls,
}

impl Panels {
    pub fn is_busy(&self) -> bool {
        let is_listing = self.drawer == Some(Drawer::Library) && self.library.is_busy();
        self.thumbnails.is_busy() || self.export.is_busy() || is_listing
    }

    pub fn has_one_open(&self) -> bool {
        self.picker.is_some()
            || self.shows_help
            || self.shows_notes
            || self.export.is_open
            || (self.drawer.is_some() && !self.are_hidden)
    }

    fn close_one(&mut self) {
        if self.picker.take().is_some() {
            return;
        }
        let mut windows =
            [&mut self.shows_help, &mut self.export.is_open, &mut self.shows_notes].into_iter();
        match windows.find(|is_open| **is_open) {
            Some(is_open) => *is_open = false,
            None => self.drawer = None,
        }
    }

    fn toggle(&mut self, drawer: Drawer) {
        self.drawer = (self.drawer != Some(drawer) || self.are_hidden).then_some(drawer);
        self.are_hidden = false;
        self.library.list_afresh();
    }
}

fn handle_commands(
    mut actions: MessageReader<UserAction>,
    mut board_commands: MessageReader<BoardCommand>,
    mut dismissals: MessageReader<Dismiss>,
    mut events: MessageReader<SimulationEvent>,
    screen: Res<State<Screen>>,
    simulation: Res<Simulation>,
    mut panels: ResMut<Panels>,
    mut files: ResMut<Files>,
) {
    if screen.is_changed() {
        while panels.has_one_open() {
            panels.close_one();
        }
        panels.are_hidden = false;
    }
    for event in events.read() {
        if let SimulationEvent::SeveralPatterns { zip, entries } = event {
            panels.picker = Some(entries::Picker::new(zip.clone(), entries.clone()));
        }
    }
    for dismissal in dismissals.read() {
        match dismissal {
            Dismiss::Panel => panels.close_one(),
            Dismiss::HiddenPanels => panels.are_hidden = false,
            _ => {}
        }
    }
    for command in actions.read().filter_map(UserAction::command) {
        match command {
            Command::Help => panels.shows_help ^= true,
            Command::Notes => panels.shows_notes ^= true,
            Command::Library => panels.toggle(Drawer::Library),
            Command::Controls => panels.toggle(Drawer::Controls),
            Command::HidePanels => panels.are_hidden ^= true,
            Command::Export => panels.export.is_open ^= true,
            Command::GoTo => (panels.timeline.wants_focus, panels.are_hidden) = (true, false),
            Command::Open => panels.dialogs.ask(dialogs::Purpose::Open, simulation.board()),
            Command::GoToCell | Command::SetGeneration => {
                panels.prompt = Some(prompt::Prompt::new(command))
            }
            _ => {}
        }
    }
    for BoardCommand { command, tab, board } in board_commands.read() {
        match command {
            Command::Save => panels.dialogs.save(board, &mut files),
            Command::SaveAs => panels.dialogs.save_as(board),
            _ => panels.closing = Some(tabs::Closing::Asking(*tab)),
        }
    }
    panels.has_played |= *screen == Screen::Board && simulation.revision() > 0;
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
    let (context, screen, look) = (ui.ctx().clone(), *model.screen.get(), model.settings.look());
    if !std::mem::replace(&mut model.panels.has_fonts, true) {
        return style::load_fonts(&context);
    }
    if model.panels.styled_for.replace(look) != Some(look) {
        style::apply(&context, look);
        ui.set_style(context.global_style());
    }
    fields::refuse_long_pastes(&context, model);
    let has_room = ui.available_width() >= LEAST_SIZE.x && ui.available_height() >= LEAST_SIZE.y;
    let has_panels = has_room && !screen.is_menu() && !model.panels.are_hidden;
    if has_panels {
        edges(ui, model);
    }
    let free = ui.available_rect_before_wrap();
    let corner = Vec2::new(free.min.x, free.min.y);
    model.view.area =
        Rect::from_corners(corner, corner + Vec2::new(free.width(), free.height()).max(Vec2::ONE));
    // egui learns a panel's height by drawing it once.
    model.view.is_laid_out |= context.cumulative_frame_nr() > 2;

    match screen {
        Screen::Title => title::show(ui, free, model),
        Screen::Lessons => menus::lessons(ui, free, model),
        Screen::Challenges => menus::challenges(ui, free, model),
        _ => markings::show(ui, free, model),
    }
    if has_panels {
        for strips in
            [toolbars::show, piece::show, hotbar::show, status::show, states::show, minimap::show]
        {
            strips(ui, free, model);
        }
    }
    overlay::show(ui, free, model);
    for window in [
        help::keys,
        notes::show,
        insight::show,
        export::show,
        entries::show,
        prompt::show,
        dialogs::show,
        tabs::confirm_closing,
    ] {
        window(&context, free, model);
    }
    model.panels.thumbnails.work(&context, &model.simulation);
    claim_input(context, model);
}

fn edges(ui: &mut Ui, model: &mut Model) {
    Panel::top("top").frame(style::bar(ui)).show_inside(ui, |ui| top_bar::show(ui, model));
    if model.simulation.tabs().len() > 1 {
        let frame = style::bar(ui).inner_margin(egui::Margin::symmetric(8, 3));
        Panel::top("tabs").frame(frame).show_inside(ui, |ui| tabs::show(ui, model));
    }
    Panel::bottom("transport")
        .frame(style::bar(ui))
        .show_inside(ui, |ui| transport::show(ui, model));
    if model.settings.timeline {
        Panel::bottom("timeline")
            .frame(style::bar(ui))
            .show_inside(ui, |ui| timeline::show(ui, model));
    }
    let (width, contents): (f32, fn(&mut Ui, &mut Model)) =
        match (*model.screen.get(), model.panels.drawer) {
            (Screen::Lesson(_), _) => (300.0, lesson::show),
            (Screen::Challenge(_), _) => (300.0, challenge::show),
            (_, Some(Drawer::Controls)) => (300.0, controls::show),
            (_, Some(Drawer::Library)) => {
                ((0.32 * ui.available_width()).clamp(340.0, 440.0), library::show)
            }
            (_, None) => return,
        };
    let side = match widgets::is_narrow(ui) && ui.available_height() > ui.available_width() {
        true => Panel::bottom("sheet").exact_size((0.5 * ui.available_height()).round()),
        false => Panel::right("side").exact_size(width.min(ui.available_width())),
    };
    side.frame(style::side(ui)).resizable(false).show_inside(ui, |ui| contents(ui, model));
}

fn claim_input(context: egui::Context, model: &mut Model) {
    let is_typing = context.text_edit_focused()
        || model.panels.dialogs.is_open()
        || model.panels.closing.is_some();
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
