//! Each control of the panels has its effect.

use super::*;
use crate::app::window::shell::{CommandTable, FollowMode};

#[test]
fn simulate_and_stop() {
    let mut user = User::watching("glider");
    user.click("Simulate");
    update_until(user.0.state_mut(), |world| {
        *world.resource::<Simulation>().board().generation() > 2u8.into()
    });
    user.click("Stop");
    let stopped_at = user.generation();
    user.0.run_steps(12);
    assert!(user.generation() == stopped_at && user.shows("Simulate"));
}

#[test]
fn next_back_reset_and_clear_go_by_the_typed_step() {
    let mut user = User::watching("gun");
    user.click_control(Role::TextInput, "Step");
    user.enter("1e6");
    user.click("Next");
    user.click("Next");
    user.click("Back");
    assert!(user.shows("1,000,000") && user.shows("166,713"));
    user.click("Reset");
    assert_eq!((user.generation(), user.cells().len()), (0, 36));
    user.click("Clear");
    assert!(user.cells().is_empty());
}

#[test]
fn the_sliders_span_their_ranges() {
    let mut user = User::watching("glider");
    user.click("Controls");
    let slide = |user: &mut User, label, end: fn(&egui::Rect) -> egui::Pos2| {
        let position = end(&user.0.get_by_role_and_label(Role::Slider, label).rect().shrink(1.0));
        user.0.hover_at(position);
        user.0.drag_at(position);
        user.0.drop_at(position);
        user.settle();
    };
    for label in ["Update", "Step", "Fill"] {
        slide(&mut user, label, egui::Rect::right_center);
    }
    let clock = user.get::<Simulation>().clock();
    assert_eq!((clock.interval, &clock.step), (Duration::from_secs(3), &(1u64 << 40).into()));
    assert_eq!(user.get::<Settings>().fill_percent, 100);
    for label in ["Update", "Step"] {
        slide(&mut user, label, egui::Rect::left_center);
    }
    let clock = user.get::<Simulation>().clock();
    assert_eq!((clock.interval, &clock.step), (Duration::ZERO, &1u8.into()));
}

#[test]
fn the_dropdowns_choose_a_pattern_a_colour_and_a_rule() {
    let mut user = User::watching("acorn");
    user.click("Controls");
    for (title, population) in [("Glider Gun", 36), ("R-Pentomino", 5), ("Empty", 0), ("Glider", 5)]
    {
        user.click_control(Role::ComboBox, "Pattern");
        user.click(title);
        assert_eq!(user.cells().len(), population, "{title}");
    }
    assert_eq!(user.get::<Settings>().colour.name(), "yellow");
    user.click_control(Role::ComboBox, "Colour");
    user.click("Blue");
    assert_eq!(user.get::<Settings>().colour.name(), "blue");
    user.0.get_by_value("the main body").click();
    user.settle();
    for label in ["all live cells", "Gallery…", "Seeds"] {
        user.click(label);
    }
    assert!(user.rule() == "B2/S" && user.get::<Settings>().follow_mode == FollowMode::BoundingBox);
}

#[test]
fn the_zoom_buttons_and_the_switches() {
    let mut user = User::watching("glider");
    for (button, zoom) in
        [("Zoom Out", 3.0), ("Zoom Out", 2.0), ("Zoom In", 3.0), ("Fit", View::MAX_FIT_ZOOM)]
    {
        user.click(button);
        assert_eq!(user.get::<View>().aim().zoom, zoom);
    }
    for switch in [
        "Timeline",
        "Controls",
        "Follow",
        "Max speed",
        "Preview",
        "Zoom out as it grows",
        "Log population",
    ] {
        user.click(switch);
    }
    let settings = user.get::<Settings>();
    assert!(
        !user.is_following()
            && user.get::<Simulation>().clock().max_speed
            && user.get::<Simulation>().desk().shows_preview
    );
    assert!(settings.zoom_out_to_follow && settings.logarithmic_plot);
}

