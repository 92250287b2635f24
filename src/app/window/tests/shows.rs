//! LifeViewer's scripts and rules in the window.

use super::*;
use crate::{
    app::window::embed::Sighting,
    format::{LoadOptions, viewer::Figure},
    picture::Theme,
    source::Source,
    workspace::Board,
};

impl User {
    /// Opens a blinker, whose view counts from (1, 0).
    fn open_with(&mut self, script: &str) {
        self.request(Request::Load(text(&format!("#C [[ {script} ]]\nx = 3, y = 1\n3o!"))));
    }

    fn shown(&self) -> &Board {
        self.get::<Simulation>().board()
    }

    fn shot(&self) -> ([f64; 2], f64) {
        let shot = self.get::<View>().destination().shot(&Point::default());
        (shot.centre.map(|line| (line * 100.0).round() / 100.0), shot.zoom.round())
    }

    fn wait_until_stopped(&mut self) {
        self.wait_for(|world| !world.resource::<Simulation>().clock().is_running);
    }
}

fn text(text: &str) -> Source {
    Source::Text { origin: "a post".into(), text: text.into() }
}

#[test]
fn a_script_sets_the_view_speed_and_theme_and_the_next_pattern_has_the_users_back() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.open_with(r#"X 4 Y 2 ZOOM 8 THEME Fire STEP 7 AUTOSTART STARS T 30 X 14 ZOOM 2 "Arrived at #G" STOP 30"#);
    assert!(user.shows("Not followed in its script: STARS"));
    user.wait_until_stopped();
    assert_eq!((user.generation(), user.shot()), (30, ([15.0, 2.0], 2.0)));
    assert!(user.shows("Arrived at 30"));
    assert_eq!(user.get::<Settings>().theme.name, "ember");
    user.press("#");
    assert!(
        std::fs::read_to_string(home.path().join("settings.toml"))
            .unwrap()
            .contains(r#"theme = "neon""#)
    );

    user.press("Ctrl+R");
    assert_eq!(user.shot(), ([5.0, 2.0], 8.0));
    user.request(Request::Load(Source::Library("acorn".into())));
    let clock = user.get::<Simulation>().clock();
    assert_eq!((clock.step.clone(), clock.interval), (1u8.into(), Duration::from_millis(80)));
    assert_eq!(user.get::<Settings>().theme, Theme::default());
}

#[test]
fn touching_the_view_takes_it_over_until_it_is_given_back() {
    let mut user = blank();
    user.open_with("X 0 Y 0 ZOOM 10 TRACK 1 0");
    user.run_for(4);
    assert_eq!(user.shot(), ([5.0, 0.0], 10.0));
    let middle = user.get::<View>().area.center();
    user.drag_through(MouseButton::Right, &[middle, middle + Vec2::new(0.0, 30.0)]);
    user.run_for(4);
    assert_eq!(user.shot(), ([5.0, -3.0], 10.0));
    user.click("Follow Script");
    assert_eq!(user.shot(), ([9.0, 0.0], 10.0));
}

#[test]
fn a_loop_starts_again_and_is_one_thing_to_undo() {
    let mut user = blank();
    user.open_with("STEP 4 LOOP 10");
    user.send_keys("Enter");
    let mut seen = vec![0];
    while seen.len() < 8 {
        let last = seen[seen.len() - 1];
        update_until(user.0.state_mut(), |world| {
            *world.resource::<Simulation>().board().generation() != (last as u64).into()
        });
        seen.push(user.generation());
    }
    assert_eq!(seen, [0, 4, 8, 10, 0, 4, 8, 10]);
    user.press("Esc");
    user.press("Ctrl+Z");
    user.press("Ctrl+Z");
    assert!(user.cells().is_empty());
}

#[test]
fn pastes_are_exact_on_the_timeline_and_stay_through_an_edit() {
    let mut user = blank();
    user.open_with("PASTET 10 20 PASTEMODE XOR PASTE 2o$2o! 9 0");
    for (generation, cells) in [(1_000_000u32, 3), (29, 7), (9, 3), (10, 7)] {
        user.request(Request::Seek(generation.into()));
        assert_eq!(user.cells().len(), cells, "{generation}");
    }
    user.click_cells(&[(-9, 0)]);
    user.run_for(20);
    assert_eq!(user.cells().len(), 3);
}

#[test]
fn a_label_and_a_bookmark_are_added_moved_and_copied_for_a_forum() {
    let mut user = User::watching("glider");
    let middle_of = |user: &User, x: i64, y: i64| {
        let corner = |along| user.get::<View>().position_of(&Point::new(x + along, y + along));
        corner(0).midpoint(corner(1))
    };
    user.point_at(middle_of(&user, 5, -4));
    user.press(";");
    user.enter(r#"my "ship" ]]"#);
    let label = |user: &User| user.shown().show.as_ref().unwrap().annotations[0].clone();
    assert_eq!(
        (label(&user).figure, label(&user).points),
        (Figure::Label(r#"my "ship" ]]"#.into()), vec![[5.0, -4.0]])
    );

    let from = egui::Pos2::from(middle_of(&user, 5, -4).to_array());
    let to = egui::Pos2::from(middle_of(&user, -3, 6).to_array());
    user.0.hover_at(from);
    user.0.drag_at(from);
    user.settle();
    user.0.hover_at(to);
    user.settle();
    user.0.drop_at(to);
    user.settle();
    assert_eq!(label(&user).points, [[-3.0, 6.0]]);

    let here = user.shot();
    user.press("*");
    user.press("]");
    assert_ne!(user.shot(), here);
    user.press("}");
    assert_eq!(user.shot(), here);

    user.run_for(8);
    user.press("Ctrl+Shift+C");
    let post = user.get::<Simulation>().copied_text().to_owned();
    let opened = text(&post).load(&universe(), &LoadOptions::default()).unwrap();
    let show = opened.notes.show().unwrap();
    // The glider has gone two cells each way, and a post starts at its corner.
    assert_eq!(
        (opened.notes.name.as_deref(), &show.annotations[0].points),
        (Some("Glider"), &vec![[-5.0, 4.0]]),
        "{post}"
    );
    assert_eq!((show.opening.zoom, show.bookmarks.len()), (Some(here.1), 1));

    // On an empty board, a paste brings the script along.
    user.press("Ctrl+N");
    user.press("Ctrl+V");
    assert_eq!(label(&user).points, [[-5.0, 4.0]]);
}

#[test]
fn a_script_that_cannot_be_followed_and_a_name_with_two_meanings_are_asked_about() {
    let mut user = blank();
    user.open_with("KILLGLIDERS");
    assert!(user.shows("KILLGLIDERS would change the cells") && user.cells().is_empty());
    user.click("Without its script");
    assert_eq!(user.cells().len(), 3);

    user.request(Request::Load(text("x = 1, y = 1, rule = Majority\no!")));
    user.click("B45678/S5678");
    assert_eq!(user.rule(), "B45678/S5678");
}

#[test]
fn a_name_is_offered_as_it_is_typed_and_its_rule_runs_backwards() {
    let mut user = User::watching("acorn");
    user.press("Ctrl+,");
    user.click_control(Role::TextInput, "Rule");
    user.0.event(egui::Event::Text("critt".into()));
    user.settle();
    user.0.get_by_label_contains("Critters").click();
    user.settle();
    assert!(user.rule().starts_with("M15,14,13"));

    let start = user.cells();
    user.run_for(3);
    let earlier = user.cells();
    user.run_for(2);
    user.click_cells(&[(0, -9)]);
    user.click_cells(&[(0, -9)]);
    user.press("B");
    user.press("B");
    assert_eq!((user.generation(), user.cells()), (3, earlier));
    user.press("Ctrl+Shift+B");
    user.run_for(3);
    assert_eq!(user.cells(), start);
}

#[test]
fn a_click_finds_the_triangle_under_it_and_pointing_gives_a_state() {
    let mut user = blank();
    user.request(Request::Edit(Edit::SetRule("34/45/3L".parse().unwrap())));
    let cell = user
        .get::<View>()
        .area_of(&crate::engine::Rect::spanning(Point::default(), Point::default()));
    // It points down, so the lower corners of its square belong to its neighbours.
    for corner in [Vec2::new(cell.min.x + 2.0, cell.min.y + 2.0), cell.max - 2.0] {
        user.drag_through(MouseButton::Left, &[corner]);
    }
    assert_eq!(user.cells(), [(0, 0), (1, 0)].into());
    assert!(user.shows("state 1: live"));
}

#[test]
fn an_embedded_board_cannot_be_edited_and_rests_out_of_sight() {
    let mut user = User::of(app_of(Launch { is_embedded: true, ..launch("glider") }, None));
    assert!(user.shows("Generation 0") && !user.shows("File"));
    user.click_cells(&[(9, 9)]);
    user.press("Ctrl+N 1 L Home");
    assert_eq!((user.cells().len(), user.screen()), (5, Screen::Board));
    user.click("Simulate");
    for is_out_of_sight in [true, false] {
        user.0.state_mut().world_mut().resource_mut::<Sighting>().is_out_of_sight = is_out_of_sight;
        user.wait_for(|world| world.resource::<Simulation>().clock().is_running != is_out_of_sight);
    }
}

#[test]
fn an_embedded_board_collects_nothing() {
    for is_embedded in [true, false] {
        let mut user = User::of(app_of(Launch { is_embedded, ..launch("r-pentomino") }, None));
        user.request(Request::Seek(1200u32.into()));
        assert_eq!(user.get::<Settings>().discoveries.is_empty(), is_embedded);
    }
}
