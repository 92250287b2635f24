//! Edits and measures, against the same done to a set of cells.

use num_bigint::{BigInt, BigUint};

use super::{Dice, cells_of, naive::Cells, pattern_of, sized, universe};
use crate::{
    engine::{Error, Pattern, Point, Raster, Rect, Soup, Viewport},
    rule::Symmetry,
};

fn square(side: impl Into<BigInt>) -> Rect {
    let last: BigInt = side.into() - 1;
    Rect::spanning(Point::default(), Point::new(last.clone(), last))
}

#[test]
fn edits_match_set_operations() {
    let universe = universe();
    for seed in 0..sized(60, 2) {
        let mut dice = Dice::new(seed);
        let reach = [20, 70, 3000][seed as usize % 3];
        let (a, b) = (dice.cells(8, reach), dice.cells(8, 70));
        let (first, second) = (pattern_of(&universe, &a), pattern_of(&universe, &b));
        let check = |edited: Result<Pattern, Error>, expected: Cells| {
            assert!(
                edited.unwrap().has_same_cells(&pattern_of(&universe, &expected)),
                "seed {seed}"
            );
        };
        assert_eq!(cells_of(&first), a);
        check(first.union(&second), &a | &b);
        check(first.difference(&second), &a - &b);

        let rect = Rect::spanning(
            Point::new(dice.within(reach), dice.within(reach)),
            Point::new(dice.within(70), dice.within(70)),
        );
        let (inside, outside) = a.iter().partition(|&&(x, y)| rect.contains(&Point::new(x, y)));
        check(first.crop(&rect), inside);
        check(first.clear(&rect), outside);
        let filled = Pattern::empty(&universe).fill(&rect).unwrap();
        assert_eq!(
            (filled.population(), filled.bounds()),
            (rect.width() * rect.height(), Some(rect))
        );

        let (dx, dy) = (dice.within(200) << (seed % 7), dice.within(200) << (seed % 8));
        check(
            first.translate(&Point::new(dx, dy)),
            a.iter().map(|(x, y)| (x + dx, y + dy)).collect(),
        );
        check(first.transform(Symmetry::CLOCKWISE), a.iter().map(|&(x, y)| (-y, x)).collect());
        for symmetry in Symmetry::ALL {
            check(first.transform(symmetry), a.iter().map(|&cell| symmetry.apply(cell)).collect());
        }
        let (x, y) = (dice.within(20), dice.within(20));
        assert_eq!(first.is_alive(&Point::new(x, y)), a.contains(&(x, y)));
    }
}

#[test]
fn a_pixel_is_lit_exactly_when_it_holds_a_live_cell() {
    let universe = universe();
    let far = Point::new(BigInt::from(1) << 100, -(BigInt::from(3) << 90u32));
    for seed in 0..48 {
        let mut dice = Dice::new(seed);
        let (shift, offset) =
            (seed as u32 % 12, if seed < 24 { Point::default() } else { far.clone() });
        let cells = dice.cells(9, 20 << shift.min(7));
        let pattern = pattern_of(&universe, &cells).translate(&offset).unwrap();
        let viewport = Viewport::centred_on(
            &(&offset + &Point::new(dice.within(9), dice.within(9))),
            shift,
            37,
            23,
        );
        let pixel = |&(x, y): &(i64, i64)| {
            let Point { x, y } =
                &Viewport::pixel_of(&(&offset + &Point::new(x, y)), shift) - &viewport.corner;
            (i64::try_from(x).unwrap(), i64::try_from(y).unwrap())
        };
        let expected: Cells = cells
            .iter()
            .map(pixel)
            .filter(|(x, y)| (0..37).contains(x) && (0..23).contains(y))
            .collect();
        let raster = pattern.rasterise(&viewport);
        let lit = (0..)
            .zip(raster.shades())
            .filter(|(_, shade)| **shade != 0)
            .map(|(i, _)| (i % 37, i / 37));
        assert_eq!(lit.collect::<Cells>(), expected, "seed {seed}");
    }
}

#[test]
fn denser_soups_are_brighter_and_a_lone_cell_never_vanishes() {
    let universe = universe();
    for shift in [3, 5, 7] {
        let [sparse, medium, dense] = [0.1, 0.3, 0.5].map(|density| {
            let soup =
                Soup { width: 1024, height: 1024, density, seed: 1 }.generate(&universe).unwrap();
            let raster = soup.rasterise(&Viewport::centred_on(&Point::new(512, 512), shift, 4, 4));
            raster.shades().iter().map(|&shade| u32::from(shade)).sum::<u32>() / 16
        });
        assert!(sparse + 15 < medium && medium + 15 < dense, "{sparse} {medium} {dense}");
    }
    let cell = Pattern::from_cells(&universe, [(5, 5)]).unwrap();
    for shift in [20, 1000, 1280, u32::MAX] {
        let raster = cell.rasterise(&Viewport::centred_on(&Point::new(5, 5), shift, 3, 3));
        assert_eq!(raster.shades(), [0, 0, 0, 0, Raster::FAINTEST, 0, 0, 0, 0]);
    }
}

#[test]
fn vast_areas_are_counted_and_edited_exactly() {
    let side = (BigUint::from(1u8) << sized(1000u32, 12)) + 77u8;
    let solid = Pattern::empty(&universe()).fill(&square(side.clone())).unwrap();
    let holed =
        solid.set_cell(&Point::new(3, 4), false).unwrap().transform(Symmetry::CLOCKWISE).unwrap();
    assert_eq!(holed.population(), &side * &side - 1u8);
    assert!(!holed.is_alive(&Point::new(-4, 3)));
    assert_eq!(
        solid.translate(&Point::new(BigInt::from(1) << 1280, 0)).unwrap_err(),
        Error::TooWide
    );
}

#[test]
fn patterns_of_different_universes_do_not_mix() {
    let [a, b] = [(); 2].map(|()| Pattern::from_cells(&universe(), [(0, 0)]).unwrap());
    assert_eq!(a.union(&b).unwrap_err(), Error::ForeignPattern);
}

#[test]
fn a_soup_fills_its_rectangle_at_its_density() {
    let universe = universe();
    let soup =
        |density| Soup { width: 301, height: 197, density, seed: 5 }.generate(&universe).unwrap();
    let whole = Rect::spanning(Point::default(), Point::new(300, 196));
    assert!(soup(1.0).has_same_cells(&Pattern::empty(&universe).fill(&whole).unwrap()));
    assert!(soup(0.0).is_empty());
    let share = cells_of(&soup(0.3)).len() as f64 / (301.0 * 197.0);
    assert!((share - 0.3).abs() < 0.01, "{share}");
}
