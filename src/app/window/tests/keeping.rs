//! Files, settings and recovery.

use std::fs;

use super::*;
use crate::{
    app::window::shell::FollowMode,
    picture::{Colour, Theme},
};

impl User {
    pub(super) fn drop_file(&mut self, path: &Path) {
        self.send(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf: path.into(),
        });
        self.settle();
    }
}

#[test]
fn a_dropped_file_opens_and_becomes_recent_and_a_bad_one_only_complains() {
    let home = tempfile::tempdir().unwrap();
    let (good, bad) = (home.path().join("row.rle"), home.path().join("bad.rle"));
    fs::write(&good, "7o!").unwrap();
    fs::write(&bad, "x = 1, y = 1, rule = B9/S\no!").unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drop_file(&good);
    user.drop_file(&bad);
    assert!(user.cells().len() == 7 && user.shows("B9/S"));

    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("File");
    user.0.get_by_label_contains("Recent").click();
    user.settle();
    user.click("row.rle");
    assert_eq!(user.cells().len(), 7);
}

#[test]
fn the_first_settings_format_still_opens_and_a_damaged_file_is_set_aside() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("settings.toml");
    fs::write(&path, include_str!("../../../../tests/released/settings.toml")).unwrap();
    let app = app_with("glider", Some(home.path()));
    let settings = app.world().resource::<Settings>();
    assert_eq!(
        (settings.colour.name(), settings.grid, settings.fill_percent),
        ("green", false, 30)
    );
    assert!(
        settings.follow_mode == FollowMode::BoundingBox
            && settings.zoom_out_to_follow
            && settings.logarithmic_plot
    );
    assert_eq!(
        (&settings.recent_files[..], &settings.library_folders[..]),
        (&["/patterns/ship.rle".into()][..], &["/patterns".into()][..])
    );

    assert_eq!((settings.theme.name.as_str(), settings.title_screen), ("neon", true));
    assert_eq!(settings.stamps, Settings::default().stamps);

    fs::write(&path, b"colour = \xFF[").unwrap();
    let user = User::of(app_with("glider", Some(home.path())));
    assert!(user.shows("could not be read") && *user.get::<Settings>() == Settings::default());
    assert_eq!(fs::read(home.path().join("settings.toml.damaged")).unwrap(), b"colour = \xFF[");
}

#[test]
fn a_colour_or_a_theme_from_the_command_line_is_not_remembered() {
    let home = tempfile::tempdir().unwrap();
    let red = Colour::all().find(|colour| colour.name() == "red");
    let flags = || Launch { colour: red, theme: Some(Theme::CLASSIC), ..launch("glider") };
    let mut user = User::of(app_of(flags(), Some(home.path())));
    user.press("#");
    assert_eq!(Some(user.get::<Settings>().colour), red);

    let next = app_with("glider", Some(home.path()));
    let settings = next.world().resource::<Settings>();
    assert_eq!((settings.colour.name(), settings.grid), ("yellow", false));
    assert_eq!(settings.theme, Theme::default());

    user.press("V");
    let next = app_with("glider", Some(home.path()));
    assert_eq!(next.world().resource::<Settings>().theme, Theme::CLASSIC.next());
}

#[test]
fn each_piece_of_work_is_offered_once_its_window_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let offers =
        || app_with("glider", Some(home.path())).world().resource::<Recovery>().offers.len();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.drag(&[(-5, 9), (5, 9)]);
    user.press("Ctrl+N");
    user.drag(&[(0, 0), (0, 3)]);
    assert_eq!(offers(), 0);
    drop(user);
    assert_eq!(offers(), 2);

    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("Discard");
    user.click("Restore");
    assert!([4, 16].contains(&user.cells().len()));
    drop(user);
    assert_eq!(offers(), 1);
}

