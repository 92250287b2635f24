//! Each layout against a naive simulator: sleeping, crossing from tile to tile, threads and want of memory.

use super::{Extent, Layout, TileEvolution, Tiles, overlapping::CHUNK};
use crate::engine::{
    Method, Pattern, Point, Soup, Universe,
    step::method::{Evolution, Limits, Turn},
    tests::{
        Dice, cells_of,
        naive::{Cells, Naive},
        naive_states::{FAMILIES, Family, board_of},
        pattern_of, sized, universe, universe_for_each_kernel, universe_with,
    },
};
use crate::format::Document;

fn read(universe: &Universe, text: &str) -> Pattern {
    Document::read(universe, text.as_bytes(), "text", &Default::default()).unwrap().pattern
}

fn cut(pattern: &Pattern, layout: Layout) -> Box<dyn Tiles> {
    layout.cut(pattern, Extent::of(pattern).unwrap()).unwrap()
}

/// Overlapping tiles run any rule.
pub fn in_each_layout(pattern: &Pattern) -> impl Iterator<Item = Box<dyn Tiles>> {
    let own = Some(Layout::of(pattern.rule())).filter(|&layout| layout != Layout::Overlapping);
    own.into_iter().chain([Layout::Overlapping]).map(|layout| cut(pattern, layout))
}

fn high_life() -> Naive {
    Naive::totalistic(&[3, 6], &[2, 3])
}

#[test]
fn the_rule_decides_the_layout() {
    use Layout::{Cells, Overlapping, Staggered};

    let rules = ["Life", "B36/S23", "B3/S2-i34q", "B4/S456L", "345/2/4", "Critters", "WireWorld"];
    assert_eq!(
        rules.map(|rule| Layout::of(&rule.parse().unwrap())),
        [Overlapping, Staggered, Staggered, Staggered, Overlapping, Overlapping, Cells]
    );
}

#[test]
fn cells_that_come_back_skip_whole_cycles() {
    let universe = universe();
    let period_of = |pattern: &Pattern| {
        let mut tiles = TileEvolution::new(pattern, pattern.clone()).unwrap();
        take_turn(&mut tiles, 600);
        (tiles.period(), tiles)
    };
    fn take_turn(tiles: &mut TileEvolution, generations: u64) {
        let turn = Turn { generations: generations.into(), limits: Limits::ONE_THREAD };
        assert!(tiles.advance(&turn, None, &Default::default()).unwrap().can_go_on());
    }
    assert_eq!(period_of(&read(&universe, "x = 1, y = 1, rule = Langtons-Ant\nB!")).0, None);

    // An electron in a loop of ten cells.
    let wire = read(&universe, "x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!");
    let (period, mut tiles) = period_of(&wire);
    take_turn(&mut tiles, 1_000_000_000_003);
    assert_eq!((period, tiles.generation()), (Some(10), &1_000_000_000_603u64.into()));
    let expected = read(&universe, "x = 6, y = 3, rule = WireWorld\n.3CB$C4.A$.4C!");
    assert_eq!(board_of(&tiles.pattern(&Default::default()).unwrap()), board_of(&expected));
}

#[test]
fn sleeping_tiles_wake_when_the_step_changes_or_something_arrives() {
    for naive in [Naive::life(), high_life()] {
        let mut dice = Dice::new(9);
        let mut cells = dice.cells(6, 90);
        let start = pattern_of(&universe(), &cells).with_rule(naive.rule()).unwrap();
        let mut tiles = cut(&start, Layout::of(start.rule()));
        for _ in 0..30 {
            let (generations, passes) = ([1, 2, 3, 16][dice.below(4)], 1 + dice.below(9));
            (0..passes).for_each(|_| assert_eq!(tiles.advance(generations, 1), generations));
            cells = naive.advance(&cells, generations as usize * passes);
            assert_eq!(cells_of(&tiles.store(&start).unwrap()), cells);
        }
    }
}

/// Under B1 a cell spreads in every direction at the speed of light, so it needs every tile that a
/// round can reach, from any place in its own.
#[test]
fn light_from_any_cell_finds_its_tiles_made() {
    let (naive, universes) =
        (Naive::totalistic(&[1], &[]), universe_for_each_kernel(16 << 20, None));
    let spread =
        [1, 16, 17, 32, 33].map(|generations| naive.advance(&[(0, 0)].into(), generations));
    let lines = [0, 1, 14, 15, 16, 17, 31, 32, 95, 96, 110, 111, 112, 113, 126, 127];
    for (i, x) in lines.into_iter().enumerate() {
        for y in lines.into_iter().step_by(sized(1, 15)).map(|line| line + 1) {
            let cell = pattern_of(&universes[i % universes.len()], &[(x, y)].into());
            let start = cell.with_rule(naive.rule()).unwrap();
            let mut tiles = cut(&start, Layout::Staggered);
            for (generations, cells) in [1, 15, 1, 15, 1].into_iter().zip(&spread) {
                assert_eq!(tiles.advance(generations, 1), generations);
                let moved =
                    Cells::from_iter(cells.iter().map(|(east, south)| (x + east, y + south)));
                assert_eq!(cells_of(&tiles.store(&start).unwrap()), moved, "from {x}, {y}");
            }
        }
    }
}

