//! Free play: the sandbox, aiming, the collection and the gallery of rules.

use super::*;
use crate::workspace::{Mirror, Tool};

#[test]
fn the_sandbox_runs_and_a_stroke_is_sprayed_in_mirrors() {
    let mut user = User::of(app_of(Launch { shows_title: true, ..launch("glider") }, None));
    user.click("Sandbox");
    assert!(user.get::<Simulation>().clock().is_running && user.shows("Drag anywhere to spray"));
    assert_eq!((user.editor().tool, user.editor().brush.mirror), (Tool::Spray, Mirror::Eight));
    user.press("Enter");
    let (before, Point { x, y }) = (user.cells(), user.editor().brush.axis.clone());
    let [x, y] = [x, y].map(|coordinate| i64::try_from(coordinate).unwrap());
    user.drag(&[(x + 50, y + 20)]);
    let cells = user.cells();
    assert!(cells.len() > before.len() && !user.shows("Drag anywhere"));
    assert!(
        cells
            .iter()
            .all(|&(a, b)| cells.contains(&(2 * x - a, b))
                && cells.contains(&(x + b - y, y + a - x)))
    );
}

#[test]
fn a_stamp_in_hand_says_what_it_will_do_until_that_is_turned_off() {
    let mut user = User::watching("block");
    user.press("1");
    user.point_at(user.position_of(&Point::new(-8, -8)));
    user.settle();
    assert!(user.shows("Leaves nothing"));
    user.press("Shift+A");
    assert!(!user.shows("Leaves nothing"));
}

#[test]
fn what_settles_on_the_users_own_board_is_collected_and_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::of(app_with("pulsar", Some(home.path())));
    user.press("Space");
    assert!(user.get::<Settings>().discoveries.is_empty(), "it was only opened");
    user.press("Ctrl+N");
    user.drag(&[(0, 0), (3, 0)]);
    user.run_for(5);
    assert!(user.shows("New in your collection: beehive"));
    drop(user);

    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("Collection");
    assert!(user.shows("1 of 40 found") && user.shows("Beehive") && !user.shows("Blinker"));
}

#[test]
fn a_card_brings_its_rule_with_a_scene_a_pen_and_stamps_and_keeps_unsaved_work() {
    let mut user = blank();
    user.0.set_size([1280.0, 1400.0].into());
    user.settle();
    user.drag(&[(0, 0)]);
    user.click("Rules");
    user.click("WireWorld");
    assert_eq!((user.rule().as_str(), user.editor().brush.state), ("WireWorld", 3));
    assert!(
        user.get::<Simulation>().clock().is_running && user.get::<Simulation>().tabs().len() == 2
    );
    assert!(user.shows("Stamp 3: Diode") && !user.shows("Stamp 1: Glider"));
    user.click("Brian's Brain");
    assert!(user.rule() == "/2/3" && !user.shows("/2/3"));

    user.click("Life");
    for (toggle, rule) in [("Born on 6", "B36/S23"), ("Survives on 2", "B36/S3")] {
        user.click(toggle);
        assert_eq!(user.rule(), rule);
    }
    user.press("!");
    assert!(user.rule() != "B36/S3" && user.shows("Born on 3") && !user.cells().is_empty());
}

#[test]
fn the_library_has_categories_and_thumbnails_that_move_until_the_user_rests() {
    let mut user = User::watching("glider");
    user.search_library("");
    assert!(user.shows("Spaceships, "));
    user.click_control(Role::Button, "Guns");
    assert!(user.shows("Gosper glider gun") && !user.shows("Spaceships, "));
    let activity = |user: &User| *user.get::<Activity>();
    while user.get::<Thumbnails>().is_busy() {
        user.settle();
    }
    assert!(matches!(activity(&user), Activity::DueIn(_)));
    user.0.run_steps(40);
    assert_eq!(activity(&user), Activity::Idle);
}
