//! Bricks under a rule that is decided by counts, bit-sliced.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use std::marker::PhantomData;

use super::{Brick, BrickKernel, BrickWork, Sides, Site, Visit};
use crate::{
    engine::kernel::lanes::{Lanes, RowSum, ShortLanes, SquareSum, Work},
    rule::Circuit,
};

pub(super) struct Task<W, G>(pub W, pub G);

pub(super) trait Generation {
    fn advance<V: ShortLanes>(&mut self, rows: &mut [V; 4]);
}

impl<W: BrickWork, G: Generation> Work for Task<W, G> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.0.run(Sliced::<V::Short, G>(self.1, PhantomData));
    }
}

struct Sliced<V, G>(G, PhantomData<V>);

impl<V: ShortLanes, G: Generation> BrickKernel for Sliced<V, G> {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn visit(&mut self, site: Site<'_>, next: &mut [Brick], envelope: Option<&mut Brick>) -> Visit {
        let first = window::<V>(site, 0);
        let (mut rows, mut ever) = (first, first);
        self.advance_twice(&mut rows, &mut ever);
        let (halfway, mut stirred) = (rows, rows);
        for i in 0..4 {
            stirred[i] =
                if envelope.is_some() { rows[i].or(first[i]) } else { rows[i].xor(first[i]) };
        }
        // Lane `l` gets rows `4 * l + 2` to `4 * l + 5`.
        let bands = stirred[2].or(stirred[3]).or(stirred[0].or(stirred[1]).next_lane());
        let [top, a, b, c, d, e, bottom, _] = bands.store();
        self.advance_twice(&mut rows, &mut ever);

        let (own, mut changed) = (V::load(&Brick::OWN), rows[0].xor(halfway[0]));
        for i in 0..4 {
            changed = changed.or(rows[i].xor(halfway[i]));
            next[0].0[i] = rows[i].and(own).store();
        }
        if let Some(envelope) = envelope {
            for i in 0..4 {
                envelope.0[i] = V::load(&envelope.0[i]).or(ever[i].and(own)).store();
            }
        }
        let reached = Sides::near(top | a | b | c | d | e | bottom, top, bottom);
        Visit { reached, is_changing: changed.meets(own) }
    }
}

impl<V: ShortLanes, G: Generation> Sliced<V, G> {
    #[inline(always)]
    fn advance_twice(&mut self, rows: &mut [V; 4], ever: &mut [V; 4]) {
        for _ in 0..2 {
            self.0.advance(rows);
            for i in 0..4 {
                ever[i] = ever[i].or(rows[i]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn window<V: ShortLanes>(site: Site<'_>, plane: usize) -> [V; 4] {
    let Site { cells, planes, number, neighbours } = site;
    let own = &cells[number * planes + plane];
    let mut around = [own; 6];
    for side in 0..6 {
        around[side] = &cells[neighbours[side] as usize * planes + plane];
    }
    let [w, nw, ne, e, se, sw] = around;
    let mut rows = [V::load(&own.0[0]); 4];
    for i in 0..4 {
        let beside = V::load(&w.0[i]).west_by::<24>().or(V::load(&e.0[i]).east_by::<24>());
        let west_ends = V::load(&sw.0[i]).with_upper_lanes(V::load(&nw.0[i])).west_by::<12>();
        let east_ends = V::load(&se.0[i]).with_upper_lanes(V::load(&ne.0[i])).east_by::<12>();
        rows[i] = V::load(&own.0[i]).or(beside).framed(west_ends.or(east_ends));
    }
    rows
}

#[inline(always)]
pub(super) fn stored<V: ShortLanes>([a, b, c, d]: [V; 4]) -> Brick {
    Brick([a.store(), b.store(), c.store(), d.store()])
}

/// The row sums of a window, with those of the rows above and below at either end.
#[inline(always)]
fn row_sums<V: ShortLanes>([a, b, c, d]: [V; 4]) -> [RowSum<V>; 6] {
    let (first, last) = (RowSum::of(a), RowSum::of(d));
    let above = RowSum { ones: last.ones.previous_lane(), twos: last.twos.previous_lane() };
    let below = RowSum { ones: first.ones.next_lane(), twos: first.twos.next_lane() };
    [above, first, RowSum::of(b), RowSum::of(c), last, below]
}

pub(super) struct Life;

impl Generation for Life {
    #[inline(always)]
    fn advance<V: ShortLanes>(&mut self, rows: &mut [V; 4]) {
        let sums = row_sums(*rows);
        for i in 0..4 {
            rows[i] = V::life(rows[i], [sums[i], sums[i + 1], sums[i + 2]]);
        }
    }
}

pub(super) struct Counted<'a> {
    pub circuit: &'a Circuit,
    pub wires: &'a mut [Brick],
}

impl Generation for Counted<'_> {
    #[inline(always)]
    fn advance<V: ShortLanes>(&mut self, rows: &mut [V; 4]) {
        let sums = row_sums(*rows);
        for i in 0..4 {
            let [ones, twos, fours, eights] =
                SquareSum::of([sums[i], sums[i + 1], sums[i + 2]]).bits();
            let inputs = [ones, twos, fours, eights, rows[i]];
            for input in 0..inputs.len() {
                self.wires[Circuit::FIRST_INPUT + input].0[i] = inputs[input].store();
            }
        }
        for number in 0..self.circuit.gates.len() {
            let gate = &self.circuit.gates[number];
            let (known, rest) = self.wires.split_at_mut(Circuit::FIRST_GATE + number);
            let (if_live, if_dead) = (&known[gate.if_live], &known[gate.if_dead]);
            for i in 0..4 {
                let select = V::load(&known[gate.select].0[i]);
                rest[0].0[i] =
                    select.select(V::load(&if_live.0[i]), V::load(&if_dead.0[i])).store();
            }
        }
        for i in 0..4 {
            rows[i] = V::load(&self.wires[self.circuit.output].0[i]);
        }
    }
}
