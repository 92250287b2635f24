//! Touch, a narrow screen and links.

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

use super::*;
use crate::app::window::links::{self, PageAddress};

impl User {
    fn touch(&mut self, steps: &[(u64, TouchPhase, Vec2)]) {
        for &(id, phase, position) in steps {
            self.send(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id });
        }
        self.settle();
    }

    fn follow_link(&mut self, fragment: &str) {
        links::follow(self.0.state_mut().world_mut(), fragment);
        self.settle();
    }
}

#[test]
fn one_finger_draws_and_two_pan_and_pinch_without_drawing() {
    let mut user = blank();
    let [a, b, c] = [(0, 0), (3, 0), (0, 5)].map(|(x, y)| user.position_of(&Point::new(x, y)));
    user.touch(&[(1, Started, a), (1, Moved, b), (1, Ended, b), (2, Started, c), (2, Ended, c)]);
    let drawn = Cells::from_iter([(0, 0), (1, 0), (2, 0), (3, 0), (0, 5)]);
    assert_eq!(user.cells(), drawn);

    let (zoom, far) = (user.get::<View>().aim().zoom, a + 2.0 * (b - a));
    user.touch(&[(3, Started, a), (3, Moved, a + 1.0), (4, Started, b), (4, Moved, far)]);
    assert!((user.get::<View>().aim().zoom - zoom - 1.0).abs() < 1e-3);
    // The cells stay under the fingers that hold them.
    assert!(user.position_of(&Point::new(3, 0)).distance(far) < 4.0);
    user.touch(&[(4, Ended, far), (3, Moved, a + 50.0), (3, Ended, a + 50.0)]);
    assert!(user.position_of(&Point::new(3, 0)).distance(far + 50.0) < 4.0);
    assert_eq!(user.cells(), drawn);

    let on_top_bar = Vec2::new(400.0, 5.0);
    user.touch(&[(5, Started, on_top_bar), (5, Moved, c), (5, Ended, c)]);
    assert_eq!(user.cells(), drawn);
}

#[test]
fn a_second_finger_cancels_a_stroke_and_a_long_press_only_names() {
    let mut user = User::watching("block");
    let [a, b, c] = [(5, 0), (9, 0), (0, 0)].map(|(x, y)| user.position_of(&Point::new(x, y)));
    let block = user.cells();
    user.touch(&[(1, Started, a), (1, Moved, b)]);
    assert_eq!(user.cells().len(), 9);
    user.touch(&[(2, Started, c), (1, Ended, b), (2, Ended, c)]);
    assert!(user.cells() == block && !user.get::<Simulation>().board().is_unsaved());

    user.touch(&[(3, Started, c)]);
    user.0.run_steps(30);
    user.touch(&[(3, Ended, c)]);
    assert!(user.cells() == block && user.shows("still life"));
}

#[test]
fn a_piece_is_dragged_and_drops_where_the_finger_lifts() {
    let mut user = blank();
    user.press("1");
    let [a, b] = [(0, 0), (10, 5)].map(|(x, y)| user.position_of(&Point::new(x, y)));
    user.touch(&[(1, Started, a), (1, Moved, a.midpoint(b))]);
    assert!(user.cells().is_empty());
    user.touch(&[(1, Moved, b), (1, Ended, b)]);
    assert!(
        user.cells().len() == 5
            && user.cells().iter().all(|&(x, y)| (x - 10).abs().max((y - 5).abs()) <= 1)
    );

    user.enter_level("demolition");
    let [a, b, c] = [(-9, -9), (0, 0), (-5, 2)].map(|(x, y)| user.position_of(&Point::new(x, y)));
    user.touch(&[(2, Started, a), (2, Moved, b), (2, Ended, b)]);
    user.touch(&[(3, Started, b), (3, Moved, c), (4, Started, a), (3, Ended, c), (4, Ended, a)]);
    assert_eq!(user.assembly().pieces[0].pose.at, (0, 0), "the second drag was cancelled");
}

#[test]
fn lessons_and_levels_fit_a_phone_held_either_way_and_name_its_controls() {
    for size in [[360.0, 640.0], [800.0, 293.0]] {
        let mut user = User::watching("glider");
        user.0.set_size(size.into());
        user.touch(&[(1, Started, Vec2::ONE), (1, Ended, Vec2::ONE)]);
        let is_on_screen = |user: &User, label: &str| {
            let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size.into());
            user.0.get_all_by_label(label).all(|node| screen.contains_rect(node.rect()))
        };
        assert!(is_on_screen(&user, "Simulate") && is_on_screen(&user, "Library"));
        user.press("Home");
        assert!(
            ["Campaign", "Sandbox", "Learn", "Open"].iter().all(|label| is_on_screen(&user, label))
        );
        user.click("Learn");
        user.click("The rule");
        assert!(
            user.shows("Tap the ringed button")
                && !user.shows("Space")
                && is_on_screen(&user, "Next")
        );
        for key in ["and", "adder", "echo"] {
            user.enter_level(key);
            let labels = ["Run", "Next", "Rotate Right", "Nudge left", "Delete Inside", "Close"];
            assert!(labels.iter().all(|label| is_on_screen(&user, label)), "{key} at {size:?}");
            assert!(user.get::<View>().area.size().min_element() > 220.0, "{key} at {size:?}");
        }
    }
}

#[test]
fn every_control_lies_within_a_phones_screen() {
    let mut user = User::watching("glider");
    user.0.set_size([360.0, 640.0].into());
    for keys in [
        "Esc",
        "L",
        "Ctrl+,",
        "Esc Ctrl+E",
        "Esc Ctrl+T",
        "I",
        "Esc Ctrl+T Shift+O",
        "Shift+K",
        "Shift+Q",
        "Esc",
    ] {
        user.press(keys);
        user.0.run_steps(4);
        assert!(user.get::<View>().area.height() > 150.0, "{keys}");
        for role in [Role::Button, Role::Slider, Role::TextInput] {
            for node in user.0.query_all_by_role(role) {
                assert!(
                    node.rect().left() >= 0.0 && node.rect().right() <= 360.0,
                    "{keys}: {node:?}"
                );
            }
        }
    }
    for label in ["Menu", "Run", " One Generation Space"] {
        user.click(label);
    }
    assert_eq!(user.generation(), 1);
}

#[test]
fn a_link_opens_at_its_view_and_a_bad_one_changes_nothing() {
    let mut user = User::watching("acorn");
    user.follow_link("rle=3o!&pos=100,-50&gen=7&view=90,-40,2");
    let opened = Cells::from_iter([(100, -50), (101, -50), (102, -50)]);
    assert_eq!((user.cells(), user.generation()), (opened.clone(), 7));
    let aim = user.get::<View>().aim();
    assert_eq!((aim.nearest_corner(), aim.zoom), (Point::new(90, -40), 2.0));

    user.follow_link("rle=3o!&rule=<b>");
    assert!(user.shows("the link") && user.shows("<b>"));
    assert_eq!(user.cells(), opened);
}

#[test]
fn a_copied_link_is_the_pages_address_with_the_board() {
    let mut user = User::watching("glider");
    let world = user.0.state_mut().world_mut();
    world.insert_resource(PageAddress("http://localhost/life/".into()));
    links::COPY_LINK.perform(world);
    user.settle();
    let (link, cells) = (user.get::<Simulation>().copied_text().to_owned(), user.cells());
    user.press("Ctrl+N");
    user.follow_link(link.strip_prefix("http://localhost/life/#").unwrap());
    assert_eq!(user.cells(), cells);
}
