//! The camera.

use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::TouchPhase,
};
use num_bigint::BigUint;

use super::*;

impl User {
    fn wheel(&mut self, position: Vec2, lines: f32) {
        self.point_at(position);
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: lines,
            window: Entity::PLACEHOLDER,
            phase: TouchPhase::Moved,
        });
        self.settle();
    }

    fn sees_everything(&self) -> bool {
        self.get::<View>()
            .visible_cells()
            .encloses(self.get::<Simulation>().board().bounds.as_ref().unwrap())
    }
}

#[test]
fn the_wheel_zooms_about_the_pointer_but_not_over_a_panel() {
    let mut user = User::watching("glider");
    let position = user.position_of(&Point::new(12, -7));
    user.wheel(position, -5.0);
    assert!((user.get::<View>().aim().zoom - 2.0).abs() < 1e-6);
    assert_eq!(user.get::<View>().cell_at(position), Point::new(12, -7));
    user.wheel(position, 1000.0);
    assert_eq!(user.get::<View>().aim().zoom, 6.0);
    user.press("H");
    for covered in [Vec2::new(100.0, 785.0), user.get::<View>().area.center()] {
        user.wheel(covered, -3.0);
        assert_eq!(user.get::<View>().aim().zoom, 6.0);
    }
}

#[test]
fn panning_turns_follow_off_only_while_running() {
    let mut user = User::watching("block");
    let (from, by) = (Vec2::new(700.0, 300.0), Vec2::new(48.0, 32.0));
    let corner = user.position_of(&Point::default());
    user.drag_through(MouseButton::Right, &[from, from + by]);
    user.drag_through(MouseButton::Middle, &[from, from + by]);
    user.press("F5");
    user.drag_through(MouseButton::Left, &[from, from + by]);
    assert_eq!(user.position_of(&Point::default()), corner + 3.0 * by);
    user.press("Left");
    assert!(user.position_of(&Point::default()).x > corner.x + 3.0 * by.x && user.is_following());
    user.press("Enter");
    user.drag_through(MouseButton::Left, &[from, from + by]);
    assert!(!user.is_following() && user.cells().len() == 4);
}

#[test]
fn the_gun_stays_on_screen_for_a_million_generations() {
    let mut user = User::watching("gun");
    let aim = user.get::<View>().aim().clone();
    user.request(Request::SetStep(62_500u32.into()));
    user.run_for(1_000_000);
    assert_eq!((user.generation(), user.get::<View>().aim()), (1_000_000, &aim));
}

#[test]
fn a_spaceship_flies_in_place() {
    let mut user = User::watching("glider");
    user.run_for(8);
    let place = |user: &User| {
        user.position_of(user.get::<Simulation>().board().bounds.as_ref().unwrap().min())
    };
    let before = place(&user);
    user.request(Request::SetStep((1u64 << 57).into()));
    user.run_for(1 << 60);
    assert!(user.sees_everything() && place(&user).distance(before) < 17.0);
}

#[test]
fn a_glider_at_two_to_the_hundred_is_panned_and_edited_as_at_the_origin() {
    let mut user = User::watching("glider");
    user.request(Request::Seek(BigUint::from(1u8) << 102u8));
    assert!(user.sees_everything());
    let corner = Point::new(1u128 << 100, 1u128 << 100);
    let position = user.position_of(&corner);
    user.drag_through(MouseButton::Right, &[position, position + Vec2::X]);
    assert_eq!(user.position_of(&corner), position + Vec2::X);
    user.drag_through(MouseButton::Left, &[position + Vec2::X]);
    assert!(user.get::<Simulation>().board().pattern.is_alive(&corner));
}

#[test]
fn fit_and_zooming_out_to_follow_show_a_pattern_of_any_size() {
    let mut user = User::watching("gun");
    user.click("Controls");
    user.click("Zoom out as it grows");
    user.request(Request::SetStep(1000u32.into()));
    user.run_for(8000);
    assert!(user.sees_everything());
    user.click("Follow");
    user.request(Request::Seek(BigUint::from(1u8) << 1100u32));
    assert!(!user.sees_everything());
    user.press("F");
    assert!(user.sees_everything() && user.get::<View>().aim().zoom > -1091.0);
}

#[test]
fn reset_and_undo_bring_back_the_view_and_clear_gives_one_to_draw_in() {
    let mut user = User::watching("gun");
    let view = |user: &User| user.get::<View>().aim().clone();
    let close = view(&user);
    user.request(Request::Seek(1_000_000u32.into()));
    user.press("F");
    let far = view(&user);
    assert!(far.zoom < -8.0);
    user.press("Ctrl+R");
    assert_eq!(view(&user), close);
    user.press("Ctrl+Z");
    assert_eq!((view(&user), user.generation()), (far, 1_000_000));
    user.press("Ctrl+N");
    user.drag(&[(0, 0), (2, 0)]);
    assert_eq!(user.cells(), [(0, 0), (1, 0), (2, 0)].into());
}

#[test]
fn hovering_names_an_object_only_while_paused_and_close() {
    let mut user = User::watching("gun");
    let name_at = |user: &mut User, x, y| {
        user.point_at(user.position_of(&Point::new(x, y)));
        user.settle();
        user.get::<Hover>().sighting.as_ref().map(|sighting| sighting.name.to_lowercase())
    };
    assert_eq!(name_at(&mut user, 0, 4).as_deref(), Some("block"));
    assert_eq!(name_at(&mut user, 0, 12), None);
    user.press("Enter");
    assert_eq!(name_at(&mut user, 0, 4), None);
    user.press("Enter Ctrl+R");
    user.press("[ [ [ [");
    assert_eq!(name_at(&mut user, 0, 4), None);
}
