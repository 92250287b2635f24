//! Esc lets go of one thing at a time, the most pressing first.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::{
    Shell,
    command::{Command, Menu},
    commands,
    layout::PanelClaims,
    screen::{Reach, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EscapeHandlers>().add_commands(COMMANDS);
}

commands! {
    CANCEL = Command::new(Menu::Run, 50, "Cancel", "Esc", escape)
        .tooltip("Let go of one thing: a script, a floating piece, a long step, a panel, a run or a selection")
        .icon(icon::X)
        .reach(Reach::AllButTitle);
}

/// In order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Escape {
    Script,
    /// A floating piece, or a drawing that has not reached the board.
    Held,
    /// A step or a load that the user is waiting for.
    LongWork,
    /// What Identify or Census found.
    Report,
    /// These two are also closed whenever the screen changes.
    Window,
    Drawer,
    Run,
    Selection,
    HiddenPanels,
    Screen,
}

type Handler = fn(&mut World) -> bool;

#[derive(Resource, Default)]
pub(super) struct EscapeHandlers(Vec<(Escape, Handler)>);

impl EscapeHandlers {
    pub fn add(&mut self, layer: Escape, let_go: Handler) {
        self.0.push((layer, let_go));
        self.0.sort_by_key(|&(layer, _)| layer);
    }
}

/// False if there was nothing to let go of in those layers.
fn let_go_of_one(world: &mut World, is_tried: impl Fn(Escape) -> bool) -> bool {
    let handlers = world.resource::<EscapeHandlers>().0.clone();
    handlers.into_iter().any(|(layer, let_go)| is_tried(layer) && let_go(world))
}

fn escape(world: &mut World) {
    // egui closes an open menu itself.
    if !world.resource::<PanelClaims>().next_click {
        let has_board = !Screen::of(world).is_menu();
        let_go_of_one(world, |layer| has_board || matches!(layer, Escape::Window | Escape::Screen));
    }
}

pub(super) fn close_panels(world: &mut World) {
    let is_panel = |layer| {
        matches!(layer, Escape::Report | Escape::Window | Escape::Drawer | Escape::HiddenPanels)
    };
    while let_go_of_one(world, is_panel) {}
}
