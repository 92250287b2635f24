//! Where the features' panels go, and the drawing of them all.

use bevy::{asset::AssetEventSystems, ecs::system::SystemId, prelude::*};
use bevy_egui::{
    EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Align2, Context, Panel, Popup, Ui, UiBuilder},
};

use super::{
    Shell, buttons,
    command::{Command, Embedded, Menu},
    commands,
    escape::Escape,
    field, notices,
    screen::Screen,
    settings::Settings,
    style, thumbnails,
    widgets::{ICON_SIDE, MARGIN, is_narrow, pinned},
};
use crate::picture::Look;

/// A smaller window has no room for the bars, and shows only the board.
const LEAST_SIZE: Vec2 = Vec2::new(320.0, 240.0);
const LEAST_BOARD: Vec2 = Vec2::new(260.0, 110.0);
/// Below this height a lesson or a puzzle does without the top bar.
const SHORT_HEIGHT: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>().init_resource::<PanelClaims>().add_commands(COMMANDS);
    app.on_escape(Escape::Drawer, |world| {
        let mut layout = world.resource_mut::<Layout>();
        !layout.is_hidden && layout.drawer.take().is_some()
    });
    app.on_escape(Escape::HiddenPanels, |world| {
        std::mem::take(&mut world.resource_mut::<Layout>().is_hidden)
    });
}

pub(super) fn display_plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    // Otherwise a new texture can reach the renderer a frame late, and one that is replaced on
    // every frame is never seen.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(EguiPrimaryContextPass, draw);
}

commands! {
    HIDE_PANELS = Command::new(Menu::View, 42, "Hide Panels", "U", |world| world.resource_mut::<Layout>().is_hidden ^= true)
        .tooltip("Show nothing but the board")
        .also(&["F11", "'", "Ctrl+'"]);
}

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    /// These five take their room from the edges of the board.
    TopBar,
    Tabs,
    Transport,
    Timeline,
    Side,
    /// Takes the place of those five, and of all that floats, in a frame on another page.
    EmbeddedBar,
    /// For what needs to know the room that those have left.
    Measure,
    /// All of a screen that has no board.
    Page,
    /// Lines and labels on the board, which show even while the panels are hidden.
    Markings,
    /// What floats along the edges of the board.
    Strip,
    /// These two share a column at the top of the board, with the notices between them.
    AboveNotices,
    BelowNotices,
    Window,
}

#[derive(Resource, Default)]
pub(super) struct Panels(pub Vec<(Slot, SystemId<InMut<'static, Ui>>)>);

#[derive(Resource)]
pub(crate) struct Layout {
    /// The part of the window that the bars leave.
    pub board: egui::Rect,
    pub is_hidden: bool,
    /// The command that opened the panel beside the user's board.
    drawer: Option<&'static Command>,
    has_fonts: bool,
    styled_for: Option<Look>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            board: egui::Rect::ZERO,
            is_hidden: false,
            drawer: None,
            has_fonts: false,
            styled_for: None,
        }
    }
}

impl Layout {
    pub fn has_drawer(&self, command: &Command) -> bool {
        self.drawer == Some(command)
    }

    pub fn toggle_drawer(&mut self, command: &'static Command) {
        self.drawer = (!self.has_drawer(command) || self.is_hidden).then_some(command);
        self.is_hidden = false;
    }
}

/// What the panels took for themselves when they were last drawn.
#[derive(Resource, Default)]
pub(crate) struct PanelClaims {
    pub context: Option<Context>,
    /// A field or a dialog has it. A dialog says so each time that it is drawn.
    pub keyboard: bool,
    /// A menu is open, and a click outside only closes it.
    pub next_click: bool,
}

/// Beside the board, or on a phone below it.
pub(crate) fn side_panel(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    panel_of(ui, width, 0.5, contents);
}

/// The text of a lesson or a puzzle, which leaves most of a phone to the board.
pub(crate) fn guide_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    panel_of(ui, 310.0, 0.42, contents);
}

