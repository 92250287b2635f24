//! Rules with many states, and their files.

use std::fs;

use super::*;
use crate::{
    app::window::preview::Ghost,
    engine::tests::naive_states::{Board, board_of},
};

const RULE: &str =
    "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";

impl User {
    pub(super) fn board(&self) -> Board {
        board_of(&self.get::<Simulation>().board().pattern)
    }

    pub(super) fn rule(&self) -> String {
        self.get::<Simulation>().board().pattern.rule().to_string()
    }
}

#[test]
fn states_are_picked_drawn_copied_turned_previewed_and_undone() {
    let mut user = blank();
    user.request(Request::Edit(Edit::SetRule("WireWorld".parse().unwrap())));
    user.click("3: wire");
    user.drag(&[(0, 0), (3, 0)]);
    user.press("Q Q");
    user.drag(&[(0, 0)]);
    user.press("F3");
    user.drag(&[(2, 0)]);
    user.drag(&[(3, 0)]);
    let drawn = Board::from([((0, 0), 1), ((1, 0), 3), ((2, 0), 3)]);
    assert_eq!(user.board(), drawn);

    user.press("P");
    let Some(Ghost::Later(next)) = user.get::<Preview>().ghost() else { panic!("no ghost") };
    assert_eq!(board_of(next), [((0, 0), 2), ((1, 0), 1), ((2, 0), 3)].into());
    user.press("Ctrl+A Ctrl+X Ctrl+V >");
    user.drag(&[(5, 5)]);
    assert_eq!(user.board(), [((5, 4), 1), ((5, 5), 3), ((5, 6), 3)].into());
    user.press("Ctrl+Z Ctrl+Z");
    assert_eq!(user.board(), drawn);
}

#[test]
fn history_is_switched_on_cleared_and_switched_off() {
    let mut user = User::watching("blinker");
    user.press("Ctrl+H Space");
    assert_eq!((user.rule().as_str(), user.board().len()), ("LifeHistory", 5));
    user.press("Ctrl+Shift+H");
    assert_eq!((user.rule().as_str(), user.board().len()), ("LifeHistory", 3));
    user.press("Space Ctrl+H");
    assert_eq!((user.rule().as_str(), user.board().len()), ("B3/S23", 3));
}

#[test]
fn a_save_that_loses_states_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let [source, flat] = ["a.rle", "a.cells"].map(|name| folder.path().join(name));
    fs::write(&source, "x = 2, y = 1, rule = /2/3\nAB!").unwrap();
    let mut user = User::watching("glider");
    user.drop_file(&source);
    user.press("Ctrl+Shift+S");
    user.name_file("a.cells");
    assert!(user.shows("only two states") && !flat.exists());
    user.click("Save anyway");
    assert_eq!(fs::read_to_string(flat).unwrap(), "!hashlife: rule = /2/3\nOO\n");
}

#[test]
fn a_missing_rule_is_offered_to_be_found_and_a_copy_is_kept() {
    let [home, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (pattern, rule) = (home.path().join("a.rle"), elsewhere.path().join("Mine.rule"));
    fs::write(&pattern, "x = 1, y = 1, rule = Mine\nB!")
        .and_then(|()| fs::write(&rule, RULE))
        .unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drop_file(&pattern);
    assert!(user.shows("there is no Mine.rule in") && user.shows("Find Mine.rule…"));

    user.drop_file(&rule);
    assert_eq!((user.rule().as_str(), user.board().len()), ("Mine", 5));
    assert_eq!(fs::read_to_string(home.path().join("rules/Mine.rule")).unwrap(), RULE);
}

#[test]
fn among_hexagons_a_cell_has_six_neighbours_at_one_distance() {
    let mut user = blank();
    user.request(Request::Edit(Edit::SetRule("B2/S34H".parse().unwrap())));
    let centre = user
        .get::<View>()
        .area_of(&crate::engine::Rect::spanning(Point::default(), Point::default()))
        .center();
    for sixth in 0..6u8 {
        let way = Vec2::from_angle(f32::from(sixth) * std::f32::consts::FRAC_PI_3);
        // Just over the edge of the middle cell, which is 16 pixels across.
        user.drag_through(MouseButton::Left, &[centre + 9.0 * way]);
    }
    assert_eq!(user.cells(), [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].into());
}
