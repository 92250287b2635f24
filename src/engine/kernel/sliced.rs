//! Generations and History, bit-sliced: a two-state rule, and a few gates for the other planes.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{
    evolve::{gather, middle, present_neighbours, step},
    lanes::{Lanes, Plane, Rows, Work},
};
use crate::{
    engine::leaf::{Leaf, MAX_PLANES},
    rule::{Layers, Transition},
};

pub(super) struct Task<'a> {
    /// Four leaves for each plane.
    pub quads: &'a [[&'a Leaf; 4]],
    pub generations: u32,
    /// The transitions of the first generation and the second, which alternate.
    pub transitions: [&'a Transition; 2],
    pub layers: Layers,
    pub wires: &'a mut [Plane],
    pub middles: &'a mut [Leaf],
}

impl Work for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        match (self.layers, self.quads.len()) {
            (Layers::Generations { last_state }, 2) => decay::<V, 2>(self, last_state),
            (Layers::Generations { last_state }, 3) => decay::<V, 3>(self, last_state),
            (Layers::Generations { last_state }, 4) => decay::<V, 4>(self, last_state),
            (Layers::Generations { last_state }, _) => decay::<V, MAX_PLANES>(self, last_state),
            (Layers::History { neighbours }, _) => history::<V>(self, neighbours),
        }
    }
}

/// Every cell that is born or fails to survive counts up by one, and the last state wraps to 0.
#[inline(always)]
fn decay<V: Lanes, const PLANES: usize>(task: Task<'_>, last_state: u8) {
    let mut planes = [[V::load(&Rows([0; 8])); 8]; PLANES];
    for plane in 0..task.quads.len() {
        planes[plane] = gather(task.quads[plane]);
    }
    // All ones for each bit that the last state lacks. No other state has all of its bits.
    let mut unneeded = [planes[0][0]; PLANES];
    for plane in 0..PLANES {
        unneeded[plane] = V::load(&Rows([u64::from(last_state >> plane & 1).wrapping_sub(1); 8]));
    }
    for generation in 0..task.generations as usize {
        let (mut dying, mut next) = (planes[1], planes[0]);
        for i in 0..8 {
            for plane in 2..PLANES {
                dying[i] = dying[i].or(planes[plane][i]);
            }
            next[i] = next[i].and_not(dying[i]);
        }
        step(task.transitions[generation % 2], task.wires, &mut next);
        for i in 0..8 {
            let (mut carry, mut is_last) = (dying[i].or(planes[0][i].xor(next[i])), dying[i]);
            for plane in 0..PLANES {
                is_last = is_last.and(planes[plane][i].or(unneeded[plane]));
            }
            for plane in 0..PLANES {
                let bit = planes[plane][i];
                planes[plane][i] = bit.xor(carry).and_not(is_last);
                carry = carry.and(bit);
            }
        }
    }
    for plane in 0..task.middles.len() {
        task.middles[plane] = middle(&planes[plane]);
    }
}

/// Marks and walls never move, so the loop follows only who is live, ever was, and always was.
#[inline(always)]
fn history<V: Lanes>(task: Task<'_>, neighbours: u16) {
    let [odd, twos, fours]: [[V; 8]; 3] =
        [gather(task.quads[0]), gather(task.quads[1]), gather(task.quads[2])];
    let (mut live, mut ever, mut always, mut walls) = (odd, odd, odd, odd);
    for i in 0..8 {
        walls[i] = fours[i].and(twos[i]);
    }
    let (mut around, mut beside_wall) = ([[Rows([0; 8]); 8]; 9], walls);
    present_neighbours(&walls, &mut around);
    for bit in 0..9 {
        for i in 0..8 * usize::from(neighbours >> bit & 1) {
            beside_wall[i] = beside_wall[i].or(V::load(&around[bit][i]));
        }
    }
    for generation in 0..task.generations as usize {
        let mut next = live;
        step(task.transitions[generation % 2], task.wires, &mut next);
        for i in 0..8 {
            live[i] = next[i].and_not(live[i].select(beside_wall[i], walls[i]));
            (ever[i], always[i]) = (ever[i].or(live[i]), always[i].and(live[i]));
        }
    }
    let (mut new_twos, mut new_fours) = (twos, fours);
    for i in 0..8 {
        let marked = fours[i].or(twos[i].and(odd[i])).and_not(walls[i]);
        let five = fours[i].and(always[i]);
        let two = ever[i].or(twos[i]).and_not(live[i]);
        new_twos[i] = marked.select(live[i].and_not(five), two);
        new_fours[i] = marked.and_not(live[i]).or(five).or(walls[i]);
    }
    task.middles.fill(Leaf::EMPTY);
    task.middles[..3].copy_from_slice(&[middle(&live), middle(&new_twos), middle(&new_fours)]);
}