/// `share` is of the height of a phone that is held upright.
fn panel_of(ui: &mut Ui, width: f32, share: f32, contents: impl FnOnce(&mut Ui)) {
    let screen = ui.ctx().content_rect();

    // Both have one id, so a field keeps the focus when a keyboard turns the one into the other.
    let side = match is_narrow(ui) && screen.height() > screen.width() {
        true => Panel::bottom("side").exact_size((share * ui.available_height()).round()),
        false => Panel::right("side").exact_size(width.min(ui.available_width())),
    };
    let is_small = is_narrow(ui) || screen.height() < SHORT_HEIGHT;
    let frame =
        if is_small { style::bar(ui).inner_margin(egui::vec2(10.0, 2.0)) } else { style::side(ui) };
    side.frame(frame).resizable(false).show_inside(ui, contents);
}

fn draw(world: &mut World) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    let builder =
        UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    Layout::show(&mut Ui::new(context, "window".into(), builder), world);
}

impl Layout {
    pub fn show(ui: &mut Ui, world: &mut World) {
        let (context, screen, look) =
            (ui.ctx().clone(), Screen::of(world), world.resource::<Settings>().look());
        let mut layout = world.resource_mut::<Self>();
        if !std::mem::replace(&mut layout.has_fonts, true) {
            return style::load_fonts(&context);
        }
        if layout.styled_for.replace(look) != Some(look) {
            style::apply(&context, look);
            ui.set_style(context.global_style());
        }
        // A phone's keyboard may leave less, and the field that it is for must stay.
        let is_tall_enough = ui.available_height() >= LEAST_SIZE.y || context.text_edit_focused();
        let has_room = ui.available_width() >= LEAST_SIZE.x && is_tall_enough;
        let has_bars = has_room && !screen.is_menu() && !layout.is_hidden;
        let is_embedded = world.contains_resource::<Embedded>();
        let has_bars = has_bars && !is_embedded;
        world.resource_mut::<PanelClaims>().keyboard = false;
        field::refuse_long_pastes(&context, &mut world.resource_mut());
        buttons::refresh(world);

        if has_bars {
            let bars = [Slot::TopBar, Slot::Tabs, Slot::Transport, Slot::Timeline, Slot::Side];
            fill(
                ui,
                world,
                &bars[usize::from(screen.is_guided() && ui.available_height() < SHORT_HEIGHT)..],
            );
        }
        if is_embedded {
            fill(ui, world, &[Slot::EmbeddedBar]);
        }
        let board = ui.available_rect_before_wrap();
        world.resource_mut::<Self>().board = board;
        fill(
            ui,
            world,
            &[Slot::Measure, if screen.is_menu() { Slot::Page } else { Slot::Markings }],
        );
        // Where a panel leaves little of the board, the strips would cover that panel.
        if has_bars && board.width() >= LEAST_BOARD.x && board.height() >= LEAST_BOARD.y {
            fill(ui, world, &[Slot::Strip]);
        }
        // Clear of the strips on either side.
        let margins = if is_narrow(ui) { 4.0 } else { 8.0 } * MARGIN;
        let top = board.center_top() + egui::vec2(0.0, 4.0 * MARGIN);
        pinned("messages", Align2::CENTER_TOP, top).show(&context, |ui| {
            ui.set_max_width((board.width() - 2.0 * ICON_SIDE - margins).clamp(100.0, 620.0));
            fill(ui, world, &[Slot::AboveNotices]);
            notices::show(ui, world);
            fill(ui, world, &[Slot::BelowNotices]);
        });
        fill(ui, world, &[Slot::Window]);
        thumbnails::work(&context, world);
        claim_input(context, &mut world.resource_mut());
    }
}

fn fill(ui: &mut Ui, world: &mut World, slots: &[Slot]) {
    for &slot in slots {
        let panels = world.resource::<Panels>().0.iter().filter(|(its_slot, _)| *its_slot == slot);
        for panel in Vec::from_iter(panels.map(|&(_, panel)| panel)) {
            world.run_system_with(panel, &mut *ui).expect("a panel's resources are added with it");
            buttons::perform_pressed(world);
        }
    }
}

fn claim_input(context: Context, claims: &mut PanelClaims) {
    claims.keyboard |= context.text_edit_focused();
    // A focused button would take Space and Enter for itself.
    if let Some(focused) = context.memory(egui::Memory::focused).filter(|_| !claims.keyboard) {
        context.memory_mut(|memory| memory.surrender_focus(focused));
    }
    (claims.next_click, claims.context) = (Popup::is_any_open(&context), Some(context));
}
