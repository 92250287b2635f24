//! A field against the naive simulator, and soups against their symmetries.

use super::{
    Dice,
    naive_states::{Board, FAMILIES, Family},
    sized, universe,
};
use crate::{
    engine::{
        Area, Clusters, Control, Field, Kernel, Options, Pattern, Point, Soup, SoupSymmetry, Spot,
        Track, Universe,
    },
    rule::Symmetry,
};

fn spots_of(board: &Board) -> impl Iterator<Item = Spot> {
    board.iter().map(|(&(x, y), &state)| Spot { x, y, state })
}

#[test]
fn every_kernel_agrees_with_the_naive_simulator_and_clusters_evolve_alone() {
    let universes = Kernel::REAL
        .map(|kernel| Universe::with_options(&Options { kernel, ..Options::default() }));
    let mut tried = 0;
    for seed in 0..sized(5 * FAMILIES, FAMILIES) {
        let mut dice = Dice::new(seed);
        let family = Family::of_kind(seed, &mut dice);
        if !family.rule.has_objects() {
            continue;
        }
        let (start, more) = (family.board(&mut dice, 3, 30), family.board(&mut dice, 1, 30));
        let generations = 4 * dice.below(6);
        let mut edited = family.advance(&start, generations);
        let added =
            Board::from_iter(more.into_iter().filter(|(cell, _)| !edited.contains_key(cell)));
        let erased = Board::from_iter(edited.clone().into_iter().filter(|((x, _), _)| x % 7 == 0));
        edited.retain(|cell, _| !erased.contains_key(cell));
        edited.extend(added.clone());
        let traced = family.advance(&edited, 8);
        for universe in universes.iter().flatten() {
            let (mut field, mut clusters) =
                (Field::new(universe, &family.rule), Clusters::default());
            field.draw(spots_of(&start));
            field.advance_to(generations as u64);
            field.population();
            field.erase(spots_of(&erased));
            field.draw(spots_of(&added));
            assert_eq!(field.population(), edited.len() as u64, "seed {seed}");
            field.advance_to(generations as u64 + 8);
            field.trace(8, &mut clusters, &Control::default()).unwrap();
            let (mut all, mut later) = (Board::new(), Board::new());
            for cluster in &clusters.list {
                let own = Board::from_iter(
                    clusters.spots(cluster).iter().map(|spot| (spot.cell(), spot.state)),
                );
                let alone = family.advance(&own, 8);
                assert_eq!(cluster.keeps_population, alone.len() == own.len(), "seed {seed}");
                later.extend(alone);
                all.extend(own);
            }
            assert!(
                all == traced && later == family.advance(&traced, 8),
                "seed {seed}, {}",
                family.rule
            );
            assert_eq!(field.population(), later.len() as u64, "seed {seed}");
            tried += 1;
        }
    }
    assert!(tried >= 2);
}

#[test]
fn the_time_to_reach_a_ship_is_that_of_light_which_chases_it_or_meets_it() {
    let mut field = Field::new(&universe(), &Default::default());
    field.draw([(0, 0), (1, 0), (0, 3), (1, 3)].map(Spot::live));
    let time = |left, shift| {
        field.time_to_reach(&Track::new(Area::square([0, 0], 3).moved([left, 0]), 0, [shift, 0], 2))
    };
    // Twelve cells lie between them, of which two must stay.
    assert_eq!(
        [time(14, 1), time(14, 0), time(14, -1), time(-15, 1), time(4, 1)],
        [20, 10, 6, 6, 0]
    );
}

#[test]
fn a_soup_and_a_fill_have_as_many_symmetries_as_their_name_says() {
    let universe = universe();
    let symmetries = |soup: &Pattern| {
        let at_origin = |cells: &Pattern| cells.placed_at(&Point::default()).unwrap();
        Symmetry::ALL
            .into_iter()
            .filter(|&turn| at_origin(&soup.transform(turn).unwrap()) == at_origin(soup))
            .count() as u64
    };
    for symmetry in SoupSymmetry::ALL {
        let fill = symmetry
            .fill(&universe, Soup { width: 41, height: 40, density: 0.3, seed: 1 })
            .unwrap();
        for soup in [
            &symmetry.soup(&universe, "k_test5").unwrap(),
            &symmetry.soup(&universe, "l_test5").unwrap(),
            &fill,
        ] {
            let is_one_row = soup.bounds().unwrap().height() == 1u8.into();
            assert_eq!(symmetries(soup), symmetry.order() + u64::from(is_one_row), "{symmetry}");
        }
        let [width, height] = fill.bounds().unwrap().flat_size().unwrap();
        assert!((39..=41).contains(&width) && (39..=40).contains(&height), "{symmetry}");
        assert!((380u32.into()..600u32.into()).contains(&fill.population()), "{symmetry}");
        assert_eq!(*fill.bounds().unwrap().min(), Point::default(), "{symmetry}");
        assert!(
            symmetry.fill(&universe, Soup { width: 1, height: 1, density: 1.0, seed: 1 }).is_ok()
        );
    }
}
