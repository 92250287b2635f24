//! Squares of 24x24 cells, laid like bricks. Each is advanced four generations in a *window* of
//! 32x32 cells, which stays in four registers.

mod by_rows;
mod sliced;

use super::{Backend, portable::ShortWords};
use crate::{
    engine::Universe,
    rule::{Circuit, Program, Rule, Transition},
};

/// A window's cells. Row `y` is lane `y / 4` of element `y % 4`, so that the rows above and below
/// are nearly always in the same lane. As stored, only the brick's own cells are set.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(in crate::engine) struct Brick(pub [[u32; 8]; 4]);

/// The numbers of the bricks around one, in the order of [`Brick::NEIGHBOURS`].
pub(in crate::engine) type Neighbours = [u32; 6];

impl Brick {
    pub const SIDE: i64 = 24;
    /// The cells of the window on each side of the brick's own.
    pub const MARGIN: i64 = 4;
    pub const GENERATIONS: u64 = 4;
    /// Clockwise from the west, so that opposites are three apart.
    pub const NEIGHBOURS: [[i64; 2]; 6] =
        [[-24, 0], [-12, -24], [12, -24], [24, 0], [12, 24], [-12, 24]];
    const OWN: [u32; 8] = {
        const ROW: u32 = 0x0FFF_FFF0;
        [0, ROW, ROW, ROW, ROW, ROW, ROW, 0]
    };

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4][y / 4]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 4][y / 4]
    }

    /// The columns that have a cell, in each band of four rows.
    #[inline(always)]
    pub fn bands(&self) -> [u32; 8] {
        let [a, b, c, d] = &self.0;
        std::array::from_fn(|lane| a[lane] | b[lane] | c[lane] | d[lane])
    }

    /// A bit for each row that has a cell.
    #[inline(always)]
    pub fn live_rows(&self) -> u32 {
        let mut rows = [0; 8];
        for (offset, lanes) in self.0.iter().enumerate() {
            for (lane, &row) in lanes.iter().enumerate() {
                rows[lane] |= u32::from(row != 0) << (4 * lane + offset);
            }
        }
        rows.iter().sum()
    }

    /// Of its own cells.
    #[inline(always)]
    pub fn population(&self) -> u32 {
        let pairs = self.0.iter().flat_map(|rows| rows[1..7].as_chunks().0);
        pairs.map(|&[a, b]| (u64::from(a) | u64::from(b) << 32).count_ones()).sum()
    }

    /// The cells that are in any of these planes.
    #[inline(always)]
    pub fn union(planes: &[Self]) -> Self {
        let mut union = planes[0];
        for plane in &planes[1..] {
            let rows = union.0.as_flattened_mut().iter_mut().zip(plane.0.as_flattened());
            rows.for_each(|(row, other)| *row |= other);
        }
        union
    }

    /// One plane of a brick, with the margins that its neighbours give it.
    #[inline(always)]
    pub fn window(site: Site<'_>, plane: usize) -> Self {
        sliced::stored(sliced::window::<ShortWords>(site, plane))
    }
}

/// For each neighbour, something other than 0 if some cells are in it or within two of it.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Sides(pub [u32; 6]);

impl Sides {
    /// Of the cells' columns in all rows, in rows 2 to 5, and in rows 26 to 29. The window's two
    /// outer cells on each side are passed over.
    #[inline(always)]
    fn near(all: u32, top: u32, bottom: u32) -> Self {
        const WEST_HALF: u32 = 0x0003_FFFC;
        const EAST_HALF: u32 = 0x3FFF_C000;
        let (west, east) = (all & 0x0000_003C, all & 0x3C00_0000);
        Self([west, top & WEST_HALF, top & EAST_HALF, east, bottom & EAST_HALF, bottom & WEST_HALF])
    }
}

/// A brick among all the others, whose planes lie together.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Site<'a> {
    pub cells: &'a [Brick],
    pub planes: usize,
    pub number: usize,
    pub neighbours: &'a Neighbours,
}

pub(in crate::engine) struct Visit {
    /// Where generation 2 differs from generation 0. With an envelope, where either has a cell.
    pub reached: Sides,
    /// In the brick itself, generation 4 differs from generation 2.
    pub is_changing: bool,
}

/// A rule, ready for one kind of processor. Every method is inlined.
pub(in crate::engine) trait BrickKernel {
    fn planes(&self) -> usize;

    /// Makes `next` the brick's planes four generations on. Any envelope gains each cell that is
    /// not empty meanwhile.
    fn visit(&mut self, site: Site<'_>, next: &mut [Brick], envelope: Option<&mut Brick>) -> Visit;
}

/// Work that is written once, for any `BrickKernel`.
pub(in crate::engine) trait BrickWork {
    /// An implementation must be inlined, to be compiled with its caller's instructions.
    fn run(self, kernel: impl BrickKernel);
}

/// A backend bound to a two-state or Generations rule.
pub(in crate::engine) struct BrickStepper {
    backend: Backend,
    rule: Rule,
    wires: Vec<Brick>,
}

impl BrickStepper {
    pub fn new(universe: &Universe, rule: &Rule) -> Self {
        let mut wires = Vec::new();
        if let Program::TwoState(Transition::Counted(circuit, _)) = rule.program(|| false) {
            wires.resize(Circuit::FIRST_GATE + circuit.gates.len(), Brick::default());
            wires[Circuit::LIVE] = Brick([[u32::MAX; 8]; 4]);
        }
        Self { backend: universe.backend, rule: rule.clone(), wires }
    }

    pub fn run(&mut self, work: impl BrickWork) {
        let Self { backend, rule, wires } = self;
        match rule.program(|| false) {
            Program::TwoState(Transition::Life) => backend.run(sliced::Task(work, sliced::Life)),
            Program::TwoState(Transition::Counted(circuit, _)) => {
                backend.run(sliced::Task(work, sliced::Counted { circuit, wires }));
            }
            Program::TwoState(transition) | Program::Sliced([transition, _], _) => {
                let (planes, last_state) = (rule.planes(), (rule.states() - 1) as u8);
                backend.run_by_rows(transition.rows(), by_rows::Task { work, planes, last_state });
            }
            _ => unreachable!("{rule} has no separate objects"),
        }
    }
}
