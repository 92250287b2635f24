//! The bricks of a field, and one step of them.
//!
//! A brick is *awake* if it differs from two generations before. A step visits those. Each visit
//! sees all that then changes in two generations, and so which neighbours could change in the other
//! two; they are visited as well. Still lifes and blinkers cost nothing.

use hashbrown::HashMap;

use crate::engine::{
    Area,
    kernel::{Brick, BrickKernel, Neighbours, Site},
    leaf::set_bits,
};

/// The number of a brick that stays empty, and stands for every one that has not been laid.
const BLANK: u32 = 0;

#[derive(Default)]
pub(super) struct Bricks {
    pub planes: usize,
    /// By brick, then plane.
    pub cells: Vec<Brick>,
    neighbours: Vec<Neighbours>,
    /// The first cell of each brick's window.
    pub corners: Vec<[i64; 2]>,
    numbers: HashMap<[i64; 2], u32>,
    /// Around every brick's own cells.
    pub bounds: Option<Area>,
    /// The number of the next step, from 1.
    pub step: u32,
    /// For each brick, the last step that it was listed for.
    pub listed: Vec<u32>,
    pub awake: Vec<u32>,
    /// What the present step makes of each brick that it visits.
    next: Vec<Brick>,
    is_changing: Vec<bool>,
}

impl Bricks {
    /// A brick's own cells, in its window.
    pub const OWN: Area = Area { min: [Brick::MARGIN; 2], end: [Brick::MARGIN + Brick::SIDE; 2] };

    pub fn clear(&mut self, planes: usize) {
        const USUAL_BRICKS: usize = 200;
        self.cells.clear();
        self.neighbours.clear();
        self.corners.clear();
        self.numbers.clear();
        // Clearing takes time in proportion to the capacity.
        self.numbers.shrink_to(USUAL_BRICKS);
        self.listed.clear();
        self.awake.clear();
        (self.planes, self.bounds, self.step) = (planes, None, 1);
        self.push([0; 2], [BLANK; 6]);
    }

    pub fn count(&self) -> usize {
        self.corners.len()
    }

    #[inline(always)]
    pub fn planes_of(&self, number: usize) -> &[Brick] {
        &self.cells[number * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn site(&self, number: usize) -> Site<'_> {
        Site {
            cells: &self.cells,
            planes: self.planes,
            number,
            neighbours: &self.neighbours[number],
        }
    }

    /// The brick that has a cell, which is laid if need be. A soup of 16x16 cells at the origin is
    /// in the middle of one.
    pub fn holding(&mut self, [x, y]: [i64; 2]) -> usize {
        let course = (y + Brick::MARGIN).div_euclid(Brick::SIDE);
        let offset = course * Brick::SIDE / 2;
        let place = (x + Brick::MARGIN - offset).div_euclid(Brick::SIDE);
        let corner = [place * Brick::SIDE + offset, course * Brick::SIDE]
            .map(|edge| edge - 2 * Brick::MARGIN);
        self.numbers.get(&corner).copied().unwrap_or_else(|| self.lay(corner)) as usize
    }

    #[inline(always)]
    pub fn wake(&mut self, number: usize) {
        if std::mem::replace(&mut self.listed[number], self.step) != self.step {
            self.awake.push(number as u32);
        }
    }

    fn push(&mut self, corner: [i64; 2], neighbours: Neighbours) {
        self.cells.resize(self.cells.len() + self.planes, Brick::default());
        self.neighbours.push(neighbours);
        self.corners.push(corner);
        self.listed.push(0);
        if self.next.len() < self.cells.len() {
            self.next.resize(self.cells.len(), Brick::default());
            self.is_changing.resize(self.count(), false);
        }
    }

    #[inline(never)]
    fn lay(&mut self, corner: [i64; 2]) -> u32 {
        let (number, mut neighbours) = (self.count() as u32, [BLANK; 6]);
        for (side, neighbour) in neighbours.iter_mut().enumerate() {
            if let Some(&other) = self.numbers.get(&beside(corner, side)) {
                (*neighbour, self.neighbours[other as usize][(side + 3) % 6]) = (other, number);
            }
        }
        self.numbers.insert(corner, number);
        self.push(corner, neighbours);
        let own = Self::OWN.moved(corner);
        self.bounds = Some(self.bounds.map_or(own, |bounds| bounds.joined(&own)));
        number
    }

    #[inline(always)]
    fn wake_neighbour(&mut self, number: usize, side: usize) {
        let neighbour = match self.neighbours[number][side] {
            BLANK => self.lay(beside(self.corners[number], side)),
            laid => laid,
        };
        self.wake(neighbour as usize);
    }

    /// Advances four generations. Any envelopes, by brick, gain each cell that is not empty meanwhile.
    #[inline(always)]
    pub fn step(&mut self, kernel: &mut impl BrickKernel, mut envelopes: Option<&mut Vec<Brick>>) {
        let (planes, step, mut visit) = (kernel.planes(), self.step, 0);
        while let Some(&number) = self.awake.get(visit) {
            let (number, mut envelope) = (number as usize, None);
            if let Some(envelopes) = &mut envelopes {
                envelopes.resize(self.count(), Brick::default());
                envelope = Some(&mut envelopes[number]);
            }
            let neighbours = &self.neighbours[number];
            let site = Site { cells: &self.cells, planes, number, neighbours };
            let outcome = kernel.visit(site, &mut self.next[visit * planes..][..planes], envelope);
            self.is_changing[visit] = outcome.is_changing;
            // Most that are reached are listed already, so one branch for all six is seldom taken.
            let (mut fresh, mut any) = (outcome.reached.0, 0);
            for (fresh, &neighbour) in fresh.iter_mut().zip(neighbours) {
                *fresh = std::hint::select_unpredictable(
                    self.listed[neighbour as usize] == step,
                    0,
                    *fresh,
                );
                any |= *fresh;
            }
            if any != 0 {
                let sides =
                    (0..6).fold(0u32, |sides, side| sides | u32::from(fresh[side] != 0) << side);
                for side in set_bits(sides) {
                    self.wake_neighbour(number, side);
                }
            }
            visit += 1;
        }
        let mut kept = 0;
        for visit in 0..self.awake.len() {
            let (number, is_changing) = (self.awake[visit], self.is_changing[visit]);
            self.cells[number as usize * planes..][..planes]
                .copy_from_slice(&self.next[visit * planes..][..planes]);
            self.listed[number as usize] = step + u32::from(is_changing);
            self.awake[kept] = number;
            kept += usize::from(is_changing);
        }
        self.awake.truncate(kept);
        self.step += 1;
    }
}

fn beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + Brick::NEIGHBOURS[side][0], y + Brick::NEIGHBOURS[side][1]]
}
