//! Sorts a field's cells into groups that have nothing to do with each other for a while.
//!
//! The *envelope* is every cell that is not empty at some time. Where two parts of it share no
//! neighbour, each evolved as it would have alone.

use std::ops::Range;

use super::{Bricks, Field, state_at};
use crate::engine::{
    Area, Control, Error, Spot,
    kernel::{Brick, BrickKernel, BrickWork},
    leaf::set_bits,
    track::REACH,
};

pub(crate) struct Cluster {
    spots: Range<usize>,
    /// Around its envelope.
    pub area: Area,
    /// It ended with as many cells as it began with.
    pub keeps_population: bool,
}

/// Cells of the envelope in one row of one brick, with no gap that would part them.
struct Run {
    y: i64,
    first: i64,
    last: i64,
    brick: u32,
    bits: u32,
    /// A union-find forest, in which a parent comes before its children.
    parent: u32,
    /// The next run of its cluster, or 0.
    next: u32,
}

/// It is kept from one trace to the next for the sake of its buffers.
#[derive(Default)]
pub(crate) struct Clusters {
    pub list: Vec<Cluster>,
    spots: Vec<Spot>,
    start: Vec<Brick>,
    envelopes: Vec<Brick>,
    /// The bricks that have some envelope, each with its rows that do.
    bricks: Vec<([i64; 2], u32, u32)>,
    runs: Vec<Run>,
}

impl Clusters {
    /// Its cells when the trace began, in reading order.
    pub fn spots(&self, cluster: &Cluster) -> &[Spot] {
        &self.spots[cluster.spots.clone()]
    }
}

struct TracedStep<'a>(&'a mut Bricks, &'a mut Vec<Brick>);

impl BrickWork for TracedStep<'_> {
    #[inline(always)]
    fn run(self, mut kernel: impl BrickKernel) {
        self.0.step(&mut kernel, Some(self.1));
    }
}

impl Field {
    /// Advances by at least these generations, and finds the clusters that kept apart meanwhile.
    /// A field that is asleep stays at its generation, since it would be no different.
    pub fn trace(
        &mut self,
        generations: u64,
        clusters: &mut Clusters,
        control: &Control,
    ) -> Result<(), Error> {
        let (begun, was_asleep) = (self.generation, self.is_asleep());
        clusters.start.clone_from(&self.bricks.cells);
        clusters.envelopes.clear();
        for number in 0..self.bricks.count() {
            if Brick::union(self.bricks.planes_of(number)).bands() != [0; 8] {
                self.bricks.wake(number);
            }
        }
        while self.generation < begun + generations {
            control.check()?;
            self.stepper.run(TracedStep(&mut self.bricks, &mut clusters.envelopes));
            self.generation += Self::STEP;
        }
        if was_asleep {
            self.generation = begun;
        }
        clusters.start.resize(self.bricks.cells.len(), Brick::default());
        self.backend.vectorise(
            #[inline(always)]
            || {
                self.list_runs(clusters);
                link(&mut clusters.runs);
                self.gather(clusters);
            },
        );
        Ok(())
    }

    /// In reading order.
    #[inline(always)]
    fn list_runs(&self, Clusters { envelopes, bricks, runs, .. }: &mut Clusters) {
        bricks.clear();
        for (number, envelope) in envelopes.iter().enumerate() {
            let ([left, top], rows) = (self.bricks.corners[number], envelope.live_rows());
            if rows != 0 {
                bricks.push(([top, left], number as u32, rows));
            }
        }
        bricks.sort_unstable();
        runs.clear();
        for course in bricks.chunk_by(|a, b| a.0[0] == b.0[0]) {
            for row in set_bits(course.iter().fold(0, |all, brick| all | brick.2)) {
                for &([top, left], brick, _) in course {
                    let cells = envelopes[brick as usize].row(row);
                    let mut bridged = cells | cells << 1 & cells >> 1;
                    while bridged != 0 {
                        // Adding a run's lowest bit carries through it, and so clears it.
                        let rest = bridged & (bridged + (bridged & bridged.wrapping_neg()));
                        let (bits, parent) = (bridged ^ rest, runs.len() as u32);
                        let [first, last] =
                            [bits.trailing_zeros(), bits.ilog2()].map(|x| left + i64::from(x));
                        runs.push(Run {
                            y: top + row as i64,
                            first,
                            last,
                            brick,
                            bits,
                            parent,
                            next: 0,
                        });
                        bridged = rest;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn gather(&self, Clusters { list, spots, start, runs, .. }: &mut Clusters) {
        list.clear();
        spots.clear();
        for (index, root) in
            runs.iter().enumerate().filter(|(index, run)| run.parent == *index as u32)
        {
            let (first_spot, mut later_cells, mut next) = (spots.len(), 0, index);
            let mut area = Area::square([root.first, root.y], 1);
            loop {
                let Run { y, first, last, brick, bits, .. } = runs[next];
                let ([left, top], number) = (self.bricks.corners[brick as usize], brick as usize);
                let (planes, row) = (
                    &start[number * self.bricks.planes..][..self.bricks.planes],
                    (y - top) as usize,
                );
                let cells = |planes: &[Brick]| {
                    planes.iter().fold(0, |any, plane| any | plane.row(row)) & bits
                };
                for x in set_bits(cells(planes)) {
                    spots.push(Spot { x: left + x as i64, y, state: state_at(planes, x, row) });
                }
                later_cells += cells(self.bricks.planes_of(number)).count_ones() as usize;
                area = area.joined(&Area { min: [first, y], end: [last + 1, y + 1] });
                next = runs[next].next as usize;
                if next == 0 {
                    break;
                }
            }
            let spots = first_spot..spots.len();
            list.push(Cluster { keeps_population: spots.len() == later_cells, spots, area });
        }
    }
}

/// Joins the runs that are within reach of each other, and lists each cluster's from its first.
#[inline(always)]
fn link(runs: &mut [Run]) {
    // For this row and each within reach above it, the first run that may be in reach.
    let mut firsts = [0; REACH as usize + 1];
    for index in 0..runs.len() {
        let Run { y, first, last, .. } = runs[index];
        for (up, from) in firsts.iter_mut().enumerate() {
            let row = y - up as i64;
            while (runs[*from].y, runs[*from].last) < (row, first - REACH) {
                *from += 1;
            }
            let mut other = *from;
            while other < index && runs[other].y == row && runs[other].first <= last + REACH {
                let (a, b) = (root(runs, index), root(runs, other));
                runs[a.max(b)].parent = a.min(b) as u32;
                other += 1;
            }
        }
    }
    for index in (0..runs.len()).rev() {
        let root = root(runs, index);
        if root != index {
            runs[index].next = std::mem::replace(&mut runs[root].next, index as u32);
        }
    }
}

#[inline(always)]
fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].parent != index as u32 {
        runs[index].parent = runs[runs[index].parent as usize].parent;
        index = runs[index].parent as usize;
    }
    index
}