#[test]
fn export_writes_a_picture_where_the_dialog_says() {
    let home = tempfile::tempdir().unwrap();
    let source = home.path().join("row.rle");
    fs::write(&source, "3o!").unwrap();
    let mut user = User::watching("glider");
    user.drop_file(&source);
    user.press("Ctrl+E");
    for label in ["Looping GIF", "Choose a file…"] {
        user.click(label);
    }
    while !home.path().join("row.gif").exists() {
        assert!(user.0.ctx.cumulative_frame_nr() < 2000);
        user.0.query_all_by_label_contains("Save").for_each(|save| save.click());
        user.settle();
    }
    assert!(fs::read(home.path().join("row.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_first_recovery_format_is_still_restored() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("recovery");
    fs::create_dir(&folder).unwrap();
    fs::write(
        folder.join("1798226000000000_4242-1.mc"),
        include_str!("../../../../tests/released/recovery.mc"),
    )
    .unwrap();
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.click("Restore");
    let board = user.get::<Simulation>().board();
    assert_eq!(
        (board.notes.name.as_deref(), board.pattern.rule().to_string()),
        (Some("Tub"), "B36/S23".into())
    );
    assert_eq!((user.generation(), board.file()), (3, None));
    assert_eq!(
        user.cells(),
        (1..=10).map(|x| (x, 6)).chain([(1, 0), (0, 1), (2, 1), (1, 2)]).collect()
    );
}

#[test]
fn the_file_goes_with_its_board_through_undo_and_clear() {
    let home = tempfile::tempdir().unwrap();
    let [a, b] = ["a.rle", "b.rle"].map(|name| home.path().join(name));
    fs::write(&a, "3o!").and_then(|()| fs::write(&b, "4o!")).unwrap();
    let mut user = User::watching("glider");
    user.drop_file(&a);
    user.drop_file(&b);
    for (keys, file) in [("Space", Some(&b)), ("Ctrl+N", None), ("Ctrl+Z Ctrl+Z Ctrl+Z", Some(&a))]
    {
        user.press(keys);
        assert_eq!(user.get::<Simulation>().board().file().as_ref(), file, "{keys}");
    }
    user.press("Ctrl+Shift+S");
    assert!(user.0.query_all_by_value("a.rle").next().is_some());
}

#[test]
fn two_windows_keep_each_others_settings_stamps_and_scores() {
    let home = tempfile::tempdir().unwrap();
    let start = || User::of(app_with("glider", Some(home.path())));
    let [better, worse] = [3, 9];
    let solution_of = |key| crate::game::level(key).unwrap().puzzle.solution.clone();
    let mut windows = [start(), start()];
    for (number, (user, score)) in windows.iter_mut().zip([better, worse]).enumerate() {
        let mut settings = user.0.state_mut().world_mut().resource_mut::<Settings>();
        settings.bests.insert("block".into(), score);
        settings.solutions.insert("block".into(), solution_of(["block", "blinker"][number]));
        settings.discoveries.insert(format!("xs{number}"));
        settings.lessons_done.insert(format!("lesson {number}"));
        settings.set_stamp(number, &crate::source::Source::Library("block".into()));
        user.press(["#", "V"][number]);
    }
    let next = start();
    let settings = next.get::<Settings>();
    assert_eq!((settings.grid, settings.theme), (false, Theme::default().next()));
    assert_eq!((settings.bests["block"], settings.lessons_done.len()), (better, 2));
    assert_eq!(
        (&settings.solutions["block"], settings.discoveries.len()),
        (&solution_of("block"), 2)
    );
    assert_eq!(settings.stamps[..3], ["block", "block", "gosper-glider-gun"]);
    windows[0].settle();
    assert_eq!(windows[0].get::<Settings>().stamps, settings.stamps);
    assert_eq!(windows[0].get::<Settings>().theme, Theme::default());
}

#[test]
fn a_thumbnail_follows_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::watching("glider");
    user.0
        .state_mut()
        .world_mut()
        .resource_mut::<Settings>()
        .library_folders
        .push(folder.path().into());
    fs::write(folder.path().join("changing.rle"), "3o!").unwrap();
    user.search_library("changing");
    for (contents, count) in [("3o!", "3 cells."), ("17o!", "17 cells.")] {
        fs::write(folder.path().join("changing.rle"), contents).unwrap();
        while !user.shows(count) {
            assert!(user.0.ctx.cumulative_frame_nr() < 2000, "{count}");
            user.settle();
        }
    }
}

#[test]
fn retyping_a_rules_name_reads_its_file_again() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
    let write =
        |line| fs::write(folder.path().join("Mine.rule"), format!("{table}{line}")).unwrap();
    write("100000");
    fs::write(folder.path().join("seed.rle"), "x = 1, y = 1, rule = Mine\no!").unwrap();
    let mut user = User::of(app_with("glider", Some(folder.path())));
    user.drop_file(&folder.path().join("seed.rle"));
    write("000011");
    user.press("Ctrl+,");
    user.click_control(Role::TextInput, "Rule");
    user.enter("Mine");
    user.press("Space");
    assert_eq!(user.cells().len(), 2);
}
