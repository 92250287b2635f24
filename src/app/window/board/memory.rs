//! Charges the memory budget for what drawing adds to an idle window.

use bevy::prelude::*;

use super::MainWindow;
use crate::{app::simulation::Simulation, engine::Reservation};

/// The board and an overlay, each with four copies of its image on the way to the screen, and
/// two copies of the ages and trails.
const BYTES_PER_PIXEL: usize = 2 * 4 * 4 + 2 * 4;
/// The renderer and the panels keep about this much more once they have all been used.
const TOOLKIT_BYTES: usize = 32 << 20;
/// Drawing takes at most one of these, so that the cells keep most of even a small budget.
const BUDGET_PARTS: usize = 4;

pub(super) fn reserve(
    window: MainWindow,
    simulation: Res<Simulation>,
    mut reservation: Local<Option<Reservation>>,
) {
    let universe = simulation.board().pattern.universe();
    let pixels = window.physical_width() as usize * window.physical_height() as usize;
    let bytes =
        (TOOLKIT_BYTES + pixels * BYTES_PER_PIXEL).min(universe.memory_budget() / BUDGET_PARTS);
    // A frame must not wait for a collection. If there is no room now, a later frame finds it.
    let _ = reservation.get_or_insert_with(|| universe.reservation()).try_grow_to(bytes);
}
