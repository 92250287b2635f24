//! Charges the board's pictures to the memory budget, since they are not part of an idle window.

use bevy::prelude::*;

use super::MainWindow;
use crate::{app::simulation::Simulation, engine::Reservation};

/// The board and an overlay, each with four copies of its image on the way to the screen.
const BYTES_PER_PIXEL: usize = 2 * 4 * 4;
/// Pictures take at most one of these, so that the cells keep most of even a small budget.
const BUDGET_PARTS: usize = 8;

pub(super) fn reserve(
    window: MainWindow,
    simulation: Res<Simulation>,
    mut reservation: Local<Option<Reservation>>,
) {
    let universe = simulation.board().pattern.universe();
    let pixels = window.physical_width() as usize * window.physical_height() as usize;
    let bytes = (pixels * BYTES_PER_PIXEL).min(universe.memory_budget() / BUDGET_PARTS);
    // A frame must not wait for a collection. If there is no room now, a later frame finds it.
    let _ = reservation.get_or_insert_with(|| universe.reservation()).try_grow_to(bytes);
}
