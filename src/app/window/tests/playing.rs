//! Brushes, stamps, and editing while the board runs.

use super::*;
use crate::engine::tests::naive::Naive;

fn block_at(x: i64, y: i64) -> Cells {
    [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].into()
}

fn running(name: &str) -> User {
    let mut user = User::watching(name);
    user.request(Request::SetInterval(Duration::ZERO));
    user.press("Enter");
    user
}

impl User {
    fn is_running(&self) -> bool {
        self.get::<Simulation>().clock().is_running
    }

    fn pass(&mut self, generations: u64) {
        let goal = self.get::<Simulation>().board().generation() + generations;
        self.wait_for(|world| *world.resource::<Simulation>().board().generation() >= goal);
    }

    fn button(&mut self, state: ButtonState) {
        let (button, window) = (MouseButton::Left, Entity::PLACEHOLDER);
        self.send(MouseButtonInput { button, state, window });
    }
}

#[test]
fn a_slow_stroke_on_a_running_board_arrives_whole() {
    let mut user = running("block");
    for (i, (x, y)) in [(8, 8), (9, 8), (9, 9), (8, 9)].into_iter().enumerate() {
        user.point_at(user.position_of(&Point::new(x, y)));
        if i == 0 {
            user.button(ButtonState::Pressed);
        }
        user.pass(3);
    }
    user.button(ButtonState::Released);
    user.pass(5);
    assert_eq!(user.cells(), &block_at(0, 0) | &block_at(8, 8));

    user.press("E .");
    user.drag(&[(0, 0), (1, 1)]);
    user.pass(5);
    assert!(user.cells() == block_at(8, 8) && user.is_running());
}

#[test]
fn no_stroke_is_lost_while_steps_are_under_way() {
    let mut user = running("block");
    user.request(Request::SetStep(1_000_000u32.into()));
    let mut expected = block_at(0, 0);
    for x in (-20..20).step_by(4) {
        user.drag(&[(x, 8), (x + 1, 8), (x, 9)]);
        expected.extend(block_at(x, 8));
    }
    user.pass(3_000_000);
    assert_eq!(user.cells(), expected);
}

#[test]
fn a_stamp_on_a_running_board_goes_on_as_a_naive_simulator_says() {
    let mut user = running("block");
    user.press("1");
    user.press("X");
    user.drag(&[(-10, 5)]);
    user.pass(9);
    assert!(user.is_running() && user.editor().is_floating());
    user.press("Enter");
    let start = &user.get::<Simulation>().board().origin;
    let flipped = [(-10, 4), (-11, 5), (-11, 6), (-10, 6), (-9, 6)].into();
    assert_eq!(cells_of(start), &block_at(0, 0) | &flipped);
    let elapsed = user.generation() - u128::try_from(start.generation()).unwrap();
    assert_eq!(user.cells(), Naive::life().advance(&cells_of(start), elapsed as _));
}

#[test]
fn brushes_draw_lines_rectangles_spray_and_mirror_images() {
    let mut user = blank();
    user.press("J");
    user.drag(&[(0, 0), (9, -7), (3, 3)]);
    assert_eq!(user.cells(), (0..=3).map(|i| (i, i)).collect());
    user.press("Ctrl+Z O");
    user.drag(&[(2, 2), (0, 0)]);
    assert!(user.cells().len() == 8 && !user.cells().contains(&(1, 1)));
    user.press("Ctrl+Z D . .");
    user.drag(&[(0, 0)]);
    assert!(user.cells().contains(&(2, 0)) && !user.cells().contains(&(2, 2)));
    user.press("Ctrl+Z , , S");
    user.drag(&[(-15, 0), (15, 0)]);
    assert!((60..200).contains(&user.cells().len()) && user.cells().iter().all(|c| c.1.abs() <= 4));

    user.press("Ctrl+Z D K K K K");
    let axis = user.editor().brush.axis.clone();
    let [x, y] = [axis.x, axis.y].map(|place| i64::try_from(place).unwrap());
    user.drag(&[(x + 5, y + 2)]);
    let images =
        [(5, 2), (5, -2), (2, 5), (2, -5)].into_iter().flat_map(|(a, b)| [(a, b), (-a, -b)]);
    assert_eq!(user.cells(), images.map(|(a, b)| (x + a, y + b)).collect());
}

#[test]
fn a_selection_and_a_library_pattern_stay_in_the_hotbar() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::of(app_with("beehive", Some(home.path())));
    user.press("Ctrl+A");
    user.click("Keep as a stamp");
    user.click("2");
    user.search_library("weekender");
    user.click("Put in the hotbar");
    user.click("3");
    drop(user);

    let mut user = User::of(app_with("block", Some(home.path())));
    for (key, population) in [("2", 6), ("3", 36), ("1", 5)] {
        user.press("Ctrl+N");
        user.press(key);
        user.drag(&[(0, 0)]);
        assert_eq!(user.cells().len(), population, "{key}");
    }
}

#[test]
fn a_library_pattern_joins_the_board_by_a_click_or_a_drag() {
    let mut user = User::watching("block");
    user.search_library("weekender");
    user.click("Place");
    user.drag(&[(0, 12)]);
    assert!(user.cells().len() == 40 && user.cells().is_superset(&block_at(0, 0)));

    let from = user.0.get_all_by_label("Weekender").next().unwrap().rect().center();
    let to = user.position_of(&Point::new(0, -12));
    user.0.hover_at(from);
    user.0.drag_at(from);
    user.settle();
    user.0.hover_at(to.to_array().into());
    user.point_at(to);
    user.settle();
    user.0.drop_at(to.to_array().into());
    user.settle();
    assert!(user.cells().len() == 76 && user.cells().iter().any(|cell| cell.1 < -12));
}

#[test]
fn esc_lets_go_of_one_thing_at_a_time() {
    let mut user = running("block");
    user.press("Ctrl+A H");
    user.press("1");
    let held = |user: &User| {
        let editor = user.editor();
        let is_open = user.shows("Keyboard and mouse");
        [
            editor.is_floating(),
            is_open,
            user.is_running(),
            user.get::<Simulation>().selection().is_some(),
        ]
    };
    for released in 0..=4 {
        assert_eq!(held(&user), std::array::from_fn(|i| i >= released));
        user.press("Esc");
    }
    assert_eq!((user.screen(), user.cells().len()), (Screen::Board, 4));
}

#[test]
fn max_speed_gives_the_users_step_back() {
    let mut user = running("glider");
    user.press("+ M");
    user.wait_for(|world| world.resource::<Simulation>().clock().current_step() > 8u8.into());
    user.press("M");
    assert_eq!(user.get::<Simulation>().clock().current_step(), 2u8.into());
}
