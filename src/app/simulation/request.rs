//! What a front-end can ask for.

use std::time::Duration;

use bevy::prelude::*;
use num_bigint::BigUint;

use super::{Edit, Simulation, tabs::TabRequest};
use crate::{engine::MAX_GENERATION_BITS, format::Notes, source::Source};

#[derive(Message, Clone, Debug)]
pub(in crate::app) enum Request {
    Run,
    /// Runs exactly this many generations, then pauses.
    RunFor(BigUint),
    RunOrPause,
    /// Pauses a run, and otherwise advances one generation.
    PauseOrNudge,
    /// One step of the current size.
    Next,
    /// One step back, but not beyond the origin.
    Back,
    Seek(BigUint),
    SetStep(BigUint),
    DoubleStep,
    HalveStep,
    SetInterval(Duration),
    ToggleMaxSpeed,
    /// Into a new tab, if the board is unsaved.
    Load(Source),
    /// Loads hand-made work, which is still to be kept safe.
    Restore(Source),
    Edit(Edit),
    SetNotes(Notes),
    Tab(TabRequest),
    /// An empty board at generation 0, under the same rule.
    Clear,
    Undo,
    Redo,
    Reset,
    /// Pauses, and drops whatever is in progress or waiting.
    Cancel,
}

/// A held key must not pile up steps that go on long after it is let go.
const MAX_QUEUED_STEPS: usize = 32;

/// Settings take effect at once, and the rest in order.
pub(super) fn receive(mut requests: MessageReader<Request>, mut simulation: ResMut<Simulation>) {
    for request in requests.read().cloned() {
        let Simulation { clock, queue, .. } = &mut *simulation;
        match request {
            Request::SetStep(step) => clock.set_step(step),
            Request::DoubleStep if clock.current_step().bits() > MAX_GENERATION_BITS.into() => {}
            Request::DoubleStep => clock.set_step(clock.current_step() << 1),
            Request::HalveStep => clock.set_step(clock.current_step() >> 1),
            Request::SetInterval(interval) => clock.set_interval(interval),
            Request::ToggleMaxSpeed => clock.set_max_speed(!clock.max_speed),
            Request::Cancel => simulation.cancel(),
            Request::Next | Request::Back | Request::PauseOrNudge
                if queue.len() > MAX_QUEUED_STEPS => {}
            Request::Seek(_) => {
                queue.pop_back_if(|last| matches!(last, Request::Seek(_)));
                queue.push_back(request);
            }
            Request::Edit(Edit::Stroke { stroke, ink, cells }) => match queue.back_mut() {
                Some(Request::Edit(Edit::Stroke { stroke: last, cells: earlier, .. }))
                    if *last == stroke =>
                {
                    earlier.extend(cells)
                }
                _ => queue.push_back(Request::Edit(Edit::Stroke { stroke, ink, cells })),
            },
            _ => queue.push_back(request),
        }
    }
}
