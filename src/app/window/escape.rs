//! Esc lets go of one thing at a time, the most pressing first.

use bevy::prelude::*;

use super::{
    Phase, UserAction, command::Command, editor::Editor, input::PanelClaims, insight::Insight,
    panels::Panels, screens::Screen,
};
use crate::app::simulation::{Request, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Dismiss>();
    app.add_systems(Update, resolve.in_set(Phase::Escape));
}

#[derive(Message, Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Dismiss {
    /// A floating piece, or a drawing that has not reached the board.
    Held,
    /// A step, a load or a run.
    Work,
    Insight,
    Panel,
    Selection,
    HiddenPanels,
    Screen,
}

fn resolve(
    mut actions: MessageReader<UserAction>,
    (simulation, editor, insight): (Res<Simulation>, Res<Editor>, Res<Insight>),
    (panels, claims, screen): (Res<Panels>, Res<PanelClaims>, Res<State<Screen>>),
    mut dismissals: MessageWriter<Dismiss>,
    mut requests: MessageWriter<Request>,
) {
    let is_pressed =
        actions.read().filter(|action| action.command() == Some(Command::Cancel)).count() > 0;
    // egui closes an open menu itself.
    if !is_pressed || claims.next_click {
        return;
    }
    let is_waiting = simulation.job().is_some_and(|job| job.is_noticeable());
    let candidates = [
        (panels.has_one_open() && screen.is_menu(), Dismiss::Panel),
        (screen.is_menu(), Dismiss::Screen),
        (editor.holds_something(), Dismiss::Held),
        (is_waiting, Dismiss::Work),
        (insight.0.is_some(), Dismiss::Insight),
        (panels.has_one_open(), Dismiss::Panel),
        (simulation.job().is_some() || simulation.clock().is_running, Dismiss::Work),
        (editor.selection.is_some(), Dismiss::Selection),
        (panels.are_hidden, Dismiss::HiddenPanels),
    ];
    let first = candidates.into_iter().find(|&(applies, _)| applies);
    let dismissal = first.map_or(Dismiss::Screen, |(_, dismissal)| dismissal);
    requests.write_batch((dismissal == Dismiss::Work).then_some(Request::Cancel));
    dismissals.write(dismissal);
}
