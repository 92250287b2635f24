//! Larger than Life, against a count of every neighbour of every cell.

use std::num::NonZeroUsize;

use super::{
    Dice,
    grids::{assert_follows, pattern_of},
    kernels,
    naive_states::{Board, board_of},
    sized, universe_with,
};
use crate::engine::{Error, Options, Pattern, Point, Soup, Universe};

const NEIGHBOURHOODS: &str = "MNC2+X*#BDHA3LG@W";

struct NaiveRange {
    spelling: String,
    /// Offsets and weights, where x + y is even.
    neighbours: Vec<(i64, i64, i64)>,
    is_triangular: bool,
    states: u8,
    /// The counts for a birth, and for survival.
    counts: [Vec<i64>; 2],
    full_count: i64,
    /// The side of a square grid, and whether it wraps.
    grid: Option<(i64, bool)>,
}

fn weight(letter: char, r: i64, i: i64, j: i64) -> i64 {
    let is_within = match letter {
        'G' => return (r + 1 - i.abs()) * (r + 1 - j.abs()),
        _ if (i, j) == (0, 0) => false,
        'N' => i.abs() + j.abs() <= r,
        'C' => i * i + j * j <= r * r + r,
        '2' => i * i + j * j <= r * r,
        '+' => i == 0 || j == 0,
        'X' => i.abs() == j.abs(),
        '*' => i == 0 || j == 0 || i.abs() == j.abs(),
        '#' => i.abs() == 1 || j.abs() == 1,
        'B' => (i + j) % 2 != 0,
        'D' => (i + j) % 2 == 0,
        'H' => (i - j).abs() <= r,
        'A' => i == 0 || j == 0 || i == j,
        '3' => (i == 0 && j < 0) || (j == 0 && i < 0) || (i == j && i > 0),
        'L' if j < 0 => i.abs() <= 2 * r + 1 + j,
        'L' => i.abs() <= 2 * r - j,
        _ => true,
    };
    is_within.into()
}

impl NaiveRange {
    fn random(letter: char, r: i64, has_b0: bool, dice: &mut Dice) -> Self {
        let reach = if letter == 'L' { 2 * r } else { r };
        let offsets = (-r..=r).flat_map(|j| (-reach..=reach).map(move |i| (i, j)));
        let neighbours = Vec::from_iter(offsets.map(|(i, j)| match letter {
            '@' => (i, j, weight('M', r, i, j) * dice.below(2) as i64),
            'W' if has_b0 => (i, j, dice.below(8) as i64),
            'W' => (i, j, dice.below(10) as i64 - 2),
            _ => (i, j, weight(letter, r, i, j)),
        }));
        let weights = neighbours.iter().filter(|n| letter == 'W' || (n.0, n.1) != (0, 0));
        let weights = Vec::from_iter(weights.map(|neighbour| neighbour.2));
        let digits = match letter {
            '@' => {
                Vec::from_iter(weights.chunks(4).map(|c| c.iter().fold(0, |n, bit| 2 * n + bit)))
            }
            'W' => Vec::from_iter(weights.iter().map(|&n| if n < 0 { 8 - n } else { n })),
            _ => Vec::new(),
        };
        let digits = String::from_iter(digits.iter().map(|digit| format!("{digit:X}")));
        let total: i64 = weights.iter().filter(|&&weight| weight > 0).sum();
        let mut span = |least: i64| {
            let first = least.max(total / 6 + dice.below(1 + total as usize / 5) as i64);
            Vec::from_iter(first..=total.min(first + total / 4))
        };
        let mut counts = [span(1), span(0)];
        if has_b0 {
            counts[0].insert(0, 0);
            counts[1].retain(|&count| count != total);
            counts[1].extend((dice.below(2) == 0).then_some(total));
        }
        let states = if has_b0 { 2 } else { [2, 2, 3, 17][dice.below(4)] };
        let list = |counts: &[i64]| {
            let spans = counts.chunk_by(|a, b| a + 1 == *b);
            Vec::from_iter(spans.map(|span| format!("{}-{}", span[0], span[span.len() - 1])))
                .join(",")
        };
        let grid = (dice.below(3) > 0).then(|| (4 * r + dice.below(40) as i64, dice.below(2) == 0));
        let suffix = grid.map(|(side, wraps)| format!(":{}{side}", if wraps { 'T' } else { 'P' }));
        let spelling = format!(
            "R{r},C{states},S{},B{},N{letter}{digits}{}",
            list(&counts[1]),
            list(&counts[0]),
            suffix.unwrap_or_default()
        );
        let neighbours = Vec::from_iter(neighbours.into_iter().filter(|n| n.2 != 0));
        let full_count = neighbours.iter().map(|neighbour| neighbour.2).sum();
        Self {
            spelling,
            neighbours,
            is_triangular: letter == 'L',
            states,
            counts,
            full_count,
            grid,
        }
    }