/// Light goes two columns a generation among triangles. The base case stands in for a naive simulator.
#[test]
fn triangles_cross_from_tile_to_tile_and_wake_their_neighbours() {
    let (universes, mut dice) = (universe_for_each_kernel(16 << 20, None), Dice::new(4));
    let lines = [0, 1, 2, 13, 14, 15, 16, 17, 31, 96, 111, 112, 113, 125, 126, 127];
    for (i, x) in lines.into_iter().enumerate().step_by(sized(1, 15)) {
        let cell = Cells::from([(x, lines[dice.below(lines.len())] + 1)]);
        for (rule, cells) in [("B1/SL", cell), ("B4/S456L", dice.cells(6, 90))] {
            let start = pattern_of(&universes[i % universes.len()], &cells);
            let start = start.with_rule(rule.parse().unwrap()).unwrap();
            let (mut tiles, mut base) =
                (cut(&start, Layout::Staggered), cut(&start, Layout::Overlapping));
            for generations in [1, 7, 1, 8, 23, 2, 5] {
                assert_eq!(
                    [tiles.advance(generations, 1), base.advance(generations, 1)],
                    [generations; 2]
                );
                let expected = base.store(&start).unwrap();
                assert!(tiles.store(&start).unwrap().has_same_cells(&expected), "{rule} from {x}");
                assert_eq!(tiles.bounds(), Some(expected.bounds()), "{rule} from {x}");
            }
        }
    }
}

#[test]
fn tiles_of_many_chunks_give_the_same_cells_whoever_takes_them() {
    let soup = Soup { width: 1024, height: 512, density: 0.05, seed: 3 };
    let expected = Naive::life().advance(&cells_of(&soup.generate(&universe()).unwrap()), 35);
    for (threads, can_start) in [(1, true), (2, true), (8, true), (8, false)] {
        let mut universe = universe();
        universe.threads.can_start = can_start;
        let start = soup.generate(&universe).unwrap();
        let mut tiles = cut(&start, Layout::Overlapping);
        assert!(tiles.number() > 4 * CHUNK);
        assert!(
            [16, 3, 16]
                .into_iter()
                .all(|generations| tiles.advance(generations, threads) == generations)
        );
        assert_eq!(cells_of(&tiles.store(&start).unwrap()), expected, "{threads} threads");
    }
}

/// The soup is too large for the naive simulator, so the base case stands in for it.
#[test]
fn staggered_tiles_give_the_same_cells_on_any_threads() {
    let soup = Soup { width: 700, height: sized(500, 60), density: 0.4, seed: 3 };
    for (threads, can_start) in [(2, true), (3, true), (8, true), (8, false)] {
        let mut universe = universe();
        universe.threads.can_start = can_start;
        // With a clock that stands still, threads never seem slower than one.
        universe.script_clock(std::time::Duration::ZERO);
        let start =
            soup.generate(&universe).unwrap().with_rule("B34-a/S23-q4".parse().unwrap()).unwrap();
        let [staggered, overlapping] = [(Layout::Staggered, threads), (Layout::Overlapping, 1)]
            .map(|(layout, threads)| {
                let mut tiles = cut(&start, layout);
                assert!(
                    [3, 200, 128]
                        .into_iter()
                        .all(|generations| tiles.advance(generations, threads) == generations)
                );
                tiles.store(&start).unwrap()
            });
        assert!(
            !staggered.is_blank() && staggered.has_same_cells(&overlapping),
            "{threads} threads"
        );
    }
}

#[test]
fn an_ant_costs_two_cells_and_leaves_its_trail_across_tiles() {
    let (mut black, mut at, mut heading) = (Cells::new(), (0, 0), (0, -1));
    let text = "x = 1, y = 1, rule = Langtons-Ant\nB!";
    let start = read(&universe(), text);
    let mut tiles = cut(&start, Layout::Cells);
    for _ in 0..sized(20, 2) {
        for _ in 0..1000 {
            let turn = if black.insert(at) { 1 } else { -i64::from(black.remove(&at)) };
            heading = (-turn * heading.1, turn * heading.0);
            at = (at.0 + heading.0, at.1 + heading.1);
        }
        assert_eq!((tiles.advance(1000, 1), tiles.activity()), (1000, 2));
        let stored = tiles.store(&start).unwrap();
        // The ant hides the colour of its own cell.
        assert_eq!(board_of(&stored).len(), black.len() + usize::from(!black.contains(&at)));
    }
}

#[test]
fn cells_cross_the_corner_of_four_tiles() {
    let universe = universe();
    for seed in 0..sized(4, 1) * FAMILIES {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        if Layout::of(&family.rule) == Layout::Cells {
            let (board, corner) = (family.board(&mut dice, 3, 6), Point::new(32, -32));
            let [start, end] = [&board, &family.advance(&board, 12)]
                .map(|board| family.pattern(&universe, board).translate(&corner).unwrap());
            let mut tiles = cut(&start, Layout::Cells);
            assert_eq!(tiles.advance(12, 1), 12);
            assert!(tiles.store(&start).unwrap().has_same_cells(&end), "seed {seed}");
        }
    }
}

#[test]
fn tiles_that_run_out_of_room_hand_over_the_right_cells() {
    // Gliders and ants that go four ways, and leave empty tiles or trails.
    let cases = [
        "x = 9, y = 9, rule = B36/S23\n3o3b3o$o7bo$bo5bo4$bo5bo$o7bo$3o3b3o!",
        "x = 400, y = 400, rule = Langtons-Ant\nB398.C399$D398.E!",
    ];
    for text in cases {
        let [forced, hashed] = [Method::Tiles, Method::Hashing].map(|method| {
            let mut universe =
                universe_with(if method == Method::Tiles { 1 << 20 } else { 32 << 20 }, 1);
            universe.method = Some(method);
            let start = read(&universe, text);
            let far = sized(60_000, 60);
            if method == Method::Tiles {
                let mut tiles = cut(&start, Layout::of(start.rule()));
                let done = tiles.advance(far, 1);
                assert!(done < sized(far, u32::MAX) && tiles.advance(16, 1) <= sized(0, 16));
            }
            board_of(&start.advance(far).unwrap())
        });
        assert_eq!(forced, hashed);
    }
}
