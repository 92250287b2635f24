//! Drawing, selecting, pasting and previewing.

use super::*;
use crate::app::window::preview::Ghost;

#[test]
fn a_click_toggles_and_a_fast_stroke_leaves_no_gaps() {
    let mut user = blank();
    user.drag(&[(-10, 0), (10, 5)]);
    assert!((-10..=10).all(|x| user.cells().iter().filter(|cell| cell.0 == x).count() == 1));
    user.drag(&[(10, 5)]);
    assert_eq!(user.cells().len(), 20);
    user.press("Ctrl+Z Ctrl+Z");
    assert!(user.cells().is_empty());
    user.press("Ctrl+Shift+Z");
    assert_eq!(user.cells().len(), 21);
}

#[test]
fn a_selection_is_flipped_turned_moved_and_deleted() {
    let mut user = blank();
    user.drag(&[(0, 0), (0, 2), (1, 2)]);
    user.drag(&[(-9, -9)]);
    user.press("F4");
    user.drag(&[(0, 0), (2, 2)]);
    for (key, expected) in [
        ("X", [(2, 0), (2, 1), (2, 2), (1, 2)]),
        ("Y", [(2, 0), (2, 1), (2, 2), (1, 0)]),
        (">", [(0, 2), (1, 2), (2, 2), (2, 1)]),
        ("<", [(2, 0), (2, 1), (2, 2), (1, 0)]),
    ] {
        user.press(key);
        assert_eq!(user.cells(), expected.into_iter().chain([(-9, -9)]).collect(), "{key}");
    }
    user.drag(&[(1, 1), (6, 2)]);
    user.press("Shift+Delete");
    assert_eq!(user.cells(), [(7, 1), (7, 2), (7, 3), (6, 1)].into());
    user.press("Ctrl+Z Delete");
    assert_eq!(user.cells(), [(-9, -9)].into());
}

#[test]
fn a_random_fill_stays_inside_the_selection() {
    let mut user = blank();
    user.click("Select");
    user.drag(&[(-9, -9), (10, 10)]);
    user.click("Random Fill");
    assert!((120..280).contains(&user.cells().len()));
    assert!(user.cells().iter().all(|(x, y)| (-9..=10).contains(x) && (-9..=10).contains(y)));
}

#[test]
fn a_cut_floats_turns_and_drops_and_esc_lets_go() {
    let mut user = User::watching("blinker");
    user.press("Ctrl+A Ctrl+X Ctrl+V >");
    assert!(user.cells().is_empty() && user.editor().is_floating());
    user.drag(&[(5, 5)]);
    assert_eq!(user.cells(), [(5, 4), (5, 5), (5, 6)].into());
    user.press("Ctrl+V");
    user.press("Esc");
    assert!(!user.editor().is_floating() && user.cells().len() == 3);
    user.press("Ctrl+Shift+O");
    assert_eq!(user.cells(), [(0, 0), (1, 0), (2, 0)].into());
}

#[test]
fn all_of_a_giant_is_selected_turned_and_copied() {
    let mut user = User::watching("gun");
    user.request(Request::Seek((1u128 << 80).into()));
    let before = user.get::<Simulation>().board().clone();
    user.press("Ctrl+A > Ctrl+C Ctrl+Shift+O");
    user.settle();
    let after = user.get::<Simulation>().board();
    assert_eq!((&after.population, after.generation().bits()), (&before.population, 0));
    assert_eq!(after.bounds.as_ref().unwrap().width(), before.bounds.unwrap().height());
}

#[test]
fn the_preview_marks_births_and_deaths_or_shows_a_later_ghost() {
    let mut user = User::watching("blinker");
    user.press("P Ctrl+,");
    let Some(Ghost::Changes { births, deaths }) = user.get::<Preview>().ghost() else {
        panic!("no changes")
    };
    assert_eq!(
        (cells_of(births), cells_of(deaths)),
        ([(1, -1), (1, 1)].into(), [(0, 0), (2, 0)].into())
    );
    user.click_control(Role::TextInput, "generations on");
    user.enter("101");
    user.point_at(user.position_of(&Point::new(9, 9)));
    user.press("Ctrl+A Ctrl+C Ctrl+V");
    let Some(Ghost::Later(later)) = user.get::<Preview>().ghost() else { panic!("no ghost") };
    assert_eq!(cells_of(later), [(1, -1), (1, 0), (1, 1), (9, 8), (9, 9), (9, 10)].into());
}

#[test]
fn modifiers_follow_the_layout() {
    let mut user = User::watching("glider");
    user.press("Ctrl+A Alt+X Alt+Tab");
    assert_eq!(user.cells(), User::watching("glider").cells());
    user.press("CapsAsCtrl+X");
    assert!(user.cells().is_empty());
    for (chord, zoom) in [("Alt+[", 3.0), ("Ctrl+Alt+]", 4.0)] {
        user.press(chord);
        assert_eq!(user.get::<View>().aim().zoom, zoom);
    }
}
