//! Ages, trails, themes and exports.

use std::time::Duration;

use super::{
    colour::contrast,
    trails::{Change, Pixel},
    *,
};
use crate::{
    engine::{Control, Pattern, Point, Rect, Viewport, tests::universe},
    format::Document,
};

fn library(name: &str) -> Pattern {
    Document::from_library(&universe(), name).unwrap().pattern
}

/// The glider's first `steps` steps, seen through one viewport.
fn watched(viewport: &Viewport, step: u8, steps: u8) -> (Trails, Pattern) {
    let (mut trails, mut glider) = (Trails::default(), library("glider"));
    trails.observe(&glider, viewport, Change::Redraw);
    for _ in 0..steps {
        glider = glider.advance(step).unwrap();
        trails.observe(&glider, viewport, Change::Step);
    }
    (trails, glider)
}

fn pixel_at(trails: &Trails, viewport: &Viewport, x: i64, y: i64) -> Pixel {
    let place = &Viewport::pixel_of(&Point::new(x, y), viewport.shift) - &viewport.corner;
    trails.pixels()[usize::try_from(place.y * viewport.width + place.x).unwrap()]
}

#[test]
fn cells_are_born_young_and_die_into_a_trail_that_fades() {
    let viewport = Viewport::centred_on(&Point::default(), 0, 64, 64);
    let (trails, _) = watched(&viewport, 1, 1);
    let [died, born, survived] =
        [(1, 0), (0, 1), (2, 2)].map(|(x, y)| pixel_at(&trails, &viewport, x, y));
    assert_eq!((died.shade, died.trail, born.age, survived.age), (0, 255, 0, Pixel::PLAIN_AGE + 1));
    for step in [1, 40] {
        let left_after =
            |steps| pixel_at(&watched(&viewport, step, steps).0, &viewport, 1, 0).trail;
        assert!(left_after(Trails::STEPS) > 0 && left_after(Trails::STEPS + 1) == 0);
    }
}

#[test]
fn a_trail_stays_on_its_cell_through_pans_and_zooms() {
    let (mut trails, glider) = watched(&Viewport::centred_on(&Point::default(), 0, 64, 64), 20, 1);
    for (centre, shift) in [((9, -7), 0), ((-5, 3), 2), ((4, 4), 1), ((0, 0), 0)] {
        let viewport = Viewport::centred_on(&Point::new(centre.0, centre.1), shift, 50, 40);
        trails.observe(&glider, &viewport, Change::Redraw);
        let [left, empty, live] =
            [(1, 0), (-9, 0), (6, 5)].map(|(x, y)| pixel_at(&trails, &viewport, x, y));
        assert_eq!((left.trail, empty.trail, live.age), (255, 0, 0), "shift {shift}");
        let shades = trails.pixels().iter().map(|pixel| pixel.shade);
        assert!(shades.eq(glider.rasterise(&viewport).shades().iter().copied()));
    }
}

#[test]
fn a_lone_glider_far_out_is_nine_pixels_of_full_colour() {
    let viewport = Viewport::centred_on(&Point::default(), 30, 64, 64);
    let glider = library("glider").translate(&Point::new(5, 5)).unwrap();
    let mut trails = Trails::default();
    trails.observe(&glider, &viewport, Change::Redraw);
    let mut colours = vec![[0; 4]; 64 * 64];
    specks::emphasise_specks(&trails, 64, &Palette::new(Look::default()), &mut colours);
    colours.retain(|colour| colour[3] != 0);
    assert_eq!(colours, [[255, 214, 64, 255]; 9]);
}

/// As WCAG 2 defines it.
#[test]
fn text_and_cells_stand_out_in_every_theme() {
    assert_eq!((Theme::default().name.as_str(), Theme::CLASSIC.name.as_str()), ("neon", "classic"));
    for theme in Theme::all() {
        assert!(
            contrast(theme.text, theme.widget) >= 7.0
                && contrast(theme.faint_text, theme.panel) >= 4.5,
            "{theme}"
        );
        for colour in Colour::all() {
            let look = Look { theme, colour, is_plain: false };
            let palette = Palette::new(look);
            assert_eq!(palette.live(Pixel::PLAIN_AGE), look.live());
            for age in 0..=u8::MAX {
                assert!(
                    contrast(palette.live(age), theme.board) >= 3.0,
                    "{theme}, {colour}, age {age}"
                );
                #[cfg(feature = "window")]
                assert!(
                    palette::difference(look.floating(), palette.live(age)) >= 100,
                    "{theme}, {colour}, age {age}"
                );
            }
        }
    }
}

#[test]
fn an_export_has_its_themes_trails_and_a_gif_matches_the_png() {
    let folder = tempfile::tempdir().unwrap();
    let (png_path, gif_path) = (folder.path().join("a.png"), folder.path().join("a.gif"));
    let mut export = Export {
        staging: None,
        pattern: library("glider"),
        lead: 20u8.into(),
        region: Some(Rect::spanning(Point::new(0, 0), Point::new(19, 19))),
        size: Some([80, 80]),
        look: Look::default(),
        animation: None,
    };
    export.save(&png_path, &Control::default()).unwrap();
    export.animation = Some(Animation { frames: 3, step: 1u8.into(), delay: Duration::ZERO });
    export.save(&gif_path, &Control::default()).unwrap();

    let mut png = vec![0; 80 * 80 * 3];
    let file = std::io::Cursor::new(std::fs::read(png_path).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut png).unwrap();
    let pixels = png.as_chunks::<3>().0;
    let [trail, untouched, live] =
        [(3, 3), (19, 0), (7, 7)].map(|(x, y)| pixels[(4 * y + 2) * 80 + 4 * x + 2]);
    let board = export.look.theme.board;
    assert!(untouched == board && trail[2] > board[2] + 40 && live[0] == 255, "{trail:?} {live:?}");

    let mut gif = gif::Decoder::new(std::fs::File::open(gif_path).unwrap()).unwrap();
    let table = gif.global_palette().unwrap().to_vec();
    let first = gif.read_next_frame().unwrap().unwrap();
    let shown = first.buffer.iter().flat_map(|&index| table.as_chunks::<3>().0[usize::from(index)]);
    assert!(shown.zip(&png).all(|(a, &b)| a.abs_diff(b) <= 32));
}

#[test]
fn states_have_their_rules_colours_and_show_on_every_board() {
    for theme in Theme::all() {
        for rule in ["LifeSuper", "LifeInvestigator", "JvN29", "/2/256"] {
            let inks = Look { theme, ..Look::default() }.inks(&rule.parse().unwrap());
            assert_eq!(
                inks.len(),
                usize::from(rule.parse::<crate::rule::Rule>().unwrap().states())
            );
            assert!(
                inks[1..].iter().all(|ink| contrast(ink.rgb, theme.board) > 1.3),
                "{theme}, {rule}"
            );
        }
    }
    let path = tempfile::tempdir().unwrap();
    let export = Export {
        staging: None,
        pattern: library("brain-ship"),
        lead: 0u8.into(),
        region: Some(Rect::spanning(Point::new(0, 0), Point::new(1, 0))),
        size: Some([2, 1]),
        look: Look { theme: Theme::CLASSIC, ..Look::default() },
        animation: None,
    };
    export.save(&path.path().join("a.png"), &Control::default()).unwrap();
    let (file, mut pixels) = (std::fs::read(path.path().join("a.png")).unwrap(), [0; 6]);
    png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(pixels, [255, 0, 0, 255, 255, 0]);
}