    fn step(&self, board: &Board, generation: usize) -> Board {
        let has_b0 = self.counts[0].contains(&0);
        let [is_live, will_be_live] = match self.counts[1].contains(&self.full_count) {
            _ if !has_b0 => [false; 2],
            true => [true; 2],
            false => [!generation.is_multiple_of(2), generation.is_multiple_of(2)],
        };
        let reach = self.neighbours.iter().map(|n| n.0.abs().max(n.1.abs())).max().unwrap_or(0);
        let widest = board.keys().map(|(x, y)| x.abs().max(y.abs())).max().unwrap_or(0) + reach;
        let (side, wraps) = self.grid.unwrap_or((2 * widest + 1, false));
        let cells = || (0..side).flat_map(|v| (0..side).map(move |u| (u, v)));
        let place = |(u, v)| (u - side / 2, v - side / 2);
        let rows = Vec::from_iter(cells().map(|cell| *board.get(&place(cell)).unwrap_or(&0)));
        let state = |u: i64, v: i64| {
            let is_inside = wraps || ((0..side).contains(&u) && (0..side).contains(&v));
            let stored = || rows[(v.rem_euclid(side) * side + u.rem_euclid(side)) as usize];
            u8::from(is_live) ^ if is_inside { stored() } else { 0 }
        };
        let next = |(u, v): (i64, i64)| {
            let turn = if self.is_triangular && (u + v) % 2 != 0 { -1 } else { 1 };
            let live = self.neighbours.iter().filter(|(i, j, _)| state(u + i, v + turn * j) == 1);
            let count = live.map(|neighbour| neighbour.2).sum();
            u8::from(will_be_live)
                ^ match state(u, v) {
                    own @ (0 | 1) if self.counts[usize::from(own)].contains(&count) => 1,
                    0 => 0,
                    own => (own + 1) % self.states,
                }
        };
        cells().map(|cell| (place(cell), next(cell))).filter(|&(_, state)| state != 0).collect()
    }

    fn start(&self, dice: &mut Dice) -> Pattern {
        let side = self.grid.map_or(20, |(side, _)| side);
        let cells = (0..side * side).map(|i| (i % side - side / 2, i / side - side / 2));
        let state = |dice: &mut Dice| match dice.below(10) {
            0 => Some(1 + dice.below(usize::from(self.states) - 1) as u8),
            1..=3 => Some(1),
            _ => None,
        };
        let board = cells.filter_map(|cell| Some((cell, state(dice)?))).collect();
        pattern_of(&self.spelling.parse().unwrap(), &board)
    }
}

#[test]
fn every_neighbourhood_counts_its_own_cells() {
    let cases = NEIGHBOURHOODS.chars().cycle().zip(0..sized(6 * 17, 17));
    for (letter, seed) in cases {
        let mut dice = Dice::new(seed);
        let round = seed as usize / 17;
        let has_b0 = round >= 4 && !"GW".contains(letter);
        let naive = NaiveRange::random(letter, [2, 1, 3, 5, 2, 3][round], has_b0, &mut dice);
        assert_follows(&naive.start(&mut dice), &[1, 2, 3], |board, generation| {
            naive.step(board, generation)
        });
    }
}

#[test]
fn a_small_grid_is_followed_into_its_cycle() {
    for (letter, seed) in "MN+".chars().cycle().zip(0..sized(12, 2)) {
        let mut dice = Dice::new(seed);
        let naive = NaiveRange::random(letter, 1, seed % 4 == 3, &mut dice);
        if naive.grid.is_some() {
            assert_follows(
                &naive.start(&mut dice),
                sized(&[33, 300], &[33]),
                |board, generation| naive.step(board, generation),
            );
        }
    }
}

/// Large enough for several tiles, and for a second thread.
#[test]
fn tiles_kernels_and_threads_agree_with_the_count() {
    for (letter, seed) in "MNC".chars().zip(0..sized(3, 0)) {
        let mut naive = NaiveRange::random(letter, 3, false, &mut Dice::new(seed));
        naive.grid = Some((600, true));
        let rule = format!("{}:T600", naive.spelling.split(':').next().unwrap());
        let mut expected = None;
        for (kernel, threads) in kernels().into_iter().zip([1, 2, 2]) {
            let options =
                Options { method: None, memory: None, threads: NonZeroUsize::new(threads), kernel };
            let soup = Soup { width: 600, height: 600, density: 0.3, seed };
            let soup = soup.generate(&Universe::with_options(&options).unwrap()).unwrap();
            let start = soup.translate(&Point::new(-300, -300)).unwrap();
            let start = start.with_rule(rule.parse().unwrap()).unwrap();
            let expected = expected.get_or_insert_with(|| naive.step(&board_of(&start), 0));
            assert!(board_of(&start.advance(1u8).unwrap()) == *expected, "{rule} on {kernel}");
        }
    }
}

#[test]
fn the_longest_range_reaches_every_cell_of_its_box() {
    let cell = Pattern::from_cells(&universe_with(256 << 20, 2), [(0, 0)]).unwrap();
    let start = cell.with_rule("R500,C2,S,B1".parse().unwrap()).unwrap();
    assert_eq!(start.advance(1u8).unwrap().population(), (1001u32 * 1001 - 1).into());
}

#[test]
fn a_pattern_that_outgrows_the_budget_fails_by_name() {
    let start = pattern_of(&"R500,C2,S,B1-9".parse().unwrap(), &Board::from([((0, 0), 1)]));
    assert!(matches!(start.advance(1000u16), Err(Error::OutOfMemory { .. })));
}
