//! What it takes to advance an island's cells from any generation.

use crate::{
    engine::{
        Control, Error, Pattern,
        kernel::{Bitmap, Stepper},
    },
    rule::Phase,
};

const STEPS_PER_CHECK: u64 = 256;

pub(super) struct Stepping<'a> {
    pub stepper: &'a mut Stepper,
    /// The phase of even generations, and of odd ones.
    phases: [Phase; 2],
    control: &'a Control,
}

impl<'a> Stepping<'a> {
    /// Generations are counted from that of `start`.
    pub fn new(stepper: &'a mut Stepper, start: &Pattern, control: &'a Control) -> Self {
        let phases = [0, 1].map(|later| start.rule().phase_after(start.phase(), later));
        Self { stepper, phases, control }
    }

    #[inline(always)]
    pub fn phase_at(&self, generation: u64) -> Phase {
        self.phases[(generation % 2) as usize]
    }

    /// False if no cell is left.
    #[inline(always)]
    pub fn step(&mut self, cells: &mut Bitmap, from: u64) -> bool {
        self.stepper.step(cells, self.phase_at(from))
    }

    /// A step within a cycle, which may be long.
    pub fn replay(&mut self, cells: &mut Bitmap, from: u64) -> Result<(), Error> {
        self.step(cells, from);
        if from.is_multiple_of(STEPS_PER_CHECK) { self.control.check() } else { Ok(()) }
    }
}
