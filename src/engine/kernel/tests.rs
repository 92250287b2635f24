//! Each kernel against the naive simulator.

use std::num::NonZeroUsize;

use super::{Evolver, Kernel, MAX_GENERATIONS};
use crate::engine::tests::{
    Dice, kernels,
    naive::{Cells, Naive},
};
use crate::engine::{Options, Universe, leaf::Leaf};

fn leaf_at(cells: &Cells, left: i64, top: i64) -> Leaf {
    let cell = |x, y| u32::from(cells.contains(&(left + x, top + y as i64))) << x;
    Leaf::from_rows(|y: usize| (0..32).map(|x| cell(x, y)).sum())
}

/// Random cells as four leaves, and their middle after `generations`.
fn case(dice: &mut Dice, naive: &Naive, generations: u32) -> ([Leaf; 4], Leaf) {
    let count = [10, 150, 380, 2000][dice.below(4)];
    let cells: Cells = (0..count).map(|_| (dice.below(64) as i64, dice.below(64) as i64)).collect();
    let quad = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| leaf_at(&cells, x, y));
    (quad, leaf_at(&naive.advance(&cells, generations as usize), 16, 16))
}

fn evolver_for(naive: &Naive, kernel: Kernel, memory: usize) -> Evolver {
    let options =
        Options { method: None, memory: Some(memory), kernel, threads: NonZeroUsize::new(1) };
    Evolver::new(&Universe::with_options(&options).unwrap(), &naive.rule())
}

/// Sparse and dense squares take different paths under some rules.
#[test]
fn every_kernel_matches_the_naive_simulator_at_any_density() {
    let kernels = kernels();
    for seed in 0..136 {
        let mut dice = Dice::new(seed);
        let (naive, generations) = (Naive::of_kind(seed / 17, &mut dice), seed as u32 % 17);
        let (quad, expected) = case(&mut dice, &naive, generations);
        for &kernel in &kernels {
            let result = evolver_for(&naive, kernel, 1 << 20).evolve(quad.each_ref(), generations);
            assert_eq!(result, expected, "{kernel}, seed {seed}");
        }
    }
}

/// A crowded square changes from one way of going by rows to the other after its first generations.
#[test]
fn crowded_squares_of_a_non_totalistic_rule_match_the_naive_simulator_after_any_time() {
    let (mut dice, kernels) = (Dice::new(1), kernels());
    let naive = Naive::of_kind(2, &mut dice);
    for generations in (0..=MAX_GENERATIONS).flat_map(|generations| [generations; 3]) {
        let (quad, expected) = case(&mut dice, &naive, generations);
        for &kernel in &kernels {
            let result = evolver_for(&naive, kernel, 1 << 20).evolve(quad.each_ref(), generations);
            assert_eq!(result, expected, "{kernel}, {generations}");
        }
    }
}

/// With an odd number of squares, since a kernel may take them in pairs.
#[test]
fn squares_taken_together_match_the_naive_simulator() {
    let (mut dice, naive, kernels) = (Dice::new(1), Naive::life(), kernels());
    for generations in 0..=MAX_GENERATIONS {
        let cases = [(); 5].map(|()| case(&mut dice, &naive, generations));
        let quads = cases.each_ref().map(|(quad, _)| quad.each_ref());
        for &kernel in &kernels {
            let mut middles = [Leaf::EMPTY; 5];
            evolver_for(&naive, kernel, 1 << 20).evolve_each(&quads, generations, &mut middles);
            assert_eq!(middles, cases.map(|(_, middle)| middle), "{kernel}, {generations}");
        }
    }
}

/// The second round finds what the first has left, in a table that has grown if it had room.
#[test]
fn remembered_patches_match_the_naive_simulator() {
    let kernels = kernels();
    for seed in [1, 2, 4, 5] {
        let mut dice = Dice::new(seed);
        let naive = Naive::of_kind(seed, &mut dice);
        let cases = Vec::from_iter((0..21).map(|_| case(&mut dice, &naive, MAX_GENERATIONS)));
        for (&kernel, memory) in kernels.iter().flat_map(|k| [(k, 1 << 20), (k, 64 << 20)]) {
            let mut evolver = evolver_for(&naive, kernel, memory);
            for group in cases.chunks(7).chain(cases.chunks(4)) {
                let quads = Vec::from_iter(group.iter().map(|(quad, _)| quad.each_ref()));
                let mut middles = vec![Leaf::EMPTY; group.len()];
                let is_done = evolver.evolve_by_patches(&quads, &mut middles);
                assert!(is_done || evolver.backend.has_quick_rows(), "{kernel}, seed {seed}");
                let expected = group.iter().map(|(_, middle)| middle);
                assert!(!is_done || middles.iter().eq(expected), "{kernel}, seed {seed}");
            }
        }
    }
}
