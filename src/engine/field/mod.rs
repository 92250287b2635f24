//! A pattern as bricks of 24x24 cells, for running one soup after another. Nothing is hashed, and a
//! field that is cleared keeps its buffers.

mod bricks;
mod clusters;
mod survey;

use bricks::Bricks;
pub(crate) use clusters::{Cluster, Clusters};

use super::{
    Area, Spot, Universe,
    kernel::{Backend, Brick, BrickKernel, BrickStepper, BrickWork},
};
use crate::rule::Rule;

pub(crate) struct Field {
    stepper: BrickStepper,
    /// For all but stepping.
    backend: Backend,
    bricks: Bricks,
    generation: u64,
    /// Of each brick, and of all, before the step that `counted` numbers.
    populations: Vec<u32>,
    population: u64,
    counted: u32,
}

impl Field {
    /// Its generation is always a multiple of this.
    pub const STEP: u64 = Brick::GENERATIONS;

    /// The rule must [have objects](Rule::has_objects).
    pub fn new(universe: &Universe, rule: &Rule) -> Self {
        let (stepper, backend) = (BrickStepper::new(universe, rule), universe.backend.narrowed());
        let mut bricks = Bricks::default();
        bricks.clear(rule.planes());
        Self {
            stepper,
            backend,
            bricks,
            generation: 0,
            populations: Vec::new(),
            population: 0,
            counted: 1,
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// No cells, at generation 0.
    pub fn clear(&mut self) {
        self.bricks.clear(self.bricks.planes);
        self.populations.clear();
        (self.generation, self.population, self.counted) = (0, 0, 1);
    }

    /// Adds cells where there are none, or the same ones.
    pub fn draw(&mut self, spots: impl IntoIterator<Item = Spot>) {
        self.edit(spots, |row, bit| row | bit);
    }

    /// The cells must be there, in these states.
    pub fn erase(&mut self, spots: impl IntoIterator<Item = Spot>) {
        self.edit(spots, |row, bit| row & !bit);
    }

    fn edit(&mut self, spots: impl IntoIterator<Item = Spot>, change: impl Fn(u32, u32) -> u32) {
        let (bricks, mut number, mut corner) = (&mut self.bricks, 0, [i64::MAX / 2; 2]);
        for Spot { x, y, state } in spots {
            if !Bricks::OWN.contains(&Area::square([x - corner[0], y - corner[1]], 1)) {
                number = bricks.holding([x, y]);
                corner = bricks.corners[number];
                bricks.wake(number);
            }
            for plane in 0..bricks.planes {
                let row =
                    bricks.cells[number * bricks.planes + plane].row_mut((y - corner[1]) as usize);
                *row = change(*row, u32::from(state >> plane & 1) << (x - corner[0]));
            }
        }
    }

    /// Whether it has become still lifes and oscillators of period 2.
    pub fn is_asleep(&self) -> bool {
        self.bricks.awake.is_empty()
    }

    /// Advances to a generation, or else until it is first asleep.
    pub fn advance_towards(&mut self, until: u64) {
        struct Advance<'a>(&'a mut Bricks, &'a mut u64, u64);

        impl BrickWork for Advance<'_> {
            #[inline(always)]
            fn run(self, mut kernel: impl BrickKernel) {
                let Self(bricks, generation, until) = self;
                while *generation < until && !bricks.awake.is_empty() {
                    bricks.step(&mut kernel, None);
                    *generation += Field::STEP;
                }
            }
        }
        self.stepper.run(Advance(&mut self.bricks, &mut self.generation, until));
    }

    pub fn advance_to(&mut self, generation: u64) {
        self.advance_towards(generation);
        self.generation = self.generation.max(generation);
    }
}

/// The state of a cell of a window, from that window's planes.
#[inline(always)]
fn state_at(planes: &[Brick], x: usize, y: usize) -> u8 {
    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.row(y) >> x & 1) as u8)
}