#[test]
fn the_rule_field_checks_as_you_type_and_keeps_the_keys_to_itself() {
    let mut user = User::watching("glider");
    user.click("Controls");
    user.click_control(Role::TextInput, "Rule");
    user.enter("B9");
    assert!(user.shows("cannot have 9 neighbours"));
    user.press("Space Tab Ctrl+N");
    assert_eq!((user.generation(), user.cells().len()), (0, 5));
    user.0.key_press(egui::Key::Backspace);
    user.enter("36/S23");
    assert_eq!(user.get::<Simulation>().board().pattern.rule().to_string(), "B36/S23");
}

#[test]
fn the_timeline_and_go_to_travel_both_ways() {
    let mut user = User::watching("gun");
    for (typed, generation) in [
        ("1e12", 10u128.pow(12)),
        ("-1", 10u128.pow(12) - 1),
        ("+100", 10u128.pow(12) + 99),
        ("7", 7),
    ] {
        user.press("G");
        user.enter(typed);
        assert_eq!(user.generation(), generation);
    }
    user.click("Population over time");
    assert!((1 << 20..1 << 30).contains(&user.generation()));
}

#[test]
fn the_keys_step_and_change_speed() {
    let mut user = User::watching("glider");
    user.press("Space + + + -");
    user.press("Tab Tab B");
    assert_eq!(user.generation(), 5);
    user.press("Enter");
    assert!(user.get::<Simulation>().clock().is_running);
    user.press("Space");
    assert!(!user.get::<Simulation>().clock().is_running);
}

#[test]
fn every_command_has_a_menu_entry_and_a_line_of_help() {
    let mut user = User::watching("glider");
    user.press("H");
    for (menu, commands) in user.get::<CommandTable>().menus() {
        user.0.get_by_role_and_label(Role::Button, &menu).click();
        user.settle();
        for command in commands {
            assert!(
                user.shows(&format!("{} {}", command.label, command.key())),
                "{command:?} is not in its menu"
            );
            assert!(
                user.0.query_all_by_label(&command.key()).next().is_some(),
                "{command:?} is not in the help"
            );
        }
        user.0.key_press(egui::Key::Escape);
        user.settle();
    }
}

#[test]
fn identify_census_and_notes_show_their_answers() {
    let mut user = User::watching("r-pentomino");
    user.click("Controls");
    user.click("Notes");
    assert!(user.shows("John Conway"));
    user.click("Census");
    assert!(user.shows("into 25 objects") && user.shows("beehive") && !user.shows("xs6_696"));
    user.click("Go to generation 1,103");
    assert_eq!(user.cells().len(), 116);

    let mut user = User::watching("gun");
    user.press("F4");
    user.drag(&[(-1, 3), (2, 6)]);
    user.click("Identify");
    assert!(user.shows("Block: still life"));
}

#[test]
fn the_library_is_searched_and_lists_a_folder_of_the_users() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my-find.rle"), "#C A row\n4o!").unwrap();
    let mut user = User::watching("glider");
    user.0
        .state_mut()
        .world_mut()
        .resource_mut::<Settings>()
        .library_folders
        .push(folder.path().into());
    user.search_library("my-f");
    while !user.shows("4 cells. A row") {
        assert!(user.0.ctx.cumulative_frame_nr() < 5000);
        user.0.step();
    }
    assert!(!user.shows("Weekender"));
    user.click("my-find.rle");
    assert_eq!(user.cells().len(), 4);
}

#[test]
fn every_screen_and_panel_can_be_drawn_in_a_window_of_any_size() {
    for size in [[1.0, 1.0], [320.0, 200.0], [560.0, 320.0], [900.0, 90.0]] {
        let mut user = User::watching("gun");
        user.0.set_size(size.into());
        for keys in [
            "Ctrl+A Ctrl+T Ctrl+,",
            "L H N I Ctrl+E 1",
            "Shift+O",
            "Shift+K",
            "Shift+Q",
            "Ctrl+L",
            "Ctrl+K",
            "Home",
        ] {
            user.press(keys);
        }
        user.enter_level("adder");
        for screen in [Screen::Lesson(0), Screen::Board] {
            user.0.state_mut().world_mut().resource_mut::<NextState<Screen>>().set(screen);
            user.settle();
            assert_eq!(user.screen(), screen);
        }
        user.press("Ctrl+O");
    }
}
